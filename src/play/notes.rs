//! Free text that a player keeps with an attempt. It is no move, and no help.

use crate::puzzle::words;

/// The most characters in all of a board's notes. They travel in a URL when cookies are refused.
pub const MOST_CHARS: usize = 1000;
/// Two copies of a game may each be full when they are joined.
const MOST_CHARS_STORED: usize = 4 * MOST_CHARS;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<String>);

impl Notes {
    /// `None` unless a player could have written these.
    pub fn stored(notes: Vec<String>) -> Option<Self> {
        let is_sound = |note: &String| !note.is_empty() && !note.contains(words::is_control);
        let notes = Self(notes);
        (notes.0.iter().all(is_sound) && notes.length() <= MOST_CHARS_STORED).then_some(notes)
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    fn length(&self) -> usize {
        self.0.iter().map(|note| note.chars().count()).sum()
    }

    /// The error says why the note was not kept.
    pub fn add(&mut self, note: &str) -> Result<(), String> {
        let room = MOST_CHARS.saturating_sub(self.length());
        if note.contains(words::is_control) {
            return Err("The note holds a control character.".to_owned());
        } else if note.chars().count() > room {
            return Err(format!(
                "A board’s notes hold {MOST_CHARS} characters, and there is room for {room} more. \
                Shorten it, or type “remove note 1”."
            ));
        }
        self.0.push(note.to_owned());
        Ok(())
    }

    /// Removes the note with this number, counted from 1.
    pub fn remove(&mut self, number: usize) -> Result<(), String> {
        match (number.checked_sub(1).filter(|&at| at < self.0.len()), self.0.len()) {
            (Some(at), _) => {
                self.0.remove(at);
                Ok(())
            }
            (None, 0) => Err("You have no notes on this board.".to_owned()),
            (None, count) => {
                Err(format!("There is no note {number}. You have {}.", words::count(count, "note")))
            }
        }
    }

    /// Adds those of another copy of the game that this one lacks.
    pub fn absorb(&mut self, other: &Self) {
        for note in &other.0 {
            if !self.0.contains(note) && self.length() + note.chars().count() <= MOST_CHARS_STORED {
                self.0.push(note.clone());
            }
        }
    }

    /// The note with this number, as a sentence.
    pub fn read(&self, number: usize) -> Option<String> {
        let note = self.0.get(number.checked_sub(1)?)?;
        Some(format!(
            "Note {number}: {note}{}",
            if note.ends_with(['.', '!', '?']) { "" } else { "." }
        ))
    }

    pub fn in_words(&self) -> String {
        words::each(1..=self.0.len(), |number| self.read(number)).unwrap_or_else(|| {
            "No notes. To keep a thought, type “note:” and your words.".to_owned()
        })
    }
}
