//! Lines that lean on the one before, that hold two actions, or that give a reason with their move.
//! Each is put into plain words and read again, so nothing here makes a move by itself.

use std::cell::OnceCell;

use super::antecedent::{Antecedent, Recent};
use super::correction::{self, Correction};
use super::line::{Line, read_coaching};
use super::normalise::{Normaliser, QUESTION_MARKS};
use super::wording::{Pronoun, Wording};
use super::{Control, Enquiry, Misread, Speech, Typed, grid};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Marks, Rules, Tutor, words};

/// Each “and” is tried as the place where two actions part, so a line with more is not divided.
const MOST_JOINTS: usize = 6;

type Read<G> = Result<Line<<G as Speech>::Question>, Misread>;

pub(super) struct Conversation<'a, G: Speech> {
    puzzle: &'a G::Puzzle,
    marks: &'a Marks,
    settings: &'a Settings,
    recent: &'a Recent,
    names: &'a [String],
    antecedent: OnceCell<Antecedent<G::Question>>,
}

fn moves<Q>(read: &Result<Line<Q>, Misread>) -> Option<&[Change]> {
    if let Ok(Line::Typed(Typed::Move(changes))) = read { Some(changes) } else { None }
}

impl<'a, G: Speech + Tutor> Conversation<'a, G> {
    pub fn new(
        puzzle: &'a <G as Rules>::Puzzle,
        marks: &'a Marks,
        settings: &'a Settings,
        recent: &'a Recent,
        names: &'a [String],
    ) -> Self {
        Self { puzzle, marks, settings, recent, names, antecedent: OnceCell::new() }
    }

    fn antecedent(&self) -> &Antecedent<G::Question> {
        self.antecedent
            .get_or_init(|| self.recent.antecedent::<G>(self.puzzle, self.marks, self.settings))
    }

    fn plainly(&self, marks: &Marks, line: &str) -> Read<G> {
        read_coaching::<G>(self.recent.viewpoint, self.puzzle, marks, line, self.settings)
    }

    /// Whether some words only name cells, which by themselves would be presses.
    fn are_cells(&self, text: &str) -> bool {
        let clauses = Normaliser::new(self.names, G::coordinates(self.puzzle)).clauses(text);
        let mut words = clauses.iter().flat_map(|clause| &clause.words).peekable();
        words.peek().is_some() && words.all(|word| grid::names_cells(word) || word == "and")
    }

    pub fn read(&self, line: &str) -> Read<G> {
        let wording = Wording::of(line, self.names);
        if let Some(read) = self.stock_phrase(&wording) {
            return read;
        }
        let find = |term: &str| self.recent.find_term.and_then(|find| find(term));
        let term = wording.term().and_then(|(term, is_sure)| Some((find(&term)?, is_sure)));
        let read = match (term, Correction::of(line, self.names)) {
            (Some((term, true)), _) => return Ok(Line::Define(term)),
            (_, Some(correction)) => return self.correction(&correction),
            _ => self.leaning(&wording),
        };
        // A request at the end of a line makes a question of all of it, unless the line is parted first.
        let is_question = matches!(read, Ok(Line::Typed(Typed::Question(_)) | Line::Remark(_)));
        let opens_with_order =
            || wording.halves().first().is_some_and(|it| !self.are_cells(&it.0.text()));
        if is_question
            && !wording.asks()
            && opens_with_order()
            && let Some(both @ Ok(Line::MoveAndQuestion(..))) = self.in_two_parts(&wording)
        {
            return both;
        }
        read.or_else(|misread| {
            let defined = term.map(|(term, _)| Ok(Line::Define(term)));
            let read = defined.or_else(|| self.without_reason(&wording));
            read.or_else(|| self.in_two_parts(&wording)).unwrap_or(Err(misread))
        })
    }

    /// Reads “again”, “the other way”, “more” and “what’s wrong”.
    fn stock_phrase(&self, wording: &Wording) -> Option<Read<G>> {
        let refusal = |why: &str| Some(Err(Misread(why.to_owned())));
        if wording.asks_for_more() {
            return match self.recent.antecedent::<G>(self.puzzle, self.marks, self.settings).more {
                Some(question) => Some(Ok(Line::Typed(Typed::Question(question)))),
                None => refusal("The last answer left nothing out."),
            };
        } else if wording.asks_what_is_wrong() {
            return Some(self.plainly(self.marks, "unsolved"));
        } else if wording.is_the_other_way() {
            let before = self.recent.before_last_move.as_ref();
            return match before.zip(self.antecedent().other_way.as_ref()) {
                Some((before, line)) => Some(self.plainly(before, line).map(Line::into_correction)),
                None => refusal("“The other way” must follow a move that has just one other way."),
            };
        } else if !wording.is_again() {
            return None;
        }
        match (&self.antecedent().again, self.recent.stepped) {
            (Some(line), _) => Some(self.plainly(self.marks, line)),
            (_, Some(control)) => Some(Ok(Line::Control(control))),
            _ => None,
        }
    }

