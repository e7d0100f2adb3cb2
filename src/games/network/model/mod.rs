//! The board: which tiles are neighbours, and the checks that turn a set-up into a puzzle.

pub mod survey;
pub mod tile;

use std::fmt;

use crate::puzzle::cell::Cell;
use tile::{Side, Sides, Ways};

pub const MIN_SIDE: usize = 2;
/// On a narrower torus one tile would be a neighbour on two sides.
pub const MIN_WRAPPING_SIDE: usize = 3;
/// One letter for each column.
pub const MAX_SIDE: usize = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub wrap: bool,
}

impl Grid {
    pub fn checked(self) -> Result<Self, Flaw> {
        for (name, length) in [("width", self.cols), ("height", self.rows)] {
            if !(MIN_SIDE..=MAX_SIDE).contains(&length) {
                return Err(Flaw::SideLength { name, length });
            }
            if self.wrap && length < MIN_WRAPPING_SIDE {
                return Err(Flaw::TooNarrowToWrap { name, length });
            }
        }
        Ok(self)
    }

    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    pub fn middle(self) -> usize {
        self.rows / 2 * self.cols + self.cols / 2
    }

    /// The one place that decides who is whose neighbour. Walls are no concern of the grid's.
    pub fn neighbour(self, Cell { row, col }: Cell, side: Side) -> Option<Cell> {
        let back = |at: usize, length: usize| at.checked_sub(1).or(self.wrap.then(|| length - 1));
        let on =
            |at: usize, length| if at + 1 < length { Some(at + 1) } else { self.wrap.then_some(0) };
        Some(match side {
            Side::North => Cell { row: back(row, self.rows)?, col },
            Side::East => Cell { row, col: on(col, self.cols)? },
            Side::South => Cell { row: on(row, self.rows)?, col },
            Side::West => Cell { row, col: back(col, self.cols)? },
        })
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell { row, col }))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.cols, self.rows)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Bounded,
    Torus,
    Classic,
}

/// A puzzle as a file or an editor gives it: nothing is checked yet.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub grid: Grid,
    pub tiles: Vec<Sides>,
    /// The middle tile if left out.
    pub server: Option<usize>,
    /// The clue tiles, which do not turn.
    pub fixed: Vec<usize>,
    pub loops: bool,
    /// Empty, or one set for each tile. A wall need be given on only one of its sides.
    pub walls: Vec<Sides>,
}

