//! Limits on work: a budget of steps, and a way to stop work that nobody waits for or that has used
//! up its request's time.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A limit counted in steps, so that a result never depends on the machine.
#[derive(Debug)]
pub struct Budget(u64);

impl Budget {
    pub fn new(steps: u64) -> Self {
        Self(steps)
    }

    /// For work that has a bound of its own.
    pub fn unlimited() -> Self {
        Self(u64::MAX)
    }

    /// Takes `steps`, and says whether there is any budget left to go on with.
    pub fn spend(&mut self, steps: u64) -> bool {
        stop_if_cancelled();
        self.0 = self.0.saturating_sub(steps);
        self.0 > 0
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Runs `work` on at most `most` of the steps that are left, and takes those that it uses.
    pub fn portion<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let given = most.min(self.0);
        let mut portion = Self(given);
        let result = work(&mut portion);
        self.0 -= given - portion.0;
        result
    }
}

/// What the owner of a job tells the thread that runs it.
#[derive(Default)]
pub struct Signal {
    /// Nobody waits for the result.
    pub is_cancelled: AtomicBool,
    /// The job should read its clock, which costs too much to do at every step.
    pub is_time_to_look: AtomicBool,
}

struct Job {
    signal: Arc<Signal>,
    started: Duration,
    allowed: Duration,
}

thread_local! {
    /// The `cancellable` call that this thread is inside, if any.
    static JOB: RefCell<Option<Job>> = const { RefCell::new(None) };
}

/// The payload that cancelled work unwinds with.
struct Cancelled;

/// The processor time that this thread has used.
#[cfg(target_os = "linux")]
pub fn thread_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().unwrap_or_default()
}

/// Other systems go by the time that passes, which is never less.
#[cfg(not(target_os = "linux"))]
pub fn thread_time() -> Duration {
    thread_local!(static START: std::time::Instant = std::time::Instant::now());
    START.with(std::time::Instant::elapsed)
}

/// Runs `work`, and gives `None` soon after it is cancelled or has used the time allowed. Other
/// panics pass through.
///
/// Stopped work unwinds instead of returning early, so that a search that was cut short can
/// never be taken for one that ran out of steps, and cached.
pub fn cancellable<T>(
    signal: Arc<Signal>,
    allowed: Duration,
    work: impl FnOnce() -> T,
) -> Option<T> {
    let outer = JOB.replace(Some(Job { signal, started: thread_time(), allowed }));
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        stop_if_cancelled();
        work()
    }));
    JOB.set(outer);
    match result {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Cancelled>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// Whether the job has used so much of its time that it should leave out what it can do without.
pub fn is_running_long() -> bool {
    JOB.with_borrow(|job| {
        job.as_ref().is_some_and(|job| thread_time() - job.started > job.allowed / 10)
    })
}

/// For long loops that spend no `Budget`. Does nothing outside `cancellable`.
pub fn stop_if_cancelled() {
    let must_stop = |Job { signal, started, allowed }: &Job| {
        if signal.is_time_to_look.load(Ordering::Relaxed) {
            signal.is_time_to_look.store(false, Ordering::Relaxed);
            return thread_time() - *started > *allowed;
        }
        signal.is_cancelled.load(Ordering::Relaxed)
    };
    if JOB.with_borrow(|job| job.as_ref().is_some_and(must_stop)) {
        // Unlike `panic!`, this does not run the panic hook, so nothing is logged.
        panic::resume_unwind(Box::new(Cancelled));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_portion_is_capped_and_only_what_it_uses_is_taken() {
        let mut budget = Budget::new(10);
        assert!(budget.portion(6, |portion| portion.spend(2)));
        assert!(!budget.portion(6, |portion| portion.spend(100)));
        assert!(!budget.is_spent());
        assert!(!budget.portion(6, |portion| portion.spend(2)));
        assert!(budget.is_spent());
    }

    #[test]
    fn work_stops_at_the_first_step_after_it_is_cancelled() {
        let signal = Arc::new(Signal::default());
        let mut steps = 0;
        let result = cancellable(signal.clone(), Duration::MAX, || {
            let mut budget = Budget::new(100);
            while budget.spend(1) {
                steps += 1;
                signal.is_cancelled.store(steps == 7, Ordering::Relaxed);
            }
        });
        assert_eq!((result, steps), (None, 7));
        assert!(Budget::new(2).spend(1), "the flag does not outlive the call");
    }

    #[test]
    fn work_that_is_not_cancelled_gives_its_result() {
        assert_eq!(
            cancellable(Arc::default(), Duration::MAX, || Budget::new(2).spend(1)),
            Some(true)
        );
    }

    #[test]
    fn other_panics_pass_through() {
        let caught =
            panic::catch_unwind(|| cancellable(Arc::default(), Duration::MAX, || panic!("a bug")));
        assert_eq!(caught.unwrap_err().downcast_ref(), Some(&"a bug"));
    }
}
