//! The player's marks for "one of these cells has a cat". A cell is in one at most. Its slot in the
//! second layer holds a number that the cells of one choice share.

use std::collections::BTreeMap;

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use crate::puzzle::{Change, Marks, Slot};

/// Every choice, in the order of their first cells.
pub fn all(marks: &Marks) -> Vec<CellSet> {
    let mut by_number: BTreeMap<u8, CellSet> = BTreeMap::new();
    for Change { slot, to } in marks.annotations() {
        by_number.entry(to).or_default().insert(marks.owner(slot).0);
    }
    let mut choices: Vec<CellSet> = by_number.into_values().collect();
    choices.sort_by_key(CellSet::first);
    choices
}

pub fn slot(puzzle: &Puzzle, cell: usize) -> Slot {
    Slot(puzzle.map.area() + cell)
}

/// The choice that a cell is in, which is empty if there is none.
pub fn of(marks: &Marks, cell: usize) -> CellSet {
    all(marks).into_iter().find(|choice| choice.contains(cell)).unwrap_or_default()
}

/// The changes that clear every choice with a cell among `cells`.
pub fn clearing(puzzle: &Puzzle, marks: &Marks, cells: CellSet) -> Vec<Change> {
    let met = all(marks).into_iter().filter(|choice| choice.meets(&cells));
    met.flat_map(CellSet::iter).map(|cell| Change { slot: slot(puzzle, cell), to: 0 }).collect()
}

/// The changes that make a choice of `cells`, in place of any that they were in.
pub fn marking(puzzle: &Puzzle, marks: &Marks, cells: CellSet) -> Vec<Change> {
    let mut after = marks.after(&clearing(puzzle, marks, cells));
    // The number comes from the place, so that choices from two copies of a game stay apart in a merge.
    let numbers = (1..=u8::MAX).cycle().skip(cells.first().unwrap_or(0)).take(u8::MAX.into());
    let mut unused = numbers.filter(|&number| after.annotations().all(|it| it.to != number));
    let to = unused.next().unwrap_or(0);
    after.apply(&Vec::from_iter(cells.iter().map(|cell| Change { slot: slot(puzzle, cell), to })));
    if all(&after) == all(marks) { Vec::new() } else { marks.changes_to(&after) }
}

/// A press takes a cell out of its choice. Any other cell joins the choice whose cells all touch it,
/// which is how a pair grows into a block, or else begins one.
pub fn press(puzzle: &Puzzle, marks: &Marks, cell: usize) -> Vec<Change> {
    let (own, pressed) = (of(marks, cell), CellSet::of(cell));
    if !own.is_empty() {
        return vec![Change { slot: slot(puzzle, cell), to: 0 }];
    }
    let touching = all(marks).into_iter().filter(|it| it.is_within(&puzzle.map.around(cell)));
    // A single cell is a choice that has only been begun, wherever it is.
    let begun = all(marks).into_iter().find(|choice| !choice.has_several());
    marking(
        puzzle,
        marks,
        begun.or(touching.min_by_key(CellSet::len)).unwrap_or_default() | pressed,
    )
}
