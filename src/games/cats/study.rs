//! What is worked out once for a puzzle, and shared by everyone who plays it.

use super::model::Puzzle;
use super::solver::counter::{self, COUNT_BUDGET, Solutions};
use super::solver::deduction::{DEDUCTION_BUDGET, Method, deduce};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::Technique;
use crate::puzzle::report::COUNT_LIMIT;

/// With a quota above one the search is seldom long, and trials are, so they get what it leaves.
const MULTI_BUDGET: u64 = 750_000_000;
const MULTI_COUNT_BUDGET: u64 = 200_000_000;

pub struct Study {
    pub solutions: Solutions,
    /// The technique of each step that deduction takes from the start.
    pub steps: Vec<&'static Technique>,
    /// The grade is present if deduction finishes the board.
    pub grade: Option<Difficulty>,
    pub deduction_gave_up: bool,
}

impl Study {
    const IMPOSSIBLE: Self = Self {
        solutions: Solutions::NONE,
        steps: Vec::new(),
        grade: None,
        deduction_gave_up: false,
    };

    /// Runs the solvers, each under its budget.
    pub fn of(Puzzle { map, starters, .. }: &Puzzle) -> Self {
        let search = |budget: &mut Budget| {
            counter::solutions(map, *starters, map.board(), COUNT_LIMIT, budget)
        };
        let (mut solutions, mut budget) = if map.quota == 1 {
            (search(&mut Budget::new(COUNT_BUDGET)), Budget::new(DEDUCTION_BUDGET))
        } else {
            let mut budget = Budget::new(MULTI_BUDGET);
            (budget.portion(MULTI_COUNT_BUDGET, search), budget)
        };
        let count = solutions.count();
        if count.finished && count.found == 0 {
            return Self::IMPOSSIBLE;
        }
        // No number of trials finishes a board with two solutions.
        let ceiling = if count.found > 1 { Method::BELOW_TRIAL } else { Method::Trial };
        let outcome = deduce(map, *starters, map.board(), &|_| ceiling, &mut budget);
        // Deduction can prove what the search gave up on.
        if outcome.is_dead_end {
            return Self::IMPOSSIBLE;
        }
        if outcome.is_solved && !count.finished && map.quota > 1 {
            solutions = Solutions::only(outcome.cats);
        }
        let steps = outcome.methods.iter().map(|method| method.technique()).collect();
        let deduction_gave_up = budget.is_spent() && !outcome.is_solved;
        Self { solutions, steps, grade: outcome.grade(), deduction_gave_up }
    }

    /// The hardest technique that a hint may use. Trials are kept for boards with one solution.
    pub fn ceiling(&self) -> Method {
        if self.solutions.count().is_unique() { Method::Trial } else { Method::BELOW_TRIAL }
    }
}
