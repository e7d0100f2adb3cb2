//! Network's typed words. Within a phrase they may come in any order.

use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Side, Sides, Ways};
use crate::games::network::rules::TileState;
use crate::puzzle::command::{self, Example, Lexicon, Misread, Question, Shortcut, Typed};
use crate::puzzle::{Change, Marks, words};

pub const EXAMPLES: &[Example] = &[
    Example { command: "b1, c2", meaning: "Turn those tiles right." },
    Example { command: "c3 left", meaning: "Turn C3 left. Also “right” and “half”." },
    Example {
        command: "c3 north east", meaning: "Turn C3 to point north and east. Also “c3 ne”."
    },
    Example { command: "b2 not south", meaning: "Turn a tee so that its blank side is south." },
    Example {
        command: "lock c3",
        meaning: "Lock C3. Also “unlock c3”, “lock a1-a3” and “unlock all”.",
    },
    Example { command: "c3 ne lock", meaning: "Turn and lock in one go." },
    Example { command: "read c3", meaning: "Read one tile." },
    Example { command: "around c3", meaning: "Read its four neighbours." },
    Example { command: "row 2", meaning: "Read a row. Also “column b”." },
    Example { command: "loose", meaning: "List the loose ends, powered ones first." },
    Example { command: "unpowered", meaning: "List the tiles without power. Also “powered”." },
    Example { command: "unlocked", meaning: "List the tiles not yet locked. Also “locked”." },
    Example {
        command: "loops",
        meaning: "Find loops. Also “islands”, “walls”, “clues” and “server”.",
    },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'l', command: "{cell} left", meaning: "Turn left" },
    Shortcut { key: 'd', command: "{cell} right", meaning: "Turn right" },
    Shortcut { key: 'f', command: "{cell} half", meaning: "Half turn" },
    Shortcut { key: 'n', command: "around {cell}", meaning: "Read the neighbours" },
    Shortcut { key: 'r', command: "row {cell}", meaning: "Read the row" },
    Shortcut { key: 'c', command: "column {cell}", meaning: "Read the column" },
    Shortcut { key: 'o', command: "loose", meaning: "List the loose ends" },
    Shortcut { key: 'p', command: "unpowered", meaning: "List the unpowered tiles" },
];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// Quarter turns clockwise.
    Turn(u8),
    /// A mask of sides.
    Point(u8),
    Not,
    Lock(bool),
    All,
    Ask(&'static str),
    Filler,
}

const WORDS: Lexicon<Word> = Lexicon(&[
    (&["right", "clockwise", "r", "cw"], Word::Turn(1)),
    (&["half", "flip", "twice", "h", "180"], Word::Turn(2)),
    (&["left", "anticlockwise", "anti-clockwise", "counterclockwise", "l", "ccw"], Word::Turn(3)),
    (&["north", "up"], Word::Point(1)),
    (&["east"], Word::Point(2)),
    (&["south", "down"], Word::Point(4)),
    (&["west"], Word::Point(8)),
    (&["vertical"], Word::Point(5)),
    (&["horizontal", "across"], Word::Point(10)),
    (&["not", "except"], Word::Not),
    (&["lock", "x"], Word::Lock(true)),
    (&["unlock"], Word::Lock(false)),
    (&["all", "everything"], Word::All),
    (&["read", "cell", "what", "what's", "describe"], Word::Ask("cell")),
    (&["around", "neighbours", "neighbors"], Word::Ask("around")),
    (&["row"], Word::Ask("row")),
    (&["column", "col"], Word::Ask("column")),
    (&["loose", "ends"], Word::Ask("loose")),
    (&["unpowered", "dark"], Word::Ask("unpowered")),
    (&["powered", "power"], Word::Ask("powered")),
    (&["locked", "locks"], Word::Ask("locked")),
    (&["unlocked", "free"], Word::Ask("unlocked")),
    (&["clues", "fixed"], Word::Ask("clues")),
    (&["loops", "loop"], Word::Ask("loops")),
    (&["islands", "island"], Word::Ask("islands")),
    (&["walls", "wall"], Word::Ask("walls")),
    (&["server"], Word::Ask("server")),
    (&["turn", "rotate", "point", "press", "to", "and", "the", "is", "are", "at"], Word::Filler),
    (&["tile", "tiles", "where", "list", "of", "it"], Word::Filler),
]);

