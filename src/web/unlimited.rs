//! New puzzles on demand. A few of each kind wait ready, so that asking for one feels instant.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use quick_cache::sync::Cache;

use super::board::{Board, Goal, Place};
use super::form::Fields;
use super::hall::Hall;
use super::keeping::{Kept, Occasion};
use super::limits::Costly;
use super::prefs::Prefs;
use super::problem::{Answer, Problem};
use super::visit::{Visit, page_with, query_of};
use super::workers::Lane;
use crate::play::Prepared;
use crate::puzzle::code;
use crate::puzzle::order::{self, Field, Order, OrderError};
use crate::templates::boards::Draw;
use crate::templates::play::OrderForm;

const READY_OF_EACH_KIND: usize = 2;
const KINDS_KEPT_READY: usize = 64;

struct Shelf<G: Draw> {
    ready: Mutex<Vec<Arc<Prepared<G>>>>,
    /// Held by the one task that is filling it.
    filling: tokio::sync::Mutex<()>,
}

impl<G: Draw> Shelf<G> {
    fn with<T>(&self, work: impl FnOnce(&mut Vec<Arc<Prepared<G>>>) -> T) -> T {
        work(&mut self.ready.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub struct Shelves<G: Draw>(Cache<Order, Arc<Shelf<G>>>);

impl<G: Draw> Shelves<G> {
    pub fn new() -> Self {
        Self(Cache::new(KINDS_KEPT_READY))
    }

    fn of(&self, order: &Order) -> Arc<Shelf<G>> {
        self.0.get(order).unwrap_or_else(|| {
            let shelf = Arc::new(Shelf { ready: Mutex::default(), filling: Default::default() });
            self.0.insert(order.clone(), shelf.clone());
            shelf
        })
    }
}

async fn make<G: Draw>(hall: &Hall<G>, recipe: G::Recipe) -> Result<Arc<Prepared<G>>, Problem> {
    let made = hall.site.workers.run(Lane::Making, move || {
        let puzzle = order::fill::<G>(&recipe, &rand::random::<u128>().to_string())?;
        let code = G::encode(&puzzle).ok_or("The new puzzle has no code.")?;
        Ok::<_, String>(Arc::new(Prepared::new(puzzle, code)))
    });
    made.await?.map_err(|message| Problem::new(StatusCode::SERVICE_UNAVAILABLE, message))
}

/// Fills an order's shelf in the background.
pub fn restock<G: Draw>(hall: Arc<Hall<G>>, order: &Order) {
    let Ok(recipe) = order::recipe::<G>(order) else { return };
    let shelf = hall.shelves.of(order);
    tokio::spawn(async move {
        let Ok(_filling) = shelf.filling.try_lock() else { return };
        while shelf.with(|ready| ready.len()) < READY_OF_EACH_KIND {
            let Ok(prepared) = make(&hall, recipe.clone()).await else { return };
            shelf.with(|ready| ready.push(prepared));
        }
    });
}

/// The code of a puzzle that nobody has seen.
pub async fn fresh<G: Draw>(
    hall: &Arc<Hall<G>>,
    visit: &Visit,
    order: &Order,
) -> Result<String, Problem> {
    visit.admit(Costly::Generating)?;
    let prepared = match hall.shelves.of(order).with(Vec::pop) {
        Some(prepared) => prepared,
        None => {
            let recipe =
                order::recipe::<G>(order).map_err(|error| Problem::unreadable(error.message))?;
            make(hall, recipe).await?
        }
    };
    restock(hall.clone(), order);
    hall.remember(&prepared);
    Ok(prepared.code.clone())
}

pub fn remembered_order<G: Draw>(prefs: &Prefs) -> Order {
    let remembered = prefs.orders.get(G::SLUG).filter(|order| order::recipe::<G>(order).is_ok());
    remembered.cloned().unwrap_or_else(G::first_order)
}

/// The order in a form or a query; what it leaves out is as last time.
pub fn read_order<G: Draw>(fields: &Fields, prefs: &Prefs) -> OrderForm {
    let mut order = remembered_order::<G>(prefs);
    let given = |key| {
        let text = fields.get(key)?.to_lowercase().replace('×', "x").replace(' ', "");
        Some(text).filter(|text| !text.is_empty())
    };
    order.size = given("custom").or(given("size")).or(order.size);
    order.mode = given("mode").or(order.mode);
    let error = match given("difficulty").map(|grade| grade.parse()).transpose() {
        Ok(grade) => {
            order.difficulty = grade.or(order.difficulty);
            order::recipe::<G>(&order).err()
        }
        Err(message) => Some(OrderError::new(Field::Difficulty, message)),
    };
    OrderForm { order, error }
}

fn refusal<G: Draw>(visit: &Visit, form: &OrderForm) -> Answer {
    Ok(page_with(StatusCode::UNPROCESSABLE_ENTITY, form.page::<G>(&visit.chrome())))
}

/// A fresh puzzle, which a known player finds again under Unlimited until it is solved.
async fn deal<G: Draw>(
    hall: &Arc<Hall<G>>,
    visit: &Visit,
    order: &Order,
) -> Result<String, Problem> {
    let code = fresh(hall, visit, order).await?;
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
        .filter(|_| form.order != remembered_order::<G>(&visit.prefs));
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
