//! The hint for a board that is all but finished, where a proof from the locks would be a long way round.

use super::{is_locked, sentences};
use crate::games::network::model::Puzzle;
use crate::games::network::model::survey::Survey;
use crate::games::network::model::tile::{Side, Sides};
use crate::puzzle::hint::{Hint, Technique};
use crate::puzzle::{Marks, Slot, words};

pub const LAST_TILES: Technique = Technique { slug: "mistakes", name: "The last few tiles" };

const MOST_WRONG: usize = 8;
/// For each wrong tile there must be this many unlocked ones, or deduction gets there soon enough.
const UNLOCKED_FOR_EACH: usize = 7;

pub fn hint(puzzle: &Puzzle, marks: &Marks, solution: &[Sides]) -> Option<Hint> {
    let pipes = puzzle.pipes(marks);
    let wrong: Vec<usize> =
        (0..pipes.len()).filter(|&tile| pipes[tile] != solution[tile]).collect();
    let is_open = |&tile: &usize| !is_locked(marks, tile) && !puzzle.is_fixed(tile);
    let unlocked = (0..pipes.len()).filter(is_open).count();
    if wrong.len() > MOST_WRONG || wrong.len() * UNLOCKED_FOR_EACH > unlocked {
        return None;
    }
    let survey_after = |tile: usize| {
        let mut turned = pipes.clone();
        turned[tile] = solution[tile];
        Survey::new(puzzle, &turned)
    };
    let tile = wrong.iter().copied().min_by_key(|&tile| survey_after(tile).loose_ends())?;
    let (cell, way) = (puzzle.cell(tile), solution[tile]);
    let points_back = |&(side, other): &(Side, usize)| pipes[other].has(side.opposite());
    let met: Vec<usize> =
        puzzle.beyond(tile, way).filter(points_back).map(|(_, other)| other).collect();
    let meeting = match met.len() {
        0 => String::new(),
        1 => format!(", to meet the pipe from {}", puzzle.cell(met[0])),
        _ => format!(
            ", to meet the pipes from {}",
            words::list(met.iter().map(|&other| puzzle.cell(other)))
        ),
    };
    let others = wrong.iter().filter(|&&other| other != tile).map(|&other| puzzle.cell(other));
    let ending = match wrong.len() {
        1 => "That finishes the board.".to_owned(),
        _ => format!("Turning {} as well finishes the board.", words::list(others)),
    };
    let few = match wrong.len() {
        1 => "Only 1 tile needs".to_owned(),
        count => format!("Only {count} tiles need"),
    };
    let nudge = format!("{few} turning. Look at how {cell} meets its neighbours.");
    let name = sentences::name(puzzle, tile);
    let reason =
        format!("Nearly all the pipes join up as they lie. Point {name} {way}{meeting}. {ending}");
    let lock = puzzle.pointed(marks, tile, way).with_lock(true).at(tile);
    let (look, causes) = (vec![Slot(tile)], met.into_iter().map(Slot).collect());
    Some(Hint { look, causes, ..Hint::new(&LAST_TILES, nudge, reason, vec![lock]) })
}
