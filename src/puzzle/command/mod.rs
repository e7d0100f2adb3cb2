//! Typed lines. `normalise` tidies one into phrases, `line` finds what they mean, and each game
//! reads its own phrases.

mod antecedent;
mod coaching;
mod controls;
mod conversation;
mod correction;
mod grammar;
pub mod grid;
mod line;
mod misread;
mod normalise;
mod noting;
mod packed;
mod wording;

pub use antecedent::{Antecedent, Last, Recent};
pub use coaching::Supposing;
pub use controls::{Control, Enquiry, Onward};
pub use grammar::Grammar;
pub use line::{Line, Piece, only_points, read_line, read_line_from};
pub use misread::Misread;
pub use normalise::{Token, is_small_word, name_as_word};
pub use noting::Noting;
pub use packed::PackedQuestion;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::settings::Settings;
use super::style::Style;
use super::{Change, Marks, Rules};

pub const MAX_LINE_CHARS: usize = 2000;

/// The game in words, spoken and typed.
pub trait Speech: Rules {
    const EXAMPLES: &'static [Example];
    const SHORTCUTS: &'static [Shortcut];

    /// What can be asked without changing anything. The default asks for the whole board.
    type Question: Debug + Default + Serialize + DeserializeOwned;

    /// The puzzle's own words, indexed once for a whole typed line.
    type Vocabulary;

    fn vocabulary(puzzle: &Self::Puzzle) -> Self::Vocabulary;

    /// The lines that are suggested under the command box. They name only what this puzzle has.
    fn suggestions(_puzzle: &Self::Puzzle, _marks: &Marks) -> Vec<String> {
        Self::EXAMPLES.iter().take(2).map(|example| example.command.to_owned()).collect()
    }

    /// `TAGLINE`, as it holds for this puzzle's mode.
    fn goal(_puzzle: &Self::Puzzle) -> &'static str {
        Self::TAGLINE
    }

    /// The rules to be heard, in full and in brief, as they hold for this puzzle's mode.
    fn rules(puzzle: &Self::Puzzle) -> [String; 2];

    /// The names that the puzzle gives to things. A typed one reaches `command` as a single word,
    /// `name_as_word`, whatever else its words might mean.
    fn names(_puzzle: &Self::Puzzle) -> Vec<String> {
        Vec::new()
    }

    /// How many numbers and letters coordinates such as B2 run to, if the game has them.
    fn coordinates(puzzle: &Self::Puzzle) -> Option<grid::Bounds>;

    /// Whether `words`, which follow a comma, go on from the words `before` it.
    fn piece(
        vocabulary: &Self::Vocabulary,
        before: &[&str],
        words: &[&str],
    ) -> Result<Piece, Misread>;

    /// A move by itself, in words that stay true once it is undone. Any number of slots may differ.
    fn name_move(puzzle: &Self::Puzzle, before: &Marks, after: &Marks, style: Style) -> String;

    /// What else is new in `after`, such as a conflict, with a sentence for each thing.
    fn effects(
        puzzle: &Self::Puzzle,
        before: &Marks,
        after: &Marks,
        settings: &Settings,
    ) -> Vec<String>;

    /// What a move did, most important part first.
    fn describe(
        puzzle: &Self::Puzzle,
        before: &Marks,
        after: &Marks,
        settings: &Settings,
    ) -> String {
        let name = Self::name_move(puzzle, before, after, Style::of(settings));
        [vec![name], Self::effects(puzzle, before, after, settings)].concat().join(" ")
    }

    /// Whether a change is plainly meant in place of `old`, the last one made: it is to the same
    /// slot, or makes the same mark elsewhere. Both start from `before`.
    fn corrects(_puzzle: &Self::Puzzle, _before: &Marks, old: Change, new: Change) -> bool {
        old.slot == new.slot || old.to == new.to
    }

    /// How far the player has come, in one short sentence.
    fn progress(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> String;

    /// How a solved board answers the question that its puzzle asked, if it asked one.
    fn conclusion(_puzzle: &Self::Puzzle, _solved: &Marks) -> Option<String> {
        None
    }

    /// Reads one phrase of a typed line. It may be a move only if it fits the game's `Grammar`.
    fn command(
        puzzle: &Self::Puzzle,
        vocabulary: &Self::Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        settings: &Settings,
    ) -> Result<Typed<Self::Question>, Misread>;

    /// Answers a question. It comes from a URL, so its subject may not exist, which gives `None`.
    fn reply(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        question: &Self::Question,
        settings: &Settings,
    ) -> Option<String>;

    /// The yes or no to a phrase such as “is b2 a cat”, by what the board shows. `question` is what the
    /// phrase was read as.
    fn verdict(
        puzzle: &Self::Puzzle,
        vocabulary: &Self::Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        question: &Self::Question,
        settings: &Settings,
    ) -> Option<Verdict>;

    /// What the last move or question lends to the next line. A question comes from a URL, so its
    /// subject may not exist.
    fn antecedent(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        last: Last<'_, Self::Question>,
        settings: &Settings,
    ) -> Antecedent<Self::Question>;

    /// The viewpoint that a question leaves, in a game where asking is also looking.
    fn viewpoint_after(_question: &Self::Question) -> Option<usize> {
        None
    }

    /// A question whose answer tells what `describe` cannot: the way that a line's changes took.
    fn route(_changes: &[Change]) -> Option<Self::Question> {
        None
    }

    fn in_words(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section>;

    /// The board in fixed-width text, for text browsers and the terminal.
    fn drawing(puzzle: &Self::Puzzle, marks: &Marks) -> String;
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

#[derive(Clone, Copy, Debug)]
pub struct Phrase<'a> {
    /// The words are in lower case, with numbers as digits, coordinates as `b2`, ranges as `a1-a4` and
    /// no filler.
    pub words: &'a [&'a str],
    /// The tokens keep the filler, for a grammar to account for.
    pub tokens: &'a [Token],
    /// It must be answered. A move is refused.
    pub is_question: bool,
    /// It follows “why not”, which took a word out of it, and its move will not be made.
    pub is_doubted: bool,
    /// The attempt's viewpoint, such as the clue that was read last.
    pub viewpoint: usize,
}

