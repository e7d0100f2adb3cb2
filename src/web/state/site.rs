//! What every request shares.

use std::sync::{Arc, LazyLock};

use chrono::NaiveDate;

use super::workers::Workers;
use crate::play::clock::Moment;
use crate::play::daily;
use crate::registry::{self, Visitor};
use crate::store::Store;
use crate::templates::editors::Editor;
use crate::templates::layout::Listing;
use crate::web::http::rate_limit::Limits;

impl Visitor for Vec<Listing> {
    fn visit<G: Editor>(&mut self) {
        self.push(Listing::of::<G>());
    }
}

/// The games, in the order of the menu.
pub static GAMES: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    let mut games = Vec::new();
    registry::each_game(&mut games);
    games
});

pub fn listing(slug: &str) -> Option<&'static Listing> {
    GAMES.iter().find(|game| game.slug == slug)
}

pub struct Site {
    pub store: Store,
    pub workers: Workers,
    pub limits: Limits,
    pub has_gallery: bool,
    /// Scheme and host, with no slash at the end.
    pub public_url: Option<String>,
    pub clock: Arc<dyn Fn() -> Moment + Send + Sync>,
}

impl Site {
    pub fn now(&self) -> Moment {
        (self.clock)()
    }

    pub fn today(&self) -> NaiveDate {
        daily::day_of(self.now())
    }

    /// Text browsers drop a `Secure` cookie on plain http, so only an https site sets it.
    pub fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}
