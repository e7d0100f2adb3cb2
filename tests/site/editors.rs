//! The editors of Logic, Network and Dog and bunnies, used as a browser without JavaScript would.

mod keeping;
mod prose;

use crate::harness::{Page, Site, check};

fn blank(site: &Site, game: &str) -> Page {
    site.browser().get(&format!("/{game}/make")).click("Start blank")
}

fn pasted(site: &Site, game: &str, puzzle: &str) -> Page {
    site.browser().get(&format!("/{game}/make")).fill(&[("puzzle", puzzle)], "Check puzzle")
}

/// Presses each of `cells` in turn. The focus must follow.
fn press_all(page: Page, tool: &str, cells: &str) -> Page {
    cells.split(' ').fold(page, |page, cell| {
        let next = page.press_with(tool, cell);
        assert_eq!(next.focus(), cell, "{}", next.status());
        next
    })
}

/// Every download of a draft, with JSON last.
fn exports(page: &Page) -> Vec<String> {
    let download = |link: String| String::from_utf8(page.browser.get(&link).body).unwrap();
    page.attrs("#exports a", "href").into_iter().map(download).collect()
}

fn assert_exports_paste_back(site: &Site, game: &str, page: &Page) {
    let texts = exports(page);
    assert!(texts.len() >= 2, "{game} has no text form");
    for text in &texts {
        assert_eq!(exports(&pasted(site, game, text)), texts, "{text}");
    }
}

#[test]
fn a_generated_puzzle_of_every_game_survives_export_and_paste() {
    let site = Site::start();
    for game in ["cats", "network", "logic", "dogbunny"] {
        let start = site.browser().get(&format!("/{game}/make"));
        assert_exports_paste_back(&site, game, &start.click("Start from a generated puzzle"));
    }
}

#[test]
fn a_network_is_drawn_scrambled_and_played() {
    let site = Site::start();
    let page = blank(&site, "network");
    assert!(page.text("#verdict").contains("There are no pipes yet"));
    let refused = page.fill(&[("size", "3x99")], "Set size and mode");
    assert_eq!((refused.code, refused.attr("#size", "value").as_str()), (422, "3x99"));
    let page = page.fill(&[("size", "3"), ("mode", "classic")], "Set size and mode");
    let page = press_all(page, "join", "A1 B1 C1 C2 B2 A2 A3 B3 C3");
    assert!(page.label("C3").starts_with("chosen, end, west, powered"));
    assert!(page.text("#verdict").contains("starts solved"));
    let page = press_all(press_all(page, "wall", "A1 A2"), "clue", "C1");
    let page = press_all(page, "server", "A3").click("Scramble");
    assert_eq!(page.focus(), "scramble");
    assert!(page.has(".scrambled") && !page.text("#verdict").contains("starts solved"));
    assert_exports_paste_back(&site, "network", &page);
    let report = check("network", &exports(&page)[0]);
    assert_eq!(report["solution"], serde_json::json!([2, 10, 12, 6, 10, 9, 3, 10, 8]));
    assert!(page.click("Play-test").solve_by_hints().is_solved());
}

#[test]
fn the_largest_network_can_be_edited_on_a_light_page() {
    let site = Site::start();
    let page =
        blank(&site, "network").fill(&[("size", "26"), ("mode", "torus")], "Set size and mode");
    let page = page.click("Fill the rest").click("Scramble");
    assert_eq!(page.count("button[name=cell]"), 26 * 26);
    assert!(page.gzipped_size() <= 25_000, "{}", page.gzipped_size());
}

#[test]
fn a_logic_puzzle_in_own_words_is_built_made_unique_and_played() {
    let site = Site::start();
    let words = [("name-2", "探偵"), ("items-2", "<b>Ann</b>\r\nBo, junior\r\n👩‍🚀")];
    let page = blank(&site, "logic").fill(&words, "Save the words");
    assert_eq!(page.focus(), "save-words");
    let page =
        page.click("Just before").fill(&[("a", "B1"), ("b", "B2"), ("n", "1")], "Add the clue");
    assert_eq!(page.text("#clue-1"), "<b>Ann</b> comes directly before “Bo, junior”.");
    assert!(page.text("#verdict").contains("12 solutions"), "{}", page.text("#verdict"));
    let page = page.click("Make it unique");
    assert!(page.title().starts_with("Proposal: Add "));
    let page = page.click("Make this change");
    assert_eq!(check("logic", &exports(&page)[0])["solutions"], 1);
    assert_exports_paste_back(&site, "logic", &page);
    let board = page.click("Play-test");
    assert!(board.type_line("👩‍🚀 not fig").status().contains("👩‍🚀"));
    assert!(board.reload().solve_by_hints().is_solved());
}

