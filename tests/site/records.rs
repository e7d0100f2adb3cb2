//! A record means something: the clock, what counts as help, and what sets no record.

use crate::cats::{BOARD, SOLUTION, press_all, solution};
use crate::harness::{Browser, Page, Site, check};
use crate::workshop::{FIVE, draft, publish};

fn known_player(site: &Site) -> Browser {
    site.browser().get("/cats/levels/20").press("A1").browser
}

fn solve_after(site: &Site, page: &Page, seconds: i64) -> Page {
    site.wait(seconds);
    let mut cats = solution(page);
    cats.retain(|cell| !page.label(cell).contains("cat"));
    page.type_line(&cats.join(" "))
}

fn win_dogbunny(site: &Site, page: &Page) -> Page {
    site.wait(30);
    page.type_line(&crate::dogbunny::winning_phrases(page).join(", "))
}

#[track_caller]
fn assert_had_help(solved: &Page) {
    let panel = solved.text("#solved");
    assert!(panel.contains("with help") && !panel.contains("Best"), "{panel}");
}

#[test]
fn the_clock_runs_from_the_first_showing_with_no_cookie_set() {
    let site = Site::start();
    for browser in [site.browser(), known_player(&site)] {
        let page = browser.get(BOARD);
        assert_eq!(page.header("set-cookie"), None);
        assert!(solve_after(&site, &page, 95).title().starts_with("Solved in 1 minute 35 seconds"));
    }
}

#[test]
fn todays_daily_remembers_when_it_was_first_shown_but_not_a_prefetch() {
    let site = Site::start();
    let browser = known_player(&site);
    for header in
        [("sec-purpose", "prefetch;prerender"), ("purpose", "prefetch"), ("x-moz", "prefetch")]
    {
        browser.send("GET", "/cats/daily", &[header], "");
    }
    browser.send("HEAD", "/cats/daily", &[], "");
    site.wait(100);
    let permanent = browser.get("/cats/daily").attr("a[rel=bookmark]", "href");
    site.wait(40);
    let page = browser.get(&permanent);
    assert_eq!(page.text("#clock"), "0:40");
    assert!(browser.get("/").text(".daily").contains("Play today’s"));
    assert_eq!(solve_after(&site, &page, 5).text(".time"), "0:45");
}

#[test]
fn with_the_script_all_the_time_in_view_counts_and_no_other() {
    let site = Site::start();
    let page = site.browser().get(BOARD);
    site.wait(100);
    let page = page.by_script(&[("cell", "B1"), ("unseen", "90000")]);
    site.wait(15 * 60);
    let page = page.by_script(&[("cell", "D2")]);
    assert_eq!(page.text("#clock"), "15:10");

    // On a reload, the old page's farewell arrives after the new page has been drawn.
    let reloaded = page.browser.get(BOARD);
    page.by_script(&[("action", "away")]);
    site.wait(20);
    let page = reloaded.by_script(&[("cell", "A3")]);
    assert_eq!(page.text("#clock"), "15:30");

    page.by_script(&[("action", "away")]);
    site.wait(500);
    page.by_script(&[("action", "back")]);
    site.wait(3);
    page.by_script(&[("action", "away")]);
    site.wait(86_400);
    let page = page.browser.get(BOARD);
    site.wait(4);
    assert_eq!(page.press("E4").text("#clock"), "15:37");
}

#[test]
fn an_impossible_time_is_no_best_and_blocks_none() {
    let site = Site::start();
    let instant = solve_after(&site, &site.browser().get("/cats/levels/1"), 0);
    assert!(!instant.text("#solved").contains("est time!"), "{}", instant.text("#solved"));
    // As the first release stored it.
    site.sql("UPDATE results SET first_assisted = 0, best_ms = 0, best_moves = 4");
    let browser = &instant.browser;
    assert!(!browser.get("/cats/levels").text(".done").contains("0:00"));
    assert!(
        solve_after(&site, &browser.get(BOARD), 50)
            .text("#solved")
            .contains("0:50Best first try at 5×5, easy: this one.")
    );
    assert_eq!(browser.get("/me").texts(".record.in-cats dd")[4], "0:50");
    let again = solve_after(&site, &instant.click("Restart"), 12);
    assert!(
        again.text("#solved").contains("Best on this puzzle: this one."),
        "{}",
        again.text("#solved")
    );
}

#[test]
fn practice_tutorials_and_play_tests_set_no_record_in_any_game() {
    let site = Site::start();
    let browser = site.browser();
    for game in site.games() {
        let tip = browser.get(&format!("/{game}/tips")).attr(".tip-list a", "href");
        let copy = browser.get(&format!("/{game}/levels/2")).follow("Edit a copy");
        let boards = [
            browser.get(&tip).follow("Try it yourself"),
            browser.get(&format!("/{game}/rules/practice")),
            copy.click("Start from a copy").click("Play-test"),
        ];
        for board in boards.iter().filter(|page| page.has("#board")) {
            assert!(board.solve_by_hints().text("#solved").contains("no record"), "{}", board.url);
        }
    }
    let tested = solve_after(&site, &draft(&browser, FIVE).click("Play-test"), 9);
    assert!(solve_after(&site, &tested.click("Restart"), 9).is_solved());
    assert_eq!(site.rows("results"), 0);
}

