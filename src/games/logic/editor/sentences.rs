//! An author's sentences in a draft: those that were pasted or typed, and correcting how they were read.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Draft;
use crate::games::logic::Logic;
use crate::games::logic::formats::prose::{self, Obstacle, Question, Reading};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::own_words::tidied;
use crate::games::logic::model::{ClueSetup, MAX_CLUES, MAX_SENTENCE_CHARS, Puzzle};
use crate::games::logic::solver::counter;
use crate::games::logic::speech::wording::clue_numbers;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::Drafts;
use crate::puzzle::words::{capitalised, quoted};

/// For the search that tells whether a new clue could ever hold.
const CLUE_BUDGET: u64 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub text: String,
    /// Why it cannot be read; empty if it only waits for an answer.
    pub reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    /// Where it stood among the clues.
    pub(super) clues_before: usize,
}

impl Unread {
    pub(super) fn new(text: String, obstacle: Obstacle, clues_before: usize) -> Self {
        match obstacle {
            Obstacle::Question(question) => {
                Self { text, reason: String::new(), question: Some(question), clues_before }
            }
            Obstacle::Unreadable(reason) => Self { text, reason, question: None, clues_before },
        }
    }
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
        let mut draft = Self { context: reading.context, ..Logic::draft_of(&reading.puzzle) };
        for sentence in reading.sentences {
            let text = tidied(&sentence.text, MAX_SENTENCE_CHARS);
            draft
                .unread
                .extend(sentence.obstacle.map(|it| Unread::new(text, it, sentence.clues_before)));
        }
        (draft, reading.warnings)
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
        let text = tidied(typed, MAX_SENTENCE_CHARS);
        let stop = if text.ends_with(['.', '!', '”', '"']) { "" } else { "." };
        let text = puzzle.opening(&text) + stop;
        let refusal =
            |reason: &str| format!("That cannot be read: {reason}. Reword it, or use the menus.");
        match prose::read_sentences(&puzzle, &self.context, &[typed]).remove(0) {
            Ok(meaning) => {
                self.put(&puzzle, &meaning.clues, meaning.words(&puzzle, &text).as_deref(), false)
            }
            Err(Obstacle::Unreadable(reason)) => Err(refusal(&reason)),
            Err(Obstacle::Question(question)) if self.correcting.is_some() => {
                Err(refusal(&format!("{} leaves a question open", quoted(&question.wording))))
            }
            Err(_) if self.unread.len() >= MAX_CLUES => {
                Err("Answer or drop the waiting sentences first.".to_owned())
            }
            Err(obstacle) => {
                self.unread.push(Unread::new(text, obstacle, puzzle.clues().len()));
                Ok(format!("Not added yet. {}", self.tell_questions()))
            }
        }
    }

    /// Adds clues at the end, or where the sentence that is being corrected stands. A player is
    /// judged by what they read, so a corrected clue loses its old words, and a supplied sentence
    /// is followed by its meaning.
    pub(super) fn put(
        &mut self,
        puzzle: &Puzzle,
        clues: &[Clue],
        text: Option<&str>,
        is_further_part: bool,
    ) -> Result<String, String> {
        let end = puzzle.clues().len();
        match self.correcting {
            Some(Correction::Clue(index)) if index < end => {
                if text.is_none() && !is_further_part && clues == &puzzle.clues()[index..=index] {
                    self.correcting = None;
                    return Ok(format!("Clue {} stays as it was.", index + 1));
                }
                let reworded = self.reword_other_parts(puzzle, index);
                self.setup.clues[index].text = None;
                let place = index + usize::from(is_further_part)..index + 1;
                Ok(self.put_at(puzzle, place, clues, text)? + reworded)
            }
            Some(Correction::Unread(index)) if index < self.unread.len() => {
                let text = puzzle.glossed(&self.unread[index].text, clues);
                self.supply(puzzle, index, clues, text.as_deref())
            }
            _ => self.put_at(puzzle, end..end, clues, text),
        }
    }

    /// Once one of a sentence's clues has changed, the sentence no longer says just the others.
    pub(super) fn reword_other_parts(&mut self, puzzle: &Puzzle, clue: usize) -> &'static str {
        let parts = puzzle.clues_of_sentence(clue);
        parts.clone().for_each(|part| self.setup.clues[part].text = None);
        if parts.len() > 1 { " The rest of its sentence is now in the site's words." } else { "" }
    }

    /// Puts clues in place of an unread sentence.
    pub(super) fn supply(
        &mut self,
        puzzle: &Puzzle,
        index: usize,
        clues: &[Clue],
        text: Option<&str>,
    ) -> Result<String, String> {
        let at = self.unread[index].clues_before.min(puzzle.clues().len());
        let said = self.put_at(puzzle, at..at, clues, text)?;
        self.unread.remove(index);
        // Unread sentences that came straight after it now come after its clues.
        for later in &mut self.unread[index..] {
            later.clues_before = later.clues_before.max(at + clues.len());
        }
        Ok(said)
    }

    /// Changes nothing if it fails.
    fn put_at(
        &mut self,
        puzzle: &Puzzle,
        place: Range<usize>,
        clues: &[Clue],
        text: Option<&str>,
    ) -> Result<String, String> {
        let end = puzzle.clues().len();
        if end - place.len() + clues.len() > MAX_CLUES {
            return Err(format!("A puzzle has at most {MAX_CLUES} clues. Remove one first."));
        }
        clues.iter().try_for_each(|clue| check_is_new(puzzle, clue, &place))?;
        let numbers: Vec<usize> = (place.start..place.start + clues.len()).collect();
        let done = if place.is_empty() { "added" } else { "corrected" };
        let readings: Vec<String> = clues.iter().map(|clue| puzzle.sentence(clue)).collect();
        let written = clues.iter().map(|clue| self.setup.written(clue, text)).collect();
        self.splice(place, written);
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
