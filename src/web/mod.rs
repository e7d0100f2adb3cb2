//! The web server. Imports run one way: `handlers` → `state` → `http`.

mod handlers;
mod http;
mod middleware;
mod routes;
mod server;
mod state;

pub use server::{Config, Server};
