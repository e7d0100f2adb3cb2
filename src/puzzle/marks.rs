//! Every game's position is a row of small values, so undo, saving and URLs are written once.

use std::ops::Index;

/// One thing that a player can change: a cell, a tile, a clue's tick, an animal. Inside
/// a game its number is that of the cell, tile or animal, and solvers use the bare number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub usize);

/// The smallest part of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub slot: Slot,
    pub to: u8,
}

/// A position: one value for each slot. What the values mean is the game's business.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks(Vec<u8>);

impl Marks {
    pub fn new(values: Vec<u8>) -> Self {
        Self(values)
    }

    pub fn values(&self) -> &[u8] {
        &self.0
    }

    pub fn apply(&mut self, changes: &[Change]) {
        for change in changes {
            self.0[change.slot.0] = change.to;
        }
    }

    pub fn after(&self, changes: &[Change]) -> Self {
        let mut next = self.clone();
        next.apply(changes);
        next
    }

    /// The changes that turn this position into `other`, in slot order.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        (self.0.iter().zip(&other.0).enumerate())
            .filter(|(_, (from, to))| from != to)
            .map(|(slot, (_, &to))| Change { slot: Slot(slot), to })
            .collect()
    }
}

impl Index<Slot> for Marks {
    type Output = u8;

    fn index(&self, slot: Slot) -> &u8 {
        &self.0[slot.0]
    }
}

/// For a game, by its own number for a cell, tile or animal.
impl Index<usize> for Marks {
    type Output = u8;

    fn index(&self, number: usize) -> &u8 {
        &self.0[number]
    }
}
