//! `cargo bench --bench load`: a release server on loopback under many players, for about a
//! minute. Every rate is also given as a share of the same server's rate for its stylesheet.

mod client;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use client::{Client, Figures, drive};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_pawzles");
const PLAYERS: usize = 256;
const CONNECTIONS: usize = 32;
const PHASE: Duration = Duration::from_secs(3);
const COMPRESSED: &str = "accept-encoding: br, gzip\r\n";

struct Server {
    child: Child,
    address: String,
    board: String,
    /// Each player's cookie header.
    players: Vec<String>,
    _folder: TempDir,
}

impl Server {
    /// Starts with `stored` other players in the database, each with ten attempts.
    fn start(stored: usize) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let database = format!("sqlite://{}", folder.path().join("site.db").display());
        let options = [
            "--listen",
            "127.0.0.1:0",
            "--no-rate-limit",
            "--log",
            "warn",
            "--database",
            &database,
        ];
        let mut child = Command::new(BINARY).args(options).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().rsplit('/').next().unwrap().to_owned();
        let board = path_of(&pawzles(&["generate", "cats", "--size", "9", "--seed", "load"], ""));
        let mut server = Self { child, address, board, players: Vec::new(), _folder: folder };
        let mut client = Client::connect(&server.address);
        for _ in 0..PLAYERS {
            assert_eq!(client.send(&server.board, "", Some("command=x a1-c3, e5")), 303);
            server.players.push(format!("cookie: {}\r\n", std::mem::take(&mut client.cookies)));
        }
        tokio::runtime::Runtime::new().unwrap().block_on(populate(&database, stored));
        server
    }

    fn get(&self, path: &str, encoding: &str) -> Figures {
        drive(&self.address, CONNECTIONS, PHASE, |client, turn| {
            let headers = format!("{}{encoding}", self.players[turn % PLAYERS]);
            assert_eq!(client.send(path, &headers, None), 200);
        })
    }

    fn moves(&self, connections: usize) -> Figures {
        drive(&self.address, connections, PHASE, |client, turn| {
            assert_eq!(
                client.send(&self.board, &self.players[turn % PLAYERS], Some("cell=I9")),
                303
            );
            assert!(!client.location.contains("s="), "a move was not saved");
        })
    }

    fn report(&self, encoding: &str) {
        let mut client = Client::connect(&self.address);
        client.send("/help", "", None);
        let page = String::from_utf8_lossy(&client.body);
        let stylesheet = page.split('"').find(|part| part.ends_with(".css")).unwrap();
        let base = self.get(stylesheet, encoding);
        print_row("stylesheet", &base, &base);
        print_row("9×9 board", &self.get(&self.board, encoding), &base);
        print_row("reading page", &self.get("/cats/tips/squeeze", encoding), &base);
        if encoding.is_empty() {
            print_row("durable move", &self.moves(CONNECTIONS), &base);
        }
    }

    /// A few players' moves, alone and then beside sixteen connections of expensive requests.
    fn report_flood(&self) {
        let codes: Vec<String> = (0..400).map(ambiguous_board).collect();
        let codes = pawzles(&["check", "cats", "--lines", "--json"], &codes.join("\n"));
        let codes: Vec<&str> =
            codes.split('"').filter(|part| part.starts_with("/cats/p/")).collect();
        let calm = self.moves(4);
        let (flooded, flood) = std::thread::scope(|scope| {
            let flood = scope.spawn(|| {
                drive(&self.address, 16, PHASE, |client, turn| {
                    let status = match turn % 2 {
                        0 => client.send("/cats/unlimited", "", Some("size=14&difficulty=expert")),
                        _ => client.send(codes[turn / 2 % codes.len()], "", None),
                    };
                    assert!([200, 303, 503].contains(&status));
                })
            });
            (self.moves(4), flood.join().unwrap())
        });
        print_row("moves, calm", &calm, &calm);
        print_row("moves, flood", &flooded, &calm);
        print_row("the flood", &flood, &calm);
    }

    fn peak_memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()));
        let peak = status
            .unwrap_or_default()
            .lines()
            .find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()));
        peak.unwrap_or_else(|| "unknown".to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn pawzles(arguments: &[&str], input: &str) -> String {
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

/// A 20×20 board of stripes, with one cell changed so that no two are alike.
fn ambiguous_board(odd_cell: usize) -> String {
    let region = |cell: usize| (cell / 20 + usize::from(cell == odd_cell)) % 20;
    (0..400).map(|cell| char::from(b'A' + region(cell) as u8)).collect()
}

async fn populate(database: &str, players: usize) {
    sqlx::any::install_default_drivers();
    let sql = format!(
        "PRAGMA cache_size = -500000;
         CREATE TEMP TABLE fresh AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {players})
             SELECT random() & 0x7fffffffffffffff AS id FROM n;
         CREATE TEMP TABLE model AS SELECT * FROM attempts LIMIT 10;
         INSERT INTO players (id, created_at) SELECT id, unixepoch() * 1000 FROM fresh;
         INSERT INTO sessions SELECT hex(randomblob(21)), id, '{{}}', unixepoch() * 2000 FROM fresh;
         INSERT INTO attempts SELECT fresh.id, game, board || model.rowid, version, state, path, title,
             in_progress, updated_at FROM fresh, model;
         PRAGMA wal_checkpoint(TRUNCATE);"
    );
    let mut connection = AnyConnection::connect(database).await.unwrap();
    connection.execute(sqlx::raw_sql(AssertSqlSafe(sql))).await.unwrap();
}

fn print_row(name: &str, Figures { rate, p50_ms, p99_ms }: &Figures, base: &Figures) {
    let share = rate / base.rate;
    println!(
        "  {name:14} {rate:8.0}/s  share {share:5.3}  p50 {p50_ms:7.2} ms  p99 {p99_ms:7.2} ms"
    );
}

fn main() {
    let server = Server::start(10_000);
    println!("10,000 players and 100,000 attempts stored");
    server.report("");
    println!("The same, compressed");
    server.report(COMPRESSED);
    drop(server);

    let server = Server::start(100_000);
    println!("100,000 players and 1,000,000 attempts stored");
    server.report("");
    println!("  peak memory    {}", server.peak_memory());
    println!("Under a flood of 14×14 expert puzzles and ambiguous 20×20 codes");
    server.report_flood();
    println!("  peak memory    {}", server.peak_memory());
}
