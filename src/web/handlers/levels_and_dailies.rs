//! A game's levels and its calendar of dailies.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{RawQuery, State};
use axum::response::Redirect;

use crate::paths::{self, BoardId, Tab};
use crate::play::record::Record;
use crate::templates::pages::archive::{self, Streaks};
use crate::templates::pages::levels;
use crate::templates::results;
use crate::web::handlers::miniatures::past_daily;
use crate::web::handlers::play::show::show;
use crate::web::http::error::PageResult;
use crate::web::http::response::page;
use crate::web::state::board::no_daily;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Visitor;

/// The player's records, and the number of the level that they are at.
async fn standing(game: &GameState, visitor: &Visitor) -> (HashMap<String, Record>, usize) {
    let Some(player) = visitor.known_player().await else { return (HashMap::new(), 1) };
    let codes = game.levels.levels.iter().map(|level| level.key());
    let (records, last) =
        visitor.or_default(game.site.store.level_records(player, game.slug, codes).await);
    let current = game.levels.current(last.as_deref(), |code| records.contains_key(code));
    (records, current)
}

pub async fn current_level(game: State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    let (_, current) = standing(&game, &visitor).await;
    show(game, BoardId::Level(current), visitor).await
}

pub async fn todays_daily(game: State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    show(game, BoardId::Daily(visitor.today()), visitor).await
}

/// `/GAME` and `/GAME/daily` show a board whose own path is another, and its pages are under that.
pub async fn page_of_board(
    State(game): State<Arc<GameState>>,
    visitor: Visitor,
    RawQuery(query): RawQuery,
    tab: Tab,
    page: &str,
) -> Redirect {
    let board = match tab {
        Tab::Daily => BoardId::Daily(visitor.today()),
        _ => BoardId::Level(standing(&game, &visitor).await.1),
    };
    Redirect::to(&(paths::spoiler(&board.path(game.slug), page) + &paths::query([query])))
}

pub async fn levels(State(game): State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    let (records, current) = standing(&game, &visitor).await;
    Ok(page(levels::render(&game, &visitor.context(), &game.levels, &records, current)))
}

pub async fn archive(State(game): State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    let month = visitor.month().await.map_err(|message| no_daily(&game, message))?;
    let longest = match visitor.known_player().await {
        Some(player) => {
            visitor.or_default(visitor.site.store.longest_streak(player, game.slug).await)
        }
        None => 0,
    };
    let round = visitor.round().await;
    let to_save = results::streak_to_save(&round, game.slug, "puzzle");
    let streaks = Streaks { now: round.streak(game.slug), longest, to_save };
    let has_picture = |day| past_daily(&game, day).is_some();
    let (context, zone) = (visitor.context(), visitor.prefs.zone);
    Ok(page(archive::render(&game, &context, &month, streaks, zone, &has_picture)))
}
