//! Solves, and what they count for.

use super::clock::Moment;

/// One finished run at a board.
#[derive(Clone, Copy, Debug)]
pub struct Solve {
    pub at: Moment,
    pub ms: u64,
    pub moves: u32,
    /// With a hint, a check or the solution.
    pub assisted: bool,
    pub revealed: bool,
    pub untimed: bool,
}

impl Solve {
    pub fn sets_a_best(&self) -> bool {
        !self.assisted && !self.untimed
    }

    pub fn keeps_a_streak(&self) -> bool {
        !self.revealed
    }
}

/// A player's record at one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// When they first solved it without being shown the solution.
    pub earned_at: Option<Moment>,
    pub best: Best,
}

/// Over unassisted runs; `None` if there has been none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Best {
    pub ms: Option<u64>,
    pub moves: Option<u64>,
}

/// The first solve of one puzzle.
pub struct Timing {
    pub class: String,
    pub ms: u64,
    pub assisted: bool,
}
