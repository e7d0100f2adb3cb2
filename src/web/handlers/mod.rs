//! A function for each route.

pub mod editor;
pub mod gallery;
pub mod health;
pub mod home;
pub mod last_game;
pub mod learn;
pub mod levels_and_dailies;
pub mod me;
pub mod miniatures;
pub mod order_form;
pub mod packs;
pub mod play;
pub mod reading;
pub mod robots;
pub mod settings;
pub mod static_files;
pub mod walkthrough;
pub mod worksheet;
