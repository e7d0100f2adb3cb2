//! What one request may cost, and how much one address may hold and store.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Site, eventually, path_of, stdout};
use crate::workshop::{FIVE, draft};

fn limited() -> Site {
    let mut site = Site::start();
    site.restart_with(|config| config.has_rate_limits = true);
    site
}

/// The address of a sheet of some megabytes.
fn large_sheet() -> String {
    let path =
        path_of("network", &stdout(&["generate", "network", "--size", "26", "--seed", "1"], ""));
    format!("/network/print/{}", [path.rsplit('/').next().unwrap(); 24].join("."))
}

fn ask(site: &Site, path: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&site.url["http://".len()..]).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(40))).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n").unwrap();
    stream
}

fn is_whole(mut stream: TcpStream) -> bool {
    let mut page = Vec::new();
    stream.read_to_end(&mut page).is_ok() && page.ends_with(b"</html>")
}

/// The path of a costly puzzle.
fn slow_cats() -> String {
    let line = include_str!("../cases/slow-cats.jsonl").lines().next().unwrap();
    let case: Value = serde_json::from_str(line).unwrap();
    path_of(
        "cats",
        &case
            .get("puzzle")
            .map_or(line.to_owned(), |it| it.as_str().map_or(it.to_string(), str::to_owned)),
    )
}

#[test]
fn an_address_that_reads_nothing_loses_its_oldest_connections_and_still_moves() {
    let (site, sheet) = (limited(), large_sheet());
    let mut streams: Vec<TcpStream> = (0..16)
        .map(|_| Some(ask(&site, &sheet)).filter(|stream| stream.peek(&mut [0]).is_ok()).unwrap())
        .collect();
    assert_eq!(cats_on(&site.browser().get(BOARD).press("B1")), ["B1"]);
    assert!(is_whole(streams.pop().unwrap()) && !is_whole(streams.remove(0)));
}

#[test]
#[ignore = "waits for the time limits"]
fn a_client_that_does_not_read_is_dropped_and_an_idle_one_is_not() {
    let site = Site::start();
    let (unread, mut idle) =
        (ask(&site, &large_sheet()), TcpStream::connect(&site.url["http://".len()..]).unwrap());
    let mut is_answered = || {
        let mut answer = [0; 2000];
        write!(idle, "HEAD /robots.txt HTTP/1.1\r\nHost: x\r\n\r\n").is_ok()
            && idle.read(&mut answer).is_ok_and(|read| read > 0)
    };
    assert!(is_answered() && unread.peek(&mut [0]).is_ok());
    std::thread::sleep(Duration::from_secs(24));
    assert!(is_answered() && !is_whole(unread));
}

#[test]
fn a_request_that_uses_up_its_time_is_refused_but_its_moves_go_through() {
    let (mut site, slow) = (Site::start(), slow_cats());
    site.restart_with(|config| config.solver_time = Duration::from_nanos(1));
    let code = slow.rsplit('/').next().unwrap();
    let sheet = site.browser().get(&format!("/cats/print/{code}"));
    assert!(sheet.code == 503 && sheet.status().contains("more solving than"));

    let mut fields = vec![("cell".to_owned(), "A1".to_owned())];
    fields.extend((2..=5).map(|row| ("then".to_owned(), format!("cell=A{row}"))));
    let fields: Vec<(&str, &str)> =
        fields.iter().map(|(name, value)| (&**name, &**value)).collect();
    let moved = site.browser().post(&format!("/cats/tips/last-cell/drill/{code}/1AA"), &fields);
    assert_eq!(cats_on(&moved), ["A1", "A2", "A3", "A4", "A5"]);
}

