//! The last outcome. It is printed once: over the board, in the panel that it opens, or by the
//! command box.

use maud::{Markup, html};

use super::{PlayPage, exercise, listening, meter};
use crate::play::clock;
use crate::play::notice::Notice;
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
        _ if page.step.number > 0 => Place::Panel,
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

/// Whether a line that could not be read is answered under the command box of the usual layout.
pub fn is_long_refusal(page: &PlayPage<'_>) -> bool {
    page.misread.is_some() && !page.is_listening && place(page) == Place::CommandBox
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

/// Whether the outcome says only what the board has just shown, and so is for the ear.
fn is_routine(page: &PlayPage<'_>) -> bool {
    use Notice::*;
    let is_seen = |notice| {
        matches!(
            notice,
            Moved | Applied | Undone | Redone | Status | Resumed | ToolChosen | ViewChanged
        )
    };
    let may_warn = page.warning.is_some() && !page.has_no_room_for_warning();
    page.outcome.notice.is_some_and(is_seen) && !page.was_typed && !may_warn
}

/// It keeps its height whatever it says, so that the board never moves.
pub fn above_board(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let status = &page.outcome.status;
    let (is_here, next_drill) = (place(page) == Place::AboveBoard, exercise::next_drill(page));
    let progress = || {
        exercise::progress(page).unwrap_or_else(|| page.puzzle.progress(view.marks, view.settings))
    };
    let is_routine = is_routine(page);
    let has_picture = (is_routine || !is_here)
        && page.solved.is_none()
        && page.exercise.is_none()
        && !page.attempt.paused;
    let dead_end =
        page.dead_end.as_ref().filter(|_| is_here && (is_routine || page.outcome.is_greeting));
    let meter = (has_picture && dead_end.is_none()).then(|| page.puzzle.meter(view));
    let meter = meter.filter(|meter| !meter.has_fault);
    let shown = match dead_end {
        Some(dead_end) => dead_end.clone(),
        None if is_here || page.attempt.paused => status.clone(),
        None => progress(),
    };
    // The button takes a third of the line.
    let room =
        if next_drill.0.is_empty() { LONGEST_IN_FULL_SIZE } else { LONGEST_IN_FULL_SIZE * 2 / 3 };
    let is_long = shown.chars().count() > room;
    // The solved panel shows the time.
    let time = format!(" in {}", clock::spoken(page.attempt.clock.counted_ms));
    let is_cheer = page.solved.is_some() && shown.replacen(&time, "", 1).len() <= LONGEST_CHEER;
    let is_error = is_here && (page.misread.is_some() || dead_end.is_some());
    html! {
        .news.with-meter[meter.is_some()].cheer[is_cheer].long[is_long].error[is_error] {
            @if !is_here {
                p { @if !page.attempt.paused { (shown) } }
            } @else if page.solved.is_some() {
                p #status { (without(status, &time)) }
            } @else if let Some((before, _)) = dead_end.and_then(|said| status.rsplit_once(said)) {
                p #status { (without(status, before)) }
            } @else {
                p #status { (status) }
            }
            @if let Some(meter) = &meter {
                (meter::render(meter))
                @if page.has_no_room_for_warning() { span.unsaved aria-hidden="true" data-t="Not saved: bookmark this page" {} }
            }
            (next_drill)
        }
    }
}
