//! The web server. Imports run one way: `handlers` → `state` → `http`.

mod handlers;
mod http;
mod middleware;
mod prefs_in_links;
mod routes;
mod server;
mod state;

pub use server::{Config, Server};