#[test]
fn a_sheet_goes_on_from_the_puzzles_that_an_earlier_request_made() {
    let site = Site::start();
    let code = BOARD.rsplit('/').next().unwrap();
    let sheet =
        site.browser().get(&format!("/cats/print?count=3&size=6&large=on&made={code}.junk"));
    let (codes, query) = sheet.url["/cats/print/".len()..].split_once('?').unwrap();
    assert!(codes.starts_with(code) && codes.split('.').count() == 3 && query == "large=on");
}

#[test]
fn refused_pastes_into_a_draft_count_against_the_address() {
    let site = limited();
    let path = draft(&site.browser(), FIVE);
    let paste = [("puzzle", "no puzzle"), ("action", "paste")];
    assert!((0..2000).any(|_| path.send(&paste, &[]).body.windows(8).any(|it| it == b"Too many")));
}

/// A Logic puzzle of the largest size, with labels that are as long as they may be.
fn large_paste() -> String {
    let label = |category: usize, item: usize| format!("{}{category}x{item}", "語".repeat(55));
    let categories: Vec<Value> = (0..7)
        .map(|category| json!({"name": format!("c{category}"), "items": (0..7).map(|item| label(category, item)).collect::<Vec<_>>()}))
        .collect();
    let clue = |nth: usize| json!({"type": "same", "items": [format!("c0:{}", label(0, nth % 7)), format!("c{}:{}", 1 + nth % 6, label(1 + nth % 6, nth % 7))]});
    json!({"categories": categories, "clues": (0..42).map(clue).collect::<Vec<_>>()}).to_string()
}

#[test]
fn past_its_allowance_of_bytes_an_address_plays_on_in_the_url() {
    let site = limited();
    let under_way = site.browser().get(BOARD).press("B1");
    let editor =
        site.browser().get("/logic/make").fill(&[("puzzle", &large_paste())], "Check puzzle");
    assert!(editor.has("#draft"), "{}", editor.status());
    // What waits in the paste box is kept with the draft, so each pair of presses grows it anew.
    let (path, waiting) = (editor.attr("#draft", "action"), "x".repeat(32_000));
    let is_refused = |paste: &str| {
        let body = format!("whole=1&action=enter&title=t{}&puzzle={paste}", paste.len());
        editor.browser.send("POST", &path, &[], &body).code == 429
    };
    assert!((0..2000).any(|_| is_refused(&waiting) || is_refused("")));

    let is_in_url = |level| {
        site.browser()
            .get(&format!("/cats/levels/{level}"))
            .press("A1")
            .warning()
            .contains("this hour")
    };
    assert!((0..100).any(|nth| is_in_url(10 + nth % 20)));
    let solved = press_all(&under_way, &SOLUTION[1..]);
    assert!(solved.is_solved() && !solved.has("#warning"));
}

#[test]
fn a_classroom_behind_one_address_never_notices() {
    let site = limited();
    std::thread::scope(|scope| {
        for _ in 0..40 {
            scope.spawn(|| {
                let solved = press_all(&site.browser().get(BOARD).click("Hint"), &SOLUTION);
                let editor = draft(&solved.browser, FIVE);
                let sheet = solved.browser.get(&BOARD.replace("/p/", "/print/"));
                assert!(
                    solved.is_solved()
                        && !solved.has("#warning")
                        && editor.has("#draft")
                        && sheet.code == 200
                );
            });
        }
    });
    assert!(eventually(|| site.rows("results") == 40));
}

#[test]
fn the_download_is_whole_however_many_pieces_it_takes() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("B1").browser;
    (0..4).for_each(|_| drop(draft(&browser, FIVE)));
    site.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
         INSERT INTO techniques SELECT id, 'cats', 't' || i, 0, 0 FROM n, players",
    );
    let download = browser.get("/me/data");
    let data: Value = serde_json::from_slice(&download.body).unwrap();
    let count = |table: &str| data[table].as_array().unwrap().len();
    assert_eq!(
        ["player", "attempts", "works", "techniques", "members"].map(count),
        [1, 1, 4, 120, 0]
    );
    assert!(download.header("content-length").is_none());
}
