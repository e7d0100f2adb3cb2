//! What is special to Logic grid.

use crate::harness::{Page, Site, check, path_of, stdout};

/// Solved by: chef, cat and house 1; farmer, fish and house 2; astronaut, dog and house 3.
const STREET: &str = r#"{"categories": [
    {"name": "house", "items": ["1", "2", "3"]},
    {"name": "job", "items": ["astronaut", "chef", "farmer"]},
    {"name": "pet", "items": ["cat", "dog", "fish"]}],
  "clues": [
    {"type": "same", "items": ["job:astronaut", "pet:dog"]},
    {"type": "offset", "items": ["job:chef", "pet:fish"], "n": 1},
    {"type": "before", "items": ["job:farmer", "pet:dog"]}]}"#;

fn street(site: &Site) -> Page {
    site.browser().get(&path_of("logic", STREET))
}

/// Presses a setting's button in the menu.
fn set(page: &Page, choice: &str) -> Page {
    let value = format!("{choice}.board");
    assert!(page.has(&format!("#menu button[name=set][value='{value}']")), "{choice}");
    page.browser.post(&page.attr("#more", "action"), &[("set", &value)])
}

#[test]
fn presses_solve_it_in_either_view_with_cells_left_blank() {
    let site = Site::start();
    for (mut page, tables) in [(street(&site).click("Simple"), 3), (street(&site), 1)] {
        assert_eq!((page.count(".logic .grid"), page.count(".logic button")), (tables, 27));
        for cell in ["B1C2", "B1A3", "B2A1", "C1A1", "B3C3"] {
            page = page.press_with("yes", cell);
            assert_eq!(page.focus(), cell);
            assert!(!page.is_solved());
        }
        assert!(page.press("B3A2").is_solved());
    }
}

#[test]
fn a_label_gives_the_state_and_both_items_and_faint_crosses_can_be_switched_off() {
    let site = Site::start();
    let page = street(&site).press("B1C1").press_with("yes", "B1C2");
    assert_eq!(page.status(), "Marked yes: the astronaut owns the dog. 1 of 6 matches made.");
    let labels = |page: &Page| ["B1C1", "B1C2", "B1C3", "B1A1"].map(|cell| page.label(cell));
    let [no, yes, blank] =
        ["no, astronaut, cat", "yes, astronaut, dog", "blank, astronaut, house 1"];
    assert_eq!(labels(&page), [no, yes, "ruled out, astronaut, fish", blank]);
    let page = set(&page, "logic-crosses.off");
    assert_eq!(labels(&page), [no, yes, "blank, astronaut, fish", blank]);
    assert_eq!(page.press("B1C2").label("B1C2"), "blank, astronaut, dog");
}

#[test]
fn typed_lines_solve_it_and_fill_the_summary() {
    let site = Site::start();
    let page = street(&site).type_line("Astronaut is dog, chef is 1");
    let rows: Vec<String> = (page.texts(".matches tbody tr").iter())
        .map(|row| row.replace("unknown", " ? ").split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows, ["1 chef ?", "2 ? ?", "3 ? ?", "? astronaut dog"]);
    let page = page.type_line("farmer");
    assert_eq!(page.status(), "Farmer. House: 2 or 3. Pet: cat or fish. In clue 3.");
    let slip = page.type_line("dog is 3, farmr is 2");
    assert_eq!((slip.code, slip.attr("#command", "value").as_str()), (422, "dog is 3, farmr is 2"));
    assert!(slip.status().contains("Did you mean “farmer”?"));
    assert_eq!(slip.label("C2A3"), "blank, dog, house 3");
    assert!(slip.type_line("dog is 3, farmer is 2 and fish, the chef owns the cat").is_solved());
}

#[test]
fn clues_are_ticked_for_one_puzzle_and_flagged_when_contradicted() {
    let site = Site::start();
    let page = street(&site).press("clue2");
    assert_eq!(page.focus(), "clue2");
    assert_eq!(page.reload().attrs(".tick", "aria-pressed"), ["false", "true", "false"]);
    assert!(!page.browser.get("/logic/levels/3").has(".ticked"));
    let page = page.press_with("yes", "B2A3");
    assert!(page.status().contains("That goes against clue 2."), "{}", page.status());
    assert_eq!(page.attrs(".broken .tick", "id"), ["clue2"]);
    assert!(page.text("#clue2-words").ends_with("Your marks go against this clue."));
    assert!(!page.click("Undo").has(".broken"));
}

#[test]
fn the_view_is_remembered_and_every_clue_style_keeps_the_sentence() {
    let site = Site::start();
    let mut page = street(&site).click("Simple");
    assert!(page.browser.get("/logic/levels/1").has(".separate-grids"));
    for (style, inline, icons) in
        [("Words only", 0, 0), ("Icons only", 0, 3), ("Words and icons", 6, 0)]
    {
        page = page.click(style);
        assert_eq!((page.count(".pictured img"), page.count(".icons")), (inline, icons), "{style}");
        assert_eq!(page.has("#clue1-words.visually-hidden"), icons > 0);
        assert_eq!(page.text("#clue1-words"), "The astronaut owns the dog.");
        assert_eq!(page.text(".direction"), "The houses are numbered from left to right.");
    }
}

