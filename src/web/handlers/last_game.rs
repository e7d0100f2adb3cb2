//! The short addresses that lead to the game last played.

use axum::extract::State;
use axum::http::Uri;
use axum::response::Redirect;

use super::levels_and_dailies;
use super::play::unlimited;
use crate::paths::{self, Tab};
use crate::web::http::error::PageResult;
use crate::web::state::game::Games;
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;

/// The board of one of the tabs in `paths::LAST_GAME`.
pub async fn board(State(games): State<Games>, visitor: Visitor, tab: Tab) -> PageResult {
    let last = games.iter().find(|game| Some(game.slug) == visitor.prefs.last_game);
    let game = State(last.unwrap_or(&games[0]).clone());
    match tab {
        Tab::Daily => levels_and_dailies::todays_daily(game, visitor).await,
        Tab::Unlimited => unlimited::play(game, visitor).await,
        _ => levels_and_dailies::current_level(game, visitor).await,
    }
}

/// A page under that board, such as `/daily/answer`.
pub async fn page_of_board(visitor: Visitor, uri: Uri, tab: Tab) -> Redirect {
    let board = paths::tab(visitor.prefs.last_game.unwrap_or(GAMES[0].slug), tab);
    let page = uri.path().rsplit('/').next().unwrap_or_default();
    Redirect::to(&(paths::spoiler(&board, page) + &paths::query([uri.query().map(str::to_owned)])))
}
