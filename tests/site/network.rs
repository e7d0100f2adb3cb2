//! What is special to Network, played over HTTP.

use serde_json::Value;

use crate::harness::{Page, Site, check, path_of, stdout};

const SIDES: [&str; 4] = ["north", "east", "south", "west"];

fn generated(size: &str, mode: &str) -> Value {
    let order = ["generate", "network", "--seed", "site", "--size", size, "--mode", mode];
    check("network", &stdout(&order, ""))
}

fn open(site: &Site, puzzle: &str) -> Page {
    site.browser().get(&path_of("network", puzzle))
}

/// Each tile's name, with its mask at the start and in the solution.
fn tiles(report: &Value) -> Vec<(String, u64, u64)> {
    let masks = |list: &Value| -> Vec<u64> { serde_json::from_value(list.clone()).unwrap() };
    let cols = report["puzzle"]["cols"].as_u64().unwrap() as usize;
    let name = |at: usize| format!("{}{}", char::from(b'A' + (at % cols) as u8), at / cols + 1);
    let pairs = masks(&report["puzzle"]["tiles"]).into_iter().zip(masks(&report["solution"]));
    pairs.enumerate().map(|(at, (from, to))| (name(at), from, to)).collect()
}

/// The typed phrases that point every wrong tile.
fn phrases(report: &Value) -> Vec<String> {
    let letters = |mask: u64| -> String {
        (0..4).filter(|bit| mask >> bit & 1 == 1).map(|bit| &SIDES[bit][..1]).collect()
    };
    let wrong = tiles(report).into_iter().filter(|(_, from, to)| from != to);
    wrong.map(|(name, _, to)| format!("{name} {}", letters(to))).collect()
}

#[test]
fn every_mode_is_solved_at_par_by_presses_and_by_one_typed_line() {
    let site = Site::start();
    for mode in ["bounded", "torus", "classic"] {
        let report = generated("4", mode);
        let path = report["path"].as_str().unwrap();
        let mut page = site.browser().get(path);
        for (name, from, to) in tiles(&report) {
            let turns = (0..4).find(|turns| (from << turns | from >> (4 - turns)) & 15 == to);
            if let Some(tool) = [None, Some("right"), Some("half"), Some("left")][turns.unwrap()] {
                assert!(!page.is_solved());
                page = page.press_with(tool, &name);
            }
        }
        let typed = site.browser().get(path).type_line(&phrases(&report).join(", "));
        for page in [page, typed] {
            assert!(page.is_solved(), "{mode}: {}", page.status());
            let at_par = format!("{} moves, which is par", report["par"]);
            assert!(page.text("#solved").contains(&at_par), "{}", page.text("#solved"));
        }
    }
}

#[test]
fn a_press_says_what_changed_and_how_many_tiles_are_powered() {
    let site = Site::start();
    let page = open(&site, "╷─┐/┌─└/└─╴").press_with("left", "C2");
    assert_eq!(
        page.status(),
        "C2 now points north and west. It turned left by a quarter. 8 of 9 tiles powered."
    );
    assert_eq!(page.focus(), "C2");
    assert_eq!(page.label("C2"), "elbow, north and west, powered, C2");
    assert_eq!(page.label("B1"), "straight, east and west, powered, loose west, B1");
    assert_eq!(page.texts("#A1 .text-only, #B2 .text-only"), ["╷.", "━S"]);
}

#[test]
fn a_locked_tile_and_a_clue_refuse_to_turn() {
    let site = Site::start();
    let page = open(&site, "{rows:2,cols:2,loops:true,fixed:[0],tiles:[6,3,3,3]}");
    assert_eq!(page.press("A1").status(), "A1 is a clue, fixed in place.");
    let locked = page.press_with("lock", "B1");
    assert!(locked.label("B1").ends_with("locked, B1"));
    assert!(locked.text("#score").starts_with("0 moves"));
    let refused = locked.press_with("right", "B1");
    assert_eq!(refused.status(), "B1 is locked. Unlock it to turn it.");
    assert!(refused.click("Check").status().starts_with("Your locked tile is wrong."));
}

#[test]
fn a_torus_shifts_its_view_and_its_tiles_keep_their_names() {
    let site = Site::start();
    let page = open(&site, "torus ┐╷┌/╵├┘/╷┴╴");
    let order = |page: &Page| page.attrs("button[name=cell]", "value").join(" ");
    let shifted = page.click("Left").click("Down");
    assert_eq!(order(&shifted), "B3 C3 A3 B1 C1 A1 B2 C2 A2");
    assert_eq!(shifted.focus(), "shift-down");
    assert_eq!(shifted.label("A1"), page.label("A1"));
    assert!(shifted.has("#A1 .seam") && !shifted.has("#B2 .seam"));
    assert_eq!(order(&shifted.press("B2")), order(&shifted));
    assert_eq!(order(&shifted.reload().click("Reset")), order(&page));
    assert!(!open(&site, "┐╷┌/╵├┘/╷┴╴").has(".shifter, .seam"));
}