impl<'a> Phrase<'a> {
    /// Quotes the phrase as it was typed, for an error to repeat.
    pub fn quoted(&self) -> String {
        super::words::quoted(&normalise::as_typed(self.tokens))
    }

    /// What was typed for one of its words.
    pub fn typed(&self, word: &'a str) -> &'a str {
        self.tokens.iter().find(|token| token.text == word).map_or(word, |token| &token.typed)
    }

    /// The word that opens a yes-or-no question, such as “is” or “can”. A question with “not” or “or”
    /// has none, since a bare yes could then be taken either way.
    pub fn auxiliary(&self) -> Option<&'a str> {
        let mut spoken =
            self.spoken().skip_while(|it| ["and", "but", "oh", "hmm"].contains(&it.plain()));
        let first = spoken.next().filter(|it| it.is_auxiliary() || it.plain() == "can")?;
        let is_open = spoken
            .any(|it| ["not", "no", "or", "never", "neither", "you", "i"].contains(&it.plain()));
        (self.is_question && !is_open).then(|| first.plain())
    }

    pub fn has(&self, words: &[&str]) -> bool {
        self.spoken().any(|token| words.contains(&token.plain()))
    }

    /// The tokens that a grammar must account for.
    pub fn spoken(&self) -> impl Iterator<Item = &'a Token> + use<'a> {
        self.tokens.iter().filter(|token| !token.is_silent())
    }

    /// Whether a rule of a game's grammar accounts for its `symbols`, so that it may be a move.
    pub fn fits(&self, grammar: &Grammar, rule: &str, symbols: &[&str]) -> bool {
        self.is_doubted || grammar.fits(rule, symbols)
    }

    /// The refusal of a phrase that is not wholly a move. `advice` says what would be one.
    pub fn not_a_move(&self, advice: &str) -> Misread {
        Misread(format!("{} was not read as a move. {advice}", self.quoted()))
    }
}

/// The first word of the answer to a yes-or-no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes,
    No,
    /// The board has no mark either way, and a no would sound like one.
    NotYet,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Yes, Self::No, Self::NotYet];

    pub fn word(self) -> &'static str {
        ["Yes.", "No.", "Not yet."][self as usize]
    }
}

impl From<bool> for Verdict {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// What one phrase means.
#[derive(Debug, PartialEq, Eq)]
pub enum Typed<Q> {
    /// The changes are applied in order. There are none if the board is like that already.
    Move(Vec<Change>),
    Question(Q),
}

/// A game's own words: each meaning with all its spellings.
pub struct Lexicon<T: 'static>(pub &'static [(&'static [&'static str], T)]);

impl<T: Copy> Lexicon<T> {
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, T)> {
        self.0.iter().flat_map(|&(words, meaning)| words.iter().map(move |&word| (word, meaning)))
    }

    pub fn meaning(&self, word: &str) -> Option<T> {
        self.entries().find_map(|(known, meaning)| (known == word).then_some(meaning))
    }

    /// The spellings worth suggesting for a slip: too much is near a very short one.
    pub fn suggestions<'a>(&self) -> impl Iterator<Item = &'a str> {
        self.entries().map(|(word, _)| word).filter(|word| word.len() > 2)
    }
}

/// A line of the help.
pub struct Example {
    pub command: &'static str,
    pub meaning: &'static str,
}

/// A key that types a command; `{cell}` stands for the value of the focused cell.
pub struct Shortcut {
    pub key: char,
    pub command: &'static str,
    pub meaning: &'static str,
}
