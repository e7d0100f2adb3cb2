//! A board being painted.

mod forms;
mod position;
mod repair;

pub use position::MARK_BRUSH;
use serde::{Deserialize, Serialize};

use super::formats::star_battle;
use super::model::geometry::{MAX_QUOTA, MAX_SIZE};
use super::model::palette::{Colour, PALETTE, usual_name};
use super::model::{MIN_SIZE, Puzzle, smallest_size};
use super::{Cats, formats};
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::draft::{Drafts, Export, Positions, Repairer};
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
    /// The player's own marks, on a board from elsewhere.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cats: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    crosses: Vec<usize>,
    /// The cells that a picture did not show plainly, until a brush has been over them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<usize>,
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
        let said =
            format!("Each row, column and region now holds {}.", words::count(self.quota, "cat"));
        Ok(match smallest_size(self.quota) {
            side if side > self.size() => format!("{said} That needs a size of {side} or more."),
            _ => said,
        })
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { rows: self.size(), cols: self.size() }
    }

    /// The brush that a word names.
    pub fn brush_named(word: &str) -> Option<&'static str> {
        let mut brushes =
            PALETTE.iter().map(|colour| colour.name).chain([STARTER_BRUSH, MARK_BRUSH]);
        brushes.find(|&brush| brush == usual_name(word))
    }

    /// "blue", or "blue with a starter cat".
    pub fn describe(&self, cell: Cell) -> String {
        let cell = cell.index(self.size());
        let mark = match self.has_starter(cell) {
            true => " with a starter cat",
            false => ["", ", crossed", " with a cat"][usize::from(self.mark(cell))],
        };
        let doubt = if self.is_in_doubt(cell) { ", in doubt" } else { "" };
        format!("{}{mark}{doubt}", self.colour(cell).name)
    }

    fn marked_by(&self, brush: &str) -> Vec<Cell> {
        let is_marked = |&cell: &usize| match brush {
            STARTER_BRUSH => self.has_starter(cell),
            MARK_BRUSH => self.mark(cell) > 0,
            _ => self.colour(cell).name == brush,
        };
        (0..self.colours.len()).filter(is_marked).map(|cell| Cell::at(cell, self.size())).collect()
    }

    /// "Blue: A1, B1 and A2."
    pub fn whereabouts(&self, brush: &str) -> String {
        let cells = match self.marked_by(brush) {
            none if none.is_empty() => "no cell".to_owned(),
            cells => words::short_list(cells, 40),
        };
        format!("{}: {cells}.", words::capitalised(brush))
    }

    /// "2 of 6 colours: red, 4 cells; sand, 32 cells."
    pub fn overview(&self) -> String {
        let brushes = PALETTE.iter().map(|colour| colour.name).chain([STARTER_BRUSH]);
        let used = brushes.filter(|brush| !self.marked_by(brush).is_empty());
        let each: Vec<String> = used.map(|brush| self.whereabouts(brush)).collect();
        format!("{0} by {0}. {1}", self.size(), each.join(" "))
    }

    pub fn census(&self) -> String {
        let used: Vec<String> = (PALETTE.iter())
            .map(|colour| (colour.name, self.marked_by(colour.name).len()))
            .filter(|&(_, cells)| cells > 0)
            .map(|(name, cells)| format!("{name}, {}", words::count(cells, "cell")))
            .collect();
        format!("{} of {} colours: {}.", used.len(), self.size(), used.join("; "))
    }

    pub fn colour(&self, cell: usize) -> &'static Colour {
        &PALETTE[self.colours[cell] % MAX_SIZE]
    }

    pub fn has_starter(&self, cell: usize) -> bool {
        self.starters.contains(&cell)
    }

    /// The colours on offer: as many as play may use, any that the board has, and the one in hand.
    pub fn brushes(&self) -> impl Iterator<Item = &'static Colour> {
        let is_offered = |&(at, colour): &(usize, &Colour)| {
            at < self.size() + 2 || self.colours.contains(&at) || colour.name == self.brush
        };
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
        for cells in [&mut self.starters, &mut self.cats, &mut self.crosses, &mut self.doubts] {
            let kept =
                cells.iter().map(|&cell| Cell::at(cell, old)).filter(|it| it.is_within(size, size));
            *cells = kept.map(|cell| cell.index(size)).collect();
        }
        Ok(format!("The board is now {size}×{size}."))
    }

    /// Applies the brush to cells given by name, such as `b2, a1-c2`.
    pub fn paint_named(&mut self, names: &str) -> Result<String, String> {
        let (size, mut cells) = (self.size(), Vec::new());
        for word in names.split([' ', ',', ';']).filter(|word| !word.is_empty()).take(size * size) {
            let run = self.bounds().cells(word).map_err(|misread| misread.0)?;
            cells.extend(
                run.ok_or_else(|| format!("{} is not a cell, such as b2.", words::quoted(word)))?,
            );
        }
        self.paint(cells)
    }

    /// Applies the brush to each cell once, however often it is listed.
    pub fn paint(&mut self, mut cells: Vec<Cell>) -> Result<String, String> {
        let brush = Self::brush_named(&self.brush);
        let brush =
            brush.ok_or_else(|| format!("{} is not a brush.", words::quoted(&self.brush)))?;
        if cells.is_empty() {
            return Ok(format!("Brush: {brush}."));
        }
        cells.sort_unstable();
        cells.dedup();
        let size = self.size();
        self.doubts.retain(|&cell| !cells.contains(&Cell::at(cell, size)));
        if brush == MARK_BRUSH {
            return Ok(self.step_marks(cells));
        }
        if let Some(colour) = PALETTE.iter().position(|colour| colour.name == brush) {
            cells.iter().for_each(|cell| self.colours[cell.index(size)] = colour);
            return Ok(format!("Painted {} {brush}.", words::short_list(cells, 4)));
        }
        let (removed, placed): (Vec<Cell>, Vec<Cell>) =
            cells.into_iter().partition(|cell| self.has_starter(cell.index(size)));
        self.starters.retain(|&cell| !removed.contains(&Cell::at(cell, size)));
        self.starters.extend(placed.iter().map(|cell| cell.index(size)));
        let said = [("placed at", placed), ("removed from", removed)]
            .into_iter()
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(done, cells)| format!("Starter cat {done} {}.", words::short_list(cells, 4)));
        Ok(said.collect::<Vec<_>>().join(" "))
    }
}

impl Drafts for Cats {
    const REPAIR: Option<Repairer<Self>> = Some(repair::make_unique);
    const POSITIONS: Option<Positions<Self>> = Some(position::POSITIONS);

    type Draft = Draft;

    fn blank() -> Draft {
        let sand = PALETTE.iter().position(|colour| colour.name == "sand").unwrap_or(0);
        Draft {
            colours: vec![sand; 36],
            starters: Vec::new(),
            brush: PALETTE[0].name.to_owned(),
            quota: 1,
            cats: Vec::new(),
            crosses: Vec::new(),
            doubts: Vec::new(),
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

    fn revised(old: &Draft, puzzle: &Puzzle) -> Draft {
        Draft { brush: old.brush.clone(), ..Self::draft_of(puzzle) }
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