#[test]
fn an_imported_board_keeps_its_walls() {
    let site = Site::start();
    let page = open(&site, "3x3:25hc956354");
    assert!(page.label("B2").contains("wall north") && page.has("#B2 .wall"));
    assert!(page.solve_by_hints().is_solved());
}

#[test]
fn a_size_of_ones_own_is_made_and_remembered_and_a_bad_one_is_explained() {
    let site = Site::start();
    let browser = site.browser();
    let page = browser.get("/network/unlimited");
    for (size, expected) in [("27x4", "The width is 27"), ("lots", "“lots” is not a size")] {
        let refused = page.fill(&[("custom", size)], "New puzzle");
        assert_eq!((refused.code, refused.attr("#custom", "value")), (422, size.to_owned()));
        assert!(refused.has("#custom[aria-invalid]") && refused.text("#new").contains(expected));
    }
    let made = page.fill(&[("custom", "8x3"), ("mode", "torus")], "New puzzle");
    assert!(made.text("h1").contains("8×3 wrap-around"), "{}", made.text("h1"));
    assert_eq!(browser.get("/network/unlimited").attr("#custom", "value"), "8x3");
}

#[test]
fn the_largest_board_is_light_and_is_solved_with_cookies_refused() {
    let site = Site::start();
    // An easy torus has walls, so it is the heaviest kind.
    let order = "generate network --seed site --size 26 --mode torus --difficulty easy";
    let report = check("network", &stdout(&order.split(' ').collect::<Vec<_>>(), ""));
    let mut page = site.browser_refusing_cookies().get(report["path"].as_str().unwrap());
    for line in phrases(&report).chunks(120) {
        assert!(page.gzipped_size() <= 25_000, "{} bytes", page.gzipped_size());
        page = page.type_line(&line.join(" lock,"));
    }
    assert!(page.is_solved(), "{}", page.status());
}

#[test]
fn par_can_be_made_by_tapping_and_every_tap_is_undone_by_itself() {
    let site = Site::start();
    let report = generated("5", "bounded");
    let mut page = site.browser().get(report["path"].as_str().unwrap());
    for (name, mut mask, goal) in tiles(&report).into_iter().filter(|(_, from, to)| from != to) {
        // Round once more than is needed.
        for _ in 0..if page.text("#score").starts_with("0 moves") { 4 } else { 0 } {
            page = page.press(&name);
        }
        while mask != goal {
            (page, mask) = (page.press(&name), (mask << 1 | mask >> 3) & 15);
        }
    }
    assert!(page.text("#solved").contains(&format!("{} moves, which is par", report["par"])));

    let mut page = open(&site, "╷│┘/┘│┌/┐│╵");
    let mut counts = Vec::new();
    for id in ["A1", "A1", "A1", "C1", "A1", "Undo", "Undo", "Undo"] {
        page = if id == "Undo" { page.click(id) } else { page.press(id) };
        counts.push(page.text("#score")[..1].to_owned());
    }
    assert_eq!(counts.concat(), "12123212");
}

#[test]
fn a_loop_or_an_island_is_an_error_only_once_the_player_has_touched_it() {
    let site = Site::start();
    let page = open(&site, "┌┐╷/└┘╵/╶─┴");
    assert!(!page.has(".loop, .sealed-off") && !page.labels().concat().contains("loop"));
    let locked = page.press_with("lock", "A1");
    assert_eq!(locked.attrs(".loop", "id"), ["A1", "B1", "A2", "B2"]);
}

#[test]
fn mark_several_uses_the_tool_on_every_ticked_tile_as_one_move() {
    let site = Site::start();
    let page = open(&site, "╷│┘/┘│┌/┐│╵").click("Mark several");
    let label = |page: &Page, id| page.attr(&format!("#{id}"), "aria-label");
    let fields = [("mark", "A1"), ("mark", "B1"), ("tool", "left")];
    let turned = page.fill(&fields, "Use the tool on ticked tiles");
    assert!(
        label(&turned, "A1").starts_with("end, east")
            && label(&turned, "B1").starts_with("straight, east")
    );
    assert_eq!(label(&turned.click("Undo"), "B1"), label(&page, "B1"));
}

#[test]
fn a_size_of_ones_own_gives_way_to_a_preset_and_is_never_misread() {
    let site = Site::start();
    let own = open(&site, "╷│┘/┘│┌/┐│╵").fill(&[("custom", "10 x 8")], "New puzzle");
    assert_eq!(own.count("button[name=cell]"), 80);
    assert_eq!(own.click("New puzzle").count("button[name=cell]"), 80);
    assert_eq!(own.fill(&[("size", "7")], "New puzzle").count("button[name=cell]"), 49);
    let refused = own.fill(&[("custom", "2 5")], "New puzzle");
    assert!(refused.code == 422 && refused.status().contains("2 5"), "{}", refused.status());
    assert_eq!(refused.fill(&[("size", "7")], "New puzzle").count("button[name=cell]"), 49);
}
