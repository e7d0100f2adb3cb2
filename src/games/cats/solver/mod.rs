//! Two solvers that share no reasoning, so that each checks the other: an exhaustive search that
//! counts solutions, and the deduction engine behind hints and grades. The engine takes its
//! techniques from `single` where a unit holds one cat, and from `multi` where it holds more.

pub mod counter;
pub mod deduction;
pub mod multi;
pub mod single;
