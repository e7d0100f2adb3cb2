//! Answers that read the board aloud. They tell what it shows, and never what follows from it.

use serde::{Deserialize, Serialize};

use super::{MOST_LISTED, Seen, edge_marks};
use crate::games::network::model::tile::{Shape, Side, Sides};
use crate::puzzle::cell::column_letter;
use crate::puzzle::style::{BRAILLE_WIDTH, Style};
use crate::puzzle::words::{self, capitalised};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    #[default]
    Board,
    Tiles(Vec<usize>),
    Needs(Vec<usize>),
    Around(usize),
    /// The tiles to work on next, going on from this one if it is given.
    Next(Option<usize>),
    Lines {
        are_rows: bool,
        only_shapes: bool,
        lines: Vec<usize>,
    },
    Shape(Shape),
    Overview(Overview),
    /// The tiles that are joined to this one as they lie.
    Branch(usize),
    /// Whether two tiles are joined as they lie.
    Joined(usize, usize),
    /// Why the board is not solved.
    Unsolved,
    /// A list from where an earlier answer stopped, after so many entries.
    More(Listing, usize),
}

/// A list that an answer may cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listing {
    Overview(Overview),
    /// The unlocked tiles of a shape.
    Shape(Shape),
    Branch(usize),
}

impl Listing {
    pub fn entries(self, seen: &Seen<'_>, style: Style) -> Vec<String> {
        let (puzzle, survey) = (seen.puzzle, &seen.survey);
        let cell = |tile: usize| puzzle.cell(tile).to_string();
        let loose = |tile: usize| format!("{} {}", puzzle.cell(tile), as_typed(survey.loose(tile)));
        let each = |tiles: Vec<usize>, name: &dyn Fn(usize) -> String| {
            tiles.into_iter().map(name).collect()
        };
        let branch =
            |root: usize, tile| root < puzzle.area() && survey.part(tile) == survey.part(root);
        match self {
            Self::Overview(Overview::Edges) => edge_marks::names(puzzle, seen.marks),
            Self::Overview(Overview::Loose) => each(seen.listed(Overview::Loose), &loose),
            Self::Overview(Overview::Walls) => each(seen.listed(Overview::Walls), &|it| {
                format!("{} {}", cell(it), as_typed(seen.own_walls(it)))
            }),
            Self::Overview(topic) => each(seen.listed(topic), &cell),
            Self::Shape(shape) => each(
                seen.tiles(|it| seen.pipes[it].shape() == shape && !seen.is_settled(it)),
                &cell,
            ),
            Self::Branch(root) if style.is_short() => {
                each(seen.tiles(|it| branch(root, it) && !survey.loose(it).is_empty()), &loose)
            }
            Self::Branch(root) => each(seen.tiles(|it| branch(root, it)), &cell),
        }
    }

    /// How many entries one answer has.
    fn most(self, style: Style) -> usize {
        style.pick(MOST_LISTED, if matches!(self, Self::Shape(_)) { 2 * FEW } else { FEW })
    }

    /// How many entries have been heard after one more answer. It is `None` if that is all of them.
    pub fn heard_after(self, seen: &Seen<'_>, heard: usize, style: Style) -> Option<usize> {
        let heard = heard.saturating_add(self.most(style));
        // An answer names one more entry sooner than count it.
        let is_cut = self.entries(seen, style).len() > heard.saturating_add(1);
        (is_cut && self != Self::Overview(Overview::Islands)).then_some(heard)
    }
}

/// A question about the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overview {
    Loose,
    Unpowered,
    Powered,
    Locked,
    Unlocked,
    Clues,
    Loops,
    Islands,
    Walls,
    Server,
    Edges,
}

/// How many tiles a short answer lists.
const FEW: usize = 3;

/// Lists sides with no comma, as in "north east", so that they can be typed.
pub fn as_typed(sides: Sides) -> String {
    sides.iter().map(Side::name).collect::<Vec<_>>().join(" ")
}

