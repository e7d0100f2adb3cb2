//! `pawzles serve`.

use std::io::{self, IsTerminal, Write};

use super::Failure;
use crate::web::{Config, Server};

#[derive(clap::Args)]
pub struct Options {
    /// The address and port to listen on
    #[arg(long, env = "PAWZLES_LISTEN", default_value = "127.0.0.1:3000")]
    listen: String,
    /// sqlite://FILE, created when missing, or postgres://…
    #[arg(
        long,
        env = "PAWZLES_DATABASE",
        hide_env_values = true,
        default_value = "sqlite://pawzles.db"
    )]
    database: String,
    /// Where visitors find the site, such as https://example.org
    #[arg(long, env = "PAWZLES_PUBLIC_URL")]
    public_url: Option<String>,
}

pub fn run(options: Options) -> Result<(), Failure> {
    tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(false).init();
    let mut config = Config::new(&options.listen, &options.database);
    config.public_url = options.public_url;
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        let server = Server::bind(config).await.map_err(Failure::Failed)?;
        let hint = if io::stdout().is_terminal() { " (Ctrl-C stops it)" } else { "" };
        writeln!(io::stdout(), "Pawzles is at http://{}{hint}", server.address())?;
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
