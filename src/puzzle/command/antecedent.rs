//! What a line may lean on: the move or the question just before it.

use super::{Control, PackedQuestion, Speech};
use crate::puzzle::Marks;

/// What the page that sent a line had just told of.
#[derive(Clone, Default)]
pub struct Recent {
    /// The attempt's viewpoint, such as the clue that was read last.
    pub viewpoint: usize,
    /// The position before the player's last move, if that move is the last thing that they did.
    pub before_last_move: Option<Marks>,
    /// That move said how something is to lie, and not how far to turn it.
    pub was_pointed: bool,
    pub question: Option<PackedQuestion>,
    /// Undo or Redo, if that was the last thing done.
    pub stepped: Option<Control>,
    /// It finds a term among those that the tips define.
    pub find_term: Option<fn(&str) -> Option<usize>>,
}

/// The last thing that was done.
pub enum Last<'a, Q> {
    /// A move, which led from `before` to the position now.
    Move {
        before: &'a Marks,
        was_pointed: bool,
    },
    Question(Q),
}

/// What the last thing done lends to the next line. It is all in words that could be typed, so a line
/// that leans on it passes through the grammar like any other. A pattern has `_` for the new words.
pub struct Antecedent<Q> {
    /// What “it” stands for.
    pub one: Option<String>,
    /// What “them” stands for.
    pub several: Option<String>,
    /// The patterns for “and d2”. Of those that can be read, all must agree.
    pub likewise: Vec<String>,
    /// The patterns for “no, I meant b3”, which are read on the position before the move.
    pub instead: Vec<String>,
    /// The line for “again”.
    pub again: Option<String>,
    /// The line for “the other way”, which is read on the position before the move.
    pub other_way: Option<String>,
    /// The move changed something by a certain amount, as a turn does.
    pub is_by_degrees: bool,
    /// The question for “more”.
    pub more: Option<Q>,
}

impl<Q> Default for Antecedent<Q> {
    fn default() -> Self {
        let (one, several, likewise, instead, again, other_way, is_by_degrees, more) =
            Default::default();
        Self { one, several, likewise, instead, again, other_way, is_by_degrees, more }
    }
}

impl<Q> Antecedent<Q> {
    /// Of some things by name, which `pattern` did something to or asked about.
    pub fn of(names: Vec<String>, pattern: Option<String>) -> Self {
        let (is_one, named) = (names.len() == 1, Some(names.join(" ")).filter(|it| !it.is_empty()));
        let (one, several) = if is_one { (named, None) } else { (None, named) };
        let likewise = Vec::from_iter(pattern);
        Self { one, several, instead: likewise.clone(), likewise, ..Self::default() }
    }

    /// Of a question that is about no one thing.
    pub fn asking(pattern: &str) -> Self {
        Self::of(Vec::new(), Some(pattern.to_owned()))
    }
}

impl Recent {
    pub(super) fn antecedent<G: Speech>(
        &self,
        puzzle: &G::Puzzle,
        marks: &Marks,
        settings: &super::Settings,
    ) -> Antecedent<G::Question> {
        let of = |last| G::antecedent(puzzle, marks, last, settings);
        let asked = self.question.and_then(PackedQuestion::unpack).map(|it| of(Last::Question(it)));
        let was_pointed = self.was_pointed;
        let moved =
            self.before_last_move.as_ref().map(|before| of(Last::Move { before, was_pointed }));
        match (moved, asked) {
            // After a line with a move and a question, “it” could be about either.
            (Some(moved), Some(asked)) if asked.one.is_some() && asked.one != moved.one => {
                Antecedent { one: None, more: asked.more, ..moved }
            }
            (moved, asked) => moved.or(asked).unwrap_or_default(),
        }
    }
}
