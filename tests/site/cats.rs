//! Cats over HTTP. The tests of what all games share use this board too.

mod designed;
mod editor;
mod two_per_row;

use crate::harness::{Browser, Page, Site, check};

/// AABBB / CDDBB / CEDBD / CEDDD / CEEDD, and the same with a starter cat at B1.
pub const BOARD: &str = "/cats/p/1Kya2lyt1FIA";
const WITH_STARTER: &str = "/cats/p/1Kya2lyt1FIEI";
pub const SOLUTION: [&str; 5] = ["B1", "D2", "A3", "E4", "C5"];

pub fn press_all(page: &Page, cells: &[impl AsRef<str>]) -> Page {
    let first = page.press(cells[0].as_ref());
    cells[1..].iter().fold(first, |page, cell| page.press(cell.as_ref()))
}

/// The cells of the solution of the board on a page.
pub fn solution(page: &Page) -> Vec<String> {
    let report = check("cats", &page.attr("a[rel=bookmark]", "href"));
    let rows = (1..).zip(report["solution"].as_array().unwrap());
    let cats = rows.flat_map(|(row, cols)| {
        let cols = cols.as_array().map_or(std::slice::from_ref(cols), Vec::as_slice);
        cols.iter().map(move |col| (row, col.as_u64().unwrap() as u8))
    });
    cats.map(|(row, col)| format!("{}{row}", char::from(b'A' + col))).collect()
}

pub fn cats_on(page: &Page) -> Vec<String> {
    page.attrs("button[aria-label^=cat]", "value")
}

fn set(browser: &Browser, key: &str, value: &str) {
    let saved = browser.get("/settings").fill(&[(key, value)], "Save settings");
    assert_eq!(saved.status(), "Settings saved.");
}

#[test]
fn a_press_places_a_cat_says_so_and_keeps_the_focus() {
    let site = Site::start();
    let page = site.browser().get(BOARD);
    assert_eq!(page.label("B1"), "empty, blue, B1");
    let page = page.press("B1");
    assert_eq!((page.label("B1"), page.focus()), ("cat, blue, B1".into(), "B1".into()));
    assert_eq!(page.title(), "Cat placed at B1. 1 of 5 cats. - Cats");
    assert!(!page.url.contains("s="), "{}", page.url);
    assert!(page.press("B1").status().starts_with("Cat removed from B1."));
}

#[test]
fn crosses_are_the_players_own_and_outlive_auto_x() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press_with("cross", "C1");
    assert_eq!(page.attr("input[name=tool][checked]", "value"), "cross");
    let page = page.press_with("cat", "B1");
    assert!(
        page.label("C1").starts_with("crossed, ")
            && page.label("D1").starts_with("crossed by a cat, ")
    );
    let refused = page.press_with("cross", "B1");
    assert_eq!(refused.status(), "B1 holds a cat, so it was not crossed.");
    let page = refused.press_with("cat", "B1");
    assert!(page.label("C1").starts_with("crossed, ") && page.label("D1").starts_with("empty"));
    assert_eq!(cats_on(&page.press("C1")), ["C1"]);
}

#[test]
fn settings_change_presses_dots_and_conflicts() {
    let site = Site::start();
    let browser = site.browser();
    let page = press_all(&browser.get(BOARD), &["A1", "B2"]);
    assert!(page.status().starts_with("Cat placed at B2. Conflicts with A1 (touching)."));
    assert!(page.label("A1").contains("conflict") && page.text("#score").contains("1 mistake"));

    set(&browser, "cats-conflicts", "off");
    set(&browser, "cats-auto-x", "off");
    set(&browser, "cats-cycle", "on");
    set(&browser, "clock", "off");
    set(&browser, "speech", "brief");
    let page = page.reload();
    assert_eq!(page.status(), "Placed B2.");
    assert!(!page.labels().concat().contains("onflict") && page.text("#score").is_empty());
    assert!(page.label("B1").starts_with("empty"));
    let states: Vec<String> =
        (0..3).map(|_| page.reload().press("E5").label("E5")[..3].to_owned()).collect();
    assert_eq!(states, ["cro", "cat", "emp"]);
}

#[test]
fn a_starter_is_announced_and_stays() {
    let site = Site::start();
    let page = site.browser().get(WITH_STARTER);
    assert!(page.label("B1").starts_with("cat, fixed") && page.status().contains("fixed at B1"));
    let page = page.press("B1");
    assert_eq!(page.status(), "The cat at B1 is fixed.");
    assert!(press_all(&page, &SOLUTION[1..]).is_solved());
    assert!(
        site.browser().get("/cats").labels().iter().any(|label| label.starts_with("cat, fixed"))
    );
}

