//! Cats: one cat in every row, column and region, and no two touching.

mod cell_set;
mod commands;
mod counter;
mod deduction;
mod draft;
mod formats;
mod garden;
mod generator;
mod geometry;
mod hints;
mod model;
pub mod palette;
mod paste;
mod reasons;
mod repair;
mod report;
mod rules;
mod speech;
#[cfg(test)]
mod tests;

pub use draft::STARTER_BRUSH;
pub use rules::{LETTERS, Look, Seen};

pub struct Cats;
