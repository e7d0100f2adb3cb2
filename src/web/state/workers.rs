//! CPU-heavy work runs here, off the async threads and a bounded number at a time.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::request_budget::RequestBudget;
use crate::puzzle::budget::{self, Signal};
use crate::web::http::error::PageError;
use crate::web::http::turns::Turns;

const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// How often a job is told to read its clock.
const LOOK_EVERY: Duration = Duration::from_millis(50);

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
    /// One address gets half of the threads at most, and waits behind its own jobs.
    turns: Turns,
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
struct CancelOnDrop(Arc<Signal>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let permits = [cores.div_ceil(2), cores.div_ceil(2), 1, 2 * cores, 2 * cores];
        Self(permits.map(|threads| {
            let (waiters, started, refused) = Default::default();
            let (permits, turns) =
                (Arc::new(Semaphore::new(threads)), Turns::new(threads.div_ceil(2)));
            Queue { permits, threads, turns, waiters, started, refused }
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

    pub fn tidy(&self) {
        self.0.iter().for_each(|queue| queue.turns.tidy());
    }

    /// The job's time comes out of the request's budget, unless it is for the site's own content.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, PageError> {
        let (sender, mut result) = oneshot::channel();
        self.run_boxed(lane, Box::new(move || drop(sender.send(work())))).await?;
        result.try_recv().map_err(PageError::fault)
    }

    /// Not generic, so that it is compiled once.
    async fn run_boxed(&self, lane: Lane, work: Box<dyn FnOnce() + Send>) -> Result<(), PageError> {
        let request = RequestBudget::current().filter(|_| !matches!(lane, Lane::Content));
        let (client, allowed) = request.unzip();
        if allowed.is_some_and(|time| time.is_zero()) {
            return Err(PageError::out_of_time());
        }
        let permits = self.permits(lane, client).await?;
        let cancel = CancelOnDrop(Arc::default());
        let ((sender, mut done), signal) = (oneshot::channel(), cancel.0.clone());
        let work = move || {
            let started = budget::thread_time();
            let finished = budget::cancellable(signal, allowed.unwrap_or(Duration::MAX), work);
            drop(permits);
            let _ = sender.send((finished, budget::thread_time() - started));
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
        let (finished, used) = loop {
            match tokio::time::timeout(LOOK_EVERY, &mut done).await {
                Ok(sent) => break sent.map_err(|_| PageError::fault("a worker panicked"))?,
                Err(_) => cancel.0.is_time_to_look.store(true, Ordering::Relaxed),
            }
        };
        if request.is_some() {
            RequestBudget::spend(used);
        }
        finished.ok_or_else(PageError::out_of_time)
    }

    /// The address's turn, and then a thread.
    async fn permits(
        &self,
        lane: Lane,
        client: Option<IpAddr>,
    ) -> Result<[Option<OwnedSemaphorePermit>; 2], PageError> {
        let queue = &self.0[lane as usize];
        let _waiter = queue.waiters.clone();
        let wait = async {
            let turn = match client {
                Some(client) => Some(queue.turns.take(client).await),
                None => None,
            };
            [turn, queue.permits.clone().acquire_owned().await.ok()]
        };
        let permits = tokio::time::timeout(LONGEST_WAIT, wait).await;
        if permits.is_ok() { &queue.started } else { &queue.refused }
            .fetch_add(1, Ordering::Relaxed);
        permits.map_err(|_| PageError::busy())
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

    fn endless() {
        while Budget::unlimited().spend(1) {}
    }

    #[tokio::test]
    async fn the_jobs_of_one_request_share_its_time() {
        let (workers, client) = (Workers::new(), IpAddr::from([192, 0, 2, 1]));
        let request = async {
            assert!(workers.run(Lane::Studying, || 7).await.is_ok());
            assert!(workers.run(Lane::Studying, endless).await.is_err());
            assert!(workers.run(Lane::Playing, || 7).await.is_err());
        };
        RequestBudget::around(client, Duration::from_millis(100), request).await;
    }

    #[tokio::test]
    async fn one_address_cannot_fill_a_lane() {
        let workers = Workers::new();
        let from = |host, work: fn()| {
            let job = workers.run(Lane::Playing, work);
            RequestBudget::around(IpAddr::from([192, 0, 2, host]), Duration::MAX, job)
        };
        let flood = futures_util::future::join_all((0..200).map(|_| from(1, endless)));
        tokio::select! {
            biased;
            _ = flood => unreachable!(),
            other = from(2, || ()) => assert!(other.is_ok()),
        }
    }
}
