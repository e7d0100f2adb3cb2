//! Going Back, reloading, and coming back from the settings.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Page, Site};

#[test]
fn no_page_that_shows_a_players_record_may_be_stored() {
    let site = Site::start();
    let player = site.browser().get(BOARD).press("B1").browser;
    let may_be_stored = |path| {
        [&player, &site.browser()]
            .map(|browser| !browser.get(path).header("cache-control").unwrap().contains("no-store"))
    };
    for path in ["/", "/me", "/cats", "/cats/levels", "/cats/archive", "/cats/make", BOARD] {
        assert_eq!(may_be_stored(path), [false; 2], "{path}");
    }
    assert_eq!(may_be_stored("/cats/tips/squeeze"), [true; 2]);
}

#[test]
fn unlimited_is_the_same_puzzle_after_a_reload() {
    let site = Site::start();
    let player = site.browser().get("/cats/levels/2").press("B1").browser;
    for game in site.games() {
        for path in [format!("/{game}/unlimited"), format!("/{game}/unlimited?fresh")] {
            for browser in [&player, &site.browser(), &site.browser_refusing_cookies()] {
                let page = browser.get(&path);
                assert_eq!(page.reload().attr("#board", "action"), page.attr("#board", "action"));
            }
        }
        let [one, two] = [(); 2].map(|()| player.get(&format!("/{game}/unlimited")));
        assert_eq!(one.url, two.url);
    }
    let solved = player.get("/cats/unlimited").solve_by_hints();
    assert_ne!(
        player.get("/cats/unlimited").attr("#board", "action"),
        solved.attr("#board", "action")
    );
    // An older game is not brought back by a later solve, but is by a move in it.
    let address = |page: &Page| page.attr("#board", "action");
    let older = player.get("/cats/unlimited?fresh").press("A1");
    site.wait(1);
    player.get("/cats/unlimited?fresh").solve_by_hints();
    site.wait(1);
    assert_ne!(address(&player.get("/cats/unlimited")), address(&older));
    site.wait(1);
    let older = older.press("A3");
    assert_eq!(address(&player.get("/cats/unlimited")), address(&older));
}

#[test]
fn the_next_puzzle_is_like_the_one_that_a_link_asked_for() {
    let site = Site::start();
    for (path, class) in [
        ("/cats/unlimited?size=9&difficulty=easy&mode=two", "9×9, two per row, easy"),
        ("/network/unlimited?size=4x3&difficulty=easy&mode=torus", "4×3 wrap-around, easy"),
        ("/logic/unlimited?size=3x4&difficulty=easy", "3×4, easy"),
        ("/dogbunny/unlimited?size=5&difficulty=easy", "5 places, easy"),
    ] {
        let next = site.browser().get(path).solve_by_hints().follow("Next puzzle");
        assert!(!next.is_solved() && next.text("main").contains(class), "{path}");
    }
}

#[test]
fn with_cookies_refused_the_settings_lead_back_to_the_game_and_apply_to_it() {
    let site = Site::start();
    let settings = site.browser_refusing_cookies().get(BOARD).press("B1").follow("Settings");
    assert_eq!(cats_on(&settings.follow("Back to your puzzle")), ["B1"]);
    let saved = settings.fill(&[("theme", "dark")], "Save settings");
    assert!(saved.status().contains("address"), "{}", saved.status());
    let board = saved.follow("Back to your puzzle").press("D2");
    assert!(cats_on(&board) == ["B1", "D2"] && board.theme() == "dark");
    assert_eq!(board.follow("Settings").theme(), "dark");
}

#[test]
fn a_page_that_saves_nothing_promises_nothing() {
    let site = Site::start();
    let browser = site.browser_refusing_cookies();
    let asked = browser.get("/cats/daily").press("A1").click("Show solution");
    for page in [asked, press_all(&browser.get(BOARD), &SOLUTION)] {
        let text = page.text("main");
        for promise in ["keeps your streak", "toward a streak", "solve is kept", "keeps its marks"]
        {
            assert!(!text.contains(promise), "{promise} in {text}");
        }
    }
}
