//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::edges::Edge;
use super::model::Puzzle;
use super::model::tile::Sides;
use super::rules::TileState;
use super::solver::deduction::TECHNIQUES;
use super::study::Study;
use super::{Network, dead_end, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{DeadEnd, Hint, Refutation, Review, Technique};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::{EASIEST_STEP, Settings};
use crate::puzzle::tutor::{self, Fit, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Slot, Tutor};

impl Tutor for Network {
    const TECHNIQUES: &'static [&'static Technique] = TECHNIQUES;

    const HINT_BUDGET: u64 = 10_000_000;

    const CLAIMING_VERB: &str = "lock";

    type Solution = Vec<Sides>;
    type Study = Study;
    type Findings = report::Findings;

    fn study(puzzle: &Puzzle) -> Study {
        Study::of(puzzle)
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    /// A walk-through proves every tile, so it takes no short cut to the last few.
    fn teaching_settings() -> Settings {
        let mut settings = Settings::default();
        settings.set(&EASIEST_STEP, "on");
        settings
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

    fn mistake(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        fit: &Fit<Vec<Sides>>,
        why: Option<Refutation>,
    ) -> Hint {
        hints::wrong::mistake(puzzle, marks, fit, why)
    }

    fn refute(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        change: Change,
        budget: &mut Budget,
    ) -> Option<Refutation> {
        hints::wrong::refutation(puzzle, marks, change, budget)
    }

    fn retraction(marks: &Marks, slot: Slot) -> Change {
        match marks.values().get(slot.0) {
            Some(&value) => TileState::of(value).with_lock(false).at(slot.0),
            None => Change { slot, to: 0 },
        }
    }

    fn claim(puzzle: &Puzzle, change: Change) -> Change {
        match Edge::in_slot(puzzle, change.slot) {
            Some(_) => change,
            None => TileState::of(change.to).with_lock(true).at(change.slot.0),
        }
    }

    fn dead_end(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
        dead_end::find(puzzle, marks)
    }

    fn name(puzzle: &Puzzle, _marks: &Marks, change: Change) -> String {
        hints::wrong::name(puzzle, change)
    }

    fn lead(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        solution: &Vec<Sides>,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let turns_a_tile =
            |hint: &Hint| puzzle.pipes(&marks.after(&hint.changes)) != puzzle.pipes(marks);
        match hints::deduced(puzzle, marks, budget) {
            Some(hint) if turns_a_tile(&hint) => Some(hint),
            deduced if !study.count.is_unique() => deduced,
            deduced => hints::last_tiles::hint(puzzle, marks, solution).or(deduced),
        }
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
