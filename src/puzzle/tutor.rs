//! Solving and teaching. Every game's hint is a wrong mark, else a deduction, else a look at a
//! solution; that order and the budgets are written here, and a game supplies the three parts.

use std::cmp::Reverse;

use super::budget::{Budget, stop_if_cancelled};
use super::hint::{DeadEnd, Hint, Refutation, Review, TRIAL_SLUG, Technique};
use super::report::Analysis;
use super::settings::{EASIEST_STEP, Settings};
use super::{Change, Difficulty, Marks, Rules, Slot};

/// A whole run of hints may cost as much as this many of the costliest.
const HINTS_IN_A_WALKTHROUGH: u64 = 3;

/// A solution, and how the player's marks compare with it.
pub struct Fit<S> {
    pub solution: S,
    /// The marks that it does not fit, the most harmful first.
    pub wrong: Vec<Slot>,
    /// False if a search gave up, so that a mark in `wrong` may fit another solution.
    pub is_sure: bool,
}

/// Why a hint holds no deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    NothingFollows,
    OutOfBudget,
}

/// What a hint says when it is `Stuck::OutOfBudget`.
pub const OUT_OF_BUDGET: &str =
    "The search for a step that can be explained was too long to finish";

/// Solving and teaching.
pub trait Tutor: Rules {
    /// In reading order. Each has a tips page and drills. An attempt stores their places in this list.
    const TECHNIQUES: &'static [&'static Technique];

    /// The steps that one hint may take, in the game's own unit: about 0.3 s of CPU at worst.
    const HINT_BUDGET: u64;

    /// The typed word that makes a claim of a bare cell, where a plain press is none.
    const CLAIMING_VERB: &str = "";

    /// A solution, as the game's solver holds it.
    type Solution;

    /// What is worth working out once for a puzzle: its solution, grade and the like.
    type Study: Send + Sync + 'static;

    /// The facts in an analysis. Their names are the keys of `check --json`.
    type Findings: serde::Serialize + Send + Sync + 'static;

    /// Runs under a budget of steps, whatever the puzzle.
    fn study(puzzle: &Self::Puzzle) -> Self::Study;

    fn grade(study: &Self::Study) -> Option<Difficulty>;

    /// The settings of walk-throughs and worked examples, in which no technique is left to the board.
    fn teaching_settings() -> Settings {
        Settings::default()
    }

    /// The fewest moves from a position, in games that are played against par. Never a search.
    fn par(_puzzle: &Self::Puzzle, _study: &Self::Study, _from: &Marks) -> Option<u32> {
        None
    }

    /// The known solution that the fewest marks disagree with; `None` if none is known.
    fn fit(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        budget: &mut Budget,
    ) -> Option<Fit<Self::Solution>>;

    /// The hint that takes back the first of `fit.wrong`, which is not empty.
    fn mistake(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        fit: &Fit<Self::Solution>,
        why: Option<Refutation>,
    ) -> Hint;

    /// Why `change` cannot be made on `marks`, which fit a solution; `None` if no short reason is found.
    fn refute(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        change: Change,
        budget: &mut Budget,
    ) -> Option<Refutation>;

    /// Where a supposition can go no further. It is no help, so it makes no search.
    fn dead_end(_puzzle: &Self::Puzzle, _marks: &Marks) -> Option<DeadEnd> {
        None
    }

    /// The change that takes back a wrong mark.
    fn retraction(_marks: &Marks, slot: Slot) -> Change {
        Change { slot, to: 0 }
    }

    /// The change that stands by a move, so that `fit` judges it.
    fn claim(_puzzle: &Self::Puzzle, change: Change) -> Change {
        change
    }

    /// A change on `marks` as the subject of a sentence, such as "a cat at A4".
    fn name(puzzle: &Self::Puzzle, marks: &Marks, change: Change) -> String;

    /// The easiest deduction from marks that fit a solution.
    fn deduce(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        settings: &Settings,
        budget: &mut Budget,
    ) -> Option<Hint>;

    /// The first step of the simplest proof that settles something, such as a cat's place. The marks
    /// fit `solution`.
    fn lead(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        settings: &Settings,
        _solution: &Self::Solution,
        budget: &mut Budget,
    ) -> Option<Hint> {
        Self::deduce(puzzle, study, marks, settings, budget)
    }

    /// A step read off `solution`, which fits the marks. Never a search.
    fn peek(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        settings: &Settings,
        solution: &Self::Solution,
        why: Stuck,
    ) -> Option<Hint>;

    /// The next step from the player's position; `None` if solved or if no solution is known.
    fn hint(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        settings: &Settings,
    ) -> Option<Hint> {
        let mut budget = Budget::new(Self::HINT_BUDGET);
        next_hint::<Self>(puzzle, study, marks, settings, &mut None, &mut budget)
    }

    /// The answer to Check.
    fn review(puzzle: &Self::Puzzle, study: &Self::Study, marks: &Marks) -> Review;

    /// A solved position, one that fits the marks if there is any.
    fn solution(puzzle: &Self::Puzzle, study: &Self::Study, marks: &Marks) -> Option<Marks>;

    /// Whether to warn that only Undo can save the game. A look-up in the study, never a search.
    fn is_lost(
        _puzzle: &Self::Puzzle,
        _study: &Self::Study,
        _marks: &Marks,
        _settings: &Settings,
    ) -> bool {
        false
    }

    /// What the checker tells an author. It may search further, under a budget.
    fn analyse(puzzle: &Self::Puzzle, study: &Self::Study) -> Analysis<Self::Findings>;
}

