//! What must hold in every game.

use std::fmt::Write;

use super::cats::Cats;
use super::dogbunny::Dogbunny;
use super::logic::Logic;
use super::network::Network;
use crate::puzzle::budget::Budget;
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::hint::Hint;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Difficulty, Game, Rng, Rules, Tutor, testing, tutor};
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

fn first_puzzle<G: Game>() -> G::Puzzle {
    generation::generate::<G>(&generation::recipe::<G>(&G::MENU.first_request()).unwrap(), "1")
        .unwrap()
}

#[test]
fn par_headway_and_check_follow_the_position() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let puzzle = first_puzzle::<G>();
            let (study, start) = (G::study(&puzzle), G::start(&puzzle));
            let steps = tutor::walkthrough::<G>(&puzzle, &study);
            let (halfway, _) = &steps[steps.len() / 2];
            let solved = G::solution(&puzzle, &study, &start).unwrap();
            assert!(G::hint(&puzzle, &study, &solved, &Settings::default()).is_none());

            assert!(!G::review(&puzzle, &study, &start).is_help, "{}", G::NAME);
            assert!(G::review(&puzzle, &study, halfway).is_help, "{}", G::NAME);

            let pars = [&start, halfway, &solved].map(|from| G::par(&puzzle, &study, from));
            let headways = [&start, halfway, &solved].map(|marks| G::headway(&puzzle, marks));
            let par_falls = pars[0] > pars[1] && pars[1] > pars[2] && pars[2] == Some(0);
            let headway_rises = headways[0] == 0 && headways[2] > 0;
            assert!(par_falls || pars == [None; 3], "{}: {pars:?}", G::NAME);
            assert!(headway_rises || G::TOOLS.is_empty(), "{}: {headways:?}", G::NAME);
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn past_the_budget_hints_say_so_and_still_finish() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let expert =
                PuzzleRequest { difficulty: Some(Difficulty::Expert), ..PuzzleRequest::default() };
            testing::assert_hints_finish_with_no_budget::<G>(&testing::generated::<G>(
                &expert, "1",
            ));
        }
    }
    registry::each_game(&mut Test);
}

/// Marks that fit a solution which the study has not listed, so that only a search can tell.
fn assert_unsure_without_a_search<G: Game>(text: &str, typed: &str) {
    let (puzzle, settings) = (G::parse(text).unwrap(), Settings::default());
    let (study, start) = (G::study(&puzzle), G::start(&puzzle));
    let Ok(Line::Typed(Typed::Move(changes))) = read_line::<G>(&puzzle, &start, typed, &settings)
    else {
        panic!("{typed} is no move");
    };
    let marks = start.after(&changes);
    let searched = tutor::fit::<G>(&puzzle, &study, &marks).unwrap();
    assert!(searched.is_sure && searched.wrong.is_empty(), "{}", G::NAME);
    let cut_short = G::fit(&puzzle, &study, &marks, &mut Budget::new(0)).unwrap();
    assert!(!cut_short.is_sure && !cut_short.wrong.is_empty(), "{}", G::NAME);
    let hint = G::mistake(&puzzle, &study, &marks, &cut_short, None);
    assert!(hint.nudge.contains("may be wrong") && hint.reason.contains("too long"), "{hint:?}");
}

#[test]
fn a_mark_is_not_called_wrong_by_a_search_that_gave_up() {
    let stripes: Vec<String> = ('A'..='L').map(|letter| letter.to_string().repeat(12)).collect();
    assert_unsure_without_a_search::<Cats>(&stripes.join("\n"), "l1, j2, h3, f4, d5");
    assert_unsure_without_a_search::<Logic>("a: 1, 2, 3, 4\nb: w, x, y, z", "w is 2, y is 3");
}

#[test]
fn cats_boards_that_the_search_gives_up_on_are_proved_impossible() {
    for puzzle in testing::cases::<Cats>(include_str!("../../tests/cases/slow-cats.jsonl")) {
        let study = Cats::study(&puzzle);
        assert_eq!(Cats::analyse(&puzzle, &study).headline(), "No solution.");
        assert!(tutor::walkthrough::<Cats>(&puzzle, &study).is_empty());
    }
}

#[test]
fn a_logic_line_that_repeats_its_items_makes_one_mark() {
    let line = format!("{}= {}", "b1 ".repeat(330), "a1 ".repeat(330));
    for puzzle in testing::cases::<Logic>(include_str!("../../tests/cases/slow-logic.jsonl")) {
        let read = read_line::<Logic>(&puzzle, &Logic::start(&puzzle), &line, &Settings::default());
        assert!(matches!(read, Ok(Line::Typed(Typed::Move(changes))) if changes.len() == 1));
    }
}

/// A saved attempt names a technique by its place in the list, so a new one must go at the end.
#[test]
fn techniques_keep_their_stored_order() {
    fn slugs<G: Tutor>() -> String {
        G::TECHNIQUES.iter().map(|technique| technique.slug).collect::<Vec<_>>().join(" ")
    }
    assert_eq!(
        slugs::<Cats>(),
        "shadow last-cell one-line squeeze groups blocks two-cats crossing-lines trial seatings \
         block-cover crowding undercounting overcounting line-pairs leftovers joint-seatings \
         joint-leftovers knock-on"
    );
    assert_eq!(slugs::<Dogbunny>(), "home hold clear detour traps backward");
    assert_eq!(
        slugs::<Logic>(),
        "reading last-cell carrying order either-or nothing-in-common two-for-two trial"
    );
    assert_eq!(slugs::<Network>(), "border neighbour ends sure-edge loop island dead-end trial");
}

fn write_hint(text: &mut String, hint: &Hint) {
    let Hint { technique, nudge, reason, chain, .. } = hint;
    writeln!(text, "{}: {nudge} | {reason}", technique.name).unwrap();
    chain.iter().for_each(|link| writeln!(text, "    {link}").unwrap());
}

#[test]
fn hints_and_checks_read_as_in_the_snapshots() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let (mut text, mut rng) = (String::new(), Rng::from_text("snapshot"));
            for puzzle in testing::samples::<G>() {
                let study = G::study(&puzzle);
                writeln!(text, "# {}", G::encode(&puzzle).unwrap()).unwrap();
                for (_, hint) in tutor::walkthrough::<G>(&puzzle, &study) {
                    write_hint(&mut text, &hint);
                }
                for marks_made in [2, 5, 20] {
                    let marks = testing::random_position::<G>(&puzzle, marks_made, &mut rng);
                    let review = G::review(&puzzle, &study, &marks);
                    let whereabouts = review.whereabouts.unwrap_or_default();
                    writeln!(text, "## {} [{whereabouts}]", review.verdict).unwrap();
                    if let Some(hint) = G::hint(&puzzle, &study, &marks, &G::teaching_settings()) {
                        write_hint(&mut text, &hint);
                    }
                }
            }
            testing::assert_snapshot(&format!("{}-hints.txt", G::SLUG), &text);
        }
    }
    registry::each_game(&mut Test);
}
