//! Every game's position is a row of small values, so undo, saving and URLs are written once.

use std::collections::{BTreeMap, BTreeSet};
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
///
/// Past the board's own slots, a game may have further layers of them for annotations, such as a mark on
/// a tile's edge. An annotation belongs to the slot at the same place in the first layer, and is 0 until
/// it is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    values: Vec<u8>,
    /// Only those that are not 0 are kept, so that a board with none costs nothing.
    annotations: BTreeMap<usize, u8>,
}

impl Marks {
    pub fn new(values: Vec<u8>) -> Self {
        Self { values, annotations: BTreeMap::new() }
    }

    /// The first layer.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Each annotation, as the change that makes it.
    pub fn annotations(&self) -> impl Iterator<Item = Change> {
        self.annotations.iter().map(|(&slot, &to)| Change { slot: Slot(slot), to })
    }

    /// The slot of the first layer that a slot is, or belongs to.
    pub fn owner(&self, Slot(slot): Slot) -> Slot {
        Slot(slot % self.values.len().max(1))
    }

    pub fn apply(&mut self, changes: &[Change]) {
        for &Change { slot: Slot(slot), to } in changes {
            match self.values.get_mut(slot) {
                Some(value) => *value = to,
                None if to == 0 => drop(self.annotations.remove(&slot)),
                None => drop(self.annotations.insert(slot, to)),
            }
        }
    }

    pub fn after(&self, changes: &[Change]) -> Self {
        let mut next = self.clone();
        next.apply(changes);
        next
    }

    /// The changes that turn this position into `other`, in slot order.
    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        let annotated: BTreeSet<usize> =
            self.annotations.keys().chain(other.annotations.keys()).copied().collect();
        let slots = (0..self.values.len().min(other.values.len())).chain(annotated);
        let changed = slots.filter(|&slot| self[slot] != other[slot]);
        changed.map(|slot| Change { slot: Slot(slot), to: other[slot] }).collect()
    }
}

impl Index<Slot> for Marks {
    type Output = u8;

    fn index(&self, slot: Slot) -> &u8 {
        &self[slot.0]
    }
}

/// For a game, by its own number for a cell, tile or animal.
impl Index<usize> for Marks {
    type Output = u8;

    fn index(&self, number: usize) -> &u8 {
        self.values.get(number).or_else(|| self.annotations.get(&number)).unwrap_or(&0)
    }
}
