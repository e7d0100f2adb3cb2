//! `pawzles serve`.

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;

use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::Failure;
use crate::store::Address;
use crate::web::{Config, Server};

#[derive(clap::Args)]
pub struct Options {
    /// The address and port to listen on
    #[arg(long, env = "PAWZLES_LISTEN", default_value = "127.0.0.1:3000")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// Where visitors find the site, such as https://example.org
    #[arg(long, env = "PAWZLES_PUBLIC_URL")]
    public_url: Option<String>,
    /// A reverse proxy whose X-Forwarded-For is believed, or a range such as 10.0.0.0/8; may be repeated
    #[arg(long, env = "PAWZLES_TRUSTED_PROXY", value_delimiter = ',', value_parser = read_range)]
    trusted_proxy: Vec<IpNet>,
    /// The address and port at which Prometheus finds /metrics; none by default
    #[arg(long, env = "PAWZLES_METRICS_LISTEN")]
    metrics_listen: Option<String>,
    /// Switch off the limits on each address, for load tests
    #[arg(long, env = "PAWZLES_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    no_rate_limit: bool,
    /// Switch off the gallery; puzzles can still be shared by link
    #[arg(long, env = "PAWZLES_NO_GALLERY", value_parser = BoolishValueParser::new())]
    no_gallery: bool,
    /// How much to log: error, warn, info (a line for each request) or debug
    #[arg(long, env = "PAWZLES_LOG", default_value = "info")]
    log: tracing::Level,
}

#[derive(clap::Args)]
pub struct Database {
    /// A SQLite file, with or without sqlite:// before it, or postgres://…
    #[arg(
        long,
        env = "PAWZLES_DATABASE",
        hide_env_values = true,
        default_value = "sqlite://pawzles.db"
    )]
    pub database: String,
}

/// Reads a database's address. If it names authorities to be trusted alone, the process starts again
/// with only those in its environment, since a running one cannot safely change that.
pub fn database_address(text: &str) -> Result<Address, Failure> {
    let address = Address::parse(text).map_err(Failure::Failed)?;
    #[cfg(unix)]
    if let Some(file) = address.unconfined_authorities() {
        use std::os::unix::process::CommandExt;
        let mut again = std::process::Command::new(std::env::current_exe()?);
        again
            .args(std::env::args_os().skip(1))
            .env("SSL_CERT_FILE", file)
            .env_remove("SSL_CERT_DIR");
        return Err(again.exec().into());
    }
    Ok(address)
}

fn read_range(text: &str) -> Result<IpNet, &'static str> {
    let single = text.trim().parse().map(|address: IpAddr| address.to_canonical().into());
    single.or_else(|_| text.trim().parse()).map_err(|_| "write it as 10.0.0.1 or 10.0.0.0/8")
}

pub fn run(options: Options) -> Result<(), Failure> {
    database_address(&options.database.database)?;
    // sqlx would log a malformed line of the password file whole.
    let targets = Targets::new()
        .with_default(options.log)
        .with_target("sqlx_postgres::options", LevelFilter::OFF);
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(false);
    log.with_max_level(options.log).finish().with(targets).init();
    let mut config = Config::new(&options.listen, &options.database.database);
    config.public_url = options.public_url;
    config.trusted_ranges =
        options.trusted_proxy.iter().map(|it| (it.addr(), it.prefix_len())).collect();
    config.metrics_listen = options.metrics_listen;
    (config.has_rate_limits, config.has_gallery) = (!options.no_rate_limit, !options.no_gallery);
    tokio::runtime::Runtime::new()?.block_on(async {
        let mut stop = std::pin::pin!(stop_signal()?);
        let server = tokio::select! {
            server = Server::bind(config) => server.map_err(Failure::Failed)?,
            () = &mut stop => return Ok(()),
        };
        let hint = if io::stdout().is_terminal() { " (Ctrl-C stops it)" } else { "" };
        writeln!(io::stdout(), "Pawzles is at http://{}{hint}", server.address())?;
        if let Some(address) = server.metrics_address() {
            writeln!(io::stdout(), "Its metrics are at http://{address}/metrics")?;
        }
        server.run(stop).await;
        Ok(())
    })
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