    /// Reads a line by itself, or with what its pronoun or its “and” stands for.
    fn leaning(&self, wording: &Wording) -> Read<G> {
        let plain = self.plainly(self.marks, &wording.text());
        // In “undo that” and “tick it” the pronoun belongs to the command.
        let is_whole = match &plain {
            Ok(Line::Typed(Typed::Question(_)) | Line::Remark(_) | Line::YesNo(..)) | Err(_) => {
                false
            }
            Ok(Line::Enquiry(Enquiry::Repeat)) => !wording.is_about_reading(),
            Ok(_) => true,
        };
        if is_whole {
            return plain;
        }
        match self.likewise(wording).or_else(|| self.with_pronoun(self.marks, wording)) {
            Some(Err(_)) if plain.is_ok() => plain,
            leaning => leaning.unwrap_or(plain),
        }
    }

    fn with_pronoun(&self, marks: &Marks, wording: &Wording) -> Option<Read<G>> {
        let (at, pronoun) = wording.pronoun()?;
        let Antecedent { one, several, .. } = self.antecedent();
        let named = if pronoun == Pronoun::Them { several } else { one };
        // “That’s it” has no word left that could ask for anything.
        let rest = self.plainly(marks, &wording.without(at));
        let is_idle =
            matches!(rest, Ok(Line::Control(Control::Status))) && !wording.is_about_reading();
        let names_a_cell = wording.words().any(|word| self.are_cells(word));
        match named.as_ref().filter(|_| !is_idle) {
            Some(named) if !names_a_cell || wording.asks() => {
                Some(self.plainly(marks, &wording.with(at, pronoun, named)))
            }
            None if !is_idle && !names_a_cell && rest.is_err() && !wording.asks() => {
                let word = words::quoted(wording.words().nth(at)?);
                let is_understood = G::coordinates(self.puzzle).is_some_and(|_| {
                    moves(&self.plainly(marks, &wording.with(at, pronoun, "a1"))).is_some()
                });
                is_understood.then(|| {
                    Err(Misread(format!("It is not clear what {word} stands for. Name it.")))
                })
            }
            _ => None,
        }
    }

    /// Reads “and d2” as the last line was read, with the new words in it.
    fn likewise(&self, wording: &Wording) -> Option<Read<G>> {
        let (rest, before) = (wording.addition()?, &self.recent.before_last_move);
        let patterns = &self.antecedent().likewise;
        if before.is_none() {
            let asked =
                patterns.first().map(|it| self.plainly(self.marks, &it.replace('_', &rest)));
            return asked.filter(|read| moves(read).is_none() && read.is_ok());
        } else if wording.asks() {
            return None;
        }
        let alone = self.plainly(self.marks, &rest);
        match (moves(&alone), self.are_cells(&rest)) {
            (Some(_), false) => Some(alone),
            // After a cross, “and red” could ask about that region as well as cross it all.
            (_, false) if self.names.is_empty() => None,
            _ => self.filled(self.marks, patterns, &rest, |_| true),
        }
    }

    /// The move that these patterns make with `words` in them, if it is wanted.
    fn filled(
        &self,
        marks: &Marks,
        patterns: &[String],
        words: &str,
        is_wanted: impl Fn(&[Change]) -> bool,
    ) -> Option<Read<G>> {
        let lines = patterns.iter().map(|pattern| pattern.replace('_', words));
        let reads: Vec<(String, Read<G>)> =
            lines.map(|line| (line.clone(), self.plainly(marks, &line))).collect();
        let (mut made, mut others): (Vec<_>, Vec<_>) =
            reads.into_iter().partition(|(_, read)| moves(read).is_some_and(&is_wanted));
        made.dedup_by(|one, other| moves(&one.1) == moves(&other.1));
        match made.len() {
            // With one pattern, its own refusal says best what is wrong.
            0 => others
                .pop()
                .map(|(_, read)| read)
                .filter(|read| read.is_err() && patterns.len() == 1),
            1 => made.pop().map(|(_, read)| read),
            _ => Some(Err(Misread::two_readings([0, 1].map(|at| made[at].0.clone())))),
        }
    }

    fn correction(&self, correction: &Correction) -> Read<G> {
        let (rest, marks) = (&correction.rest, self.marks);
        let (wording, with_no) = (Wording::of(rest, self.names), format!("no {rest}"));
        if let Some(read) = self.stock_phrase(&wording).filter(|_| !wording.is_again()) {
            return read;
        } else if correction.is_bare_no && moves(&self.plainly(marks, &with_no)).is_some() {
            return Err(Misread::two_readings([rest.clone(), with_no]));
        }
        let read = |marks| match self.plainly(marks, rest) {
            plain if moves(&plain).is_some() => plain,
            plain => {
                self.with_pronoun(marks, &wording).filter(|it| moves(it).is_some()).unwrap_or(plain)
            }
        };
        let now = read(marks);
        let Some(before) = &self.recent.before_last_move else {
            return match self.likewise(&Wording::of(&format!("and {rest}"), self.names)) {
                Some(asked) => asked,
                None if moves(&now).is_some() => Err(correction.unclear()),
                None => now.map(Line::into_remark),
            };
        };
        let is_plain =
            |changes: &[Change]| correction::is_plain::<G>(self.puzzle, before, marks, changes);
        let then = read(before);
        // Bare cells take the verb of the move that they correct, and any other words need one.
        let needs_verb = !wording.asks() && (self.are_cells(rest) || moves(&then).is_none());
        let filled =
            needs_verb.then(|| self.filled(before, &self.antecedent().instead, rest, is_plain));
        match (filled.flatten(), moves(&then), moves(&now)) {
            (Some(filled), ..) if filled.is_ok() || self.are_cells(rest) => {
                filled.map(Line::into_correction)
            }
            (_, Some(changes), _) if is_plain(changes) => then.map(Line::into_correction),
            // It only takes the last move back.
            (.., Some(changes)) if marks.after(changes) == *before => now,
            (_, Some(_), _) | (.., Some(_)) => Err(correction.unclear()),
            _ if now.is_err() && then.is_err() => then,
            _ => now.map(Line::into_remark),
        }
    }

