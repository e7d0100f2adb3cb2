//! What a drill or a practice board adds to the page: its task, and the way on once that is done.

use maud::{Markup, html};

use super::PlayPage;
use crate::play::mastery::{RUN_TO_MASTER, Standing};
use crate::play::outcome::{Panel, Subject};
use crate::templates::focus::Focus;

pub struct ExerciseNote {
    pub task: &'static str,
    pub is_drill: bool,
    /// After a drill that was saved.
    pub standing: Option<Standing>,
    /// Where a fresh drill is had, with the settings of a browser that refuses cookies.
    pub next: String,
}

/// The task, or how the player stands once it is done.
pub fn progress(page: &PlayPage<'_>) -> Option<String> {
    let (note, attempt) = (page.exercise.as_ref()?, page.attempt);
    Some(match note.standing {
        _ if !attempt.is_task_done() => note.task.to_owned(),
        Some(Standing::Mastered) => "Done. You have mastered this technique.".to_owned(),
        Some(Standing::Met(run @ 1..)) => {
            format!("Done: {run} in a row, of the {RUN_TO_MASTER} that master it.")
        }
        Some(_) => format!("Done. To master it, do {RUN_TO_MASTER} in a row with no help or slip."),
        None => "Done. Play on, or take a fresh position.".to_owned(),
    })
}

/// For when neither the status nor the line above the board has said it.
pub fn reminder(page: &PlayPage<'_>) -> Markup {
    let is_said = matches!(page.outcome.panel, Panel::Applied(_) | Panel::None)
        .then_some(page.outcome.subject == Subject::Task);
    html! { @if let (Some(false), Some(text)) = (is_said, progress(page)) { p.task { (text) } } }
}

/// A form of its own, since it leads to another board.
pub fn next_drill(page: &PlayPage<'_>) -> Markup {
    html! {
        @if let Some(note) = page.exercise.as_ref().filter(|_| page.attempt.is_task_done()) {
            form.next-drill method="post" action=(note.next) {
                button.button.primary id=(Focus::NextDrill) { @if note.is_drill { "Next drill" } @else { "Drill it" } }
            }
        }
    }
}
