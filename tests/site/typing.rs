//! The typed commands that every game shares, and the styles of speech.

use crate::harness::{Page, Site, path_of};

fn cats(site: &Site) -> Page {
    site.browser().get(&path_of("cats", "AABBB/CDDBB/CEDBD/CEDDD/CEEDD"))
}

/// Types each line in turn, and checks what is said to it.
fn converse(mut page: Page, lines: &[(&str, &str)]) -> Page {
    for (line, expected) in lines {
        page = page.type_line(line);
        assert_eq!(page.status(), *expected, "{line}");
    }
    page
}

#[test]
fn several_steps_are_undone_at_once_and_the_history_follows() {
    let site = Site::start();
    converse(
        cats(&site),
        &[
            ("history", "No moves yet."),
            ("b1", "Cat placed at B1. 1 of 5 cats."),
            ("x e5", "Crossed E5."),
            ("d2", "Cat placed at D2. 2 of 5 cats."),
            ("undo 2", "Undone 2 steps: Cat placed at D2. Crossed E5. 1 of 5 cats."),
            ("history", "Your one step. Cat placed at B1."),
            ("redo 9", "Redone 2 steps: Cat placed at D2. Crossed E5. 2 of 5 cats."),
            ("redo 2", "Nothing to redo."),
            ("par", "This puzzle has no par. You have made 3 moves."),
        ],
    );
}

#[test]
fn repeat_says_the_last_answer_again_even_after_a_refusal() {
    let site = Site::start();
    let page = converse(
        cats(&site),
        &[
            ("b1", "Cat placed at B1. 1 of 5 cats."),
            ("repeat", "Cat placed at B1. 1 of 5 cats."),
            ("e5?", "E5: empty, red."),
            ("zzz", "“zzz” is not a word here. Type “help” for the commands. Nothing changed."),
            ("repeat", "E5: empty, red."),
        ],
    );
    let hint = page.type_line("hint");
    assert_eq!(hint.type_line("say again").status(), hint.status());
}

#[test]
fn a_typed_style_is_kept_with_or_without_cookies() {
    let site = Site::start();
    let path = path_of("cats", "AABBB/CDDBB/CEDBD/CEDDD/CEEDD");
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let page = converse(
            browser.get(&path),
            &[
                ("brief", "Brief answers."),
                ("b1", "Placed B1."),
                ("nato", "NATO letters on."),
                ("d2", "Placed Delta 2."),
            ],
        );
        assert_eq!(page.label("D2"), "cat, yellow, Delta 2");
        let page = page.type_line("braille").type_line("board");
        assert!(page.status().starts_with("1 a-a@b-b-b-"), "{}", page.status());
        assert!(page.count("#status br") >= 5);
        converse(page, &[("a3", "A3 now cat."), ("full", "Full answers.")]);
    }
}

#[test]
fn every_game_answers_the_shared_questions() {
    let site = Site::start();
    for game in ["cats", "network", "logic", "dogbunny"] {
        let mut page = site.browser().get(&format!("/{game}/levels/2"));
        let mut answers = vec![page.status()];
        for line in ["board", "rules", "history", "time", "par"] {
            page = page.type_line(line);
            assert!(
                page.code == 200 && !answers.contains(&page.status()),
                "{game}, {line}: {}",
                page.status()
            );
            answers.push(page.status());
        }
        assert_eq!(page.attr("#board [name=rev]", "value"), "0");
    }
}

#[test]
fn next_clue_goes_through_those_not_ticked_and_chooses_each() {
    let site = Site::start();
    let mut page = site.browser().get("/logic/levels/12").type_line("tick 2");
    for number in [1, 3] {
        page = page.type_line("next clue");
        assert!(page.status().starts_with(&format!("Clue {number}:")), "{}", page.status());
        assert_eq!(page.attr("[name=viewpoint][checked]", "id"), format!("choose{number}"));
    }
    assert_eq!(page.type_line("tick").status(), "Ticked clue 3.");
}

#[test]
fn a_walk_of_several_paths_is_told_with_its_route() {
    let site = Site::start();
    let map = r#"{"nodes": ["house", "well", "tree", "bone"],
        "edges": [{"a": "house", "b": "well"}, {"a": "well", "b": "tree"}, {"a": "tree", "b": "bone"}],
        "start": {"dog": "house", "bunnies": []}, "goal": {"dog": "bone", "bunnies": []}}"#;
    let page = site.browser().get(&path_of("dogbunny", map));
    converse(page, &[("dog well tree", "Moved dog from house to tree. Route: dog well, tree.")]);
}

#[test]
fn a_correction_replaces_the_last_move_in_one_step_and_only_straight_after_it() {
    let site = Site::start();
    let path = path_of("cats", "AABBB/CDDBB/CEDBD/CEDDD/CEEDD");
    let unclear = "It is not clear which move that corrects. Type “e1” to make it, or “undo” first. Nothing changed.";
    for browser in [site.browser(), site.browser_refusing_cookies()] {
        let page = converse(
            browser.get(&path),
            &[
                ("b2", "Cat placed at B2. 1 of 5 cats."),
                (
                    "sorry, c3",
                    "Corrected. Undone: Cat placed at B2. Instead: Cat placed at C3. 1 of 5 cats.",
                ),
                (
                    "no, I meant d4",
                    "Corrected. Undone: Cat placed at C3. Instead: Cat placed at D4. 1 of 5 cats.",
                ),
                ("zz9", "“zz9” is not a word here. Type “help” for the commands. Nothing changed."),
                ("sorry, e1", unclear),
                ("read a1", "A1: empty, blue."),
                ("sorry, e1", "E1: empty, yellow."),
                ("maybe a1", "A1: empty, blue. Nothing changed."),
                ("undo", "Undone: Cat placed at D4. 0 of 5 cats."),
            ],
        );
        assert_eq!(page.type_line("undo").status(), "Nothing to undo.");
    }
}

#[test]
fn moves_are_told_in_their_order_and_undo_names_the_move_that_it_took_back() {
    let site = Site::start();
    let map = r#"{"nodes": ["house", "well", "tree", "bone"],
        "edges": [{"a": "house", "b": "well"}, {"a": "tree", "b": "bone"}],
        "start": {"dog": "house", "bunnies": ["tree"]}, "goal": {"dog": "bone", "bunnies": ["well"]}}"#;
    let told = "Moved bunny from tree to bone. Moved dog from house to well.";
    converse(
        site.browser().get(&path_of("dogbunny", map)),
        &[
            ("bunny bone then dog well", told),
            ("undo", &format!("Undone: {told}")),
            ("redo", &format!("Redone: {told}")),
        ],
    );
    let network = site.browser().get(&path_of("network", "┌┐│╴/├─┐╷/╵┬┘│/╶┘╶┘"));
    let undone = network.type_line("d1 left").type_line("undo").status();
    assert!(undone.starts_with("Undone: Turned D1 left. D1 now points west."), "{undone}");
}
