//! What a board says when its game is not simply saved.

use super::{LoadedAttempt, Storage, Unsaved};
use crate::play::attempt::Merged;
use crate::web::state::visitor::Visitor;

pub struct Warning {
    /// For the status line, where it must not be missed: on a phone the text is below the board.
    pub headline: Option<&'static str>,
    pub text: &'static str,
}

impl Warning {
    fn urgent(headline: &'static str, text: &'static str) -> Self {
        Self { headline: Some(headline), text }
    }

    fn quiet(text: &'static str) -> Self {
        Self { headline: None, text }
    }

    fn of_merge(merged: Merged) -> Self {
        match merged {
            Merged::Joined => Self::urgent(
                "Your moves have joined your saved game.",
                "The moves that could not be saved have been added to your saved game.",
            ),
            Merged::SavedStayed => Self::urgent(
                "This is your saved game again.",
                "The moves that could not be saved conflict with your saved game. \
                 The saved game was further, so it stays.",
            ),
            Merged::UnsavedStayed => Self::urgent(
                "This has replaced your saved game.",
                "The moves that could not be saved conflict with your saved game. \
                 They were further, so they stay.",
            ),
            Merged::Devices => Self::urgent(
                "This is the further of your two games.",
                "You had played this puzzle on two devices, and the further game stays.",
            ),
        }
    }
}

impl LoadedAttempt {
    pub fn warning(&self, visitor: &Visitor) -> Option<Warning> {
        let lineage = &self.attempt.lineage;
        let began_blank = !lineage.is_stored && lineage.ancestors.is_empty();
        Some(match (self.unsaved, self.storage) {
            _ if self.has_merged => Warning::of_merge(self.attempt.merged?),
            (Some(Unsaved::StoreDown), Storage::Unreachable) if began_blank => Warning::urgent(
                "Saved games are out of reach.",
                "Any saved game on this board is out of reach just now, so this one starts afresh. \
                 Play on: it is in this page’s address, and joins the saved one when that is back.",
            ),
            (Some(Unsaved::StoreDown), _) => Warning::urgent(
                "Not saved yet.",
                "Games cannot be saved just now. Play on: this one is in the page’s address, \
                 and will be saved with your first move after the fault.",
            ),
            (Some(Unsaved::TooManyNewPlayers), _) => Warning::urgent(
                "Not saved yet.",
                "Many new players have come from your network, so this game is not saved yet. \
                 Play on: it is in this page’s address, and a later move will save it.",
            ),
            (Some(Unsaved::TooMuchStored), _) => Warning::urgent(
                "Not saved yet.",
                "A great deal has been saved from your network this hour, so this game is not saved yet. \
                 Play on: it is in this page’s address, and a later move will save it.",
            ),
            (Some(_), Storage::NoPlayer) => Warning::quiet(
                "Nothing is saved yet: the game is in this page’s address. If your browser takes \
                 cookies, your next move saves it. If not, bookmark the page to come back.",
            ),
            (Some(_), _) => Warning::quiet(
                "This position is not saved yet. It is in this page’s address, \
                 and will be saved with your next move.",
            ),
            (None, Storage::Row { is_unreadable: true, .. }) => Warning::urgent(
                "Your saved game could not be read.",
                "Your saved game on this board could not be read, so it starts afresh. \
                 The site keeps a copy of the old one.",
            ),
            (None, Storage::NoPlayer) => {
                Warning::urgent("Your saved games are not here: see the note.", visitor.warning()?)
            }
            (None, _) => Warning::of_merge(self.attempt.merged?),
        })
    }
}
