//! What must hold in every game.

use std::fmt::Write;

use crate::puzzle::hint::Hint;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, Rng, hint, order, testing};
use crate::registry::{self, Visitor};
use crate::templates::editors::Editor;

fn first_puzzle<G: Game>() -> G::Puzzle {
    order::fill::<G>(&order::recipe::<G>(&G::first_order()).unwrap(), "1").unwrap()
}

#[test]
fn par_headway_and_check_follow_the_position() {
    struct Test;
    impl Visitor for Test {
        fn visit<G: Editor>(&mut self) {
            let puzzle = first_puzzle::<G>();
            let (study, start) = (G::study(&puzzle), G::start(&puzzle));
            let steps = hint::walkthrough::<G>(&puzzle, &study);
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

fn write_hint(text: &mut String, hint: &Hint) {
    let Hint { technique, nudge, reason, chain, .. } = hint;
    writeln!(text, "{}: {nudge} | {reason}", technique.name).unwrap();
    chain.iter().for_each(|link| writeln!(text, "    {link}").unwrap());
}

#[test]
fn hints_and_checks_read_as_in_the_snapshots() {
    struct Test;
    impl Visitor for Test {
        fn visit<G: Editor>(&mut self) {
            let (mut text, mut rng) = (String::new(), Rng::from_text("snapshot"));
            for puzzle in testing::samples::<G>() {
                let study = G::study(&puzzle);
                writeln!(text, "# {}", G::encode(&puzzle).unwrap()).unwrap();
                for (_, hint) in hint::walkthrough::<G>(&puzzle, &study) {
                    write_hint(&mut text, &hint);
                }
                for marks_made in [2, 5, 20] {
                    let marks = testing::random_position::<G>(&puzzle, marks_made, &mut rng);
                    let review = G::review(&puzzle, &study, &marks);
                    let whereabouts = review.whereabouts.unwrap_or_default();
                    writeln!(text, "## {} [{whereabouts}]", review.verdict).unwrap();
                    if let Some(hint) = G::hint(&puzzle, &study, &marks, &Settings::default()) {
                        write_hint(&mut text, &hint);
                    }
                }
            }
            testing::assert_snapshot(&format!("{}-hints.txt", G::SLUG), &text);
        }
    }
    registry::each_game(&mut Test);
}
