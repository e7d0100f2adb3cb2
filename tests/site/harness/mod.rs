//! A real server on loopback with a clock that tests set, and a small browser to play on it.

mod browser;
mod page;
pub mod postgres;
mod process;

use std::io::Write;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicI64, AtomicU16, Ordering};
use std::sync::{Arc, Mutex};

pub use browser::Browser;
pub use page::Page;
use pawzles::{Config, Server};
pub use process::Process;
use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tracing_subscriber::fmt::writer::{MakeWriterExt, TestWriter};

pub const BINARY: &str = env!("CARGO_BIN_EXE_pawzles");

/// What this process's servers have logged as errors.
pub static ERRORS: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct ErrorLog;

impl Write for ErrorLog {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        ERRORS.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Site {
    pub url: String,
    pub database: String,
    runtime: Option<Runtime>,
    now: Arc<AtomicI64>,
    _folder: TempDir,
}

impl Site {
    /// Starts at noon on Monday 7 December 2026, when the dailies are easy.
    pub fn start() -> Self {
        let _ = tracing_subscriber::fmt()
            .with_max_level(tracing::Level::ERROR)
            .with_writer(TestWriter::new().and(|| ErrorLog))
            .try_init();
        let folder = TempDir::new().unwrap();
        let database = new_database(&folder);
        Self::start_on(database, folder)
    }

    /// Another server on the same database.
    pub fn twin(&self) -> Self {
        Self::start_on(self.database.clone(), TempDir::new().unwrap())
    }

    pub fn start_on(database: String, folder: TempDir) -> Self {
        let url = format!("http://127.0.0.1:{}", free_port());
        let mut site = Self { url, database, runtime: None, now: Arc::default(), _folder: folder };
        site.set_time("2026-12-07T12:00:00");
        site.restart();
        site
    }

    /// Stops the server, and starts a new one on the same port and database.
    pub fn restart(&mut self) {
        self.restart_with(|_| ());
    }

    pub fn restart_with(&mut self, configure: impl Fn(&mut Config)) {
        self.runtime = None;
        let runtime = Runtime::new().unwrap();
        let bind = || {
            let mut config = Config::new(self.url.trim_start_matches("http://"), &self.database);
            let now = self.now.clone();
            config.clock = Arc::new(move || now.load(Ordering::SeqCst));
            config.has_rate_limits = false;
            configure(&mut config);
            runtime.block_on(Server::bind(config))
        };
        // A process that another test is starting holds a copy of the old socket for a moment.
        let mut bound = bind();
        eventually(|| {
            let is_taken = bound.as_ref().is_err_and(|error| error.contains("Cannot listen"));
            if is_taken {
                bound = bind();
            }
            !is_taken
        });
        let server = bound.unwrap();
        runtime.spawn(server.run(std::future::pending()));
        self.runtime = Some(runtime);
    }

    pub fn set_time(&self, utc: &str) {
        let time = chrono::DateTime::parse_from_rfc3339(&format!("{utc}Z")).unwrap();
        self.now.store(time.timestamp_millis(), Ordering::SeqCst);
    }

    pub fn wait(&self, seconds: i64) {
        self.now.fetch_add(1000 * seconds, Ordering::SeqCst);
    }

    pub fn browser(&self) -> Browser {
        Browser::new(&self.url, true)
    }

    pub fn browser_refusing_cookies(&self) -> Browser {
        Browser::new(&self.url, false)
    }

    /// The slugs of the games in the site's menu.
    pub fn games(&self) -> Vec<String> {
        let links = self.browser().get("/rules").attrs(".games a:not(.brand, .own)", "href");
        links.iter().map(|path| path[1..].to_owned()).collect()
    }

    pub fn sql(&self, text: &str) -> Vec<String> {
        sql(&self.database, text)
    }

    /// Until the guard is dropped, saved games can be neither read nor written.
    pub fn outage(&self) -> Outage<'_> {
        self.sql("ALTER TABLE attempts RENAME TO out_of_reach");
        Outage(self)
    }

    pub fn rows(&self, table: &str) -> usize {
        self.sql(&format!("SELECT CAST('row' AS TEXT) FROM {table}")).len()
    }
}

pub struct Outage<'a>(&'a Site);

impl Drop for Outage<'_> {
    fn drop(&mut self) {
        self.0.sql("ALTER TABLE out_of_reach RENAME TO attempts");
    }
}

/// Waits up to 20 seconds for something that the server does in the background.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..1000).any(|_| {
        holds() || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            false
        }
    })
}

/// A SQLite file or, with PAWZLES_TEST_POSTGRES set to a server's URL, a new database there.
pub fn new_database(folder: &TempDir) -> String {
    match std::env::var("PAWZLES_TEST_POSTGRES") {
        Ok(server) => postgres::new_database(&server),
        Err(_) => sqlite_in(folder),
    }
}

pub fn sqlite_in(folder: &TempDir) -> String {
    format!("sqlite://{}", folder.path().join("site.db").display())
}

fn connected<T>(database: &str, work: impl AsyncFnOnce(&mut sqlx::AnyConnection) -> T) -> T {
    use sqlx::Connection;
    sqlx::any::install_default_drivers();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime
        .block_on(async { work(&mut sqlx::AnyConnection::connect(database).await.unwrap()).await })
}

/// Runs SQL, and returns the first column of its rows.
pub fn sql(database: &str, sql: &str) -> Vec<String> {
    let query = sqlx::query_scalar(sqlx::AssertSqlSafe(sql.to_owned()));
    connected(database, async |db| query.fetch_all(db).await.unwrap())
}

/// Runs several statements.
pub fn sql_script(database: &str, sql: &str) {
    let script = sqlx::raw_sql(sqlx::AssertSqlSafe(sql.to_owned()));
    connected(database, async |db| script.execute(db).await.unwrap());
}

/// Runs the binary with `input` on its standard input.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let pipes = || Stdio::piped();
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(arguments).stdin(pipes()).stdout(pipes()).stderr(pipes()).spawn().unwrap();
    // A command that refuses its arguments never reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

pub fn stdout(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    String::from_utf8(run(arguments, input).stdout).unwrap()
}

/// The report of `check --json`.
pub fn check(game: &str, puzzle: &str) -> Value {
    serde_json::from_str(&stdout(&["check", game, "--json"], puzzle)).unwrap()
}

/// The path at which a puzzle is played.
pub fn path_of(game: &str, puzzle: &str) -> String {
    let report = check(game, puzzle);
    report["path"].as_str().unwrap_or_else(|| panic!("no path in {report}")).to_owned()
}

/// Signals a process that a test has started.
pub fn signal(name: &str, process: &str) {
    let kill = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A port for a server that will be restarted. It is below those that the system hands out, so no
/// other socket takes it meanwhile.
pub fn free_port() -> u16 {
    static USED: AtomicU16 = AtomicU16::new(0);
    let first = 10_000 + (std::process::id() % 40) as u16 * 500;
    std::iter::repeat_with(|| first + USED.fetch_add(1, Ordering::SeqCst))
        .find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}
