//! The techniques for a quota of one. All but the basic ones work on sets that are large enough for
//! any board.

mod advanced;
mod basic;
mod groups;
mod matching;
mod proof;
#[cfg(test)]
mod tests;
mod trial;
mod uses;

use std::ops::RangeInclusive;

use super::deduction::{Finding, Method, State, Step, Table, Why};
use crate::puzzle::budget::Budget;

type Finder<const W: usize> = fn(&State<'_, W>) -> Option<Step>;
/// What a technique takes from the budget when so many cats are still to be placed.
type Cost = fn(u64) -> u64;

/// The techniques that are no trial, the easiest first.
const fn techniques<const W: usize>() -> [(Method, Finder<W>, Cost); 8] {
    [
        (Method::LastCell, basic::last_cell, |n| 50 + 15 * n),
        (Method::Confined, basic::confined, |n| 40 * n),
        (Method::Squeeze, basic::squeeze, |n| 100 * n),
        (Method::Group, |state| groups::group(&state.widened()), |n| 30 * n * n),
        (Method::Blocks, |state| advanced::blocks(&state.widened()), |n| 800 * n * n),
        (Method::Crossing, |state| advanced::small_crossing(&state.widened()), |n| 4 * n.pow(3)),
        (Method::Pair, |state| advanced::pair(&state.widened()), |n| 150 * n * n),
        (
            Method::Crossing,
            |state| advanced::crossing(&state.widened()),
            |n| 4 * n.pow(4) + n.pow(5) / 4,
        ),
    ]
}

pub const fn table<const W: usize>() -> Table<W> {
    Table {
        direct_step: |state, most, budget| easiest(state, Method::LastCell..=most, budget),
        uses: uses::of,
        also_shown: |state, step| Finding::Cats(uses::cats_after(state, step)),
        next_cat: |state, ceiling, budget| proof::next_cat(&state.widened(), ceiling, budget),
        again: |state, why, budget| proof::again(&state.widened(), why, budget),
        replay_cost: |state, _| 20 * cats_left(state),
        best_trial: trial::best,
        trial_ceilings: [Method::Confined, Method::Group, Method::BELOW_TRIAL],
        longest_trial: usize::MAX,
        dead_end: trial::dead_end,
        dead_end_cost: |state, ceiling| {
            15 * cats_left(state).pow(if ceiling >= Method::Group { 2 } else { 1 })
        },
        trim_trial: |state, trial, _| trial::trimmed(&state.widened(), trial),
    }
}

/// Counts the rows, and so the columns and the regions, that still need a cat.
fn cats_left<const W: usize>(state: &State<'_, W>) -> u64 {
    state.needs.open().len().div_ceil(3) as u64
}

/// Finds the easiest step by these techniques. With the budget spent, those up to `Method::Group`
/// still run, since they take microseconds.
fn easiest<const W: usize>(
    state: &State<'_, W>,
    methods: RangeInclusive<Method>,
    budget: &mut Budget,
) -> Option<Step> {
    let cats_left = cats_left(state);
    let mut usable =
        const { &techniques::<W>() }.iter().filter(|(method, ..)| methods.contains(method));
    usable.find_map(|&(method, find, cost)| {
        let is_affordable = budget.spend(cost(cats_left)) || method <= Method::Group;
        is_affordable.then(|| find(state))?
    })
}
