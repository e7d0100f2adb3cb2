//! Four of the five parts of `Game`; `Tutor` is the fifth. A game implements each in the file of
//! the same job.

use serde_json::Value;

use super::command::{Example, Misread, Question, Shortcut, Typed};
use super::generation::{Choice, PuzzleRequest, RequestError};
use super::settings::{Setting, Settings};
use super::{Change, Marks, Rng, Slot};

/// What a press is aimed at. On a grid its number is the cell's slot. It travels in URLs, so a
/// function that takes one must not panic on any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target(pub usize);

/// A tool, as its index in `Rules::TOOLS`; 0 in a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToolIndex(pub usize);

/// Sets the cross on one cell of a run, or with `false` clears it; `None` leaves the cell alone.
pub type Sweep<G> = fn(&<G as Rules>::Puzzle, &Marks, Slot, bool) -> Option<Change>;

/// One choice in the radio group that says what a press does.
#[derive(Debug)]
pub struct Tool {
    pub key: &'static str,
    pub label: &'static str,
}

/// A headed list in "Board in words".
#[derive(Debug)]
pub struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Section {
    pub fn new(heading: impl Into<String>, lines: Vec<String>) -> Self {
        Self { heading: heading.into(), lines }
    }
}

/// What can be done to a board, and when it is solved.
pub trait Rules: Sized + Send + Sync + 'static {
    const SLUG: &'static str;
    const NAME: &'static str;
    /// The rules in one sentence.
    const TAGLINE: &'static str;
    /// The first is the default.
    const TOOLS: &'static [Tool];
    /// The tool of a right click, a long press and the second key.
    const SECOND_TOOL: Option<ToolIndex> = None;
    const SETTINGS: &'static [&'static Setting];
    /// Whether a press from an older page still counts when its own slot has not changed since.
    const PRESSES_ARE_INDEPENDENT: bool = true;
    /// For dragging and "Mark several". In such a game a blank cell has the value 0 and a crossed
    /// one 1.
    const SWEEP: Option<Sweep<Self>> = None;

    /// A well-formed puzzle, solvable or not. No value of this type may cause a panic.
    type Puzzle: Clone + Send + Sync + 'static;

    fn start(puzzle: &Self::Puzzle) -> Marks;

    /// Whether a slot of `start` may hold `value`. Positions also arrive in URLs, so no
    /// function here may panic on any mix of allowed values.
    fn allows(puzzle: &Self::Puzzle, slot: Slot, value: u8) -> bool;

    /// The one slot that a press reads and changes; `None` if it depends on the whole position.
    fn slot_pressed(Target(slot): Target) -> Option<Slot> {
        Self::PRESSES_ARE_INDEPENDENT.then_some(slot)
    }

    /// The move that a press makes, or the sentence that says why it makes none.
    fn press(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        target: Target,
        tool: ToolIndex,
        settings: &Settings,
    ) -> Result<Vec<Change>, String>;

    /// For each value of a slot, the value that a press with `tool` leaves. The page carries this
    /// table, so that the script can show a press at once without knowing the rules.
    fn next_values(_tool: ToolIndex, _settings: &Settings) -> &'static [u8] {
        &[]
    }

    /// Judged by the rules, not by comparison with an answer.
    fn is_solved(puzzle: &Self::Puzzle, marks: &Marks) -> bool;

    /// How far a position has come, right or wrong, for telling which of two games is further.
    fn headway(_puzzle: &Self::Puzzle, _marks: &Marks) -> usize {
        0
    }

    /// How many moves a change counts for.
    fn cost(_puzzle: &Self::Puzzle, _slot: Slot, _from: u8, _to: u8) -> u32 {
        1
    }

    /// How many mistakes a player's move makes.
    fn mistakes(_puzzle: &Self::Puzzle, _before: &Marks, _after: &Marks) -> u32 {
        0
    }

    fn shows_mistakes(_settings: &Settings) -> bool {
        false
    }
}

/// Puzzles as text. Every error is a sentence that names the cause and the place.
pub trait Formats: Rules {
    /// Reads any accepted form. The text is not blank and has no byte-order mark.
    fn parse(text: &str) -> Result<Self::Puzzle, String>;

    fn to_json(puzzle: &Self::Puzzle) -> Value;

    /// The durable code; `None` only for a puzzle with labels of its author's own.
    fn encode(puzzle: &Self::Puzzle) -> Option<String>;

    fn decode(code: &str) -> Result<Self::Puzzle, String>;

    /// The puzzle's size and kind, such as "8×8". Best times are kept for each shape and grade.
    fn shape(puzzle: &Self::Puzzle) -> String;
}

/// New puzzles. One seed gives one result, so budgets count steps and never seconds.
pub trait Generator: Rules {
    /// The sizes on the menu, as `--size` takes them.
    const SIZES: &'static [Choice];
    const MODES: &'static [Choice] = &[];
    /// Help text for a size field that the player types in, where the game has one.
    const CUSTOM_SIZE: Option<&'static str> = None;

    /// A request that has been checked and can be met.
    type Recipe: Clone + Send + Sync + 'static;

    fn recipe(request: &PuzzleRequest) -> Result<Self::Recipe, RequestError>;

    /// `None` if the budget ran out, which a recipe must make vanishingly rare.
    fn generate(recipe: &Self::Recipe, rng: &mut Rng) -> Option<Self::Puzzle>;

    /// What a newcomer gets on the unlimited page, with every field the game uses filled in.
    fn first_request() -> PuzzleRequest;

    /// The daily of a weekday (Monday is 0) in a week counted from the first daily's.
    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest;
}

/// The game in words, spoken and typed.
pub trait Speech: Rules {
    /// What can be asked: the `topic` of a `Question`, in lower-case letters.
    const TOPICS: &'static [&'static str];
    const EXAMPLES: &'static [Example];
    const SHORTCUTS: &'static [Shortcut];

    /// The puzzle's own words, indexed once for a whole typed line.
    type Vocabulary;

    fn vocabulary(puzzle: &Self::Puzzle) -> Self::Vocabulary;

    /// What a move did, most important part first. It also describes Undo and typed lines, so
    /// any number of slots may differ.
    fn describe(
        puzzle: &Self::Puzzle,
        before: &Marks,
        after: &Marks,
        settings: &Settings,
    ) -> String;

    /// How far the player has come, in one short sentence.
    fn progress(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> String;

    /// Reads one phrase of a typed line: one or more lower-case words.
    fn command(
        puzzle: &Self::Puzzle,
        vocabulary: &Self::Vocabulary,
        marks: &Marks,
        words: &[&str],
        settings: &Settings,
    ) -> Result<Typed, Misread>;

    /// `None` if the question's subject does not exist.
    fn reply(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        question: Question,
        settings: &Settings,
    ) -> Option<String>;

    fn in_words(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section>;

    /// The board in fixed-width text, for text browsers and the terminal.
    fn drawing(puzzle: &Self::Puzzle, marks: &Marks) -> String;
}
