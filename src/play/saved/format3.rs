//! The third format of an attempt: the second, then what it knows of techniques.

use serde::{Deserialize, Serialize};

use super::{Carried, format2};
use crate::play::attempt::Attempt;
use crate::puzzle::Rules;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    rest: format2::Saved,
    hinted_techniques: u64,
    has_used_technique: bool,
}

impl Saved {
    pub fn of(attempt: &Attempt, browser: Option<u32>) -> Self {
        Self {
            rest: format2::Saved::of(attempt, browser),
            hinted_techniques: attempt.help.hinted_techniques,
            has_used_technique: attempt.has_used_technique,
        }
    }

    pub fn read<G: Rules>(self, puzzle: &G::Puzzle) -> Option<Carried> {
        let mut carried = self.rest.read::<G>(puzzle)?;
        carried.attempt.help.hinted_techniques = self.hinted_techniques;
        carried.attempt.has_used_technique = self.has_used_technique;
        Some(carried)
    }
}
