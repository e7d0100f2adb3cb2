//! A puzzle in memory. It can be played at once, and is studied only when something needs that.

use std::ops::Deref;
use std::sync::Arc;

use quick_cache::Weighter;
use tokio::sync::OnceCell;

use super::workers::{Lane, Workers};
use crate::templates::dynamic::{AnyPuzzle, Puzzle};
use crate::web::http::error::PageError;

pub struct CachedPuzzle {
    pub puzzle: Puzzle,
    /// Makes requests that need the study at the same time wait for one job.
    studying: OnceCell<()>,
}

impl CachedPuzzle {
    pub fn new(puzzle: Puzzle) -> Arc<Self> {
        Arc::new(Self { puzzle, studying: OnceCell::new() })
    }

    /// The puzzle, once it has been studied.
    pub async fn studied(&self, workers: &Workers, lane: Lane) -> Result<Puzzle, PageError> {
        if !self.is_studied() {
            let puzzle = self.puzzle.clone();
            self.studying.get_or_try_init(|| workers.run(lane, move || puzzle.study())).await?;
        }
        Ok(self.puzzle.clone())
    }
}

impl Deref for CachedPuzzle {
    type Target = dyn AnyPuzzle;

    fn deref(&self) -> &Self::Target {
        &*self.puzzle
    }
}

/// What any puzzle counts for, however small.
pub const FEWEST_SLOTS: u64 = 100;

/// Weighs a puzzle for a cache. Its walk-through grows with its slots, and is most of its size.
#[derive(Clone)]
pub struct BySlots;

impl Weighter<String, Arc<CachedPuzzle>> for BySlots {
    fn weight(&self, _: &String, cached: &Arc<CachedPuzzle>) -> u64 {
        (cached.start().values().len() as u64).max(FEWEST_SLOTS)
    }
}
