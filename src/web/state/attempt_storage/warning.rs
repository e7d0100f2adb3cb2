//! What a board says when its game is not simply saved.

use super::{LoadedAttempt, Storage, Unsaved};
use crate::play::outcome;
use crate::web::state::visitor::Visitor;

impl LoadedAttempt {
    pub fn warning(&self, visitor: &Visitor) -> Option<&'static str> {
        let lineage = &self.attempt.lineage;
        let began_blank = !lineage.is_stored && lineage.ancestors.is_empty();
        Some(match (self.unsaved, self.storage) {
            (Some(Unsaved::StoreDown), Storage::Unreachable) if began_blank => {
                "Any saved game on this board is out of reach just now, so this one starts afresh. \
                 Play on: it is in this page’s address, and joins the saved one when that is back."
            }
            (Some(Unsaved::StoreDown), _) => {
                "Games cannot be saved just now. Play on: this one is in the page’s address, \
                 and will be saved with your first move after the fault."
            }
            (Some(Unsaved::TooManyNewPlayers), _) => {
                "Many new players have come from your network, so this game is not saved yet. \
                 Play on: it is in this page’s address, and a later move will save it."
            }
            (Some(_), Storage::NoPlayer) => {
                "Nothing is saved yet: the game is in this page’s address. If your browser takes \
                 cookies, your next move saves it. If not, bookmark the page to come back."
            }
            (Some(_), _) => {
                "This position is not saved yet. It is in this page’s address, \
                 and will be saved with your next move."
            }
            (None, Storage::Row { is_unreadable: true, .. }) => {
                "Your saved game on this board could not be read, so it starts afresh. \
                 The site keeps a copy of the old one."
            }
            (None, Storage::NoPlayer) => return visitor.warning(),
            (None, _) => return self.attempt.merged.map(outcome::of_merge),
        })
    }
}
