mod board;
mod editor;
pub mod forms;
mod print;
mod questions;