#[test]
fn the_chosen_clue_outlasts_every_action_and_any_number_chooses_one() {
    let site = Site::start();
    let page = street(&site);
    let (address, chosen) = (page.attr("#board", "action"), "[name=viewpoint][checked]");
    let mut page =
        page.browser.post(&address, &[("rev", "0"), ("cell", "B1A1"), ("viewpoint", "2")]);
    for button in ["Undo", "Hint", "Check"] {
        page = page.click(button);
        assert_eq!(page.attrs(chosen, "class"), ["b2 c3"], "{button}");
        assert_eq!(page.attrs("tr.chosen", "class"), ["b2 chosen", "c3 chosen"]);
    }
    let page = page.browser.post(&address, &[("action", "tool"), ("viewpoint", "65535")]);
    assert_eq!(page.attrs(chosen, "id"), ["choose3"]);
}

#[test]
fn a_trial_draws_what_it_supposes_as_ghosts_numbered_like_its_steps() {
    let site = Site::start();
    let page = site.browser().get("/logic/tips/trial/practice").click("Hint").click("Explain");
    let (steps, ghosts) = (page.texts("#answer .chain li"), page.attrs(".ghost", "data-step"));
    assert!(steps[0].starts_with("Suppose a yes for"), "{steps:?}");
    assert_eq!(page.attrs(".effect .ghost[data-step='1']", "data-ghost"), ["2"]);
    let numbers: std::collections::BTreeSet<usize> =
        ghosts.iter().map(|step| step.parse().unwrap()).collect();
    assert!(numbers.into_iter().eq(1..steps.len()), "{ghosts:?} for {steps:?}");
    assert!(!page.click("Apply hint").has(".ghost"));
}

#[test]
fn a_hint_points_at_its_clue_and_quotes_it() {
    let site = Site::start();
    let nudge = street(&site).click("Hint");
    assert_eq!(nudge.attrs(".cited .tick", "id"), ["clue1"]);
    let explained = nudge.click("Explain");
    assert!(explained.text("#answer").contains("Clue 1 says: “The astronaut owns the dog.”"));
    assert_eq!(explained.attrs(".logic .effect", "id"), ["B1C2"]);
}

#[test]
fn mark_several_takes_many_crosses_as_one_step() {
    let site = Site::start();
    let page = street(&site).click("Mark several");
    assert_eq!((page.count("input[name=mark]"), page.count("button.tick")), (27, 3));
    let fields = [("rev", "0"), ("action", "cross"), ("mark", "B1A1"), ("mark", "C3A1")];
    let page = page.browser.post(&page.attr("#board", "action"), &fields);
    assert_eq!(page.count(".logic [data-v='1']"), 2);
    assert_eq!(page.click("Undo").count(".logic [data-v='1']"), 0);
}

#[test]
fn a_damaged_code_and_a_cell_that_does_not_exist_are_refused() {
    let site = Site::start();
    let (path, browser) = (path_of("logic", STREET), site.browser());
    assert_eq!(browser.get(&path[..path.len() - 4]).code, 400);
    for cell in ["B1B2", "B4A1", "clue4"] {
        assert_eq!(browser.post(&path, &[("rev", "0"), ("cell", cell)]).code, 422, "{cell}");
    }
}

#[test]
fn the_largest_board_is_light_and_can_be_played_with_cookies_refused() {
    let site = Site::start();
    let order = ["generate", "logic", "--size", "6x6", "--difficulty", "easy", "--seed", "large"];
    let report = check("logic", &stdout(&order, ""));
    let mut page = site.browser_refusing_cookies().get(report["path"].as_str().unwrap());
    let rows: Vec<Vec<String>> = serde_json::from_value(report["solution"].clone()).unwrap();
    for (row, next) in rows.iter().zip(rows.iter().cycle().skip(1)) {
        assert!(!page.is_solved());
        let crosses = (1..5).map(|at| format!("{} not {}", row[at], next[at + 1..].join(" ")));
        let crosses = crosses.collect::<Vec<_>>().join(", ");
        page = page.type_line(&format!("{crosses}, {} is {}", row[0], row[1..].join(" ")));
        assert!(page.gzipped_size() <= 25_000, "{}", page.gzipped_size());
    }
    assert!(page.is_solved(), "{}", page.status());
}

#[test]
fn the_ladder_has_forty_levels_or_more_and_never_gets_easier() {
    let levels = include_str!("../../content/logic/levels.txt").lines();
    let codes =
        levels.filter(|line| line.starts_with('1')).filter_map(|line| line.split(' ').next());
    let links: Vec<String> = codes.map(|code| format!("/logic/p/{code}")).collect();
    let grades: Vec<usize> = (stdout(&["check", "logic", "--lines", "--json"], links.join("\n"))
        .lines())
    .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap())
    .inspect(|report| assert_eq!(report["warnings"], serde_json::json!([])))
    .filter_map(|report| {
        ["easy", "medium", "hard", "expert"].iter().position(|grade| report["difficulty"] == *grade)
    })
    .collect();
    assert!(grades.len() == links.len() && grades.len() >= 40 && grades.is_sorted(), "{grades:?}");
}
