//! The words that can be typed in Network, and the examples and keys that its help lists.

use super::questions::Overview;
use crate::games::network::model::tile::{Shape, Side, Sides};
use crate::puzzle::command::{Example, Lexicon, Shortcut};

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
    Example {
        command: "next",
        meaning: "Unlocked tiles beside locked ones; “next c3” goes on from C3.",
    },
    Example {
        command: "needs c3",
        meaning: "What its walls and locked neighbours demand of a tile.",
    },
    Example {
        command: "pipe between c2 and c3",
        meaning: "Mark an edge. Also “no pipe between” and “clear between”.",
    },
    Example {
        command: "branch c3",
        meaning: "The tiles that are joined to C3, and their open pipes.",
    },
    Example { command: "read c3", meaning: "Read one tile." },
    Example { command: "around c3", meaning: "Read its four neighbours." },
    Example { command: "row 2", meaning: "Read a row. Also “column b”." },
    Example { command: "shapes", meaning: "Every row, as shapes only. Also “shapes row 2”." },
    Example {
        command: "elbows",
        meaning: "List a shape. Also “straights”, “tees” and “terminals”, the ends.",
    },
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
pub(super) enum Word {
    /// Quarter turns clockwise.
    Turn(u8),
    /// How far to turn, in quarter turns. It is clockwise unless another word says otherwise.
    Angle(u8),
    /// A turn, or beside “up” or “point” a direction: its quarter turns and its mask.
    Hand(u8, u8),
    /// Repeats a turn.
    Times(u8),
    /// A mask of sides.
    Point(u8),
    /// A direction in the words of the screen, which “left” and “right” are too.
    Upright(u8),
    Facing,
    Not,
    Lock(bool),
    /// “Locked” tells of a tile that is named, and otherwise asks for them all.
    Held(bool),
    All,
    Shape(Shape),
    Ask(Topic),
    Filler,
}

/// A tile that is only named is turned too, so these add nothing by themselves.
pub(super) const TURNING: &[&str] = &["turn", "rotate", "spin"];

pub(super) const JOINING: &[&str] =
    &["between", "connected", "connect", "joined", "join", "linked", "meet", "reach"];

/// What a word asks about. The rest of the phrase makes a `Question` of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Cell,
    Around,
    Needs,
    Next,
    Branch,
    Shapes,
    Shape,
    Overview(Overview),
}

pub(super) const fn listing(overview: Overview) -> Word {
    Word::Ask(Topic::Overview(overview))
}

pub(super) const WORDS: Lexicon<Word> = Lexicon(&[
    (&["right"], Word::Hand(1, 2)),
    (&["left"], Word::Hand(3, 8)),
    (&["clockwise", "r", "cw"], Word::Turn(1)),
    (&["anticlockwise", "counterclockwise", "l", "ccw"], Word::Turn(3)),
    (&["quarter", "90", "ninety"], Word::Angle(1)),
    (&["half", "flip", "h", "180"], Word::Angle(2)),
    (&["270"], Word::Angle(3)),
    (&["twice"], Word::Times(2)),
    (&["thrice"], Word::Times(3)),
    (&["north"], Word::Point(1)),
    (&["east"], Word::Point(2)),
    (&["south"], Word::Point(4)),
    (&["west"], Word::Point(8)),
    (&["up", "top", "upwards"], Word::Upright(1)),
    (&["down", "bottom", "downwards"], Word::Upright(4)),
    (&["vertical", "vertically", "upright"], Word::Point(5)),
    (&["horizontal", "horizontally", "across", "sideways"], Word::Point(10)),
    (&["point", "points", "pointing", "face", "faces", "facing", "towards"], Word::Facing),
    (&["not", "except", "no"], Word::Not),
    (&["lock", "x", "settle"], Word::Lock(true)),
    (&["unlock"], Word::Lock(false)),
    (&["locked", "locks", "settled"], Word::Held(true)),
    (&["unlocked", "free", "unsettled"], Word::Held(false)),
    (&["all", "everything"], Word::All),
    (&["blank", "blanks"], Word::Shape(Shape::Blank)),
    (&["end", "dead", "terminal", "terminals", "endpoints"], Word::Shape(Shape::End)),
    (&["straight", "straights", "lines"], Word::Shape(Shape::Straight)),
    (&["elbow", "elbows", "bend", "bends", "corner", "corners"], Word::Shape(Shape::Elbow)),
    (&["tee", "tees", "t", "junction", "junctions"], Word::Shape(Shape::Tee)),
    (&["cross", "crosses"], Word::Shape(Shape::Cross)),
    (&["cell", "shape"], Word::Ask(Topic::Cell)),
    (&["around", "round", "neighbours", "neighbors", "beside"], Word::Ask(Topic::Around)),
    (
        &["needs", "need", "needed", "demands", "constraints", "blocked", "ways"],
        Word::Ask(Topic::Needs),
    ),
    (&["next"], Word::Ask(Topic::Next)),
    (&["branch", "group", "run"], Word::Ask(Topic::Branch)),
    (&["edges", "marks"], listing(Overview::Edges)),
    (&["shapes"], Word::Ask(Topic::Shapes)),
    (&["loose", "ends"], listing(Overview::Loose)),
    (&["unpowered", "dark", "unlit", "disconnected"], listing(Overview::Unpowered)),
    (&["powered", "power", "lit", "connected", "joined"], listing(Overview::Powered)),
    (&["clues", "fixed"], listing(Overview::Clues)),
    (&["loops", "loop"], listing(Overview::Loops)),
    (&["islands", "island"], listing(Overview::Islands)),
    (&["walls", "wall"], listing(Overview::Walls)),
    (&["server", "source"], listing(Overview::Server)),
    (TURNING, Word::Filler),
    (&["piece", "pieces", "pipe", "pipes", "goes", "go", "runs", "by"], Word::Filler),
    (&["turned", "press", "make", "set", "once", "degrees", "way", "side", "sides"], Word::Filler),
    (&["tile", "tiles", "where", "many", "check", "only", "after", "or", "but"], Word::Filler),
]);

pub(super) fn meaning(word: &str) -> Option<Word> {
    WORDS.meaning(word).or_else(|| compass(word).map(|s| Word::Point(s.mask())))
}

/// Sides run together: "ne", "northeast".
pub(super) fn compass(mut word: &str) -> Option<Sides> {
    let mut sides = Sides::NONE;
    while !word.is_empty() {
        let side = Side::ALL.into_iter().find(|side| word.starts_with(&side.name()[..1]))?;
        word = word.strip_prefix(side.name()).unwrap_or(&word[1..]);
        sides = Some(sides.with(side)).filter(|&more| more != sides)?;
    }
    Some(sides)
}

impl Word {
    pub(super) fn acts(self) -> bool {
        use Word::*;
        matches!(self, Turn(_) | Angle(_) | Hand(..) | Times(_) | Point(_) | Upright(_) | Lock(_))
    }
}
