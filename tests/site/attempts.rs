//! What the games share: undo, older pages, the clock, saving, and play without cookies.

use std::io::Read;

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::Site;

#[test]
fn undo_redo_and_restart_lose_nothing() {
    let site = Site::start();
    let played = site.browser().get(BOARD).press("B1").press_with("cross", "E2");
    let undone = played.click("Undo");
    assert!(undone.status().starts_with("Undone: Crossed E2.") && undone.focus() == "undo");
    let redone = undone.click("Redo");
    assert_eq!((redone.labels(), redone.focus()), (played.labels(), "redo".into()));
    let restarted = redone.click("Redo").click("Restart");
    assert!(restarted.labels().iter().all(|label| label.starts_with("empty")));
    let back = restarted.click("Undo");
    assert_eq!(back.labels(), played.labels());
    assert_ne!(back.click("New puzzle").attr("#board", "action"), BOARD);
    let link = "Cats: Puzzle (5×5, easy), 2 moves Last played today at 12:00 UTC";
    assert_eq!(back.browser.get("/").follow(link).labels(), played.labels());
}

#[test]
fn a_double_click_counts_once_and_a_reload_repeats_nothing() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("E4");
    page.press("B1");
    let second = page.press("B1");
    assert_eq!(second.status(), "Cat placed at B1. 2 of 5 cats.");
    assert_eq!(cats_on(&second.reload()), ["B1", "E4"]);
    second.click("Undo");
    assert_eq!(cats_on(&second.click("Undo")), ["E4"]);
}

#[test]
fn an_older_tab_may_press_other_cells_but_not_undo_restart_or_type() {
    let site = Site::start();
    let old = site.browser().get(BOARD).press("B1").click("Hint");
    old.reload().press("D2");
    let typed = old.type_line("a3");
    assert!(typed.status().contains("older page") && typed.attr("#command", "value") == "a3");
    for refused in [old.click("Undo"), old.click("Restart"), old.click("Apply hint")] {
        assert!(refused.status().contains("older page") && !refused.focus().is_empty());
        assert_eq!(cats_on(&refused), ["B1", "D2"]);
    }
    assert_eq!(cats_on(&old.press("A3")), ["B1", "D2", "A3"]);
}

#[test]
fn presses_that_race_all_count() {
    let site = Site::start();
    let browser = site.browser().get(BOARD).press("A1").browser;
    std::thread::scope(|scope| {
        for cell in (2..=5).flat_map(|row| "ABCDE".chars().map(move |col| format!("{col}{row}"))) {
            let browser = &browser;
            scope.spawn(move || browser.post(BOARD, &[("rev", "1"), ("cell", &cell)]).code);
        }
    });
    assert_eq!(cats_on(&browser.get(BOARD)).len(), 21);
}

#[test]
fn two_players_have_a_board_each_and_keep_it_over_a_restart_of_the_server() {
    let mut site = Site::start();
    let (one, other) =
        (site.browser().get(BOARD).press("B1"), site.browser().get(BOARD).press("D2"));
    site.restart();
    assert_eq!([&one, &other].map(|page| cats_on(&page.browser.get(BOARD))), [["B1"], ["D2"]]);
    assert!(cats_on(&site.browser().get(BOARD)).is_empty());
    assert!(press_all(&one, &SOLUTION[1..]).is_solved());
}

#[test]
fn the_session_cookie_outlives_the_browser_and_is_renewed_daily() {
    let site = Site::start();
    let browser = site.browser();
    let session = |cell: &str| {
        let answer = browser.send("POST", BOARD, &[], &format!("cell={cell}"));
        let cookies = answer.headers.get_all("set-cookie").into_iter();
        cookies.map(|line| line.to_str().unwrap().to_owned()).find(|line| line.contains("player"))
    };
    let cookie = session("A1").unwrap();
    assert!(
        ["HttpOnly", "SameSite=Lax", "Max-Age=34560000"].iter().all(|part| cookie.contains(part))
    );
    assert!(!cookie.contains("Secure") && session("B1").is_none());
    site.wait(24 * 3600);
    assert_eq!(session("C1"), Some(cookie));
}

