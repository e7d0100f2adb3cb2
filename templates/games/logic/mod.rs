mod board;
mod editor;
mod print;
mod questions;
