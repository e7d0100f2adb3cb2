//! The exhaustive search. It shares no reasoning with the deduction engine, so each checks the other.

use super::cell_set::CellSet;
use super::geometry::{Kind, Map, Unit, UnitSet};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::Count;

/// Enough for every board we know of, and spent in well under a second.
const STEPS: u64 = 600_000;

pub struct Solutions {
    pub found: Vec<CellSet>,
    finished: bool,
}

impl Solutions {
    pub fn count(&self) -> Count {
        Count { found: self.found.len(), finished: self.finished }
    }
}

/// Up to `limit` solutions that include `cats` and use only the cells of `allowed` besides.
pub fn solutions(map: &Map, cats: CellSet, allowed: CellSet, limit: usize) -> Solutions {
    let mut search = Search {
        map,
        limit,
        budget: Budget::new(STEPS),
        failures: [1; Unit::IDS],
        found: Vec::new(),
    };
    let (mut free, mut open) = (allowed, map.units());
    for cat in cats.iter() {
        (free, open) = search.placed(cat, free, open);
    }
    if cats.iter().all(|cat| !map.attacks(cat).meets(&cats)) {
        search.extend(cats, free, open);
    }
    Solutions { finished: !search.budget.is_spent(), found: search.found }
}

struct Search<'a> {
    map: &'a Map,
    limit: usize,
    budget: Budget,
    /// How often each unit was a dead end. Branching on those first keeps the tree small.
    failures: [usize; Unit::IDS],
    found: Vec<CellSet>,
}

impl Search<'_> {
    fn placed(&self, cat: usize, free: CellSet, mut open: UnitSet) -> (CellSet, UnitSet) {
        Kind::ALL.iter().for_each(|&kind| open.remove(self.map.unit_of(cat, kind)));
        (free - self.map.attacks(cat) - CellSet::of(cat), open)
    }

    fn extend(&mut self, cats: CellSet, free: CellSet, open: UnitSet) {
        let mut tightest: Option<(Unit, usize)> = None;
        for unit in open.iter() {
            let choices = (self.map.cells(unit) & free).len();
            if choices == 0 {
                self.failures[unit.id()] += 1;
                return;
            }
            // A forced cat counts as no choice at all.
            let spare = choices - 1;
            let is_tighter = |(best, least): (Unit, usize)| {
                spare * self.failures[best.id()] < least * self.failures[unit.id()]
            };
            if tightest.is_none_or(is_tighter) {
                tightest = Some((unit, spare));
            }
        }
        let Some((unit, _)) = tightest else {
            return self.found.push(cats);
        };
        for cat in (self.map.cells(unit) & free).iter() {
            if self.found.len() >= self.limit || !self.budget.spend(1) {
                return;
            }
            let (free, open) = self.placed(cat, free, open);
            self.extend(cats | CellSet::of(cat), free, open);
        }
    }
}
