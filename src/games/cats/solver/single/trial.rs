//! How trials are chosen and trimmed where the quota is one.

use super::{Finding, Method, State, Step, Why, groups};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::games::cats::solver::deduction::Trial;
use crate::puzzle::budget::Budget;

/// Finds the trial with the simplest steps, and among those the shortest.
pub fn best<const W: usize>(state: &State<'_, W>, budget: &mut Budget) -> Option<Step> {
    let effort = |trial: &Trial| match trial.steps.last().map(|step| &step.why) {
        Some(Why::Shortage { room, .. }) => trial.steps.len() + room.len(),
        _ => trial.steps.len(),
    };
    state.table().trial_ceilings.into_iter().find_map(|ceiling| {
        let trials =
            state.free.iter().filter_map(|cell| state.trial((cell, true), ceiling, budget));
        Some(trials.min_by_key(effort)?.conclusion())
    })
}

pub fn dead_end<const W: usize>(state: &State<'_, W>, ceiling: Method) -> Option<Why> {
    let empty = state.unit_with_no_room();
    (empty.map(|unit| Why::Shortage { units: UnitSet::of(unit), room: UnitSet::default() }))
        .or_else(|| (ceiling >= Method::Group).then(|| groups::shortage(&state.widened()))?)
}

/// Works back from the end, and keeps a step only if a kept one needs a cell that it ruled out.
/// A step that is kept crosses only those cells.
pub fn trimmed(start: &State<'_>, trial: Trial) -> Trial {
    let (mut state, mut taken) = (start.supposing(trial.cell, trial.is_cat), Vec::new());
    for step in trial.steps {
        let before = state.free;
        state.apply(&step.finding);
        taken.push((step, before, state.free));
    }
    let (mut needed, mut steps) = (CellSet::EMPTY, Vec::new());
    for (mut step, before, after) in taken.into_iter().rev() {
        let ruled_out = (before - after) & needed;
        if let Finding::Crosses(cells) = &mut step.finding {
            *cells = ruled_out;
        }
        if step.finding == Finding::DeadEnd || !ruled_out.is_empty() {
            needed |= start.free_in_all(step.why.units()) - before;
            steps.push(step);
        }
    }
    steps.reverse();
    Trial { steps, needed, ..trial }
}
