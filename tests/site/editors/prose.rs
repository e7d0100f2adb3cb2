//! Logic puzzles in English, from the paste to play.

use super::{assert_exports_paste_back, blank, exports, pasted};
use crate::harness::{Page, Site};

const FAIR: &str = "Three friends went to the fair.\nnames: Ann, Bo and Cy\nprizes: kite, yo-yo and drum\n\
    spent: $5, $15, $10\n1. Ann spent $5 more than the kite's winner.\n2. Bo is as thrifty as can be.\n\
    3. Cy won the drum.";

fn stuck(site: &Site, game: &str, puzzle: &str) -> Page {
    let door =
        site.browser().get(&format!("/{game}/rules")).follow("Stuck on a puzzle from elsewhere?");
    door.fill(&[("puzzle", puzzle)], "Check puzzle")
}

#[test]
fn a_pasted_puzzle_is_completed_confirmed_and_played_in_its_own_words() {
    let site = Site::start();
    let page = stuck(&site, "logic", FAIR);
    assert!(page.status().contains("1 sentence could not be read"), "{}", page.status());
    assert!(page.text("#unread-1").starts_with("Bo is as thrifty as can be. Not read:"));
    assert!(page.text("#clue-1").ends_with("Read as: kite comes directly before Ann."));
    assert!(!page.text("#verdict").contains("solution") && !page.has("#try"));
    let dropped = stuck(&site, "logic", FAIR).click("Drop");
    assert!(dropped.text("#verdict").contains("look at the reading of clues 1 and 2"));

    let page = page.click("Supply").fill(&[("a", "B2"), ("b", "A1")], "Use this reading");
    assert_eq!(
        page.text("#clue-2"),
        "Bo is as thrifty as can be. (That is: Bo goes with $5.) Read as: Bo goes with $5."
    );
    assert!(
        page.status().ends_with("Exactly one solution.")
            && !page.text("#verdict").contains("yo-yo")
    );

    let board = page.click("Play with hints");
    assert!(board.text("#clues").contains("Three friends went to the fair."));
    assert_eq!(board.text("#clue1-words"), "Ann spent $5 more than the kite's winner.");
    let hint = board.click("Hint").text("#answer");
    assert!(
        ["kite's winner", "thrifty", "won the drum"].iter().any(|words| hint.contains(words)),
        "{hint}"
    );
    assert!(board.reload().solve_by_hints().is_solved());
    assert!(!site.browser().get("/gallery").has(".works h2"));

    let editor = board.reload().follow("Back to the editor").click("Edit it, and see the answer");
    assert!(exports(&editor).iter().all(|text| text.contains("Cy won the drum.")));
    assert_exports_paste_back(&site, "logic", &editor);
}

#[test]
fn an_unread_sentence_holds_back_play_and_publishing_until_it_is_dropped() {
    let site = Site::start();
    let page = pasted(&site, "logic", FAIR);
    for button in ["Play-test", "Publish"] {
        let refused = page.click(button);
        assert!(refused.code == 422 && refused.status().contains("could not be read"));
    }
    assert!(page.click("Drop").click("Play-test").has("#clues"));
}

#[test]
fn a_clue_is_typed_corrected_and_follows_its_items_new_names() {
    let site = Site::start();
    let page = blank(&site, "logic").type_line("Ann sits next to the fig eater");
    assert!(page.text("#reply").starts_with("Clue 1 added: Ann comes directly before or"));
    let refused = page.type_line("Ann sits opposite Bo");
    assert_eq!(
        (refused.code, refused.attr("#command", "value")),
        (422, "Ann sits opposite Bo".into())
    );
    assert!(refused.text("#reply").contains("“opposite”"));

    let page = page.click("Correct");
    assert_eq!(page.attrs(".menus [checked]", "value"), ["B1", "C2", "1"]);
    let page = page.type_line("Ann is directly left of the fig");
    let page = page.fill(&[("items-2", "Anya\nBo\nCy")], "Save the words");
    assert_eq!(
        page.text("#clue-1"),
        "Anya is directly left of the fig. Read as: Anya comes directly before fig."
    );
    assert!(page.type_line("remove 1").text("#reply").starts_with("Clue 1 removed"));
}

#[test]
fn a_typed_question_is_not_added_as_a_clue() {
    let site = Site::start();
    for line in ["does Bo have the fig", "Bo has the fig?", "is Bo next to Ann"] {
        let page = blank(&site, "logic").type_line(line);
        assert!(page.text("#reply").contains("it is a question") && !page.has("#clue-1"), "{line}");
    }
}

#[test]
fn every_other_game_has_the_same_door_and_keeps_the_answer_out_of_sight() {
    let site = Site::start();
    for game in ["cats", "network", "dogbunny"] {
        let page = stuck(&site, game, &format!("https://example.org/{game}/levels/3"));
        // Cats offers its brushes, on a board with only the cats that it starts with.
        assert_eq!(page.has("button[name=cell]"), game == "cats");
        let starters = site
            .browser()
            .get(&format!("/{game}/levels/3"))
            .count("#board.cats [data-v='2'], #board .cats [data-v='2']");
        assert_eq!(page.count(".cats [data-v='2']"), starters);
        assert!(!page.has(".tree, #exports"), "{game}");
        assert!(page.click("Play with hints").solve_by_hints().is_solved(), "{game}");
    }
}

