//! Units (regions, rows and columns) and which cells a cat rules out.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::cell_set::{CellSet, Cells};
use crate::puzzle::bit_set::set_operators;
use crate::puzzle::cell::Cell;

pub const MAX_SIZE: usize = 20;
/// The most cats that a unit can be asked to hold.
pub const MAX_QUOTA: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Region,
    Row,
    Column,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Region, Self::Row, Self::Column];
    pub const LINES: [Self; 2] = [Self::Row, Self::Column];

    pub fn unit(self, number: usize) -> Unit {
        Unit((self as usize * MAX_SIZE + number) as u8)
    }
}

/// Something that holds exactly the board's quota of cats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(u8);

impl Unit {
    /// Every unit's `id` is below this.
    pub const IDS: usize = 3 * MAX_SIZE;

    pub fn id(self) -> usize {
        usize::from(self.0)
    }

    pub fn kind(self) -> Kind {
        Kind::ALL[self.id() / MAX_SIZE]
    }

    pub fn number(self) -> usize {
        self.id() % MAX_SIZE
    }
}

/// Some units. They iterate as regions, then rows, then columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitSet(u64);

impl UnitSet {
    pub fn of(unit: Unit) -> Self {
        Self(1 << unit.0)
    }

    /// The units of one kind whose numbers are the bits of `numbers`.
    pub fn numbered(kind: Kind, numbers: u32) -> Self {
        Self(u64::from(numbers) << kind.unit(0).0)
    }

    pub fn numbers(self, kind: Kind) -> u32 {
        (self.0 >> kind.unit(0).0) as u32 & ((1 << MAX_SIZE) - 1)
    }

    pub fn only(self, kind: Kind) -> Self {
        Self::numbered(kind, self.numbers(kind))
    }

    pub fn contains(self, unit: Unit) -> bool {
        self.0 >> unit.0 & 1 == 1
    }

    pub fn remove(&mut self, unit: Unit) {
        self.0 &= !(1 << unit.0);
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Unit> {
        bits(self.0).map(|id| Unit(id as u8))
    }
}

set_operators!(UnitSet);

impl FromIterator<Unit> for UnitSet {
    fn from_iter<I: IntoIterator<Item = Unit>>(units: I) -> Self {
        units.into_iter().fold(Self::default(), |all, unit| all | Self::of(unit))
    }
}

/// The positions of the set bits, lowest first.
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// A board cut into regions. While the generator is at work some cells have no region yet.
#[derive(Clone, Debug)]
pub struct Map {
    pub size: usize,
    /// How many cats each unit holds: Star Battle's number of stars.
    pub quota: usize,
    /// For each cell, the numbers of its region, row and column.
    numbers: Vec<[u8; 3]>,
    units: Box<[CellSet; Unit::IDS]>,
    /// For each cell, its row, its column and the cells that touch it.
    reach: &'static [CellSet],
    /// For each cell, itself and the cells that touch it.
    around: &'static [CellSet],
    /// For each cell, the 2×2 block whose top left corner it is, as far as that is on the board.
    blocks: &'static [CellSet],
}

impl Map {
    /// A board with a quota of one, whose regions are all still empty.
    pub fn blank(size: usize) -> Self {
        static TABLES: [OnceLock<[Vec<CellSet>; 3]>; MAX_SIZE + 1] =
            [const { OnceLock::new() }; MAX_SIZE + 1];
        let cells = || (0..size * size).map(|index| Cell::at(index, size));
        let [reach, around, blocks] = TABLES[size].get_or_init(|| {
            let relations: [fn(Cell, Cell) -> bool; 3] = [
                |a, b| a.row == b.row || a.col == b.col || touch(a, b),
                touch,
                |a, b| touch(a, b) && b.row >= a.row && b.col >= a.col,
            ];
            relations.map(|holds| {
                (cells())
                    .map(|a| cells().filter(|&b| holds(a, b)).map(|b| b.index(size)).collect())
                    .collect()
            })
        });
        let mut units = Box::new([CellSet::EMPTY; Unit::IDS]);
        for cell in cells() {
            units[Kind::Row.unit(cell.row).id()].insert(cell.index(size));
            units[Kind::Column.unit(cell.col).id()].insert(cell.index(size));
        }
        let numbers = cells().map(|cell| [0, cell.row as u8, cell.col as u8]).collect();
        Self { size, quota: 1, numbers, units, reach, around, blocks }
    }

