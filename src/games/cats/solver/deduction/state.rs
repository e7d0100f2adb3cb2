//! What is known so far.

use super::Finding;
use crate::games::cats::model::cell_set::{CellSet, Cells, WORDS};
use crate::games::cats::model::geometry::{Map, Unit, UnitSet};
use crate::games::cats::model::needs::Needs;

/// A position. `W` is the number of words in its sets of cells, which must be enough for the board.
#[derive(Clone, Copy)]
pub struct State<'a, const W: usize = WORDS> {
    pub map: &'a Map,
    pub cats: Cells<W>,
    /// The cells with no cat that may still get one.
    pub free: Cells<W>,
    pub needs: Needs,
    /// The units whose seatings showed nothing, and have not changed since. Only `multi` adds any.
    pub settled: UnitSet,
}

impl<'a, const W: usize> State<'a, W> {
    pub fn new(map: &'a Map, cats: CellSet, allowed: CellSet) -> Self {
        let (needs, settled) = (Needs::new(map), UnitSet::default());
        let mut state = Self { map, cats: Cells::EMPTY, free: allowed.resized(), needs, settled };
        cats.iter().for_each(|cat| state.place(cat));
        state
    }

    /// Copies the position into sets that are large enough for any board.
    #[inline]
    pub fn widened(&self) -> State<'a> {
        let Self { map, cats, free, needs, settled } = *self;
        State { map, cats: cats.resized(), free: free.resized(), needs, settled }
    }

    pub fn place(&mut self, cat: usize) {
        if !self.settled.is_empty() {
            // Whatever crosses the cat's units now has less room in them.
            self.unsettle(self.free_in_all(self.map.units_at(cat)));
        }
        self.cats.insert(cat);
        let shadow = self.needs.place(self.map, cat);
        self.cross(shadow);
    }

    pub fn cross(&mut self, cells: Cells<W>) {
        if !self.settled.is_empty() {
            self.unsettle(cells & self.free);
        }
        self.free -= cells;
    }

    fn unsettle(&mut self, cells: Cells<W>) {
        self.settled = cells.iter().fold(self.settled, |all, cell| all - self.map.units_at(cell));
    }

    pub fn supposing(mut self, cell: usize, is_cat: bool) -> Self {
        if is_cat {
            self.place(cell)
        } else {
            self.cross(Cells::of(cell))
        }
        self
    }

    pub fn apply(&mut self, finding: &Finding) {
        match finding {
            Finding::Cats(cats) => cats.iter().for_each(|cat| self.place(cat)),
            Finding::Crosses(cells) => self.cross(cells.resized()),
            Finding::DeadEnd => {}
        }
    }

    pub fn is_solved(&self) -> bool {
        self.needs.open().is_empty()
    }

    #[inline]
    pub fn free_in(&self, unit: Unit) -> Cells<W> {
        self.map.cells(unit).resized() & self.free
    }

    #[inline]
    pub fn free_in_all(&self, units: UnitSet) -> Cells<W> {
        units.iter().fold(Cells::EMPTY, |all, unit| all | self.free_in(unit))
    }

    /// Finds a unit that needs a cat and has no free cell.
    pub fn unit_with_no_room(&self) -> Option<Unit> {
        self.needs.open().iter().find(|&unit| self.free_in(unit).is_empty())
    }
}
