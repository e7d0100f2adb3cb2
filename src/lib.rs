//! Pawzles: a logic-puzzle website that anyone can play to the end.

mod cli;
mod games;
mod puzzle;
mod registry;

pub use cli::run_command_line;
