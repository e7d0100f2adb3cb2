//! Dog and bunnies: move animals along paths that open and close with where the others stand.

mod commands;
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
mod tree;

pub use layout::{Curve, PLACE_RADIUS, Point};
pub use model::{Kind, Place, Puzzle, Step};
pub use tree::{Level, Tree};

pub struct Dogbunny;
