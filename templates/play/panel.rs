//! The answer to Hint, Check or Show solution, beside the board.

use maud::{Markup, html};

use super::{PlayPage, solved, status};
use crate::paths;
use crate::play::outcome::Panel;
use crate::puzzle::Target;
use crate::puzzle::hint::Hint;
use crate::templates::boards::BoardState;
use crate::templates::components::{chain, legend};
use crate::templates::focus::{Button, Focus};
use crate::templates::icons::Icon;

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    if let Some(solved) = &page.solved {
        return solved::render(page, view, solved);
    }
    let status = &page.outcome.status;
    let apply = |class| Button::ApplyHint.draw("Apply hint", class);
    let tip = |hint: &Hint| html! { a href=(paths::tip(page.game.slug, hint.technique.slug)) { "Read the tip" } " " };
    let find = html! {
        @if let Some(slot) = view.highlight.first().filter(|_| page.puzzle.may_scroll()) {
            p { a #find href={ "#" (page.puzzle.anchor(Target(slot.0))) } { "Find the cell" } }
        }
    };
    let (heading, text, buttons) = match &page.outcome.panel {
        Panel::Nudge(hint) => (
            hint.technique.name,
            html! { p #status { (status::without(status, &format!("Hint: {}. ", hint.technique.name))) } },
            html! { (tip(hint)) (Button::Explain.draw("Explain", "primary")) (apply("")) },
        ),
        Panel::Explanation(hint) => (
            hint.technique.name,
            html! { p #status { (status) } (chain(&hint.chain)) (legend()) },
            html! { (tip(hint)) (apply("primary")) },
        ),
        Panel::Applied(hint) => (
            "Hint applied",
            html! { p { b { (hint.technique.name) ". " } (hint.reason) } (chain(&hint.chain)) },
            html! { (tip(hint)) (apply("")) },
        ),
        Panel::Reply { heading, steps } => {
            (*heading, html! { p #status { (status) } (chain(steps)) }, html! {})
        }
        Panel::Check { can_locate, is_lost } => (
            "Check",
            html! { p #status { (status) } },
            html! {
                @if *can_locate { (Button::ShowWhere.draw("Show where", if *is_lost { "" } else { "primary" })) }
                @if *is_lost { (Button::Rewind.draw("Go back", "primary")) }
            },
        ),
        Panel::ConfirmReveal => (
            "Show the solution?",
            html! {
                p {
                    @if page.is_on_record() { "This puzzle will then set no best time and keep no streak. A hint keeps your streak." }
                    @else { "A hint shows only the next step." }
                }
            },
            html! { (Button::ConfirmSolution.draw("Yes, show it", "plain")) (Button::KeepPlaying.draw("No, keep playing", "primary")) },
        ),
        Panel::NoHelp => ("No help", html! { p #status { (status) } }, html! {}),
        Panel::Lost => (
            "No way to win from here",
            html! {},
            Button::Rewind.draw("Go back to where it could be won", "primary"),
        ),
        Panel::None => return html! {},
    };
    // Only such a hint may be applied by a key.
    let shows_hint = matches!(page.outcome.panel, Panel::Nudge(_) | Panel::Explanation(_));
    let can_close = !matches!(page.outcome.panel, Panel::Lost | Panel::ConfirmReveal);
    html! {
        section.card.answer id=(Focus::HelpPanel) tabindex="-1" aria-labelledby="answer-heading" data-hint[shows_hint] {
            .told {
                h2 #answer-heading { (heading) } " "
                #explanation { (text) }
                (find)
            }
            @if !buttons.0.is_empty() { .buttons { (buttons) } }
            @if can_close {
                button.round id=(Button::Close.value()) name="action" value=(Button::Close.value()) aria-label="Close" {
                    (Icon::CLOSE) span.text-only { "Close" }
                }
            }
        }
    }
}
