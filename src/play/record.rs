//! Solves, and what they count for.

use super::clock::Moment;
use crate::puzzle::{Difficulty, Marks, Tutor};

/// Nobody solves a board in less, so a shorter time is a fault of the timing and no best.
pub const SHORTEST_REAL_MS: u64 = 1000;

/// How a board was finished, the best way first. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aid {
    /// A first try, timed and with no help.
    Unaided = 0,
    /// With no help, but with a time that cannot be trusted.
    Untimed = 1,
    Helped = 2,
    /// The solution was shown, which is no solve.
    Revealed = 3,
}

impl Aid {
    pub const ALL: [Self; 4] = [Self::Unaided, Self::Untimed, Self::Helped, Self::Revealed];

    /// A replay knows the answer.
    pub fn of(solve: Solve) -> Self {
        match () {
            () if solve.revealed => Self::Revealed,
            () if solve.assisted || solve.is_replay => Self::Helped,
            () if solve.sets_a_best() => Self::Unaided,
            () => Self::Untimed,
        }
    }

    pub fn is_none(self) -> bool {
        self < Self::Helped
    }
}

/// What solving a board is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The solve goes on the player's record.
    Record,
    /// A tutorial, a drill, or a tip's practice board.
    Practice,
    /// An author tries their own puzzle.
    PlayTest,
}

/// What a solve is measured against. An attempt keeps it, so that a move needs no solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub grade: Option<Difficulty>,
    pub par: Option<u32>,
}

impl Rating {
    pub fn of<G: Tutor>(puzzle: &G::Puzzle, study: &G::Study, start: &Marks) -> Self {
        Self { grade: G::grade(study), par: G::par(puzzle, study, start) }
    }
}

/// One finished run at a board.
#[derive(Clone, Copy, Debug)]
pub struct Solve {
    pub at: Moment,
    pub ms: u64,
    pub moves: u32,
    pub hints: u32,
    /// With a hint, a check, a spoiler or the solution.
    pub assisted: bool,
    pub revealed: bool,
    pub untimed: bool,
    /// The player had finished the puzzle before, and so knew its answer.
    pub is_replay: bool,
}

impl Solve {
    pub fn sets_a_best(&self) -> bool {
        !self.assisted && !self.untimed && self.ms >= SHORTEST_REAL_MS
    }

    pub fn keeps_a_streak(&self) -> bool {
        !self.revealed
    }

    /// `here` is the record at this puzzle before it, if there was one. A first time beats nothing.
    pub fn new_best(&self, here: Option<Best>, in_class: Best) -> Option<NewBest> {
        let beats = |best: Best| self.sets_a_best() && best.ms.is_some_and(|ms| self.ms < ms);
        match here {
            None if self.is_replay => None,
            None => beats(in_class).then_some(NewBest::InClass),
            Some(best) => beats(best).then_some(NewBest::OnPuzzle),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewBest {
    /// The quickest first try at its size and grade.
    InClass,
    /// The quickest of the runs at one puzzle.
    OnPuzzle,
}

/// A player's record at one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// When they first solved it without being shown the solution.
    pub earned_at: Option<Moment>,
    pub best: Best,
}

/// A player's first solve of a puzzle, which is the one that every page tells of.
#[derive(Clone, Copy, Debug)]
pub struct FirstSolve {
    pub ms: u64,
    pub moves: usize,
    pub aid: Aid,
    pub hints: usize,
}

/// What is on record of a puzzle that a player has finished.
#[derive(Clone, Copy, Debug, Default)]
pub struct PuzzleResult {
    /// `None` while they have only been shown the solution.
    pub first: Option<FirstSolve>,
    pub best: Best,
}

/// The latest help that a player has had with a puzzle, on any page.
#[derive(Clone, Copy, Debug)]
pub struct HelpGiven {
    pub at: Moment,
    /// Whether the solution was ever shown.
    pub revealed: bool,
}

/// What a player has had to do with a puzzle before a solve.
pub struct Past {
    pub result: Option<PuzzleResult>,
    pub help: Option<HelpGiven>,
}

/// Over unassisted runs; `None` if there has been none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Best {
    pub ms: Option<u64>,
    pub moves: Option<u64>,
}

/// The first solve of one puzzle.
pub struct Timing {
    pub board: String,
    pub at: Moment,
    pub class: String,
    pub ms: u64,
    pub sets_a_best: bool,
    /// Its author has deleted the puzzle.
    pub is_removed: bool,
}

/// All of a player's solves in one game, summed up.
#[derive(Default)]
pub struct Totals {
    pub solves: usize,
    /// How many of them were of puzzles that have been removed.
    pub removed: usize,
    /// The earliest solve and the quickest first try in the class that was asked for.
    pub first_ms: Option<u64>,
    pub best_ms: Option<u64>,
    pub longest_streak: usize,
}
