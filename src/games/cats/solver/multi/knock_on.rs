//! A cat that leaves some other cats only a few seatings, none of which works.

use super::demands::Demand;
use super::trial::dead_end;
use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::solver::deduction::{Method, State};
use crate::puzzle::budget::Budget;

/// A person can check so many seatings without marking them.
const MOST_WAYS: usize = 3;

impl<const W: usize> State<'_, W> {
    /// The few seatings that a cat on `cell` leaves to a demand. `self` already has that cat.
    pub fn ways_left(&self, cell: usize, demand: &Demand<W>) -> Option<Vec<Cells<W>>> {
        let cats = demand.cats - usize::from(demand.cells.contains(cell));
        let ways = (cats > 0).then(|| self.seatings(demand.cells & self.free, cats, MOST_WAYS))?;
        ways.filter(|ways| !ways.is_empty())
    }

    /// The position with these cats added.
    pub fn seating(mut self, cats: Cells<W>) -> Self {
        cats.iter().for_each(|cat| self.place(cat));
        self
    }

    /// Whether each seating that a cat on `cell` leaves to the demand is a dead end at once.
    pub(super) fn is_knocked_on(&self, cell: usize, demand: &Demand<W>) -> bool {
        let after = self.supposing(cell, true);
        let fails = |way| dead_end(&after.seating(way)).is_some();
        after.ways_left(cell, demand).is_some_and(|ways| ways.into_iter().all(fails))
    }

    /// Each of the cells that has a knock-on, with its plainest one. The plainest come first.
    pub(super) fn knock_ons(
        &self,
        cells: Cells<W>,
        demands: &[Demand<W>],
        budget: &mut Budget,
    ) -> Vec<(usize, Demand<W>)> {
        let dead_end_cost = (self.table().dead_end_cost)(self, Method::KnockOn);
        let effort = |ways: &[Cells<W>], nth: usize| (demands[nth].source.is_count(), ways.len());
        let mut found = Vec::new();
        for cell in cells.iter() {
            if !budget.spend((40 * W * demands.len()) as u64) {
                break;
            }
            let after = self.supposing(cell, true);
            let lost = self.free - after.free;
            let mut choices: Vec<_> = (demands.iter().enumerate())
                .filter(|(_, demand)| demand.cells.meets(&lost))
                .filter_map(|(nth, demand)| Some((after.ways_left(cell, demand)?, nth)))
                .collect();
            choices.sort_by_key(|(ways, nth)| effort(ways, *nth));
            // Many demands leave the same seatings, so those that work are remembered.
            let mut working = Vec::new();
            let knock_on = choices.into_iter().find(|(ways, _)| {
                if ways.iter().any(|way| working.iter().any(|known| way.is_within(known))) {
                    return false;
                }
                let works = ways.iter().find(|&&way| {
                    budget.spend(dead_end_cost / 2);
                    dead_end(&after.seating(way)).is_none()
                });
                working.extend(works);
                works.is_none()
            });
            found.extend(knock_on.map(|(ways, nth)| (effort(&ways, nth), nth, cell)));
        }
        found.sort_unstable();
        found.into_iter().map(|(_, nth, cell)| (cell, demands[nth])).collect()
    }
}
