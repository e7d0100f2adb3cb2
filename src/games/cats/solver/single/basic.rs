//! The techniques that look at one unit. They run at every step, so they work on the smallest sets
//! that hold the board.

use super::{Finding, State, Step, Why};
use crate::games::cats::model::geometry::{Kind, Unit};

/// A unit with one free cell has its cat there.
pub fn last_cell<const W: usize>(state: &State<'_, W>) -> Option<Step> {
    state.needs.open().iter().find_map(|unit| last_cell_of(state, unit))
}

#[inline]
pub fn last_cell_of<const W: usize>(state: &State<'_, W>, unit: Unit) -> Option<Step> {
    let free = state.free_in(unit);
    if free.has_several() || free.is_empty() {
        return None;
    }
    Some(Step { why: Why::LastCell(unit), finding: Finding::Cats(free.resized()) })
}

/// A region within one line clears the rest of the line, and the reverse.
pub fn confined<const W: usize>(state: &State<'_, W>) -> Option<Step> {
    state.needs.open().iter().find_map(|inner| confining(state, inner).next())
}

#[inline]
pub fn confining<const W: usize>(state: &State<'_, W>, inner: Unit) -> impl Iterator<Item = Step> {
    let free = state.free_in(inner);
    let first = free.first();
    let others: &[Kind] = if inner.kind() == Kind::Region { &Kind::LINES } else { &[Kind::Region] };
    others.iter().filter_map(move |&kind| {
        let outer = state.map.unit_of(first?, kind);
        let around = state.free_in(outer);
        free.is_within(&around)
            .then(|| Step::crossing(Why::Confined { inner, outer }, (around - free).resized()))?
    })
}

/// A cell whose cat would leave some unit with no free cell. The smallest unit is easiest to see.
pub fn squeeze<const W: usize>(state: &State<'_, W>) -> Option<Step> {
    let mut best = None;
    let mut fewest = usize::MAX;
    for unit in state.needs.open().iter() {
        let free = state.free_in(unit);
        if free.len() >= fewest {
            continue;
        }
        let out = state.map.attacked_by_all(free, state.free);
        if !out.is_empty() {
            (best, fewest) = (Step::crossing(Why::Squeeze(unit), out.resized()), free.len());
            if fewest == 2 {
                break;
            }
        }
    }
    best
}
