//! Two neighbouring lines, cut into 2×2 blocks.

use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::model::geometry::{Kind, UnitSet};
use crate::games::cats::solver::deduction::{Finding, State};

/// Which way the blocks of a pair follow each other.
fn across(pair: UnitSet) -> Kind {
    if pair.only(Kind::Row).is_empty() { Kind::Row } else { Kind::Column }
}

impl<const W: usize> State<'_, W> {
    /// The fewest blocks that cover `cells`, which lie in `pair`.
    pub fn blocks_along(&self, pair: UnitSet, cells: Cells<W>) -> impl Iterator<Item = Cells<W>> {
        let (across, size) = (across(pair), self.map.size);
        let slice = move |at: usize| self.map.cells(across.unit(at)).resized() & cells;
        let mut next = 0;
        std::iter::from_fn(move || {
            let at = (next..size).find(|&at| !slice(at).is_empty())?;
            next = at + 2;
            Some(slice(at) | slice((at + 1).min(size - 1)))
        })
    }

    /// How many more blocks the pair has than it needs cats; `None` if it has too few.
    pub(super) fn spare_blocks(&self, pair: UnitSet) -> Option<usize> {
        self.blocks_along(pair, self.free_in_all(pair)).count().checked_sub(self.needs.total(pair))
    }

    /// If the pair has no block to spare, each block has a cat.
    pub(super) fn pair_blocks(&self, pair: UnitSet) -> Option<Finding> {
        match self.spare_blocks(pair) {
            None => Some(Finding::DeadEnd),
            Some(0) => {
                let blocks: Vec<_> = self.blocks_along(pair, self.free_in_all(pair)).collect();
                self.one_in_each(&blocks)
            }
            Some(_) => None,
        }
    }

    /// The cells whose cat would leave the pair too few blocks.
    pub(super) fn pair_crowding(&self, pair: UnitSet) -> Option<Finding> {
        self.spare_blocks(pair).filter(|&spare| spare <= 1)?;
        let (cells, need) = (self.free_in_all(pair), self.needs.total(pair));
        let mut crosses = Cells::<W>::EMPTY;
        for cell in self.free.iter() {
            let left = cells - self.shadow(cell);
            let own = usize::from(cells.contains(cell));
            if left != cells && self.blocks_along(pair, left).count() + own < need {
                crosses.insert(cell);
            }
        }
        Finding::of(Cells::EMPTY, crosses)
    }
}
