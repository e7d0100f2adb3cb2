//! The mode with two cats in each row, column and region.

use super::{cats_on, press_all, solution};
use crate::harness::{Page, Site, check, path_of, run, stdout};

const NINE: &str =
    "9x2.AAABBCCCCAABBBCCCCDDBBBCCCEDDBBBCEEEDDBBBFEEEDDGGGFEEEDDGGGFEEHHHGHHHHHHHHHHIIIHH";

fn new_puzzle(page: &Page, size: &str, mode: &str) -> Page {
    page.fill(&[("size", size), ("difficulty", "easy"), ("mode", mode)], "New puzzle")
}

#[test]
fn unlimited_offers_the_mode_remembers_it_and_keeps_its_best_times_apart() {
    let site = Site::start();
    let browser = site.browser();
    let mut page = browser.get("/cats/unlimited");
    assert_eq!(page.attr("[name=mode][checked]", "value"), "one");
    for (mode, seconds, count) in [("one", 20, 9), ("two", 90, 18)] {
        page = new_puzzle(&page, "9", mode);
        assert_eq!(page.attr("[name=mode][checked]", "value"), mode);
        let cats = solution(&page);
        let begun = page.press(&cats[0]);
        site.wait(seconds);
        page = begun.type_line(&cats[1..].join(" "));
        assert!(page.is_solved() && cats_on(&page).len() == count, "{}", page.status());
    }
    // The quicker solve with one per row is no rival.
    let panel = page.text("#solved");
    assert!(
        panel.contains("9×9, two per row, easy: this one") && !panel.contains("0:20"),
        "{panel}"
    );
    let refused = new_puzzle(&page, "7", "two");
    assert!(refused.status().contains("from 9 to 12"), "{}", refused.status());
    assert_eq!(refused.attr("[name=mode][checked]", "value"), "two");
    // A link gives only a part of the order, and what is remembered must not spoil that.
    assert_eq!(browser.get("/cats/unlimited?size=7").labels().len(), 49);
    let linked = site.browser().get("/cats/rules").follow("Play one now");
    assert_eq!(solution(&linked).len(), 18);
}

#[test]
fn the_page_says_the_goal_and_counts_each_units_cats() {
    let site = Site::start();
    let path = path_of("cats", NINE);
    let page = site.browser().get(&path);
    assert!(page.status().starts_with("Two cats in each row"), "{}", page.status());
    assert!(page.type_line("rules").status().starts_with("Place two cats in every row"));
    let listening = site.browser().get(&format!("{path}?layout=listening"));
    assert!(listening.text("#words").contains("Two cats in each row"));

    let page = page.press("A3");
    assert!(page.status().starts_with("Cat placed at A3. Row 3, 1 of 2."), "{}", page.status());
    assert!(
        page.label("B3").starts_with("crossed by a cat") && page.label("I3").starts_with("empty")
    );
    let page = page.press("E3");
    assert!(page.label("I3").starts_with("crossed by a cat") && !page.has(".conflict"));
    let page = page.press("I3");
    assert_eq!(page.attrs(".conflict", "value"), ["A3", "E3", "I3"]);
    assert_eq!(
        page.press("H4").type_line("conflicts").status(),
        "Row 3 has too many, 3 of 2: A3, E3 and I3. I3 touches H4."
    );
}

#[test]
fn a_wrong_cat_can_be_asked_about_supposed_and_ruled_out() {
    let site = Site::start();
    let page = site.browser().get(&path_of("cats", NINE));
    let asked = page.type_line("why not f9");
    assert!(
        asked.status().contains("leads to a dead end") && asked.has(".ghost"),
        "{}",
        asked.status()
    );
    let muddled = site.browser().get(&path_of("cats", NINE)).press("F9").type_line("why not e8");
    assert!(muddled.status().contains("leaves aside other marks"), "{}", muddled.status());
    assert!(!asked.status().contains("leaves aside"));
    let supposing = asked.type_line("suppose f9");
    assert!(supposing.label("F9").starts_with("supposed cat"));
    let ruled_out = supposing.click("Rule it out");
    assert!(ruled_out.label("F9").starts_with("crossed,") && cats_on(&ruled_out).is_empty());
    assert!(press_all(&ruled_out, &solution(&ruled_out)).is_solved());
}

#[test]
fn a_hint_outlines_the_blocks_that_it_names_and_the_band_that_it_counts() {
    let site = Site::start();
    let explained = |tip| {
        site.browser().get(&format!("/cats/tips/{tip}/practice")).click("Hint").click("Explain")
    };
    let blocks = explained("line-pairs");
    assert_eq!(blocks.attrs(".outline[data-number]", "data-number").len(), 4);
    for cell in blocks.attrs(".cell:has(.outline)", "value") {
        assert!(blocks.text("#status, .chain").contains(&cell), "{cell}");
    }
    let band = explained("undercounting").attrs(".cell:has(.outline)", "value");
    assert!(band.len() == 18 && band.iter().all(|cell| cell.ends_with(['1', '2'])), "{band:?}");
}

#[test]
fn the_command_line_generates_checks_and_explains_it() {
    let order = ["generate", "cats", "--mode", "two", "--difficulty", "easy", "--seed", "1"];
    let puzzle = stdout(&order, "");
    let report = check("cats", &puzzle);
    assert_eq!((&report["stars"], &report["difficulty"]), (&2.into(), &"easy".into()));
    assert_eq!(report["puzzle"]["rows"].as_array().unwrap().len(), 10);
    let explained = stdout(&["explain", "cats", "--json"], &puzzle);
    assert!(explained.contains(r#""solved":true"#) && explained.contains(r#""seatings""#));
    let refused = run(&["generate", "cats", "--mode", "two", "--size", "8"], "");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("from 9 to 12"));
}
