//! "Make it unique": a few cells change region or, failing that, some cats are given at the start.

use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Map};
use crate::games::cats::solver::counter::{self, Solutions};
use crate::games::cats::speech::{cell_names, unit_name};
use crate::games::cats::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::draft::Repair;
use crate::puzzle::words;

const MOST_MOVES: usize = 4;
/// How many solutions are tried as the one to keep, and how many moves are weighed at each step.
const SOLUTIONS_TRIED: usize = 8;
const CANDIDATES: usize = 24;
/// For all the searches that move borders, and again for all that give cats.
const BUDGET: u64 = 400_000_000;
const TRIES_IN_A_SEARCH: u64 = 3000;

fn solutions(map: &Map, starters: CellSet, budget: &mut Budget) -> Solutions {
    let most = TRIES_IN_A_SEARCH * counter::cost_of_a_try(map);
    budget.portion(most, |budget| counter::solutions(map, starters, map.board(), 200, budget))
}

pub fn make_unique(puzzle: &Puzzle, study: &Study) -> Option<Repair<Puzzle>> {
    let to_keep = study
        .solutions
        .found
        .iter()
        .take(SOLUTIONS_TRIED)
        .filter(|_| study.solutions.found.len() > 1);
    let mut budget = Budget::new(BUDGET);
    let by_borders = to_keep.clone().filter_map(|&keep| move_borders(puzzle, keep, &mut budget));
    let (map, starters, said) = match by_borders.min_by_key(|(_, moves)| moves.len()) {
        Some((map, moves)) => (map, puzzle.starters, format!("Move {}.", words::list(moves))),
        None => {
            let mut budget = Budget::new(BUDGET);
            let by_cats = to_keep.filter_map(|&keep| give_cats(puzzle, keep, &mut budget));
            let starters = by_cats.min_by_key(CellSet::len)?;
            let given = starters - puzzle.starters;
            let cats = if given.len() == 1 { "a starter cat" } else { "starter cats" };
            (puzzle.map.clone(), starters, format!("Put {cats} at {}.", cell_names(puzzle, given)))
        }
    };
    let repaired = Puzzle::of_map(&map, starters).ok()?;
    Some(Repair { puzzle: repaired.painted(|cell| puzzle.colour(map.region_of(cell))), said })
}

/// A cell that changes region ends every solution with a cat on it, though it may start others.
fn move_borders(puzzle: &Puzzle, keep: CellSet, budget: &mut Budget) -> Option<(Map, Vec<String>)> {
    let (mut map, mut moves) = (puzzle.map.clone(), Vec::new());
    let mut left = solutions(&map, puzzle.starters, budget);
    while !left.count().is_unique() {
        let uses = |cell| left.found.iter().filter(|cats| cats.contains(cell)).count();
        let can_leave = |&cell: &usize| {
            map.is_one_piece(map.cells(map.unit_of(cell, Kind::Region)) - CellSet::of(cell))
        };
        let mut choices: Vec<(usize, usize)> = ((map.board() - keep).iter().filter(can_leave))
            .flat_map(|cell| map.beside(cell).map(move |next| (cell, next)))
            .filter(|&(cell, next)| map.region_of(cell) != map.region_of(next) && uses(cell) > 0)
            .collect();
        choices.sort_by_cached_key(|&(cell, _)| usize::MAX - uses(cell));
        let tried = choices.into_iter().take(CANDIDATES).map(|(cell, next)| {
            let mut moved = map.clone();
            moved.paint(cell, Some(map.region_of(next)));
            (solutions(&moved, puzzle.starters, budget), moved, cell, next)
        });
        let best =
            tried.filter(|tried| tried.0.count().finished).min_by_key(|tried| tried.0.found.len());
        let (fewer, moved, cell, next) = best.filter(|_| moves.len() < MOST_MOVES)?;
        let region = unit_name(puzzle, map.unit_of(next, Kind::Region));
        moves.push(format!("{} into {region}", map.cell(cell)));
        (left, map) = (fewer, moved);
    }
    Some((map, moves))
}

fn give_cats(puzzle: &Puzzle, keep: CellSet, budget: &mut Budget) -> Option<CellSet> {
    let mut starters = puzzle.starters;
    loop {
        let left = solutions(&puzzle.map, starters, budget);
        if left.count().is_unique() {
            return Some(starters);
        }
        let uses = |&cat: &usize| left.found.iter().filter(|cats| cats.contains(cat)).count();
        starters.insert((keep - starters).iter().min_by_key(uses)?);
    }
}
