//! What is worked out once for a puzzle, and shared by everyone who plays it.

use super::model::Puzzle;
use super::solver::counter::{self, COUNT_BUDGET, Solutions};
use super::solver::multi::{self, Method};
use super::solver::single::{DEDUCTION_BUDGET, Level, State, Tally};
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
    /// Present if deduction finishes the board.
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
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.quota() > 1 {
            return Self::of_multi(puzzle);
        }
        let (map, board) = (&puzzle.map, puzzle.map.board());
        let mut budget = Budget::new(COUNT_BUDGET);
        let solutions = counter::solutions(map, puzzle.starters, board, COUNT_LIMIT, &mut budget);
        let mut state = State::new(map, puzzle.starters, board);
        let (mut steps, mut tally) = (Vec::new(), Tally::default());
        let mut budget = Budget::new(DEDUCTION_BUDGET);
        let count = solutions.count();
        if count.finished && count.found == 0 {
            return Self::IMPOSSIBLE;
        }
        while !state.is_solved() {
            // Deduction can prove what the search gave up on. From here it would find steps for ever.
            if state.unit_with_no_room().is_some() {
                return Self::IMPOSSIBLE;
            }
            // No number of trials finishes a board with two solutions.
            let step = if count.found > 1 {
                state.direct_step(Level::Advanced, &mut budget)
            } else {
                state.step(&mut budget)
            };
            let Some(step) = step else { break };
            tally.add(step.why.level());
            steps.push(step.why.technique());
            state.apply(&step);
        }
        let grade = state.is_solved().then(|| tally.grade());
        Self { solutions, steps, grade, deduction_gave_up: budget.is_spent() && grade.is_none() }
    }

    fn of_multi(Puzzle { map, starters, .. }: &Puzzle) -> Self {
        let mut budget = Budget::new(MULTI_BUDGET);
        let mut solutions = budget.portion(MULTI_COUNT_BUDGET, |budget| {
            counter::solutions(map, *starters, map.board(), COUNT_LIMIT, budget)
        });
        let count = solutions.count();
        if count.finished && count.found == 0 {
            return Self::IMPOSSIBLE;
        }
        let ceiling = if count.found > 1 { Method::Joint } else { Method::Trial };
        let outcome = multi::deduce(map, *starters, ceiling, &mut budget);
        if outcome.is_dead_end() {
            return Self::IMPOSSIBLE;
        }
        if outcome.is_solved && !count.finished {
            // Deduction has proved what the search gave up on.
            solutions = Solutions::only(outcome.cats);
        }
        let steps = outcome.steps.iter().map(|step| step.method.technique()).collect();
        let deduction_gave_up = budget.is_spent() && !outcome.is_solved;
        Self { solutions, steps, grade: outcome.grade(), deduction_gave_up }
    }
}
