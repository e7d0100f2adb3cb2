mod board;
mod editor;
mod print;
