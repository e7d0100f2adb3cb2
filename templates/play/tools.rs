//! The row under a board: what a press does, Undo, Redo, Suppose, Check and Hint.

use maud::{Markup, html};

use super::PlayPage;
use crate::puzzle::ToolIndex;
use crate::templates::boards::{Draw, Mode, View};
use crate::templates::focus::Button;
use crate::templates::icons::Icon;

/// Enter on a radio button or a tick box presses the form's first submit button.
pub fn default_button<G: Draw>(view: &View<'_, G>) -> Markup {
    let (button, label) = match view.mode {
        Mode::Several if G::TICKS_USE_TOOL => (Button::PressTicked, "Use ticks"),
        Mode::Several => (Button::CrossTicked, "Use ticks"),
        _ => (Button::KeepTool, "Keep tool"),
    };
    html! { @if !G::TOOLS.is_empty() { button hidden name="action" value=(button.value()) { (label) } } }
}

pub fn render<G: Draw>(page: &PlayPage<'_, G>, view: &View<'_, G>) -> Markup {
    let attempt = page.attempt;
    let tool = |button: Button, icon: Icon, label: &str, class| {
        button.draw(html! { (icon) (label) }, class)
    };
    let idle_unless = |possible| if possible { "tool" } else { "tool idle" };
    let is_ticking = view.mode == Mode::Several;
    html! {
        #tools role="group" aria-label="Tools" tabindex="-1" {
            @if is_ticking && !G::TICKS_USE_TOOL {
                (Button::CrossTicked.draw("Cross ticked cells", "primary ticked")) (Button::ClearTicked.draw("Clear them", "ticked"))
            } @else if !G::TOOLS.is_empty() {
                (switch(attempt.tool, view))
            }
            // Never `disabled`: the focus must be able to come back to them.
            (tool(Button::Undo, Icon::UNDO, "Undo", idle_unless(attempt.history.can_undo())))
            (tool(Button::Redo, Icon::REDO, "Redo", idle_unless(attempt.history.can_redo())))
            @if let Some(open) = page.supposition() {
                // Check and Hint are in the menu meanwhile.
                (tool(Button::Keep, Icon::TICK, "Keep", "tool tinted"))
                (tool(Button::TakeBack, Icon::ERASER, "Take back", "tool tinted"))
                @if open.denial::<G>().is_some() { (tool(Button::RuleOut, Icon::CROSS, "Rule it out", "tool tinted")) }
            } @else {
                (tool(Button::Suppose, Icon::PENCIL, "Suppose", "tool"))
                (tool(Button::Check, Icon::LENS, "Check", "tool"))
                (tool(Button::Hint, Icon::BULB, "Hint", "tool tinted"))
            }
            @if is_ticking && G::TICKS_USE_TOOL { (Button::PressTicked.draw("Use the tool on ticked tiles", "primary own-row")) }
        }
    }
}

pub fn switch<G: Draw>(in_hand: ToolIndex, view: &View<'_, G>) -> Markup {
    html! {
        fieldset.switch.many[G::TOOLS.len() > 2] {
            legend { "Tool" }
            @for (index, tool) in G::TOOLS.iter().enumerate() {
                @let (short, key) = (G::SHORT_TOOL_LABELS.get(index), G::TOOL_KEYS.get(index));
                @let index = ToolIndex(index);
                label {
                    input type="radio" id={ "tool-" (tool.key) } name="tool" value=(tool.key) checked[index == in_hand]
                        aria-label=[short.and(Some(tool.label))] data-key=[key] data-next=(digits(G::next_values(index, view.settings)));
                    span { (G::tool_picture(index)) (short.unwrap_or(&tool.label)) }
                } " "
            }
        }
    }
}

/// A table from each value of a slot to its next, as the script reads it.
pub fn digits(values: &[u8]) -> String {
    values.iter().map(u8::to_string).collect()
}