fn meaning(word: &str) -> Option<Word> {
    WORDS.meaning(word).or_else(|| compass(word).map(|s| Word::Point(s.mask())))
}

/// Sides run together: "ne", "northeast", "north-east".
fn compass(mut word: &str) -> Option<Sides> {
    let mut sides = Sides::NONE;
    while !word.is_empty() {
        let side = Side::ALL.into_iter().find(|side| word.starts_with(&side.name()[..1]))?;
        word = word.strip_prefix(side.name()).unwrap_or(&word[1..]).trim_start_matches('-');
        sides = Some(sides.with(side)).filter(|&more| more != sides)?;
    }
    Some(sides)
}

/// More than the largest board has, and than a line can name one by one.
const MOST_TILES_IN_A_PHRASE: usize = 700;

/// What a phrase asks to be done to each of its tiles.
#[derive(Default)]
struct Request {
    tiles: Vec<usize>,
    turns: Option<u8>,
    with: Sides,
    without: Sides,
    lock: Option<bool>,
}

pub fn read(puzzle: &Puzzle, marks: &Marks, phrase: &[&str]) -> Result<Typed, Misread> {
    let grid = puzzle.grid();
    let topics = phrase.iter().filter_map(|word| match meaning(word) {
        Some(Word::Ask(topic)) => Some(topic),
        _ => None,
    });
    // In "read row 2" the question is the row.
    if let Some(topic) = topics.min_by_key(|&topic| topic == "cell") {
        return question(puzzle, topic, phrase).map(Typed::Question);
    }
    let mut request = Request::default();
    let mut is_negated = false;
    for word in phrase {
        if let Some(cells) = command::cells(word, grid.rows, grid.cols)? {
            request.tiles.extend(cells.iter().map(|cell| cell.index(grid.cols)));
            continue;
        }
        match meaning(word).ok_or_else(|| Misread::unknown(word, WORDS.suggestions()))? {
            Word::Turn(turns) => request.turns = Some((request.turns.unwrap_or(0) + turns) % 4),
            Word::Point(mask) if is_negated => {
                request.without = request.without | Sides::from_mask(mask)
            }
            Word::Point(mask) => request.with = request.with | Sides::from_mask(mask),
            Word::Not => is_negated = true,
            Word::Lock(lock) => request.lock = Some(lock),
            Word::All => request.tiles.extend(0..grid.area()),
            Word::Ask(_) | Word::Filler => {}
        }
    }
    if is_negated && request.without.is_empty() {
        return Err(Misread("“not” needs a direction after it, as in “b2 not south”.".to_owned()));
    }
    request.changes(puzzle, marks, phrase).map(Typed::Move)
}

fn question(puzzle: &Puzzle, topic: &'static str, phrase: &[&str]) -> Result<Question, Misread> {
    let grid = puzzle.grid();
    let is_frame =
        |word: &&str| matches!(meaning(word), Some(Word::Ask(_) | Word::Filler | Word::All));
    let rest: Vec<&str> = phrase.iter().copied().filter(|word| !is_frame(word)).collect();
    let needs = |what: &str| Misread(format!("{} needs {what}.", words::quoted(&phrase.join(" "))));
    let subject = match (topic, rest.as_slice()) {
        (_, words) if words.iter().any(|word| matches!(*word, "lock" | "unlock")) => {
            return Err(needs("tiles by name, such as “lock a1-b2”"));
        }
        ("row", [word]) => command::row(word, grid.rows)?,
        ("row", _) => return Err(needs("one row, such as “row 2”")),
        ("column", [word]) => command::column(word, grid.cols)?,
        ("column", _) => return Err(needs("one column, such as “column b”")),
        ("cell" | "around", words) => {
            let cells = words.first().map(|word| command::cells(word, grid.rows, grid.cols));
            match cells.transpose()?.flatten().as_deref() {
                Some([cell]) if words.len() == 1 => cell.index(grid.cols),
                _ => return Err(needs("one tile, such as B2")),
            }
        }
        (_, []) => 0,
        (_, [word, ..]) => {
            let word = words::quoted(word);
            return Err(Misread(format!("{word} does not go with “{topic}”, which stands alone.")));
        }
    };
    Ok(Question { topic, subject })
}

