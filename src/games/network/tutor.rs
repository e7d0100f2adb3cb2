//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::model::Puzzle;
use super::model::tile::Sides;
use super::rules::TileState;
use super::solver::deduction::TECHNIQUES;
use super::study::Study;
use super::{Network, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, Review, Technique};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, Stuck};
use crate::puzzle::{Difficulty, Marks, Tutor};

impl Tutor for Network {
    const TECHNIQUES: &'static [&'static Technique] = TECHNIQUES;

    const HINT_BUDGET: u64 = 10_000_000;

    type Solution = Vec<Sides>;
    type Study = Study;
    type Findings = report::Findings;

    fn study(puzzle: &Puzzle) -> Study {
        Study::of(puzzle)
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn par(puzzle: &Puzzle, study: &Study, from: &Marks) -> Option<u32> {
        study.par(puzzle, from)
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<Vec<Sides>>> {
        hints::fit(puzzle, study, marks, budget)
    }

    fn mistake(puzzle: &Puzzle, _study: &Study, marks: &Marks, fit: &Fit<Vec<Sides>>) -> Hint {
        hints::mistake(puzzle, marks, fit)
    }

    fn deduce(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        _settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        hints::deduced(puzzle, marks, budget)
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        solution: &Vec<Sides>,
        why: Stuck,
    ) -> Option<Hint> {
        hints::peek(puzzle, study, marks, solution, why)
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        hints::review(puzzle, study, marks)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let solution = tutor::fit::<Self>(puzzle, study, marks)?.solution;
        let state = |(tile, pipes)| {
            let was_right = puzzle.pipes_at(marks, tile) == pipes;
            let locked = was_right && TileState::of(marks[tile]).locked;
            puzzle.pointed(marks, tile, pipes).with_lock(locked).at(tile).to
        };
        Some(Marks::new(solution.into_iter().enumerate().map(state).collect()))
    }

    fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Self::Findings> {
        report::analyse(puzzle, study)
    }
}
