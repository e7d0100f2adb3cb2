//! Making, trying and publishing one's own puzzles.

pub mod edit;
pub mod list;
mod paste;
mod picture;
pub mod publish;
pub mod start;
pub mod view;
