//! Every page but a board.

pub mod archive;
pub mod confirm;
pub mod course;
pub mod editor;
pub mod error;
pub mod gallery;
pub mod help;
pub mod home;
pub mod learn;
pub mod levels;
pub mod me;
pub mod packs;
pub mod reading;
pub mod record;
pub mod resume;
pub mod settings;
pub mod steps;
pub mod today;
pub mod walkthrough;
