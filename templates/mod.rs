//! All markup. A template turns a view into HTML; it runs no solver and no query.

pub mod archive;
pub mod assets;
pub mod boards;
pub mod components;
pub mod confirm;
pub mod editors;
pub mod gallery;
pub mod games;
pub mod help;
pub mod home;
pub mod layout;
pub mod levels;
pub mod me;
pub mod play;
pub mod problem;
pub mod reading;
pub mod settings;
pub mod walkthrough;
pub mod workshop;