pub fn reply(seen: &Seen<'_>, question: &Question, style: Style) -> Option<String> {
    let (reader, grid) = (BoardReader { seen, style }, seen.puzzle.grid());
    let each = |tiles: &[usize], read: &dyn Fn(usize) -> String| {
        words::each(tiles, |&tile| (tile < grid.area()).then(|| read(tile)))
    };
    match *question {
        Question::Tiles(ref tiles) => each(tiles, &|tile| reader.tile(tile)),
        Question::Needs(ref tiles) => each(tiles, &|tile| reader.needs(tile)),
        Question::Around(tile) => each(&[tile], &|tile| reader.around(tile)),
        Question::Branch(tile) => each(&[tile], &|tile| reader.branch(tile)),
        Question::Joined(one, other) => {
            (one.max(other) < grid.area()).then(|| reader.joined(one, other))
        }
        Question::Unsolved => Some(reader.unsolved()),
        Question::More(listing, heard) => {
            let rest = listing.entries(seen, style).into_iter().skip(heard);
            Some(words::short_list(rest, listing.most(style)))
                .filter(|rest| !rest.is_empty())
                .map(|rest| rest + ".")
        }
        Question::Next(after) => Some(reader.next(after)),
        Question::Lines { are_rows, only_shapes, ref lines } => {
            reader.lines(are_rows, lines, only_shapes || style.is_short())
        }
        Question::Shape(shape) => Some(reader.of_shape(shape)),
        Question::Board if style == Style::Braille => Some(reader.letters()),
        Question::Board => reader.board(),
        Question::Overview(Overview::Server) if style.is_short() => {
            Some(format!("{}.", seen.puzzle.cell(seen.puzzle.server())))
        }
        Question::Overview(topic) => Some(seen.overview(topic, style.pick(MOST_LISTED, FEW))),
    }
}

impl Seen<'_> {
    pub fn is_settled(&self, tile: usize) -> bool {
        self.state(tile).locked || self.puzzle.is_fixed(tile)
    }

    /// The tiles that “next” tells of.
    pub(super) fn next_tiles(&self, after: Option<usize>, style: Style) -> Vec<usize> {
        BoardReader { seen: self, style }.next_tiles(after)
    }
}

struct BoardReader<'a> {
    seen: &'a Seen<'a>,
    style: Style,
}

