//! Pawzles: a logic-puzzle website that anyone can play to the end.
//!
//! The library is the binary's inside. It offers the command line, and the server with a clock
//! that tests can set. docs/architecture.md is the map.

#[cfg(feature = "bench")]
pub mod benchmark;
mod cli;
mod content;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod games;
mod paths;
mod play;
mod puzzle;
mod registry;
mod store;
#[path = "../templates/mod.rs"]
mod templates;
mod web;

pub use cli::run_command_line;
pub use web::{Config, Server};
