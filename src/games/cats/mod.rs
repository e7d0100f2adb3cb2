//! Cats: one cat in every row, column and region, and no two touching.

pub mod choices;
mod dead_end;
mod drills;
mod editor;
mod formats;
mod generator;
mod hints;
mod model;
mod report;
mod rules;
pub mod screenshot;
mod solver;
pub mod speech;
mod study;
#[cfg(test)]
mod tests;
mod tutor;

pub use editor::{Draft, MARK_BRUSH, STARTER_BRUSH};
pub use model::geometry::MAX_QUOTA;
pub use model::{region_letter, smallest_size};
pub use rules::{LETTERS, Look, Seen};

pub struct Cats;
