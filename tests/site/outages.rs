//! Games that were played while the database was away, or was another one.

use std::time::Instant;

use tempfile::TempDir;

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::postgres::{self, Postgres};
use crate::harness::{BINARY, Page, Site, eventually, run, signal, sqlite_in};

fn saved_cats(page: &Page) -> Vec<String> {
    cats_on(&page.browser.get(BOARD))
}

#[test]
fn moves_on_the_blank_board_of_an_outage_join_the_saved_game() {
    let site = Site::start();
    let saved = site.browser().get(BOARD).press("B1");
    let outage = site.outage();
    let blank = saved.browser.get(BOARD);
    assert!(blank.warning().contains("saved game on this board is out of reach"));
    assert_eq!(blank.title(), "Saved games are out of reach. - Cats");
    let during = blank.press("D2").press("A3");
    drop(outage);
    let after = during.press("E4");
    assert!(after.warning().contains("added to your saved game"), "{}", after.warning());
    assert!(after.title().contains("have joined your saved game"));
    assert_eq!(saved_cats(&after), SOLUTION[..4]);

    // The note lasts until the next move, even if that falls in another outage.
    let outage = site.outage();
    let next = after.press("A1");
    assert!(next.status().starts_with("Cat placed at A1") && !next.warning().contains("added"));
    drop(outage);
    assert!(!next.reload().has("#warning"));
}

#[test]
fn where_the_two_conflict_the_further_stays_and_the_player_is_told() {
    for (before, during, kept, told) in [
        ("b1 d2 a3", "x b1", &SOLUTION[..3], "saved game was further"),
        ("x b1", "b1 d2", &SOLUTION[..2], "were further"),
    ] {
        let site = Site::start();
        let browser = site.browser().get(BOARD).type_line(before).browser;
        let outage = site.outage();
        let page = browser.get(BOARD).type_line(during);
        drop(outage);
        let after = page.reload();
        assert!(after.warning().contains(told), "{}", after.warning());
        assert_eq!(saved_cats(&after), kept);
    }
}

#[test]
fn an_address_from_an_outage_is_taken_in_once() {
    let site = Site::start();
    let saved = site.browser().get(BOARD).press("B1");
    let outage = site.outage();
    let during = saved.press("D2").click("Hint");
    drop(outage);
    let cleared = during.reload().click("Restart");
    let back = during.reload();
    assert!(cats_on(&back).is_empty() && !back.has("#warning"));
    site.wait(20);
    assert!(press_all(&cleared, &SOLUTION).text("#solved").contains("Hints1"));
}

#[test]
fn a_newcomers_game_and_solve_are_saved_after_the_outage_in_which_they_began() {
    let site = Site::start();
    let outage = site.outage();
    let solved = press_all(&site.browser().get(BOARD), &SOLUTION);
    drop(outage);
    assert!(!solved.reload().has("#warning") && site.rows("results") == 1);
    assert!(solved.browser.get(BOARD).is_solved());
}

#[test]
fn a_new_visitor_to_a_link_with_a_position_is_saved_by_their_next_move() {
    let site = Site::start();
    let first = site.browser().send("POST", BOARD, &[], "cell=B1");
    let refuser = site.browser_refusing_cookies().get(BOARD).press("A1").press("A1").press("B1");
    for link in [first.header("location").unwrap(), &refuser.url] {
        for by_script in [false, true] {
            let page = site.browser().get(link);
            assert!(page.header("set-cookie").is_none() && !page.warning().contains("sent no"));
            let moved =
                if by_script { page.by_script(&[("cell", "D2")]) } else { page.press("D2") };
            assert!(!moved.has("#warning") && saved_cats(&moved) == SOLUTION[..2]);
        }
    }
}

#[test]
fn a_link_that_loses_to_the_players_own_game_says_so() {
    let site = Site::start();
    let link = site.browser_refusing_cookies().get(BOARD).press("B1").press("D2").url;
    let page = site.browser().get(BOARD).press("E4").browser.get(&link);
    assert!(cats_on(&page) == ["E4"] && page.status().contains("your own game"));
}