    /// Puts a cell in a region, or in none.
    pub fn paint(&mut self, cell: usize, region: Option<usize>) {
        let old = self.unit_of(cell, Kind::Region);
        self.units[old.id()].remove(cell);
        if let Some(region) = region {
            self.numbers[cell][Kind::Region as usize] = region as u8;
            self.units[Kind::Region.unit(region).id()].insert(cell);
        }
    }

    pub fn area(&self) -> usize {
        self.size * self.size
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.size)
    }

    #[inline]
    pub fn number_of(&self, cell: usize, kind: Kind) -> usize {
        usize::from(self.numbers[cell][kind as usize])
    }

    pub fn region_of(&self, cell: usize) -> usize {
        self.number_of(cell, Kind::Region)
    }

    #[inline]
    pub fn unit_of(&self, cell: usize, kind: Kind) -> Unit {
        kind.unit(self.number_of(cell, kind))
    }

    #[inline]
    pub fn cells(&self, unit: Unit) -> CellSet {
        self.units[unit.id()]
    }

    pub fn cells_of(&self, units: UnitSet) -> CellSet {
        units.iter().fold(CellSet::EMPTY, |all, unit| all | self.cells(unit))
    }

    pub fn board(&self) -> CellSet {
        self.cells_of(self.units().only(Kind::Row))
    }

    pub fn units(&self) -> UnitSet {
        let each = Kind::ALL.map(|kind| UnitSet::numbered(kind, (1 << self.size) - 1));
        each[0] | each[1] | each[2]
    }

    /// Every two neighbouring rows, then every two neighbouring columns.
    pub fn line_pairs(&self) -> impl Iterator<Item = UnitSet> + use<> {
        let firsts = 0..self.size - 1;
        let pairs = move |kind| firsts.clone().map(move |at| UnitSet::numbered(kind, 0b11 << at));
        Kind::LINES.into_iter().flat_map(pairs)
    }

    /// The region, row and column of a cell.
    #[inline]
    pub fn units_at(&self, cell: usize) -> UnitSet {
        let each = Kind::ALL.map(|kind| UnitSet::of(self.unit_of(cell, kind)));
        each[0] | each[1] | each[2]
    }

    /// `cell` and the cells that touch it.
    #[inline]
    pub fn around<const W: usize>(&self, cell: usize) -> Cells<W> {
        self.around[cell].resized()
    }

    /// The two 2×2 blocks that have `cell` in their top row. At the left edge they are the same.
    #[inline]
    pub fn blocks_from<const W: usize>(&self, cell: usize) -> [Cells<W>; 2] {
        let left = cell - usize::from(self.number_of(cell, Kind::Column) > 0);
        [self.blocks[cell].resized(), self.blocks[left].resized()]
    }

    /// `cell`, with all that a cat on it rules out where the quota is one.
    #[inline]
    pub fn shadow<const W: usize>(&self, cell: usize) -> Cells<W> {
        self.reach[cell].resized() | self.units[self.region_of(cell)].resized()
    }

    /// The cells that a cat on `cell` rules out where the quota is one.
    #[inline]
    pub fn attacks(&self, cell: usize) -> CellSet {
        let mut attacked = self.shadow(cell);
        attacked.remove(cell);
        attacked
    }

    /// Finds the cells of `among` that a cat rules out wherever in `cells` it sits.
    #[inline]
    pub fn attacked_by_all<const W: usize>(&self, cells: Cells<W>, among: Cells<W>) -> Cells<W> {
        let mut common = among - cells;
        for cell in cells.iter() {
            common &= self.shadow(cell);
            if common.is_empty() {
                break;
            }
        }
        common
    }

    /// The cells that share a side with `cell`.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        let (row, col) = (self.number_of(cell, Kind::Row), self.number_of(cell, Kind::Column));
        let sides = [
            (row > 0).then(|| cell - size),
            (col > 0).then(|| cell - 1),
            (col + 1 < size).then_some(cell + 1),
            (row + 1 < size).then_some(cell + size),
        ];
        sides.into_iter().flatten()
    }

    /// The part of `cells` that hangs together with `start`.
    pub fn piece(&self, cells: CellSet, start: usize) -> CellSet {
        let (mut piece, mut frontier) = (CellSet::of(start), CellSet::of(start));
        while let Some(cell) = frontier.first() {
            frontier.remove(cell);
            for next in self.beside(cell) {
                if cells.contains(next) && !piece.contains(next) {
                    piece.insert(next);
                    frontier.insert(next);
                }
            }
        }
        piece
    }

    pub fn is_one_piece(&self, cells: CellSet) -> bool {
        cells.first().is_none_or(|start| self.piece(cells, start) == cells)
    }
}

/// Whether two cells share a side or a corner.
pub fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1
}