/// Why a set-up is no puzzle.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("The {name} is {length}, but a side must be from {MIN_SIDE} to {MAX_SIDE} tiles.")]
    SideLength { name: &'static str, length: usize },
    #[error("The {name} is {length}, but a board that wraps needs sides of at least 3 tiles.")]
    TooNarrowToWrap { name: &'static str, length: usize },
    #[error("A {grid} board needs {} tiles, but this one has {found}.", grid.area())]
    TileCount { grid: Grid, found: usize },
    #[error("“walls” needs one mask for each of the {tiles} tiles, but has {found}.")]
    WallCount { tiles: usize, found: usize },
    #[error("“{key}” names tile {index}, but the tiles are numbered from 0 to {last}.")]
    OffBoard { key: &'static str, index: usize, last: usize },
}

const NOBODY: u16 = u16::MAX;

/// A well-formed board. Tiles are known by their index, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    grid: Grid,
    tiles: Vec<Sides>,
    server: usize,
    fixed: Vec<bool>,
    loops: bool,
    walls: Vec<Sides>,
    /// The tile that a pipe would reach on each side, with walls taken into account.
    across: Vec<[u16; 4]>,
}

impl Puzzle {
    pub fn new(setup: Setup) -> Result<Self, Flaw> {
        let grid = setup.grid.checked()?;
        let area = grid.area();
        if setup.tiles.len() != area {
            return Err(Flaw::TileCount { grid, found: setup.tiles.len() });
        }
        if !setup.walls.is_empty() && setup.walls.len() != area {
            return Err(Flaw::WallCount { tiles: area, found: setup.walls.len() });
        }
        let on_board = |key, index| match index < area {
            true => Ok(index),
            false => Err(Flaw::OffBoard { key, index, last: area - 1 }),
        };
        let index = |cell: Cell| cell.index(grid.cols) as u16;
        let around = |cell| Side::ALL.map(|side| grid.neighbour(cell, side).map_or(NOBODY, index));
        let mut puzzle = Self {
            grid,
            tiles: setup.tiles,
            server: on_board("server", setup.server.unwrap_or(grid.middle()))?,
            fixed: vec![false; area],
            loops: setup.loops,
            walls: vec![Sides::NONE; area],
            across: grid.cells().map(around).collect(),
        };
        for tile in setup.fixed {
            puzzle.fixed[on_board("fixed", tile)?] = true;
        }
        for (tile, walls) in setup.walls.into_iter().enumerate() {
            walls.iter().for_each(|side| puzzle.build_wall(tile, side));
        }
        Ok(puzzle)
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn area(&self) -> usize {
        self.tiles.len()
    }

    /// The pipes of each tile as the game starts.
    pub fn tiles(&self) -> &[Sides] {
        &self.tiles
    }

    pub fn server(&self) -> usize {
        self.server
    }

    pub fn is_fixed(&self, tile: usize) -> bool {
        self.fixed[tile]
    }

    pub fn allows_loops(&self) -> bool {
        self.loops
    }

    /// Walls between tiles; the border is not among them.
    pub fn walls(&self, tile: usize) -> Sides {
        self.walls[tile]
    }

    pub fn has_walls(&self) -> bool {
        self.walls.iter().any(|walls| !walls.is_empty())
    }

    pub fn mode(&self) -> Mode {
        match (self.loops, self.grid.wrap) {
            (true, _) => Mode::Classic,
            (false, true) => Mode::Torus,
            (false, false) => Mode::Bounded,
        }
    }

    pub fn cell(&self, tile: usize) -> Cell {
        Cell::at(tile, self.grid.cols)
    }

    /// The tile that a pipe on this side would meet; `None` at the border or a wall.
    pub fn across(&self, tile: usize, side: Side) -> Option<usize> {
        let other = self.across[tile][side as usize];
        (other != NOBODY).then_some(usize::from(other))
    }

    /// The tiles across `sides`, each with its side.
    pub fn beyond(&self, tile: usize, sides: Sides) -> impl Iterator<Item = (Side, usize)> {
        sides.iter().filter_map(move |side| Some((side, self.across(tile, side)?)))
    }

    /// Every way in which each tile can lie.
    pub(super) fn ways(&self) -> Vec<Ways> {
        (self.tiles.iter().zip(&self.fixed))
            .map(|(&pipes, &fixed)| if fixed { Ways::only(pipes) } else { Ways::turns_of(pipes) })
            .collect()
    }

    /// For the generator. Any pipes make a well-formed board.
    pub(super) fn tiles_mut(&mut self) -> &mut [Sides] {
        &mut self.tiles
    }

    pub(super) fn fix(&mut self, tile: usize) {
        self.fixed[tile] = true;
    }

    /// A wall on the border, or on another wall, changes nothing.
    pub(super) fn build_wall(&mut self, tile: usize, side: Side) {
        let Some(other) = self.across(tile, side) else { return };
        for (tile, side) in [(tile, side), (other, side.opposite())] {
            self.walls[tile] = self.walls[tile].with(side);
            self.across[tile][side as usize] = NOBODY;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around_a1(wrap: bool) -> [Option<String>; 4] {
        let grid = Grid { rows: 3, cols: 4, wrap };
        Side::ALL.map(|side| Some(grid.neighbour(Cell { row: 0, col: 0 }, side)?.to_string()))
    }

    #[test]
    fn a_corner_has_two_neighbours_or_four_when_the_edges_wrap() {
        let named = |name: &str| Some(name.to_owned());
        assert_eq!(around_a1(false), [None, named("B1"), named("A2"), None]);
        assert_eq!(around_a1(true), ["A3", "B1", "A2", "D1"].map(named));
    }

    #[test]
    fn a_wall_given_on_one_side_stands_on_both_and_none_stands_on_the_border() {
        let grid = Grid { rows: 2, cols: 2, wrap: false };
        let walls = [3, 0, 0, 0].map(Sides::from_mask).to_vec();
        let setup = Setup { grid, tiles: vec![Sides::NONE; 4], walls, ..Setup::default() };
        let puzzle = Puzzle::new(setup).unwrap();
        assert_eq!([0, 1, 2, 3].map(|tile| puzzle.walls(tile).mask()), [2, 8, 0, 0]);
        assert_eq!(puzzle.across(1, Side::West), None);
        assert_eq!(puzzle.across(1, Side::South), Some(3));
    }
}
