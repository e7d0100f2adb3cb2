//! What is worked out once for a puzzle, and shared by everyone who plays it.

use super::model::Puzzle;
use super::model::tile::Sides;
use super::rules::moves_in;
use super::solver::counter;
use super::solver::deduction::{Deducer, Rule};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::{COUNT_LIMIT, Count};
use crate::puzzle::{Difficulty, Marks};

/// Enough to reach the limit of the count on the largest board, several times over.
const COUNT_BUDGET: u64 = 10_000_000;

pub struct Study {
    pub count: Count,
    /// The first that the search found.
    pub solution: Option<Vec<Sides>>,
    pub steps: Vec<Rule>,
    /// Present when deduction finishes the board.
    pub grade: Option<Difficulty>,
    pub deduction_gave_up: bool,
}

impl Study {
    /// Runs the solvers, each under its budget.
    pub fn of(puzzle: &Puzzle) -> Self {
        let deducer = Deducer::solve(puzzle, Difficulty::Expert);
        let search =
            |ways| counter::search(puzzle, ways, COUNT_LIMIT, &mut Budget::new(COUNT_BUDGET));
        let mut found = search(puzzle.ways());
        if !found.count.finished {
            // Deduction only drops ways that are in no solution, so the count is the same.
            found = search((0..puzzle.area()).map(|tile| deducer.ways(tile)).collect());
        }
        Self {
            count: found.count,
            solution: found.first,
            steps: deducer.log().iter().map(|step| step.rule).collect(),
            grade: deducer.is_finished().then(|| deducer.grade()),
            deduction_gave_up: deducer.gave_up() && !deducer.is_finished(),
        }
    }

    /// The fewest quarter turns from a position to the solution, if there is exactly one.
    pub fn par(&self, puzzle: &Puzzle, from: &Marks) -> Option<u32> {
        let solution = self.solution.as_ref().filter(|_| self.count.is_unique())?;
        let pipes = puzzle.pipes(from);
        let turns = pipes.iter().zip(solution).filter_map(|(from, &to)| from.turns_to(to));
        Some(turns.map(moves_in).sum())
    }
}
