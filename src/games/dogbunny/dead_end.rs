//! Why a position is lost: the treat that can no longer be reached.

use std::collections::HashSet;

use super::model::Puzzle;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::Refutation;
use crate::puzzle::{Marks, words};

/// `None` if the position can be won, or if the budget runs out.
pub fn refutation(puzzle: &Puzzle, marks: &Marks, budget: &mut Budget) -> Option<Refutation> {
    let mut seen = HashSet::from([puzzle.position(marks.values())]);
    let (mut waiting, mut never_met) = (vec![marks.clone()], puzzle.unmet_goals(marks));
    while let Some(marks) = waiting.pop() {
        let (steps, unmet) = (puzzle.steps(marks.values()), puzzle.unmet_goals(&marks));
        if unmet.is_empty() || !budget.spend(steps.len() as u64) {
            return None;
        }
        never_met.retain(|goal| unmet.contains(goal));
        let next = steps.into_iter().map(|step| marks.after(&[step.change()]));
        waiting.extend(next.filter(|next| seen.insert(puzzle.position(next.values()))));
    }
    let lacking = match never_met.first() {
        Some(&(kind, place)) => {
            format!("the treat at {} never gets its {}", puzzle.the(place), kind.name())
        }
        None => "the animals are never all at their treats at once".to_owned(),
    };
    let fault = match seen.len() - 1 {
        0 => "loses the game: nobody can move after it".to_owned(),
        others => {
            let others = words::count(others, "other position");
            format!("loses the game: it leads to only {others}, and {lacking}")
        }
    };
    Some(Refutation { fault, ..Refutation::default() })
}
