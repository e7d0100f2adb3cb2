//! An author's sentences in a draft: those that were pasted or typed, and correcting how they were read.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Draft;
use crate::games::logic::Logic;
use crate::games::logic::formats::prose::{self, Reading};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::own_words::tidied;
use crate::games::logic::model::{ClueSetup, MAX_CLUES, MAX_SENTENCE_CHARS, Puzzle};
use crate::games::logic::solver::counter;
use crate::games::logic::speech::wording::clue_numbers;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::Drafts;
use crate::puzzle::words::capitalised;

/// For the search that tells whether a new clue could ever hold.
const CLUE_BUDGET: u64 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub text: String,
    pub reason: String,
    /// Where it stood among the clues.
    clues_before: usize,
}

/// By its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Correction {
    Clue(usize),
    Unread(usize),
}

impl Draft {
    pub(super) fn of_reading(reading: Reading) -> (Self, Vec<String>) {
        let mut draft = Logic::draft_of(&reading.puzzle);
        for sentence in reading.sentences {
            let text = tidied(&sentence.text, MAX_SENTENCE_CHARS);
            match sentence.outcome {
                Ok(doubts) => {
                    draft.doubts.extend(doubts.into_iter().map(|doubt| (text.clone(), doubt)))
                }
                Err(reason) => {
                    draft.unread.push(Unread { text, reason, clues_before: sentence.clues_before })
                }
            }
        }
        (draft, reading.warnings)
    }

    pub fn doubts_of<'a>(&'a self, sentence: &'a str) -> impl Iterator<Item = &'a str> {
        self.doubts
            .iter()
            .filter(move |(text, _)| text == sentence)
            .map(|(_, doubt)| doubt.as_str())
    }

    /// The sentence that is being corrected.
    pub fn sentence_in_hand(&self, puzzle: &Puzzle) -> Option<String> {
        match self.correcting? {
            Correction::Clue(index) => {
                let plain = puzzle.sentence(puzzle.clues().get(index)?);
                Some(puzzle.own_sentence(index).map_or(plain, str::to_owned))
            }
            Correction::Unread(index) => Some(self.unread.get(index)?.text.clone()),
        }
    }

    pub fn correct(&mut self, puzzle: &Puzzle, sentence: Correction) -> String {
        self.correcting = Some(sentence);
        if let Correction::Clue(index) = sentence {
            self.kind = puzzle.clues().get(index).map_or(self.kind, Clue::kind);
        }
        let sentence = self.sentence_in_hand(puzzle).unwrap_or_default();
        format!("Say what this means, in other words or from the menus: “{sentence}”")
    }

    /// `index` must be that of an unread sentence.
    pub fn discard(&mut self, index: usize) -> String {
        self.correcting = None;
        format!("Dropped “{}”", self.unread.remove(index).text)
    }

    /// Adds a typed sentence, or takes it as the meaning of the one that is being corrected.
    pub fn add_sentence(&mut self, typed: &str) -> Result<String, String> {
        let puzzle = Logic::finish(self)?;
        let typed = prose::unnumbered(typed);
        let (clues, doubts) = prose::read_sentence(&puzzle, typed).map_err(|reason| {
            format!("That cannot be read: {reason}. Reword it, or use the menus.")
        })?;
        let text = tidied(typed, MAX_SENTENCE_CHARS);
        let stop = if text.ends_with(['.', '!', '”', '"']) { "" } else { "." };
        let text = puzzle.opening(&text) + stop;
        let mut said = self.put(&puzzle, &clues, Some(&text), false)?;
        for doubt in doubts {
            said += &format!(" {}.", capitalised(&doubt));
            self.doubts.push((text.clone(), doubt));
        }
        Ok(said)
    }

    /// Adds clues at the end, or where the sentence that is being corrected stands. That sentence
    /// then keeps its own words.
    pub(super) fn put(
        &mut self,
        puzzle: &Puzzle,
        clues: &[Clue],
        text: Option<&str>,
        is_further_part: bool,
    ) -> Result<String, String> {
        let (end, mut followers) = (puzzle.clues().len(), 0..0);
        let (place, text) = match self.correcting {
            Some(Correction::Clue(index)) if index < end => {
                let start = index + usize::from(is_further_part);
                (start..index + 1, puzzle.own_sentence(index).or(text).map(str::to_owned))
            }
            Some(Correction::Unread(index)) if index < self.unread.len() => {
                let Unread { text, clues_before, .. } = self.unread.remove(index);
                let at = clues_before.min(end);
                followers = index..self.unread.len();
                (at..at, Some(text))
            }
            _ => (end..end, text.map(str::to_owned)),
        };
        if end - place.len() + clues.len() > MAX_CLUES {
            return Err(format!("A puzzle has at most {MAX_CLUES} clues. Remove one first."));
        }
        clues.iter().try_for_each(|clue| check_is_new(puzzle, clue, &place))?;
        let numbers: Vec<usize> = (place.start..place.start + clues.len()).collect();
        let done = if place.is_empty() { "added" } else { "corrected" };
        let readings: Vec<String> = clues.iter().map(|clue| puzzle.sentence(clue)).collect();
        let written = clues.iter().map(|clue| self.setup.written(clue, text.as_deref())).collect();
        self.doubts.retain(|(sentence, _)| Some(sentence) != text.as_ref());
        self.splice(place.clone(), written);
        // Unread sentences that came straight after the one supplied now come after its clues.
        for later in &mut self.unread[followers] {
            later.clues_before = later.clues_before.max(place.start + clues.len());
        }
        Ok(format!("{} {done}: {}", capitalised(&clue_numbers(&numbers)), readings.join(" ")))
    }

    /// Replaces a run of clues, and keeps the unread sentences in their places among the rest.
    pub(super) fn splice(&mut self, place: Range<usize>, clues: Vec<ClueSetup>) {
        for Unread { clues_before, .. } in &mut self.unread {
            if *clues_before > place.start {
                *clues_before =
                    clues_before.saturating_sub(place.len()).saturating_add(clues.len());
            }
        }
        self.setup.clues.splice(place, clues);
        self.correcting = None;
        let is_kept =
            |text: &String| self.setup.clues.iter().any(|clue| clue.text.as_ref() == Some(text));
        self.doubts.retain(|(text, _)| is_kept(text));
    }
}

/// `replaced` are the clues that are on their way out.
fn check_is_new(puzzle: &Puzzle, clue: &Clue, replaced: &Range<usize>) -> Result<(), String> {
    let mut others =
        puzzle.clues().iter().enumerate().filter(|(index, _)| !replaced.contains(index));
    if let Some((index, _)) = others.find(|(_, other)| *other == clue) {
        return Err(format!("Clue {} says that already.", index + 1));
    }
    let alone = std::slice::from_ref(clue);
    let count = counter::count(puzzle.size(), alone, 1, &mut Budget::new(CLUE_BUDGET)).count;
    if count.finished && count.found == 0 {
        return Err(format!("That clue could never hold: “{}”", puzzle.sentence(clue)));
    }
    Ok(())
}