    /// Reads the move in “cross b2, because it touches the cat”. A reason is the player's own affair.
    fn without_reason(&self, wording: &Wording) -> Option<Read<G>> {
        let (order, reason, comes_after) = wording.order_and_reason()?;
        let clauses =
            Normaliser::new(self.names, G::coordinates(self.puzzle)).clauses(&reason.text());
        if comes_after && clauses.iter().any(|clause| clause.asks) {
            return None;
        }
        // In “b3 is the last cell, so put a cat there”, the reason says where.
        let cells: Vec<&str> = reason.words().filter(|word| self.are_cells(word)).collect();
        let read = match (order.pronoun(), &cells[..]) {
            (Some((at, pronoun)), [cell]) if comes_after && pronoun != Pronoun::Them => self
                .plainly(self.marks, &order.with(at, pronoun, cell.trim_end_matches([',', '.']))),
            _ if comes_after => self.plainly(self.marks, &order.text()),
            _ => self.leaning(&order),
        };
        let read = read.or_else(|misread| {
            self.in_two_parts(&order).filter(|_| !comes_after).unwrap_or(Err(misread))
        });
        (moves(&read).is_some() || matches!(read, Ok(Line::Suppose(_)))).then_some(read)
    }

    /// Reads “cross e1 and put a cat on f3”, “lock it and next” or “undo that and cross b2”.
    fn in_two_parts(&self, wording: &Wording) -> Option<Read<G>> {
        let halves = Some(wording.halves()).filter(|halves| halves.len() <= MOST_JOINTS)?;
        if wording.text().contains(QUESTION_MARKS) {
            return None;
        }
        let mut reads: Vec<(String, Line<G::Question>)> = Vec::new();
        for (first, second) in halves {
            let line = self.both(&first, &second);
            let is_new =
                |line: &Line<_>| reads.iter().all(|(_, known)| known.changes() != line.changes());
            reads.extend(
                line.filter(is_new)
                    .map(|line| (format!("{}; {}", first.text(), second.text()), line)),
            );
        }
        match reads.len() {
            0 | 1 => reads.pop().map(|(_, line)| Ok(line)),
            _ => Some(Err(Misread::two_readings([0, 1].map(|at| reads[at].0.clone())))),
        }
    }

    fn both(&self, first: &Wording, second: &Wording) -> Option<Line<G::Question>> {
        let (made, before) = match self.leaning(first).ok()? {
            Line::Typed(Typed::Move(made)) => (made, self.marks),
            Line::Control(Control::Undo) => {
                let read = self.plainly(self.recent.before_last_move.as_ref()?, &second.text());
                return moves(&read).map(|changes| Line::Correction(changes.to_vec()));
            }
            _ => return None,
        };
        // A cell after “and” belongs to the verb before it.
        let opens_with_cells = second.halves().first().is_some_and(|(head, _)| {
            self.are_cells(&head.text()) && self.plainly(before, &second.text()).is_err()
        });
        // So may a name, as in “chef is zebra and rugby not 2”.
        let is_shared = |name: &String| {
            second.text().to_lowercase().starts_with(&name.to_lowercase())
                && moves(&self.plainly(before, &format!("{} and {name}", first.text()))).is_some()
        };
        if opens_with_cells || self.names.iter().any(is_shared) || self.are_cells(&second.text()) {
            return None;
        }
        let recent = Recent {
            before_last_move: Some(before.clone()),
            viewpoint: self.recent.viewpoint,
            ..Recent::default()
        };
        let after = before.after(&made);
        let next = Conversation::<G>::new(self.puzzle, &after, self.settings, &recent, self.names);
        match next.leaning(second).ok().or_else(|| next.in_two_parts(second)?.ok())? {
            Line::Typed(Typed::Move(more)) => Some(Line::Typed(Typed::Move([made, more].concat()))),
            Line::Typed(Typed::Question(question)) if second.is_a_request() => {
                Some(Line::MoveAndQuestion(made, question))
            }
            Line::MoveAndQuestion(more, question) => {
                Some(Line::MoveAndQuestion([made, more].concat(), question))
            }
            _ => None,
        }
    }
}