/// `G::fit`, on the budget that it has within a hint, so that Check and Hint agree.
pub fn fit<G: Tutor>(
    puzzle: &G::Puzzle,
    study: &G::Study,
    marks: &Marks,
) -> Option<Fit<G::Solution>> {
    G::fit(puzzle, study, marks, &mut Budget::new(G::HINT_BUDGET / 2))
}

/// The answer to "why not?" about a move that need not have been made. It changes nothing.
pub fn why_not<G: Tutor>(
    puzzle: &G::Puzzle,
    study: &G::Study,
    marks: &Marks,
    change: Change,
) -> Option<Refutation> {
    let sound = without_wrong::<G>(marks, &fit::<G>(puzzle, study, marks)?);
    let change = G::claim(puzzle, change);
    let sound = sound.after(&[G::retraction(&sound, change.slot)]);
    let has_others = sound != marks.after(&[G::retraction(marks, change.slot)]);
    let with_it = fit::<G>(puzzle, study, &sound.after(&[change]))?;
    let refuted = || G::refute(puzzle, study, &sound, change, &mut Budget::new(G::HINT_BUDGET / 2));
    let plain = |fault: &str| Refutation { fault: fault.to_owned(), ..Refutation::default() };
    let mut answer = match (!with_it.wrong.is_empty()).then(refuted) {
        None => plain("is not ruled out: the puzzle can be finished with it"),
        Some(Some(refutation)) => refutation,
        Some(None) if with_it.is_sure => {
            plain("does not fit the solution, though no short reason shows it")
        }
        Some(None) => plain("could not be judged: the search was too long to finish"),
    };
    if has_others {
        answer.fault = answer.ending() + " That leaves aside other marks of yours, which are wrong";
    }
    Some(answer)
}

/// A reason must rest on no other mistake.
pub fn without_wrong<G: Tutor>(marks: &Marks, fit: &Fit<G::Solution>) -> Marks {
    marks.after(&fit.wrong.iter().map(|&slot| G::retraction(marks, slot)).collect::<Vec<_>>())
}

/// In a run of hints, `followed` keeps the solution that the last one fitted. It still fits, so it
/// stands in when the search for one gives up.
pub(super) fn next_hint<G: Tutor>(
    puzzle: &G::Puzzle,
    study: &G::Study,
    marks: &Marks,
    settings: &Settings,
    followed: &mut Option<G::Solution>,
    budget: &mut Budget,
) -> Option<Hint> {
    if G::is_solved(puzzle, marks) {
        return None;
    }
    let fit = budget.portion(G::HINT_BUDGET / 2, |budget| G::fit(puzzle, study, marks, budget))?;
    let solution = match followed.take() {
        Some(solution) if !fit.is_sure => solution,
        _ if fit.wrong.is_empty() => fit.solution,
        _ => {
            let wrong = Change { slot: fit.wrong[0], to: marks[fit.wrong[0]] };
            let why = G::refute(puzzle, study, &without_wrong::<G>(marks, &fit), wrong, budget);
            return Some(G::mistake(puzzle, study, marks, &fit, why).shortened());
        }
    };
    let solution = followed.insert(solution);
    let deduced = match settings.is_on(&EASIEST_STEP) {
        true => G::deduce(puzzle, study, marks, settings, budget),
        false => G::lead(puzzle, study, marks, settings, solution, budget),
    };
    deduced.map(Hint::shortened).or_else(|| {
        let why = if budget.is_spent() { Stuck::OutOfBudget } else { Stuck::NothingFollows };
        G::peek(puzzle, study, marks, settings, solution, why)
    })
}

/// The hints that lead from `marks` to the end, each with the position it is given in. They share
/// one budget, past which the steps are read off a solution.
pub fn follow<'a, G: Tutor>(
    puzzle: &'a G::Puzzle,
    study: &'a G::Study,
    mut marks: Marks,
    settings: &'a Settings,
) -> impl Iterator<Item = (Marks, Hint)> + 'a {
    // More than any puzzle takes; a fault in an engine must not become an endless page.
    const MOST_STEPS: usize = 5000;
    let (mut budget, mut followed) = (Budget::new(HINTS_IN_A_WALKTHROUGH * G::HINT_BUDGET), None);
    std::iter::from_fn(move || {
        stop_if_cancelled();
        let hint = budget.portion(G::HINT_BUDGET, |budget| {
            next_hint::<G>(puzzle, study, &marks, settings, &mut followed, budget)
        })?;
        let next = marks.after(&hint.changes);
        Some((std::mem::replace(&mut marks, next), hint))
    })
    .take(MOST_STEPS)
}

/// The steps that solve a puzzle from its start.
pub fn walkthrough<G: Tutor>(puzzle: &G::Puzzle, study: &G::Study) -> Vec<(Marks, Hint)> {
    follow::<G>(puzzle, study, G::start(puzzle), &G::teaching_settings()).collect()
}

/// The one or two steps that make a puzzle as hard as it is, in order: of those with its hardest
/// technique, the longest to explain.
pub fn key_steps<G: Tutor>(steps: &[(Marks, Hint)]) -> Vec<usize> {
    let rank = |at: usize| {
        let technique = steps[at].1.technique;
        let place = G::TECHNIQUES.iter().position(|&known| known == technique)?;
        Some((technique.slug == TRIAL_SLUG, place))
    };
    let Some(hardest) = (0..steps.len()).filter_map(rank).max() else { return Vec::new() };
    let mut keys: Vec<usize> = (0..steps.len()).filter(|&at| rank(at) == Some(hardest)).collect();
    keys.sort_by_key(|&at| Reverse(steps[at].1.chain.len()));
    keys.truncate(2);
    keys.sort_unstable();
    keys
}
