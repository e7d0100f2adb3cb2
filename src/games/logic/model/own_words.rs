//! An author's own story and sentences.

use std::ops::Range;

use super::clue::Clue;
use super::item::Item;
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

    /// A sentence, and then the clues that it stands for; `None` if that is too long to keep.
    pub fn glossed(&self, text: &str, clues: &[Clue]) -> Option<String> {
        let readings: Vec<String> = clues.iter().map(|clue| self.sentence(clue)).collect();
        let glossed = format!("{text} (That is: {})", readings.join(" "));
        glossed.chars().nth(MAX_SENTENCE_CHARS).is_none().then_some(glossed)
    }

    /// The run of clues that come from the same sentence as this one.
    pub fn clues_of_sentence(&self, clue: usize) -> Range<usize> {
        let text = self.own_sentence(clue);
        let is_same = |&other: &usize| text.is_some() && self.own_sentence(other) == text;
        let before = (0..clue).rev().take_while(is_same).count();
        clue - before..clue + 1 + (clue + 1..self.clues.len()).take_while(is_same).count()
    }

    /// The author's sentence in pieces. A piece that is the label of one of its items comes
    /// with that item.
    pub fn own_sentence_in_pieces(&self, clue: usize) -> Option<Vec<(Option<Item>, String)>> {
        let text = self.own_sentence(clue)?;
        let lowered = text.to_ascii_lowercase();
        let find = |item: Item| {
            let label = self.label(item).to_ascii_lowercase();
            let is_whole = |found: &Range<usize>| {
                !text[..found.start].ends_with(char::is_alphanumeric)
                    && !text[found.end..].starts_with(char::is_alphanumeric)
            };
            let mut found = lowered.match_indices(&label).map(|(at, _)| at..at + label.len());
            found.find(is_whole).map(|range| (range, item))
        };
        let items = self.clues_of_sentence(clue).flat_map(|part| self.clues[part].items());
        let mut mentions: Vec<_> = items.filter_map(find).collect();
        mentions.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
        let (mut pieces, mut at) = (Vec::new(), 0);
        for (range, item) in mentions {
            if range.start >= at {
                pieces.push((None, text[at..range.start].to_owned()));
                at = range.end;
                pieces.push((Some(item), text[range].to_owned()));
            }
        }
        pieces.push((None, text[at..].to_owned()));
        Some(pieces)
    }
}