impl BoardReader<'_> {
    fn is_settled(&self, tile: usize) -> bool {
        self.seen.is_settled(tile)
    }

    fn joined(&self, one: usize, other: usize) -> String {
        let (seen, puzzle) = (self.seen, self.seen.puzzle);
        let meets =
            |(side, beyond): (Side, usize)| beyond == other && !seen.survey.loose(one).has(side);
        let [first, second] = [one, other].map(|tile| puzzle.cell(tile));
        let how = match seen.survey.part(one) == seen.survey.part(other) {
            _ if puzzle.beyond(one, seen.pipes[one]).any(meets) => {
                self.style.pick("are joined by a pipe between them", "meet")
            }
            true => {
                self.style.pick("are joined by way of other tiles, as they lie", "join indirectly")
            }
            false => self.style.pick("are not joined, as the tiles lie", "are apart"),
        };
        format!("{first} and {second} {how}.")
    }

    /// Every rule that the pipes break, with the first few tiles that break it.
    fn unsolved(&self) -> String {
        let (seen, survey) = (self.seen, &self.seen.survey);
        let faults = [
            (Overview::Loops, survey.has_forbidden_loop()),
            (Overview::Islands, !survey.islands().is_empty() && !self.style.is_short()),
            (Overview::Unpowered, survey.has_unpowered_tile()),
            (Overview::Loose, survey.has_loose_end()),
        ];
        let told = faults.into_iter().filter(|fault| fault.1).take(self.style.pick(4, 1));
        words::each(told, |(topic, _)| Some(seen.overview(topic, self.style.pick(6, FEW))))
            .unwrap_or_else(|| "Nothing is wrong.".to_owned())
    }

    /// Reads a tile briefly, as in "B1 elbow south west, locked". Power is told only where there is
    /// some.
    fn outline(&self, tile: usize) -> String {
        let (seen, pipes) = (self.seen, self.seen.pipes[tile]);
        let power = match seen.survey.is_powered(tile) {
            _ if tile == seen.puzzle.server() => ", server",
            true if !self.style.is_short() => ", powered",
            _ => "",
        };
        let hold = match (seen.puzzle.is_fixed(tile), seen.state(tile).locked) {
            (true, _) => ", fixed",
            (_, true) => ", locked",
            _ => "",
        };
        let lie = format!("{} {}", pipes.shape(), as_typed(pipes));
        format!("{} {}{power}{hold}", seen.puzzle.cell(tile), lie.trim_end())
    }

    fn tile(&self, tile: usize) -> String {
        match self.style.is_short() {
            true => self.outline(tile) + ".",
            false => format!("{}: {}.", self.seen.puzzle.cell(tile), self.seen.features(tile)),
        }
    }

    fn around(&self, tile: usize) -> String {
        let puzzle = self.seen.puzzle;
        let side = |side: Side| {
            let what = match puzzle.across(tile, side) {
                Some(other) if self.style.is_short() => return Some(self.tile(other)),
                Some(other) => self.tile(other),
                None if self.style.is_short() && puzzle.walls(tile).is_empty() => return None,
                None if puzzle.walls(tile).has(side) => "a wall.".to_owned(),
                None => "the border.".to_owned(),
            };
            Some(format!("{}, {what}", capitalised(side.name())))
        };
        let sides: Vec<String> = Side::ALL.into_iter().filter_map(side).collect();
        if sides.is_empty() { "No neighbours.".to_owned() } else { sides.join(" ") }
    }

    fn branch(&self, tile: usize) -> String {
        let (seen, survey, most) =
            (self.seen, &self.seen.survey, self.style.pick(MOST_LISTED, FEW));
        let joined = seen.tiles(|other| survey.part(other) == survey.part(tile));
        let open: Vec<usize> =
            joined.iter().copied().filter(|&it| !survey.loose(it).is_empty()).collect();
        let open = match open.is_empty() {
            true => "No open pipe".to_owned(),
            false => format!("Open: {}", seen.sides_by_tile(open, most, |it| survey.loose(it))),
        };
        let (count, power) = (
            words::count(joined.len(), "tile"),
            if survey.is_powered(tile) { "powered" } else { "unpowered" },
        );
        match self.style.is_short() {
            true => format!("{count}. {open}."),
            false => format!(
                "The branch of {} has {count}, {power}: {}. {open}.",
                seen.puzzle.cell(tile),
                seen.cells(&joined, most)
            ),
        }
    }

    /// The sides on which a settled neighbour or a mark demands a pipe, and those on which none can be.
    fn demands(&self, tile: usize) -> (Sides, Sides) {
        let demand = |side: Side| match self.seen.puzzle.across(tile, side) {
            Some(other) if self.is_settled(other) || self.seen.pipes[other].is_empty() => {
                Some(self.seen.pipes[other].has(side.opposite()))
            }
            Some(_) => None,
            None => Some(false),
        };
        let sides = |pipe| -> Sides {
            Side::ALL.into_iter().filter(|&side| demand(side) == Some(pipe)).collect()
        };
        let demands = |pipe| sides(pipe) | self.seen.marked(tile, pipe);
        (demands(true), demands(false))
    }

    /// Says what its neighbours demand of a tile, as in "B1 elbow: west needed, east blocked."
    fn needs(&self, tile: usize) -> String {
        let (needed, blocked) = self.demands(tile);
        let told = [(needed, "needed"), (blocked, "blocked")]
            .into_iter()
            .filter(|(sides, _)| !sides.is_empty());
        let told: Vec<String> = told
            .map(|(sides, word)| {
                format!("{} {word}", self.style.pick(sides.to_string(), as_typed(sides)))
            })
            .collect();
        let told = if told.is_empty() { "no demands".to_owned() } else { told.join(", ") };
        let locked = if self.is_settled(tile) { ", locked" } else { "" };
        format!(
            "{} {}{locked}: {told}.",
            self.seen.puzzle.cell(tile),
            self.seen.pipes[tile].shape()
        )
    }

    /// The unlocked tiles with most demands on them, first those beside a lock or an edge mark. `after` is
    /// one to go on from.
    fn next_tiles(&self, after: Option<usize>) -> Vec<usize> {
        let (seen, puzzle) = (self.seen, self.seen.puzzle);
        let mut open = seen.tiles(|tile| !self.is_settled(tile) && !seen.pipes[tile].is_empty());
        open.sort_by_cached_key(|&tile| {
            let (needed, blocked) = self.demands(tile);
            let is_beside =
                puzzle.beyond(tile, Sides::ALL).any(|(_, other)| self.is_settled(other))
                    || !(seen.marked(tile, true) | seen.marked(tile, false)).is_empty();
            (!is_beside, std::cmp::Reverse((needed | blocked).len()))
        });
        let start = open.iter().position(|&tile| Some(tile) == after).map_or(0, |at| at + 1);
        let shown = open.iter().cycle().skip(start).take(self.style.pick(3, 1).min(open.len()));
        shown.copied().collect()
    }

    fn next(&self, after: Option<usize>) -> String {
        let told: Vec<String> =
            self.next_tiles(after).into_iter().map(|it| self.needs(it)).collect();
        if told.is_empty() { "Every tile is locked.".to_owned() } else { told.join(" ") }
    }

    fn line(&self, is_row: bool, at: usize) -> Vec<usize> {
        let grid = self.seen.puzzle.grid();
        match is_row {
            true => (at * grid.cols..(at + 1) * grid.cols).collect(),
            false => (at..grid.area()).step_by(grid.cols).collect(),
        }
    }

    fn lines(&self, are_rows: bool, lines: &[usize], only_shapes: bool) -> Option<String> {
        let grid = self.seen.puzzle.grid();
        let read = |at: usize| {
            let tiles = self.line(are_rows, at).into_iter();
            if !only_shapes {
                return tiles.map(|tile| self.outline(tile)).collect::<Vec<_>>().join("; ") + ".";
            }
            let shapes: Vec<String> =
                tiles.map(|tile| self.seen.pipes[tile].shape().to_string()).collect();
            let name = if are_rows { (at + 1).to_string() } else { column_letter(at).to_string() };
            let noun = self.style.pick(if are_rows { "Row " } else { "Column " }, "");
            format!("{noun}{name}: {}.", shapes.join(", "))
        };
        let count = if are_rows { grid.rows } else { grid.cols };
        words::each(lines, |&at| (at < count).then(|| read(at)))
    }

    fn board(&self) -> Option<String> {
        let (puzzle, grid) = (self.seen.puzzle, self.seen.puzzle.grid());
        let size = self.style.pick(format!("{} by {}. ", grid.cols, grid.rows), String::new());
        let notes = [
            (grid.wrap, " Edges wrap."),
            (puzzle.allows_loops(), " Loops allowed."),
            (puzzle.has_walls(), " Has walls."),
            (self.seen.has_clues(), " Some fixed."),
        ];
        let notes: String =
            notes.iter().filter_map(|&(applies, note)| applies.then_some(note)).collect();
        let (server, rows) =
            (puzzle.cell(puzzle.server()), self.lines(true, &Vec::from_iter(0..grid.rows), true)?);
        Some(format!("{size}Server {server}.{notes} {rows}"))
    }

    fn of_shape(&self, shape: Shape) -> String {
        let tiles = self.seen.tiles(|tile| self.seen.pipes[tile].shape() == shape);
        let (settled, open): (Vec<usize>, Vec<usize>) =
            tiles.iter().partition(|&&tile| self.is_settled(tile));
        let list = |name: &str, tiles: &[usize]| match tiles {
            [] => String::new(),
            _ => format!(" {name}: {}.", self.seen.cells(tiles, MOST_LISTED)),
        };
        match self.style.is_short() {
            _ if tiles.is_empty() => format!("No {shape} tile."),
            true if open.is_empty() => "All locked.".to_owned(),
            true => format!("{}.", self.seen.cells(&open, 2 * FEW)),
            false => {
                let count = words::count(tiles.len(), &format!("{shape} tile"));
                format!("{count}.{}{}", list("Unlocked", &open), list("Locked", &settled))
            }
        }
    }

    /// A row to a line: each tile's sides, in capitals if it is locked. On a wide board, its shape.
    fn letters(&self) -> String {
        let (seen, grid) = (self.seen, self.seen.puzzle.grid());
        let sides = |tile: usize| match seen.pipes[tile].shape() {
            Shape::Blank => "-".to_owned(),
            Shape::Cross => "+".to_owned(),
            _ => seen.pipes[tile].iter().map(|side| &side.name()[..1]).collect(),
        };
        let shape = |tile: usize| {
            ["-", "e", "i", "l", "t", "+"][seen.pipes[tile].shape() as usize].to_owned()
        };
        let rows = |draw: &dyn Fn(usize) -> String, gap: &str| -> Vec<String> {
            let cased =
                |tile| if self.is_settled(tile) { draw(tile).to_uppercase() } else { draw(tile) };
            let tiles =
                |row| self.line(true, row).into_iter().map(cased).collect::<Vec<_>>().join(gap);
            (0..grid.rows).map(|row| format!("{} {}", row + 1, tiles(row))).collect()
        };
        let (rows, key) = match rows(&sides, " ") {
            rows if rows.iter().all(|row| row.len() <= BRAILLE_WIDTH) => (rows, ""),
            _ => (rows(&shape, ""), "\ne end, i straight, l elbow, t tee"),
        };
        let server = seen.puzzle.cell(seen.puzzle.server());
        format!("{}\n{server} server, capitals locked{key}", rows.join("\n"))
    }
}
