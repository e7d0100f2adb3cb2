//! Logic grid: match the items of several categories from clues.

pub mod clue;
mod commands;
mod counter;
mod deduction;
pub mod draft;
mod formats;
mod generator;
mod hints;
pub mod item;
pub mod model;
pub mod position;
mod questions;
mod reasons;
mod repair;
mod report;
pub mod rules;
mod speech;
#[cfg(test)]
mod tests;
mod text;
pub mod theme;
mod wording;

pub struct Logic;
