//! The pages that give a puzzle away, and who may see them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use maud::Markup;

use crate::paths::{self, BoardId};
use crate::play::outcome::Highlight;
use crate::templates::boards::BoardState;
use crate::templates::dynamic::Puzzle;
use crate::templates::pages::walkthrough::{self, About};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::number;
use crate::web::http::response::page;
use crate::web::state::attempt_storage::LoadedAttempt;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::spoilers::{self, has_solved};
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

fn about<'a>(board: &'a Board, query: &'a str) -> About<'a> {
    About { heading: &board.heading, tab: board.id.tab(), path: &board.path, query }
}

pub async fn walkthrough(
    State(game): State<Arc<GameState>>,
    id: BoardId,
    visitor: Visitor,
) -> PageResult {
    let board = Board::find(&game, &visitor, id).await?;
    let loaded = LoadedAttempt::load(&visitor, &board, None).await?;
    let query = loaded.query(&visitor, None);
    let (is_public, when) = match board.id {
        BoardId::Daily(day) => (visitor.is_answer_public(day), ", or two days after its date"),
        _ => (false, ""),
    };
    if !is_public && !has_solved(&visitor, &board, &loaded).await {
        let message = format!("The answer opens once you have solved the puzzle{when}.");
        return Err(board.with_link_back(PageError::not_found(message), &query));
    }
    let studied = board.study(&visitor).await?;
    let query = spoilers::count(&visitor, &board).await?.query(&visitor, None);
    walkthrough_page(&visitor, &about(&board, &query), &studied).await
}

pub async fn walkthrough_page(
    visitor: &Visitor,
    about: &About<'_>,
    studied: &Puzzle,
) -> PageResult {
    let (at, walked) = (number(&visitor.query, "at")?.map(|at| at as usize), studied.clone());
    visitor.site.workers.run(Lane::Studying, move || walked.walkthrough().len()).await?;
    Ok(page(walkthrough::render(&visitor.context(), about, &**studied, at)))
}

pub async fn spoiler(
    State(game): State<Arc<GameState>>,
    id: BoardId,
    visitor: Visitor,
) -> PageResult {
    let board = Board::find(&game, &visitor, id).await?;
    let loaded = LoadedAttempt::load(&visitor, &board, None).await?;
    let query = loaded.query(&visitor, None);
    if spoilers::is_withheld(&game, &visitor, board.puzzle()).await? {
        return Err(board.with_link_back(spoilers::withheld("the page opens"), &query));
    }
    let studied = board.study(&visitor).await?;
    let query = spoilers::count(&visitor, &board).await?.query(&visitor, None);
    spoiler_page(&visitor, &about(&board, &query), &studied).await
}

pub async fn spoiler_page(visitor: &Visitor, about: &About<'_>, studied: &Puzzle) -> PageResult {
    let (_, title) =
        studied.game().spoiler.ok_or_else(|| PageError::of_status(StatusCode::NOT_FOUND))?;
    let at = number(&visitor.query, "at")?.map(|at| at as usize);
    let body = draw_spoiler(visitor, about, studied, at).await?.ok_or_else(|| {
        PageError::not_found("There is no such position.")
            .with_link("Back to the puzzle", [about.path, about.query].concat())
    })?;
    Ok(page(about.page(studied.game(), &visitor.context(), title, body)))
}

/// `None` if the game has no spoiler, or nothing at that number.
pub async fn draw_spoiler(
    visitor: &Visitor,
    &About { path, query, .. }: &About<'_>,
    studied: &Puzzle,
    at: Option<usize>,
) -> Result<Option<Markup>, PageError> {
    let Some((slug, _)) = studied.game().spoiler else { return Ok(None) };
    let (studied, settings) = (studied.clone(), visitor.prefs.settings.clone());
    let link = paths::spoiler(path, slug) + &paths::query_with(query, "at=");
    let draw = move || {
        let (start, highlight) = (studied.start(), Highlight::default());
        studied.spoiler(&BoardState::picture(&start, &settings, &highlight), &link, at)
    };
    visitor.site.workers.run(Lane::Studying, draw).await
}
