//! One budget of processor time for each request, which all of its jobs on the workers draw on.

use std::cell::Cell;
use std::net::IpAddr;
use std::time::Duration;

/// What is left of two seconds goes to reading the form and drawing the page. A build for tests
/// runs the solvers several times slower.
pub const SOLVER_TIME: Duration =
    Duration::from_millis(if cfg!(debug_assertions) { 9000 } else { 1800 });

tokio::task_local! {
    static CURRENT: RequestBudget;
}

pub struct RequestBudget {
    client: IpAddr,
    whole: Duration,
    used: Cell<Duration>,
}

impl RequestBudget {
    pub async fn around<T>(client: IpAddr, whole: Duration, request: impl Future<Output = T>) -> T {
        CURRENT.scope(Self { client, whole, used: Cell::default() }, request).await
    }

    /// Who sent the current request, and the time that it has left. `None` in a background task.
    pub fn current() -> Option<(IpAddr, Duration)> {
        CURRENT.try_with(|it| (it.client, it.whole.saturating_sub(it.used.get()))).ok()
    }

    pub fn spend(time: Duration) {
        let _ = CURRENT.try_with(|it| it.used.set(it.used.get() + time));
    }

    /// Whether a request that can go on in a further one should do so now.
    pub fn is_half_spent() -> bool {
        CURRENT.try_with(|it| it.used.get() > it.whole / 2).unwrap_or(false)
    }
}
