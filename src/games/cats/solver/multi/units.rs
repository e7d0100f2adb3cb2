//! The techniques that look at one unit, or at two small ones.

use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::deduction::{Finding, State};

/// A person can keep so many ways to seat several cats in mind.
const FEW_SEATINGS: usize = 4;
/// A person can keep more in mind for a last cat, where a way is just a cell.
const FEW_CELLS: usize = 6;
/// Two units with more free cells than this between them have too many ways to try.
const MOST_JOINT_CELLS: usize = 14;

impl<const W: usize> State<'_, W> {
    /// A unit with no free cell to spare has a cat on each.
    pub(super) fn last_cells(&self, unit: Unit) -> Option<Finding> {
        let (free, need) = (self.free_in(unit), self.needs.of(unit));
        if free.iter().nth(need).is_some() {
            return None;
        }
        if self.can_seat(free, need) {
            Finding::of(free, Cells::EMPTY)
        } else {
            Some(Finding::DeadEnd)
        }
    }

    /// The ways to seat `count` cats on `cells`, if they are few.
    pub fn few_seatings(&self, cells: Cells<W>, count: usize) -> Option<Vec<Cells<W>>> {
        self.seatings(cells, count, if count == 1 { FEW_CELLS } else { FEW_SEATINGS })
    }

    /// What all the ways to seat a unit's cats agree on.
    pub(super) fn unit_seatings(&self, unit: Unit) -> Option<Finding> {
        self.common_to_seatings(self.free_in(unit), self.needs.of(unit))
    }

    /// The pairs of small units that share no free cell but can get in each other's way, the
    /// smallest first.
    pub(super) fn neighbours(&self) -> Vec<UnitSet> {
        let small: Vec<_> = (self.needs.open().iter())
            .map(|unit| (unit, self.free_in(unit), self.free_in(unit).len()))
            .filter(|&(.., count)| count < MOST_JOINT_CELLS)
            .collect();
        let mut pairs = Vec::new();
        for (nth, &(a, a_cells, a_count)) in small.iter().enumerate() {
            let near = a_cells.iter().fold(Cells::EMPTY, |all, cell| all | self.shadow(cell));
            for &(b, b_cells, b_count) in &small[nth + 1..] {
                let count = a_count + b_count;
                if count <= MOST_JOINT_CELLS && b_cells.meets(&near) && !b_cells.meets(&a_cells) {
                    pairs.push((count, UnitSet::of(a) | UnitSet::of(b)));
                }
            }
        }
        pairs.sort_by_key(|&(count, _)| count);
        pairs.into_iter().map(|(_, units)| units).collect()
    }

    /// What all the ways to seat the cats of two units agree on.
    pub(super) fn joint_seatings(&self, units: UnitSet) -> Option<Finding> {
        let cells = self.free_in_all(units);
        let count = cells.len();
        let are_apart = units.iter().map(|unit| self.free_in(unit).len()).sum::<usize>() == count;
        (are_apart && count <= MOST_JOINT_CELLS)
            .then(|| self.common_to_seatings(cells, self.needs.total(units)))?
    }

    /// As many 2×2 blocks as the unit needs cats, which cover its free cells and show something.
    pub fn unit_blocks(&self, unit: Unit) -> Option<(Vec<Cells<W>>, Finding)> {
        let (mut blocks, need) = (Vec::new(), self.needs.of(unit));
        let free = Some(self.free_in(unit)).filter(|free| free.len() <= 4 * need)?;
        let finding = self.cover(free, need, &mut blocks)?;
        Some((blocks, finding))
    }

    fn cover(&self, cells: Cells<W>, count: usize, blocks: &mut Vec<Cells<W>>) -> Option<Finding> {
        let Some(first) = cells.first() else {
            return if count > 0 { Some(Finding::DeadEnd) } else { self.one_in_each(blocks) };
        };
        let count = count.checked_sub(1)?;
        self.map.blocks_from(first).into_iter().find_map(|block| {
            blocks.push(block & cells);
            self.cover(cells - block, count, blocks).or_else(|| blocks.pop().and(None))
        })
    }

    /// What follows if each block has a cat.
    pub(super) fn one_in_each(&self, blocks: &[Cells<W>]) -> Option<Finding> {
        let single = blocks.iter().filter(|block| !block.has_several());
        let cats = single.fold(Cells::EMPTY, |all, &block| all | block);
        if !cats.is_empty() {
            let fits = self.can_seat(cats, cats.len());
            return if fits { Finding::of(cats, Cells::EMPTY) } else { Some(Finding::DeadEnd) };
        }
        let touched = blocks.iter().fold(Cells::EMPTY, |all, &block| all | self.touched_by(block));
        let rest_of = |unit| {
            let free = self.free_in(unit);
            blocks
                .iter()
                .filter(|block| block.is_within(&free))
                .fold(free, |rest, &block| rest - block)
        };
        Finding::of(
            cats,
            self.filled_by(blocks).iter().fold(touched, |all, unit| all | rest_of(unit)),
        )
    }

    /// The free cells that touch every cell of a block.
    pub fn touched_by(&self, block: Cells<W>) -> Cells<W> {
        block.iter().fold(self.free - block, |all, cell| all & self.map.around(cell))
    }

    /// The units that get all their cats from the blocks that lie wholly in them.
    pub fn filled_by(&self, blocks: &[Cells<W>]) -> UnitSet {
        let firsts = blocks.iter().filter_map(Cells::first);
        let units = firsts.fold(UnitSet::default(), |all, cell| all | self.map.units_at(cell));
        let is_filled = |&unit: &Unit| {
            let free = self.free_in(unit);
            blocks.iter().filter(|block| block.is_within(&free)).count() >= self.needs.of(unit)
        };
        units.iter().filter(is_filled).collect()
    }
}
