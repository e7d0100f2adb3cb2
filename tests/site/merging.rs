//! Recovery codes: two devices become one player, and nothing goes silently.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Browser, Page, Site};

fn code_of(browser: &Browser) -> String {
    browser.get("/me").click("Get a recovery code").text("#recovery-code")
}

fn recover(browser: &Browser, code: &str) -> Page {
    browser.get("/me").fill(&[("code", code)], "Recover")
}

/// Plays a further and a busier game on two devices, and merges them in each direction.
fn assert_further_stays(
    path: &str,
    further: impl Fn(&Page) -> Page,
    busier: impl Fn(&Page) -> Page,
) {
    for further_has_the_code in [true, false] {
        let site = Site::start();
        let (far, busy) = (further(&site.browser().get(path)), busier(&site.browser().get(path)));
        (0..8).for_each(|_| drop(busy.type_line("status")));
        let (from, into) = if further_has_the_code { (&busy, &far) } else { (&far, &busy) };
        let me = recover(&from.browser, &code_of(&into.browser));
        assert!(me.status().contains("further game"), "{}", me.status());
        for device in [&far, &busy] {
            let page = device.browser.get(path);
            assert_eq!((page.labels(), page.is_solved()), (far.labels(), far.is_solved()));
            assert!(page.warning().contains("further"), "{path}: {}", page.warning());
        }
    }
}

#[test]
fn more_cats_beat_more_crosses() {
    assert_further_stays(
        BOARD,
        |page| page.type_line("b1 d2 a3"),
        |page| page.press("E1").type_line("x a4-e5").press("A1").click("Undo"),
    );
}

#[test]
fn in_every_game_a_solved_board_beats_an_unfinished_one() {
    for game in Site::start().games() {
        let first_move = |page: &Page| page.click("Hint").click("Apply hint");
        assert_further_stays(&format!("/{game}/levels/4"), Page::solve_by_hints, first_move);
    }
}

#[test]
fn help_had_on_either_device_still_counts() {
    let site = Site::start();
    let far = press_all(&site.browser().get(BOARD), &SOLUTION[..4]);
    let shown = site.browser().get(BOARD).click("Show solution").click("Yes, show it");
    recover(&shown.browser, &code_of(&far.browser));
    site.wait(20);
    let solved = far.browser.get(BOARD).press("C5");
    assert!(solved.text("#solved").contains("no best time"), "{}", solved.text("#solved"));
}

#[test]
fn a_board_that_was_only_looked_at_is_no_conflict() {
    let site = Site::start();
    let played = site.browser().get("/cats/daily").press("A1");
    let looked = site.browser().get(BOARD).press("B1").browser.get("/cats/daily");
    let me = recover(&played.browser, &code_of(&looked.browser));
    let page = looked.reload();
    assert!(!me.status().contains("further") && !page.has("#warning") && cats_on(&page) == ["A1"]);
}

#[test]
fn reloading_the_page_of_a_code_leaves_the_code_standing() {
    let site = Site::start();
    let me = site.browser().get(BOARD).press("B1").browser.get("/me");
    let [first, again] = [(); 2].map(|()| me.click("Get a recovery code").text("#recovery-code"));
    assert_eq!(first, again);
    let newer = me.reload().click("Replace my recovery code").text("#recovery-code");
    assert!(me.click("Get a recovery code").status().contains("still works"));
    assert_eq!(me.browser.get("/me/code").code, 200);
    assert_eq!([first, newer].map(|code| recover(&site.browser(), &code).code), [422, 200]);
}

#[test]
fn a_device_that_another_has_left_behind_is_told_why() {
    let site = Site::start();
    let (second, third) = (site.browser().get(BOARD).press("B1").browser, site.browser());
    recover(&third, &code_of(&second));
    recover(&second, &code_of(&site.browser().get(BOARD).press("D2").browser));
    for path in ["/", "/me", BOARD] {
        assert!(third.get(path).warning().contains("recovery code"), "{path}");
    }
    assert!(!third.get(BOARD).press("E4").has("#warning"));
}

#[test]
fn settings_come_across_even_those_changed_after_the_code_was_made() {
    let site = Site::start();
    let first = site.browser();
    first.get("/settings").fill(&[("theme", "dark")], "Save settings");
    let code = code_of(&first.get(BOARD).press("B1").browser);
    assert_eq!(recover(&site.browser(), &code).theme(), "dark");
    first.get("/settings").fill(&[("clock", "off")], "Save settings");
    first.get(BOARD).click("Mark several");
    let board = recover(&site.browser(), &code).browser.get(BOARD);
    assert!(!board.has("#clock") && board.has("[name=mark]"));
}
