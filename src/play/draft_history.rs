//! A draft with its undo history, and its stored form.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::puzzle::Fields;

const VERSION: u32 = 1;
const UNDO_STEPS: usize = 40;
/// Past this the oldest undo steps go, but never the last one.
const HISTORY_BYTES: usize = 256 * 1024;
const NAME_BYTES: usize = 120;
const DRAFT_BYTES: usize = 512 * 1024;

/// A game's draft, as the JSON in which it is stored. Only the game knows what is in it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Draft(Box<RawValue>);

impl Draft {
    pub fn of(draft: &impl Serialize) -> Self {
        Self(serde_json::value::to_raw_value(draft).expect("a draft has only text keys"))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }

    fn bytes(&self) -> usize {
        self.0.get().len()
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

#[derive(Serialize, Deserialize)]
pub struct DraftHistory {
    version: u32,
    steps: Vec<Draft>,
    cursor: usize,
    /// What the change to each of the last steps said, for Undo and Redo to name it. A draft from
    /// an earlier release has fewer than it has steps.
    #[serde(default)]
    step_names: Vec<String>,
    /// What the last change did. It may hold the author's words, so it stays out of URLs.
    pub said: String,
    #[serde(default)]
    pub notes: Notes,
}

/// What is kept with a draft, but is no step of its history.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// What the draft is listed as until it has a title.
    pub name: String,
    /// What stands in the boxes that no press has used yet, such as the title.
    pub typed: Fields,
    /// What was ignored or assumed in reading a paste. The next change clears them.
    pub warnings: Vec<String>,
    /// The puzzle was pasted to be played, so the editor keeps its answer out of sight.
    pub is_for_play: bool,
    /// A hash of the form that made the last change, which may come again, and where it left the focus.
    pub receipt: u32,
    pub focus: String,
}

impl DraftHistory {
    pub fn new(draft: Draft, said: &str) -> Result<Self, String> {
        check_size(draft.bytes())?;
        let (said, notes) = (said.to_owned(), Notes::default());
        Ok(Self {
            version: VERSION,
            steps: vec![draft],
            cursor: 0,
            step_names: Vec::new(),
            said,
            notes,
        })
    }

    /// Drafts are compared as text, so `rewritten` gives the present one as this version writes it.
    pub fn from_stored(text: &str, rewritten: impl Fn(&Draft) -> Option<Draft>) -> Option<Self> {
        let mut history =
            serde_json::from_str::<Self>(text).ok().filter(|it| it.version == VERSION)?;
        let present = history.steps.get_mut(history.cursor)?;
        *present = rewritten(present)?;
        Some(history)
    }

    pub fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("a draft has only text keys")
    }

    pub fn draft(&self) -> &Draft {
        &self.steps[self.cursor]
    }

    pub fn change(&mut self, draft: Draft, said: String) -> Result<(), String> {
        if draft != *self.draft() {
            // One that was stored before there was a limit can still be made smaller.
            let size = draft.bytes();
            if size > self.draft().bytes() {
                check_size(size)?;
            }
            self.notes.warnings.clear();
            let redoable = self.steps.len() - self.cursor - 1;
            self.step_names.truncate(self.step_names.len().saturating_sub(redoable));
            self.step_names.push(step_name(&said));
            self.steps.truncate(self.cursor + 1);
            self.steps.push(draft);
            self.drop_oldest_steps();
            self.cursor = self.steps.len() - 1;
        }
        self.said = said;
        Ok(())
    }

    fn drop_oldest_steps(&mut self) {
        let mut bytes = 0;
        let fits = |draft: &&Draft| {
            bytes += draft.bytes();
            bytes <= HISTORY_BYTES
        };
        let kept = self.steps.iter().rev().take(UNDO_STEPS + 1).take_while(fits).count().max(2);
        self.steps.drain(..self.steps.len().saturating_sub(kept));
        self.step_names.drain(..self.step_names.len().saturating_sub(self.steps.len()));
    }

    fn naming(&self, done: &str, step: usize) -> String {
        match self.step_names.iter().nth_back(self.steps.len() - 1 - step) {
            Some(name) => format!("{done}: {name}"),
            None => format!("{done}."),
        }
    }

    pub fn undo(&mut self) {
        self.said = if self.cursor > 0 {
            self.naming("Undone", self.cursor)
        } else {
            "Nothing to undo.".to_owned()
        };
        self.cursor = self.cursor.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        let last = self.steps.len() - 1;
        self.said = if self.cursor < last {
            self.naming("Redone", self.cursor + 1)
        } else {
            "Nothing to redo.".to_owned()
        };
        self.cursor = last.min(self.cursor + 1);
    }
}

/// The start of what a change said. The rest tells of the draft as it then was.
fn step_name(said: &str) -> String {
    let first = said.split_inclusive(". ").next().unwrap_or(said).trim_end();
    first[..first.floor_char_boundary(NAME_BYTES)].to_owned()
}

fn check_size(bytes: usize) -> Result<(), String> {
    if bytes <= DRAFT_BYTES {
        return Ok(());
    }
    let (size, most) = (bytes.div_ceil(1024), DRAFT_BYTES / 1024);
    Err(format!("The draft would take {size} KB, and the limit is {most} KB. Use shorter words."))
}
