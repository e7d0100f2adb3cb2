//! Playing a board, the same in every game: attempts, actions, the clock and records. Time is passed in.

pub mod action;
pub mod attempt;
pub mod clock;
pub mod daily;
pub mod draft_history;
pub mod exercise;
mod history;
pub mod learning;
mod lineage;
pub mod mastery;
pub mod merge;
mod narrator;
pub mod notes;
pub mod notice;
pub mod outcome;
pub mod pack;
pub mod progress;
pub mod pruning;
pub mod record;
pub mod round;
pub mod saved;
pub mod steps;
pub mod supposition;
#[cfg(test)]
mod tests;
pub mod transcript;
mod typed;
pub mod tz;
pub mod zone;

pub use attempt::Attempt;
pub use history::Cause;
