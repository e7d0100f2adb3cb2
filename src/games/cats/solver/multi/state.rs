//! What is known so far, and the ways to seat some cats in it.

use std::ops::ControlFlow;

use super::Finding;
use crate::games::cats::model::cell_set::{CellSet, Cells, WORDS};
use crate::games::cats::model::geometry::{Map, Unit, UnitSet};
use crate::games::cats::model::needs::Needs;

/// `W` is the number of words in its sets of cells, which must be enough for the board.
#[derive(Clone, Copy)]
pub struct State<'a, const W: usize = WORDS> {
    pub map: &'a Map,
    pub cats: Cells<W>,
    /// Cells with no cat that may still get one.
    pub free: Cells<W>,
    pub needs: Needs,
    /// Units whose seatings showed nothing, and have not changed since.
    pub(super) settled: UnitSet,
}

/// Some cats that break no rule, with each other or with those on the board.
#[derive(Clone, Copy)]
struct Seating<const W: usize> {
    cats: Cells<W>,
    /// Their cells, and all that they rule out.
    shadow: Cells<W>,
    needs: Needs,
}

impl<const W: usize> Seating<W> {
    #[inline]
    fn with(mut self, map: &Map, cat: usize) -> Self {
        self.cats.insert(cat);
        self.shadow |= self.needs.place(map, cat);
        self
    }
}

impl<'a, const W: usize> State<'a, W> {
    pub fn new(map: &'a Map, cats: CellSet, allowed: CellSet) -> Self {
        let (needs, settled) = (Needs::new(map), UnitSet::default());
        let mut state = Self { map, cats: Cells::EMPTY, free: allowed.resized(), needs, settled };
        cats.iter().for_each(|cat| state.place(cat));
        state
    }

    pub fn place(&mut self, cat: usize) {
        // Whatever crosses the cat's units now has less room in them.
        self.unsettle(self.free_in_all(self.map.units_at(cat)));
        self.cats.insert(cat);
        let shadow = self.needs.place(self.map, cat);
        self.cross(shadow);
    }

    pub fn cross(&mut self, cells: Cells<W>) {
        self.unsettle(cells & self.free);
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

    /// `cell`, with all that one more cat on it would rule out.
    #[inline]
    pub fn shadow(&self, cell: usize) -> Cells<W> {
        self.no_seating().with(self.map, cell).shadow
    }

    #[inline]
    fn no_seating(&self) -> Seating<W> {
        Seating { cats: Cells::EMPTY, shadow: Cells::EMPTY, needs: self.needs }
    }

    /// Visits each way to add `count` cats on `cells` to `base`.
    fn visit<B>(
        &self,
        base: Seating<W>,
        cells: Cells<W>,
        count: usize,
        visitor: &mut impl FnMut(Seating<W>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if count == 0 {
            return visitor(base);
        }
        let mut rest = cells - base.shadow;
        while let Some(cat) = rest.first() {
            rest.remove(cat);
            self.visit(base.with(self.map, cat), rest, count - 1, visitor)?;
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn extend(&self, base: Seating<W>, cells: Cells<W>, count: usize) -> Option<Seating<W>> {
        self.visit(base, cells, count, &mut ControlFlow::Break).break_value()
    }

    pub fn can_seat(&self, cells: Cells<W>, count: usize) -> bool {
        self.extend(self.no_seating(), cells, count).is_some()
    }

    /// Every way to seat `count` cats on `cells`; `None` if there are more than `most`.
    pub fn seatings(&self, cells: Cells<W>, count: usize, most: usize) -> Option<Vec<Cells<W>>> {
        let mut all = Vec::new();
        let flow = self.visit(self.no_seating(), cells, count, &mut |seating| {
            all.push(seating.cats);
            if all.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(all)
    }

    /// How many cats fit on `cells`, up to `most`.
    #[inline]
    pub fn room(&self, cells: Cells<W>, most: usize) -> usize {
        if !cells.has_several() {
            return most.min(usize::from(!cells.is_empty()));
        }
        (2..=most).rev().find(|&count| self.can_seat(cells, count)).unwrap_or(most.min(1))
    }

    /// What follows if `cells` hold `count` cats or more: the cells that every seating has, or
    /// else those that every seating rules out. Each seating found clears many suspects at once.
    pub fn common_to_seatings(&self, cells: Cells<W>, count: usize) -> Option<Finding> {
        let empty = self.no_seating();
        let Some(first) = self.extend(empty, cells, count) else { return Some(Finding::DeadEnd) };
        let (mut cats, mut crosses) = (first.cats, (first.shadow & self.free) - first.cats);
        for cat in first.cats.iter() {
            if cats.contains(cat)
                && let Some(other) = self.extend(empty, cells - Cells::of(cat), count)
            {
                cats &= other.cats;
                crosses &= other.shadow - other.cats;
            }
        }
        if !cats.is_empty() {
            return Finding::of(cats, Cells::EMPTY);
        }
        for cell in crosses.iter() {
            let left = count - usize::from(cells.contains(cell));
            if crosses.contains(cell)
                && let Some(other) = self.extend(empty.with(self.map, cell), cells, left)
            {
                crosses &= other.shadow - other.cats;
            }
        }
        Finding::of(cats, crosses)
    }
}
