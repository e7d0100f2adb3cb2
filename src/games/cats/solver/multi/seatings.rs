//! The ways to seat some cats in a position.

use std::ops::ControlFlow;

use super::demands::Demand;
use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::model::geometry::Map;
use crate::games::cats::model::needs::Needs;
use crate::games::cats::solver::deduction::{Finding, State};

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

impl<const W: usize> State<'_, W> {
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

    /// Adds cats to `base` until it meets all the demands. A cat counts for each that it lies in.
    fn meet(&self, base: Seating<W>, demands: &[Demand<W>]) -> Option<Seating<W>> {
        let Some((first, rest)) = demands.split_first() else { return Some(base) };
        let count = first.cats.saturating_sub((base.cats & first.cells).len());
        let mut go_on = |seating| {
            self.meet(seating, rest).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        };
        self.visit(base, first.cells, count, &mut go_on).break_value()
    }

    /// The cells whose cat would leave no way to meet all the demands.
    pub(super) fn ruled_out_by_all(&self, demands: &[Demand<W>]) -> Option<Finding> {
        let empty = self.no_seating();
        let Some(first) = self.meet(empty, demands) else { return Some(Finding::DeadEnd) };
        let mut crosses = (first.shadow & self.free) - first.cats;
        for cell in crosses.iter() {
            if crosses.contains(cell)
                && let Some(other) = self.meet(empty.with(self.map, cell), demands)
            {
                crosses &= other.shadow - other.cats;
            }
        }
        Finding::of(Cells::EMPTY, crosses)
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
