//! The copy of a player's settings in the database. A recovery code brings it to another device, and
//! every device takes its time zone from it, so that a player has one today.

use super::Visitor;
use crate::store;
use crate::web::state::prefs::Prefs;

impl Visitor {
    pub async fn in_stored_zone(mut self) -> Self {
        if self.brought_cookie {
            self.stored_zone = Prefs::stored_zone(&self.stored_settings().await);
            self.prefs.zone = self.stored_zone.unwrap_or(self.prefs.zone);
        }
        self
    }

    /// Stores what this request has changed, and a zone that was chosen before there was a player.
    pub async fn store_changed_settings(&self) -> store::Result<()> {
        let settings = self.cookie_prefs.as_ref().map(|it| it.settings.clone()).unwrap_or_default();
        let before =
            Prefs { settings, zone: self.stored_zone.unwrap_or_default(), ..Prefs::default() };
        let is_same = (&before.settings, before.zone) == (&self.prefs.settings, self.prefs.zone);
        if is_same { Ok(()) } else { self.store_settings(&before).await }
    }

    /// Stores the differences from `before`.
    pub async fn store_settings(&self, before: &Prefs) -> store::Result<()> {
        let Some(player) = self.known_player().await else { return Ok(()) };
        let store = &self.site.store;
        let merged = self.prefs.stored_over(before, &store.settings(player).await?);
        store.set_settings(player, &merged).await
    }
}
