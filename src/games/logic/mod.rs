//! Logic grid: match the items of several categories from clues.

mod dead_end;
mod drills;
pub mod editor;
mod formats;
mod generator;
mod hints;
pub mod model;
mod report;
pub mod rules;
mod solver;
mod speech;
mod study;
#[cfg(test)]
mod tests;
mod tutor;

pub struct Logic;
