//! Each game's own markup: its board, its editor, and the reading of the editor's forms.

pub mod cats;
pub mod dogbunny;
pub mod logic;
pub mod network;
