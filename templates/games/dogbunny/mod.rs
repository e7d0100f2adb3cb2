mod board;
mod editor;
