//! The Unlimited page: a new puzzle, or the unfinished one.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};

use crate::paths::{self, BoardId};
use crate::play::record::Goal;
use crate::puzzle::generation::PuzzleRequest;
use crate::templates::dynamic::GameInfo;
use crate::templates::order_form::OrderForm;
use crate::web::handlers::order_form::{self, read_order};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::response::page_with;
use crate::web::state::attempt_storage::{LoadedAttempt, SaveReason};
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Visitor;

fn refusal(game: &GameInfo, visitor: &Visitor, form: &OrderForm) -> PageResult {
    Ok(page_with(StatusCode::UNPROCESSABLE_ENTITY, form.page(game, &visitor.context())))
}

/// A fresh puzzle, which a known player finds again under Unlimited until it is solved.
async fn deal(
    game: &Arc<GameState>,
    visitor: &Visitor,
    order: &PuzzleRequest,
) -> Result<String, PageError> {
    let code = game.new_puzzle(visitor, &order.for_play()).await?.code().to_owned();
    if visitor.is_looking() && visitor.known_player().await.is_some() {
        let board = Board::find(game, visitor, BoardId::Code(code.clone())).await?;
        LoadedAttempt::amend(visitor, &board, SaveReason::Play { nonce: None }, |_| true).await?;
    }
    Ok(code)
}

/// The code of the puzzle that the player last had at a permanent link, if it is there to finish.
async fn unfinished(game: &GameState, visitor: &Visitor) -> Option<String> {
    let player = visitor.known_player().await?;
    let code = visitor.or_default(game.site.store.last_played(player, game.slug).await)?;
    let board = Board::find(game, visitor, BoardId::Code(code.clone())).await.ok()?;
    let attempt = LoadedAttempt::load_saved(visitor, &board).await.attempt;
    (!attempt.is_finished() && board.goal(&attempt) == Goal::Record).then_some(code)
}

/// Leads to the player's unfinished puzzle or, with any query, to a fresh one. It redirects so
/// that a reload shows the same puzzle, even to a visitor with no cookie.
pub async fn play(State(game): State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    let form = read_order(&game, &visitor.query, &visitor.prefs);
    if form.error.is_some() {
        return refusal(&game, &visitor, &form);
    }
    let unfinished =
        if visitor.query.is_empty() { unfinished(&game, &visitor).await } else { None };
    let code = match unfinished {
        Some(code) => code,
        None => deal(&game, &visitor, &form.order).await?,
    };
    // Reading sets no cookie, so an order that was asked for goes on in the address.
    let asked = order_form::parameters(&form.order)
        .filter(|_| form.order != visitor.prefs.last_order(&game));
    let query = paths::query([visitor.prefs_parameter(), asked]);
    Ok(Redirect::to(&(paths::puzzle(game.slug, &code) + &query)).into_response())
}

pub async fn new_puzzle(
    State(game): State<Arc<GameState>>,
    mut visitor: Visitor,
    fields: Fields,
) -> PageResult {
    let form = read_order(&game, &fields, &visitor.prefs);
    if form.error.is_some() {
        return refusal(&game, &visitor, &form);
    }
    let code = deal(&game, &visitor, &form.order).await?;
    visitor.prefs.orders.insert(game.slug, form.order);
    visitor.prefs.last_game = Some(game.slug);
    Ok(visitor
        .redirect(&(paths::puzzle(game.slug, &code) + &paths::query([visitor.prefs_parameter()]))))
}
