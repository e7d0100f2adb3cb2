//! Making a board by hand. The author draws the finished network; the scramble is kept apart from
//! it, so that the drawing can go on changing.

pub mod forms;
mod pipes;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::formats::{drawing, net_id};
use super::model::survey::Survey;
use super::model::tile::{Shape, Side, Sides, Ways};
use super::model::{Grid, Puzzle, Setup};
use super::solver::counter;
use super::{Network, generator};
use crate::puzzle::budget::Budget;
use crate::puzzle::cell::Cell;
use crate::puzzle::draft::{Drafts, Export};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Formats, Rng, Rules, Speech, words};

const BLANK_SIDE: usize = 5;
/// For the search that unscrambles a copied board. If it runs out, the tiles are left as they lie.
const UNSCRAMBLE_BUDGET: u64 = 2_000_000;

/// What a press on a tile does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Join,
    Cut,
    Wall,
    Turn,
    Clue,
    Server,
    End,
    Straight,
    Elbow,
    Tee,
    Cross,
    Blank,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub rows: usize,
    pub cols: usize,
    pub wrap: bool,
    pub loops: bool,
    /// A mask for each tile, as drawn.
    pipes: Vec<u8>,
    /// The scramble: each tile's clockwise quarter turns from the drawing to the start.
    turns: Vec<u8>,
    walls: Vec<u8>,
    clues: Vec<usize>,
    server: usize,
    pub tool: Tool,
    /// The first of the two tiles that Join, Cut and Wall need.
    pub chosen: Option<usize>,
}

impl Draft {
    fn empty(grid: Grid) -> Self {
        let none = vec![0; grid.area()];
        Self {
            rows: grid.rows,
            cols: grid.cols,
            wrap: grid.wrap,
            pipes: none.clone(),
            turns: none.clone(),
            walls: none,
            server: grid.middle(),
            ..Self::default()
        }
    }

    fn grid(&self) -> Grid {
        Grid { rows: self.rows, cols: self.cols, wrap: self.wrap }
    }

    /// The board as drawn, before any scrambling.
    pub fn network(&self) -> Result<Puzzle, String> {
        let sides = |masks: &[u8]| masks.iter().copied().map(Sides::from_mask).collect();
        let setup = Setup {
            grid: self.grid(),
            tiles: sides(&self.pipes),
            server: Some(self.server),
            fixed: self.clues.clone(),
            loops: self.loops,
            walls: sides(&self.walls),
        };
        Puzzle::new(setup).map_err(|flaw| flaw.to_string())
    }

    /// The board as a player finds it.
    fn start(&self) -> Result<Puzzle, String> {
        let mut board = self.network()?;
        for (tile, &turns) in self.turns.iter().enumerate().take(board.area()) {
            if !board.is_fixed(tile) {
                board.tiles_mut()[tile] = board.tiles()[tile].turned(turns);
            }
        }
        Ok(board)
    }

    pub fn is_scrambled(&self) -> bool {
        self.start() != self.network()
    }

    /// Makes every list fit the board, whatever was stored, so that edits may index them freely.
    pub fn tidy(&mut self) -> Result<(), String> {
        let board = self.network()?;
        let tiles = 0..board.area();
        self.pipes = board.tiles().iter().map(|pipes| pipes.mask()).collect();
        self.turns.resize(board.area(), 0);
        self.walls = tiles.clone().map(|tile| board.walls(tile).mask()).collect();
        self.clues = tiles.filter(|&tile| board.is_fixed(tile)).collect();
        self.chosen = self.chosen.filter(|&tile| tile < board.area());
        Ok(())
    }

    fn cell(&self, tile: usize) -> Cell {
        Cell::at(tile, self.cols)
    }

    fn pipes(&self, tile: usize) -> Sides {
        Sides::from_mask(self.pipes[tile])
    }

    /// A tile that was chosen for another tool is let go.
    pub fn choose_tool(&mut self, tool: Tool) {
        if tool != self.tool {
            (self.tool, self.chosen) = (tool, None);
        }
    }

    /// `cell` must be on the board.
    pub fn press(&mut self, cell: Cell) -> Result<String, String> {
        let said = self.use_tool(cell.index(self.cols));
        self.tidy()?;
        let awaits_second = self.chosen.is_some() && self.tool != Tool::Join;
        if awaits_second { Ok(said) } else { self.with_progress(&said) }
    }

