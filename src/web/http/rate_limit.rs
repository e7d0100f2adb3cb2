//! How much one address may ask of the site.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::error::PageError;
use super::memory::Memory;
use super::turns::Turns;

#[derive(Clone, Copy)]
pub enum RateLimit {
    Generating,
    Checking,
    Joining,
    Publishing,
    Reporting,
    Recovering,
    StartingPacks,
    Invitations,
    Printing,
    Pictures,
    /// In bytes: new games, and drafts.
    Storing,
    /// In bytes: further moves of saved games, so that a flood of new ones leaves those alone.
    StoringMoves,
}

/// For each kind, in order: what it is, how many at once, and how long each takes to come back.
/// They leave room for a classroom behind one address. The bytes come to 45 MB in an hour.
const ALLOWANCES: [(&str, u32, Duration); 12] = [
    ("new puzzles", 120, Duration::from_millis(500)),
    ("puzzles to check", 240, Duration::from_millis(250)),
    ("new players", 120, Duration::from_secs(1)),
    ("publications", 40, Duration::from_secs(90)),
    ("reports", 10, Duration::from_secs(300)),
    ("recovery codes", 10, Duration::from_secs(60)),
    ("new packs", 30, Duration::from_secs(120)),
    ("invitations", 120, Duration::from_secs(5)),
    ("worksheets", 120, Duration::from_millis(500)),
    ("pictures", 40, Duration::from_secs(3)),
    ("games and drafts to save", 12_000_000, Duration::from_micros(180)),
    ("moves to save", 4_000_000, Duration::from_micros(400)),
];

/// Each may have a large draft or sheet in memory while it waits for a solver.
const LARGE_PAGES_AT_ONCE: usize = 4;

pub struct Limits {
    /// Empty when the limits are switched off.
    limiters: Vec<DefaultKeyedRateLimiter<IpAddr>>,
    /// `None` when the limits are switched off.
    pub memory: Option<Arc<Memory>>,
    /// For the editors, worksheets and a player's own pages.
    pub large_pages: Turns,
}

impl Limits {
    pub fn new(are_on: bool) -> Self {
        let limiter = |&(_, burst, each): &(&str, u32, Duration)| {
            Some(RateLimiter::keyed(Quota::with_period(each)?.allow_burst(NonZeroU32::new(burst)?)))
        };
        Self {
            limiters: ALLOWANCES.iter().filter(|_| are_on).filter_map(limiter).collect(),
            memory: are_on.then(Arc::default),
            large_pages: Turns::new(if are_on { LARGE_PAGES_AT_ONCE } else { 1 << 20 }),
        }
    }

    /// Takes `amount` of an allowance, or none of it.
    pub fn take(&self, kind: RateLimit, client: IpAddr, amount: usize) -> Result<(), PageError> {
        let (what, burst, _) = ALLOWANCES[kind as usize];
        let amount = NonZeroU32::new(amount.min(burst as usize) as u32);
        let Some((limiter, amount)) = self.limiters.get(kind as usize).zip(amount) else {
            return Ok(());
        };
        let Ok(Err(refusal)) = limiter.check_key_n(&client, amount) else { return Ok(()) };
        let wait = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
        let spoken = crate::play::clock::spoken(1000 * wait);
        let message =
            format!("Too many {what} have come from your network. Try again in {spoken}.");
        Err(PageError::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait))
    }

    /// Forgets the addresses that have their whole allowance back.
    pub fn tidy(&self) {
        for limiter in &self.limiters {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
        self.memory.iter().for_each(|memory| memory.tidy());
        self.large_pages.tidy();
    }
}
