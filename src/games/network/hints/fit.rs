//! Which locks are wrong. On a board with several solutions, a lock is right if it fits any.

use super::{claimed_ways, is_locked};
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Sides, Ways};
use crate::games::network::solver::counter;
use crate::games::network::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Marks, Slot};

/// A solution that fits as many of the locks as were found to go together.
pub fn fit(
    puzzle: &Puzzle,
    study: &Study,
    marks: &Marks,
    budget: &mut Budget,
) -> Option<Fit<Vec<Sides>>> {
    let pipes = puzzle.pipes(marks);
    let misfits = |solution: &[Sides]| -> Vec<usize> {
        (0..pipes.len()).filter(|&t| is_locked(marks, t) && pipes[t] != solution[t]).collect()
    };
    let mut solution = study.solution.clone()?;
    let doubtful = misfits(&solution);
    if doubtful.is_empty() || study.count.is_unique() {
        return Some(Fit {
            solution,
            wrong: doubtful.into_iter().map(Slot).collect(),
            is_sure: true,
        });
    }
    let mut ways = claimed_ways(puzzle, marks);
    if let Some(solution) = counter::search(puzzle, ways.clone(), 1, budget).first {
        return Some(Fit { solution, wrong: Vec::new(), is_sure: true });
    }
    // Take the doubtful locks off, and put back each one that still leaves a solution.
    doubtful.iter().for_each(|&tile| ways[tile] = Ways::turns_of(pipes[tile]));
    for &tile in &doubtful {
        if budget.is_spent() {
            break;
        }
        let mut with_lock = ways.clone();
        with_lock[tile] = Ways::only(pipes[tile]);
        if let Some(found) = counter::search(puzzle, with_lock.clone(), 1, budget).first {
            (ways, solution) = (with_lock, found);
        }
    }
    Some(Fit {
        wrong: misfits(&solution).into_iter().map(Slot).collect(),
        solution,
        is_sure: !budget.is_spent(),
    })
}
