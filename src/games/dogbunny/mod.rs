//! Dog and bunnies: move animals along paths that open and close with where the others stand.

mod dead_end;
mod drills;
pub mod editor;
mod formats;
mod generator;
mod hints;
mod model;
mod report;
mod rules;
mod solver;
mod speech;
mod study;
mod taps;
#[cfg(test)]
mod tests;
mod tutor;

pub use model::layout::{CELL, COLUMNS, Curve, PLACE_RADIUS, Point, ROWS, Spot};
pub use model::{Kind, LONGEST_NAME, Move, Place, Puzzle, plan};
pub use solver::tree::{Level, Tree};

pub struct Dogbunny;
