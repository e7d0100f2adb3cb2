//! Notes, edge marks, "one of these", nested suppositions and positions seen before.

use crate::harness::{Browser, Page, Site, path_of};

pub const CATS: &str = "AABBB/CDDBB/CEDBD/CEDDD/CEEDD";
pub const NETWORK: &str = "╶│┌/└─┘/└─╷";

pub fn typed(page: &Page, lines: &[&str]) -> Page {
    lines[1..].iter().fold(page.type_line(lines[0]), |page, line| page.type_line(line))
}

fn both_kinds_of_browser(site: &Site) -> [Browser; 2] {
    [site.browser(), site.browser_refusing_cookies()]
}

#[test]
fn a_note_is_kept_as_text_in_every_game_and_is_no_help() {
    const NOTE: &str = "<b>undo</b> & 猫 \"next\"?";
    let site = Site::start();
    for game in site.games() {
        for browser in both_kinds_of_browser(&site) {
            let page = browser.get(&format!("/{game}/levels/1"));
            let noted = typed(&page, &[&format!("note: {NOTE}"), "note second"]).reload();
            assert_eq!(noted.texts("#notes li bdi"), [NOTE, "second"], "{game}");
            assert_eq!((noted.labels(), noted.has("#notes b")), (page.labels(), false));
            assert_eq!(
                noted.type_line("notes").status(),
                format!("Note 1: {NOTE} Note 2: second.")
            );
            let removed = noted.submit_with("#notes button[value='remove note 1']");
            assert_eq!(removed.texts("#notes li bdi"), ["second"]);
        }
    }
    let page = site.browser().get(&path_of("cats", CATS));
    let solved = typed(&page, &["note: b1 first", "b1 d2 a3 e4 c5"]);
    assert!(solved.is_solved() && !solved.text("#solved").contains("with help"));
    let data = String::from_utf8(page.browser.get("/me/data").body).unwrap();
    assert!(data.contains(r#""notes":["b1 first"]"#), "{data}");
}

#[test]
fn a_note_is_made_once_and_one_past_the_limit_stays_in_its_box() {
    let site = Site::start();
    let page = site.browser().get(&path_of("cats", CATS)).type_line("hint");
    page.type_line("note: one");
    let twice = page.type_line("note: one");
    assert_eq!(twice.texts("#notes li bdi"), ["one"]);
    let long = format!("note: {}", "é".repeat(998));
    let refused = twice.type_line(&long);
    assert!(refused.status().contains("room for 997 more"), "{}", refused.status());
    assert_eq!(refused.attr("#command", "value"), long);
    // An older page may number the notes otherwise.
    assert!(page.type_line("remove note 1").status().contains("older page"));
    // The position is the same, so this is the hint that was had before the note.
    let solved = typed(&refused, &["hint", "b1 d2 a3 e4 c5"]);
    assert!(solved.text("#solved").contains("1 hint"), "{}", solved.text("#solved"));
}

#[test]
fn notes_and_marks_of_two_devices_survive_a_merge() {
    let (site, path) = (Site::start(), path_of("cats", CATS));
    let far = typed(&site.browser().get(&path), &["b1", "one of d2 and e2", "note: far"]);
    let near = site.browser().get(&path).type_line("note: near");
    let code = near.browser.get("/me").click("Get a recovery code").text("#recovery-code");
    far.browser.get("/me").fill(&[("code", &code)], "Recover");
    let merged = near.browser.get(&path);
    assert_eq!(merged.texts("#notes li bdi"), ["far", "near"]);
    assert!(merged.label("D2").contains("one of D2 and E2"));
}

#[test]
fn a_choice_is_pressed_together_read_with_its_row_and_undone() {
    let site = Site::start();
    for browser in both_kinds_of_browser(&site) {
        let page = browser.get(&path_of("cats", CATS));
        assert!(!page.has("#tool-one-of"));
        let marked = page.click("Mark one of these").press("D2").press("E2").reload();
        assert_eq!(marked.label("E2"), "empty, one of D2 and E2, yellow, E2");
        assert_eq!(marked.count(".choice"), 2);
        assert!(marked.type_line("free row 2").status().ends_with("One of D2 and E2."));
        assert_eq!(marked.type_line("check").status(), "All your marks are right so far.");
        assert_eq!(typed(&marked, &["undo 2"]).labels(), page.labels());
    }
    let wrong = site.browser().get(&path_of("cats", CATS)).type_line("one of a2 and b2");
    assert_eq!(wrong.type_line("check").status(), "1 mark is wrong.");
    let said = wrong.type_line("explain").status();
    assert!(said.starts_with("The mark “one of A2 and B2” has none of"), "{said}");
    assert!(!wrong.type_line("apply").has(".choice"));
}

#[test]
fn an_edge_mark_is_a_demand_a_start_for_hints_and_no_move() {
    let site = Site::start();
    for browser in both_kinds_of_browser(&site) {
        let page = browser.get(&path_of("network", NETWORK)).click("Mark south edges");
        let marked = page.press("A2").reload();
        assert!(
            marked.label("A2").contains("marked pipe south") && marked.count(".edge-mark") == 2
        );
        assert_eq!(marked.type_line("needs a2").status(), "A2 elbow: south needed, west blocked.");
        assert!(marked.text("#score").starts_with("0 moves"));
        assert!(marked.press("A3").status().starts_with("No pipe can lead south"));
    }
    let page = site.browser().get(&path_of("network", NETWORK));
    let sound = typed(&page, &["c1 south west lock, b1 east west lock", "pipe between a2 and a3"]);
    let hint = sound.type_line("explain").status();
    assert!(hint.contains("your mark for a pipe to the south"), "{hint}");
    let wrong = sound.type_line("no pipe between a2 and a3");
    assert_eq!(wrong.type_line("show where").status(), "Wrong: no pipe between A2 and A3.");
    let hint = wrong.type_line("explain").status();
    assert!(hint.starts_with("No pipe between A2 and A3 leads to"), "{hint}");
    assert!(!wrong.type_line("apply").has(".edge-mark"));
}

#[test]
fn suppositions_nest_three_deep_and_end_one_at_a_time() {
    let site = Site::start();
    for browser in both_kinds_of_browser(&site) {
        let start = browser.get(&path_of("cats", CATS));
        let deep = typed(&start, &["suppose a1", "suppose c2", "suppose e3"]);
        let all = "Supposing three deep: 1, a cat at A1; 2, a cat at C2; 3, a cat at E3.";
        // These cats cannot all stand, and that is said last.
        let before_dead_end =
            |status: String| status.split(" Dead end: ").next().unwrap().to_owned();
        assert!(before_dead_end(deep.reload().type_line("status").status()).ends_with(all));
        let refused = deep.type_line("suppose b4");
        assert!(refused.status().starts_with("Suppositions go only three deep"));
        assert_eq!(refused.labels(), deep.labels());
        // So many moves that a URL keeps only the last of them.
        let busy = (0..15).fold(refused, |page, _| typed(&page, &["x b5", "clear b5"]));
        assert!(before_dead_end(busy.type_line("status").status()).ends_with(all));
        let two = busy.click("Rule it out");
        assert!(two.label("E3").starts_with("supposed crossed"), "{}", two.label("E3"));
        let one = two.click("Keep");
        assert!(one.label("C2").starts_with("supposed cat"));
        assert!(
            before_dead_end(one.status()).ends_with("Supposing a cat at A1."),
            "{}",
            one.status()
        );
        assert_eq!(one.click("Take back").labels(), start.labels());
    }
}

#[test]
fn the_map_says_whether_a_position_has_been_seen() {
    let map = r#"{"nodes": ["tree", "well", "tent", "bone"], "start": {"dog": "tree", "bunnies": []},
        "goal": {"dog": "bone", "bunnies": []}, "edges": [{"a": "tree", "b": "well"},
        {"a": "well", "b": "tent"}, {"a": "tent", "b": "bone"}]}"#;
    let site = Site::start();
    let mut page = site.browser().get(&path_of("dogbunny", map));
    for (line, seen) in [
        ("dog well", "No, this position is new."),
        ("dog tent", "No, this position is new."),
        ("dog well", "Yes, after move 1. You have made 3."),
        ("dog tree", "Yes, at the start."),
    ] {
        page = page.type_line(line).click("Been here before?");
        assert_eq!(page.status(), seen);
    }
}
