//! Cells and grids, the same in every game.

use maud::{Markup, html};

use super::{Mode, View};
use crate::play::outcome::Role;
use crate::puzzle::cell::column_letter;
use crate::puzzle::{Game, Slot, style};

pub struct Cell<'a> {
    pub slot: Slot,
    /// What `Draw::target` reads; also the button's id.
    pub value: &'a str,
    /// The label opens with `state`, which changes, and ends with `place`, which does not.
    pub state: &'a str,
    pub place: &'a [&'a str],
    pub class: &'a str,
    /// Two or three characters that stand for the cell in a text browser.
    pub text: &'a [&'a str],
    /// A press does nothing to it, so the script shows nothing ahead of the answer.
    pub is_fixed: bool,
    pub inside: Markup,
}

impl Role {
    pub fn class(self) -> &'static str {
        ["look", "cause", "effect", "wrong", "look asked", "wrong"][self as usize]
    }

    pub fn spoken(self) -> &'static str {
        ["hint looks here", "hint's reason", "hint's result", "wrong", "press here", "dead end"]
            [self as usize]
    }
}

impl<G: Game> View<'_, G> {
    /// The slot that a board which scrolls should show first.
    fn in_view(&self) -> Option<Slot> {
        self.highlight.first().or(self.last_touched).filter(|_| self.mode != Mode::Picture)
    }

    pub fn is_supposed(&self, slot: Slot) -> bool {
        self.checkpoint.is_some_and(|real| real[slot] != self.marks[slot])
    }

    /// The key to the cells' codes, which only a text browser shows.
    pub fn key(&self, key: impl FnOnce() -> String) -> Markup {
        html! { @if self.mode != Mode::Picture { p.text-only { "Key: " (key()) " ? supposed." } } }
    }

    pub fn cell(&self, cell: Cell<'_>) -> Markup {
        let role = self.highlight.role(cell.slot);
        let ghost = self.highlight.supposed(cell.slot);
        let class = html! {
            "cell"
            @if !cell.class.is_empty() { " " (cell.class) }
            @if let Some(role) = role { " " (role.class()) }
            @if role.is_some() || ghost.is_some() || self.highlight.outline(cell.slot).is_some() { " lit" }
            @if self.is_supposed(cell.slot) { " pencil" }
            @if cell.is_fixed { " fixed" }
            @if self.in_view() == Some(cell.slot) { " in-view" }
        };
        // The stylesheet draws the cell's own mark from `data-v`, so that the script can show a
        // press at once by changing that alone.
        let mark = self.marks[cell.slot];
        let label = html! {
            @if self.is_supposed(cell.slot) { "supposed " }
            (cell.state) ", "
            @if let Some(role) = role { (role.spoken()) ", " }
            @if let Some(ghost) = ghost { "supposed in step " (ghost.step) ", " }
            @for part in cell.place { (style::coordinates(part, self.settings)) }
        };
        let inside = html! {
            (cell.inside)
            @if let Some(ghost) = ghost { span.ghost data-ghost=(ghost.change.to) data-step=(ghost.step) {} }
            span.text-only { @for part in cell.text { (part) } @if self.is_supposed(cell.slot) { "?" } }
        };
        html! {
            @match self.mode {
                Mode::Live => {
                    // w3m does not find a button by its id, and would go back to the top after each move.
                    @if self.last_changed == Some(cell.slot) { a name=(cell.value) {} }
                    button name="cell" value=(cell.value) id=(cell.value) aria-label=(label) class=(class) data-v=(mark) { (inside) }
                }
                Mode::Several => {
                    label class=(class) data-v=(mark) {
                        input type="checkbox" name="mark" value=(cell.value) id=(cell.value) aria-label=(label)
                            checked[self.ticked.contains(&cell.slot)];
                        (inside)
                    }
                }
                Mode::Picture => { span class=(class) data-v=(mark) { (inside) } }
            }
        }
    }
}

/// A table of square cells with lettered columns and numbered rows.
pub struct Grid<'a> {
    pub class: &'a str,
    /// The rows and columns in the order in which they are drawn.
    pub rows: &'a [usize],
    pub cols: &'a [usize],
}

impl Grid<'_> {
    /// Whether so many cells of 24 px fit across the narrowest screen.
    pub fn fits_a_phone(cells: usize) -> bool {
        cells <= 12
    }

    /// `td` draws the table cell of a row and column.
    pub fn draw(&self, td: impl Fn(usize, usize) -> Markup) -> Markup {
        html! { .scroller.one-grid { (self.table(td)) } }
    }

    pub fn table(&self, td: impl Fn(usize, usize) -> Markup) -> Markup {
        html! {
                table class={ "grid " (self.class) " cols-" (self.cols.len()) " rows-" (self.rows.len()) } {
                    caption { "Board" }
                    // With these exposed Orca counts one row and column too many.
                    thead aria-hidden="true" {
                        tr { th {} @for &col in self.cols { th { (column_letter(col)) } } }
                    }
                    tbody {
                        @for &row in self.rows {
                            tr { th aria-hidden="true" { (row + 1) } @for &col in self.cols { (td(row, col)) } }
                        }
                    }
                }
        }
    }
}

/// The class that says when a cell takes its turn in a solved board's animation: `nth` of `all`.
pub fn beat(nth: usize, all: usize) -> &'static str {
    const BEATS: [&str; 8] =
        ["beat-0", "beat-1", "beat-2", "beat-3", "beat-4", "beat-5", "beat-6", "beat-7"];
    BEATS[(nth * BEATS.len() / all.max(1)).min(BEATS.len() - 1)]
}
