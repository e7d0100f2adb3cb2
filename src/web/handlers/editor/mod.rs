//! Making, trying and publishing one's own puzzles.

mod brought;
pub mod edit;
pub mod list;
mod paste;
pub mod publish;
pub mod start;
pub mod view;

const STALE: &str = "That came from an older page of this draft, so it changed nothing.";
