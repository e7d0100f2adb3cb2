//! What pages cost a player with a long record, on a site with a large gallery.

use std::time::Instant;

use crate::client::Client;
use crate::median;
use crate::player::COMPRESSED;
use crate::server::{Server, pawzles};

const PAGES: [&str; 13] = [
    "/",
    "/packs/full",
    "/packs",
    "/cats",
    "/cats/daily",
    "/cats/levels",
    "/cats/archive",
    "/cats/unlimited",
    "/me",
    "/tips",
    "/gallery",
    "/gallery?game=cats&grade=hard&sort=solved",
    "/gallery?game=logic&grade=expert",
];

/// Gives the first player `results` results, half of them dailies, and a pack of 50 who have solved
/// every daily of a fortnight; and the gallery twice as many puzzles.
fn record(board: &str, results: usize) -> String {
    let puzzle = pawzles(&["generate", "cats", "--size", "7", "--seed", "gallery"], "");
    format!(
        "BEGIN IMMEDIATE;
         CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 2 * {results} - 1)
             SELECT i, json_extract('[\"cats\", \"network\", \"logic\", \"dogbunny\"]', '$[' || (i % 4) || ']') AS game,
                 json_extract('[\"easy\", \"medium\", \"hard\"]', '$[' || (i % 3) || ']') AS grade FROM n;
         -- The stored players' attempts are copies, which have the path too and a longer code.
         CREATE TEMP TABLE me AS SELECT player AS id FROM attempts WHERE path = '{board}' ORDER BY length(board) LIMIT 1;
         INSERT INTO results (player, game, board, class, first_at, first_ms, first_moves, first_assisted, earned_at, best_ms, best_moves)
             SELECT id, game, 'b' || i, '8×8, ' || grade, unixepoch() * 1000 - i * 9999,
             20000 + i * 7919 % 200000, 30, 0, 1, 20000, 30 FROM me, n WHERE i < {results};
         INSERT INTO attempts SELECT id, game, 'b' || i, 1, '', '/' || game || '/p/b' || i, 'Puzzle', i % 50 = 0, i
             FROM me, n WHERE i < {results};
         INSERT INTO packs VALUES ('full', 'Full', 'invitation', 1, 0);
         INSERT INTO members SELECT id, 'full', 1, 'Me', 0 FROM me;
         INSERT INTO members SELECT id, 'full', rowid + 1, 'Friend ' || rowid, 0 FROM players
             WHERE id NOT IN me LIMIT 49;
         INSERT INTO daily_results SELECT player, date('now', -(i / 4) || ' days'), game, 0,
             20000 + abs(random() % 200000), 2 * (i % 5 = 0), 0, 0, 9999 - i / 4
             FROM members, n WHERE i < CASE WHEN number = 1 THEN {results} / 2 ELSE 56 END;
         INSERT INTO editions (id, work, puzzle, is_trial) SELECT '_e' || i, 'w' || i, '{puzzle}', 0 FROM n;
         INSERT INTO works (id, player, game, version, draft, updated_at, edition, title, class, grade, listed, solves, published_at)
             SELECT 'w' || i, 1, 'cats', 1, '', 0, '_e' || i, 'Puzzle', '7×7', grade, 1, i % 97, i FROM n;
         COMMIT;"
    )
}

/// One request at a time, so a figure is a page's whole cost.
pub fn report(boards: &[String]) {
    let servers = [500, 5000].map(|results| {
        let server = Server::start(&boards[..50], 1000);
        server.run_sql(record(&boards[0], results));
        server
    });
    let mut clients = servers.each_ref().map(|server| Client::connect(&server.address));
    let pages: Vec<&str> = [boards[0].as_str()].into_iter().chain(PAGES).collect();
    let mut times = vec![[Vec::new(), Vec::new()]; pages.len()];
    for _ in 0..300 {
        for (path, times) in pages.iter().zip(&mut times) {
            for at in 0..2 {
                let (headers, sent) =
                    ([&servers[at].first_player().cookie, COMPRESSED].concat(), Instant::now());
                assert!([200, 303].contains(&clients[at].send(path, &headers, None)), "{path}");
                times[at].push(1000.0 * sent.elapsed().as_secs_f64());
            }
        }
    }
    println!("A player with 5,000 results, and 10,000 puzzles in the gallery");
    let costs: Vec<[f64; 2]> =
        times.into_iter().map(|pair| pair.map(|it| median(it.into_iter()))).collect();
    for (path, [tenth, ms]) in ["9×9 board"].into_iter().chain(PAGES).zip(&costs) {
        let (boards, growth) = (ms / costs[0][1], ms / tenth);
        println!(
            "  {path:42} {ms:5.2} ms  {boards:5.2} boards  {growth:4.2} times the cost with a tenth"
        );
    }
}
