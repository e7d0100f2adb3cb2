//! Showing a board, and acting on it.

pub mod act;
pub mod action_form;
pub mod board_page;
mod daily_note;
mod onward;
mod report;
pub mod show;
mod solved_panel;
pub mod unlimited;
