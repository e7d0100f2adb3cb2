//! What an action tells the page that follows it. It travels in the query of the redirect.

use crate::play::notice::Notice;
use crate::puzzle::{Fields, Slot};
use crate::templates::dynamic::GameInfo;

/// No board has more slots.
const MOST_TICKS: usize = 2000;

#[derive(Default)]
pub struct Report {
    pub notice: Option<Notice>,
    /// The server is not sent the fragment, so this says whether it is the command box.
    pub was_typed: bool,
    /// In "Mark several": the ticks that are still to be used.
    pub ticked: Vec<Slot>,
    /// The step of the panel that is to be shown.
    pub step: usize,
}

impl Report {
    pub fn read(game: &GameInfo, query: &Fields) -> Self {
        let ticks = query.get("ticked").unwrap_or_default().split('.').take(MOST_TICKS);
        Self {
            notice: query.get("n").and_then(|token| game.read_notice(token)),
            was_typed: query.get("typed").is_some(),
            ticked: ticks.filter_map(|slot| slot.parse().ok()).map(Slot).collect(),
            step: query.get("step").and_then(|step| step.parse().ok()).unwrap_or_default(),
        }
    }

    /// `None` if there is nothing to tell.
    pub fn query(&self, revision: u32) -> Option<String> {
        let mut query = format!("n={}", self.notice?.token(revision));
        if self.was_typed {
            query += "&typed";
        }
        if self.step > 0 {
            query += &format!("&step={}", self.step);
        }
        if !self.ticked.is_empty() {
            let slots: Vec<String> = self.ticked.iter().map(|slot| slot.0.to_string()).collect();
            query += &format!("&ticked={}", slots.join("."));
        }
        Some(query)
    }
}
