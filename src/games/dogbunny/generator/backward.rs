//! A quick search back from the goal, which finds distances and nothing else.
//!
//! It is right only where no condition names an end of its own path, as in every generated puzzle.
//! A path is then as open after a move as it was before.

use crate::games::dogbunny::model::{Path, Places, Puzzle};
use crate::games::dogbunny::solver::graph::{Doors, Position, moved};

/// Every position that can be won, with its fewest moves, nearest first.
pub fn winnable(puzzle: &Puzzle) -> Vec<(Position, usize)> {
    // The loops are much quicker when the compiler knows their lengths.
    match (puzzle.goal.len(), puzzle.dogs) {
        (3, 1) => search(puzzle, 3, 1),
        (3, 2) => search(puzzle, 3, 2),
        (animals, dogs) => search(puzzle, animals, dogs),
    }
}

#[inline(always)]
fn search(puzzle: &Puzzle, animals: usize, dogs: usize) -> Vec<(Position, usize)> {
    let reversed = puzzle.paths.iter().map(|&path| Path { a: path.b, b: path.a, ..path });
    let doors = Doors::new(reversed);
    // A number for an animal's kind and the places of all the others, at four bits each.
    let others = |position: Position, slot: usize| {
        let all = position.iter().rev().fold(0, |all, &place| all << 4 | usize::from(place));
        let low = (1 << (4 * slot)) - 1;
        2 * (all & low | all >> 4 & !low) + usize::from(slot < dogs)
    };
    // For each such number, the places where that animal has been. So only new moves are made.
    let mut seen = vec![0_u16; 2 << (4 * (animals - 1))];
    let visit = |seen: &mut [u16], position: Position| {
        (0..animals).for_each(|slot| seen[others(position, slot)] |= 1 << position[slot]);
    };
    let mut found = Vec::with_capacity(512);
    found.push((puzzle.position(&puzzle.goal), 0));
    visit(&mut seen, found[0].0);
    let mut done = 0;
    while let Some(&(position, moves)) = found.get(done) {
        let exits = doors.exits(&position[..animals]);
        for slot in 0..animals {
            let fresh = exits[usize::from(position[slot])].0 & !seen[others(position, slot)];
            for to in Places(fresh).iter() {
                let kin = if slot < dogs { 0..dogs } else { dogs..animals };
                let (earlier, _) = moved(position, kin, slot, to);
                visit(&mut seen, earlier);
                found.push((earlier, moves + 1));
            }
        }
        done += 1;
    }
    found
}

/// The fewest moves that win from the start.
pub fn shortest(puzzle: &Puzzle, winnable: &[(Position, usize)]) -> Option<usize> {
    let start = puzzle.position(&puzzle.start);
    winnable.iter().rev().find(|&&(position, _)| position == start).map(|&(_, moves)| moves)
}
