//! A game whatever its type, for the pages that span the games.

use std::sync::Arc;

use async_trait::async_trait;
use axum::extract::State;
use axum::http::Uri;
use axum::response::Redirect;
use chrono::NaiveDate;
use maud::Markup;

use super::levels_and_dailies;
use crate::paths::{self, Tab};
use crate::play::daily::FIRST_DAY;
use crate::play::draft_history::DraftHistory;
use crate::store::{PlayerId, SharedBoard};
use crate::templates::editors::{Editor, thumbnail};
use crate::web::handlers::play::unlimited;
use crate::web::http::error::{PageError, PageResult};
use crate::web::state::game::GameState;
use crate::web::state::recovery;
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

#[async_trait]
pub trait DynGame: Send + Sync {
    /// The board of one of the tabs in `paths::LAST_GAME`.
    async fn open_tab(self: Arc<Self>, tab: Tab, visitor: Visitor) -> PageResult;

    /// A day's daily: its code and its class.
    async fn preview(&self, day: NaiveDate) -> Option<(String, String)>;

    /// A small picture of a stored edition.
    async fn thumbnail(&self, edition: &str) -> Option<Markup>;

    /// The same of a stored draft.
    fn draft_thumbnail(&self, stored: &str) -> Option<Markup>;

    /// See `recovery::merge_games`.
    async fn merge_games(
        &self,
        shared: &SharedBoard,
        from: PlayerId,
        into: PlayerId,
    ) -> Result<bool, PageError>;
}

/// In the order of `GAMES`.
pub type Games = Arc<Vec<Arc<dyn DynGame>>>;

#[async_trait]
impl<G: Editor> DynGame for GameState<G> {
    async fn open_tab(self: Arc<Self>, tab: Tab, visitor: Visitor) -> PageResult {
        match tab {
            Tab::Daily => levels_and_dailies::todays_daily(State(self), visitor).await,
            Tab::Unlimited => unlimited::play(State(self), visitor).await,
            _ => levels_and_dailies::current_level(State(self), visitor).await,
        }
    }

    async fn preview(&self, day: NaiveDate) -> Option<(String, String)> {
        let daily = self.daily(Some(day).filter(|&day| day >= FIRST_DAY)?).await.ok()?;
        let class = daily.study(&self.site.workers, Lane::Content).await.ok()?.class();
        Some((daily.code.clone(), class))
    }

    async fn thumbnail(&self, edition: &str) -> Option<Markup> {
        Some(thumbnail::<G>(&self.puzzle(edition).await.ok()?.puzzle))
    }

    fn draft_thumbnail(&self, stored: &str) -> Option<Markup> {
        Some(G::draft_picture(DraftHistory::<G>::from_stored(stored)?.draft()))
    }

    async fn merge_games(
        &self,
        shared: &SharedBoard,
        from: PlayerId,
        into: PlayerId,
    ) -> Result<bool, PageError> {
        recovery::merge_games(self, shared, from, into).await
    }
}

/// That board of the game last played.
pub async fn last_game(State(games): State<Games>, visitor: Visitor, tab: Tab) -> PageResult {
    let index = GAMES.iter().position(|game| Some(game.slug) == visitor.prefs.last_game);
    games[index.unwrap_or(0)].clone().open_tab(tab, visitor).await
}

/// A page under that board, such as `/daily/answer`.
pub async fn under_last_game(visitor: Visitor, uri: Uri, tab: Tab) -> Redirect {
    let board = paths::tab(visitor.prefs.last_game.unwrap_or(GAMES[0].slug), tab);
    let page = uri.path().rsplit('/').next().unwrap_or_default();
    Redirect::to(&(paths::spoiler(&board, page) + &paths::query([uri.query().map(str::to_owned)])))
}
