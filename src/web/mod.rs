//! Routes, forms, sessions, headers and limits.

mod act;
mod answers;
mod board;
mod cached_puzzle;
mod form;
mod gallery;
mod game_pages;
mod guard;
mod hall;
mod help_taken;
mod keeping;
mod library;
mod limits;
mod me;
mod owner;
mod prefs;
mod problem;
mod recovery;
mod request;
mod robots;
mod routes;
mod server;
mod show;
mod site;
mod site_pages;
mod unlimited;
mod visit;
mod workers;
mod workshop;

pub use server::{Config, Server};