#[test]
fn the_clock_starts_when_the_board_is_shown_and_skips_pauses_and_time_away() {
    let site = Site::start();
    let page = site.browser().get(BOARD);
    site.wait(50);
    let page = page.press("B1");
    site.wait(7);
    let paused = page.click("Pause");
    assert!(paused.labels().is_empty() && paused.focus() == "resume");
    site.wait(60);
    let page = paused.click("Resume");
    assert_eq!(page.text("#clock"), "0:57");
    site.wait(3600);
    let solved = press_all(&page, &SOLUTION[1..]);
    assert!(solved.title().starts_with("Solved in 10 minutes 57 seconds."), "{}", solved.title());
    assert!(solved.text("#solved").contains("5×5, easy: this one."));
    assert_eq!(cats_on(&solved.press("B1")).len(), 5);

    let again = solved.click("Restart").press("B1");
    site.wait(9);
    let panel = press_all(&again, &SOLUTION[1..]).text("#solved");
    assert!(
        panel.contains("0:09A new best time on this puzzle!") && panel.contains("5×5, easy: 10:57"),
        "{panel}"
    );
}

#[test]
fn an_edited_url_gives_no_unrecorded_hint() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("B1");
    for notice in ["1.hint", "1.explain", "1.where", "<b>"] {
        let forged = page
            .browser
            .get(&format!("{BOARD}?n={}", notice.replace('<', "%3C").replace('>', "%3E")));
        assert_eq!((forged.status(), forged.has("#answer")), ("1 of 5 cats.".into(), false));
    }
}

#[test]
fn with_cookies_refused_the_url_holds_the_board_the_tool_and_undo() {
    let site = Site::start();
    let page = site
        .browser_refusing_cookies()
        .get(BOARD)
        .press("B1")
        .press_with("cross", "A5")
        .press("A4");
    assert!(page.label("A4").starts_with("crossed, "));
    let page = page.click("Undo").click("Undo").press_with("cat", "D2");
    assert!(press_all(&page.reload(), &SOLUTION[2..]).is_solved());
    assert_eq!((site.rows("players"), site.rows("attempts"), site.rows("results")), (1, 1, 0));

    let owner = site.browser().get(BOARD).press("E4").browser;
    let opened = owner.get(&page.url);
    assert!(cats_on(&opened) == ["E4"] && !opened.url.contains("s="), "the saved attempt must win");
}

#[test]
fn an_unreadable_attempt_is_announced_and_set_aside() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("B1");
    site.sql("UPDATE attempts SET state = '9 from the future'");
    let page = page.reload();
    assert!(page.text("#warning").contains("could not be read"));
    let page = page.press("D2");
    assert!(cats_on(&page) == ["D2"] && !page.has("#warning"));
    assert_eq!(site.sql("SELECT state FROM unreadable_attempts"), ["9 from the future"]);
}

#[test]
fn a_long_game_drops_its_oldest_undo_steps_and_goes_on() {
    let site = Site::start();
    let mut page = site.browser().get(BOARD).press("B1");
    // Each line is 20 changes, and the log holds 3,000.
    for line in ["x a2-e5", "clear a2-e5"].repeat(75) {
        page = page.type_line(line);
    }
    let page = (0..151).fold(page, |page, _| page.click("Undo"));
    assert_eq!((page.status(), cats_on(&page)), ("Nothing to undo.".into(), vec!["B1".into()]));
    assert!(press_all(&page, &SOLUTION[1..]).is_solved());
}

#[test]
fn pages_are_compressed_and_static_files_are_small_and_cached_for_good() {
    let site = Site::start();
    // A newcomer's page has a random field.
    let browser = site.browser().get(BOARD).press("B1").browser;
    let plain = browser.get(BOARD);
    let packed = browser.send("GET", BOARD, &[("accept-encoding", "gzip")], "");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == plain.body && 3 * packed.body.len() < plain.body.len());
    let brotli = browser.send("GET", BOARD, &[("accept-encoding", "br")], "");
    assert_eq!(brotli.header("content-encoding"), Some("br"));
    assert!(plain.header("content-security-policy").unwrap().starts_with("default-src 'none'"));

    let pages = site.games().into_iter().map(|game| format!("/{game}")).chain(["/".to_owned()]);
    let stylesheets =
        pages.map(|page| (browser.get(&page).attr("[rel=stylesheet]", "href"), 14_000));
    for (path, most) in stylesheets.chain([(plain.attr("script", "src"), 12_000)]) {
        let file = browser.get(&path);
        assert!(file.header("cache-control").unwrap().contains("immutable"));
        assert!(file.gzipped_size() <= most, "{path}: {} bytes", file.gzipped_size());
        assert_eq!(browser.get(&path.replacen('.', ".0", 1)).code, 404);
    }
    for picture in browser.get("/").attrs("img", "src") {
        assert_eq!(
            browser.get(&picture).header("content-type"),
            Some("image/svg+xml"),
            "{picture}"
        );
    }
}
