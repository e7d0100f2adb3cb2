//! The middle, the same for every game. Like the layers below, it is handed the time.

pub mod action;
pub mod attempt;
pub mod clock;
pub mod content;
pub mod course;
pub mod daily;
mod history;
pub mod ladder;
mod lineage;
pub mod merge;
pub mod notice;
pub mod outcome;
mod prepared;
pub mod record;
pub mod saved;
#[cfg(test)]
mod tests;
pub mod workpiece;

pub use attempt::Attempt;
pub use history::Cause;
pub use prepared::Prepared;
