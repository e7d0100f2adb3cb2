//! Network: turn pipe tiles until all are joined to the server.

pub mod editor;
mod formats;
mod generator;
mod hints;
mod model;
mod report;
mod rules;
mod solver;
mod speech;
#[cfg(test)]
mod tests;

pub use model::Grid;
pub use model::tile::{Shape, Side, Sides};
pub use speech::Seen;

pub struct Network;
