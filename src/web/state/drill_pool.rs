//! Fresh drills. New ones are found in the background; while none is ready, stored ones take turns.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::site::Site;
use super::workers::Lane;
use crate::content::drills;
use crate::puzzle::drill::Drill;
use crate::puzzle::hint::Technique;
use crate::templates::dynamic::GameInfo;

const READY_OF_EACH: usize = 3;
/// How many puzzles one request may have made, in search of a rare technique.
const MOST_TRIES: usize = 100;

struct Stock {
    game: &'static GameInfo,
    technique: &'static Technique,
    stored: Vec<Drill>,
    next_stored: AtomicUsize,
    ready: Mutex<Vec<Drill>>,
    /// Held by the one task that is filling it.
    filling: tokio::sync::Mutex<()>,
}

impl Stock {
    fn ready(&self) -> MutexGuard<'_, Vec<Drill>> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct DrillPool(Vec<Arc<Stock>>);

impl DrillPool {
    pub fn new(game: &'static GameInfo) -> Self {
        let stock = |&technique: &&'static Technique| Stock {
            game,
            technique,
            stored: drills::stored(game.slug, technique.slug),
            next_stored: usize::from(rand::random::<u16>()).into(),
            ready: Mutex::default(),
            filling: Default::default(),
        };
        Self(game.techniques.iter().map(stock).map(Arc::new).collect())
    }

    /// `None` if no technique has this slug. Runs no solver.
    pub fn take(&self, site: &Arc<Site>, slug: &str) -> Option<Drill> {
        let stock = self.0.iter().find(|stock| stock.technique.slug == slug)?;
        let ready = stock.ready().pop();
        tokio::spawn(refill(site.clone(), stock.clone()));
        ready.or_else(|| {
            let turn = stock.next_stored.fetch_add(1, Ordering::Relaxed);
            Some(stock.stored[turn.checked_rem(stock.stored.len())?].clone())
        })
    }
}

async fn refill(site: Arc<Site>, stock: Arc<Stock>) {
    let (Ok(_filling), technique) = (stock.filling.try_lock(), stock.technique) else { return };
    // One puzzle at a time, so that a player who waits for a new puzzle gets the next turn.
    for _ in (0..MOST_TRIES).take_while(|_| stock.ready().len() < READY_OF_EACH) {
        let game = stock.game;
        let find = || game.find_drill(technique, &rand::random::<u128>().to_string());
        let Ok(found) = site.workers.run(Lane::Making, find).await else { return };
        stock.ready().extend(found);
    }
}
