//! A draft with its undo history, and its stored form.

use serde::{Deserialize, Serialize};

use crate::puzzle::draft::Drafts;

const VERSION: u32 = 1;
const UNDO_STEPS: usize = 40;

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Workpiece<G: Drafts> {
    version: u32,
    steps: Vec<G::Draft>,
    cursor: usize,
    /// What the last change did. It may hold the author's words, so it stays out of URLs.
    pub said: String,
}

impl<G: Drafts> Workpiece<G> {
    pub fn new(draft: G::Draft, said: &str) -> Self {
        Self { version: VERSION, steps: vec![draft], cursor: 0, said: said.to_owned() }
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let read = serde_json::from_str::<Self>(text).ok();
        read.filter(|piece| piece.version == VERSION && piece.cursor < piece.steps.len())
    }

    pub fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("a draft has only text keys")
    }

    pub fn draft(&self) -> &G::Draft {
        &self.steps[self.cursor]
    }

    pub fn change(&mut self, draft: G::Draft, said: String) {
        self.said = said;
        if draft != *self.draft() {
            self.steps.truncate(self.cursor + 1);
            self.steps.push(draft);
            self.steps.drain(..self.steps.len().saturating_sub(UNDO_STEPS + 1));
            self.cursor = self.steps.len() - 1;
        }
    }

    pub fn undo(&mut self) {
        self.said = if self.cursor > 0 { "Undone." } else { "Nothing to undo." }.to_owned();
        self.cursor = self.cursor.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        let last = self.steps.len() - 1;
        self.said = if self.cursor < last { "Redone." } else { "Nothing to redo." }.to_owned();
        self.cursor = last.min(self.cursor + 1);
    }
}
