//! Hints that matter, and reasons for wrong marks, on generated puzzles. `--nocapture` prints the figures.

use super::cats::Cats;
use super::dogbunny::Dogbunny;
use super::logic::Logic;
use super::network::Network;
use crate::puzzle::Rng;
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::{Hint, LONGEST_REASON, MISTAKE, PEEK};
use crate::puzzle::settings::Settings;
use crate::puzzle::testing::{generated, random_position};
use crate::puzzle::{Change, Difficulty, Game, Marks, Rules, Slot, Tutor, tutor};

fn puzzles<G: Game>(
    size: &str,
    grade: Difficulty,
    count: usize,
) -> impl Iterator<Item = (G::Puzzle, G::Study)> {
    let request = PuzzleRequest::new(size, grade);
    (0..count).map(move |seed| generated::<G>(&request, &format!("coach {seed}"))).map(|puzzle| {
        let study = G::study(&puzzle);
        (puzzle, study)
    })
}

/// Also asserts that every step is short, is a deduction, and fits the one solution.
pub fn mean_steps<G: Game>(size: &str, grade: Difficulty, count: usize) -> f64 {
    let mut total = 0;
    for (puzzle, study) in puzzles::<G>(size, grade, count) {
        let steps = tutor::walkthrough::<G>(&puzzle, &study);
        for (marks, hint) in &steps {
            assert!(hint.reason.split_whitespace().count() <= LONGEST_REASON, "{hint:?}");
            assert!(![&MISTAKE, &PEEK].contains(&hint.technique), "{hint:?}");
            let fit = tutor::fit::<G>(&puzzle, &study, &marks.after(&hint.changes)).unwrap();
            assert!(fit.wrong.is_empty(), "{hint:?}");
        }
        let (marks, last) = steps.last().unwrap();
        assert!(G::is_solved(&puzzle, &marks.after(&last.changes)));
        total += steps.len();
    }
    let mean = total as f64 / count as f64;
    println!("{} {size} {grade}: {mean:.1} steps", G::SLUG);
    mean
}

/// The share of wrong marks, made at any point of a solve, that get no reason but the solution.
pub fn share_of_appeals<G: Game>(size: &str, grade: Difficulty, count: usize) -> f64 {
    let (mut rng, mut wrong, mut appeals) = (Rng::from_text("wrong"), 0, 0);
    for (puzzle, study) in puzzles::<G>(size, grade, count) {
        let (steps, start) = (tutor::walkthrough::<G>(&puzzle, &study), G::start(&puzzle));
        for _ in 0..40 {
            let marks = &steps[rng.below(steps.len())].0;
            let slip = start.changes_to(&random_position::<G>(&puzzle, 1, &mut rng));
            let Some(change) = slip.first().map(|&change| G::claim(&puzzle, change)) else {
                continue;
            };
            let slipped = marks.after(&[change]);
            let answer = tutor::why_not::<G>(&puzzle, &study, marks, change).unwrap();
            if tutor::fit::<G>(&puzzle, &study, &slipped).unwrap().wrong.is_empty() {
                assert!(answer.fault.contains("not ruled out"), "{answer:?}");
                let mut budget = Budget::new(G::HINT_BUDGET);
                let rest = marks.after(&[G::retraction(marks, change.slot)]);
                let refuted = G::refute(&puzzle, &study, &rest, change, &mut budget);
                assert!(refuted.is_none(), "a right mark is refuted: {refuted:?}");
            } else if let Some(hint) = G::hint(&puzzle, &study, &slipped, &Settings::default()) {
                assert_eq!(hint.technique, &MISTAKE);
                assert_eq!(hint.chain, answer.chain);
                assert!(hint.supposed.iter().all(|ghost| ghost.step <= hint.chain.len()));
                wrong += 1;
                appeals += usize::from(hint.reason.contains("o short reason"));
            }
        }
    }
    println!("{} {size} {grade}: {appeals} appeals in {wrong} wrong marks", G::SLUG);
    appeals as f64 / f64::from(wrong)
}

#[test]
fn an_expert_cats_board_takes_few_steps() {
    assert!(mean_steps::<Cats>("10", Difficulty::Expert, 20) <= 22.0);
}

