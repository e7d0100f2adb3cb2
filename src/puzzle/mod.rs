//! What the games share. Nothing here knows of HTTP, HTML, SQL or the wall clock.

pub mod bit_set;
pub mod budget;
pub mod cell;
mod choice;
pub mod code;
pub mod command;
mod difficulty;
pub mod draft;
pub mod drill;
pub mod edit;
mod fields;
mod game;
pub mod generation;
pub mod hint;
pub mod input;
mod marks;
pub mod report;
mod rng;
pub mod settings;
mod studied;
pub mod style;
#[cfg(test)]
pub mod testing;
mod tool;
pub mod tutor;
pub mod words;

pub use choice::Choice;
pub use command::{Section, Speech};
pub use difficulty::Difficulty;
pub use drill::Drills;
pub use fields::Fields;
pub use game::{Formats, Rules, Target};
pub use generation::Generator;
pub use marks::{Change, Marks, Slot};
pub use rng::{Rng, short_hash};
pub use studied::{StudiedPuzzle, class};
pub use tool::{Sweep, Tool, ToolIndex, ToolRole};
pub use tutor::Tutor;

/// A whole game, as the rest of the site sees it.
pub trait Game: Rules + Formats + Generator + Drills + Speech {}

impl<G: Rules + Formats + Generator + Drills + Speech> Game for G {}
