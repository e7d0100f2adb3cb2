//! The fourth format of an attempt: the third, then the annotations of its first position, and its notes.

use serde::{Deserialize, Serialize};

use super::{Carried, format3, read_changes};
use crate::play::attempt::Attempt;
use crate::play::notes::Notes;
use crate::puzzle::Rules;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    rest: format3::Saved,
    annotations: Vec<(usize, u8)>,
    pub notes: Vec<String>,
}

impl Saved {
    pub fn of(attempt: &Attempt, browser: Option<u32>) -> Self {
        Self {
            rest: format3::Saved::of(attempt, browser),
            annotations: attempt.history.base.annotations().map(|it| (it.slot.0, it.to)).collect(),
            notes: attempt.notes.all().to_vec(),
        }
    }

    pub fn read<G: Rules>(self, puzzle: &G::Puzzle) -> Option<Carried> {
        let mut carried = self.rest.read::<G>(puzzle)?;
        carried.attempt.history.base.apply(&read_changes::<G>(puzzle, &self.annotations)?);
        carried.attempt.notes = Notes::stored(self.notes)?;
        Some(carried)
    }
}
