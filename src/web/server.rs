//! Listening, and stopping.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use chrono::Utc;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tower::Layer;

use super::routes;
use crate::store::{Access, Address, Store};
use crate::web::http::rate_limit::{Limits, Peer};
use crate::web::state::pack_tables::PackTables;
use crate::web::state::reading_pages::ReadingPages;
use crate::web::state::site::Site;
use crate::web::state::workers::Workers;

/// `axum::serve` has no such limit, which is why connections are served here.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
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
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    pub has_rate_limits: bool,
    pub has_gallery: bool,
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
            trusted_proxies: Vec::new(),
            has_rate_limits: true,
            has_gallery: true,
            clock: Arc::new(|| Utc::now().timestamp_millis()),
        }
    }
}

/// A site that has its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    router: Router,
    site: Arc<Site>,
}

impl Server {
    /// The error is one line for the operator.
    pub async fn bind(config: Config) -> Result<Self, String> {
        let cannot_listen = |error: &dyn fmt::Display| {
            format!(
                "Cannot listen on {}: {error}. Choose another address with --listen.",
                config.listen
            )
        };
        let listener =
            TcpListener::bind(&config.listen).await.map_err(|error| cannot_listen(&error))?;
        let address = listener.local_addr().map_err(|error| cannot_listen(&error))?;
        let store = Store::open(&Address::parse(&config.database)?, Access::Create).await;
        let store = store.map_err(|error| error.to_string())?;
        let public_url = config.public_url.map(|url| url.trim_end_matches('/').to_owned());
        let site = Arc::new(Site {
            store,
            workers: Workers::new(),
            limits: Limits::new(config.has_rate_limits, config.trusted_proxies),
            pack_tables: PackTables::new(),
            reading_pages: ReadingPages::new(),
            has_gallery: config.has_gallery,
            public_url,
            clock: config.clock,
        });
        Ok(Self { listener, address, router: routes::router(site.clone())?, site })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` resolves, then finishes the requests under way.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let (connections, mut stop) = (GracefulShutdown::new(), pin!(stop));
        let housekeeping = tokio::spawn(housekeeping_loop(self.site.clone()));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                () = &mut stop => break,
            };
            match accepted {
                Ok((stream, peer)) => {
                    // Without this a compressed page can wait 40 ms for its last piece.
                    let _ = stream.set_nodelay(true);
                    let service = TowerToHyperService::new(
                        Extension(Peer(peer.ip())).layer(self.router.clone()),
                    );
                    tokio::spawn(
                        connections.watch(http.serve_connection(TokioIo::new(stream), service)),
                    );
                }
                Err(error) => {
                    // Most likely out of file descriptors, which passes.
                    tracing::warn!(%error, "a connection was not accepted");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
        drop(self.listener);
        housekeeping.abort();
        let _ = tokio::time::timeout(LONGEST_DRAIN, connections.shutdown()).await;
        self.site.store.close().await;
    }
}

/// Clears out what has expired, at the start and from then on. A failure waits for the next round.
async fn housekeeping_loop(site: Arc<Site>) {
    for minute in 0_u64.. {
        site.limits.tidy();
        if minute % 60 == 0 {
            match site.store.sweep(site.now()).await {
                Ok(players) => tracing::debug!(players, "swept"),
                Err(error) => tracing::warn!(%error, "the sweep failed, and will be tried again"),
            }
        }
        tokio::time::sleep(Duration::from_secs(60)).await;
    }
}
