//! Network: turn pipe tiles until all are joined to the server.

mod commands;
mod counter;
mod deduction;
pub mod draft;
mod drawing;
mod formats;
mod generator;
mod hints;
mod model;
mod net_id;
mod report;
mod rules;
mod speech;
mod survey;
#[cfg(test)]
mod tests;
mod tile;
mod wiring;

pub use model::Grid;
pub use speech::Seen;
pub use tile::{Shape, Side, Sides};

pub struct Network;
