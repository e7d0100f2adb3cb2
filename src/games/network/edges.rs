//! The player's marks on the edges between tiles. An edge's slot is in the second layer of the tile to
//! its west, or in the third layer of the tile to its north.

use super::model::Puzzle;
use super::model::tile::{Side, Sides};
use crate::puzzle::{Change, Marks, Slot};

const PIPE: u8 = 1;
const NO_PIPE: u8 = 2;

/// The boundary between two tiles that a pipe could cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub tile: usize,
    /// East or south.
    pub side: Side,
    pub other: usize,
    pub slot: Slot,
}

impl Edge {
    /// `None` at the border or a wall.
    pub fn at(puzzle: &Puzzle, tile: usize, side: Side) -> Option<Self> {
        let other = puzzle.across(tile, side)?;
        let layer = match side {
            Side::East => 1,
            Side::South => 2,
            Side::West | Side::North => return Self::at(puzzle, other, side.opposite()),
        };
        Some(Self { tile, side, other, slot: Slot(layer * puzzle.area() + tile) })
    }

    pub fn between(puzzle: &Puzzle, tile: usize, other: usize) -> Option<Self> {
        let (side, _) = puzzle.beyond(tile, Sides::ALL).find(|&(_, beyond)| beyond == other)?;
        Self::at(puzzle, tile, side)
    }

    /// `None` for a tile's own slot, and for one that does not exist.
    pub fn in_slot(puzzle: &Puzzle, Slot(slot): Slot) -> Option<Self> {
        let side = *[Side::East, Side::South].get((slot / puzzle.area()).checked_sub(1)?)?;
        Self::at(puzzle, slot % puzzle.area(), side)
    }

    /// Whether a slot's value says that a pipe crosses, or that none does.
    pub fn says(value: u8) -> Option<bool> {
        [PIPE, NO_PIPE].contains(&value).then_some(value == PIPE)
    }

    pub fn mark(self, marks: &Marks) -> Option<bool> {
        Self::says(marks[self.slot])
    }

    /// The change that marks it, or with `None` clears it.
    pub fn marking(self, has_pipe: Option<bool>) -> Change {
        Change { slot: self.slot, to: has_pipe.map_or(0, |pipe| if pipe { PIPE } else { NO_PIPE }) }
    }

    /// Names a mark, as in "no pipe between D3 and D4".
    pub fn name(self, puzzle: &Puzzle, has_pipe: Option<bool>) -> String {
        let mark = has_pipe.map_or("no mark", |pipe| if pipe { "a pipe" } else { "no pipe" });
        format!("{mark} {}", self.place(puzzle))
    }

    pub fn place(self, puzzle: &Puzzle) -> String {
        format!("between {} and {}", puzzle.cell(self.tile), puzzle.cell(self.other))
    }
}

/// Each marked edge, and whether a pipe is said to cross it.
pub fn marked(puzzle: &Puzzle, marks: &Marks) -> impl Iterator<Item = (Edge, bool)> {
    marks.annotations().filter_map(|it| Edge::in_slot(puzzle, it.slot).zip(Edge::says(it.to)))
}

/// The sides of a tile that are marked in this way.
pub fn marked_sides(puzzle: &Puzzle, marks: &Marks, tile: usize, has_pipe: bool) -> Sides {
    if marks.annotations().next().is_none() {
        return Sides::NONE;
    }
    let mark = |side| Edge::at(puzzle, tile, side)?.mark(marks);
    Side::ALL.into_iter().filter(|&side| mark(side) == Some(has_pipe)).collect()
}
