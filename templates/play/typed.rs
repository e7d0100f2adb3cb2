//! Play by ear: the command box, and the board in words.

use maud::{Markup, html};

use super::status::{self, Place};
use super::{PlayPage, listening};
use crate::templates::boards::BoardState;
use crate::templates::components::sections;
use crate::templates::focus::Focus;

/// On a touch screen the command row is out of sight until the bar's button ticks this.
pub fn opener(page: &PlayPage<'_>) -> Markup {
    html! { @if !page.is_text_browser { input #typing type="checkbox" hidden checked[page.was_typed]; } }
}

/// In a form of its own, so that Enter does not press a cell.
pub fn command_box(page: &PlayPage<'_>) -> Markup {
    let place = status::place(page);
    html! {
        form #typed .beside-notes[!page.is_listening && !page.attempt.notes.all().is_empty()] method="post" action=(page.address()) {
            (page.hidden_fields())
            h2.visually-hidden[!page.is_listening] {
                label for=(Focus::CommandBox) {
                    @if page.is_listening { (listening::BOX_LABEL) } @else { "Type a move or a question" }
                }
            }
            .entry {
                // With the focus in a text box Orca skips the title, but says the description.
                // The fragment alone may focus the box a frame late, and then Orca says nothing.
                input id=(Focus::CommandBox) name="command" value=[page.misread] placeholder="Type a move…"
                    aria-describedby=[page.was_typed.then_some(if place == Place::Panel { "explanation" } else { "status" })]
                    autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" autofocus[page.was_typed]
                    aria-invalid=[page.misread.map(|_| "true")];
                " " button.button { "Send" }
            }
            @if place == Place::CommandBox {
                #reply class=[page.misread.map(|_| "error")] tabindex="0" { p #status { (status::in_lines(&page.outcome.status)) } }
            } @else if page.is_listening || !page.was_typed || page.misread.is_some() {
                // They lie over the tools while the box has the focus, so they go once a line is read.
                p.examples.quiet { "Such as " @for example in page.puzzle.suggestions(&page.attempt.marks()) { kbd { (example) } " or " } kbd { "help" } "." }
            }
        }
    }
}

pub fn board_in_words(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let draw = |view: &BoardState<'_>| html! { (sections(&page.puzzle.in_words(view.marks, view.settings))) };
    let words = page.part(view, draw(view), draw);
    let drawing = html! {
        h3 { "Drawing" }
        pre tabindex="0" role="img" aria-label="The board drawn in letters" { (page.puzzle.drawing(view.marks)) }
    };
    html! {
        details #words {
            summary { h2 { "Board in words" } }
            div data-part=(words.hash) data-was=[words.was] { (words.content) }
            (drawing)
        }
    }
}
