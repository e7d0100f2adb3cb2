//! Limits on work: a budget of steps, and cancellation when nobody waits for the result.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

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

thread_local! {
    /// The flag of the `cancellable` call that this thread is inside, if any.
    static CANCEL_FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// The payload that cancelled work unwinds with.
struct Cancelled;

/// Runs `work`, and gives `None` soon after `flag` is set. Other panics pass through.
///
/// Cancelled work unwinds instead of returning early, so that a search that was cut short can
/// never be taken for one that ran out of budget, and cached.
pub fn cancellable<T>(flag: Arc<AtomicBool>, work: impl FnOnce() -> T) -> Option<T> {
    let outer_flag = CANCEL_FLAG.replace(Some(flag));
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        stop_if_cancelled();
        work()
    }));
    CANCEL_FLAG.set(outer_flag);
    match result {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Cancelled>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// For long loops that spend no `Budget`. Does nothing outside `cancellable`.
pub fn stop_if_cancelled() {
    let is_set = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
    if CANCEL_FLAG.with_borrow(|flag| flag.as_ref().is_some_and(is_set)) {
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
        let flag = Arc::new(AtomicBool::new(false));
        let mut steps = 0;
        let result = cancellable(flag.clone(), || {
            let mut budget = Budget::new(100);
            while budget.spend(1) {
                steps += 1;
                flag.store(steps == 7, Ordering::Relaxed);
            }
        });
        assert_eq!((result, steps), (None, 7));
        assert!(Budget::new(2).spend(1), "the flag does not outlive the call");
    }

    #[test]
    fn work_that_is_not_cancelled_gives_its_result() {
        assert_eq!(cancellable(Arc::default(), || Budget::new(2).spend(1)), Some(true));
    }

    #[test]
    fn other_panics_pass_through() {
        let caught = panic::catch_unwind(|| cancellable(Arc::default(), || panic!("a bug")));
        assert_eq!(caught.unwrap_err().downcast_ref(), Some(&"a bug"));
    }
}
