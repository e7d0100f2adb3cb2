//! A game's one question about how it is to be played. It stands in the room of a hint, and only
//! until the first move.

use maud::{Markup, html};

use super::{PlayPage, menu, panel};
use crate::templates::boards::BoardState;

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let has_room = page.attempt.revision() == 0
        && !page.attempt.paused
        && page.exercise.is_none()
        && page.solved.is_none()
        && page.warning.is_none()
        && !panel::is_open(page);
    let question = page.game.question.as_ref();
    html! {
        @if let Some(question) = question.filter(|it| has_room && !view.settings.is_chosen(it.setting)) {
            #question role="group" aria-labelledby="question-text" {
                p #question-text { (question.text) }
                @for (choice, answer) in question.setting.choices.iter().zip(question.answers) {
                    button.button name="set" value=(menu::set(question.setting, choice.value)) { (answer) } " "
                }
            }
        }
    }
}
