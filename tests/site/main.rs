//! The site and the command line, tested from outside. One binary, because linking is slow.

mod attempts;
mod bad_input;
mod cats;
mod command_line;
mod dailies;
mod dogbunny;
mod editors;
mod every_game;
mod faults;
mod first_visit;
mod fixtures;
mod harness;
mod hosting;
mod listening;
mod logic;
mod me;
mod merging;
mod moves;
mod network;
mod operating;
mod outages;
mod outside;
mod records;
mod removal;
mod returning;
mod workshop;
