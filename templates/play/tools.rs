//! The row under a board: what a press does, Undo, Redo, Suppose, Check and Hint. A phone shows five
//! of them, and More opens a tray of the rest. Each keeps its place whatever the game is doing.

use maud::{Markup, html};

use super::{PlayPage, panel};
use crate::puzzle::{Tool, ToolIndex, ToolRole};
use crate::templates::boards::{BoardState, Mode};
use crate::templates::components::stand_in;
use crate::templates::dynamic::GameInfo;
use crate::templates::focus::Button;
use crate::templates::icons::Icon;

/// Enter on a radio button or a tick box presses the form's first submit button.
pub fn default_button(game: &GameInfo, view: &BoardState<'_>) -> Markup {
    let (button, label) = match view.mode {
        Mode::Several if game.ticks_use_tool => (Button::PressTicked, "Use ticks"),
        Mode::Several => (Button::CrossTicked, "Use ticks"),
        _ => (Button::KeepTool, "Keep tool"),
    };
    html! { @if !game.tools.is_empty() { button hidden name="action" value=(button.value()) { (label) } } }
}

fn tool(button: Button, icon: Icon, label: &str, class: &str) -> Markup {
    button.draw(html! { (icon) (label) }, class)
}

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let attempt = page.attempt;
    let open = page.supposition();
    // These are in the menu during a supposition, but a finger still finds them in their places.
    let moved = |button: Button, icon, label, class| match open {
        Some(_) => stand_in(button.value(), icon, label, class),
        None => tool(button, icon, label, class),
    };
    let can_suppose = open.as_ref().is_none_or(|open| open.can_deepen());
    let idle_unless = |possible| if possible { "tool" } else { "tool idle" };
    // With no switch, all five fit in the row.
    let has_tray = !page.game.tools.is_empty() && !page.is_text_browser;
    let is_ticking = view.mode == Mode::Several;
    html! {
        #tools.given-up[panel::takes_tools_room(page)] role="group" aria-label="Tools" tabindex="-1" {
            @if has_tray { input #more-tools type="checkbox" hidden; }
            @if is_ticking && !page.game.ticks_use_tool {
                (Button::CrossTicked.draw("Cross ticked cells", "primary ticked")) (Button::ClearTicked.draw("Clear them", "ticked"))
            } @else if !page.game.tools.is_empty() {
                (switch(page.game, attempt.tool, view))
            }
            // Never `disabled`: the focus must be able to come back to them.
            (tool(Button::Undo, Icon::UNDO, "Undo", idle_unless(attempt.history.can_undo())))
            @if has_tray { (stand_in("more-tools", Icon::MORE, "More", "tool more")) }
            span.tray {
                (tool(Button::Redo, Icon::REDO, "Redo", idle_unless(attempt.history.can_redo())))
                (moved(Button::Suppose, Icon::PENCIL, "Suppose", idle_unless(can_suppose)))
                (moved(Button::Check, Icon::LENS, "Check", "tool"))
            }
            (moved(Button::Hint, Icon::BULB, "Hint", "tool tinted"))
            @if is_ticking && page.game.ticks_use_tool { (Button::PressTicked.draw("Use the tool on ticked tiles", "primary own-row")) }
        }
    }
}

/// The ways out of a supposition. They have a row of their own, where no other button has stood.
pub fn endings(page: &PlayPage<'_>) -> Markup {
    html! {
        @if let Some(open) = page.supposition() {
            #endings.given-up[panel::is_open(page)] role="group" aria-label="Supposition" tabindex="-1" {
                (Button::Keep.draw("Keep", "tinted"))
                (Button::TakeBack.draw("Take back", "tinted"))
                @if open.denial.is_some() { (Button::RuleOut.draw("Rule it out", if page.dead_end.is_some() { "primary" } else { "tinted" })) }
            }
        }
    }
}

pub fn switch(game: &GameInfo, in_hand: ToolIndex, view: &BoardState<'_>) -> Markup {
    let is_shown = |&(index, tool): &(usize, &Tool)| !tool.is_extra || ToolIndex(index) == in_hand;
    let shown: Vec<(usize, &Tool)> = game.tools.iter().enumerate().filter(is_shown).collect();
    // A phone's row has the first tool and one other, which is the one in hand if need be.
    let second = game.tools.iter().position(|tool| tool.role == Some(ToolRole::Second));
    let other = Some(in_hand.0).filter(|&index| index > 0).or(second);
    html! {
        fieldset.switch.many[shown.len() > 2] {
            legend { "Tool" }
            @for (index, tool) in shown {
                @let (short, key) = (tool.short_label, tool.shortcut);
                @let index = ToolIndex(index);
                label.spare[index.0 > 0 && Some(index.0) != other] {
                    input type="radio" id={ "tool-" (tool.key) } name="tool" value=(tool.key) checked[index == in_hand]
                        aria-label=[short.and(Some(tool.label))] data-key=[key] data-next=(digits((tool.next_values)(view.settings)));
                    span { (game.tool_picture(index)) (short.unwrap_or(tool.label)) }
                } " "
            }
        }
    }
}

/// A table from each value of a slot to its next, as the script reads it.
pub fn digits(values: &[u8]) -> String {
    values.iter().map(u8::to_string).collect()
}
