//! How trials are chosen and trimmed where the quota is two or more.

use crate::games::cats::model::cell_set::{CellSet, Cells};
use crate::games::cats::solver::deduction::{Finding, Method, State, Step, Trial, Why};
use crate::puzzle::budget::Budget;

/// Splits the free cells into those whose cross would let an easy step follow, and the others.
/// Trying them in that order more than halves the number of trials on a hard board.
pub fn useful_first<const W: usize>(state: &State<'_, W>, budget: &mut Budget) -> [Cells<W>; 2] {
    let mut useful = state.free;
    for cell in state.free.iter() {
        if state.supposing(cell, false).step(Method::Crowding, budget).is_none() {
            useful.remove(cell);
        }
    }
    [useful, state.free - useful]
}

/// Finds the shortest trial by the simplest steps.
pub fn best<const W: usize>(state: &State<'_, W>, budget: &mut Budget) -> Option<Step> {
    let ceilings = state.table().trial_ceilings;
    useful_first(state, budget).into_iter().find_map(|cells| {
        ceilings.into_iter().find_map(|ceiling| shortest(state, cells, ceiling, budget))
    })
}

/// Follows a cat on each of the cells, all a step at a time, until one meets a dead end.
fn shortest<const W: usize>(
    start: &State<'_, W>,
    cells: Cells<W>,
    ceiling: Method,
    budget: &mut Budget,
) -> Option<Step> {
    let cost = (start.table().dead_end_cost)(start, ceiling);
    let mut branches: Vec<_> =
        cells.iter().map(|cell| (cell, start.supposing(cell, true))).collect();
    for length in 1..=start.table().longest_trial {
        let mut alive = Vec::with_capacity(branches.len());
        for (cell, mut state) in branches {
            let Some(step) = state.step_in_trial(ceiling, cost, budget) else { continue };
            if step.finding == Finding::DeadEnd {
                let why = Why::Trial { cell, ceiling, length, end: step.why.units() };
                return Step::crossing(why, CellSet::of(cell));
            }
            state.apply(&step.finding);
            alive.push((cell, state));
        }
        branches = alive;
    }
    None
}

/// Finds a trial for each cell that has one of at most `most` steps.
pub fn every<const W: usize>(state: &State<'_, W>, most: usize, budget: &mut Budget) -> Vec<Step> {
    let trials = state.free.iter().filter_map(|cell| {
        let mut ceilings = state.table().trial_ceilings.into_iter();
        ceilings.find_map(|ceiling| state.follow((cell, true), ceiling, most, budget))
    });
    trials.map(|trial| trial.conclusion()).collect()
}

/// Finds a unit that cannot seat its cats, or two lines that have too few blocks for theirs.
pub fn dead_end<const W: usize>(state: &State<'_, W>) -> Option<Why> {
    let mut units = (state.needs.open() - state.settled).iter();
    let unit = units.find(|&unit| !state.can_seat(state.free_in(unit), state.needs.of(unit)));
    let pair = || state.map.line_pairs().find(|&pair| state.spare_blocks(pair).is_none());
    unit.map(Why::Crowding).or_else(|| pair().map(Why::PairBlocks))
}

pub fn trimmed<const W: usize>(start: &State<'_, W>, trial: Trial, budget: &mut Budget) -> Trial {
    let shorter = start.supposing(trial.cell, trial.is_cat).shortened(&trial.steps, budget);
    Trial { steps: shorter.unwrap_or(trial.steps), ..trial }
}
