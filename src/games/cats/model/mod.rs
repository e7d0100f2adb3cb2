//! A puzzle: a region map, and the cats that start on it.

pub mod cell_set;
pub mod geometry;
pub mod palette;

use std::sync::OnceLock;

use crate::puzzle::cell::Cell;
use crate::puzzle::words;
use cell_set::CellSet;
use geometry::{Kind, MAX_SIZE, Map};
use palette::Colour;

pub const MIN_SIZE: usize = 4;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("The board has {}, but sizes run from {MIN_SIZE} to {MAX_SIZE}.", words::count(*.0, "row"))]
    Size(usize),
    #[error("The board has {size} rows, so it needs {size} regions, but it has {found}.")]
    Regions { size: usize, found: usize },
    #[error(
        "The starter cat [{}, {}] is off the board. Its row and column count from 0.", .0.row, .0.col
    )]
    StarterOutside(Cell),
    #[error("There are more starter cats than rows.")]
    TooManyStarters,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its regions are numbered in the order in which they first appear.
    pub map: Map,
    pub starters: CellSet,
    colours: Vec<&'static Colour>,
    /// Each unit's shape in words, by its id. Every page of the board has them, and they never change.
    pub layouts: OnceLock<Vec<String>>,
}

impl Puzzle {
    /// `labels` holds a value for each cell, row by row; equal values make a region.
    pub fn new<L: PartialEq>(size: usize, labels: &[L], starters: &[Cell]) -> Result<Self, Flaw> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) || labels.len() != size * size {
            return Err(Flaw::Size(size));
        }
        let mut seen: Vec<&L> = Vec::new();
        let regions: Vec<usize> = (labels.iter())
            .map(|label| {
                seen.iter().position(|&other| other == label).unwrap_or_else(|| {
                    seen.push(label);
                    seen.len() - 1
                })
            })
            .collect();
        if seen.len() != size {
            return Err(Flaw::Regions { size, found: seen.len() });
        }
        if let Some(&outside) = starters.iter().find(|cell| !cell.is_within(size, size)) {
            return Err(Flaw::StarterOutside(outside));
        }
        let starters: CellSet = starters.iter().map(|cell| cell.index(size)).collect();
        if starters.len() > size {
            return Err(Flaw::TooManyStarters);
        }
        let mut map = Map::blank(size);
        for (cell, region) in regions.into_iter().enumerate() {
            map.paint(cell, Some(region));
        }
        Ok(Self { colours: palette::assign(&map), map, starters, layouts: OnceLock::new() })
    }

    pub fn size(&self) -> usize {
        self.map.size
    }

    pub fn colour(&self, region: usize) -> &'static Colour {
        self.colours[region]
    }

    pub fn colour_at(&self, cell: usize) -> &'static Colour {
        self.colour(self.map.region_of(cell))
    }

    /// The letter of a cell's region, as in the JSON form.
    pub fn letter_at(&self, cell: usize) -> char {
        region_letter(self.map.region_of(cell))
    }

    /// The same letter as it is drawn in text.
    pub fn small_letter_at(&self, cell: usize) -> &'static str {
        let region = self.map.region_of(cell);
        &"abcdefghijklmnopqrstuvwxyz"[region..=region]
    }

    pub fn broken_regions(&self) -> impl Iterator<Item = usize> {
        (0..self.size())
            .filter(|&region| !self.map.is_one_piece(self.map.cells(Kind::Region.unit(region))))
    }
}

pub fn region_letter(region: usize) -> char {
    char::from(b'A' + region as u8)
}
