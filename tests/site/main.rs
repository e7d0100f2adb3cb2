//! The site and the command line, tested from outside. One binary, because linking is slow.

mod attempts;
mod bad_input;
mod cats;
mod command_line;
mod dailies;
mod dogbunny;
mod editors;
mod every_game;
mod harness;
mod logic;
mod network;
mod outside;
