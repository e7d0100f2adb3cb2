//! The game's side of `Tutor`: what hints, Check and the checker are made from.

use super::model::Puzzle;
use super::rules::WARN;
use super::study::Study;
use super::{Dogbunny, dead_end, hints, report};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, Refutation, Review, Technique};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{Fit, Stuck};
use crate::puzzle::{Change, Difficulty, Marks, Slot, Tutor, words};

impl Tutor for Dogbunny {
    const TECHNIQUES: &'static [&'static Technique] = hints::TECHNIQUES;

    /// A step is one move of a plan.
    const HINT_BUDGET: u64 = 100_000;

    /// The study holds the way to win from every position.
    type Solution = ();
    type Study = Study;
    type Findings = report::Findings;

    fn study(puzzle: &Puzzle) -> Study {
        Study::of(puzzle)
    }

    fn grade(study: &Study) -> Option<Difficulty> {
        study.grade
    }

    fn par(puzzle: &Puzzle, study: &Study, from: &Marks) -> Option<u32> {
        study.moves_left(puzzle, from).map(|moves| moves as u32)
    }

    fn fit(puzzle: &Puzzle, study: &Study, marks: &Marks, _budget: &mut Budget) -> Option<Fit<()>> {
        let wrong = match study.moves_left(puzzle, marks) {
            Some(_) => Vec::new(),
            // In a dead position no one animal is to blame.
            None => study.par.map(|_| (0..puzzle.start.len()).collect())?,
        };
        Some(Fit { solution: (), wrong: wrong.into_iter().map(Slot).collect(), is_sure: true })
    }

    fn mistake(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _fit: &Fit<()>,
        _why: Option<Refutation>,
    ) -> Hint {
        hints::way_back(puzzle, study, marks)
    }

    fn refute(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        change: Change,
        budget: &mut Budget,
    ) -> Option<Refutation> {
        // A lost position is explained by its way back, so only a move is looked into.
        (marks[change.slot] != change.to)
            .then(|| dead_end::refutation(puzzle, &marks.after(&[change]), budget))?
    }

    fn name(puzzle: &Puzzle, _marks: &Marks, Change { slot, to }: Change) -> String {
        format!("a {} at {}", puzzle.kind(slot.0).name(), puzzle.the(to))
    }

    /// No one move can be taken off the board.
    fn retraction(marks: &Marks, slot: Slot) -> Change {
        Change { slot, to: marks[slot] }
    }

    fn deduce(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint> {
        let plan_length = study.moves_left(puzzle, marks)?;
        budget.spend(plan_length as u64).then(|| hints::next_step(puzzle, study, marks))?
    }

    fn peek(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        _settings: &Settings,
        (): &(),
        _why: Stuck,
    ) -> Option<Hint> {
        Some(hints::peek(puzzle, marks, study.best_step(puzzle, marks)?))
    }

    fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
        match (study.moves_left(puzzle, marks), study.par) {
            (Some(left), _) => {
                let moves = words::count(left, "move");
                let verdict = format!("The puzzle can still be won: {moves} from here, at best.");
                // At the start this only repeats par, which the page shows anyway.
                let is_help = puzzle.position(marks.values()) != puzzle.position(&puzzle.start);
                Review { is_help, ..Review::plain(verdict) }
            }
            (None, None) => Review::unchecked("This puzzle cannot be won, even from its start."),
            (None, Some(_)) => {
                let hint = hints::way_back(puzzle, study, marks);
                let verdict = "The puzzle can no longer be won from here.".to_owned();
                Review { verdict, whereabouts: Some(hint.reason), wrong: hint.look, is_help: true }
            }
        }
    }

    fn solution(puzzle: &Puzzle, study: &Study, _marks: &Marks) -> Option<Marks> {
        study.par.map(|_| Marks::new(puzzle.goal.clone()))
    }

    fn is_lost(puzzle: &Puzzle, study: &Study, marks: &Marks, settings: &Settings) -> bool {
        settings.is_on(&WARN) && study.par.is_some() && study.moves_left(puzzle, marks).is_none()
    }

    fn analyse(puzzle: &Puzzle, study: &Study) -> Analysis<Self::Findings> {
        report::analyse(puzzle, study)
    }
}
