//! CPU-heavy work runs here, off the async threads and a bounded number at a time.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};

use super::problem::Problem;

const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Each lane has its own queue, so a flood in one does not hold up the others.
#[derive(Clone, Copy)]
pub enum Lane {
    /// Generating puzzles.
    Making,
    /// Solving a puzzle that arrived as a code.
    Studying,
    /// Hints, typed lines and the site's own puzzles.
    Playing,
}

pub struct Workers([Arc<Semaphore>; 3]);

impl Workers {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self([cores.div_ceil(2), cores.div_ceil(2), 2 * cores].map(|n| Arc::new(Semaphore::new(n))))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let turn =
            tokio::time::timeout(LONGEST_WAIT, self.0[lane as usize].clone().acquire_owned());
        let Ok(Ok(turn)) = turn.await else { return Err(Problem::busy()) };
        // The turn goes with the work, which runs on even if its request is dropped.
        let work = move || (work(), turn).0;
        if matches!(lane, Lane::Playing) {
            return tokio::task::spawn_blocking(work).await.map_err(Problem::fault);
        }
        // A thread of its own, because a lowered priority cannot be raised again.
        let (sender, done) = oneshot::channel();
        let thread = std::thread::Builder::new().spawn(move || {
            give_way_to_moves();
            drop(sender.send(work()));
        });
        thread.map_err(Problem::fault)?;
        done.await.map_err(Problem::fault)
    }

    /// Like `run`, but light work is done on the spot.
    pub async fn run_if<T: Send + 'static>(
        &self,
        is_heavy: bool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        if is_heavy { self.run(Lane::Playing, work).await } else { Ok(work()) }
    }
}

/// Only on Linux is niceness a thread's own. If it is refused, the work is merely less polite.
fn give_way_to_moves() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
