//! What a press and a drag do.

use super::settings::Settings;
use super::{Change, Marks, Rules, Slot};

/// A tool, as its index in `Rules::TOOLS`; 0 in a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToolIndex(pub usize);

/// One choice in the radio group that says what a press does.
#[derive(Debug)]
pub struct Tool {
    pub key: &'static str,
    pub label: &'static str,
    /// It is printed where the whole label has no room.
    pub short_label: Option<&'static str>,
    /// This key uses the tool on the cell with the focus.
    pub shortcut: Option<char>,
    pub role: Option<ToolRole>,
    /// Whether it is offered in the menu, and joins the others only while it is in hand.
    pub is_extra: bool,
    /// For each value of a slot, this gives the value that a press leaves. The page carries the table,
    /// so that the script can show a press at once without knowing the rules.
    pub next_values: fn(&Settings) -> &'static [u8],
}

/// A way to use a tool that is not in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolRole {
    /// A right click, a long press or the second key.
    Second,
    /// A press with Shift held.
    Shifted,
}

impl Tool {
    pub const fn new(
        key: &'static str,
        label: &'static str,
        next_values: fn(&Settings) -> &'static [u8],
    ) -> Self {
        Self {
            key,
            label,
            short_label: None,
            shortcut: None,
            role: None,
            is_extra: false,
            next_values,
        }
    }

    /// A tool that leaves a cell's own mark alone. It is for hard boards, and is kept out of the way.
    pub const fn for_annotations(key: &'static str, label: &'static str) -> Self {
        Self { is_extra: true, ..Self::new(key, label, |_| &[]) }
    }

    pub const fn with_role(self, role: ToolRole) -> Self {
        Self { role: Some(role), ..self }
    }

    pub const fn with_shortcut(self, short_label: &'static str, key: char) -> Self {
        Self { short_label: Some(short_label), shortcut: Some(key), ..self }
    }
}

/// What a drag or "Mark several" does to a run of cells.
pub struct Sweep<G: Rules> {
    /// It sets a mark on one cell, or with `false` clears it. `None` leaves the cell alone.
    pub change: fn(&G::Puzzle, &Marks, Slot, bool, &Settings) -> Option<Change>,
    /// These are like `Tool::next_values`, for a sweep that sets its mark and for one that clears it.
    pub values: [&'static [u8]; 2],
    /// Whether "Mark several" uses the tool in hand on the ticked cells, and not this.
    pub ticks_use_tool: bool,
}
