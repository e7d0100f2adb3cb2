//! "Make it unique": as few added clues as a short search can find.

use crate::games::logic::generator;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Fact, Matching};
use crate::games::logic::solver::counter;
use crate::games::logic::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::Repair;
use crate::puzzle::{Rng, words};

const BUDGET: u64 = 60_000_000;
const ATTEMPTS: usize = 12;
/// More clues than this are not quoted one by one, nor worth another attempt.
const A_FEW: usize = 4;

pub fn make_unique(puzzle: &Puzzle, study: &Study) -> Option<Repair<Puzzle>> {
    let [first, second] = study.examples.as_slice() else { return None };
    let (mut rng, mut budget) = (Rng::from_text("repair"), Budget::new(BUDGET));
    let mut best = generator::finishing_clues(puzzle, first, &mut rng, &mut budget)?;
    for solution in [second, first].into_iter().cycle().take(ATTEMPTS) {
        if !(2..=2 * A_FEW).contains(&best.len()) {
            break;
        }
        let found = generator::finishing_clues(puzzle, solution, &mut rng, &mut budget);
        best = found.filter(|clues| clues.len() < best.len()).unwrap_or(best);
    }
    if (2..=A_FEW).contains(&best.len()) {
        best = one_plain_clue(puzzle, first, second, &mut budget).map_or(best, |clue| vec![clue]);
    }
    let mut setup = puzzle.setup();
    for clue in &best {
        setup.clues.push(setup.written(clue, None));
    }
    Some(Repair { puzzle: Puzzle::new(&setup).ok()?, said: proposal(puzzle, &best) })
}

/// A match on which two solutions differ, and which leaves only one.
fn one_plain_clue(
    puzzle: &Puzzle,
    first: &Matching,
    second: &Matching,
    budget: &mut Budget,
) -> Option<Clue> {
    let facts = puzzle.size().cells().map(|(row, column)| Fact::yes(row, column));
    let telling = facts.filter(|fact| fact.fits(first) != fact.fits(second));
    telling.map(|fact| Clue::Same(fact.subject, fact.object)).find(|clue| {
        let clues = [puzzle.clues(), std::slice::from_ref(clue)].concat();
        counter::count(puzzle.size(), &clues, 2, budget).count.is_unique()
    })
}

fn proposal(puzzle: &Puzzle, added: &[Clue]) -> String {
    let quoted: Vec<String> =
        added.iter().take(A_FEW).map(|clue| format!("“{}”", puzzle.sentence(clue))).collect();
    let (count, quoted) = (words::spelled(added.len()), quoted.join(" "));
    match added.len() {
        1 => format!("Add the clue {quoted}"),
        2..=A_FEW => format!("Add {count} clues: {quoted}"),
        _ => format!("Add {count} clues, which begin: {quoted}"),
    }
}
