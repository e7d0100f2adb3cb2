//! Dog and bunnies: move animals along paths that open and close with where the others stand.

mod commands;
pub mod draft;
mod formats;
mod generator;
mod grade;
mod graph;
mod hints;
mod layout;
mod measures;
mod model;
mod places;
mod report;
mod rules;
mod speech;
mod study;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use layout::{CELL, COLUMNS, Curve, PLACE_RADIUS, Point, ROWS, Spot};
pub use model::{Kind, LONGEST_NAME, Place, Puzzle, Step};
pub use tree::{Level, Tree};

pub struct Dogbunny;
