//! Cells and grids, the same in every game.

use maud::{Markup, Render, html};

use super::{Mode, View};
use crate::play::outcome::Role;
use crate::puzzle::cell::column_letter;
use crate::puzzle::{Game, Slot};

pub struct Cell<'a> {
    pub slot: Slot,
    /// What `Rules::target` reads; also the button's id.
    pub value: &'a str,
    /// The label opens with `state`, which changes, and ends with `place`, which does not.
    pub state: &'a str,
    pub place: &'a str,
    pub class: &'a str,
    /// Two or three characters that stand for the cell in a text browser.
    pub text: &'a str,
    /// A press does nothing to it, so the script shows nothing ahead of the answer.
    pub is_fixed: bool,
    pub inside: Markup,
}

/// Pieces of text that go straight into the page. A board has too many cells to join them first.
struct Parts<'a, const N: usize>([&'a str; N]);

impl<const N: usize> Render for Parts<'_, N> {
    fn render_to(&self, page: &mut String) {
        self.0.iter().filter(|part| !part.is_empty()).for_each(|part| part.render_to(page));
    }
}

impl Role {
    pub fn class(self) -> &'static str {
        ["look", "cause", "effect", "wrong"][self as usize]
    }

    pub fn spoken(self) -> &'static str {
        ["hint looks here", "hint's reason", "hint's result", "wrong"][self as usize]
    }
}

impl<G: Game> View<'_, G> {
    /// The stylesheet draws the cell's own mark from `data-v`, the value of its slot, so that the
    /// script can show a press at once by changing that alone.
    pub fn cell(&self, cell: Cell<'_>) -> Markup {
        let role = self.highlight.role(cell.slot);
        let (gap, role_class) = role.map_or(("", ""), |role| (" ", role.class()));
        let own_gap = if cell.class.is_empty() { "" } else { " " };
        let class = Parts([
            "cell",
            own_gap,
            cell.class,
            gap,
            role_class,
            if cell.is_fixed { " fixed" } else { "" },
        ]);
        let (spoken, comma) = role.map_or(("", ""), |role| (role.spoken(), ", "));
        let label = Parts([cell.state, ", ", spoken, comma, cell.place]);
        let value = self.marks[cell.slot];
        match self.mode {
            Mode::Live => html! {
                // w3m does not find a button by its id, and would go back to the top after each move.
                @if self.last_changed == Some(cell.slot) { a name=(cell.value) {} }
                button name="cell" value=(cell.value) id=(cell.value) aria-label=(label) class=(class) data-v=(value) { (cell.inside) span.txt { (cell.text) } }
            },
            Mode::Several => html! {
                label class=(class) data-v=(value) {
                    input type="checkbox" name="mark" value=(cell.value) id=(cell.value) aria-label=(label);
                    (cell.inside) span.txt { (cell.text) }
                }
            },
            Mode::Picture => {
                html! { span class=(class) data-v=(value) { (cell.inside) span.txt { (cell.text) } } }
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
    /// `td` draws the table cell of a row and column.
    pub fn draw(&self, td: impl Fn(usize, usize) -> Markup) -> Markup {
        html! {
            .scroller {
                table class={ "grid " (self.class) " w" (self.cols.len()) " h" (self.rows.len()) } {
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
}