    /// Uses the tool on each cell; or, if it needs two, between each and the next.
    pub fn press_along(&mut self, cells: &[Cell]) -> Result<String, String> {
        let tiles: Vec<usize> = cells.iter().map(|cell| cell.index(self.cols)).collect();
        let said: Vec<String> = match (self.tool, &tiles[..]) {
            (Tool::Join | Tool::Cut | Tool::Wall, [_, _, ..]) => {
                let mut said = Vec::new();
                for pair in tiles.windows(2) {
                    if self.side_toward(pair[0], pair[1]).is_none() {
                        let (first, second) = (self.cell(pair[0]), self.cell(pair[1]));
                        return Err(format!("{first} and {second} are not neighbours."));
                    }
                    self.chosen = Some(pair[0]);
                    said.push(self.use_tool(pair[1]));
                }
                self.chosen = None;
                said
            }
            _ => tiles.iter().map(|&tile| self.use_tool(tile)).collect(),
        };
        self.tidy()?;
        match &said[..] {
            [.., last] if said.len() > 3 => {
                self.with_progress(&format!("{} changes. {last}", said.len()))
            }
            _ => self.with_progress(&said.join(" ")),
        }
    }

    fn side_toward(&self, from: usize, to: usize) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.beside(from, side) == Some(to))
    }

    /// "elbow, north and east".
    pub fn describe(&self, cell: Cell) -> String {
        let pipes = self.pipes(cell.index(self.cols));
        if pipes.is_empty() { "blank".to_owned() } else { format!("{}, {pipes}", pipes.shape()) }
    }

    pub fn fill_the_rest(&mut self, rng: &mut Rng) -> Result<String, String> {
        let joins = words::count(self.fill(rng)?, "join");
        self.with_progress(&format!("{joins} added."))
    }

    pub fn clear(&mut self) -> String {
        *self = Self { loops: self.loops, ..Self::empty(self.grid()) };
        "The board is blank again.".to_owned()
    }

    fn use_tool(&mut self, tile: usize) -> String {
        let cell = self.cell(tile);
        match self.tool {
            Tool::Join | Tool::Cut | Tool::Wall => self.press_one_of_two(tile),
            Tool::Turn if self.pipes(tile).is_empty() => format!("{cell} has no pipe to turn."),
            Tool::Turn => self.lay(tile, self.pipes(tile).turned(1)),
            Tool::Clue if self.clues.contains(&tile) => {
                self.clues.retain(|&other| other != tile);
                format!("{cell} is no longer a clue.")
            }
            Tool::Clue => {
                self.clues.push(tile);
                format!("{cell} is a clue: it starts as drawn, and does not turn.")
            }
            Tool::Server => {
                self.server = tile;
                format!("The server is at {cell}.")
            }
            Tool::End => self.stamp(tile, 0b0001),
            Tool::Straight => self.stamp(tile, 0b0101),
            Tool::Elbow => self.stamp(tile, 0b0011),
            Tool::Tee => self.stamp(tile, 0b0111),
            Tool::Cross => self.stamp(tile, 0b1111),
            Tool::Blank => self.stamp(tile, 0),
        }
    }

    /// Lays a shape, or turns it if it is there already.
    fn stamp(&mut self, tile: usize, mask: u8) -> String {
        let (old, new) = (self.pipes(tile), Sides::from_mask(mask));
        self.lay(tile, if old.shape() == new.shape() { old.turned(1) } else { new })
    }

    fn lay(&mut self, tile: usize, pipes: Sides) -> String {
        self.pipes[tile] = pipes.mask();
        match pipes.shape() {
            Shape::Blank => format!("{} is blank.", self.cell(tile)),
            shape => format!("{}: {shape}, {pipes}.", self.cell(tile)),
        }
    }

    fn press_one_of_two(&mut self, tile: usize) -> String {
        let (cell, first) = (self.cell(tile), self.chosen.take());
        if first == Some(tile) {
            return format!("{cell} is no longer chosen.");
        }
        let toward = |first| self.side_toward(first, tile);
        let Some((first, side)) = first.and_then(|first| Some((first, toward(first)?))) else {
            self.chosen = Some(tile);
            return format!("{cell} chosen. Now press a tile next to it.");
        };
        let both = format!("{} and {cell}", self.cell(first));
        let had_wall = Sides::from_mask(self.walls[first]).has(side);
        let had_pipe = self.pipes(first).has(side) || self.pipes(tile).has(side.opposite());
        self.set_pipe(first, side, self.tool == Tool::Join);
        match self.tool {
            Tool::Join => {
                self.set_wall(first, side, false);
                // The pipe goes on from here, so a run takes one press for each tile.
                self.chosen = Some(tile);
                format!("{both} joined{}.", if had_wall { ", and their wall removed" } else { "" })
            }
            Tool::Cut if had_pipe => format!("Pipe cut between {both}."),
            Tool::Cut => format!("There is no pipe between {both}."),
            _ => {
                self.set_wall(first, side, !had_wall);
                let done = if had_wall { "removed" } else { "built" };
                let cut = if had_pipe { ", and their pipe cut" } else { "" };
                format!("Wall {done} between {both}{cut}.")
            }
        }
    }

    /// `size` is as typed, such as `7x5`.
    pub fn reshape(&mut self, size: &str, wrap: bool, loops: bool) -> Result<String, String> {
        let (cols, rows) = generator::read_size(size).map_err(|error| error.message)?;
        let grid = Grid { rows, cols, wrap }.checked().map_err(|flaw| flaw.to_string())?;
        *self = Self { loops, tool: self.tool, ..self.on_grid(grid) };
        Ok(format!("The board is {}.", Network::shape(&self.network()?)))
    }

    /// At least half of the tiles that can turn start wrong.
    pub fn scramble(&mut self, rng: &mut Rng) -> Result<String, String> {
        let board = self.network()?;
        let ways = board.ways();
        let mut free: Vec<usize> = (0..board.area()).filter(|&t| ways[t].are_several()).collect();
        if free.is_empty() {
            return Err("There is no tile to turn. Draw some pipes first.".to_owned());
        }
        // On a small board a scramble may happen to be another solution.
        for _ in 0..20 {
            rng.shuffle(&mut free);
            for (place, &tile) in free.iter().enumerate() {
                let (least, looks) = (usize::from(2 * place < free.len()), ways[tile].len());
                self.turns[tile] = (least + rng.below(looks - least)) as u8;
            }
            let start = self.start()?;
            if !Survey::new(&start, start.tiles()).is_complete() {
                break;
            }
        }
        let turned = free.iter().filter(|&&tile| self.turns[tile] != 0).count();
        Ok(format!("Scrambled: {} turned for the start.", words::count(turned, "tile")))
    }

    /// `said`, and then how much of the drawing has power.
    fn with_progress(&self, said: &str) -> Result<String, String> {
        let board = self.network()?;
        let progress = Network::progress(&board, &Network::start(&board), &Settings::default());
        Ok(format!("{said} {progress}"))
    }
}

