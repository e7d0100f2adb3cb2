//! A hint follows from the marks and clues that it points at, and is needed.

use super::samples;
use crate::games::logic::Logic;
use crate::games::logic::hints::mark_at;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::Fact;
use crate::games::logic::solver::counter;
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::Hint;
use crate::puzzle::{Difficulty, Marks, Slot, Tutor, testing, tutor};

fn as_clue(Fact { subject: a, object: b, together }: Fact) -> Clue {
    if together { Clue::Same(a, b) } else { Clue::AllDifferent(vec![a, b]) }
}

fn assert_follows(puzzle: &Puzzle, marks: &Marks, hint: &Hint) {
    let size = puzzle.size();
    let cited = |&Slot(slot): &Slot| match mark_at(size, marks, slot) {
        Some(fact) => as_clue(fact),
        None => puzzle.clues()[slot - size.cell_count()].clone(),
    };
    let after = marks.after(&hint.changes);
    for change in &hint.changes {
        let denied = as_clue(mark_at(size, &after, change.slot.0).unwrap().opposite());
        let clues: Vec<Clue> = hint.causes.iter().map(cited).chain([denied]).collect();
        let count = counter::count(size, &clues, 1, &mut Budget::unlimited()).count;
        assert_eq!(count.found, 0, "{change:?} of {hint:#?}");
    }
}

#[test]
fn every_mark_of_a_hint_follows_from_what_it_cites() {
    let expert = PuzzleRequest::new("3x4", Difficulty::Expert);
    let experts = (0..12).map(|seed| testing::generated::<Logic>(&expert, &seed.to_string()));
    let small = samples().map(|(_, it)| it).filter(|it| it.size().cell_count() <= 96);
    for puzzle in small.chain(experts) {
        for (marks, hint) in tutor::walkthrough::<Logic>(&puzzle, &Logic::study(&puzzle)) {
            assert_follows(&puzzle, &marks, &hint);
        }
    }
}

#[test]
fn few_steps_are_used_by_nothing_later() {
    for (size, grade) in [("4x4", Difficulty::Hard), ("6x5", Difficulty::Expert)] {
        let (mut all, mut unused) = (0, 0);
        for seed in 0..6 {
            let puzzle =
                testing::generated::<Logic>(&PuzzleRequest::new(size, grade), &seed.to_string());
            let steps = tutor::walkthrough::<Logic>(&puzzle, &Logic::study(&puzzle));
            for (at, (marks, hint)) in steps.iter().enumerate() {
                let after = marks.after(&hint.changes);
                let is_used = |slot: Slot| {
                    mark_at(puzzle.size(), &after, slot.0).is_some_and(|fact| fact.together)
                        || steps[at + 1..].iter().any(|(_, later)| later.causes.contains(&slot))
                };
                unused += usize::from(!hint.changes.iter().any(|change| is_used(change.slot)));
            }
            all += steps.len();
        }
        println!("logic {size} {grade}: {unused} unused of {all} steps");
        assert!(unused * 20 <= all);
    }
}
