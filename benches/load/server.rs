//! A server of the benchmark's own, with a database full of players.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use sqlx::ConnectOptions;
use tempfile::TempDir;

use crate::client::Client;

const BINARY: &str = env!("CARGO_BIN_EXE_pawzles");
const ACTIVE_PLAYERS: usize = 1024;

pub struct Server {
    pub address: String,
    /// The path of a 9×9 Cats board, on which every active player has a game.
    pub board: String,
    pub stylesheet: String,
    cookies: Vec<String>,
    child: Child,
    _folder: TempDir,
}

impl Server {
    /// Starts with `stored` other players in the database, each with ten attempts.
    pub fn start(stored: usize) -> Self {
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
        let board = path_of(&pawzles(&["generate", "cats", "--size", "9", "--seed", "load"], ""));
        let (stylesheet, cookies) = Default::default();
        let mut server = Self { address, board, stylesheet, cookies, child, _folder: folder };

        let mut client = Client::connect(&server.address);
        // As on a live site, the dailies have been opened.
        client.send("/", "", None);
        let page = String::from_utf8_lossy(&client.body);
        server.stylesheet = page.split('"').find(|part| part.ends_with(".css")).unwrap().to_owned();
        for _ in 0..ACTIVE_PLAYERS {
            assert_eq!(client.send(&server.board, "", Some("command=x a1-c3, e5")), 303);
            server.cookies.push(format!("cookie: {}\r\n", std::mem::take(&mut client.cookies)));
        }
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let options = sqlx::sqlite::SqliteConnectOptions::new().filename(file);
            let mut db = options.connect().await.unwrap();
            sqlx::raw_sql(sqlx::AssertSqlSafe(population(stored))).execute(&mut db).await.unwrap();
        });
        server
    }

    /// The cookie header of the player whose turn it is.
    pub fn player(&self, turn: usize) -> &str {
        &self.cookies[turn % ACTIVE_PLAYERS]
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
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn path_of(puzzle: &str) -> String {
    let report = pawzles(&["check", "cats", "--json"], puzzle);
    report.split('"').find(|part| part.starts_with("/cats/p/")).unwrap().to_owned()
}