impl Drafts for Network {
    type Draft = Draft;

    fn blank() -> Draft {
        Draft::empty(Grid { rows: BLANK_SIDE, cols: BLANK_SIDE, wrap: false })
    }

    fn draft_of(puzzle: &Puzzle) -> Draft {
        let (start, tiles) = (puzzle.tiles(), 0..puzzle.area());
        let ways = match Survey::new(puzzle, start).is_complete() {
            true => start.iter().copied().map(Ways::only).collect(),
            false => puzzle.ways(),
        };
        let solution = counter::search(puzzle, ways, 1, &mut Budget::new(UNSCRAMBLE_BUDGET)).first;
        let drawn = solution.as_deref().unwrap_or(start);
        Draft {
            loops: puzzle.allows_loops(),
            pipes: drawn.iter().map(|pipes| pipes.mask()).collect(),
            turns: tiles.clone().map(|t| drawn[t].turns_to(start[t]).unwrap_or(0)).collect(),
            walls: tiles.clone().map(|tile| puzzle.walls(tile).mask()).collect(),
            clues: tiles.filter(|&tile| puzzle.is_fixed(tile)).collect(),
            server: puzzle.server(),
            ..Draft::empty(puzzle.grid())
        }
    }

    fn finish(draft: &Draft) -> Result<Puzzle, String> {
        let puzzle = draft.start()?;
        if puzzle.tiles().iter().all(|pipes| pipes.is_empty()) {
            return Err("There are no pipes yet. Join some tiles, or press Fill the rest.".into());
        }
        Ok(puzzle)
    }

    fn exports(puzzle: &Puzzle) -> Vec<Export> {
        let id = net_id::write(puzzle).map(|text| Export { name: "Net ID", text });
        [Export { name: "Text", text: drawing::write(puzzle) }].into_iter().chain(id).collect()
    }
}
