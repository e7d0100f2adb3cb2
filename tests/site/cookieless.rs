//! The same game without cookies.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::cats::{BOARD, solution};
use crate::harness::{Page, Site};
use crate::packs::{join, names, start};

/// What the board shows, in any game.
fn board(page: &Page) -> (Vec<String>, bool) {
    (page.labels(), page.is_solved())
}

/// The fields of one action that the page offers.
fn any_action(page: &Page, rng: &mut ChaCha8Rng) -> Vec<(&'static str, String)> {
    let cells = page.attrs("button[name=cell]", "value");
    let controls = [
        "undo",
        "undo",
        "undo",
        "redo",
        "redo",
        "suppose",
        "keep-supposed",
        "take-back",
        "rule-out",
        "apply",
        "restart",
    ];
    let tools = page.attrs("input[name=tool]", "value");
    match rng.random_range(0..10) {
        0..5 if !cells.is_empty() => {
            let tool = (!tools.is_empty())
                .then(|| ("tool", tools[rng.random_range(0..tools.len())].clone()));
            tool.into_iter()
                .chain([("cell", cells[rng.random_range(0..cells.len())].clone())])
                .collect()
        }
        5 if page.url.starts_with("/cats") => {
            vec![("command", format!("cross row {}", rng.random_range(1..=7)))]
        }
        _ => vec![("action", controls[rng.random_range(0..controls.len())].to_owned())],
    }
}

fn act(page: &Page, fields: &[(&str, String)]) -> Page {
    let fields: Vec<(&str, &str)> =
        fields.iter().map(|(name, value)| (*name, value.as_str())).collect();
    let answer = page.send(&fields, &[]);
    assert!(answer.code == 303 || fields[0].0 == "command", "{fields:?}: {}", answer.status());
    answer.header("location").map(|next| page.browser.get(next)).unwrap_or(answer)
}

#[test]
fn a_run_of_actions_gives_the_same_boards_with_cookies_and_without() {
    let (site, mut limits_met) = (Site::start(), 0);
    for (game, seed) in site.games().iter().flat_map(|game| (0..2).map(move |seed| (game, seed))) {
        let (mut rng, path) = (ChaCha8Rng::seed_from_u64(seed), format!("/{game}/levels/25"));
        let (mut saved, mut in_url) =
            (site.browser().get(&path), site.browser_refusing_cookies().get(&path));
        let mut undos_to_come = 0;
        for step in 0..110 {
            // Now and then a long run of Undo, which meets the limit of a URL.
            undos_to_come = if step % 50 == 49 { 12 } else { 0.max(undos_to_come - 1) };
            let action = if undos_to_come > 0 {
                vec![("action", "undo".to_owned())]
            } else {
                any_action(&saved, &mut rng)
            };
            let before = board(&in_url);
            in_url = act(&in_url, &action);
            if action[0].1 == "undo" && in_url.status().contains("Nothing to undo.") {
                assert_eq!(board(&in_url), before);
                limits_met += 1;
                continue;
            }
            saved = act(&saved, &action);
            assert_eq!(
                board(&in_url),
                board(&saved),
                "{game}, seed {seed}, step {step}: {action:?}"
            );
        }
    }
    assert!(limits_met > 0);
}

#[test]
fn past_the_limit_of_a_url_undo_says_so_and_redo_brings_everything_back() {
    let site = Site::start();
    for opening in ["status", "suppose"] {
        let page = site.browser_refusing_cookies().get("/cats/daily/2026-12-06").type_line(opening);
        let page = page.type_line(&solution(&page)[6..].join(" "));
        let full = (1..=6).fold(page, |page, row| page.type_line(&format!("cross row {row}")));
        let undone = (0..8).fold(full.reload(), |page, _| page.type_line("undo"));
        assert_eq!(
            (
                &undone.status()[..16],
                undone.count("button[aria-label^=cat], button[aria-label^='supposed cat']")
            ),
            ("Nothing to undo.", 3)
        );
        assert_eq!((0..8).fold(undone, |page, _| page.type_line("redo")).labels(), full.labels());
    }
}

#[test]
fn settings_and_the_kind_of_puzzle_follow_every_link() {
    let site = Site::start();
    let settings = site.browser_refusing_cookies().get(BOARD).follow("Settings");
    let board = settings.fill(&[("theme", "dark")], "Save settings").follow("Back to your puzzle");
    let ordered = board.fill(&[("size", "9"), ("difficulty", "easy")], "New puzzle");
    let solved = ordered.type_line(&solution(&ordered).join(" "));
    let next = solved.follow("Next puzzle");
    assert_eq!((next.text("h1 small").as_str(), next.theme()), ("9×9, easy", "dark"));
    for link in solved.attrs("a[href^='/']:not([rel=bookmark])", "href") {
        let page = solved.browser.get(&link);
        assert!(page.theme() == "dark" && page.has("a[href*='o=']"), "{link}");
    }
    assert!(
        !solved.attr("a[rel=bookmark]", "href").contains('?')
            && !solved.text("#share").contains("o=")
    );
}

#[test]
fn nobody_stays_in_a_pack_that_they_are_told_they_are_not_in() {
    let site = Site::start();
    let pack = start(&site.browser(), "Family", "Ann");
    assert_eq!(join(&site.browser_refusing_cookies(), &pack, "Bo").code, 403);
    assert_eq!(start(&site.browser_refusing_cookies(), "Other", "Cy").code, 403);
    assert_eq!(
        (names(&pack), site.rows("packs"), site.rows("players")),
        (vec!["Ann".to_owned()], 1, 1)
    );
}
