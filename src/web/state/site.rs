//! What every request shares.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use chrono::NaiveDate;

use super::metrics::Metrics;
use super::pack_tables::PackTables;
use super::reading_pages::ReadingPages;
use super::workers::Workers;
use crate::play::clock::Moment;
use crate::play::daily;
use crate::registry::{self, ForEachGame};
use crate::store::Store;
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::Editor;
use crate::web::http::client::Gateway;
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
    pub gateway: Gateway,
    /// Each request's budget on the workers.
    pub solver_time: Duration,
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
}
