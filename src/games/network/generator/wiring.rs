//! Laying and moving pipes on a solved board. Every tile stays joined, and none becomes a cross,
//! which would have nothing to solve.

use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Side, Sides};
use crate::puzzle::Rng;

const MOST_PIPES: usize = 3;

fn has_room(board: &Puzzle, tile: usize) -> bool {
    board.tiles()[tile].len() < MOST_PIPES
}

fn set_join(board: &mut Puzzle, tile: usize, side: Side, joined: bool) {
    let Some(other) = board.across(tile, side) else { return };
    for (tile, side) in [(tile, side), (other, side.opposite())] {
        let pipes = &mut board.tiles_mut()[tile];
        *pipes = if joined { pipes.with(side) } else { pipes.without(side) };
    }
}

/// Grows a tree from the server over a blank board, at a random place on its frontier each time.
/// Says whether it reached every tile.
pub fn grow_tree(board: &mut Puzzle, rng: &mut Rng) -> bool {
    let mut frontier = Vec::with_capacity(board.area());
    frontier.extend(board.beyond(board.server(), Sides::ALL));
    let mut reached = 1;
    while !frontier.is_empty() {
        let (side, tile) = frontier.swap_remove(rng.below(frontier.len()));
        let back = side.opposite();
        let may_branch = board.across(tile, back).is_some_and(|parent| has_room(board, parent));
        if may_branch && board.tiles()[tile].is_empty() {
            set_join(board, tile, back, true);
            reached += 1;
            let around = board.beyond(tile, Sides::ALL);
            frontier.extend(around.filter(|&(_, other)| board.tiles()[other].is_empty()));
        }
    }
    reached == board.area()
}

/// Adds up to `wanted` joins, each of which makes a loop. Says whether any was added.
pub fn add_loops(board: &mut Puzzle, wanted: usize, rng: &mut Rng) -> bool {
    let mut edges: Vec<(usize, Side)> =
        (0..board.area()).flat_map(|tile| [(tile, Side::East), (tile, Side::South)]).collect();
    rng.shuffle(&mut edges);
    let mut added = 0;
    for (tile, side) in edges {
        let is_free = !board.tiles()[tile].has(side) && has_room(board, tile);
        if added < wanted && is_free && board.across(tile, side).is_some_and(|o| has_room(board, o))
        {
            set_join(board, tile, side, true);
            added += 1;
        }
    }
    added > 0
}

/// Moves one of a tile's pipes to one of `sides`: the new join makes a loop, and the tile's old
/// pipe on that loop is taken away. Says whether any of the sides had room.
pub fn move_pipe(board: &mut Puzzle, tile: usize, sides: Sides, rng: &mut Rng) -> bool {
    let free = board.beyond(tile, sides & !board.tiles()[tile]);
    let free: Vec<(Side, usize)> = free.filter(|&(_, other)| has_room(board, other)).collect();
    if free.is_empty() {
        return false;
    }
    let (side, other) = rng.pick(&free);
    let Some(old) = way_in(board, other, tile) else { return false };
    set_join(board, tile, old, false);
    set_join(board, tile, side, true);
    true
}

/// The side by which the shortest run of pipe from `start` enters `goal`.
fn way_in(board: &Puzzle, start: usize, goal: usize) -> Option<Side> {
    let mut seen = vec![false; board.area()];
    let mut queue = Vec::with_capacity(board.area());
    queue.push(start);
    seen[start] = true;
    for next in 0..board.area() {
        let tile = *queue.get(next)?;
        for (side, other) in board.beyond(tile, board.tiles()[tile]) {
            if other == goal {
                return Some(side.opposite());
            }
            if !std::mem::replace(&mut seen[other], true) {
                queue.push(other);
            }
        }
    }
    None
}
