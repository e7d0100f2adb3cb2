//! What is special to Dog and bunnies, played over HTTP.

use serde_json::{Value, json};

use crate::harness::{Page, Site, check, path_of};

const ORIGINAL: &str = "/dogbunny/levels/40";
/// The bunny's one-way path to the carrot strands the dog.
const TRAP: &str = "/dogbunny/levels/13";

pub fn winning_phrases(page: &Page) -> Vec<String> {
    let report = check("dogbunny", &page.attr("a[rel=bookmark]", "href"));
    let phrase =
        |step: &Value| ["animal", "from", "to"].map(|key| step[key].as_str().unwrap()).join(" ");
    report["moves"].as_array().unwrap().iter().map(phrase).collect()
}

/// Twelve places, four animals and a path each way between every two places.
fn largest() -> String {
    let names: Vec<&str> =
        "bone carrot house tree well boat flower hill pond tent castle apple".split(' ').collect();
    let pairs = (0..12).flat_map(|a| (0..12).map(move |b| (a, b))).filter(|(a, b)| a != b);
    let edge = |(a, b): (usize, usize)| json!({ "a": names[a], "b": names[b], "two_way": false, "nobody_at": [names[(a + b + 5) % 12]] });
    json!({
        "nodes": names, "edges": pairs.map(edge).collect::<Vec<_>>(),
        "start": { "dog": ["house", "tree"], "bunnies": ["well", "boat"] },
        "goal": { "dog": ["bone", "bone"], "bunnies": ["carrot", "carrot"] },
    })
    .to_string()
}

#[test]
fn the_rules_lead_to_the_original_and_one_typed_line_wins_it_at_par() {
    let site = Site::start();
    let page = site.browser().get("/dogbunny/rules").follow("play his original puzzle");
    assert!(page.text("main").contains("Conrad Barski"));
    let solved = page.type_line(&winning_phrases(&page).join(", "));
    assert!(solved.is_solved() && solved.text("#solved").contains("26 moves, which is par"));
    assert!(!solved.has("button[name=cell]"));
}

#[test]
fn the_map_has_no_taps_for_animals_or_places_that_it_lacks() {
    let site = Site::start();
    for value in ["4-1", "0-8", "0-0", "1-", "-1"] {
        let answer = site.browser().send("POST", ORIGINAL, &[], &format!("cell={value}"));
        assert!(answer.text("main").contains("is not a cell of this board"), "{value}");
    }
}

#[test]
fn each_move_is_one_button_and_the_status_says_what_it_opened_and_closed() {
    let site = Site::start();
    let page = site.browser().get(ORIGINAL);
    assert_eq!(
        page.labels(),
        [
            "Move dog from tree to well",
            "Move bunny from house to boat",
            "Move bunny from boat to house"
        ]
    );
    assert_eq!(page.attrs(".arrow label", "for"), page.attrs("button[name=cell]", "id"));
    let moved = page.press("d4-5");
    assert_eq!(moved.focus(), "moves");
    assert_eq!(moved.status(), "Moved dog from tree to well. Closed: house to boat.");
    assert_eq!((page.count(".gate.shut"), moved.count(".gate.shut")), (2, 3));
    assert!(page.press("b1-3").status().starts_with("That came from an older page"));
}

#[test]
fn a_dead_end_is_announced_and_one_button_goes_back() {
    let site = Site::start();
    let lost = site.browser().get(TRAP).type_line("bunny flower").type_line("bunny house");
    let lost = lost.type_line("bunny carrot");
    assert!(lost.status().ends_with("The puzzle can no longer be won."), "{}", lost.status());
    let back = lost.click("Go back to where it could be won");
    assert!(back.text("#score").contains("2 moves") && !back.has("#answer"));
}

#[test]
fn a_lost_game_says_so_when_it_is_reopened_and_check_keeps_the_way_back() {
    let site = Site::start();
    let browser = site.browser();
    browser.get(TRAP).type_line("bunny carrot");
    let reopened = browser.get(TRAP);
    assert!(reopened.title().contains("can no longer be won"), "{}", reopened.title());
    assert!(reopened.has("#rewind"));
    let located = reopened.click("Check").click("Show where");
    assert!(located.has("#rewind"));
    assert!(
        located.click("Check").click("Go back").status().starts_with("Back where it can be won")
    );
}

#[test]
fn the_page_says_its_own_puzzle() {
    let site = Site::start();
    let page = site.browser().get(ORIGINAL);
    let overview = page.text("#overview");
    for fact in [
        "the dog at the tree and the two bunnies at the house and the boat",
        "The goal is the dog at the bone and the two bunnies at the carrot",
        "one way, carrot to tree",
        "Open for now: house and boat, needs somebody at the tree",
    ] {
        assert!(overview.contains(fact), "{fact}: {overview}");
    }
    assert!(overview.split(' ').count() < 120, "{overview}");
    assert!(page.press("d4-5").text("#overview").starts_with("You have the dog at the well"));
}

