//! What a solve earns, the pictures in lists, and what a board asks or leaves out.

use crate::cats::{BOARD, SOLUTION, press_all};
use crate::dogbunny::winning_phrases;
use crate::harness::{Page, Site};
use crate::round::solve_in;

#[test]
fn a_daily_earns_a_streak_and_a_toe_and_the_fourth_fills_the_paw() {
    let site = Site::start();
    let browser = site.browser();
    let first = solve_in(&site, &browser, "/cats/daily", 60);
    assert_eq!(first.text("#streak"), "1 day streak");
    assert!(first.text("#toes").contains("1 of 4") && first.count("#toes .full") == 1);
    for game in ["network", "logic"] {
        assert!(!browser.get(&format!("/{game}/daily")).solve_by_hints().has("#moment"));
    }
    let page = browser.get("/dogbunny/daily");
    assert!(!page.has(".prize"));
    let last = page.type_line(&winning_phrases(&page).join(", "));
    assert_eq!(last.text("#moment"), "A full paw: all four solved!");
    assert_eq!(last.attr("#solved", "aria-describedby"), "moment");
    assert_eq!((last.count("#toes .full"), last.count("#toes .ring")), (2, 2));
    assert!(last.text(".earned #par").ends_with("moves, which is par."));
    assert_eq!(last.count(".animal .prize"), last.count(".animal"));
}

#[test]
fn only_a_chapters_last_level_ends_it_and_not_if_the_solution_was_shown() {
    let site = Site::start();
    let browser = site.browser();
    assert!(!browser.get("/cats/levels/5").solve_by_hints().has("#moment"));
    let last = browser.get("/cats/levels/6").solve_by_hints();
    assert!(last.text("#moment").starts_with("End of chapter 1: A cat to start you off Next: "));
    let shown = site.browser().get("/cats/levels/6").click("Show solution").click("Yes, show it");
    assert!(shown.has("#solved") && !shown.has("#moment"));
}

#[test]
fn levels_and_past_dailies_have_small_pictures_and_no_day_that_is_today_anywhere_has() {
    let site = Site::start();
    let browser = site.browser();
    for game in site.games() {
        let levels = browser.get(&format!("/{game}/levels"));
        let mut pictures = levels.attrs("img.miniature[loading=lazy]", "src");
        assert_eq!(pictures.len(), levels.count(".tiles a"));
        assert!(levels.gzipped_size() < 6000, "{game}: {}", levels.gzipped_size());
        let days = browser.get(&format!("/{game}/archive")).attrs("img.miniature", "src");
        assert_eq!(days.last(), Some(&format!("/{game}/daily/2026-12-06/picture.svg")));
        pictures.extend(days);
        for path in pictures {
            let picture = browser.get(&path);
            assert_eq!(picture.header("content-type"), Some("image/svg+xml"), "{path}");
            assert!(picture.header("cache-control").unwrap().starts_with("public"));
            assert!(picture.has("svg path") && picture.gzipped_size() < 8000, "{path}");
        }
        for board in ["daily/2026-12-07", "daily/2026-12-08", "daily/x", "levels/0", "levels/999"] {
            assert_eq!(browser.get(&format!("/{game}/{board}/picture.svg")).code, 404, "{board}");
        }
    }
    site.set_time("2026-12-08T11:00:00");
    assert_eq!(browser.get("/cats/daily/2026-12-07/picture.svg").code, 404);
}

#[test]
fn home_names_midnight_once() {
    let site = Site::start();
    let browser = site.browser();
    let mentions = || {
        let home = String::from_utf8(browser.get("/").body).unwrap();
        (home.matches("midnight UTC").count(), home.matches("Choose your time zone").count())
    };
    assert_eq!(mentions(), (1, 1));
    solve_in(&site, &browser, "/cats/daily", 60);
    assert_eq!(mentions(), (1, 1));
}

#[test]
fn cats_asks_what_a_tap_does_until_the_player_answers_or_plays_on() {
    let site = Site::start();
    let is_asked_again = |page: &Page| page.browser.get("/cats/levels/9").has("#question");
    for (answer, mark) in [("Put a cat", "cat"), ("Cross first, as in Queens", "cross")] {
        let answered = site.browser().get(BOARD).click(answer);
        assert!(!answered.has("#question") && !is_asked_again(&answered));
        assert!(answered.press("B1").label("B1").starts_with(mark));
    }
    let begun = site.browser().get(BOARD).press(SOLUTION[0]);
    assert!(!begun.has("#question") && is_asked_again(&begun));
    assert!(!is_asked_again(&press_all(&begun, &SOLUTION[1..2])));
    for path in ["/cats/tips/trial/practice", "/network/levels/1"] {
        assert!(!site.browser().get(path).has("#question"), "{path}");
    }
}

#[test]
fn with_letters_on_a_hint_gives_each_colours_letter() {
    let site = Site::start();
    let plain = site.browser().get(BOARD);
    assert!(!plain.click("Hint").status().contains('('));
    let lettered = plain.submit_with("button[value^='cats-letters.on']").click("Hint");
    assert!(lettered.label("A2").contains("orange c"));
    for page in [&lettered, &lettered.click("Explain")] {
        assert!(page.status().contains("orange (c) region"), "{}", page.status());
    }
}

#[test]
fn two_per_row_moves_a_size_that_was_left_alone_to_one_that_fits() {
    let site = Site::start();
    let page = site.browser().get("/cats/levels/1");
    assert!(page.attr("[name=size][checked]", "value").parse::<u8>().unwrap() < 9);
    assert_eq!(page.fill(&[("mode", "two")], "New puzzle").labels().len(), 81);
}

#[test]
fn an_editors_refusal_stands_by_the_fields_that_it_is_about() {
    let site = Site::start();
    let start = |game: &str| site.browser().get(&format!("/{game}/make")).click("Start blank");
    let words = start("logic").fill(&[("items-2", "one")], "Save the words");
    assert_eq!(words.text("#words #refusal[autofocus]"), words.status());
    let resized = start("cats").fill(&[("size", "99")], "Resize");
    assert_eq!(resized.text(".card:has(#resize) #refusal"), resized.status());
    assert_eq!(resized.count("#refusal"), 1);
}

#[test]
fn a_text_browser_is_spared_the_controls_that_a_stylesheet_hides() {
    let site = Site::start();
    let hidden = "input[type=checkbox], [name=tap], .overview";
    for path in [BOARD, "/dogbunny/levels/40", "/logic/levels/40"] {
        assert!(site.browser().get(path).has(hidden));
        for agent in ["w3m/0.5.3", "Lynx/2.9.0"] {
            assert!(!site.browser().send("GET", path, &[("user-agent", agent)], "").has(hidden));
        }
    }
}
