//! The games. Each folder uses the same file names for the same jobs.

pub mod cats;
#[cfg(test)]
mod coaching_tests;
pub mod dogbunny;
#[cfg(test)]
mod drill_tests;
pub mod logic;
pub mod network;
#[cfg(test)]
mod speech_tests;
#[cfg(test)]
mod tests;
