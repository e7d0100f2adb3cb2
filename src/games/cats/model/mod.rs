//! A puzzle: a region map, and the cats that start on it.

pub mod cell_set;
pub mod geometry;
pub mod needs;
pub mod palette;

use std::sync::OnceLock;

use crate::puzzle::cell::Cell;
use crate::puzzle::words;
use cell_set::CellSet;
use geometry::{Kind, MAX_QUOTA, MAX_SIZE, Map};
use palette::Colour;

pub const MIN_SIZE: usize = 4;

/// Two neighbouring rows need a 2×2 block for each of their cats.
pub fn smallest_size(quota: usize) -> usize {
    MIN_SIZE * quota
}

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
    #[error("There are more starter cats than the {0} that the board holds.")]
    MoreStartersThanCats(usize),
    #[error("The board asks for {0} stars in each row, but Cats plays 1, 2 or 3.")]
    Quota(usize),
    #[error(
        "With {quota} stars (cats) in each row a board must be at least {0}×{0}, but this one is {size}×{size}.",
        smallest_size(*.quota)
    )]
    TooSmallForQuota { size: usize, quota: usize },
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its regions are numbered in the order in which they first appear.
    pub map: Map,
    pub starters: CellSet,
    /// For each region: the colour that the palette gives it, and the one that an author painted.
    /// Choosing the first costs as much as solving the board, so it waits until it is needed.
    colours: OnceLock<Vec<&'static Colour>>,
    painted: Option<Vec<&'static Colour>>,
    /// What a pattern or a picture is called. Only with a title does a code keep the colours.
    pub title: Option<String>,
    /// Each unit's shape in words, by its id. Every page of the board has them, and they never change.
    pub layouts: OnceLock<Vec<String>>,
}

impl Puzzle {
    /// `labels` holds a value for each cell, row by row; equal values make a region. The quota is one.
    pub fn new<L: PartialEq>(size: usize, labels: &[L], starters: &[Cell]) -> Result<Self, Flaw> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) || labels.len() != size * size {
            return Err(Flaw::Size(size));
        }
        let mut seen: Vec<&L> = Vec::new();
        let regions: Vec<usize> = (labels.iter())
            .map(|label| {
                seen.iter().rposition(|&other| other == label).unwrap_or_else(|| {
                    seen.push(label);
                    seen.len() - 1
                })
            })
            .collect();
        if seen.len() != size {
            return Err(Flaw::Regions { size, found: seen.len() });
        }
        let mut map = Map::blank(size);
        for (cell, region) in regions.into_iter().enumerate() {
            map.paint(cell, Some(region));
        }
        let (colours, layouts) = (OnceLock::new(), OnceLock::new());
        Self { colours, painted: None, title: None, map, starters: CellSet::EMPTY, layouts }
            .with_cats(1, starters)
    }

    /// The same regions with another quota and other starters.
    pub fn with_cats(mut self, quota: usize, starters: &[Cell]) -> Result<Self, Flaw> {
        let size = self.size();
        if !(1..=MAX_QUOTA).contains(&quota) {
            return Err(Flaw::Quota(quota));
        }
        if size < smallest_size(quota) {
            return Err(Flaw::TooSmallForQuota { size, quota });
        }
        if let Some(&outside) = starters.iter().find(|cell| !cell.is_within(size, size)) {
            return Err(Flaw::StarterOutside(outside));
        }
        self.map.quota = quota;
        self.starters = starters.iter().map(|cell| cell.index(size)).collect();
        match self.starters.len() > self.cat_count() {
            true if quota == 1 => Err(Flaw::TooManyStarters),
            true => Err(Flaw::MoreStartersThanCats(self.cat_count())),
            false => Ok(self),
        }
    }

    /// The puzzle of a map whose regions may be numbered in any order.
    pub fn of_map(map: &Map, starters: CellSet) -> Result<Self, Flaw> {
        let regions: Vec<usize> = (0..map.area()).map(|cell| map.region_of(cell)).collect();
        let starters: Vec<Cell> = starters.iter().map(|cell| map.cell(cell)).collect();
        Self::new(map.size, &regions, &[])?.with_cats(map.quota, &starters)
    }

    /// The same puzzle with each region in the colour of its first cell. They must all differ.
    pub fn painted(self, colour_at: impl Fn(usize) -> &'static Colour) -> Self {
        let firsts = (0..self.size()).filter_map(|n| self.map.cells(Kind::Region.unit(n)).first());
        Self { painted: Some(firsts.map(colour_at).collect()), layouts: OnceLock::new(), ..self }
    }

    /// `title` must be one that `code::is_title` accepts.
    pub fn titled(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Whether its author knows the regions by colour, and not by letter.
    pub fn is_painted(&self) -> bool {
        self.painted.is_some()
    }

    /// The regions' colours, unless they are those that the palette would give.
    pub fn own_colours(&self) -> Option<&[&'static Colour]> {
        self.painted.as_deref().filter(|&painted| painted != self.usual_colours())
    }

    fn usual_colours(&self) -> &[&'static Colour] {
        self.colours.get_or_init(|| palette::assign(&self.map))
    }

    pub fn quota(&self) -> usize {
        self.map.quota
    }

    /// How many cats a solution has.
    pub fn cat_count(&self) -> usize {
        self.size() * self.quota()
    }

    pub fn size(&self) -> usize {
        self.map.size
    }

    pub fn colour(&self, region: usize) -> &'static Colour {
        self.painted.as_deref().unwrap_or_else(|| self.usual_colours())[region]
    }

    pub fn colour_at(&self, cell: usize) -> &'static Colour {
        self.colour(self.map.region_of(cell))
    }

    /// Whether all neighbouring regions stay apart under colour blindness.
    pub fn has_clear_colours(&self) -> bool {
        let sides = (0..self.map.area()).flat_map(|a| self.map.beside(a).map(move |b| [a, b]));
        (sides.map(|cells| cells.map(|cell| self.colour_at(cell).rgb)))
            .all(|[a, b]| a <= b || palette::distance(a, b) >= palette::CLEARLY_APART)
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
