//! What must hold in every game.

use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, hint, order};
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
