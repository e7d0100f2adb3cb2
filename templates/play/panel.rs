//! The answer to Hint, Check or Show solution, beside the board.

use maud::{Markup, html};

use super::{PlayPage, solved, status};
use crate::paths;
use crate::play::outcome::Panel;
use crate::puzzle::Target;
use crate::puzzle::hint::Hint;
use crate::templates::boards::BoardState;
use crate::templates::components::{chain, legend, stand_in};
use crate::templates::focus::{Button, Focus};
use crate::templates::icons::Icon;

pub fn is_open(page: &PlayPage<'_>) -> bool {
    !matches!(page.outcome.panel, Panel::None | Panel::Lost)
}

/// On a phone, a long answer has the tools' room too. The first answer to Hint leaves them, so that
/// a second tap on that button finds it still there.
pub fn takes_tools_room(page: &PlayPage<'_>) -> bool {
    matches!(page.outcome.panel, Panel::Explanation(_) | Panel::Applied(_)) || !page.step.is_short()
}

/// The first step, with all the later ones for a large screen and for the ear; or a later one alone.
fn in_steps(page: &PlayPage<'_>, id: Option<&str>, opening: &str, links: &[String]) -> Markup {
    let step = &page.step;
    html! {
        @if step.number > 0 {
            p #status { @if let Some(link) = step.link { b.link { (link) } " " } (page.outcome.status) }
        } @else {
            @let later = opening.strip_prefix(&step.text).unwrap_or_default();
            p id=[id] { (step.text) @if !later.is_empty() { span.later-step { (later) } } }
            @if !links.is_empty() { .later-step { (chain(links)) } }
        }
    }
}

/// Both buttons are always there, and go round at the ends.
fn stepper(page: &PlayPage<'_>) -> Markup {
    let (number, count) = (page.step.number, page.step.count);
    let button = |id, to: usize, icon, label| {
        html! { button.round id=(id) name="step" value=(to % count) aria-label=(label) { (icon) span.text-only { (label) } } " " }
    };
    html! {
        @if count > 1 && !page.is_listening {
            .stepper.at-start[number == 0] {
                (button("step-back", number + count - 1, Icon::BACK, "Previous step"))
                (number + 1) "/" (count) " "
                (button("step-on", number + 1, Icon::ON, "Next step"))
            }
        }
    }
}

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
            in_steps(page, Some("status"), status, &hint.chain),
            html! { (tip(hint)) (apply("primary")) },
        ),
        Panel::Applied(hint) => (
            "Hint applied",
            html! { b { (hint.technique.name) ". " } (in_steps(page, None, &hint.reason, &hint.chain)) " " (tip(hint)) },
            html! { (stand_in(Button::Hint.value(), "", "Next hint", "")) (apply("")) },
        ),
        Panel::Reply { heading, steps } => {
            let needs_undo = takes_tools_room(page)
                && page.outcome.notice.is_some_and(|notice| notice.is_move());
            let undo = html! { @if needs_undo { (stand_in(Button::Undo.value(), Icon::UNDO, "Undo", "")) } };
            (*heading, in_steps(page, Some("status"), status, steps), undo)
        }
        Panel::Check { can_locate, is_lost } => (
            "Check",
            in_steps(page, Some("status"), status, &[]),
            html! {
                @if !is_lost && (*can_locate || view.highlight.first().is_some()) { (Button::Explain.draw("Why?", "")) }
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
    let buttons = html! { (stepper(page)) (buttons) };
    // Only such a hint may be applied by a key.
    let shows_hint = matches!(page.outcome.panel, Panel::Nudge(_) | Panel::Explanation(_));
    let can_close = !matches!(page.outcome.panel, Panel::Lost | Panel::ConfirmReveal);
    html! {
        section.card.answer id=(Focus::HelpPanel) tabindex="-1" aria-labelledby="answer-heading" data-hint[shows_hint] {
            .told {
                h2 #answer-heading { (heading) } " "
                #explanation { (text) }
                (find)
                @if matches!(page.outcome.panel, Panel::Explanation(_)) { (legend(view.highlight)) }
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
