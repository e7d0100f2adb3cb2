//! A puzzle in memory. It can be played at once, and is studied only when something needs that.

use std::sync::Arc;

use quick_cache::Weighter;
use tokio::sync::OnceCell;

use super::workers::{Lane, Workers};
use crate::puzzle::{Game, StudiedPuzzle};
use crate::web::http::error::PageError;

pub struct CachedPuzzle<G: Game> {
    pub puzzle: G::Puzzle,
    /// What stands for it in a URL: its code, or the id of a stored edition.
    pub code: String,
    studied: OnceCell<Arc<StudiedPuzzle<G>>>,
}

impl<G: Game> CachedPuzzle<G> {
    pub fn new(puzzle: G::Puzzle, code: &str) -> Arc<Self> {
        Arc::new(Self { puzzle, code: code.to_owned(), studied: OnceCell::new() })
    }

    pub fn of(studied: Arc<StudiedPuzzle<G>>) -> Arc<Self> {
        let (puzzle, code) = (studied.puzzle.clone(), studied.code.clone());
        Arc::new(Self { puzzle, code, studied: studied.into() })
    }

    pub fn studied(&self) -> Option<&Arc<StudiedPuzzle<G>>> {
        self.studied.get()
    }

    pub async fn study(
        &self,
        workers: &Workers,
        lane: Lane,
    ) -> Result<Arc<StudiedPuzzle<G>>, PageError> {
        let study = || {
            let (puzzle, code) = (self.puzzle.clone(), self.code.clone());
            workers.run(lane, || Arc::new(StudiedPuzzle::new(puzzle, code)))
        };
        self.studied.get_or_try_init(study).await.cloned()
    }
}

/// What any puzzle counts for, however small.
pub const FEWEST_SLOTS: u64 = 100;

/// Weighs a puzzle for a cache. Its walk-through grows with its slots, and is most of its size.
#[derive(Clone)]
pub struct BySlots;

impl<G: Game> Weighter<String, Arc<CachedPuzzle<G>>> for BySlots {
    fn weight(&self, _: &String, cached: &Arc<CachedPuzzle<G>>) -> u64 {
        (G::start(&cached.puzzle).values().len() as u64).max(FEWEST_SLOTS)
    }
}
