//! The small pictures of levels and past dailies. They need no visitor, database or solver.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use chrono::NaiveDate;

use crate::content::calendar::Entry;
use crate::paths;
use crate::play::zone;
use crate::web::http::error::{PageError, PageResult};
use crate::web::state::game::GameState;

pub async fn of_level(
    State(game): State<Arc<GameState>>,
    Path(number): Path<String>,
) -> PageResult {
    let level = number.parse().ok().and_then(|number| game.levels.level(number));
    picture(&game, level.map(|level| level.code))
}

pub async fn of_daily(State(game): State<Arc<GameState>>, Path(day): Path<String>) -> PageResult {
    picture(&game, paths::parse_day(&day).and_then(|day| past_daily(&game, day)).as_deref())
}

/// The code of a day in the calendar, once that day is over everywhere.
pub fn past_daily(game: &GameState, day: NaiveDate) -> Option<String> {
    zone::today_anywhere(game.site.now()).next().filter(|&earliest| day < earliest)?;
    Some(Entry::of(game.slug, day)?.ok()?.code)
}

fn picture(game: &GameState, code: Option<&str>) -> PageResult {
    let code = code.ok_or_else(PageError::no_such_puzzle)?;
    let puzzle = game.read_code(code).map_err(PageError::fault)?;
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "public, max-age=604800"),
    ];
    Ok((headers, puzzle.miniature().into_string()).into_response())
}
