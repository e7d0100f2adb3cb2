//! The Unlimited page: a new puzzle, or the unfinished one.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};

use crate::puzzle::code;
use crate::puzzle::order::Order;
use crate::templates::boards::Draw;
use crate::templates::play::OrderForm;
use crate::web::handlers::order_form::read_order;
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::Fields;
use crate::web::http::response::{page_with, query_of};
use crate::web::state::attempt_storage::{Kept, Occasion};
use crate::web::state::board::{Board, Goal, Place};
use crate::web::state::game::Hall;
use crate::web::state::visitor::Visit;

fn refusal<G: Draw>(visit: &Visit, form: &OrderForm) -> Answer {
    Ok(page_with(StatusCode::UNPROCESSABLE_ENTITY, form.page::<G>(&visit.chrome())))
}

/// A fresh puzzle, which a known player finds again under Unlimited until it is solved.
async fn deal<G: Draw>(
    hall: &Arc<Hall<G>>,
    visit: &Visit,
    order: &Order,
) -> Result<String, Problem> {
    let code = hall.new_puzzle(visit, order).await?.code.clone();
    if !visit.is_prefetch && visit.known_player().await.is_some() {
        let board = Board::find(hall, visit, Place::Code(code.clone())).await?;
        Kept::amend(visit, &board, Occasion::Play { nonce: None }, |_| true).await?;
    }
    Ok(code)
}

/// The code of the puzzle that the player last had at a permanent link, if it is there to finish.
async fn unfinished<G: Draw>(hall: &Hall<G>, visit: &Visit) -> Option<String> {
    let (player, prefix) = (visit.known_player().await?, code::path(G::SLUG, ""));
    let code = visit.or_default(hall.site.store.last_played(player, G::SLUG, &prefix).await)?;
    let board = Board::find(hall, visit, Place::Code(code.clone())).await.ok()?;
    let attempt = Kept::load_saved(visit, &board).await.attempt;
    (!attempt.is_finished() && board.goal(&attempt) == Goal::Record).then_some(code)
}

/// Leads to the player's unfinished puzzle or, with any query, to a fresh one. It redirects so
/// that a reload shows the same puzzle, even to a visitor with no cookie.
pub async fn play<G: Draw>(State(hall): State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    let form = read_order::<G>(&visit.query, &visit.prefs);
    if form.error.is_some() {
        return refusal::<G>(&visit, &form);
    }
    let unfinished = if visit.query.is_empty() { unfinished(&hall, &visit).await } else { None };
    let code = match unfinished {
        Some(code) => code,
        None => deal(&hall, &visit, &form.order).await?,
    };
    // Reading sets no cookie, so an order that was asked for goes on in the address.
    let Order { size, difficulty, mode } = &form.order;
    let asked = [
        ("size", size.as_deref()),
        ("difficulty", difficulty.map(|grade| grade.name())),
        ("mode", mode.as_deref()),
    ];
    let asked = serde_urlencoded::to_string(asked)
        .ok()
        .filter(|_| form.order != visit.prefs.last_order::<G>());
    let query = query_of([visit.prefs_parameter(), asked]);
    Ok(Redirect::to(&(code::path(G::SLUG, &code) + &query)).into_response())
}

pub async fn new_puzzle<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    mut visit: Visit,
    fields: Fields,
) -> Answer {
    let form = read_order::<G>(&fields, &visit.prefs);
    if form.error.is_some() {
        return refusal::<G>(&visit, &form);
    }
    let code = deal(&hall, &visit, &form.order).await?;
    visit.prefs.orders.insert(G::SLUG, form.order);
    visit.prefs.last_game = Some(G::SLUG);
    Ok(visit.redirect(&(code::path(G::SLUG, &code) + &query_of([visit.prefs_parameter()]))))
}