impl Request {
    fn changes(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        phrase: &[&str],
    ) -> Result<Vec<Change>, Misread> {
        let text = || words::quoted(&phrase.join(" "));
        if self.tiles.is_empty() {
            return Err(Misread(format!("{} needs a tile, such as B2.", text())));
        }
        if self.tiles.len() > MOST_TILES_IN_A_PHRASE {
            return Err(Misread(format!(
                "{} names more than {MOST_TILES_IN_A_PHRASE} tiles.",
                text()
            )));
        }
        if self.turns.is_some() && self.has_directions() {
            let advice = "“Left” and “right” are turns; to point a tile, use “west” and “east”.";
            return Err(Misread(format!("{} has both a turn and a direction. {advice}", text())));
        }
        let mut after = marks.clone();
        for &tile in &self.tiles {
            // A range may take in clues and crosses without meaning them.
            let is_still = puzzle.is_fixed(tile)
                || self.lock.is_none() && !Ways::turns_of(puzzle.tiles()[tile]).are_several();
            if !(is_still && self.tiles.len() > 1) {
                self.apply(puzzle, &mut after, tile)?;
            }
        }
        Ok(marks.changes_to(&after))
    }

    fn has_directions(&self) -> bool {
        !(self.with | self.without).is_empty()
    }

    /// Unlocks, turns and locks, in that order.
    fn apply(&self, puzzle: &Puzzle, marks: &mut Marks, tile: usize) -> Result<(), Misread> {
        let old = TileState::of(marks[tile]);
        let turned = match self.turns {
            _ if self.has_directions() => puzzle.pointed(marks, tile, self.way(puzzle, tile)?),
            Some(turns) => old.turned(turns),
            None => old.turned(self.lock.is_none().into()),
        };
        if self.lock == Some(false) {
            marks.apply(&[old.with_lock(false).at(tile)]);
        }
        let new = turned.with_lock(self.lock.unwrap_or(old.locked));
        let is_touched = turned != old || puzzle.is_fixed(tile) && new != old;
        if is_touched && let Some(why) = puzzle.why_stuck(marks, tile) {
            return Err(Misread(why));
        }
        marks.apply(&[new.at(tile)]);
        Ok(())
    }

    /// The one way of a tile that fits the directions.
    fn way(&self, puzzle: &Puzzle, tile: usize) -> Result<Sides, Misread> {
        let all = Ways::turns_of(puzzle.tiles()[tile]);
        let fits = |way: &Sides| *way & self.with == self.with && (*way & self.without).is_empty();
        let fitting: Vec<Sides> = all.iter().filter(fits).collect();
        let name = format!("The {} at {}", puzzle.tiles()[tile].shape(), puzzle.cell(tile));
        // As they can be typed: a comma would end the phrase.
        let typed = |way: &Sides| way.iter().map(Side::name).collect::<Vec<_>>().join(" ");
        let choices =
            |ways: &[Sides]| words::join(ways.iter().map(|way| format!("“{}”", typed(way))), "or");
        match fitting.as_slice() {
            [way] => Ok(*way),
            [] => {
                let all: Vec<Sides> = all.iter().collect();
                Err(Misread(format!("{name} cannot lie that way. It can point {}.", choices(&all))))
            }
            several => Err(Misread(format!("{name} could point {}. Say which.", choices(several)))),
        }
    }
}
