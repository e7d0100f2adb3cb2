//! What a typed line does to an attempt.

use super::action::{ActionContext, Halt};
use super::history::History;
use super::notes::Notes;
use super::notice::Notice;
use super::{Attempt, Cause};
use crate::content::glossary;
use crate::puzzle::command::{
    Control, Enquiry, Line, Misread, Noting, PackedQuestion, Recent, Supposing, Typed, only_points,
    read_line_from,
};
use crate::puzzle::{Change, Game, tutor};

impl<G: Game> ActionContext<'_, G> {
    pub(super) fn line(
        &self,
        attempt: &mut Attempt,
        line: &str,
        follows_move: bool,
        said: Option<Notice>,
    ) -> Result<Notice, Halt> {
        let (marks, is_current) = (attempt.marks(), self.seen == attempt.revision());
        let last_move = attempt
            .history
            .last_step()
            .filter(|(cause, _)| *cause == Cause::Player && follows_move && is_current);
        let said = said.filter(|_| is_current);
        let recent = Recent {
            was_pointed: said == Some(Notice::Pointed),
            question: said.and_then(Notice::question),
            stepped: match said {
                Some(Notice::Undone) => Some(Control::Undo),
                Some(Notice::Redone) => Some(Control::Redo),
                _ => None,
            },
            find_term: Some(glossary::find::<G>),
            viewpoint: attempt.viewpoint,
            before_last_move: last_move.map(|(_, before)| before),
        };
        let read = read_line_from::<G>(&recent, self.puzzle, &marks, line, self.settings);
        Ok(match read.map_err(Halt::Misread)? {
            Line::Control(control) => self.control(attempt, control)?,
            Line::Steps { .. } | Line::Supposing(_) if !is_current => Notice::Stale,
            Line::Steps { back, count } => {
                let step = if back { History::undo } else { History::redo };
                match (0..count).take_while(|_| step(&mut attempt.history)).count() {
                    0 if back => Notice::NothingToUndo,
                    0 => Notice::NothingToRedo,
                    taken => Notice::Stepped { back, count: taken as u16 },
                }
            }
            Line::Supposing(what) => match what.carry_out::<G>(self.puzzle, attempt) {
                Notice::NotSupposing if what == Supposing::TakeBack => {
                    self.control(attempt, Control::Undo)?
                }
                notice => notice,
            },
            Line::WhyNot(_) if G::is_solved(self.puzzle, &marks) => Notice::Status,
            Line::WhyNot(change) => {
                if tutor::fit::<G>(self.puzzle, self.study()?, &marks).is_none() {
                    return Ok(Notice::NoSolution);
                }
                attempt.count_hint::<G>(None);
                Notice::WhyNot(change)
            }
            // The notes may have other numbers by now.
            Line::Noting(Noting::Remove(_) | Noting::RemoveAll) if !is_current => Notice::Stale,
            Line::Noting(noting) => {
                note(attempt, noting).map_err(|why| Halt::Misread(Misread(why)))?
            }
            Line::Define(term) => Notice::Defined(term),
            Line::Go(onward) => Notice::Go(onward),
            Line::Enquiry(enquiry) => Notice::Enquiry(enquiry),
            Line::Set { key, value } => Notice::Set { key, value },
            Line::Typed(Typed::Question(question)) => ask::<G>(attempt, &question, Notice::Reply),
            Line::Remark(question) => ask::<G>(attempt, &question, Notice::Remark),
            Line::YesNo(verdict, question) => {
                ask::<G>(attempt, &question, |asked| Notice::YesNo(verdict, asked))
            }
            Line::Correction(changes) => self.correct(attempt, &changes),
            Line::Typed(Typed::Move(_)) | Line::MoveAndQuestion(..) | Line::Suppose(_)
                if !is_current =>
            {
                // As an error, so that the line stays in the box.
                let cause =
                    "That line came from an older page. Send it again if you still mean it.";
                return Err(Halt::Misread(Misread(cause.to_owned())));
            }
            Line::Suppose(changes) if marks.after(&changes) == marks => Notice::Unchanged,
            Line::Suppose(changes) => match Supposing::Begin.carry_out::<G>(self.puzzle, attempt) {
                Notice::TooDeep => Notice::TooDeep,
                _ => self.play(attempt, &changes),
            },
            Line::MoveAndQuestion(changes, question) => match self.play(attempt, &changes) {
                Notice::Moved => ask::<G>(attempt, &question, Notice::Walked),
                other => other,
            },
            Line::Typed(Typed::Move(changes)) => match self.play(attempt, &changes) {
                Notice::Moved
                    if only_points::<G>(
                        self.puzzle,
                        &marks,
                        &attempt.marks(),
                        line,
                        self.settings,
                    ) =>
                {
                    Notice::Pointed
                }
                Notice::Moved => Self::moved(&changes),
                other => other,
            },
        })
    }

    /// Replaces the last step, so that one Undo leaves neither move.
    fn correct(&self, attempt: &mut Attempt, changes: &[Change]) -> Notice {
        let marks = attempt.marks();
        let Some((_, before)) = attempt.history.last_step() else { return Notice::Unchanged };
        if G::is_solved(self.puzzle, &marks) || before.after(changes) == marks {
            return Notice::Unchanged;
        }
        attempt.history.undo();
        // The other way for a straight is how it lay before.
        if before.after(changes) == before {
            return Notice::Undone;
        }
        self.play(attempt, changes);
        let replaced = before.changes_to(&marks);
        Notice::Corrected(replaced.first().copied().filter(|_| replaced.len() == 1))
    }
}

fn ask<G: Game>(
    attempt: &mut Attempt,
    question: &G::Question,
    notice: impl Fn(PackedQuestion) -> Notice,
) -> Notice {
    attempt.viewpoint = G::viewpoint_after(question).unwrap_or(attempt.viewpoint);
    PackedQuestion::of(question).map_or(Notice::Status, notice)
}

fn note(attempt: &mut Attempt, noting: Noting) -> Result<Notice, String> {
    let notes = &mut attempt.notes;
    let notice = match noting {
        Noting::Add(text) => notes.add(&text).map(|()| Notice::Noted)?,
        Noting::Remove(number) => {
            notes.remove(number.unwrap_or(notes.all().len())).map(|()| Notice::NoteRemoved)?
        }
        Noting::RemoveAll if !notes.all().is_empty() => {
            *notes = Notes::default();
            Notice::NoteRemoved
        }
        Noting::Read | Noting::RemoveAll => return Ok(Notice::Enquiry(Enquiry::Notes)),
    };
    attempt.revise_notes();
    Ok(notice)
}
