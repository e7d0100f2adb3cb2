//! The exhaustive search. It shares no reasoning with the deduction engine, so each checks the other.

use super::multi;
use crate::games::cats::model::cell_set::{CellSet, Cells, WORDS};
use crate::games::cats::model::geometry::{Kind, Map, Unit, UnitSet};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::Count;

/// For counting a board's solutions. A step is about a nanosecond, here and in deduction.
pub const COUNT_BUDGET: u64 = 540_000_000;

pub struct Solutions {
    pub found: Vec<CellSet>,
    finished: bool,
}

impl Solutions {
    /// Those of a board that is known to have none.
    pub const NONE: Self = Self { found: Vec::new(), finished: true };

    /// Those of a board that is known to have just this one.
    pub fn only(cats: CellSet) -> Self {
        Self { found: vec![cats], finished: true }
    }

    pub fn count(&self) -> Count {
        Count { found: self.found.len(), finished: self.finished }
    }
}

/// The steps that it takes to try one cat: each unit is looked at, a word of cells at a time.
pub fn cost_of_a_try(map: &Map) -> u64 {
    let for_a_word = if map.quota == 1 { 5 } else { 75 };
    (for_a_word * map.size * (map.area().div_ceil(64) + 2)) as u64
}

/// Up to `limit` solutions that include `cats` and use only the cells of `allowed` besides.
pub fn solutions(
    map: &Map,
    cats: CellSet,
    allowed: CellSet,
    limit: usize,
    budget: &mut Budget,
) -> Solutions {
    if map.quota > 1 {
        let found = multi::counter::solutions(map, cats, allowed, limit, budget);
        return Solutions { found, finished: !budget.is_spent() };
    }
    match map.area().div_ceil(64) {
        1 => Search::<1>::run(map, cats, allowed, limit, budget),
        2 => Search::<2>::run(map, cats, allowed, limit, budget),
        3 => Search::<3>::run(map, cats, allowed, limit, budget),
        4 => Search::<4>::run(map, cats, allowed, limit, budget),
        _ => Search::<WORDS>::run(map, cats, allowed, limit, budget),
    }
}

struct Search<'a, const W: usize> {
    map: &'a Map,
    limit: usize,
    budget: &'a mut Budget,
    cost_of_a_try: u64,
    /// How often each unit was a dead end. Branching on those first keeps the tree small.
    failures: [usize; Unit::IDS],
    found: Vec<CellSet>,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    cats: Cells<W>,
    free: Cells<W>,
    open: UnitSet,
}

impl<'a, const W: usize> Search<'a, W> {
    fn run(
        map: &'a Map,
        cats: CellSet,
        allowed: CellSet,
        limit: usize,
        budget: &'a mut Budget,
    ) -> Solutions {
        let failures = [1; Unit::IDS];
        let mut search = Self {
            map,
            limit,
            budget,
            cost_of_a_try: cost_of_a_try(map),
            failures,
            found: Vec::new(),
        };
        let mut node = Node { cats: Cells::EMPTY, free: allowed.resized(), open: map.units() };
        cats.iter().for_each(|cat| search.place(&mut node, cat));
        if cats.iter().all(|cat| !map.attacks(cat).meets(&cats)) {
            search.extend(node);
        }
        Solutions { finished: !search.budget.is_spent(), found: search.found }
    }

    #[inline]
    fn place(&self, node: &mut Node<W>, cat: usize) {
        Kind::ALL.iter().for_each(|&kind| node.open.remove(self.map.unit_of(cat, kind)));
        node.cats.insert(cat);
        node.free -= self.map.shadow(cat);
    }

    #[inline]
    fn choices(&self, node: &Node<W>, unit: Unit) -> Cells<W> {
        self.map.cells(unit).resized() & node.free
    }

    /// Places every cat that has no choice. False at a dead end.
    fn settle(&mut self, node: &mut Node<W>) -> bool {
        loop {
            let before = node.open;
            for unit in before.iter() {
                let choices = self.choices(node, unit);
                if choices.has_several() || !node.open.contains(unit) {
                    continue;
                }
                let Some(cat) = choices.first() else {
                    self.failures[unit.id()] += 1;
                    return false;
                };
                self.place(node, cat);
            }
            if node.open == before {
                return true;
            }
        }
    }

    /// The first unit with the fewest spare choices for each of its failures.
    fn tightest(&self, node: &Node<W>) -> Option<Unit> {
        let (mut best, mut its_spare, mut its_failures) = (None, 1, 0);
        for unit in node.open.iter() {
            let failures = self.failures[unit.id()];
            // Every unit has a spare choice by now, so most are passed over with no count.
            if its_failures < its_spare * failures {
                let spare = self.choices(node, unit).len() - 1;
                if spare * its_failures < its_spare * failures {
                    (best, its_spare, its_failures) = (Some(unit), spare, failures);
                }
            }
        }
        best
    }

    fn extend(&mut self, mut node: Node<W>) {
        if !self.settle(&mut node) {
            return;
        }
        let Some(unit) = self.tightest(&node) else {
            return self.found.push(node.cats.resized());
        };
        for cat in self.choices(&node, unit).iter() {
            if self.found.len() >= self.limit || !self.budget.spend(self.cost_of_a_try) {
                return;
            }
            let mut next = node;
            self.place(&mut next, cat);
            self.extend(next);
        }
    }
}
