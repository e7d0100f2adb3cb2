//! Puzzles in the making. A draft may be malformed; only `finish` makes a puzzle of it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Rules, Tutor, words};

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

/// The sixth part of a game: making its puzzles by hand.
pub trait Drafts: Tutor {
    /// For "Make it unique".
    const REPAIR: Option<Repairer<Self>> = None;

    /// Stored as JSON, so its fields are a format: only ever add to them, with defaults.
    /// It also holds the editor's own state, such as the chosen brush.
    type Draft: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static;

    fn blank() -> Self::Draft;

    /// It may run a short search, so it belongs on a worker thread.
    fn draft_of(puzzle: &Self::Puzzle) -> Self::Draft;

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
    Ok(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_words_take_any_script_and_refuse_controls() {
        assert_eq!(own_words(" 猫 👩‍🚀<b> ", "the title", 6).unwrap(), "猫 👩‍🚀<b>");
        for (text, named) in [("a\0b", "control"), ("a\u{202e}b", "control"), ("1234567", "6")] {
            assert!(own_words(text, "the title", 6).unwrap_err().contains(named), "{text}");
        }
    }
}
