//! What is removed is gone from every player's pages and rows.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Page, Site, eventually, run};
use crate::workshop::{FIVE, draft, publish};

fn assert_no_trace(site: &Site, board: &Page) {
    let edition = board.attr("#board", "action").rsplit('/').next().unwrap().to_owned();
    let game = board.url.split('/').nth(1).unwrap();
    let unlimited = board.browser.get(&format!("/{game}/unlimited"));
    assert!(unlimited.has("#board") && !unlimited.attr("#board", "action").contains(&edition));
    for path in ["/", "/me", "/me/data"] {
        let text = String::from_utf8(board.browser.get(path).body).unwrap();
        assert!(!text.contains("Doomed") && !text.contains(&edition), "{path}");
    }
    assert_eq!(board.click("Undo").code, 404);
    for table in ["attempts", "results"] {
        assert!(!site.sql(&format!("SELECT board FROM {table}")).contains(&edition), "{table}");
    }
}

#[test]
fn a_puzzle_leaves_no_trace_however_it_is_removed() {
    let removals: [fn(&Site, &Page); 3] = [
        |_, work| drop(work.follow("Delete").click("Delete it")),
        |_, work| drop(work.browser.get("/me/delete").click("Delete everything")),
        |site, work| drop(run(&["remove", &work.url[..29], "--database", &site.database], "")),
    ];
    for remove in removals {
        let site = Site::start();
        let work = publish(&draft(&site.browser(), FIVE), "Doomed");
        let play = || site.browser().get("/gallery").follow("Play");
        let (begun, solved) = (play().press("B1"), press_all(&play(), &SOLUTION));
        remove(&site, &work);
        assert_no_trace(&site, &begun);
        assert_no_trace(&site, &solved);
    }
}

const OWN_WORDS: &str = r#"{"categories": [{"name": "seat", "items": ["1", "2", "3"]},
    {"name": "guest", "items": ["Ann", "Bo", "Cy"]}],
    "clues": [{"type": "before", "items": ["guest:Ann", "guest:Bo"]},
              {"type": "before", "items": ["guest:Bo", "guest:Cy"]}]}"#;

#[test]
fn a_play_test_leaves_no_trace_once_its_draft_is_deleted() {
    let site = Site::start();
    let editor = site.browser().get("/logic/make").fill(&[("puzzle", OWN_WORDS)], "Check puzzle");
    let board = editor.click("Play-test").type_line("ann not 2");
    publish(&editor, "Kept").follow("Delete").click("Delete it");
    assert_no_trace(&site, &board);
}

#[test]
fn a_move_just_after_delete_everything_leaves_no_orphan() {
    let site = Site::start();
    let other_server = site.twin();
    let browser = site.browser().get(BOARD).press("B1").browser;
    let code = browser.get("/me").click("Get a recovery code").text("#recovery-code");
    // This server goes on honouring the session for a few seconds.
    let page = other_server.browser().post("/me/recover", &[("code", &code)]).browser.get(BOARD);
    browser.get("/me/delete").click("Delete everything");
    assert!(cats_on(&page.press("D2")).contains(&"D2".to_owned()));
    page.browser.get("/cats/make").click("Start blank");
    for table in ["attempts", "results", "works", "sessions"] {
        let orphans =
            format!("SELECT 'x' FROM {table} WHERE player NOT IN (SELECT id FROM players)");
        assert!(site.sql(&orphans).is_empty(), "{table}");
    }
}

#[test]
fn a_player_whose_cookie_never_came_back_is_swept_within_a_month() {
    let mut site = Site::start();
    site.browser_refusing_cookies().get(BOARD).press("B1");
    site.browser_refusing_cookies().get(BOARD).type_line(&SOLUTION.join(" "));
    draft(&site.browser_refusing_cookies(), FIVE);
    let returned = site.browser().get(BOARD).press("D2");
    site.wait(30 * 24 * 3600);
    site.restart();
    assert!(eventually(|| site.rows("players") == 1));
    assert_eq!(
        ["sessions", "attempts", "results", "works"].map(|table| site.rows(table)),
        [1, 1, 0, 0]
    );
    assert_eq!(cats_on(&returned.reload()), ["D2"]);
}
