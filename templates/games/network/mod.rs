mod board;
mod editor;
pub mod forms;
mod pipes;
mod print;
