//! Which locks are wrong. On a board with several solutions, a lock is right if it fits any.

use super::super::counter;
use super::super::model::Puzzle;
use super::super::report::Study;
use super::super::tile::{Sides, Ways};
use super::{claimed_ways, is_locked};
use crate::puzzle::Marks;
use crate::puzzle::budget::Budget;

const BUDGET: u64 = 4_000_000;

/// A solution that fits as many of the locks as were found to go together.
pub struct Fit {
    pub solution: Vec<Sides>,
    /// The locked tiles that it does not fit.
    pub wrong: Vec<usize>,
    /// False if a search gave up, so that a lock in `wrong` may yet be right.
    pub is_sure: bool,
}

impl Fit {
    /// `None` if no solution is known.
    pub fn of(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Option<Self> {
        let pipes = puzzle.pipes(marks);
        let misfits = |solution: &[Sides]| -> Vec<usize> {
            (0..pipes.len()).filter(|&t| is_locked(marks, t) && pipes[t] != solution[t]).collect()
        };
        let mut solution = study.solution.clone()?;
        let doubtful = misfits(&solution);
        if doubtful.is_empty() || study.count.is_unique() {
            return Some(Self { solution, wrong: doubtful, is_sure: true });
        }
        let mut budget = Budget::new(BUDGET);
        let mut search = |ways| counter::search(puzzle, ways, 1, &mut budget);
        let mut ways = claimed_ways(puzzle, marks);
        let with_all = search(ways.clone());
        if let Some(solution) = with_all.first {
            return Some(Self { solution, wrong: Vec::new(), is_sure: true });
        }
        // Take the doubtful locks off, and put back each one that still leaves a solution.
        doubtful.iter().for_each(|&tile| ways[tile] = Ways::turns_of(pipes[tile]));
        for &tile in &doubtful {
            let mut with_lock = ways.clone();
            with_lock[tile] = Ways::only(pipes[tile]);
            if let Some(found) = search(with_lock.clone()).first {
                (ways, solution) = (with_lock, found);
            }
        }
        Some(Self { wrong: misfits(&solution), solution, is_sure: !budget.is_spent() })
    }
}