#[test]
fn each_animal_is_drawn_once_and_a_gate_has_the_colour_and_picture_of_its_place() {
    let site = Site::start();
    let page = site.browser().get(ORIGINAL);
    let faces = ["dog", "bunny"].map(|kind| page.count(&format!(".map image[href*='/{kind}.']")));
    assert_eq!(faces, [1, 2]);
    for hue in 0..4 {
        let place = page.attr(&format!(".clearing.hue-{hue} + image"), "href");
        let signs = page.attrs(&format!(".gate .hue-{hue} image"), "href");
        assert!(!signs.is_empty() && signs.iter().all(|sign| *sign == place), "{place}: {signs:?}");
    }
}

#[test]
fn the_tree_is_under_every_address_that_shows_a_board() {
    let site = Site::start();
    let browser = site.browser();
    assert!(browser.get("/dogbunny/tree").url.ends_with("/dogbunny/levels/1/tree"));
    assert_eq!(browser.get("/dogbunny/tree?at=1").text("#position h2"), "Position 1");
    browser.get(ORIGINAL).press("d4-5");
    assert!(browser.get("/play/tree").url.ends_with("/dogbunny/levels/40/tree"));
    assert_eq!(browser.get("/daily/tree").code, 403);
    let withheld = browser.get("/dogbunny/daily/tree");
    assert!(withheld.text("main").contains("once you have solved it"));
    assert!(browser.get("/cats/daily/answer").text("main").contains("The answer opens once"));
}

#[test]
fn without_the_warning_only_check_and_hint_tell_of_a_dead_end() {
    let site = Site::start();
    let browser = site.browser();
    browser.get("/settings").fill(&[("dead-ends", "off")], "Save settings");
    let lost = browser.get(TRAP).type_line("bunny carrot");
    assert!(!lost.status().contains("no longer") && !lost.has("#answer"), "{}", lost.status());
    assert!(lost.click("Check").status().contains("can no longer be won"));
    assert!(lost.reload().solve_by_hints().is_solved());
}

#[test]
fn the_state_tree_has_every_position_and_the_way_to_each() {
    let site = Site::start();
    let browser = site.browser();
    let tree = browser.get(ORIGINAL).follow("State tree (spoiler)");
    let counts = [".tree button", ".tree .dead", ".tree circle.best", "details li button"]
        .map(|s| tree.count(s));
    assert_eq!(counts, [150, 12, 27, 150]);
    let goal = tree.submit_with(".tree g:has(circle[r='10']) button");
    assert_eq!(goal.count("#way li"), 26);
    assert_eq!(browser.get(&format!("{ORIGINAL}/tree?at=150")).code, 404);
}

#[test]
fn the_tree_of_todays_daily_opens_once_it_is_solved() {
    let site = Site::start();
    let browser = site.browser();
    let page = browser.get("/dogbunny/daily");
    let tree = format!("{}/tree", page.attr("#board", "action"));
    assert!(!page.text("#more").contains("State tree"));
    assert_eq!(browser.get(&tree).code, 403);
    assert!(page.type_line(&winning_phrases(&page).join(", ")).is_solved());
    assert_eq!(browser.get(&tree).code, 200);
}

#[test]
fn the_largest_puzzle_is_light_plays_without_cookies_and_has_its_tree_summarised() {
    let site = Site::start();
    let path = path_of("dogbunny", &largest());
    let page = site.browser_refusing_cookies().get(&path);
    assert!(page.gzipped_size() <= 25_000, "{} bytes", page.gzipped_size());
    assert!(page.solve_by_hints().is_solved());
    let tree = site.browser().get(&format!("{path}/tree?at=3000"));
    assert!(tree.text("main").contains("the rest counted") && tree.has(".tree .chosen"));
    assert!(tree.count(".tree button") < 1000);
}

#[test]
fn a_hint_at_a_dead_end_costs_no_more_moves_than_going_back() {
    let site = Site::start();
    let map = r#"{"nodes": ["house", "well", "tree", "bone", "tent"],
        "edges": [{"a": "house", "b": "well"}, {"a": "well", "b": "tree", "two_way": false},
            {"a": "tree", "b": "tent"}, {"a": "well", "b": "bone"}],
        "start": {"dog": "house", "bunnies": []}, "goal": {"dog": "bone", "bunnies": []}}"#;
    let path = crate::harness::path_of("dogbunny", map);
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let lines = ["dog well", "dog tree", "dog tent", "apply"];
        let back = lines.iter().fold(browser.get(&path), |page, line| page.type_line(line));
        assert_eq!(back.type_line("par").status(), "Par is 2. You have made 1 move.");
        assert!(back.type_line("dog bone").is_solved());
    }
}
