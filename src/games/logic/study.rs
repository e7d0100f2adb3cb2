//! What is worked out once for a puzzle, and shared by everyone who plays it.

use super::model::Puzzle;
use super::model::item::Matching;
use super::solver::counter;
use super::solver::deduction::{Deduction, Solver};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::Technique;
use crate::puzzle::report::{COUNT_LIMIT, Count};

pub const SEARCH_BUDGET: u64 = 60_000_000;
pub const DEDUCTION_BUDGET: u64 = 120_000_000;

pub struct Study {
    pub count: Count,
    /// The first two solutions.
    pub examples: Vec<Matching>,
    pub steps: Vec<&'static Technique>,
    /// `None` if deduction does not finish the puzzle.
    pub grade: Option<Difficulty>,
    pub deduction_gave_up: bool,
}

impl Study {
    /// Runs the solvers, each under its budget.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (size, clues) = (puzzle.size(), puzzle.clues());
        let found = counter::count(size, clues, COUNT_LIMIT, &mut Budget::new(SEARCH_BUDGET));
        let mut budget = Budget::new(DEDUCTION_BUDGET);
        let path = Solver::new(clues, &mut budget).path(size);
        Self {
            count: found.count,
            examples: found.examples,
            steps: path.steps.iter().map(Deduction::technique).collect(),
            grade: path.grade(),
            deduction_gave_up: !path.finished && budget.is_spent(),
        }
    }
}
