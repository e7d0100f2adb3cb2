//! A game's one question about how it is to be played. It stands in the room of a hint, and only
//! until the first move.

use maud::{Markup, html};

use super::{PlayPage, menu, panel};
use crate::puzzle::settings::{Setting, SettingRole};
use crate::templates::boards::BoardState;

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let has_room = page.attempt.revision() == 0
        && !page.attempt.paused
        && page.exercise.is_none()
        && page.solved.is_none()
        && page.warning.is_none()
        && !panel::is_open(page);
    let is_open = |it: &&&Setting| has_room && !view.settings.is_chosen(it);
    html! {
        @for setting in page.game.settings.iter().filter(is_open) {
            @if let Some(SettingRole::AskedOnce { question, answers }) = setting.role {
                #question role="group" aria-labelledby="question-text" {
                    p #question-text { (question) }
                    @for (choice, answer) in setting.choices.iter().zip(answers) {
                        button.button name="set" value=(menu::set(setting, choice.value)) { (answer) } " "
                    }
                }
            }
        }
    }
}
