//! `Rules` and `Formats`. The other parts of `Game` are `Speech` in command/mod.rs, `Generator` in
//! generation.rs, `Tutor` in tutor.rs and `Drills` in drill.rs.

use serde_json::Value;

use super::settings::{Setting, Settings};
use super::{Change, Marks, Slot, Sweep, Tool, ToolIndex};

/// What a press is aimed at. On a grid its number is the cell's slot. It travels in URLs, so a
/// function that takes one must not panic on any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target(pub usize);

/// What can be done to a board, and when it is solved.
pub trait Rules: Sized + Send + Sync + 'static {
    const SLUG: &'static str;
    const NAME: &'static str;
    /// The rules in one sentence.
    const TAGLINE: &'static str;
    /// The first is the default.
    const TOOLS: &'static [Tool];
    const SETTINGS: &'static [&'static Setting];
    /// Whether a press from an older page still counts when its own slot has not changed since.
    const PRESSES_ARE_INDEPENDENT: bool = true;
    /// For dragging and "Mark several".
    const SWEEP: Option<Sweep<Self>> = None;

    /// A well-formed puzzle, solvable or not. No value of this type may cause a panic.
    type Puzzle: Clone + Send + Sync + 'static;

    fn start(puzzle: &Self::Puzzle) -> Marks;

    /// Whether the slot exists and may hold `value`. Positions also arrive in URLs, so no
    /// function here may panic on any mix of allowed values.
    fn allows(puzzle: &Self::Puzzle, slot: Slot, value: u8) -> bool;

    /// The one slot that a press reads and changes; `None` if it depends on the whole position.
    fn slot_pressed(Target(slot): Target) -> Option<Slot> {
        Self::PRESSES_ARE_INDEPENDENT.then_some(Slot(slot))
    }

    /// The move that a press makes, or the sentence that says why it makes none.
    fn press(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        target: Target,
        tool: ToolIndex,
        settings: &Settings,
    ) -> Result<Vec<Change>, String>;

    /// False for a slot that only keeps a note, such as a clue's tick.
    fn is_on_board(_puzzle: &Self::Puzzle, _slot: Slot) -> bool {
        true
    }

    /// The mark that rules out a supposed one, in games that have such a mark.
    fn denial(_puzzle: &Self::Puzzle, _supposed: Change) -> Option<Change> {
        None
    }

    /// Judged by the rules, not by comparison with an answer.
    fn is_solved(puzzle: &Self::Puzzle, marks: &Marks) -> bool;

    /// Whether two positions are the same to the rules.
    fn is_same_position(_puzzle: &Self::Puzzle, one: &Marks, other: &Marks) -> bool {
        one.values() == other.values()
    }

    /// How far a position has come, right or wrong, for telling which of two games is further.
    fn headway(_puzzle: &Self::Puzzle, _marks: &Marks) -> usize {
        0
    }

    /// How many moves a change counts for.
    fn cost(puzzle: &Self::Puzzle, slot: Slot, _from: u8, _to: u8) -> u32 {
        Self::is_on_board(puzzle, slot).into()
    }

    /// What a whole run of presses on one slot counts for; `None` if each press counts by itself.
    fn cost_of_run(_puzzle: &Self::Puzzle, _slot: Slot, _from: u8, _to: u8) -> Option<u32> {
        None
    }

    /// How many mistakes a player's move makes.
    fn mistakes(_puzzle: &Self::Puzzle, _before: &Marks, _after: &Marks) -> u32 {
        0
    }
}

/// Puzzles as text. Every error is a sentence that names the cause and the place.
pub trait Formats: Rules {
    /// The keys of its JSON, at any depth. `key.*` holds keys of the author's choosing. Any other
    /// gets a warning, unless this is empty.
    const JSON_KEYS: &'static [&'static str] = &[];

    /// Whether its puzzles are grids, which tables and lists of rows may hold.
    const IS_GRID: bool = true;

    /// Reads any accepted form, and says what was ignored or assumed. The text is not blank and has
    /// no byte-order mark.
    fn read(text: &str, warnings: &mut Vec<String>) -> Result<Self::Puzzle, String>;

    /// Reads a text that the site wrote, so that nobody needs its warnings.
    fn parse(text: &str) -> Result<Self::Puzzle, String> {
        Self::read(text, &mut Vec::new())
    }

    /// Whether a link to another site is one for `read` to take, or to find fault with.
    fn reads_link(_link: &str) -> bool {
        false
    }

    /// A puzzle that was read from a rewritten text, with what the original says besides its grid.
    fn with_context(puzzle: Self::Puzzle, _original: &str) -> Result<Self::Puzzle, String> {
        Ok(puzzle)
    }

    fn to_json(puzzle: &Self::Puzzle) -> Value;

    /// The durable code; `None` only for a puzzle with labels of its author's own.
    fn encode(puzzle: &Self::Puzzle) -> Option<String>;

    fn decode(code: &str) -> Result<Self::Puzzle, String>;

    /// The puzzle's size and kind, such as "8×8". Best times are kept for each shape and grade.
    fn shape(puzzle: &Self::Puzzle) -> String;
}
