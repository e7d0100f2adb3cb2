//! The techniques that look at one unit.

use super::{Finding, State, Step, Why};
use crate::games::cats::model::geometry::{Kind, Unit};

/// A unit with one free cell has its cat there.
pub fn last_cell(state: &State<'_>) -> Option<Step> {
    state.needs.open().iter().find_map(|unit| last_cell_of(state, unit))
}

#[inline]
pub fn last_cell_of(state: &State<'_>, unit: Unit) -> Option<Step> {
    let free = state.free_in(unit);
    if free.has_several() || free.is_empty() {
        return None;
    }
    Some(Step { why: Why::LastCell(unit), finding: Finding::Cats(free) })
}

/// A region within one line clears the rest of the line, and the reverse.
pub fn confined(state: &State<'_>) -> Option<Step> {
    state.needs.open().iter().find_map(|inner| confining(state, inner).next())
}

#[inline]
pub fn confining(state: &State<'_>, inner: Unit) -> impl Iterator<Item = Step> {
    let free = state.free_in(inner);
    let first = free.first();
    let others: &[Kind] = if inner.kind() == Kind::Region { &Kind::LINES } else { &[Kind::Region] };
    others.iter().filter_map(move |&kind| {
        let outer = state.map.unit_of(first?, kind);
        let around = state.free_in(outer);
        free.is_within(&around)
            .then(|| Step::crossing(Why::Confined { inner, outer }, around - free))?
    })
}

/// A cell whose cat would leave some unit with no free cell. The smallest unit is easiest to see.
pub fn squeeze(state: &State<'_>) -> Option<Step> {
    let mut best = None;
    let mut fewest = usize::MAX;
    for unit in state.needs.open().iter() {
        let free = state.free_in(unit);
        if free.len() >= fewest {
            continue;
        }
        let out = state.map.attacked_by_all(free, state.free);
        if !out.is_empty() {
            (best, fewest) = (Step::crossing(Why::Squeeze(unit), out), free.len());
            if fewest == 2 {
                break;
            }
        }
    }
    best
}
