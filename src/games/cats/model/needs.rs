//! How many more cats each unit needs.

use super::cell_set::Cells;
use super::geometry::{MAX_QUOTA, Map, Unit, UnitSet};

/// Entry `n` holds the units that need more than `n` cats, so placing a cat is a few bit operations.
#[derive(Clone, Copy, Debug)]
pub struct Needs([UnitSet; MAX_QUOTA]);

impl Needs {
    /// Those of an empty board.
    pub fn new(map: &Map) -> Self {
        Self(std::array::from_fn(|n| if n < map.quota { map.units() } else { UnitSet::default() }))
    }

    /// The units that are not full.
    #[inline]
    pub fn open(&self) -> UnitSet {
        self.0[0]
    }

    #[inline]
    pub fn of(&self, unit: Unit) -> usize {
        self.0.iter().map(|units| usize::from(units.contains(unit))).sum()
    }

    #[inline]
    pub fn total(&self, units: UnitSet) -> usize {
        self.0.iter().map(|&needy| (needy & units).len()).sum()
    }

    /// Counts a cat on `cell`. Returns that cell, its neighbours and the units that it fills.
    #[inline]
    pub fn place<const W: usize>(&mut self, map: &Map, cell: usize) -> Cells<W> {
        let units = map.units_at(cell);
        let filled = units - self.0[1];
        for n in 0..MAX_QUOTA {
            let needier = self.0.get(n + 1).copied().unwrap_or_default();
            self.0[n] = (self.0[n] - units) | needier;
        }
        filled.iter().fold(map.around(cell), |all, unit| all | map.cells(unit).resized())
    }
}
