//! The games. Each folder uses the same file names for the same jobs.

pub mod cats;
pub mod network;
pub mod dogbunny;
