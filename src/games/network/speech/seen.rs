//! A position with all that is worked out from it, and the words for its tiles and their moves.

use super::questions::Overview;
use super::{MOST_LISTED, edge_marks, questions};
use crate::games::network::edges::{self};
use crate::games::network::model::survey::Survey;
use crate::games::network::model::tile::{Shape, Side, Sides};
use crate::games::network::model::{Mode, Puzzle};
use crate::games::network::rules::TileState;
use crate::puzzle::cell::column_letter;
use crate::puzzle::style::Style;
use crate::puzzle::{Marks, words};

/// A move of more tiles than this is told by kind, and not tile by tile.
pub(super) const MOST_TOLD_SINGLY: usize = 2;

/// The names of one, two and three quarter turns clockwise.
pub(super) const TURNS: [&str; 3] = ["right", "half round", "left"];

/// A position, with everything that is worked out from it.
pub struct Seen<'a> {
    pub puzzle: &'a Puzzle,
    pub(super) marks: &'a Marks,
    pub pipes: Vec<Sides>,
    pub survey: Survey,
    /// For each part of the survey, whether the player has had a hand in it.
    is_touched: Vec<bool>,
}

impl<'a> Seen<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: &'a Marks) -> Self {
        let pipes = puzzle.pipes(marks);
        let survey = Survey::new(puzzle, &pipes);
        let mut is_touched = vec![false; pipes.len()];
        for tile in (0..pipes.len()).filter(|&tile| marks[tile] != 0) {
            is_touched[survey.part(tile)] = true;
        }
        Self { puzzle, marks, survey, pipes, is_touched }
    }

    /// A loop or an island that the scramble happened to make is no error of the player's.
    pub fn shows_loop(&self, tile: usize) -> bool {
        self.survey.is_in_loop(tile) && self.is_touched[self.survey.part(tile)]
    }

    pub fn shows_island(&self, tile: usize) -> bool {
        self.survey.is_sealed_off(tile) && self.is_touched[self.survey.part(tile)]
    }

    pub fn state(&self, tile: usize) -> TileState {
        TileState::of(self.marks[tile])
    }

    /// The sides of a tile that the player has marked with a pipe, or with none.
    pub fn marked(&self, tile: usize, has_pipe: bool) -> Sides {
        edges::marked_sides(self.puzzle, self.marks, tile, has_pipe)
    }

    /// A tile's label, short of its name: "elbow, south and west, powered".
    pub fn features(&self, tile: usize) -> String {
        let (puzzle, survey) = (self.puzzle, &self.survey);
        let (pipes, loose, walls) = (self.pipes[tile], survey.loose(tile), puzzle.walls(tile));
        let power = match survey.is_powered(tile) {
            _ if tile == puzzle.server() => "server",
            true => "powered",
            false => "unpowered",
        };
        let mut text = match pipes.shape() {
            Shape::Blank if tile == puzzle.server() => "blank, server".to_owned(),
            Shape::Blank => "blank".to_owned(),
            shape => format!("{shape}, {pipes}, {power}"),
        };
        if !loose.is_empty() {
            text += &match loose == pipes {
                true if pipes.len() == 1 => ", loose".to_owned(),
                true => ", all loose".to_owned(),
                false => format!(", loose {loose}"),
            };
        }
        for (applies, word) in [
            (self.shows_loop(tile), ", in a loop"),
            (self.shows_island(tile) && !pipes.is_empty(), ", sealed off"),
            (self.state(tile).locked, ", locked"),
            (puzzle.is_fixed(tile), ", fixed"),
        ] {
            if applies {
                text += word;
            }
        }
        if !walls.is_empty() {
            text += &format!(", wall {walls}");
        }
        for (has_pipe, mark) in [(true, "pipe"), (false, "no pipe")] {
            let sides = self.marked(tile, has_pipe);
            text.extend((!sides.is_empty()).then(|| format!(", marked {mark} {sides}")));
        }
        text
    }

    pub(super) fn tiles(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.pipes.len()).filter(|&tile| wanted(tile)).collect()
    }

    pub(super) fn cells(&self, tiles: &[usize], most: usize) -> String {
        words::short_list(tiles.iter().map(|&tile| self.puzzle.cell(tile)), most)
    }

    /// The tiles that an overview is about, in the order in which it tells them.
    pub(super) fn listed(&self, topic: Overview) -> Vec<usize> {
        let (puzzle, survey) = (self.puzzle, &self.survey);
        let mut tiles = self.tiles(|tile| match topic {
            Overview::Loose => !survey.loose(tile).is_empty(),
            Overview::Unpowered => !survey.is_powered(tile),
            Overview::Powered => survey.is_powered(tile),
            Overview::Locked => self.state(tile).locked,
            Overview::Unlocked => !self.state(tile).locked && !puzzle.is_fixed(tile),
            Overview::Clues => puzzle.is_fixed(tile),
            Overview::Loops => survey.is_in_loop(tile),
            Overview::Islands => survey.is_sealed_off(tile),
            Overview::Walls => !self.own_walls(tile).is_empty(),
            Overview::Server => tile == puzzle.server(),
            Overview::Edges => false,
        });
        // The loose ends on the powered network are where it can grow.
        tiles.sort_by_key(|&tile| topic == Overview::Loose && !survey.is_powered(tile));
        tiles
    }

    /// Each wall is told once, by the tile to its west or its north.
    pub(super) fn own_walls(&self, tile: usize) -> Sides {
        self.puzzle.walls(tile) & Sides::from_iter([Side::East, Side::South])
    }

    /// Lists the tiles in some state, as in "3 tiles unpowered: A1, B1 and C3."
    pub(super) fn roll(&self, state: &str, most: usize, topic: Overview) -> String {
        match self.listed(topic).as_slice() {
            [] => format!("No tile is {state}."),
            tiles => format!(
                "{} {state}: {}.",
                words::count(tiles.len(), "tile"),
                self.cells(tiles, most)
            ),
        }
    }

    /// Lists some sides of each tile, as in "B2 north and east; C3 west."
    pub(super) fn sides_by_tile(
        &self,
        mut tiles: Vec<usize>,
        most: usize,
        sides: impl Fn(usize) -> Sides,
    ) -> String {
        // Naming one more tile is shorter than counting it.
        let more = if tiles.len() > most + 1 { tiles.split_off(most).len() } else { 0 };
        let each = tiles.iter().map(|&tile| format!("{} {}", self.puzzle.cell(tile), sides(tile)));
        let more = (more > 0).then(|| format!("and on {}", words::count(more, "more tile")));
        each.chain(more).collect::<Vec<_>>().join("; ")
    }

    pub(super) fn loose_ends(&self, most: usize) -> String {
        let survey = &self.survey;
        let tiles = self.listed(Overview::Loose);
        if tiles.is_empty() {
            return "No loose ends.".to_owned();
        }
        let list = self.sides_by_tile(tiles, most, |tile| survey.loose(tile));
        format!("{}, powered first: {list}.", words::count(survey.loose_ends(), "loose end"))
    }

    pub(super) fn walls(&self, most: usize) -> String {
        match self.listed(Overview::Walls) {
            tiles if tiles.is_empty() => "No walls.".to_owned(),
            tiles => {
                format!("Walls: {}.", self.sides_by_tile(tiles, most, |tile| self.own_walls(tile)))
            }
        }
    }

    pub(super) fn islands(&self) -> String {
        let islands = self.survey.islands();
        let each: Vec<String> = islands.iter().map(|island| self.cells(island, 6)).collect();
        match each.len() {
            0 => "No islands.".to_owned(),
            count => format!("{} sealed off: {}.", words::count(count, "island"), each.join("; ")),
        }
    }

    /// The answer to a question about the whole board.
    pub(super) fn overview(&self, topic: Overview, most: usize) -> String {
        let puzzle = self.puzzle;
        match topic {
            Overview::Loose => self.loose_ends(most),
            Overview::Unpowered => self.roll("unpowered", most, topic),
            Overview::Powered => self.roll("powered", most, topic),
            Overview::Locked => self.roll("locked", most, topic),
            Overview::Unlocked => self.roll("unlocked", most, topic),
            Overview::Clues => self.roll("fixed", most, topic),
            Overview::Loops if puzzle.allows_loops() => {
                "Loops are allowed on this board.".to_owned()
            }
            Overview::Loops => self.roll("in a loop", most, topic),
            Overview::Islands => self.islands(),
            Overview::Walls => self.walls(most),
            Overview::Edges => edge_marks::list(puzzle, self.marks, most),
            Overview::Server => format!("The server is at {}.", puzzle.cell(puzzle.server())),
        }
    }

    /// Gives the overviews that apply.
    pub(super) fn overviews(&self, topics: &[(Overview, bool)]) -> Vec<String> {
        let wanted = topics.iter().filter(|(_, applies)| *applies);
        wanted.map(|&(topic, _)| self.overview(topic, MOST_LISTED)).collect()
    }

    pub(super) fn has_clues(&self) -> bool {
        (0..self.puzzle.area()).any(|tile| self.puzzle.is_fixed(tile))
    }

    pub(super) fn clues_and_walls(&self) -> Vec<String> {
        self.overviews(&[
            (Overview::Clues, self.has_clues()),
            (Overview::Walls, self.puzzle.has_walls()),
            (Overview::Edges, self.marks.annotations().next().is_some()),
        ])
    }

    /// What is special about the board, in a few sentences.
    pub(super) fn introduction(&self) -> String {
        let (puzzle, grid) = (self.puzzle, self.puzzle.grid());
        let edges = if grid.wrap { "The edges wrap round." } else { "The edges are solid." };
        let loops = if puzzle.mode() == Mode::Classic { "Loops are allowed." } else { "No loops." };
        let server = puzzle.cell(puzzle.server());
        format!(
            "{} columns and {} rows. The server is at {server}. {edges} {loops}",
            grid.cols, grid.rows
        )
    }

    /// What happened to one tile since `old`, in words that cannot be taken for an answer.
    pub(super) fn change(&self, old: &Self, tile: usize, style: Style) -> String {
        let (cell, pipes) = (self.puzzle.cell(tile), self.pipes[tile]);
        let has_turned = old.state(tile).turns != self.state(tile).turns;
        let points = style.pick(format!("points {pipes}"), questions::as_typed(pipes));
        match (has_turned, old.state(tile).locked, self.state(tile).locked) {
            (true, false, true) => format!("{cell} now {points}, locked."),
            (true, true, false) => format!("{cell} now {points}, unlocked."),
            (true, ..) => format!("{cell} now {points}."),
            (false, _, true) if !style.is_short() => format!("Locked {cell}, pointing {pipes}."),
            (false, _, true) => format!("{cell} now locked."),
            (false, _, false) => {
                style.pick(format!("Unlocked {cell}."), format!("{cell} now unlocked."))
            }
        }
    }

    /// Counts the quarter turns clockwise that a tile has made since `old`.
    pub(super) fn turns_since(&self, old: &Self, tile: usize) -> usize {
        usize::from((4 + self.state(tile).turns - old.state(tile).turns) % 4)
    }

    pub(super) fn changes_by_kind(&self, old: &Self, style: Style) -> Vec<String> {
        let turned = [1, 2, 3].map(|by| {
            ("Turned", self.tiles(|tile| self.turns_since(old, tile) == by), TURNS[by - 1])
        });
        let locked = self.tiles(|tile| !old.state(tile).locked && self.state(tile).locked);
        let unlocked = self.tiles(|tile| old.state(tile).locked && !self.state(tile).locked);
        let which = |tiles: &[usize]| style.pick(self.cells(tiles, 5), tiles.len().to_string());
        (turned.into_iter().chain([("Locked", locked, ""), ("Unlocked", unlocked, "")]))
            .filter(|(_, tiles, _)| !tiles.is_empty())
            .map(|(verb, tiles, way)| {
                format!("{verb} {} {way}", which(&tiles)).trim_end().to_owned() + "."
            })
            .collect()
    }

    /// Loops and islands that have come or gone since `old`.
    pub(super) fn alarms(&self, old: &Self) -> Vec<String> {
        let mut alarms = Vec::new();
        let mut compare = |holds: fn(&Survey, usize) -> bool, came: &str, went: &str| {
            let new = self.tiles(|tile| holds(&self.survey, tile) && !holds(&old.survey, tile));
            let gone = self.tiles(|tile| !holds(&self.survey, tile) && holds(&old.survey, tile));
            if !new.is_empty() {
                alarms.push(format!("{came} {}.", self.cells(&new, 4)));
            } else if !gone.is_empty() {
                alarms.push(went.to_owned());
            }
        };
        compare(Survey::is_in_loop, "Loop through", "Loop broken.");
        compare(Survey::is_sealed_off, "Sealed off:", "Island opened.");
        alarms
    }

    /// Three characters for each tile, in heavy lines where the power reaches.
    pub(super) fn picture(&self) -> String {
        let grid = self.puzzle.grid();
        let letters: String =
            (0..grid.cols).map(|col| format!(" {} ", column_letter(col))).collect();
        let mut text = format!("   {}\n", letters.trim_end());
        for row in 0..grid.rows {
            let mut line = format!("{:>2} ", row + 1);
            for tile in row * grid.cols..(row + 1) * grid.cols {
                let (pipes, heavy) = (self.pipes[tile], self.survey.is_powered(tile));
                let arm = |side| {
                    if !pipes.has(side) {
                        ' '
                    } else if heavy {
                        '━'
                    } else {
                        '─'
                    }
                };
                line.extend([arm(Side::West), pipes.glyph(heavy), arm(Side::East)]);
            }
            text += line.trim_end();
            text.push('\n');
        }
        text
    }
}
