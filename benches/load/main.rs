//! `cargo bench --bench load`: release servers on loopback under many players, for about two
//! minutes. The loads take short turns, round after round, so that a change in the machine's speed
//! falls on all alike; a figure is the median over the rounds.

mod client;
mod server;

use std::time::Duration;

use client::{Client, Run, drive};
use server::{Server, pawzles};

const CONNECTIONS: usize = 32;
const TURN: Duration = Duration::from_millis(600);
const ROUNDS: usize = 11;
const COMPRESSED: &str = "accept-encoding: br, gzip\r\n";

type Load = fn(&Server, &str) -> Run;

/// The first is the yardstick.
const LOADS: [(&str, Load); 4] = [
    ("stylesheet", |server, encoding| get(server, &server.stylesheet, encoding)),
    ("9×9 board", |server, encoding| get(server, &server.board, encoding)),
    ("reading page", |server, encoding| get(server, "/cats/tips/squeeze", encoding)),
    ("durable move", |server, _| moves(server, CONNECTIONS)),
];

fn get(server: &Server, path: &str, encoding: &str) -> Run {
    drive(&server.address, CONNECTIONS, TURN, |client, turn| {
        assert_eq!(client.send(path, &[server.player(turn), encoding].concat(), None), 200);
    })
}

fn moves(server: &Server, connections: usize) -> Run {
    drive(&server.address, connections, TURN, |client, turn| {
        assert_eq!(client.send(&server.board, server.player(turn), Some("cell=I9")), 303);
        assert!(!client.location.contains("s="), "a move was not saved");
    })
}

/// Runs `load` while `other` goes on, and returns both.
fn beside(load: impl FnOnce() -> Run, other: impl FnOnce() -> Run + Send) -> [Run; 2] {
    std::thread::scope(|scope| {
        let other = scope.spawn(other);
        [load(), other.join().unwrap()]
    })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// How one load's rate compares with another's in the same round.
fn share(runs: &[Run], base: &[Run]) -> f64 {
    median(runs.iter().zip(base).map(|(run, base)| run.rate / base.rate))
}

fn print_row(name: &str, runs: &[Run], base: &[Run]) {
    let (rate, share) = (median(runs.iter().map(|run| run.rate)), share(runs, base));
    let mut times: Vec<&Duration> = runs.iter().flat_map(|run| &run.times).collect();
    times.sort_unstable();
    let [p50, p99] = [50, 99].map(|n| 1000.0 * times[times.len() * n / 100].as_secs_f64());
    println!("  {name:14} {rate:8.0}/s  share {share:5.3}  p50 {p50:7.2} ms  p99 {p99:7.2} ms");
}

/// For each server and each load, a run from every round.
fn measure<const N: usize>(servers: [&Server; N], encoding: &str) -> [[Vec<Run>; 4]; N] {
    let mut runs = servers.map(|_| LOADS.map(|_| Vec::new()));
    for round in 0..ROUNDS {
        for (nth, (_, load)) in LOADS.iter().enumerate() {
            // Each server goes first in turn.
            for at in (round..round + N).map(|at| at % N) {
                runs[at][nth].push(load(servers[at], encoding));
            }
        }
    }
    runs
}

fn print_table(heading: &str, runs: &[Vec<Run>; 4]) {
    println!("{heading}");
    LOADS.iter().zip(runs).for_each(|((name, _), row)| print_row(name, row, &runs[0]));
}

/// A first move writes a player and a session too, which the other moves must not crowd out.
fn report_newcomers(server: &Server) {
    let join = |client: &mut Client, _| {
        assert_eq!(client.send(&server.board, "", Some("cell=A1")), 303);
        // An unsaved game gets a cookie too, so the board is fetched with nothing but that.
        let cookies = format!("cookie: {}\r\n", std::mem::take(&mut client.cookies));
        assert_eq!(client.send(&server.board, &cookies, None), 200);
        assert!(
            String::from_utf8_lossy(&client.body).contains("<title>1 of 9"),
            "a new player was not saved"
        );
    };
    let round = |_| beside(|| moves(server, CONNECTIONS), || drive(&server.address, 4, TURN, join));
    let (moves, first_moves): (Vec<_>, Vec<_>) = (0..5).map(round).map(Into::into).unzip();
    println!("With new players arriving on four more connections");
    print_row("durable move", &moves, &moves);
    print_row("first move", &first_moves, &moves);
}

/// A few players' moves, alone and then beside sixteen connections of expensive requests.
fn report_flood(server: &Server) {
    let boards: Vec<String> = (0..400).map(ambiguous_board).collect();
    let reports = pawzles(&["check", "cats", "--lines", "--json"], &boards.join("\n"));
    let mut paths = reports.split('"').filter(|part| part.starts_with("/cats/p/")).cycle();
    let paths = std::sync::Mutex::new(&mut paths);
    let expensive = |client: &mut Client, turn: usize| {
        let status = if turn.is_multiple_of(2) {
            client.send("/cats/unlimited", "", Some("size=14&difficulty=expert"))
        } else {
            let path = paths.lock().unwrap().next().unwrap();
            client.send(path, "", None)
        };
        assert!([200, 303, 503].contains(&status));
    };
    let (mut calm, mut flooded, mut flood) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..5 {
        calm.push(moves(server, 4));
        let [moves, requests] =
            beside(|| moves(server, 4), || drive(&server.address, 16, TURN, expensive));
        flooded.push(moves);
        flood.push(requests);
    }
    println!("Under a flood of 14×14 expert puzzles and ambiguous 20×20 codes");
    print_row("moves, calm", &calm, &calm);
    print_row("moves, flood", &flooded, &calm);
    print_row("the flood", &flood, &calm);
}

/// A 20×20 board of stripes, with one cell changed so that no two are alike.
fn ambiguous_board(odd_cell: usize) -> String {
    let region = |cell: usize| (cell / 20 + usize::from(cell == odd_cell)) % 20;
    (0..400).map(|cell| char::from(b'A' + region(cell) as u8)).collect()
}

fn main() {
    let (small, large) = (Server::start(10_000), Server::start(100_000));
    let [tenth, full] = measure([&small, &large], "");
    print_table("10,000 players and 100,000 attempts stored", &tenth);
    print_table("100,000 players and 1,000,000 attempts stored", &full);
    println!("  peak memory    {}", large.peak_memory());
    println!("Its rates against the smaller site's");
    for (nth, (name, _)) in LOADS.iter().enumerate() {
        println!("  {name:14} {:5.2}", share(&full[nth], &tenth[nth]));
    }
    let [compressed] = measure([&large], COMPRESSED);
    print_table("The larger site, compressed", &compressed);
    report_newcomers(&large);
    report_flood(&large);
    println!("  peak memory    {}", large.peak_memory());
}
