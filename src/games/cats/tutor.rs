//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::rules::{Mark, Seen, holding, with_cats};
use super::solver::counter;
use super::solver::deduction::{DEDUCTION_BUDGET, names};
use super::study::Study;
use super::{Cats, choices, dead_end, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{DeadEnd, Hint, Refutation, Review, Technique};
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
        &names::SEATINGS,
        &names::BLOCK_COVER,
        &names::CROWDING,
        &names::UNDERCOUNT,
        &names::OVERCOUNT,
        &names::LINE_PAIR,
        &names::LEFTOVERS,
        &names::JOINT,
        &names::JOINT_LEFTOVERS,
        &names::KNOCK_ON,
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
        // The search knows nothing of choices, so they are judged only against a list of all solutions.
        let mut judged = choices::all(marks);
        judged.retain(|choice| are_all_listed && choice.has_several());
        let unmet =
            |solution: CellSet| judged.iter().filter(move |&&it| (it & solution).len() != 1);
        let solution = known.copied().min_by_key(|&it| (misfits(it).len(), unmet(it).count()))?;
        let of_choices =
            unmet(solution).flat_map(|it| it.iter()).map(|cell| choices::slot(puzzle, cell));
        let wrong: Vec<Slot> = misfits(solution).iter().map(Slot).chain(of_choices).collect();
        let is_sure = wrong.is_empty() || search.is_none_or(|search| search.count().finished);
        Some(Fit { solution, wrong, is_sure })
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
        Self::is_on_board(puzzle, change.slot)
            .then(|| hints::wrong::refutation(puzzle, marks, change, budget))?
    }

    fn dead_end(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
        dead_end::find(puzzle, marks)
    }

    fn name(puzzle: &Puzzle, _marks: &Marks, Change { slot, to }: Change) -> String {
        let mark = match Mark::of(to) {
            _ if !Self::is_on_board(puzzle, slot) => "a mark for “one of”",
            Mark::Cat => "a cat",
            Mark::Cross => "a cross",
            Mark::Empty => "no mark",
        };
        format!("{mark} at {}", puzzle.map.cell(slot.0 % puzzle.map.area()))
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
        let toward_a_cat =
            |budget: &mut Budget| hints::toward_a_cat(puzzle, &seen, study.ceiling(), budget);
        (hints::shadows(puzzle, &seen).next())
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
        let shadow = hints::shadows(puzzle, &seen).next();
        shadow.or_else(|| hints::easiest(puzzle, &seen, study.ceiling(), budget))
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
        let name = |&slot: &Slot| (marks.owner(slot), hints::mark_name(puzzle, marks, slot.0));
        let mut wrong: Vec<(Slot, String)> = fit.wrong.iter().map(name).collect();
        // A choice is one mark, however many cells it has.
        wrong.dedup_by(|one, other| one.1 == other.1);
        Review::of_marks(*marks != Self::start(puzzle), wrong, fit.is_sure, 12)
    }

    fn solution(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Marks> {
        Some(with_cats(puzzle, tutor::fit::<Self>(puzzle, study, marks)?.solution))
    }

    fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Self::Findings> {
        report::analyse(puzzle, study)
    }
}
