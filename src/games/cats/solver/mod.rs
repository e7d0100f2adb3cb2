//! Two solvers that share no reasoning, so that each checks the other: an exhaustive search that
//! counts solutions, and the deduction engine behind hints and grades. `multi` has both for a
//! quota above one.

pub mod counter;
pub mod multi;
pub mod single;