#[test]
fn an_author_sets_no_best_on_a_puzzle_of_their_own() {
    let site = Site::start();
    let board = publish(&draft(&site.browser(), FIVE), "Mine").follow("Play");
    site.wait(9);
    assert_had_help(&press_all(&board, &SOLUTION));
}

#[test]
fn a_practice_boards_par_is_for_what_is_left() {
    let site = Site::start();
    let browser = site.browser();
    let tips = browser.get("/dogbunny/tips").attrs(".tip-list a", "href");
    for tip in &tips[..tips.len() - 5] {
        let score = browser.get(tip).follow("Try it yourself").solve_by_hints().text("#solved");
        assert!(score.contains(", which is par."), "{tip}: {score}");
    }
}

#[test]
fn todays_daily_cannot_be_taken_into_the_editor_until_it_is_solved() {
    let site = Site::start();
    for game in site.games() {
        let browser = site.browser();
        let daily = browser.get(&format!("/{game}/daily"));
        let link = daily.attr("a[rel=bookmark]", "href");
        let json = check(&game, &link)["puzzle"].to_string();
        assert!(!daily.text("#more").contains("Edit a copy"));
        let make = format!("/{game}/make");
        for field in
            [("copy", link.rsplit('/').next().unwrap()), ("puzzle", &link), ("puzzle", &json)]
        {
            let refused = browser.post(&make, &[field]);
            assert!(refused.code == 403 && refused.status().contains("today’s daily"), "{field:?}");
        }
        let pasted =
            browser.get(&make).click("Start blank").fill(&[("puzzle", &json)], "Check puzzle");
        assert!(pasted.status().contains("today’s daily"), "{}", pasted.status());
        let solved = daily.reload().solve_by_hints();
        assert!(solved.follow("Edit a copy").click("Start from a copy").has("#verdict"));
    }
}

#[test]
fn a_copy_a_tree_or_a_public_answer_counts_as_help() {
    let site = Site::start();
    let level = site.browser().get("/cats/levels/3");
    level.follow("Edit a copy").click("Start from a copy");
    assert_had_help(&solve_after(&site, &level.reload(), 30));

    let old = known_player(&site).get("/cats/daily/2026-12-01");
    old.follow("See the answer");
    assert_had_help(&solve_after(&site, &old, 30));

    let level = site.browser().get("/dogbunny/levels/3");
    level.follow("State tree (spoiler)");
    assert_had_help(&win_dogbunny(&site, &level.reload()));
    level.browser.get("/dogbunny/levels/4/tree");
    assert_had_help(&win_dogbunny(&site, &level.browser.get("/dogbunny/levels/4")));

    let tree = site.browser().get("/dogbunny/levels/3/tree");
    assert_eq!(tree.header("set-cookie"), None);
    assert_had_help(&win_dogbunny(&site, &tree.follow("Back to the puzzle")));
}

#[test]
fn a_check_that_tells_nothing_is_free() {
    let site = Site::start();
    let checked = site.browser().get(BOARD).click("Check");
    assert!(solve_after(&site, &checked, 8).text("#solved").contains("easy: this one."));
    let unlocked = site.browser().get("/network/levels/3").press("A1").click("Check");
    assert!(!unlocked.solve_by_hints().text("#solved").contains("Checks"));
}

#[test]
fn a_solve_has_one_account_whatever_is_done_afterwards() {
    let site = Site::start();
    let page = press_all(&site.browser().get(BOARD), &SOLUTION[..4]);
    site.wait(40);
    let solved = page.press("C5");
    assert!(!solved.text("#solved").contains("new best"), "there is no earlier time to beat");
    let account = solved.reload().text("#solved");
    assert!(!account.contains("new best") && account.contains("0:40"), "{account}");
    let redone = solved.click("Undo").click("Hint").click("Check").click("Redo");
    assert_eq!(redone.text("#solved"), account);
    let remade = redone.click("Undo").press("A1").press("A1").press("C5");
    assert_eq!(remade.text("#solved"), account);
    let shown = remade.click("Undo").click("Show solution").click("Yes, show it");
    assert_eq!(shown.text("#solved"), account);

    let tied = solve_after(&site, &shown.click("Restart"), 40);
    assert!(!tied.text("#solved").contains("new best"));
    let beaten = solve_after(&site, &tied.click("Restart"), 9);
    assert!(beaten.text("#solved").contains("A new best time on this puzzle!"));
    assert!(!beaten.reload().text("#solved").contains("new best"));
}

#[test]
fn leaving_after_a_first_move_stops_the_clock_and_an_unsaved_page_is_told_to_count_on() {
    let site = Site::start();
    let page = site.browser().get(BOARD);
    assert_eq!(page.by_script(&[("action", "away")]).header("pawzles-clock"), Some("unsaved"));
    site.wait(5);
    let moved = page.by_script(&[("cell", "B1")]);
    assert_eq!(moved.by_script(&[("action", "away")]).header("pawzles-clock"), None);
    site.wait(3600);
    assert_eq!(page.reload().text("#clock"), "0:05");
}

#[test]
fn a_refused_line_does_not_start_the_clock_afresh() {
    let site = Site::start();
    for browser in [site.browser(), known_player(&site)] {
        let page = browser.get(BOARD);
        site.wait(50);
        assert_eq!(solve_after(&site, &page.type_line("zzz"), 5).text(".time"), "0:55");
    }
}