#[test]
fn network_hints_are_short_and_sound() {
    assert!(mean_steps::<Network>("7", Difficulty::Expert, 4) < 49.0);
}

#[test]
fn a_wrong_mark_seldom_needs_an_appeal_to_the_solution() {
    for grade in [Difficulty::Medium, Difficulty::Expert] {
        assert!(share_of_appeals::<Cats>("9", grade, 6) < 0.1);
        assert!(share_of_appeals::<Network>("9", grade, 6) < 0.25);
        assert!(share_of_appeals::<Logic>("4x4", grade, 6) < 0.25);
    }
}

#[test]
fn a_move_on_a_map_is_refuted_just_when_it_loses() {
    let mut losing = 0;
    for (puzzle, study) in puzzles::<Dogbunny>("7", Difficulty::Hard, 8) {
        for (marks, _) in tutor::walkthrough::<Dogbunny>(&puzzle, &study) {
            for change in puzzle.steps(marks.values()).into_iter().map(|step| step.change()) {
                let loses = Dogbunny::par(&puzzle, &study, &marks.after(&[change])).is_none();
                let answer = tutor::why_not::<Dogbunny>(&puzzle, &study, &marks, change).unwrap();
                assert_eq!(answer.fault.starts_with("loses the game"), loses, "{answer:?}");
                losing += usize::from(loses);
            }
        }
    }
    assert!(losing > 0);
}

#[test]
fn with_a_few_tiles_wrong_and_no_locks_each_hint_turns_one() {
    let (puzzle, study) = puzzles::<Network>("25", Difficulty::Medium, 1).next().unwrap();
    let solved = Network::solution(&puzzle, &study, &Network::start(&puzzle)).unwrap();
    let mut rng = Rng::from_text("tiles");
    for count in [1, 1, 1, 2, 5] {
        let mut turn = |_| {
            let slot = Slot(rng.below(625));
            Change { slot, to: (solved[slot] + 1) % 4 }
        };
        let marks: Marks = solved.after(&(0..count).map(&mut turn).collect::<Vec<_>>());
        assert!(
            tutor::follow::<Network>(&puzzle, &study, marks, &Settings::default()).count() <= count
        );
    }
}

#[test]
fn a_logic_grid_takes_few_steps() {
    assert!(mean_steps::<Logic>("4x4", Difficulty::Hard, 20) <= 24.0);
    assert!(mean_steps::<Logic>("6x5", Difficulty::Expert, 8) <= 75.0);
}

#[test]
fn the_first_hint_on_a_map_is_a_plan_and_names_no_move() {
    for (puzzle, study) in puzzles::<Dogbunny>("7", Difficulty::Medium, 4) {
        for (_, hint) in tutor::walkthrough::<Dogbunny>(&puzzle, &study) {
            let has_purpose =
                hint.nudge.contains(" can cross from ") || hint.nudge.contains("treat");
            assert!(hint.nudge.starts_with("Get ") && has_purpose, "{hint:?}");
            assert!(hint.reason.starts_with("Move "), "{hint:?}");
        }
    }
}

/// A step that places nothing is unused if no later hint changes when its marks are left out.
#[test]
fn few_steps_of_cats_are_used_by_nothing_later() {
    let (mut all, mut unused) = (0, 0);
    for (puzzle, study) in puzzles::<Cats>("10", Difficulty::Expert, 6) {
        let steps = tutor::walkthrough::<Cats>(&puzzle, &study);
        for (at, (before, hint)) in steps.iter().enumerate() {
            let undone = before.after(&hint.changes).changes_to(before);
            let depends = |(marks, later): &(Marks, Hint)| {
                let without =
                    Cats::hint(&puzzle, &study, &marks.after(&undone), &Cats::teaching_settings());
                without.is_none_or(|other| other.changes != later.changes)
            };
            let gains = Cats::headway(&puzzle, &before.after(&hint.changes))
                > Cats::headway(&puzzle, before);
            unused += usize::from(!gains && !steps[at + 1..].iter().any(depends));
        }
        all += steps.len();
    }
    println!("cats 10 expert: {unused} unused of {all} steps");
    assert!(unused * 20 <= all);
}
