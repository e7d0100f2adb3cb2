//! The player's own notes on a board. They take no room until there is one.

use maud::{Markup, html};

use super::PlayPage;

pub fn render(page: &PlayPage<'_>) -> Markup {
    let notes = page.attempt.notes.all();
    html! {
        form #notes method="post" action=(page.address()) hidden[notes.is_empty() || page.attempt.paused] {
            @if !notes.is_empty() && !page.attempt.paused {
                (page.hidden_fields())
                details open[page.is_listening] {
                    summary { h2 { "Notes (" (notes.len()) ")" } }
                    ol {
                        @for (number, note) in (1..).zip(notes) {
                            li {
                                bdi { (note) } " "
                                button.button.plain name="command" value={ "remove note " (number) } aria-label={ "Remove note " (number) } { "Remove" }
                            }
                        }
                    }
                }
            }
        }
    }
}
