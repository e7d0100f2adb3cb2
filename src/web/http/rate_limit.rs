//! How often one address may do the costly things, and who that address is.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

use super::error::PageError;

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
}

/// For each kind, in order: what it is, how many at once, and how long each takes to come back.
/// They leave room for a classroom behind one address.
const ALLOWANCES: [(&str, u32, Duration); 8] = [
    ("new puzzles", 120, Duration::from_millis(500)),
    ("puzzles to check", 240, Duration::from_millis(250)),
    ("new players", 120, Duration::from_secs(1)),
    ("publications", 40, Duration::from_secs(90)),
    ("reports", 10, Duration::from_secs(300)),
    ("recovery codes", 10, Duration::from_secs(60)),
    ("new packs", 30, Duration::from_secs(120)),
    ("invitations", 120, Duration::from_secs(5)),
];

/// The address at the other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub struct Limits {
    /// Empty when the limits are switched off.
    limiters: Vec<DefaultKeyedRateLimiter<IpAddr>>,
    proxies: Vec<IpNet>,
}

impl Limits {
    pub fn new(are_on: bool, proxies: Vec<IpNet>) -> Self {
        let limiter = |&(_, burst, each): &(&str, u32, Duration)| {
            Some(RateLimiter::keyed(Quota::with_period(each)?.allow_burst(NonZeroU32::new(burst)?)))
        };
        Self {
            limiters: ALLOWANCES.iter().filter(|_| are_on).filter_map(limiter).collect(),
            proxies,
        }
    }

    /// Who a request is from. `X-Forwarded-For` is read from its end, and only as far back as it
    /// was written by our own proxies.
    pub fn client(&self, Peer(peer): Peer, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut client = peer.to_canonical();
        while self.proxies.iter().any(|range| range.contains(&client))
            && let Some(hop) = hops.next().and_then(read_hop)
        {
            client = hop.to_canonical();
        }
        match client {
            // One household has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }

    pub fn check_limit(&self, kind: RateLimit, client: IpAddr) -> Result<(), PageError> {
        let Some(limiter) = self.limiters.get(kind as usize) else { return Ok(()) };
        limiter.check_key(&client).map_err(|refusal| {
            let wait = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let (what, spoken) =
                (ALLOWANCES[kind as usize].0, crate::play::clock::spoken(1000 * wait));
            let message =
                format!("Too many {what} have come from your network. Try again in {spoken}.");
            PageError::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait)
        })
    }

    /// Forgets the addresses that have their whole allowance back.
    pub fn tidy(&self) {
        for limiter in &self.limiters {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Some proxies write the port too, or brackets round IPv6.
fn read_hop(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| hop.trim().trim_matches(['[', ']']).parse()).ok()
}
