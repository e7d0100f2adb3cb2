//! The answer to Hint, Check or Show solution, beside the board.

use maud::{Markup, html};

use super::{PlayPage, solved};
use crate::paths;
use crate::play::outcome::Panel;
use crate::puzzle::Target;
use crate::puzzle::hint::Hint;
use crate::templates::boards::{Draw, View};
use crate::templates::components::{chain, legend};
use crate::templates::focus::{Button, Focus};

pub fn render<G: Draw>(page: &PlayPage<'_, G>, view: &View<'_, G>) -> Markup {
    if let Some(solved) = &page.solved {
        return solved::render(page, view, solved);
    }
    let apply = || Button::ApplyHint.draw("Apply hint", "primary");
    let tip = |hint: &Hint| {
        html! {
            a href=(paths::tip(G::SLUG, hint.technique.slug)) { "Read the tip" }
        }
    };
    let find = html! {
        @if let Some(slot) = view.highlight.first().filter(|_| G::IS_LONG) {
            " " a #find href={ "#" (G::anchor(view.puzzle, Target(slot.0))) } { "Find the cell" }
        }
    };
    let (heading, body) = match &page.outcome.panel {
        Panel::Nudge(hint) => (
            hint.technique.name,
            html! {
                p { (hint.nudge) }
                .buttons { (Button::Explain.draw("Explain", "")) (apply()) (tip(hint)) }
            },
        ),
        Panel::Explanation(hint) => (
            hint.technique.name,
            html! {
                p { (hint.reason) }
                (chain(&hint.chain))
                (legend())
                .buttons { (apply()) (tip(hint)) (find) }
            },
        ),
        // The button comes first, so that it stays in one place while it is pressed again and again.
        Panel::Applied(hint) => (
            "Hint applied",
            html! {
                .buttons { (apply()) (tip(hint)) }
                p { b { (hint.technique.name) ". " } (hint.reason) }
                (chain(&hint.chain))
            },
        ),
        Panel::Check { text, can_locate } => (
            "Check",
            html! {
                p { (text) (find) }
                @if *can_locate { .buttons { (Button::ShowWhere.draw("Show where", "primary")) } }
            },
        ),
        Panel::ConfirmReveal => (
            "Show the solution?",
            html! {
                p {
                    @if page.is_on_record() { "This puzzle will then set no best time and keep no streak. A hint keeps your streak." }
                    @else { "A hint shows only the next step." }
                }
                .buttons { (Button::ConfirmSolution.draw("Yes, show it", "primary")) (Button::KeepPlaying.draw("No, keep playing", "")) }
            },
        ),
        Panel::NoHelp => ("No help", html! { p { (page.outcome.status) } }),
        Panel::Lost => (
            "No way to win from here",
            html! {
                .buttons { (Button::Rewind.draw("Go back to where it could be won", "primary")) }
            },
        ),
        Panel::None => return html! {},
    };
    html! {
        section.card.answer id=(Focus::HelpPanel) tabindex="-1" aria-labelledby="answer-heading" {
            h2 #answer-heading { (heading) }
            (body)
        }
    }
}
