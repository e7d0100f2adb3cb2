//! What handlers work with: the site, each game, the visitor, a board and its attempt.

pub mod attempt_storage;
pub mod board;
pub mod cached_puzzle;
pub mod drill_pool;
pub mod game;
pub mod lessons;
pub mod metrics;
pub mod open_draft;
pub mod pack_tables;
pub mod prefs;
pub mod puzzle_pool;
pub mod reading_pages;
pub mod recovery;
pub mod request_budget;
pub mod site;
pub mod spoilers;
pub mod visitor;
pub mod workers;
