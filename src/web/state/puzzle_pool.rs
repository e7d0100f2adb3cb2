//! New puzzles. A few of each kind wait ready, so that asking for one feels instant.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use quick_cache::sync::Cache;

use super::site::Site;
use super::workers::Lane;
use crate::puzzle::generation::PuzzleRequest;
use crate::templates::dynamic::{GameInfo, Puzzle};
use crate::web::http::error::PageError;

const READY_OF_EACH_KIND: usize = 2;
const KINDS_KEPT_READY: usize = 64;

/// The puzzles of one size, grade and mode.
struct Stock {
    ready: Mutex<Vec<Puzzle>>,
    /// Held by the one task that is filling it.
    filling: tokio::sync::Mutex<()>,
}

impl Stock {
    fn ready(&self) -> std::sync::MutexGuard<'_, Vec<Puzzle>> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct PuzzlePool {
    game: &'static GameInfo,
    site: Arc<Site>,
    stocks: Cache<PuzzleRequest, Arc<Stock>>,
}

impl PuzzlePool {
    pub fn new(game: &'static GameInfo, site: Arc<Site>) -> Self {
        Self { game, site, stocks: Cache::new(KINDS_KEPT_READY) }
    }

    fn stock(&self, order: &PuzzleRequest) -> Arc<Stock> {
        self.stocks.get(order).unwrap_or_else(|| {
            let stock = Arc::new(Stock { ready: Mutex::default(), filling: Default::default() });
            self.stocks.insert(order.clone(), stock.clone());
            stock
        })
    }

    /// A puzzle that nobody has seen.
    pub async fn take(&self, order: &PuzzleRequest) -> Result<Puzzle, PageError> {
        let ready = self.stock(order).ready().pop();
        let studied = match ready {
            Some(studied) => studied,
            None => {
                self.game
                    .check_request(order)
                    .map_err(|error| PageError::unreadable(error.message))?;
                generate(self.game, &self.site, order.clone()).await?
            }
        };
        self.refill(order);
        Ok(studied)
    }

    /// Generates puzzles of this kind in the background, until enough are ready.
    pub fn refill(&self, order: &PuzzleRequest) {
        let (game, site, stock, order) =
            (self.game, self.site.clone(), self.stock(order), order.clone());
        tokio::spawn(async move {
            let Ok(_filling) = stock.filling.try_lock() else { return };
            while stock.ready().len() < READY_OF_EACH_KIND {
                let Ok(studied) = generate(game, &site, order.clone()).await else { return };
                stock.ready().push(studied);
            }
        });
    }
}

async fn generate(
    game: &'static GameInfo,
    site: &Site,
    order: PuzzleRequest,
) -> Result<Puzzle, PageError> {
    let made = site.workers.run(Lane::Making, move || {
        let puzzle = game.generate(&order, &rand::random::<u128>().to_string());
        puzzle.inspect(|puzzle| puzzle.study())
    });
    made.await?.map_err(|message| PageError::new(StatusCode::SERVICE_UNAVAILABLE, message))
}
