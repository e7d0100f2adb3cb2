//! Listening, and stopping.

use std::fmt;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use chrono::Utc;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::routes;
use super::site::Site;
use super::workers::Workers;
use crate::store::Store;

/// `axum::serve` has no such limit, which is why connections are served here.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const LONGEST_DRAIN: Duration = Duration::from_secs(15);

/// How to run the site.
#[non_exhaustive]
pub struct Config {
    /// An address and port, such as `127.0.0.1:3000`.
    pub listen: String,
    /// `sqlite://FILE` or `postgres://…`.
    pub database: String,
    /// Where visitors find the site, if that is not where it listens.
    pub public_url: Option<String>,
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
            clock: Arc::new(|| Utc::now().timestamp_millis()),
        }
    }
}

/// A site that has its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    router: Router,
    store: Store,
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
        let store = Store::open(&config.database).await?;
        let public_url = config.public_url.map(|url| url.trim_end_matches('/').to_owned());
        let site =
            Site { store: store.clone(), workers: Workers::new(), public_url, clock: config.clock };
        Ok(Self { listener, address, router: routes::router(Arc::new(site))?, store })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` resolves, then finishes the requests under way.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let (connections, mut stop) = (GracefulShutdown::new(), pin!(stop));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                () = &mut stop => break,
            };
            match accepted {
                Ok((stream, _)) => {
                    // Without this a compressed page can wait 40 ms for its last piece.
                    let _ = stream.set_nodelay(true);
                    let service = TowerToHyperService::new(self.router.clone());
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
        if tokio::time::timeout(LONGEST_DRAIN, connections.shutdown()).await.is_ok() {
            self.store.close().await;
        }
    }
}
