//! Network: turn pipe tiles until all are joined to the server.

mod dead_end;
mod drills;
mod edges;
pub mod editor;
mod formats;
mod generator;
mod hints;
mod model;
mod report;
mod rules;
mod solver;
mod speech;
mod study;
#[cfg(test)]
mod tests;
mod tutor;

pub use edges::Edge;
pub use model::Grid;
pub use model::tile::{Shape, Side, Sides};
pub use speech::Seen;

pub struct Network;
