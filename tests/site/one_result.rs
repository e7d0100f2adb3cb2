//! A player's first solve of a puzzle is the fact, and help belongs to the puzzle.

use crate::cats::{BOARD, SOLUTION, press_all, solution};
use crate::harness::{Browser, Page, Site};
use crate::packs::{rows, start};
use crate::round::{share, solve_in};
use crate::workshop::{FIVE, draft, publish};

const LEVEL: &str = "/cats/levels/20";
const DAY: i64 = 24 * 3600;

fn reveal(page: &Page) -> Page {
    page.click("Show solution").click("Yes, show it")
}

fn replay(site: &Site, browser: &Browser, path: &str, seconds: i64) -> Page {
    browser.get(path).click("Restart");
    solve_in(site, browser, path, seconds)
}

fn has_star(browser: &Browser) -> bool {
    browser.get("/cats/levels").has(".star")
}

fn code_of(page: &Page) -> String {
    page.attr("a[rel=bookmark]", "href").rsplit('/').next().unwrap().to_owned()
}

/// A drill of a puzzle from its empty board.
fn drill_of(page: &Page) -> String {
    format!("/cats/tips/last-cell/drill/{}/1AA", code_of(page))
}

#[test]
fn a_copied_solution_earns_a_star_only_on_a_later_day_and_never_a_best_for_its_class() {
    let site = Site::start();
    let browser = reveal(&site.browser().get(LEVEL)).browser;
    let copied = replay(&site, &browser, LEVEL, 5);
    assert!(copied.status().contains("replay") && !copied.text("#solved").contains("new best"));
    assert_eq!(share(&copied, "share")[1], "Solved in 0:05 with help.");
    assert!(browser.get("/cats/levels").has(".done") && !has_star(&browser));
    replay(&site, &browser, LEVEL, 4);
    assert!(!has_star(&browser));

    site.wait(DAY);
    let later = replay(&site, &browser, LEVEL, 30);
    assert!(has_star(&browser) && !later.text("#solved").contains("Best first try"));
    assert_eq!(share(&later, "share")[1], "Solved in 0:05 with help.");
    let figures = browser.get("/me").texts(".record.in-cats dd");
    assert_eq!(figures[3..], ["0:05", "none", "0:05"]);
}

#[test]
fn help_after_a_solve_counts_against_that_days_replay() {
    let helps: [fn(&Page); 3] = [
        |solved| drop(solved.follow("Walk through it")),
        |solved| drop(solved.click("Undo").click("Hint").click("Redo")),
        |solved| drop(reveal(&solved.click("Undo"))),
    ];
    for help in helps {
        let site = Site::start();
        let browser = site.browser().get(LEVEL).solve_by_hints().browser;
        site.wait(DAY);
        help(&browser.get(LEVEL));
        replay(&site, &browser, LEVEL, 5);
        assert!(!has_star(&browser));
    }
}

#[test]
fn a_replayed_daily_is_shared_as_home_tells_it() {
    let site = Site::start();
    let browser = site.browser().get("/cats/daily").click("Hint").browser;
    solve_in(&site, &browser, "/cats/daily", 70);
    let again = replay(&site, &browser, "/cats/daily", 6);
    assert!(again.text("#solved").contains("A replay. On record: 1:10 with 1 hint."));
    assert!(!again.text("#solved").contains("new best"));
    assert_eq!(share(&again, "share")[1], "Solved in 1:10 with 1 hint. Streak: 1.");
    assert_eq!(share(&browser.get("/"), "share")[1], "💡 Cats 1:10, 1 hint");
}

#[test]
fn help_in_a_drill_counts_at_the_daily_with_the_same_puzzle() {
    const YESTERDAYS: &str = "/cats/daily/2026-12-06";
    let site = Site::start();
    let drill = drill_of(&site.browser().get(YESTERDAYS));
    let shown = reveal(&site.browser().get(&drill)).browser;
    solve_in(&site, &shown, YESTERDAYS, 20);
    assert!(shown.get("/cats/archive").text(".results").contains("solution shown"));

    let judged = site.browser().get(&drill).press("A1").browser;
    assert!(share(&solve_in(&site, &judged, YESTERDAYS, 20), "share")[1].contains("with help"));
}

