mod board;
mod editor;
mod pipes;
mod print;
