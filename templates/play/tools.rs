//! The row under a board: what a press does, Undo, Redo, Suppose, Check and Hint.

use maud::{Markup, html};

use super::PlayPage;
use crate::puzzle::{Tool, ToolIndex};
use crate::templates::boards::{BoardState, Mode};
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

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let attempt = page.attempt;
    let tool = |button: Button, icon: Icon, label: &str, class| {
        button.draw(html! { (icon) (label) }, class)
    };
    let idle_unless = |possible| if possible { "tool" } else { "tool idle" };
    let is_ticking = view.mode == Mode::Several;
    html! {
        #tools role="group" aria-label="Tools" tabindex="-1" {
            @if is_ticking && !page.game.ticks_use_tool {
                (Button::CrossTicked.draw("Cross ticked cells", "primary ticked")) (Button::ClearTicked.draw("Clear them", "ticked"))
            } @else if !page.game.tools.is_empty() {
                (switch(page.game, attempt.tool, view))
            }
            // Never `disabled`: the focus must be able to come back to them.
            (tool(Button::Undo, Icon::UNDO, "Undo", idle_unless(attempt.history.can_undo())))
            (tool(Button::Redo, Icon::REDO, "Redo", idle_unless(attempt.history.can_redo())))
            @if let Some(open) = page.supposition() {
                // Check and Hint are in the menu meanwhile.
                (tool(Button::Keep, Icon::TICK, "Keep", "tool tinted"))
                (tool(Button::TakeBack, Icon::ERASER, "Take back", "tool tinted"))
                @if open.denial.is_some() { (tool(Button::RuleOut, Icon::CROSS, "Rule it out", "tool tinted")) }
            } @else {
                (tool(Button::Suppose, Icon::PENCIL, "Suppose", "tool"))
                (tool(Button::Check, Icon::LENS, "Check", "tool"))
                (tool(Button::Hint, Icon::BULB, "Hint", "tool tinted"))
            }
            @if is_ticking && page.game.ticks_use_tool { (Button::PressTicked.draw("Use the tool on ticked tiles", "primary own-row")) }
        }
    }
}

pub fn switch(game: &GameInfo, in_hand: ToolIndex, view: &BoardState<'_>) -> Markup {
    let is_shown = |&(index, tool): &(usize, &Tool)| !tool.is_extra || ToolIndex(index) == in_hand;
    let shown: Vec<(usize, &Tool)> = game.tools.iter().enumerate().filter(is_shown).collect();
    html! {
        fieldset.switch.many[shown.len() > 2] {
            legend { "Tool" }
            @for (index, tool) in shown {
                @let (short, key) = (tool.short_label, tool.shortcut);
                @let index = ToolIndex(index);
                label {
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
