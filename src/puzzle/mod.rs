//! What the games share. Nothing here knows of HTTP, HTML, SQL or the wall clock.

pub mod budget;
pub mod cell;
pub mod code;
pub mod command;
mod difficulty;
pub mod draft;
mod fields;
mod game;
pub mod hint;
pub mod input;
mod marks;
pub mod order;
pub mod report;
mod rng;
pub mod settings;
#[cfg(test)]
pub mod testing;
pub mod words;

pub use difficulty::Difficulty;
pub use fields::Fields;
pub use game::{Formats, Game, Generator, Rules, Section, Speech, Target, Tool, Tutor};
pub use marks::{Change, Marks, Slot};
pub use rng::Rng;
