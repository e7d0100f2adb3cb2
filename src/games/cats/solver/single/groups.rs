//! k units of one kind within k of another.

use super::matching::{Matching, all_links, links};
use super::{State, Step, Why};
use crate::games::cats::model::geometry::{Kind, UnitSet, bits};

/// The pairings of kinds are in the order in which people notice them.
const PAIRINGS: [(Kind, Kind); 6] = [
    (Kind::Region, Kind::Row),
    (Kind::Region, Kind::Column),
    (Kind::Row, Kind::Region),
    (Kind::Column, Kind::Region),
    (Kind::Row, Kind::Column),
    (Kind::Column, Kind::Row),
];

/// The inner units take all the cats of the outer ones. Small groups and adjacent lines go first.
pub fn group(state: &State<'_>) -> Option<Step> {
    let mut best: Option<((u32, bool), UnitSet, UnitSet)> = None;
    each_group(state, |(from, inner), (to, outer)| {
        let lines = if from == Kind::Region { outer } else { inner };
        let rank = (inner.count_ones(), !are_adjacent(lines));
        if best.is_none_or(|(least, ..)| rank < least) {
            best = Some((rank, UnitSet::numbered(from, inner), UnitSet::numbered(to, outer)));
        }
    });
    best.and_then(|(_, inner, outer)| step(state, inner, outer))
}

/// A larger group that is made of these rules out nothing more.
pub fn every_group(state: &State<'_>) -> Vec<Step> {
    let mut steps = Vec::new();
    each_group(state, |(from, inner), (to, outer)| {
        steps.extend(step(state, UnitSet::numbered(from, inner), UnitSet::numbered(to, outer)));
    });
    steps
}

/// Visits the smallest group round each unit, if it rules something out.
fn each_group(state: &State<'_>, mut visit: impl FnMut((Kind, u32), (Kind, u32))) {
    let all = all_links(state.map, state.free);
    for (from, to) in PAIRINGS {
        let (links, open) = (&all[from as usize][to as usize], state.needs.open().numbers(from));
        let matching = Matching::largest(links, open);
        if matching.unmatched != 0 {
            continue;
        }
        for unit in bits(open) {
            let (inner, outer) = matching.closure(1 << unit);
            if bits(open & !inner).any(|other| links[other] & outer != 0) {
                visit((from, inner), (to, outer));
            }
        }
    }
}

fn step(state: &State<'_>, inner: UnitSet, outer: UnitSet) -> Option<Step> {
    let out = state.free_in_all(outer) - state.map.cells_of(inner);
    Step::crossing(Why::Group { inner, outer }, out)
}

fn are_adjacent(lines: u32) -> bool {
    ((lines >> lines.trailing_zeros()) + 1).is_power_of_two()
}

/// Finds some units that have fewer units of another kind to put their cats in than they need.
pub fn shortage(state: &State<'_>) -> Option<Why> {
    (PAIRINGS.iter())
        .filter_map(|&(from, to)| {
            let links = links(state.map, state.free, from, to);
            let matching = Matching::largest(&links, state.needs.open().numbers(from));
            let (units, room) = matching.closure(1 << bits(matching.unmatched).next()?);
            Some(Why::Shortage {
                units: UnitSet::numbered(from, units),
                room: UnitSet::numbered(to, room),
            })
        })
        .min_by_key(|end| end.units().len())
}
