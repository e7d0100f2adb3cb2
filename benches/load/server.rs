//! A server of the benchmark's own, with a database full of players.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use sqlx::ConnectOptions;
use tempfile::TempDir;

use crate::client::Client;
use crate::player::Player;

const BINARY: &str = env!("CARGO_BIN_EXE_pawzles");
/// Each has a 9×9 Cats puzzle of their own.
pub const ACTIVE_PLAYERS: usize = 3072;

pub struct Server {
    pub address: String,
    pub stylesheet: String,
    players: Vec<Player>,
    turns: AtomicUsize,
    child: Child,
    folder: TempDir,
}

impl Server {
    /// Starts with a player at each of `boards`, and `stored` others, each with ten attempts.
    pub fn start(boards: &[String], stored: usize) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let file = folder.path().join("site.db");
        let mut child = Command::new(BINARY)
            .args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--log", "warn", "--database"])
            .arg(format!("sqlite://{}", file.display()))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().rsplit('/').next().unwrap().to_owned();
        let (stylesheet, players, turns) = Default::default();
        let mut server = Self { address, stylesheet, players, turns, child, folder };

        let mut client = Client::connect(&server.address);
        // As on a live site, the dailies have been opened.
        client.send("/", "", None);
        let page = String::from_utf8_lossy(&client.body);
        server.stylesheet = page.split('"').find(|part| part.ends_with(".css")).unwrap().to_owned();
        server.players = boards.iter().map(|board| Player::start(&mut client, board)).collect();
        server.run_sql(population(stored));
        server
    }

    pub fn run_sql(&self, script: String) {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let file = self.folder.path().join("site.db");
            let mut db =
                sqlx::sqlite::SqliteConnectOptions::new().filename(file).connect().await.unwrap();
            sqlx::raw_sql(sqlx::AssertSqlSafe(script)).execute(&mut db).await.unwrap();
        });
    }

    pub fn first_player(&self) -> &Player {
        &self.players[0]
    }

    /// They take turns, so each is met as seldom as can be.
    pub fn next_player(&self) -> &Player {
        &self.players[self.turns.fetch_add(1, Ordering::Relaxed) % self.players.len()]
    }

    pub fn peak_memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()));
        let status = status.unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak.map_or("unknown", str::trim).to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// The attempts are shuffled, so that the active players' lie all over the file.
fn population(players: usize) -> String {
    format!(
        "PRAGMA cache_size = -500000;
         BEGIN IMMEDIATE;
         CREATE TEMP TABLE fresh AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {players})
             SELECT random() & 0x7fffffffffffffff AS id FROM n;
         CREATE TEMP TABLE active AS SELECT * FROM attempts;
         CREATE TEMP TABLE model AS SELECT * FROM attempts LIMIT 10;
         INSERT INTO players (id, created_at) SELECT id, unixepoch() * 1000 FROM fresh;
         INSERT INTO sessions SELECT hex(randomblob(21)), id, '{{}}', unixepoch() * 2000 FROM fresh;
         DELETE FROM attempts;
         INSERT INTO attempts SELECT * FROM (
             SELECT fresh.id, game, board || model.rowid, version, state, path, title, in_progress,
                 updated_at FROM fresh, model
             UNION ALL SELECT * FROM active) ORDER BY random();
         COMMIT;
         PRAGMA wal_checkpoint(TRUNCATE);"
    )
}

pub fn pawzles(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input.as_bytes()).unwrap());
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    })
}

/// The paths of Cats puzzles, which are a line each.
pub fn paths_of(puzzles: &str) -> Vec<String> {
    let reports = pawzles(&["check", "cats", "--lines", "--json"], puzzles);
    reports.split('"').filter(|part| part.starts_with("/cats/p/")).map(str::to_owned).collect()
}
