//! Each game's own markup: its board, its editor, and the reading of the editor's forms.

mod cats;
mod dogbunny;
mod logic;
mod network;
