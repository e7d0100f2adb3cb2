//! An author's own story and sentences.

use super::{Puzzle, Setup};
use crate::puzzle::words;

pub const MAX_SENTENCE_CHARS: usize = 400;
pub const MAX_STORY_CHARS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct OwnWords {
    story: String,
    /// For each clue; empty for one that the site words.
    sentences: Vec<String>,
}

/// On one line, without control characters, and cut to `most` characters. These words only stand
/// beside the puzzle, so no fault in them is a reason to refuse it.
pub fn tidied(text: &str, most: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || words::is_control(c));
    let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text,
    }
}

impl OwnWords {
    pub fn of(setup: &Setup) -> Self {
        let texts = setup.clues.iter().map(|clue| clue.text.as_deref().unwrap_or_default());
        Self {
            story: tidied(&setup.story, MAX_STORY_CHARS),
            sentences: texts.map(|text| tidied(text, MAX_SENTENCE_CHARS)).collect(),
        }
    }
}

impl Puzzle {
    /// Empty if there is none.
    pub fn own_story(&self) -> &str {
        &self.own_words.story
    }

    pub fn own_sentence(&self, clue: usize) -> Option<&str> {
        self.own_words.sentences.get(clue).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub fn has_own_sentences(&self) -> bool {
        self.own_words.sentences.iter().any(|text| !text.is_empty())
    }
}
