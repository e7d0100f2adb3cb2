//! Routes, forms, sessions, headers and limits.

mod act;
mod answers;
mod board;
mod form;
mod gallery;
mod game_pages;
mod guard;
mod hall;
mod keeping;
mod library;
mod limits;
mod me;
mod owner;
mod prefs;
mod problem;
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
