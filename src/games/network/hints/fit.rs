//! Which locks and edge marks are wrong. On a board with several solutions, one is right if it fits any.

use super::is_locked;
use crate::games::network::edges::{self, Edge};
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Sides, Ways};
use crate::games::network::solver::counter;
use crate::games::network::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Marks, Slot};

/// A lock or an edge mark, as the ways that it leaves to one tile.
struct Claim {
    slot: Slot,
    tile: usize,
    ways: Ways,
}

impl Claim {
    fn fits(&self, solution: &[Sides]) -> bool {
        !(self.ways & Ways::only(solution[self.tile])).is_empty()
    }
}

fn claims(puzzle: &Puzzle, marks: &Marks) -> Vec<Claim> {
    let lock =
        |tile| Claim { slot: Slot(tile), tile, ways: Ways::only(puzzle.pipes_at(marks, tile)) };
    let locks = (0..puzzle.area()).filter(|&tile| is_locked(marks, tile)).map(lock);
    let edge = |(edge, has_pipe): (Edge, bool)| Claim {
        slot: edge.slot,
        tile: edge.tile,
        ways: Ways::with_pipe(edge.side, has_pipe),
    };
    locks.chain(edges::marked(puzzle, marks).map(edge)).collect()
}

/// A solution that fits as many of the claims as were found to go together.
pub fn fit(
    puzzle: &Puzzle,
    study: &Study,
    marks: &Marks,
    budget: &mut Budget,
) -> Option<Fit<Vec<Sides>>> {
    let (claims, mut solution) = (claims(puzzle, marks), study.solution.clone()?);
    let misfits = |solution: &[Sides]| -> Vec<Slot> {
        claims.iter().filter(|claim| !claim.fits(solution)).map(|claim| claim.slot).collect()
    };
    let (mut kept, doubtful): (Vec<&Claim>, Vec<&Claim>) =
        claims.iter().partition(|claim| claim.fits(&solution));
    if doubtful.is_empty() || study.count.is_unique() {
        return Some(Fit { wrong: misfits(&solution), solution, is_sure: true });
    }
    let search = |claims: &[&Claim], budget: &mut Budget| {
        let mut ways = puzzle.ways();
        claims.iter().for_each(|claim| ways[claim.tile] &= claim.ways);
        let has_ways = ways.iter().all(|ways| !ways.is_empty());
        has_ways.then(|| counter::search(puzzle, ways, 1, budget).first)?
    };
    if let Some(solution) = search(&Vec::from_iter(&claims), budget) {
        return Some(Fit { solution, wrong: Vec::new(), is_sure: true });
    }
    // Put back each doubtful claim that still leaves a solution.
    for claim in doubtful {
        if budget.is_spent() {
            break;
        }
        kept.push(claim);
        match search(&kept, budget) {
            Some(found) => solution = found,
            None => drop(kept.pop()),
        }
    }
    Some(Fit { wrong: misfits(&solution), solution, is_sure: !budget.is_spent() })
}
