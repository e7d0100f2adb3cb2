//! A board being painted.

mod repair;

use serde::{Deserialize, Serialize};

use super::formats::star_battle;
use super::model::geometry::{MAX_QUOTA, MAX_SIZE};
use super::model::palette::{Colour, PALETTE, usual_name};
use super::model::{MIN_SIZE, Puzzle};
use super::{Cats, formats};
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::draft::{Drafts, Export, Repairer};
use crate::puzzle::words;

/// The brush that sets starter cats; the others are the names of colours.
pub const STARTER_BRUSH: &str = "starter";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// For each cell, row by row, its place in the palette.
    colours: Vec<usize>,
    starters: Vec<usize>,
    pub brush: String,
    #[serde(default = "one", rename = "stars")]
    quota: usize,
}

fn one() -> usize {
    1
}

impl Draft {
    pub fn size(&self) -> usize {
        self.colours.len().isqrt()
    }

    /// How many cats each row, column and region holds.
    pub fn quota(&self) -> usize {
        self.quota
    }

    pub fn set_quota(&mut self, quota: Option<usize>) -> Result<String, String> {
        let quota = quota.filter(|quota| (1..=MAX_QUOTA).contains(quota));
        self.quota = quota.ok_or("The cats in each row must be 1, 2 or 3.")?;
        Ok(format!("Each row, column and region now holds {}.", words::count(self.quota, "cat")))
    }

    pub fn colour(&self, cell: usize) -> &'static Colour {
        &PALETTE[self.colours[cell] % MAX_SIZE]
    }

    pub fn has_starter(&self, cell: usize) -> bool {
        self.starters.contains(&cell)
    }

    /// The colours on offer: as many as play may use, and any that the board has already.
    pub fn brushes(&self) -> impl Iterator<Item = &'static Colour> {
        let is_offered = |&(at, _): &(usize, _)| at < self.size() + 2 || self.colours.contains(&at);
        PALETTE.iter().enumerate().filter(is_offered).map(|(_, colour)| colour)
    }

    /// Keeps the top left corner; new cells take the colour of the nearest old one.
    pub fn resize(&mut self, size: Option<usize>) -> Result<String, String> {
        let size = size.filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
        let size = size.ok_or(format!("The size must be from {MIN_SIZE} to {MAX_SIZE}."))?;
        let old = self.size();
        let source = |cell| {
            let Cell { row, col } = Cell::at(cell, size);
            self.colours.get(row.min(old - 1) * old + col.min(old - 1)).copied().unwrap_or(0)
        };
        self.colours = (0..size * size).map(source).collect();
        let starters = self.starters.iter().map(|&cell| Cell::at(cell, old));
        self.starters =
            starters.filter(|cell| cell.is_within(size, size)).map(|c| c.index(size)).collect();
        Ok(format!("The board is now {size}×{size}."))
    }

    /// Applies the brush to cells given by name, such as `b2, a1-c2`.
    pub fn paint_named(&mut self, names: &str) -> Result<String, String> {
        let (size, mut cells) = (self.size(), Vec::new());
        for word in names.split([' ', ',', ';']).filter(|word| !word.is_empty()).take(size * size) {
            let run = Bounds { rows: size, cols: size }.cells(word).map_err(|misread| misread.0)?;
            cells.extend(
                run.ok_or_else(|| format!("{} is not a cell, such as b2.", words::quoted(word)))?,
            );
        }
        cells.sort_unstable();
        cells.dedup();
        let said = self.paint(&cells)?;
        Ok(if cells.is_empty() { format!("Brush: {}.", self.brush) } else { said })
    }

    fn paint(&mut self, cells: &[Cell]) -> Result<String, String> {
        let (size, names) = (self.size(), words::short_list(cells, 4));
        let cells = cells.iter().map(|cell| cell.index(size));
        if self.brush == STARTER_BRUSH {
            let before = self.starters.len();
            for cell in cells {
                match self.starters.iter().position(|&other| other == cell) {
                    Some(at) => drop(self.starters.remove(at)),
                    None => self.starters.push(cell),
                }
            }
            let done = if self.starters.len() > before { "placed at" } else { "removed from" };
            return Ok(format!("Starter cat {done} {names}."));
        }
        let colour = PALETTE.iter().position(|colour| colour.name == usual_name(&self.brush));
        let colour =
            colour.ok_or_else(|| format!("{} is not a brush.", words::quoted(&self.brush)))?;
        cells.for_each(|cell| self.colours[cell] = colour);
        Ok(format!("Painted {names} {}.", self.brush))
    }
}

impl Drafts for Cats {
    const REPAIR: Option<Repairer<Self>> = Some(repair::make_unique);

    type Draft = Draft;

    fn blank() -> Draft {
        let sand = PALETTE.iter().position(|colour| colour.name == "sand").unwrap_or(0);
        Draft {
            colours: vec![sand; 36],
            starters: Vec::new(),
            brush: PALETTE[0].name.to_owned(),
            quota: 1,
        }
    }

    fn draft_of(puzzle: &Puzzle) -> Draft {
        let place =
            |cell| PALETTE.iter().take_while(|c| c.name != puzzle.colour_at(cell).name).count();
        let colours = (0..puzzle.map.area()).map(place).collect();
        Draft {
            colours,
            starters: puzzle.starters.iter().collect(),
            quota: puzzle.quota(),
            ..Self::blank()
        }
    }

    fn finish(draft: &Draft) -> Result<Puzzle, String> {
        let size = draft.size().max(1);
        let starters: Vec<Cell> = draft.starters.iter().map(|&cell| Cell::at(cell, size)).collect();
        let puzzle = Puzzle::new(size, &draft.colours, &[]);
        puzzle
            .and_then(|puzzle| puzzle.with_cats(draft.quota, &starters))
            .map(|puzzle| puzzle.painted(|cell| draft.colour(cell)))
            .map_err(|flaw| flaw.to_string())
    }

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        // No form here can hold starter cats, and only text can hold a region in pieces.
        let is_bare = puzzle.starters.is_empty();
        let text = Export { name: "Text", text: formats::plain_text(puzzle) };
        let link = Export { name: "puzz.link", text: star_battle::puzz_link(puzzle) };
        let sbn = Export { name: "SBN", text: star_battle::sbn(puzzle) };
        let is_whole = puzzle.broken_regions().next().is_none();
        [
            is_bare.then_some(text),
            (is_bare && is_whole).then_some(link),
            (is_bare && is_whole && puzzle.quota() > 1).then_some(sbn),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
