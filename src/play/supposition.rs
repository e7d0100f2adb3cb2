//! Trying something out: a checkpoint in the history, and the three ways to leave it. All are undo
//! steps, so whatever keeps an attempt keeps its supposition too.

use std::ops::Range;

use super::Attempt;
use super::history::{Cause, History, Step};
use super::notice::Notice;
use crate::puzzle::command::Supposing;
use crate::puzzle::{Change, Marks, Rules, Tutor};

const BEGUN: &str = "Supposing: your next moves are in pencil.";

impl Supposing {
    pub fn carry_out<G: Rules>(self, puzzle: &G::Puzzle, attempt: &mut Attempt) -> Notice {
        let (marks, history) = (attempt.marks(), &mut attempt.history);
        match (self, Supposition::of::<G>(puzzle, history)) {
            _ if G::is_solved(puzzle, &marks) => return Notice::Unchanged,
            (Self::Begin, None) => history.push::<G>(puzzle, Cause::Suppose, &[]),
            (Self::Begin, Some(_)) => return Notice::SupposingAlready,
            (_, None) => return Notice::NotSupposing,
            (Self::Keep, Some(open)) => {
                history.push::<G>(puzzle, Cause::Keep, &[]);
                if !attempt.is_finished() {
                    let made = G::mistakes(puzzle, &open.checkpoint, &marks);
                    attempt.mistakes = attempt.mistakes.saturating_add(made);
                }
            }
            (Self::TakeBack, Some(open)) => open.drop::<G>(puzzle, history, None),
            (Self::RuleOut, Some(open)) => match open.denial::<G>() {
                None => return Notice::NothingToRuleOut,
                denial => open.drop::<G>(puzzle, history, denial),
            },
        }
        Notice::Moved
    }
}

pub struct Supposition {
    /// The real position. Whatever differs from it is only supposed.
    pub checkpoint: Marks,
    /// The first mark that the player supposed and that still stands.
    pub first: Option<Change>,
    /// Whether any mark differs from the checkpoint.
    has_marks: bool,
    moves_at_checkpoint: u32,
}

impl Supposition {
    /// The one that is open, unless the board is solved.
    pub fn of<G: Rules>(puzzle: &G::Puzzle, history: &History) -> Option<Self> {
        let at = history.checkpoint_after(history.cursor)?;
        (!G::is_solved(puzzle, &history.marks())).then(|| Self {
            checkpoint: history.marks_after(at),
            first: first_mark::<G>(puzzle, history, at..history.cursor),
            has_marks: history.marks_after(at) != history.marks(),
            moves_at_checkpoint: history.moves_after(at),
        })
    }

    pub fn in_words<G: Tutor>(&self, puzzle: &G::Puzzle) -> String {
        match self.first {
            Some(first) => format!("Supposing {}.", G::name(puzzle, &self.checkpoint, first)),
            None if self.has_marks => "Supposing no mark of your own yet.".to_owned(),
            None => BEGUN.to_owned(),
        }
    }

    /// The mark that says that the first is wrong, if there is such a mark.
    pub fn denial<G: Rules>(&self) -> Option<Change> {
        G::denial(self.first?)
    }

    /// Returns to the checkpoint and to its count of moves, then makes `denial` if there is one.
    fn drop<G: Rules>(self, puzzle: &G::Puzzle, history: &mut History, denial: Option<Change>) {
        let cause = if denial.is_some() { Cause::RuleOut } else { Cause::TakeBack };
        let Step { changes, moves, .. } =
            Step::new::<G>(puzzle, &self.checkpoint, Cause::Player, denial.as_slice());
        let refund = history.moves().wrapping_sub(self.moves_at_checkpoint).cast_signed();
        let changes = history.marks().changes_to(&self.checkpoint.after(&changes));
        history.push_step(Step { cause, changes, moves: moves.saturating_sub(refund) });
    }
}

/// A hint's mark is no supposition of the player's, and ruling it out would cross a true cell.
fn first_mark<G: Rules>(
    puzzle: &G::Puzzle,
    history: &History,
    steps: Range<usize>,
) -> Option<Change> {
    let mut marks = history.net_changes(steps.clone()).into_iter();
    marks.find(|change| {
        G::is_on_board(puzzle, change.slot) && !history.is_hinted(change.slot, steps.clone())
    })
}

/// What to say of a step in the log, if it begins or ends a supposition.
pub fn news<G: Tutor>(puzzle: &G::Puzzle, history: &History, last: usize) -> Option<String> {
    let supposed = || {
        let at = history.checkpoint_after(last)?;
        Some(G::name(puzzle, &history.marks_after(at), first_mark::<G>(puzzle, history, at..last)?))
    };
    Some(match history.log[last].cause {
        Cause::Suppose => BEGUN.to_owned(),
        Cause::Keep => "Kept: your supposed moves are real now.".to_owned(),
        Cause::TakeBack => "Taken back: the board is as it was before you supposed.".to_owned(),
        Cause::RuleOut => {
            format!("Ruled out {}, and took back the rest.", supposed().unwrap_or("it".to_owned()))
        }
        _ => return None,
    })
}
