//! Dailies and streaks, on a clock that the tests set.

use crate::cats::{BOARD, cats_on, press_all, solution};
use crate::harness::{Browser, Page, Site};

fn solve(browser: &Browser, path: &str) -> Page {
    let page = browser.get(path);
    page.type_line(&solution(&page).join(" "))
}

fn streak(browser: &Browser) -> String {
    let lead = browser.get("/cats/archive").text(".lead");
    lead.split("streak is ").nth(1).unwrap().split(',').next().unwrap().to_owned()
}

#[test]
fn midnight_does_not_swap_a_board_in_play() {
    let site = Site::start();
    site.set_time("2026-12-31T23:59:00");
    let page = site.browser().get("/daily");
    assert!(page.text("#more").contains("midnight UTC, in 1 minute."));
    site.wait(120);
    let solved = press_all(&page, &solution(&page));
    assert!(solved.is_solved() && solved.url.starts_with("/cats/daily/2026-12-31"));
    assert_eq!(streak(&page.browser), "1 day");
    assert_eq!(page.browser.get("/daily").attr("#board", "action"), "/cats/daily/2027-01-01");
}

#[test]
fn a_streak_crosses_a_leap_day_with_a_days_grace_and_then_lapses() {
    let site = Site::start();
    let browser = site.browser();
    site.set_time("2028-02-28T08:00:00");
    solve(&browser, "/cats/daily");
    site.set_time("2028-03-01T23:59:59");
    let today = solve(&browser, "/cats/daily");
    assert_eq!(streak(&browser), "1 day");
    let yesterday = today.follow("Yesterday’s puzzle");
    assert!(solve(&browser, &yesterday.url).text("#solved").contains("3 day streak"));
    assert!(browser.get("/").text(".daily").contains("Solved today’s"));
    assert_eq!(browser.get("/cats/archive?month=2028-02").count(".calendar .done"), 2);

    site.set_time("2028-03-04T00:00:00");
    solve(&browser, "/cats/daily/2028-03-02");
    assert_eq!(streak(&browser), "0 days");
}

#[test]
fn show_solution_asks_first_and_keeps_no_streak_even_after_a_restart() {
    let site = Site::start();
    let asked = site.browser().get("/cats/daily").click("Show solution");
    assert!(cats_on(&asked).is_empty() && asked.focus() == "answer");
    let shown = asked.click("Yes, show it");
    assert_eq!(cats_on(&shown), solution(&shown));
    let again = press_all(&shown.click("Restart"), &solution(&shown));
    assert!(again.is_solved() && !again.text("#solved").contains("Best"));
    assert_eq!(streak(&again.browser), "0 days");
}

#[test]
fn everyone_gets_the_same_daily_and_a_stored_one_is_final() {
    let (mut site, elsewhere) = (Site::start(), Site::start());
    let link = |site: &Site| site.browser().get("/cats/daily").attr("a[rel=bookmark]", "href");
    assert_eq!(link(&site), link(&elsewhere));
    site.sql(&format!("UPDATE dailies SET code = '{}'", BOARD.rsplit('/').next().unwrap()));
    site.restart();
    assert_eq!(link(&site), BOARD);
}

#[test]
fn the_week_gets_deeper_and_not_much_bigger() {
    let site = Site::start();
    site.set_time("2026-12-13T12:00:00");
    let class = |day| site.browser().get(&format!("/cats/daily/2026-12-{day:02}")).text("h1 small");
    assert_eq!([7, 9, 11, 13].map(class), ["7×7, easy", "8×8, medium", "8×8, hard", "9×9, expert"]);
}

#[test]
fn an_answer_opens_after_two_days_or_a_solve() {
    let site = Site::start();
    let browser = site.browser();
    let code = |day| browser.get(&format!("/cats/daily/2026-12-0{day}/answer")).code;
    assert_eq!([5, 6, 7, 8].map(code), [200, 404, 404, 404]);
    let permanent = browser.get("/cats/daily").attr("a[rel=bookmark]", "href");
    assert_eq!(browser.get(&format!("{permanent}/answer")).code, 404);
    solve(&browser, "/cats/daily");
    assert_eq!(code(7), 200);
}

#[test]
fn a_solve_made_in_the_url_counts_once_it_is_saved() {
    let site = Site::start();
    let page = site.browser_refusing_cookies().get("/cats/daily");
    let solved = press_all(&page, &solution(&page));
    let browser = site.browser().get(BOARD).press("B1").browser;
    assert!(browser.get(&solved.url).click("Save now").is_solved());
    assert_eq!(streak(&browser), "1 day");
}

#[test]
fn a_level_whose_solution_was_shown_can_still_be_earned() {
    let site = Site::start();
    let shown = site.browser().get("/cats/levels/20").click("Show solution").click("Yes, show it");
    assert!(!shown.browser.get("/cats/levels").has(".done"));
    press_all(&shown.click("Restart"), &solution(&shown));
    assert!(shown.browser.get("/cats/levels").has(".done"));
}
