//! The middle, the same for every game. Like the layers below, it is handed the time.

pub mod action;
mod attempt;
pub mod clock;
pub mod content;
pub mod course;
pub mod daily;
pub mod ladder;
pub mod notice;
pub mod outcome;
mod prepared;
pub mod record;
pub mod saved;
pub mod workpiece;

pub use attempt::{Attempt, Cause};
pub use prepared::Prepared;
