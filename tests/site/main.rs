//! The site and the command line, tested from outside. One binary, because linking is slow.

mod cats;
mod every_game;
mod harness;
mod logic;