#[test]
fn a_friends_position_is_help_whether_it_is_finished_or_only_seen() {
    let site = Site::start();
    let page = site.browser_refusing_cookies().get("/cats/daily");
    let cats = solution(&page);
    let (last, others) = cats.split_last().unwrap();
    let link = press_all(&page, others).url;

    let finisher = start(&site.browser(), "One", "Ann");
    finisher.browser.get(&link).press(last);
    let looker = start(&site.browser(), "Two", "Bo");
    looker.browser.get(&link);
    solve_in(&site, &looker.browser, "/cats/daily", 9);
    let newcomer = site.browser().get(&link).press(last).browser;
    for pack in [finisher, looker, start(&newcomer, "Three", "Cy")] {
        assert!(rows(&pack, "week")[0].contains("(you)|1|1|"), "{:?}", rows(&pack, "week"));
    }
}

#[test]
fn a_solve_stays_when_its_author_deletes_the_puzzle() {
    let site = Site::start();
    let work = publish(&draft(&site.browser(), FIVE), "Doomed");
    let board = site.browser().get("/gallery").follow("Play");
    site.wait(42);
    let browser = press_all(&board, &SOLUTION).browser;
    work.follow("Delete").click("Delete it");
    let me = browser.get("/me");
    let figures = me.texts(".record.in-cats dd");
    assert_eq!([&figures[0], &figures[4]], ["1", "0:42"]);
    assert!(
        me.text(".record.in-cats").contains("a removed puzzle")
            && !me.text("main").contains("Doomed")
    );
}

#[test]
fn first_best_and_latest_are_of_one_size_and_grade() {
    let site = Site::start();
    let browser = solve_in(&site, &site.browser(), BOARD, 5).browser;
    solve_in(&site, &browser, "/cats/daily", 80);
    site.wait(7 * DAY);
    solve_in(&site, &browser, "/cats/daily", 90);
    let me = browser.get("/me");
    assert_eq!(me.texts(".record.in-cats dd")[3..], ["1:20", "1:20", "1:30"]);
    assert!(me.text(".record.in-cats").contains("are at 7×7, easy."));
}

#[test]
fn two_dailies_that_end_together_both_join_the_streak() {
    let site = Site::start();
    for _ in 0..8 {
        let browser = site.browser();
        let last_moves = ["06", "07"].map(|day| {
            let path = format!("/cats/daily/2026-12-{day}");
            let mut cats = solution(&browser.get(&path));
            let last = cats.pop().unwrap();
            browser.get(&path).type_line(&cats.join(" "));
            (path, last)
        });
        std::thread::scope(|scope| {
            for (path, cell) in &last_moves {
                scope.spawn(|| browser.post(path, &[("cell", cell)]).code);
            }
        });
        assert_eq!(crate::zones::streak(&browser), "2");
    }
}

#[test]
fn a_player_who_is_deleted_during_a_solve_leaves_no_count_behind() {
    let site = Site::start();
    let mut cats = solution(&site.browser().get("/cats/daily"));
    let last = cats.pop().unwrap();
    for _ in 0..8 {
        let browser = site.browser().get("/cats/daily").type_line(&cats.join(" ")).browser;
        let token = browser.get("/me/delete").attr("[name=token]", "value");
        site.wait(30);
        std::thread::scope(|scope| {
            scope.spawn(|| browser.post("/cats/daily/2026-12-07", &[("cell", &last)]).code);
            scope.spawn(|| browser.post("/me/delete", &[("token", &token)]).code);
        });
    }
    let counted =
        site.sql("SELECT CAST(COALESCE(SUM(solvers), 0) AS TEXT) FROM daily_times WHERE unit = 1");
    assert_eq!(counted, site.sql("SELECT CAST(COUNT(*) AS TEXT) FROM daily_results WHERE aid = 0"));
}
