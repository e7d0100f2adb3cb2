//! The games. Each folder uses the same file names for the same jobs.

pub mod cats;
pub mod dogbunny;
pub mod logic;
pub mod network;
#[cfg(test)]
mod speech_tests;
#[cfg(test)]
mod tests;
