//! `cargo bench --bench load`: release servers on loopback under many players, for about ten
//! minutes; `-- rates`, `-- beside` or `-- growth` runs one part. The loads take short turns, round
//! after round, so that a change in the machine's speed falls on all alike; a figure is the median
//! over the rounds.

mod client;
mod growth;
mod player;
mod server;

use std::time::Duration;

use client::{Client, Run, drive};
use player::COMPRESSED;
use server::{ACTIVE_PLAYERS, Server, paths_of, pawzles};

const CONNECTIONS: usize = 32;
const TURN: Duration = Duration::from_millis(600);
const ROUNDS: usize = 11;

type Load = fn(&Server) -> Run;

/// The first is the yardstick.
const LOADS: [(&str, Load); 7] = [
    ("plain stylesheet", |server| get(server, Some(&server.stylesheet), "")),
    ("stylesheet", |server| get(server, Some(&server.stylesheet), COMPRESSED)),
    ("reading page", |server| get(server, Some("/cats/tips/squeeze"), COMPRESSED)),
    ("9×9 board", |server| get(server, None, COMPRESSED)),
    ("board, no zstd", |server| get(server, None, "accept-encoding: br, gzip\r\n")),
    ("move by script", |server| moves(server, CONNECTIONS)),
    ("move by form", |server| {
        drive(&server.address, CONNECTIONS, TURN, |client, _| {
            server.next_player().move_by_form(client)
        })
    }),
];

/// With no path, each player asks for their own board.
fn get(server: &Server, path: Option<&str>, encoding: &str) -> Run {
    drive(&server.address, CONNECTIONS, TURN, |client, _| {
        let player = server.next_player();
        let headers = [&player.cookie, encoding].concat();
        assert_eq!(client.send(path.unwrap_or(&player.board), &headers, None), 200);
    })
}

fn moves(server: &Server, connections: usize) -> Run {
    drive(&server.address, connections, TURN, |client, _| {
        server.next_player().move_by_script(client)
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
    println!("  {name:16} {rate:8.0}/s  share {share:5.3}  p50 {p50:7.2} ms  p99 {p99:7.2} ms");
}

/// For each server and each load, a run from every round.
fn measure<const N: usize>(servers: [&Server; N]) -> [[Vec<Run>; 7]; N] {
    let mut runs = servers.map(|_| LOADS.map(|_| Vec::new()));
    for round in 0..ROUNDS {
        for (nth, (_, load)) in LOADS.iter().enumerate() {
            // Each server goes first in turn.
            for at in (round..round + N).map(|at| at % N) {
                runs[at][nth].push(load(servers[at]));
            }
        }
    }
    runs
}

fn print_table(heading: &str, runs: &[Vec<Run>; 7]) {
    println!("{heading}");
    LOADS.iter().zip(runs).for_each(|((name, _), row)| print_row(name, row, &runs[0]));
}

/// A first move writes a player and a session too, which the other moves must not crowd out.
fn report_newcomers(server: &Server) {
    let board = &server.first_player().board;
    let join = |client: &mut Client, _| {
        assert_eq!(client.send(board, "", Some("cell=A1")), 303);
        // An unsaved game gets a cookie too, so the board is fetched with nothing but that.
        let cookies = format!("cookie: {}\r\n", std::mem::take(&mut client.cookies));
        assert_eq!(client.send(board, &cookies, None), 200);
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
    let paths = paths_of(&boards.join("\n"));
    let mut paths = paths.iter().cycle();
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
    let part = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let runs = |name: &str| part.as_ref().is_none_or(|part| part == name);
    let count = ACTIVE_PLAYERS.to_string();
    let order = ["generate", "cats", "--size", "9", "--seed", "load", "--count", &count];
    let boards = paths_of(&pawzles(&order, ""));
    if runs("rates") {
        let (small, large) = (Server::start(&boards, 10_000), Server::start(&boards, 100_000));
        let [tenth, full] = measure([&small, &large]);
        print_table("10,000 players and 100,000 attempts stored", &tenth);
        print_table("100,000 players and 1,000,000 attempts stored", &full);
        println!("  peak memory      {}", large.peak_memory());
        println!("Its rates against the smaller site's");
        for (nth, (name, _)) in LOADS.iter().enumerate() {
            println!("  {name:16} {:5.2}", share(&full[nth], &tenth[nth]));
        }
    }
    if runs("beside") {
        let server = Server::start(&boards, 100_000);
        report_newcomers(&server);
        report_flood(&server);
        println!("  peak memory      {}", server.peak_memory());
    }
    if runs("growth") {
        growth::report(&boards);
    }
}