#[test]
fn the_ladder_moves_on_and_keeps_best_times() {
    let site = Site::start();
    let browser = site.browser();
    let page = browser.get("/play");
    let cats: Vec<String> =
        solution(&page).into_iter().filter(|cat| !cats_on(&page).contains(cat)).collect();
    let page = page.press(&cats[0]);
    site.wait(42);
    assert_eq!(
        press_all(&page, &cats[1..]).follow("Next level").attr("#board", "action"),
        "/cats/levels/2"
    );
    assert_eq!(browser.get("/cats").attr("#board", "action"), "/cats/levels/2");
    let levels = browser.get("/cats/levels");
    assert_eq!(
        levels.attr(".tiles a", "aria-label"),
        "Level 1, solved without help, best 42 seconds"
    );
    assert!(levels.count(".tiles a") >= 60);
}

#[test]
fn a_hint_nudges_then_explains_and_marks_cause_and_effect_apart() {
    let site = Site::start();
    let nudge = site.browser().get(BOARD).click("Hint");
    assert!(nudge.status().starts_with("Hint: All in one line.") && !nudge.has(".cell.effect"));
    let explained = nudge.click("Explain");
    assert!(
        explained
            .status()
            .ends_with("Cross A1. That leaves only B1 in the blue region, so a cat goes there.")
    );
    assert_eq!(explained.attrs(".cell.cause", "id"), ["A2", "A3", "A4", "A5"]);
    assert_eq!(explained.attrs(".cell.effect", "id"), ["A1", "B1"]);
    let wrong = explained.press("A1").click("Hint").click("Explain");
    assert!(wrong.status().starts_with("The cat at A1 leads to a dead end"), "{}", wrong.status());
}

#[test]
fn check_says_where_only_when_asked() {
    let site = Site::start();
    let right = site.browser().get(BOARD).press("B1").click("Check");
    assert_eq!(right.status(), "All your marks are right so far.");
    let wrong = right.press_with("cross", "E4").click("Check");
    assert!(wrong.status() == "1 mark is wrong." && !wrong.has(".wrong"));
    let located = wrong.click("Show where");
    assert_eq!(
        (located.status(), located.attr(".wrong", "id")),
        ("Wrong: the cross at E4.".into(), "E4".into())
    );
}

#[test]
fn typed_lines_move_ask_and_forgive() {
    let site = Site::start();
    let page = site.browser().get(BOARD).type_line(" B1 ,a5 - A4 X");
    assert_eq!(page.status(), "Cat placed at B1. Crossed A4 and A5. 1 of 5 cats.");
    assert_eq!((page.focus(), page.count("#reply")), ("command".into(), 0));
    let long = page.type_line("board");
    assert_eq!((long.focus(), long.text("#reply")), ("command".into(), long.status()));
    for (question, answer) in [
        ("free column a", "Column A, 1 free: A3."),
        ("Read E1?", "E1: crossed by a cat, "),
        ("row 1", "Row 1: blue A1 and B1; "),
        ("the blue region", "The blue region: A1 and B1. Cat at B1."),
        ("cats", "1 cat: B1 (blue)."),
        ("fewest", "The orange region, 1 free: "),
    ] {
        let asked = page.type_line(question);
        assert!(asked.status().starts_with(answer), "{question}: {}", asked.status());
        assert_eq!(asked.attr("[name=rev]", "value"), "1");
    }
    let slip = page.type_line("d2, corss e1");
    assert_eq!((slip.code, slip.attr("#command", "value")), (422, "d2, corss e1".into()));
    assert!(slip.title().starts_with("“corss” is not a word here. Did you mean “cross”?"));
    assert_eq!(slip.labels(), page.labels());
    assert!(cats_on(&slip.type_line("undo")).is_empty());
    site.wait(20);
    let solved = page.reload().type_line("b1 d2 a3 e4 c5");
    assert!(solved.is_solved() && solved.text("#solved").contains("Best"));
}

#[test]
fn mark_several_crosses_many_cells_as_one_move() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let page = browser.get(BOARD).press("B1").click("Mark several");
        assert_eq!(page.count("input[type=checkbox][name=mark]"), 25);
        let page =
            page.fill(&[("mark", "B1"), ("mark", "A4"), ("mark", "E2")], "Cross ticked cells");
        assert!(page.status().starts_with("Crossed E2 and A4."), "{}", page.status());
        let page = page.click("Undo").click("Mark one at a time");
        assert!(page.label("A4").starts_with("empty") && cats_on(&page) == ["B1"]);
    }
}

#[test]
fn the_largest_board_is_light_and_plays_with_cookies_refused() {
    let site = Site::start();
    let page = site
        .browser_refusing_cookies()
        .get("/cats/unlimited")
        .fill(&[("size", "14")], "New puzzle");
    let solved = press_all(&page, &solution(&page));
    assert!(solved.is_solved() && solved.labels().len() == 196);
    assert!(solved.gzipped_size() <= 25_000);
}
