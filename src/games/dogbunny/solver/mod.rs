//! The search of every position, and the measures and grade that come from it.

pub mod grade;
pub mod graph;
pub mod measures;
pub mod tree;