#[test]
fn a_refused_logic_form_keeps_what_was_typed_and_chosen() {
    let site = Site::start();
    let page = blank(&site, "logic");
    let refused = page.fill(&[("name-4", "hat"), ("items-4", "cap\nfez")], "Save the words");
    assert!(refused.status().starts_with("Category 4 has 2 items, but the first has 3"));
    assert_eq!(refused.text("details[open] #items-4"), "cap fez");
    let refused = page.fill(&[("a", "B2")], "Add the clue");
    assert_eq!(refused.status(), "Choose an item for B.");
    assert_eq!(refused.attrs(".menus [checked]", "value"), ["B2"]);
}

#[test]
fn a_copy_keeps_its_theme_until_its_words_change() {
    let site = Site::start();
    let page = site.browser().get("/logic/make").click("Start from a generated puzzle");
    let page = page.click("Remove").click("Save the words");
    assert!(check("logic", &exports(&page)[0])["path"].is_string() && page.has(".menus img"));
    let page = page.fill(&[("name-2", "suspect")], "Save the words");
    assert!(page.status().contains("now your own") && !page.has(".menus img"));
    assert!(page.click("Undo").has(".menus img"));
}

#[test]
fn a_map_is_drawn_from_the_first_place_and_gains_its_tree_with_the_last_goal() {
    let site = Site::start();
    let page = press_all(blank(&site, "dogbunny"), "place", "A1 C1 C2");
    let page = page.fill(&[("own", "<i>Old</i> mill")], "Set the name");
    assert_eq!(page.label("C2"), "chosen, <i>Old</i> mill, C2");
    assert_eq!((page.count(".map-editor .place"), page.count(".map-editor i")), (3, 0));
    let page = press_all(press_all(page, "path", "A1 C1"), "one-way", "C1 C2");
    let page = page.fill(&[("somebody", "0")], "Save the path");
    assert!(page.text("#path-1").ends_with("to <i>Old</i> mill needs somebody at the bone."));
    let page = press_all(press_all(page, "dog", "C1"), "bunny", "C1");
    let refused = page.press_with("dog-goal", "E4");
    assert_eq!(
        (refused.code, refused.attr("[name=tool][checked]", "value")),
        (422, "dog-goal".into())
    );
    let page = press_all(refused, "dog-goal", "C2");
    assert_eq!([".gate", ".animal", ".treat", ".tree"].map(|part| page.count(part)), [1, 2, 1, 0]);
    let page = press_all(page, "bunny-goal", "C1");
    assert!(page.text("#verdict").contains("3 moves") && page.has(".tree"));
    let node = page.click("Bunny from carrot to bone");
    assert!(node.code == 200 && node.text("#way") == "Bunny from carrot to bone");
    assert_exports_paste_back(&site, "dogbunny", &page);
    assert!(page.click("Play-test").solve_by_hints().is_solved());
}

#[test]
fn a_refused_press_keeps_the_focus_on_its_cell() {
    let site = Site::start();
    let blank = site.browser().get("/dogbunny/make").click("Start blank");
    assert_eq!(blank.focus(), "main");
    let refused = blank.press("A1").press("B1");
    assert_eq!((refused.code, refused.attrs("[autofocus]", "id")), (422, vec!["B1".to_owned()]));
}

#[test]
fn a_large_draft_keeps_fewer_undo_steps_and_stays_under_its_cap() {
    let site = Site::start();
    let label = |category, item| format!("{category}{item} {}", "long ".repeat(6).trim());
    let items = |category| (1..=6).map(|item| label(category, item)).collect::<Vec<_>>();
    let categories = ['a', 'b', 'c', 'd', 'e', 'f'];
    let clue = |nth: usize| {
        let item = |(at, &category)| format!("{category}:{}", label(category, 1 + (at + nth) % 6));
        let items: Vec<String> = categories.iter().enumerate().map(item).collect();
        serde_json::json!({ "type": "all_different", "items": items })
    };
    let puzzle = serde_json::json!({
        "categories": categories.map(|name| serde_json::json!({ "name": name, "items": items(name) })),
        "clues": (0..100).map(clue).collect::<Vec<_>>(),
    });
    let start = site.browser().get("/logic/make");
    let mut page = start.fill(&[("puzzle", &puzzle.to_string())], "Check puzzle");
    assert_eq!(page.code, 200, "{}", page.status());
    for press in 0..41 {
        page = page.click(["Just before", "Before"][press % 2]);
    }
    assert!(site.sql("SELECT draft FROM works")[0].len() <= 256 * 1024);
    assert!(page.click("Undo").status().starts_with("Undone"));
}
