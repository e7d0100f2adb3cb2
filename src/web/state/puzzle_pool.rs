//! New puzzles. A few of each kind wait ready, so that asking for one feels instant.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use quick_cache::sync::Cache;

use super::site::Site;
use super::workers::Lane;
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::{Game, StudiedPuzzle};
use crate::web::http::error::PageError;

const READY_OF_EACH_KIND: usize = 2;
const KINDS_KEPT_READY: usize = 64;

/// The puzzles of one size, grade and mode.
struct Stock<G: Game> {
    ready: Mutex<Vec<Arc<StudiedPuzzle<G>>>>,
    /// Held by the one task that is filling it.
    filling: tokio::sync::Mutex<()>,
}

impl<G: Game> Stock<G> {
    fn ready(&self) -> std::sync::MutexGuard<'_, Vec<Arc<StudiedPuzzle<G>>>> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct PuzzlePool<G: Game> {
    site: Arc<Site>,
    stocks: Cache<PuzzleRequest, Arc<Stock<G>>>,
}

impl<G: Game> PuzzlePool<G> {
    pub fn new(site: Arc<Site>) -> Self {
        Self { site, stocks: Cache::new(KINDS_KEPT_READY) }
    }

    fn stock(&self, order: &PuzzleRequest) -> Arc<Stock<G>> {
        self.stocks.get(order).unwrap_or_else(|| {
            let stock = Arc::new(Stock { ready: Mutex::default(), filling: Default::default() });
            self.stocks.insert(order.clone(), stock.clone());
            stock
        })
    }

    /// A puzzle that nobody has seen.
    pub async fn take(&self, order: &PuzzleRequest) -> Result<Arc<StudiedPuzzle<G>>, PageError> {
        let ready = self.stock(order).ready().pop();
        let studied = match ready {
            Some(studied) => studied,
            None => {
                let recipe = generation::recipe::<G>(order)
                    .map_err(|error| PageError::unreadable(error.message))?;
                generate(&self.site, recipe).await?
            }
        };
        self.refill(order);
        Ok(studied)
    }

    /// Generates puzzles of this kind in the background, until enough are ready.
    pub fn refill(&self, order: &PuzzleRequest) {
        let Ok(recipe) = generation::recipe::<G>(order) else { return };
        let (site, stock) = (self.site.clone(), self.stock(order));
        tokio::spawn(async move {
            let Ok(_filling) = stock.filling.try_lock() else { return };
            while stock.ready().len() < READY_OF_EACH_KIND {
                let Ok(studied) = generate(&site, recipe.clone()).await else { return };
                stock.ready().push(studied);
            }
        });
    }
}

async fn generate<G: Game>(
    site: &Site,
    recipe: G::Recipe,
) -> Result<Arc<StudiedPuzzle<G>>, PageError> {
    let made = site.workers.run(Lane::Making, move || {
        let puzzle = generation::generate::<G>(&recipe, &rand::random::<u128>().to_string())?;
        let code = G::encode(&puzzle).ok_or("The new puzzle has no code.")?;
        Ok::<_, String>(Arc::new(StudiedPuzzle::new(puzzle, code)))
    });
    made.await?.map_err(|message| PageError::new(StatusCode::SERVICE_UNAVAILABLE, message))
}
