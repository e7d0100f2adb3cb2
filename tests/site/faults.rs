//! Nothing that was answered is lost, whatever breaks.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::postgres::{self, Postgres};
use crate::harness::{Browser, ERRORS, Page, Process, Site, eventually, new_database};

fn revision(page: &Page) -> u32 {
    page.attr("[name=rev]", "value").parse().unwrap()
}

#[test]
#[ignore = "kills the server 50 times, which takes half a minute"]
fn a_move_that_was_answered_survives_kill_9() {
    let folder = TempDir::new().unwrap();
    let database = new_database(&folder);
    let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(9);
    let mut server = Process::serve(&database, &[]);
    let mut players: Vec<(Browser, u32)> =
        (0..6).map(|_| (server.browser().get(BOARD).press("A1").browser, 1)).collect();
    for _ in 0..50 {
        std::thread::scope(|scope| {
            for (browser, answered) in &mut players {
                let browser = browser.at(&server.url);
                scope.spawn(move || {
                    for _ in 0..10_000 {
                        let Some(answer) = browser.try_send("POST", BOARD, &[], "cell=A1") else {
                            break;
                        };
                        assert!(
                            answer.header("location").unwrap().starts_with(&format!("{BOARD}?n="))
                        );
                        *answered += 1;
                    }
                });
            }
            std::thread::sleep(Duration::from_millis(rng.random_range(20..200)));
            server.child.kill().unwrap();
        });
        server = Process::serve(&database, &[]);
        for (browser, answered) in &mut players {
            let page = browser.at(&server.url).get(BOARD);
            // One more may have been saved just before its answer was cut off.
            assert!((*answered..=*answered + 1).contains(&revision(&page)), "a move was lost");
            *answered = revision(&page);
            assert_eq!(cats_on(&page).len() as u32, *answered % 2);
        }
    }
    let moves: u32 = players.iter().map(|(_, answered)| answered).sum();
    println!("50 kills, {moves} moves, none lost");
    assert!(moves > 300);
}

/// Plays through an outage that `fail` starts and `mend` ends.
fn assert_play_outlives(site: &Site, fail: impl FnOnce(), mend: impl FnOnce()) {
    let before = site.browser().get(BOARD).press("B1");
    let parked = before.browser.get("/cats/levels/20").press("A1");
    fail();
    let during = before.press("D2").press("E1").click("Undo").press("A3");
    assert!(during.text("#warning").contains("saved") && cats_on(&during) == ["B1", "D2", "A3"]);
    for path in ["/", "/cats/rules", "/cats/tips/squeeze", "/cats/daily"] {
        assert_eq!(during.browser.get(path).code, 200, "{path}");
    }
    assert!(press_all(&site.browser().get(BOARD), &SOLUTION).is_solved());
    mend();
    assert!(eventually(|| cats_on(&parked.reload()) == ["A1"]), "saved progress must stay");
    let after = during.press("E4");
    assert!(!after.has("#warning"), "{}", after.text("#warning"));
    assert_eq!(cats_on(&after.browser.get(BOARD)), SOLUTION[..4]);
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn play_goes_on_while_postgresql_is_stopped_and_is_saved_afterwards() {
    let server = Postgres::new();
    let site = Site::start_on(postgres::new_database(&server.url), TempDir::new().unwrap());
    let fail = || {
        assert!(server.stop());
        let health = site.browser().get("/healthz");
        assert_eq!(
            (health.code, &health.body[..]),
            (503, &br#"{"server":"ok","database":"unreachable"}"#[..])
        );
    };
    assert_play_outlives(&site, fail, || server.start());
}

/// As with a full disk: the database can be read, and every write is refused.
#[test]
fn play_goes_on_while_nothing_can_be_written() {
    let folder = TempDir::new().unwrap();
    let site = Site::start_on(crate::harness::sqlite_in(&folder), folder);
    let for_each_table = |sql: &dyn Fn(&str) -> String| {
        ["players", "attempts", "dailies"].iter().for_each(|table| drop(site.sql(&sql(table))));
    };
    let refuse = || {
        for write in ["INSERT", "UPDATE"] {
            for_each_table(&|table| {
                format!(
                    "CREATE TRIGGER no_{write}_{table} BEFORE {write} ON {table} BEGIN SELECT RAISE(FAIL, 'disk full'); END"
                )
            });
        }
    };
    let allow = || {
        for write in ["INSERT", "UPDATE"] {
            for_each_table(&|table| format!("DROP TRIGGER no_{write}_{table}"));
        }
    };
    assert_play_outlives(&site, refuse, allow);
}

#[test]
fn sigterm_lets_a_request_under_way_finish() {
    let folder = TempDir::new().unwrap();
    let mut server = Process::serve(&new_database(&folder), &[]);
    let address = server.url["http://".len()..].to_owned();
    let mut stream = TcpStream::connect(&address).unwrap();
    write!(
        stream,
        "POST {BOARD} HTTP/1.1\r\nHost: x\r\nContent-Length: 7\r\nExpect: 100-continue\r\n\r\n"
    )
    .unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    let signal = format!("kill -TERM {}", server.child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let has_stopped_listening = (0..500).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        TcpStream::connect(&address).is_err()
    });
    stream.write_all(b"cell=B1").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(has_stopped_listening && answer.starts_with("HTTP/1.1 303"), "{answer}");
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_panic_in_a_handler_is_a_page_and_a_log_line_and_the_server_goes_on() {
    let mut site = Site::start();
    site.restart_with(|config| config.clock = std::sync::Arc::new(|| panic!("a broken clock")));
    let page = site.browser().get("/cats/daily");
    assert!(page.code == 500 && page.status().starts_with("Something went wrong"));
    assert!(String::from_utf8_lossy(&ERRORS.lock().unwrap()).contains("a handler panicked"));
    assert_eq!(site.browser().get("/cats/rules").code, 200);
}
