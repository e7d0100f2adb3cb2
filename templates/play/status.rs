//! The last outcome. It is printed once: over the board, in the panel that it opens, or by the
//! command box.

use maud::{Markup, html};

use super::{PlayPage, exercise, listening};
use crate::play::clock;
use crate::play::outcome::Panel;
use crate::templates::boards::BoardState;

/// The line over the board holds about this many characters on a phone, and twice as many in small type.
const LONGEST_IN_FULL_SIZE: usize = 84;
const LONGEST_ABOVE_BOARD: usize = 140;
/// The large type of a solve has room for one line.
const LONGEST_CHEER: usize = 32;

#[derive(PartialEq, Eq)]
pub enum Place {
    AboveBoard,
    Panel,
    CommandBox,
}

pub fn place(page: &PlayPage<'_>) -> Place {
    match page.outcome.panel {
        Panel::Nudge(_)
        | Panel::Explanation(_)
        | Panel::Reply { .. }
        | Panel::Check { .. }
        | Panel::NoHelp => Place::Panel,
        _ if page.is_listening && listening::has_room_for_status(page) => Place::AboveBoard,
        _ if page.is_listening || page.was_typed && !fits_above_board(page) => Place::CommandBox,
        _ => Place::AboveBoard,
    }
}

/// The command box may be at the very foot of the screen, so only a long reply goes under it.
fn fits_above_board(page: &PlayPage<'_>) -> bool {
    let status = &page.outcome.status;
    status.chars().count() <= LONGEST_ABOVE_BOARD && !status.contains('\n')
}

/// The outcome with its line breaks, which only Braille has.
pub fn in_lines(status: &str) -> Markup {
    html! { @for (nth, line) in status.lines().enumerate() { @if nth > 0 { "\n" br; } (line) } }
}

/// The outcome, with a part of it that the page shows elsewhere kept for screen readers alone.
pub fn without(status: &str, shown_elsewhere: &str) -> Markup {
    html! {
        @match status.split_once(shown_elsewhere) {
            Some((before, after)) => { (before) span.visually-hidden { (shown_elsewhere) } (after) },
            None => (in_lines(status)),
        }
    }
}

/// It keeps its height whatever it says, so that the board never moves.
pub fn above_board(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let status = &page.outcome.status;
    let (is_here, next_drill) = (place(page) == Place::AboveBoard, exercise::next_drill(page));
    let progress = || {
        exercise::progress(page).unwrap_or_else(|| page.puzzle.progress(view.marks, view.settings))
    };
    let shown = if is_here || page.attempt.paused { status.clone() } else { progress() };
    // The button takes a third of the line.
    let room =
        if next_drill.0.is_empty() { LONGEST_IN_FULL_SIZE } else { LONGEST_IN_FULL_SIZE * 2 / 3 };
    let is_long = shown.chars().count() > room;
    // The solved panel shows the time.
    let time = format!(" in {}", clock::spoken(page.attempt.clock.counted_ms));
    let is_cheer = page.solved.is_some() && shown.replacen(&time, "", 1).len() <= LONGEST_CHEER;
    html! {
        .news.cheer[is_cheer].long[is_long].error[page.misread.is_some() && is_here] {
            @if !is_here {
                p { @if !page.attempt.paused { (shown) } }
            } @else if page.solved.is_some() {
                p #status { (without(status, &time)) }
            } @else {
                p #status { (status) }
            }
            (next_drill)
        }
    }
}