#[test]
fn a_sentence_that_new_words_make_false_gives_way_and_none_is_garbled() {
    let site = Site::start();
    let text = "bakers: Al, Bo, Cy\ncakes: lemon, nut, fig\ntimes: 30 minutes, 40 minutes, 50 minutes\n\
        1. Al took 10 minutes longer than Bo.\n2. Cy baked the lemon cake.\n3. Cy took longer than Bo.";
    let words = [
        ("items-1", "30 minutes\n45 minutes\n60 minutes"),
        ("items-3", "lemon cake\nnut cake\nfig cake"),
    ];
    let page = pasted(&site, "logic", text).fill(&words, "Save the words");
    assert!(page.status().contains("replace yours in clue 1,"), "{}", page.status());
    assert_eq!(page.text("#clue-1"), "Bo comes directly before Al.");
    assert!(page.text("#clue-2").starts_with("Cy baked the lemon cake. Read as"));
    assert!(page.text("#clue-3").starts_with("Cy took longer than Bo. Read as"));
}

#[test]
fn a_paste_with_no_solution_offers_no_hints() {
    let text = "name: Al, Bo\npet: cat, dog\n1. Al has the cat.\n2. Bo has the cat.";
    let site = Site::start();
    let page = stuck(&site, "logic", text);
    assert!(!page.has("#try") && page.text("#verdict").contains("Hints need a solution"));
    assert!(page.click("Remove").has("#try"));
}

#[test]
fn a_grid_that_gives_no_count_of_stars_is_given_one_before_play() {
    let rows =
        "AAABBCCCC/AABBBCCCC/DDBBBCCCE/DDBBBCEEE/DDBBBFEEE/DDGGGFEEE/DDGGGFEEH/HHGHHHHHH/HHHHIIIHH";
    let site = Site::start();
    let page = stuck(&site, "cats", rows);
    assert_eq!(page.attr("[name=stars][checked]", "value"), "2");
    assert!(page.text("#verdict").contains("read as a 2-star Star Battle board"));
    let page = stuck(&site, "cats", &format!("1 star\n{rows}"));
    assert!(page.text("#stage").contains("newspapers print two"));
    let too_many = page.fill(&[("stars", "3")], "Set cats");
    assert!(too_many.status().contains("a size of 12 or more") && !too_many.has("#try"));
    let page = too_many.fill(&[("stars", "2")], "Set cats");
    assert!(page.status().ends_with("Exactly one solution."), "{}", page.status());
    assert!(page.click("Play with hints").status().starts_with("Two cats in each row"));
}

#[test]
fn the_link_of_a_drill_or_a_practice_board_can_be_pasted() {
    let site = Site::start();
    for path in ["/cats/tips/seatings/drill", "/cats/tips/seatings/practice"] {
        let page = stuck(&site, "cats", &site.browser().get(path).url);
        assert_eq!(page.attr("[name=stars][checked]", "value"), "2", "{path}");
    }
}

#[test]
fn a_question_holds_back_play_and_is_answered_once_by_a_button_or_a_line() {
    let text = "name: Al, Bo, Cy\npet: cat, dog, eel\n1. Al is terrified of dogs.\n\
        2. Bo is terrified of dogs.\n3. Al has the cat.";
    let site = Site::start();
    let page = stuck(&site, "logic", text);
    assert!(
        page.status().contains("1 question to answer. Does “is terrified of” mean")
            && !page.has("#try")
    );
    let page = page.click("They do not");
    assert!(page.status().ends_with("Exactly one solution."), "{}", page.status());
    assert!(page.text("#clue-2").starts_with("Bo is terrified of dogs."));
    assert!(page.click("Play with hints").solve_by_hints().is_solved());

    let page = pasted(&site, "logic", text);
    assert_eq!(page.click("Publish").code, 422);
    assert!(!page.type_line("apart").has("#questions"));
}

#[test]
fn a_player_reads_a_corrected_clue_as_it_is_judged() {
    let site = Site::start();
    let fig = || blank(&site, "logic").type_line("Bo has the fig").click("Correct");
    for page in [
        fig().type_line("Bo has the pie"),
        fig().fill(&[("a", "B2"), ("b", "C3")], "Use this reading"),
    ] {
        let words = page.click("Play-test").text("#clue1-words");
        assert!(words.contains("pie") && !words.contains("fig"), "{words}");
    }
}

/// The command line is timed, since the server reads at a low priority and so waits on a busy machine.
#[test]
fn the_longest_pastes_are_answered_at_once() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    for (start, repeated) in
        [("x = [", "\\\""), ("x = [", "\\'"), ("", "a,b "), ("a: b, c\n", "same: b, b\n")]
    {
        for game in ["cats", "network", "logic", "dogbunny"] {
            let text = start.to_owned() + &repeated.repeat(200_000 / repeated.len());
            let began = std::time::Instant::now();
            let mut command = Command::new(env!("CARGO_BIN_EXE_pawzles"));
            let mut check = command
                .args(["check", game])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            check.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
            assert_eq!(check.wait().unwrap().code(), Some(1), "{game} {repeated}");
            assert!(began.elapsed().as_secs() < 5, "{game} {repeated}");
        }
    }
}
