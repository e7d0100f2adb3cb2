//! Puzzles in the making. A draft may be malformed; only `finish` makes a puzzle of it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::input::bitmap::Bitmap;
use super::{Marks, Rules, Tutor, words};

/// A small change that leaves a puzzle with one solution.
pub struct Repair<P> {
    pub puzzle: P,
    /// The change, as a proposal: "Move C3 to the red region."
    pub said: String,
}

/// For a puzzle with several solutions. Runs under a budget, and gives the same every time.
pub type Repairer<G> =
    fn(&<G as Rules>::Puzzle, &<G as Tutor>::Study) -> Option<Repair<<G as Rules>::Puzzle>>;

/// A form in which a puzzle can be taken away. `Formats::parse` reads each one back.
pub struct Export {
    pub name: &'static str,
    pub text: String,
}

/// A board that a player has brought from elsewhere, with their marks on it.
pub struct Reading<D> {
    pub draft: D,
    /// All that the player should compare with their own board. With none, play can begin at once.
    pub warnings: Vec<String>,
    /// The puzzle itself may be misread, as the first warning says.
    pub is_in_doubt: bool,
}

type Read<G> = Reading<<G as Drafts>::Draft>;

/// How a game reads a board that is part played.
pub struct Positions<G: Drafts> {
    pub of_picture: fn(&Bitmap) -> Result<Read<G>, String>,
    /// `None` for a text that has no marks, or none whose meaning is plain.
    pub of_text: fn(&str) -> Option<Read<G>>,
    /// The code under which a draft is played in its own colours.
    pub code: fn(&G::Draft) -> Option<String>,
    /// The position in a draft that is well formed.
    pub marks: fn(&G::Draft) -> Marks,
    /// The same, for the report of `check`.
    pub marks_json: fn(&G::Draft) -> serde_json::Value,
}

/// This trait lets an author make a game's puzzles by hand.
pub trait Drafts: Tutor {
    /// For "Make it unique".
    const REPAIR: Option<Repairer<Self>> = None;

    const POSITIONS: Option<Positions<Self>> = None;

    /// Stored as JSON, so its fields are a format: only ever add to them, with defaults.
    /// It also holds the editor's own state, such as the chosen brush.
    type Draft: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;

    fn blank() -> Self::Draft;

    /// It may run a short search, so it belongs on a worker thread.
    fn draft_of(puzzle: &Self::Puzzle) -> Self::Draft;

    /// The draft of a repaired puzzle, with whatever of `old` a puzzle does not hold.
    fn revised(_old: &Self::Draft, puzzle: &Self::Puzzle) -> Self::Draft {
        Self::draft_of(puzzle)
    }

    /// A draft of a text that may be readable only in part, and warnings. `None` leaves the text
    /// to `input::read`.
    fn read_in_part(_text: &str) -> Option<(Self::Draft, Vec<String>)> {
        None
    }

    /// What the draft holds that its puzzle would lack. It may then be neither played nor published.
    fn left_out(_draft: &Self::Draft) -> Option<String> {
        None
    }

    /// The puzzle, or the sentence that says what is still malformed.
    fn finish(draft: &Self::Draft) -> Result<Self::Puzzle, String>;

    /// The forms besides JSON: plain text first, then any that other programs read.
    fn exports(puzzle: &Self::Puzzle) -> Vec<Export>;
}

/// Checks a title, name or label of an author's own, and trims it. Any script and emoji will do.
pub fn own_words(text: &str, what: &str, most: usize) -> Result<String, String> {
    use unicode_segmentation::UnicodeSegmentation;
    let text = text.trim();
    if text.contains(words::is_control) {
        return Err(format!("{} holds a control character.", words::capitalised(what)));
    }
    // A letter can be given marks without end, so bytes are limited too.
    if text.len() > 16 * most || text.graphemes(true).count() > most {
        return Err(format!("{} is longer than {most} characters.", words::capitalised(what)));
    }
    Ok(if is_blank(text) { String::new() } else { text.to_owned() })
}

/// Whether a text shows nothing: it has only spaces, and characters that are drawn as nothing.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| {
        letter.is_whitespace()
            || matches!(
                u32::from(letter),
                0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
                    | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff
                    | 0xffa0 | 0xe_0000..=0xe_0fff
            )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_words_take_any_script_and_refuse_controls() {
        assert_eq!(own_words(" 猫 👩‍🚀<b> ", "the title", 6).unwrap(), "猫 👩‍🚀<b>");
        assert_eq!(own_words("\u{200b} \u{3164}", "the title", 6).unwrap(), "");
        for (text, named) in [("a\0b", "control"), ("a\u{202e}b", "control"), ("1234567", "6")] {
            assert!(own_words(text, "the title", 6).unwrap_err().contains(named), "{text}");
        }
    }
}
