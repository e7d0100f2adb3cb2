//! The board in words: labels, the status line, answers to questions, and a drawing in text.

mod commands;
mod conversation;
mod edge_marks;
mod questions;
mod request;

use super::Network;
use super::edges::{self, Edge};
use super::model::survey::Survey;
use super::model::tile::{Shape, Side, Sides};
use super::model::{Mode, Puzzle};
use super::rules::TileState;
use crate::puzzle::cell::column_letter;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::{Change, Marks, Section, Slot, Speech, words};
use questions::{Overview, Question};

/// More than this many tiles in one answer are too many to hold by ear.
const MOST_LISTED: usize = 20;
/// A move of more tiles than this is told by kind, and not tile by tile.
const MOST_TOLD_SINGLY: usize = 2;
/// The names of one, two and three quarter turns clockwise.
const TURNS: [&str; 3] = ["right", "half round", "left"];
/// On a larger board the list of tiles would make every page too heavy for a slow link.
const MOST_TILES_IN_WORDS: usize = 400;

/// A position, with everything that is worked out from it.
pub struct Seen<'a> {
    pub puzzle: &'a Puzzle,
    marks: &'a Marks,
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

    fn tiles(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.pipes.len()).filter(|&tile| wanted(tile)).collect()
    }

    fn cells(&self, tiles: &[usize], most: usize) -> String {
        words::short_list(tiles.iter().map(|&tile| self.puzzle.cell(tile)), most)
    }

    /// The tiles that an overview is about, in the order in which it tells them.
    fn listed(&self, topic: Overview) -> Vec<usize> {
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
    fn own_walls(&self, tile: usize) -> Sides {
        self.puzzle.walls(tile) & Sides::from_iter([Side::East, Side::South])
    }

    /// Lists the tiles in some state, as in "3 tiles unpowered: A1, B1 and C3."
    fn roll(&self, state: &str, most: usize, topic: Overview) -> String {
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
    fn sides_by_tile(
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

    fn loose_ends(&self, most: usize) -> String {
        let survey = &self.survey;
        let tiles = self.listed(Overview::Loose);
        if tiles.is_empty() {
            return "No loose ends.".to_owned();
        }
        let list = self.sides_by_tile(tiles, most, |tile| survey.loose(tile));
        format!("{}, powered first: {list}.", words::count(survey.loose_ends(), "loose end"))
    }

    fn walls(&self, most: usize) -> String {
        match self.listed(Overview::Walls) {
            tiles if tiles.is_empty() => "No walls.".to_owned(),
            tiles => {
                format!("Walls: {}.", self.sides_by_tile(tiles, most, |tile| self.own_walls(tile)))
            }
        }
    }

    fn islands(&self) -> String {
        let islands = self.survey.islands();
        let each: Vec<String> = islands.iter().map(|island| self.cells(island, 6)).collect();
        match each.len() {
            0 => "No islands.".to_owned(),
            count => format!("{} sealed off: {}.", words::count(count, "island"), each.join("; ")),
        }
    }

    /// The answer to a question about the whole board.
    fn overview(&self, topic: Overview, most: usize) -> String {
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
    fn overviews(&self, topics: &[(Overview, bool)]) -> Vec<String> {
        let wanted = topics.iter().filter(|(_, applies)| *applies);
        wanted.map(|&(topic, _)| self.overview(topic, MOST_LISTED)).collect()
    }

    fn has_clues(&self) -> bool {
        (0..self.puzzle.area()).any(|tile| self.puzzle.is_fixed(tile))
    }

    fn clues_and_walls(&self) -> Vec<String> {
        self.overviews(&[
            (Overview::Clues, self.has_clues()),
            (Overview::Walls, self.puzzle.has_walls()),
            (Overview::Edges, self.marks.annotations().next().is_some()),
        ])
    }

    /// What is special about the board, in a few sentences.
    fn introduction(&self) -> String {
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
    fn change(&self, old: &Self, tile: usize, style: Style) -> String {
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
    fn turns_since(&self, old: &Self, tile: usize) -> usize {
        usize::from((4 + self.state(tile).turns - old.state(tile).turns) % 4)
    }

    fn changes_by_kind(&self, old: &Self, style: Style) -> Vec<String> {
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
    fn alarms(&self, old: &Self) -> Vec<String> {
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
    fn picture(&self) -> String {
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

fn bounds(puzzle: &Puzzle) -> Bounds {
    Bounds { rows: puzzle.grid().rows, cols: puzzle.grid().cols }
}

impl Speech for Network {
    const EXAMPLES: &'static [Example] = commands::EXAMPLES;
    const SHORTCUTS: &'static [Shortcut] = commands::SHORTCUTS;

    type Question = Question;
    type Vocabulary = ();

    fn rules(_puzzle: &Puzzle) -> [String; 2] {
        [
            "Turn the tiles until every pipe meets another and all are joined to the server. An end has \
            one pipe, a straight and an elbow two, and a tee three. No pipe may face a wall or the \
            border, and most boards allow no loops. Lock the tiles that you are sure of, as in “a1 south \
            east lock”. “Next” then finds a tile to work on, and says what its neighbours demand.",
            "Join every tile to the server, with no loose ends. Most boards allow no loops.",
        ].map(str::to_owned)
    }

    fn vocabulary(_puzzle: &Puzzle) {}

    fn coordinates(puzzle: &Puzzle) -> Option<Bounds> {
        Some(bounds(puzzle))
    }

    fn piece(_vocabulary: &(), _before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        Ok(commands::piece(words))
    }

    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        let mut changes =
            Seen::new(puzzle, after).changes_by_kind(&Seen::new(puzzle, before), style);
        changes.extend(edge_marks::changes(puzzle, before, after));
        if changes.is_empty() { "Nothing changed.".to_owned() } else { changes.join(" ") }
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        let (old, new) = (Seen::new(puzzle, before), Seen::new(puzzle, after));
        let turned = new.tiles(|tile| new.turns_since(&old, tile) > 0);
        let told = turned.iter().filter(|_| turned.len() <= MOST_TOLD_SINGLY);
        told.map(|&tile| new.change(&old, tile, Style::of(settings)))
            .chain(new.alarms(&old))
            .collect()
    }

    /// How a tile lies now matters most, so that comes before the way that it turned.
    fn describe(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> String {
        let (style, changes) = (Style::of(settings), before.changes_to(after));
        let (old, new) = (Seen::new(puzzle, before), Seen::new(puzzle, after));
        let told = |&change: &Change| {
            let Slot(tile) = change.slot;
            if let Some(edge) = Edge::in_slot(puzzle, change.slot) {
                return edge_marks::told(puzzle, edge, Edge::says(change.to));
            }
            let turn = match (style, new.turns_since(&old, tile)) {
                (_, 0) => String::new(),
                (Style::Full, 2) => " It turned half round.".to_owned(),
                (Style::Full, by) => format!(" It turned {} by a quarter.", TURNS[by - 1]),
                (_, 2) => " Turned half.".to_owned(),
                (_, by) => format!(" Turned {}.", TURNS[by - 1]),
            };
            new.change(&old, tile, style) + &turn
        };
        let sentences = match changes.len() {
            1..=MOST_TOLD_SINGLY => changes.iter().map(told).collect(),
            _ => vec![Self::name_move(puzzle, before, after, style)],
        };
        [sentences, new.alarms(&old)].concat().join(" ")
    }

    /// Another tile must be turned and locked just as the last one was.
    fn corrects(puzzle: &Puzzle, before: &Marks, old: Change, new: Change) -> bool {
        if let are_edges @ ([true, _] | [_, true]) =
            [old, new].map(|it| Edge::in_slot(puzzle, it.slot).is_some())
        {
            return are_edges == [true; 2] && (old.slot == new.slot || old.to == new.to);
        }
        let [(old_turn, old_lock), (new_turn, new_lock)] = [old, new].map(|change| {
            let (from, to) = (TileState::of(before[change.slot]), TileState::of(change.to));
            ((4 + to.turns - from.turns) % 4, (from.locked, to.locked))
        });
        old_lock == new_lock && (old.slot == new.slot || old_turn == new_turn)
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> String {
        let survey = Seen::new(puzzle, marks).survey;
        let (powered, all) = (survey.powered(), puzzle.area());
        match survey.loose_ends() {
            _ if powered < all => format!("{powered} of {all} tiles powered."),
            _ if survey.has_forbidden_loop() => {
                format!("All {all} tiles powered, but with a loop.")
            }
            0 => format!("All {all} tiles powered."),
            loose => {
                format!("All {all} tiles powered, but with {}.", words::count(loose, "loose end"))
            }
        }
    }

    fn command(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        _settings: &Settings,
    ) -> Result<Typed<Question>, Misread> {
        commands::read(puzzle, marks, phrase)
    }

    fn reply(
        puzzle: &Puzzle,
        marks: &Marks,
        question: &Question,
        settings: &Settings,
    ) -> Option<String> {
        questions::reply(&Seen::new(puzzle, marks), question, Style::of(settings))
    }

    fn verdict(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        question: &Question,
        _settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(&Seen::new(puzzle, marks), phrase, question).map(Verdict::from)
    }

    fn antecedent(
        puzzle: &Puzzle,
        marks: &Marks,
        last: Last<'_, Question>,
        settings: &Settings,
    ) -> Antecedent<Question> {
        let seen = Seen::new(puzzle, marks);
        match last {
            Last::Move { before, was_pointed } => {
                conversation::after_move(&seen, before, was_pointed)
            }
            Last::Question(question) => {
                conversation::after_question(&seen, question, Style::of(settings))
            }
        }
    }

    fn in_words(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> Vec<Section> {
        let view = Seen::new(puzzle, marks);
        let layout = std::iter::once(view.introduction()).chain(view.clues_and_walls()).collect();
        let state = [
            (Overview::Powered, true),
            (Overview::Loose, true),
            (Overview::Loops, view.survey.has_forbidden_loop()),
            (Overview::Islands, !view.survey.islands().is_empty()),
            (Overview::Locked, true),
        ];
        // The labels of the board say the rest; here a row is short enough to take in at once.
        let tile = |tile: usize| {
            let pipes = view.pipes[tile];
            format!("{} {} {pipes}", column_letter(puzzle.cell(tile).col), pipes.shape())
        };
        let row = |row: usize| {
            let cols = puzzle.grid().cols;
            let tiles: Vec<String> = (row * cols..(row + 1) * cols).map(tile).collect();
            format!("Row {}: {}.", row + 1, tiles.join("; "))
        };
        let rows = match puzzle.area() <= MOST_TILES_IN_WORDS {
            true => (0..puzzle.grid().rows).map(row).collect(),
            false => {
                vec!["Too many to list. Type “row 1” or “column a” to read a line.".to_owned()]
            }
        };
        vec![
            Section::new("Layout", layout),
            Section::new("The network so far", view.overviews(&state)),
            Section::new("Tiles", rows),
        ]
    }

    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        let view = Seen::new(puzzle, marks);
        let wraps = if puzzle.grid().wrap { " The edges wrap round." } else { "" };
        let server = puzzle.cell(puzzle.server());
        let mut text =
            format!("{}\nHeavy lines are powered from {server}.{wraps}\n", view.picture());
        text.extend(view.clues_and_walls().into_iter().map(|line| line + "\n"));
        text
    }
}
