//! Suppose a cat, follow named steps, and meet a contradiction. Trials are never nested.

use super::{DeadEnd, Level, State, Step, Why, groups};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::puzzle::budget::Budget;

#[derive(Clone, Debug)]
pub struct Trial {
    pub supposed: usize,
    /// False if it is a cross that is supposed there.
    pub is_cat: bool,
    /// The cells that the supposed cat rules out, as far as they matter.
    pub attacked: CellSet,
    /// Only the steps that lead to the end, each with only the cells that matter.
    pub chain: Vec<Step>,
    pub end: DeadEnd,
}

const CEILINGS: [Level; 3] = [Level::Confined, Level::Group, Level::Advanced];

/// The trial with the simplest steps, and among those the shortest.
pub fn trial(state: &State<'_>, budget: &mut Budget) -> Option<Step> {
    CEILINGS.into_iter().find_map(|ceiling| {
        let trials =
            state.free.iter().filter_map(|cell| suppose(state, cell, true, ceiling, budget));
        let trial = trials.min_by_key(|trial| trial.chain.len() + trial.end.room.len())?;
        Some(Step { out: CellSet::of(trial.supposed), why: Why::Trial(Box::new(trial)) })
    })
}

/// The dead end that a cat, or a cross, on a free cell leads to by the simplest steps.
pub fn refute(state: &State<'_>, cell: usize, is_cat: bool, budget: &mut Budget) -> Option<Trial> {
    CEILINGS.into_iter().find_map(|ceiling| suppose(state, cell, is_cat, ceiling, budget))
}

fn suppose(
    start: &State<'_>,
    cell: usize,
    is_cat: bool,
    ceiling: Level,
    budget: &mut Budget,
) -> Option<Trial> {
    // Looking for a dead end; the techniques pay for themselves.
    let cats_left = start.cats_left();
    let cost = if ceiling >= Level::Group { 15 * cats_left * cats_left } else { 15 * cats_left };
    let mut state = *start;
    state.suppose(cell, is_cat);
    // Each step, with the cells that were free before it.
    let mut steps = Vec::new();
    while budget.spend(cost) {
        if let Some(end) = dead_end(&state, ceiling) {
            return Some(trimmed(start, (cell, is_cat), steps, end, state.free));
        }
        let step = state.direct_step(ceiling, budget)?;
        let free = state.free;
        state.apply(&step);
        steps.push((free, step));
    }
    None
}

fn dead_end(state: &State<'_>, ceiling: Level) -> Option<DeadEnd> {
    let empty = state.unit_with_no_room();
    (empty.map(|unit| DeadEnd { units: UnitSet::of(unit), room: UnitSet::default() }))
        .or_else(|| (ceiling >= Level::Group).then(|| groups::shortage(state))?)
}

/// Works back from the end, keeping a step only if a kept one needs a cell that it ruled out.
fn trimmed(
    start: &State<'_>,
    (supposed, is_cat): (usize, bool),
    steps: Vec<(CellSet, Step)>,
    end: DeadEnd,
    free_at_end: CellSet,
) -> Trial {
    let gone_from = |units, free| (start.map.cells_of(units) & start.free) - free;
    let mut needed = gone_from(end.units, free_at_end);
    let mut chain = Vec::new();
    for (free, mut step) in steps.into_iter().rev() {
        step.out &= needed;
        if !step.out.is_empty() {
            needed |= gone_from(step.why.sources(), free);
            chain.push(step);
        }
    }
    chain.reverse();
    Trial { supposed, is_cat, attacked: start.map.attacks(supposed) & needed, chain, end }
}
