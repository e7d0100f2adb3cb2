//! Routes, forms, sessions, headers and limits.

mod act;
mod answers;
mod board;
mod form;
mod game_pages;
mod guard;
mod hall;
mod keeping;
mod library;
mod prefs;
mod problem;
mod routes;
mod server;
mod show;
mod site;
mod site_pages;
mod unlimited;
mod visit;
mod workers;

pub use server::{Config, Server};
