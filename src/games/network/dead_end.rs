//! A dead end in plain sight: a tile that cannot meet the locks and edge marks round it, or a loop
//! or an island of locked tiles.

use super::edges;
use super::model::Puzzle;
use super::model::survey::Survey;
use super::model::tile::Sides;
use super::rules::TileState;
use crate::puzzle::hint::DeadEnd;
use crate::puzzle::{Marks, Slot};

pub fn find(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
    let (pipes, tiles) = (puzzle.pipes(marks), || 0..puzzle.area());
    let is_settled = |tile: usize| TileState::of(marks[tile]).locked || puzzle.is_fixed(tile);
    let marked: Vec<_> = edges::marked(puzzle, marks).collect();
    let fits = |tile: usize, way: Sides| {
        let meets_neighbours = Sides::ALL.iter().all(|side| match puzzle.across(tile, side) {
            None => !way.has(side),
            Some(other) => !is_settled(other) || way.has(side) == pipes[other].has(side.opposite()),
        });
        meets_neighbours
            && marked.iter().all(|(edge, has_pipe)| {
                (edge.tile != tile || way.has(edge.side) == *has_pipe)
                    && (edge.other != tile || way.has(edge.side.opposite()) == *has_pipe)
            })
    };
    let is_stuck = |&tile: &usize| {
        let ways = if is_settled(tile) { 1 } else { 4 };
        !(0..ways).any(|turns| fits(tile, pipes[tile].turned(turns)))
    };
    let at = |fault: &str, tiles: Vec<usize>| {
        let fault = format!("{fault} at {}", puzzle.cell(*tiles.first()?));
        Some(DeadEnd { fault, slots: tiles.into_iter().map(Slot).collect() })
    };
    at("no way is left for the tile", tiles().filter(is_stuck).collect()).or_else(|| {
        let survey = Survey::new(puzzle, &pipes);
        let are_settled = |tiles: &Vec<usize>| tiles.iter().all(|&tile| is_settled(tile));
        let looped = tiles().filter(|&tile| survey.has_forbidden_loop() && survey.is_in_loop(tile));
        let closed = Some(looped.collect()).filter(are_settled);
        (closed.and_then(|tiles| at("the locked tiles close a loop", tiles))).or_else(|| {
            at("the locked tiles make an island", survey.islands().into_iter().find(are_settled)?)
        })
    })
}
