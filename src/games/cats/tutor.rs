//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::rules::{Mark, Seen, holding, with_cats};
use super::solver::counter;
use super::solver::multi::{self, Method};
use super::solver::single::{DEDUCTION_BUDGET, Level, State, names, next_cat};
use super::study::Study;
use super::{Cats, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, Refutation, Review, Technique};
use crate::puzzle::report::{Analysis, COUNT_LIMIT};
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Fit, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Rules, Slot, Tutor};

impl Tutor for Cats {
    const TECHNIQUES: &[&Technique] = &[
        &names::SHADOW,
        &names::LAST_CELL,
        &names::CONFINED,
        &names::SQUEEZE,
        &names::GROUP,
        &names::BLOCKS,
        &names::PAIR,
        &names::CROSSING,
        &names::TRIAL,
        &multi::names::SEATINGS,
        &multi::names::BLOCK_COVER,
        &multi::names::CROWDING,
        &multi::names::UNDERCOUNT,
        &multi::names::OVERCOUNT,
        &multi::names::LINE_PAIR,
        &multi::names::LEFTOVERS,
        &multi::names::JOINT,
    ];

    const HINT_BUDGET: u64 = DEDUCTION_BUDGET;

    type Solution = CellSet;
    type Study = Study;
    type Findings = report::Findings;

    fn study(puzzle: &Puzzle) -> Study {
        Study::of(puzzle)
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn fit(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<CellSet>> {
        let (map, cats, crosses) =
            (&puzzle.map, holding(marks, Mark::Cat), holding(marks, Mark::Cross));
        let count = study.solutions.count();
        let are_all_listed = count.finished && count.found < COUNT_LIMIT;
        let search = (!are_all_listed)
            .then(|| counter::solutions(map, cats, map.board() - crosses, 1, budget));
        let misfits = |solution: CellSet| (cats - solution) | (crosses & solution);
        let known = search.iter().flat_map(|search| &search.found).chain(&study.solutions.found);
        let solution = known.copied().min_by_key(|&solution| misfits(solution).len())?;
        let wrong: Vec<usize> = misfits(solution).iter().collect();
        let is_sure = wrong.is_empty() || search.is_none_or(|search| search.count().finished);
        Some(Fit { solution, wrong: wrong.into_iter().map(Slot).collect(), is_sure })
    }

    fn mistake(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        fit: &Fit<CellSet>,
        why: Option<Refutation>,
    ) -> Hint {
        hints::wrong::mistake(puzzle, study, marks, fit, why)
    }

    fn refute(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        change: Change,
        budget: &mut Budget,
    ) -> Option<Refutation> {
        match puzzle.quota() {
            1 => hints::wrong::refutation(puzzle, marks, change, budget),
            _ => hints::multi::refutation(puzzle, marks, change, budget),
        }
    }

    fn name(puzzle: &Puzzle, _marks: &Marks, Change { slot, to }: Change) -> String {
        let mark = match Mark::of(to) {
            Mark::Cat => "a cat",
            Mark::Cross => "a cross",
            Mark::Empty => "no mark",
        };
        format!("{mark} at {}", puzzle.map.cell(slot.0))
    }

    fn lead(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        settings: &Settings,
        _solution: &CellSet,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let seen = Seen::new(puzzle, marks, settings);
        let toward_a_cat = |budget: &mut Budget| {
            if puzzle.quota() > 1 {
                return hints::multi::toward_a_cat(puzzle, &seen, budget);
            }
            let state = State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()));
            let ceiling =
                if study.solutions.count().is_unique() { Level::Trial } else { Level::Advanced };
            hints::first_of(puzzle, &state, &next_cat(&state, ceiling, budget)?)
        };
        (hints::shadow(puzzle, &seen))
            .or_else(|| budget.portion(Self::HINT_BUDGET / 2, toward_a_cat))
            .or_else(|| Self::deduce(puzzle, study, marks, settings, budget))
    }

    fn deduce(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let seen = Seen::new(puzzle, marks, settings);
        if let Some(hint) = hints::shadow(puzzle, &seen) {
            return Some(hint);
        }
        let is_unique = study.solutions.count().is_unique();
        if puzzle.quota() > 1 {
            let ceiling = if is_unique { Method::Trial } else { Method::Joint };
            return hints::multi::easiest(puzzle, &seen, ceiling, budget);
        }
        let state = State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()));
        let step =
            if is_unique { state.step(budget) } else { state.direct_step(Level::Advanced, budget) };
        Some(hints::deduced(puzzle, &state, &step?))
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        solution: &CellSet,
        why: Stuck,
    ) -> Option<Hint> {
        Some(hints::peek(puzzle, study, (*solution - holding(marks, Mark::Cat)).first()?, why))
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        let Some(fit) = tutor::fit::<Self>(puzzle, study, marks) else {
            return Review::unchecked(
                "No solution of this board is known, so there is nothing to check against.",
            );
        };
        let wrong =
            fit.wrong.iter().map(|&cell| (cell, hints::mark_name(puzzle, marks, cell.0))).collect();
        Review::of_marks(*marks != Self::start(puzzle), wrong, fit.is_sure, 12)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        Some(with_cats(puzzle, tutor::fit::<Self>(puzzle, study, marks)?.solution))
    }

    fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Self::Findings> {
        report::analyse(puzzle, study)
    }
}
