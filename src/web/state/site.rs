//! What every request shares.

use std::sync::{Arc, LazyLock};

use axum::http::{HeaderMap, header};
use chrono::NaiveDate;

use super::metrics::Metrics;
use super::pack_tables::PackTables;
use super::reading_pages::ReadingPages;
use super::workers::Workers;
use crate::play::clock::Moment;
use crate::play::daily;
use crate::registry::{self, ForEachGame};
use crate::store::Store;
use crate::templates::editors::Editor;
use crate::templates::layout::GameInfo;
use crate::web::http::rate_limit::Limits;

impl ForEachGame for Vec<GameInfo> {
    fn run<G: Editor>(&mut self) {
        self.push(GameInfo::of::<G>());
    }
}

/// The games, in the order of the menu.
pub static GAMES: LazyLock<Vec<GameInfo>> = LazyLock::new(|| {
    let mut games = Vec::new();
    registry::each_game(&mut games);
    games
});

pub fn game_info(slug: &str) -> Option<&'static GameInfo> {
    GAMES.iter().find(|game| game.slug == slug)
}

pub struct Site {
    pub store: Store,
    pub workers: Workers,
    pub limits: Limits,
    /// Only if the operator has asked for them.
    pub metrics: Option<Metrics>,
    pub pack_tables: PackTables,
    pub reading_pages: ReadingPages,
    pub has_gallery: bool,
    /// Scheme and host, with no slash at the end.
    pub public_url: Option<String>,
    pub clock: Arc<dyn Fn() -> Moment + Send + Sync>,
}

impl Site {
    pub fn now(&self) -> Moment {
        (self.clock)()
    }

    /// By UTC. A visitor has a day of their own.
    pub fn today(&self) -> NaiveDate {
        daily::day_of(self.now())
    }

    /// The scheme and host by which a request reached the site.
    pub fn origin(&self, headers: &HeaderMap) -> String {
        self.public_url.clone().unwrap_or_else(|| {
            let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
            format!("http://{}", host.unwrap_or("localhost"))
        })
    }

    /// Text browsers drop a `Secure` cookie on plain http, so only an https site sets it.
    pub fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}
