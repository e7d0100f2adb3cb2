//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::model::Puzzle;
use super::model::clue::Clue;
use super::model::item::{Fact, Matching};
use super::model::position::{Mark, Position, marked};
use super::rules::CARRY;
use super::solver::counter;
use super::solver::deduction::Solver;
use super::solver::deduction::step::{
    BOUNDS, CARRYING, EITHER_OR, LAST_CELL, NO_PARTNER, READING, TRIAL, TWO_FOR_TWO,
};
use super::speech::wording::mark_name;
use super::study::{DEDUCTION_BUDGET, Study};
use super::{Logic, dead_end, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{DeadEnd, Hint, Refutation, Review, Technique};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Slot, Tutor};

impl Tutor for Logic {
    const TECHNIQUES: &'static [&'static Technique] =
        &[&READING, &LAST_CELL, &CARRYING, &BOUNDS, &EITHER_OR, &NO_PARTNER, &TWO_FOR_TWO, &TRIAL];

    const HINT_BUDGET: u64 = DEDUCTION_BUDGET;

    type Solution = Matching;
    type Study = Study;
    type Findings = report::Findings;

    fn study(puzzle: &Puzzle) -> Study {
        Study::of(puzzle)
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn teaching_settings() -> Settings {
        let mut settings = Settings::default();
        settings.set(&CARRY, "off");
        settings
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<Matching>> {
        let mut solution = *study.examples.first()?;
        let mut facts: Vec<(usize, Fact)> = marked(puzzle.size(), marks).collect();
        // Yes marks first, since they do the most harm.
        facts.sort_by_key(|(_, fact)| !fact.together);
        let mut is_sure = true;
        if !study.count.is_unique() {
            // Each mark is kept as a clue if that still leaves a solution.
            let mut kept = puzzle.clues().to_vec();
            for &(_, fact @ Fact { subject: a, object: b, together }) in &facts {
                kept.push(if together { Clue::Same(a, b) } else { Clue::AllDifferent(vec![a, b]) });
                if !fact.fits(&solution) {
                    let found = counter::count(puzzle.size(), &kept, 1, budget);
                    is_sure &= found.count.finished;
                    match found.examples.first() {
                        Some(&better) => solution = better,
                        None => kept.truncate(kept.len() - 1),
                    }
                }
            }
        }
        facts.retain(|(_, fact)| !fact.fits(&solution));
        Some(Fit {
            solution,
            wrong: facts.into_iter().map(|(slot, _)| Slot(slot)).collect(),
            is_sure,
        })
    }

    fn mistake(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        fit: &Fit<Matching>,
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

    fn dead_end(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
        dead_end::find(puzzle, marks)
    }

    fn name(puzzle: &Puzzle, marks: &Marks, change: Change) -> String {
        hints::wrong::name(puzzle, marks, change).unwrap_or_else(|| "a clue’s tick".to_owned())
    }

    fn deduce(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let position = Position::new(puzzle, marks);
        let grid = hints::grid_shown(&position, settings);
        let deduction = Solver::new(puzzle.clues(), budget).next(&grid)?;
        Some(hints::deduced(&position, grid, &deduction, settings))
    }

    fn lead(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        settings: &Settings,
        _solution: &Matching,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let position = Position::new(puzzle, marks);
        let grid = hints::grid_shown(&position, settings);
        match Solver::new(puzzle.clues(), budget).lead(&grid) {
            Some(lead) => Some(hints::leading(&position, grid, &lead, settings)),
            None => Self::deduce(puzzle, study, marks, settings, budget),
        }
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        settings: &Settings,
        solution: &Matching,
        why: Stuck,
    ) -> Option<Hint> {
        let grid = hints::grid_shown(&Position::new(puzzle, marks), settings);
        hints::peek(puzzle, study, &grid, solution, why)
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        let Some(fit) = tutor::fit::<Self>(puzzle, study, marks) else {
            return Review::unchecked(
                "No solution of this puzzle is known, so your marks cannot be checked.",
            );
        };
        let size = puzzle.size();
        let named =
            |&slot: &Slot| Some((slot, mark_name(puzzle, hints::mark_at(size, marks, slot.0)?)));
        let wrong = fit.wrong.iter().filter_map(named).collect();
        Review::of_marks(marked(size, marks).next().is_some(), wrong, fit.is_sure, 6)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        let solution = tutor::fit::<Self>(puzzle, study, marks)?.solution;
        let mut values = marks.values().to_vec();
        for (slot, (row, column)) in puzzle.size().cells().enumerate() {
            let mark = match (solution[row] == solution[column], Mark::of(values[slot])) {
                (true, _) => Mark::Yes,
                (false, Mark::No) => Mark::No,
                (false, _) => Mark::Blank,
            };
            values[slot] = mark as u8;
        }
        Some(Marks::new(values))
    }

    fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Self::Findings> {
        report::analyse(puzzle, study)
    }
}
