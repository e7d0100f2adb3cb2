//! Suppose, and the reasons for wrong marks.

use crate::cats::{BOARD, SOLUTION, cats_on, press_all};
use crate::harness::{Page, Site};

fn supposed(page: &Page) -> Vec<String> {
    page.attrs("button[aria-label^='supposed cat']", "value")
}

#[test]
fn each_way_out_of_a_supposition_is_one_undo_step() {
    let site = Site::start();
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let mut page = press_all(&browser.get(BOARD).press("B1").click("Suppose"), &["E2", "A3"]);
        assert!(page.status().ends_with("Supposing a cat at E2."), "{}", page.status());
        for (button, said, cats) in [
            ("Keep", "Kept", &["B1", "E2", "A3"][..]),
            ("Take back", "Taken back", &["B1"]),
            ("Rule it out", "Ruled out a cat at E2", &["B1"]),
        ] {
            assert_eq!(supposed(&page.reload()), ["E2", "A3"]);
            let ended = page.click(button);
            assert!(ended.status().starts_with(said), "{}", ended.status());
            assert_eq!(cats_on(&ended), cats);
            assert!(supposed(&ended).is_empty());
            assert_eq!(ended.label("E2").starts_with("cross"), button == "Rule it out");
            page = ended.click("Undo");
        }
    }
}

#[test]
fn a_supposed_conflict_is_no_mistake_and_a_supposed_solution_is_solved_unaided() {
    let mut site = Site::start();
    let page = press_all(&site.browser().get(BOARD).click("Suppose"), &["A1", "B1"]);
    assert!(page.label("A1").contains("conflict") && !page.text("#score").contains("1 mistake"));
    assert!(page.click("Keep").text("#score").contains("mistake"));
    let page = site.browser().get(BOARD).type_line("suppose b1");
    site.restart();
    site.wait(30);
    let page = page.browser.at(&site.url).get(BOARD);
    assert_eq!(supposed(&page), ["B1"]);
    let solved = press_all(&page, &SOLUTION[1..]);
    assert!(solved.is_solved() && supposed(&solved).is_empty());
    assert_eq!(site.rows("results WHERE best_ms IS NOT NULL"), 1);
}

#[test]
fn an_ending_that_is_sent_twice_is_done_once() {
    let site = Site::start();
    let page = site.browser().get(BOARD).press("B1").click("Suppose").press("E2");
    let [first, second] = [(); 2].map(|()| page.click("Rule it out"));
    assert_eq!(first.status(), second.status());
    assert_eq!(supposed(&second.click("Undo")), ["E2"]);
}

#[test]
fn a_url_keeps_its_checkpoint_however_many_moves_follow() {
    let site = Site::start();
    let mut page = site.browser_refusing_cookies().get(BOARD).press("B1").type_line("suppose e2");
    for _ in 0..41 {
        page = page.press("C5");
    }
    assert_eq!(supposed(&page), ["E2", "C5"]);
    assert_eq!(cats_on(&page.type_line("take back")), ["B1"]);
}

#[test]
fn every_game_can_suppose_and_take_back() {
    let site = Site::start();
    for game in site.games() {
        let start = site.browser().get(&format!("/{game}/levels/12"));
        let page = start.type_line("suppose").type_line("apply");
        assert!(page.has(".stage .pencil, .stage .supposed"), "{game}");
        assert!(page.status().contains("Supposing "), "{}", page.status());
        assert_eq!(page.type_line("take back").labels(), start.labels(), "{game}");
    }
}

#[test]
fn why_not_shows_the_dead_end_changes_nothing_and_counts_as_a_hint() {
    let site = Site::start();
    let page = site.browser().get(BOARD).type_line("why not a1?");
    assert!(page.status().starts_with("A cat at A1 leads to a dead end"), "{}", page.status());
    assert!(page.has("#explanation li") && page.has(".ghost") && cats_on(&page).is_empty());
    assert!(page.type_line("why not b1").status().contains("not ruled out"));
    let wrong = page.reload().press("A1").click("Hint").click("Explain");
    assert!(wrong.status().contains("dead end") && wrong.has("#explanation li"));
    site.wait(30);
    let asked = site.browser().get(BOARD).type_line("why not a1");
    site.wait(30);
    assert!(press_all(&asked, &SOLUTION).text("#solved").contains("hint"));
}

#[test]
fn an_address_alone_gets_no_answer_to_why_not() {
    let site = Site::start();
    let browser = site.browser();
    assert!(!browser.get(&format!("{BOARD}?n=0.why.0.1")).has("#explanation"));
    browser.get(BOARD).click("Hint");
    for token in ["0.why.25.1", "0.why.0.9"] {
        let page = browser.get(&format!("{BOARD}?n={token}"));
        assert!(page.code == 200 && !page.has("#explanation"), "{token}");
    }
}

#[test]
fn a_supposition_at_a_dead_end_says_so_and_shows_where() {
    let site = Site::start();
    let open = site.browser().get(BOARD).click("Suppose");
    assert!(!open.press("B1").status().contains("Dead end"));
    let stuck = site.browser().get(BOARD).click("Suppose").type_line("x a5-e5");
    assert!(
        stuck.status().contains("Dead end: ") && stuck.status().ends_with("no room for a cat.")
    );
    assert!(stuck.label("C5").contains("dead end") && !stuck.label("A1").contains("dead end"));
    assert!(!stuck.click("Keep").has(".stage .wrong"));

    let mut logic = site.browser().get("/logic/levels/1").click("Suppose");
    for cell in ["B1A1", "B1A2"] {
        logic = logic.press_with("yes", cell);
    }
    assert!(logic.status().contains("Dead end: ") && logic.label("B1A2").contains("dead end"));

    let mut network = site.browser().get("/network/levels/12").click("Suppose");
    for cell in ["A1", "B1", "C1", "A2", "B2", "C2"] {
        network = network.press_with("lock", cell);
    }
    assert!(network.status().contains("Dead end: no way is left") && network.has(".stage .wrong"));
}

#[test]
fn a_wrong_mark_that_check_has_found_has_a_button_that_says_why() {
    let site = Site::start();
    assert!(!site.browser().get(BOARD).press("B1").click("Check").has("#explain"));
    let checked = site.browser().get(BOARD).press("A1").click("Check");
    for page in [checked.click("Show where"), checked] {
        assert!(
            page.click("Why?").status().starts_with("The cat at A1"),
            "{}",
            page.click("Why?").status()
        );
    }
}
