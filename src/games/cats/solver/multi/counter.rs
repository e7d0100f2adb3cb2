//! The exhaustive search for a quota of two or more.

use crate::games::cats::model::cell_set::{CellSet, Cells};
use crate::games::cats::model::geometry::{Kind, MAX_QUOTA, Map, UnitSet};
use crate::games::cats::model::needs::Needs;
use crate::games::cats::solver::deduction::with_width;
use crate::puzzle::budget::Budget;

/// Up to `limit` solutions that include `cats` and use only the cells of `allowed` besides.
pub fn solutions(
    map: &Map,
    cats: CellSet,
    allowed: CellSet,
    limit: usize,
    budget: &mut Budget,
) -> Vec<CellSet> {
    with_width!(map, W => Search::<W>::run(map, cats, allowed, limit, budget))
}

/// A unit, or two neighbouring lines.
struct Group<const W: usize> {
    units: UnitSet,
    cells: Cells<W>,
    /// Two rows are cut into blocks from left to right, and all else from the top down.
    is_row_pair: bool,
    /// How often it was a dead end. Branching on those first keeps the tree small.
    failures: usize,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    cats: Cells<W>,
    free: Cells<W>,
    needs: Needs,
}

struct Search<'a, const W: usize> {
    map: &'a Map,
    limit: usize,
    budget: &'a mut Budget,
    groups: Vec<Group<W>>,
    found: Vec<CellSet>,
}

impl<'a, const W: usize> Search<'a, W> {
    fn run(
        map: &'a Map,
        cats: CellSet,
        allowed: CellSet,
        limit: usize,
        budget: &'a mut Budget,
    ) -> Vec<CellSet> {
        let groups = (map.units().iter().map(UnitSet::of).chain(map.line_pairs()))
            .map(|units| Group {
                units,
                cells: map.cells_of(units).resized(),
                is_row_pair: units.only(Kind::Row).len() == 2,
                failures: 1,
            })
            .collect();
        let mut search = Self { map, limit, budget, groups, found: Vec::new() };
        let free = (allowed | cats).resized();
        let mut node = Node { cats: Cells::EMPTY, free, needs: Needs::new(map) };
        if cats.iter().all(|cat| search.place(&mut node, cat)) {
            search.extend(node, map.board().resized());
        }
        search.found
    }

    /// Places a cat, and says whether its cell was free.
    #[inline]
    fn place(&self, node: &mut Node<W>, cat: usize) -> bool {
        let is_free = node.free.contains(cat);
        node.cats.insert(cat);
        node.free -= node.needs.place(self.map, cat);
        is_free
    }

    /// A 2×2 block of `cells` that holds the first of them.
    #[inline]
    fn first_block(&self, cells: Cells<W>, is_row_pair: bool) -> Option<Cells<W>> {
        let first = cells.first()?;
        if is_row_pair {
            let row = self.map.cells(self.map.unit_of(first, Kind::Row)).resized();
            let above_lower = (cells - row).first().map_or(first, |lower| lower - self.map.size);
            return Some(self.map.blocks_from(first.min(above_lower))[0] & cells);
        }
        let [right, left] = self.map.blocks_from(first).map(|block| block & cells);
        Some(if right.is_within(&left) { left } else { right })
    }

    /// A block holds one cat at most. With too few for the group it is a dead end, which gives
    /// false, and with just enough each has a cat.
    fn tighten(&self, node: &mut Node<W>, group: &Group<W>) -> bool {
        let need = node.needs.total(group.units);
        let mut blocks = [Cells::EMPTY; 2 * MAX_QUOTA];
        let mut rest = group.cells & node.free;
        for block in &mut blocks[..need] {
            let Some(first) = self.first_block(rest, group.is_row_pair) else { return false };
            *block = first;
            rest -= first;
        }
        if !rest.is_empty() {
            return true;
        }
        blocks[..need].iter().all(|&block| match block.first() {
            Some(cat) if !block.has_several() => self.place(node, cat),
            _ => {
                let touched = block.iter().fold(node.free, |all, cat| all & self.map.around(cat));
                node.free -= touched - block;
                true
            }
        })
    }

    /// Tightens the groups that have `changed` cells, until none has. False at a dead end.
    fn settle(&mut self, node: &mut Node<W>, mut changed: Cells<W>) -> bool {
        while !changed.is_empty() {
            let before = node.free;
            self.budget.spend((self.groups.len() * (W + 6)) as u64 * 3);
            for at in 0..self.groups.len() {
                let group = &self.groups[at];
                if group.cells.meets(&changed) && !self.tighten(node, group) {
                    self.groups[at].failures += 1;
                    return false;
                }
            }
            changed = before - node.free;
        }
        true
    }

    /// A free cell of the group that has the fewest to spare and has failed most.
    fn branching_cell(&self, node: &Node<W>) -> Option<usize> {
        let open = self.groups.iter().filter(|group| group.cells.meets(&node.free));
        let spare =
            |group: &Group<W>| (group.cells & node.free).len() * 12 / node.needs.total(group.units);
        let (_, tightest) =
            (open.map(|group| (spare(group), group))).min_by(|(a_spare, a), (b_spare, b)| {
                (a_spare * b.failures).cmp(&(b_spare * a.failures))
            })?;
        let cells = tightest.cells & node.free;
        // The units come first among the groups, in the order of `Kind::ALL`.
        let group_of = |cell, kind| kind as usize * self.map.size + self.map.number_of(cell, kind);
        let weight = |&cell: &usize| -> usize {
            Kind::ALL.iter().map(|&kind| self.groups[group_of(cell, kind)].failures).sum()
        };
        cells.iter().max_by_key(weight)
    }

    fn extend(&mut self, mut node: Node<W>, mut changed: Cells<W>) {
        while self.found.len() < self.limit
            && !self.budget.is_spent()
            && self.settle(&mut node, changed)
        {
            let Some(cell) = self.branching_cell(&node) else {
                return self.found.push(node.cats.resized());
            };
            let mut with_cat = node;
            self.place(&mut with_cat, cell);
            self.extend(with_cat, node.free - with_cat.free);
            node.free.remove(cell);
            changed = Cells::of(cell);
        }
    }
}
