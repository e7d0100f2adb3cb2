//! Listening, and stopping.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::{Extension, Router};
use chrono::Utc;
use futures_util::future::OptionFuture;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpStream};
use tower::Layer;

use super::routes;
use crate::store::{Address, Store};
use crate::web::http::client::Gateway;
use crate::web::http::connection::{Connection, LARGEST_HEAD, TimedStream};
use crate::web::http::rate_limit::Limits;
use crate::web::state::metrics::Metrics;
use crate::web::state::pack_tables::PackTables;
use crate::web::state::reading_pages::ReadingPages;
use crate::web::state::request_budget::SOLVER_TIME;
use crate::web::state::site::Site;
use crate::web::state::workers::Workers;

/// A proxy that pools connections must be the one to close them, or its next request may meet our
/// close and fail. Most wait for two minutes at most, and some for ten.
const LONGEST_IDLE: Duration = Duration::from_secs(130);
const LONGEST_IDLE_OF_A_PROXY: Duration = Duration::from_secs(620);
/// PostgreSQL may be starting at the same time.
const WAIT_FOR_DATABASE: Duration = Duration::from_secs(30);
const LONGEST_DRAIN: Duration = Duration::from_secs(15);

/// How to run the site.
#[non_exhaustive]
pub struct Config {
    /// An address and port, such as `127.0.0.1:3000`.
    pub listen: String,
    /// A SQLite file, with or without `sqlite://` before it, or `postgres://…`.
    pub database: String,
    /// Where visitors find the site, if that is not where it listens.
    pub public_url: Option<String>,
    /// The proxies whose `X-Forwarded-For` is believed. Each range is an address and the length of
    /// its prefix.
    pub trusted_ranges: Vec<(IpAddr, u8)>,
    /// An address and port for Prometheus, at `/metrics`. None by default.
    pub metrics_listen: Option<String>,
    pub has_rate_limits: bool,
    pub has_gallery: bool,
    /// The processor time that the solvers may use for one request.
    pub solver_time: Duration,
    /// The time, in milliseconds since the Unix epoch. The system's by default.
    pub clock: Arc<dyn Fn() -> i64 + Send + Sync>,
}

impl Config {
    pub fn new(listen: &str, database: &str) -> Self {
        let (listen, database) = (listen.to_owned(), database.to_owned());
        Self {
            listen,
            database,
            public_url: None,
            trusted_ranges: Vec::new(),
            metrics_listen: None,
            has_rate_limits: true,
            has_gallery: true,
            solver_time: SOLVER_TIME,
            clock: Arc::new(|| Utc::now().timestamp_millis()),
        }
    }

    fn proxies(&self) -> Result<Vec<IpNet>, String> {
        let range = |&(address, prefix): &(IpAddr, u8)| {
            IpNet::new(address, prefix)
                .map_err(|_| format!("{address}/{prefix} is no range of addresses."))
        };
        self.trusted_ranges.iter().map(range).collect()
    }

    /// The public URL as a browser writes an origin: in lower case, and without its usual port.
    fn origin(&self) -> Option<String> {
        let url = self.public_url.as_ref()?.trim().trim_end_matches('/').to_lowercase();
        let usual_port = if url.starts_with("https:") { ":443" } else { ":80" };
        Some(url.strip_suffix(usual_port).unwrap_or(&url).to_owned())
    }
}

/// A site that has its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    metrics_listener: Option<(TcpListener, SocketAddr)>,
    router: Router,
    site: Arc<Site>,
}

impl Server {
    /// The error is one line for the operator.
    pub async fn bind(config: Config) -> Result<Self, String> {
        let (listener, address) = listen(&config.listen, "--listen").await?;
        let metrics_listener = match &config.metrics_listen {
            Some(address) => Some(listen(address, "--metrics-listen").await?),
            None => None,
        };
        let store =
            Store::open_when_up(&Address::parse(&config.database)?, WAIT_FOR_DATABASE).await;
        let store = store.map_err(|error| error.to_string())?;
        let site = Arc::new(Site {
            store,
            workers: Workers::new(),
            limits: Limits::new(config.has_rate_limits),
            metrics: metrics_listener.is_some().then(Metrics::new),
            pack_tables: PackTables::new(),
            reading_pages: ReadingPages::new(),
            has_gallery: config.has_gallery,
            gateway: Gateway { proxies: config.proxies()?, public_url: config.origin() },
            solver_time: config.solver_time,
            clock: config.clock,
        });
        Ok(Self {
            listener,
            address,
            metrics_listener,
            router: routes::router(site.clone())?,
            site,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_listener.as_ref().map(|&(_, address)| address)
    }

    /// Serves until `stop` resolves, then finishes the requests under way.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let (connections, mut stop) = (GracefulShutdown::new(), pin!(stop));
        let housekeeping = tokio::spawn(housekeeping_loop(self.site.clone()));
        let metrics = routes::metrics_router(self.site.clone());
        loop {
            let scrape = OptionFuture::from(self.metrics_listener.as_ref().map(|it| it.0.accept()));
            let (accepted, router) = tokio::select! {
                accepted = self.listener.accept() => (accepted, &self.router),
                Some(accepted) = scrape => (accepted, &metrics),
                () = &mut stop => break,
            };
            match accepted {
                Ok((stream, peer)) => serve(&self.site, router, &connections, stream, peer.ip()),
                Err(error) => {
                    // Most likely out of file descriptors, which passes.
                    tracing::warn!(%error, "a connection was not accepted");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
        drop((self.listener, self.metrics_listener));
        housekeeping.abort();
        let _ = tokio::time::timeout(LONGEST_DRAIN, connections.shutdown()).await;
        self.site.store.close().await;
    }
}

/// `axum::serve` has no time limits, which is why connections are served here.
fn serve(site: &Site, router: &Router, all: &GracefulShutdown, stream: TcpStream, peer: IpAddr) {
    let connection = Connection::new(peer, site.limits.memory.clone());
    let is_proxy = site.gateway.is_proxy(peer);
    if !is_proxy {
        connection.hold(site.gateway.address(peer, &HeaderMap::new()), 0);
    }
    let service = TowerToHyperService::new(Extension(connection.clone()).layer(router.clone()));
    let serving = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(if is_proxy { LONGEST_IDLE_OF_A_PROXY } else { LONGEST_IDLE })
        .max_buf_size(LARGEST_HEAD)
        .serve_connection(TokioIo::new(TimedStream::new(stream, connection.clone())), service);
    let serving = all.watch(serving);
    tokio::spawn(async move {
        tokio::select! {
            _ = serving => {}
            () = connection.evicted() => {}
        }
    });
}

async fn listen(address: &str, option: &str) -> Result<(TcpListener, SocketAddr), String> {
    let bound = TcpListener::bind(address).await;
    let bound = bound.and_then(|listener| listener.local_addr().map(|local| (listener, local)));
    bound.map_err(|error| {
        format!("Cannot listen on {address}: {error}. Choose another address with {option}.")
    })
}

/// Clears out what has expired, at the start and from then on. A failure waits for the next round.
async fn housekeeping_loop(site: Arc<Site>) {
    for minute in 0_u64.. {
        site.limits.tidy();
        site.workers.tidy();
        if minute % 60 == 0 {
            match site.store.sweep(site.now()).await {
                Ok(players) => tracing::debug!(players, "swept"),
                Err(error) => tracing::warn!(%error, "the sweep failed, and will be tried again"),
            }
        }
        tokio::time::sleep(Duration::from_secs(60)).await;
    }
}