#[test]
fn a_visit_and_moves_on_another_database_cost_the_player_nothing() {
    let (right, wrong) = (Site::start(), Site::start());
    let browser = right.browser().get("/cats/levels/20").press("A1").browser;
    let astray = browser.at(&wrong.url);
    for path in ["/", "/me", BOARD] {
        let page = astray.get(path);
        assert!(page.header("set-cookie").is_none() && page.warning().contains("not found"));
    }
    let page = astray.get(BOARD).press("B1");
    assert_eq!(cats_on(&browser.get("/cats/levels/20")), ["A1"]);
    assert_eq!(saved_cats(&page.in_browser(&browser).press("D2")), SOLUTION[..2]);
}

#[test]
fn an_open_page_brings_back_the_moves_that_a_restored_backup_lacks() {
    let (folder, copy) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let site = Site::start_on(sqlite_in(&folder), folder);
    let page = site.browser().get(BOARD).press("B1");
    let file = copy.path().join("site.db");
    run(&["backup", file.to_str().unwrap(), "--database", &site.database], "");
    let page = page.press("D2").press("A3");
    let restored = Site::start_on(sqlite_in(&copy), copy);
    let browser = page.browser.at(&restored.url);
    assert_eq!(saved_cats(&page.in_browser(&browser).press("E4")), SOLUTION[..4]);
}

#[test]
#[ignore = "needs PostgreSQL's server programs"]
fn play_goes_on_while_postgresql_hangs_and_nothing_fails_after_a_restart() {
    let server = Postgres::new();
    let site = Site::start_on(postgres::new_database(&server.url), TempDir::new().unwrap());
    let page = site.browser().get(BOARD).press("B1");
    let during = server.hung(|| {
        let (started, during) = (Instant::now(), page.press("D2").press("A3"));
        println!("Two moves with PostgreSQL hung: {:?}", started.elapsed());
        assert!(during.has("#warning") && site.browser().get("/healthz").code == 503);
        during
    });
    assert!(eventually(|| !during.reload().has("#warning")));
    assert_eq!(saved_cats(&during), SOLUTION[..3]);

    // Many at once, so that the restart finds many open connections.
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| site.browser().get(BOARD).press("A1").code);
        }
    });
    let page = during.browser.get(BOARD);
    assert!(server.stop());
    server.start();
    for _ in 0..8 {
        assert_eq!(site.browser().get("/healthz").code, 200);
        assert!(!page.reload().press("E1").has("#warning"));
    }
}

#[test]
fn sigterm_ends_a_server_that_is_still_waiting_for_its_database() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let database = format!("postgres://nobody@{}/site", silent.local_addr().unwrap());
    let mut command = std::process::Command::new(BINARY);
    let mut server =
        command.args(["--listen", "127.0.0.1:0", "--database", &database]).spawn().unwrap();
    let _connection = silent.accept().unwrap();
    signal("TERM", &server.id().to_string());
    let has_ended = eventually(|| server.try_wait().unwrap().is_some());
    server.kill().unwrap();
    assert!(has_ended && server.wait().unwrap().success());
}

/// Several tabs cross out cells, each cell once, while the database comes and goes.
#[test]
fn no_answered_move_disappears_in_any_run_of_tabs_repeats_and_outages() {
    use rand::{RngExt, SeedableRng};
    const LEVEL: &str = "/cats/levels/30";
    let site = Site::start();
    for seed in 0..6 {
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(seed);
        let browser = site.browser().get(BOARD).press("B1").browser;
        let mut tabs = vec![browser.get(LEVEL)];
        let cells = tabs[0].attrs("button[name=cell]", "value");
        let (mut outage, mut answered) = (None, Vec::new());
        for cell in &cells[..50] {
            let tab = rng.random_range(0..tabs.len());
            match rng.random_range(0..10) {
                0 | 1 if outage.take().is_none() => outage = Some(site.outage()),
                2 if tabs.len() < 4 => tabs.push(browser.get(LEVEL)),
                3 => tabs[tab] = tabs[tab].reload(),
                _ => {}
            }
            if rng.random_range(0..4) == 0 {
                tabs[tab].press_with("cross", cell);
            }
            tabs[tab] = tabs[tab].press_with("cross", cell);
            assert!(tabs[tab].label(cell).starts_with("crossed"), "{seed}: {}", tabs[tab].status());
            answered.push(cell.clone());
        }
        drop(outage);
        tabs.iter().for_each(|tab| drop(tab.reload()));
        assert_eq!(browser.get(LEVEL).attrs("[aria-label^=crossed]", "value"), answered, "{seed}");
    }
}
