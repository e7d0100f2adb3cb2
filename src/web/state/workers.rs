//! CPU-heavy work runs here, off the async threads and a bounded number at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::puzzle::budget;
use crate::web::http::error::PageError;

const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Each lane has its own queue, so a flood in one does not hold up the others.
#[derive(Clone, Copy)]
pub enum Lane {
    /// Generating puzzles.
    Making,
    /// Solving a puzzle that a visitor has opened or made.
    Studying,
    /// Solving a puzzle behind a move, which does not wait for it.
    Background,
    /// Hints and checks, and presses in an editor.
    Playing,
    /// The site's own lessons, levels and dailies, to which no visitor can add.
    Content,
}

impl Lane {
    pub const NAMES: [(Self, &str); 5] = [
        (Self::Making, "making"),
        (Self::Studying, "studying"),
        (Self::Background, "background"),
        (Self::Playing, "playing"),
        (Self::Content, "content"),
    ];
}

pub struct Workers([Queue; 5]);

struct Queue {
    permits: Arc<Semaphore>,
    threads: usize,
    /// Each waiting job holds a clone, so one that is dropped is no longer counted.
    waiters: Arc<()>,
    started: AtomicU64,
    refused: AtomicU64,
}

/// A lane's jobs: now, and since the start.
pub struct Load {
    pub running: usize,
    pub waiting: usize,
    pub started: u64,
    pub refused: u64,
}

/// Stops the work when the request that waits for it is dropped, which frees its permit.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let permits = [cores.div_ceil(2), cores.div_ceil(2), 1, 2 * cores, 2 * cores];
        Self(permits.map(|threads| {
            let (waiters, started, refused) = Default::default();
            Queue { permits: Arc::new(Semaphore::new(threads)), threads, waiters, started, refused }
        }))
    }

    pub fn load(&self, lane: Lane) -> Load {
        let queue = &self.0[lane as usize];
        Load {
            running: queue.threads - queue.permits.available_permits(),
            waiting: Arc::strong_count(&queue.waiters) - 1,
            started: queue.started.load(Ordering::Relaxed),
            refused: queue.refused.load(Ordering::Relaxed),
        }
    }

    pub fn is_free(&self, lane: Lane) -> bool {
        self.0[lane as usize].permits.available_permits() > 0
    }

    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, PageError> {
        let permit = self.permit(lane).await?;
        let cancel = CancelOnDrop(Arc::default());
        let (sender, done) = oneshot::channel();
        let flag = cancel.0.clone();
        let work = move || {
            let result = budget::cancellable(flag, work);
            drop(permit);
            drop(result.map(|result| sender.send(result)));
        };
        if matches!(lane, Lane::Playing | Lane::Content) {
            tokio::task::spawn_blocking(work);
        } else {
            // A thread of its own, because a lowered priority cannot be raised again.
            let thread = std::thread::Builder::new().spawn(move || {
                lower_priority();
                work();
            });
            thread.map_err(PageError::fault)?;
        }
        done.await.map_err(|_| PageError::fault("a worker panicked"))
    }

    async fn permit(&self, lane: Lane) -> Result<OwnedSemaphorePermit, PageError> {
        let queue = &self.0[lane as usize];
        let _waiter = queue.waiters.clone();
        let permit =
            tokio::time::timeout(LONGEST_WAIT, queue.permits.clone().acquire_owned()).await;
        let permit = permit.ok().and_then(Result::ok);
        if permit.is_some() { &queue.started } else { &queue.refused }
            .fetch_add(1, Ordering::Relaxed);
        permit.ok_or_else(PageError::busy)
    }
}

/// Only on Linux is niceness a thread's own. If it is refused, the work keeps the usual priority.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::budget::Budget;

    #[tokio::test]
    async fn work_that_nobody_waits_for_gives_up_its_permit() {
        let workers = Workers::new();
        let (started, has_started) = oneshot::channel();
        let endless = workers.run(Lane::Background, || {
            started.send(()).unwrap();
            let mut budget = Budget::new(u64::MAX);
            while budget.spend(1) {}
        });
        tokio::select! {
            _ = endless => unreachable!(),
            _ = has_started => {}
        }
        assert_eq!(workers.run(Lane::Background, || 7).await.unwrap(), 7);
    }
}
