//! Cells and grids, the same in every game.

use maud::{Markup, PreEscaped, html};

use super::super::components::Parts;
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
        let (name, text, value) = (Parts([cell.value]), Parts([cell.text]), self.marks[cell.slot]);
        match self.mode {
            Mode::Live => html! {
                // w3m does not find a button by its id, and would go back to the top after each move.
                @if self.last_changed == Some(cell.slot) { a name=(name) {} }
                button name="cell" value=(name) id=(name) aria-label=(label) class=(class) data-v=(value) { (cell.inside) span.txt { (text) } }
            },
            Mode::Several => html! {
                label class=(class) data-v=(value) {
                    input type="checkbox" name="mark" value=(name) id=(name) aria-label=(label);
                    (cell.inside) span.txt { (text) }
                }
            },
            Mode::Picture => {
                html! { span class=(class) data-v=(value) { (cell.inside) span.txt { (text) } } }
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
        let mut body = String::with_capacity(192 * self.rows.len() * self.cols.len());
        for &row in self.rows {
            body += &format!(r#"<tr><th aria-hidden="true">{}</th>"#, row + 1);
            self.cols.iter().for_each(|&col| body += &td(row, col).0);
            body += "</tr>";
        }
        html! {
            .scroller {
                table class={ "grid " (self.class) " w" (self.cols.len()) " h" (self.rows.len()) } {
                    caption { "Board" }
                    // With these exposed Orca counts one row and column too many.
                    thead aria-hidden="true" {
                        tr { th {} @for &col in self.cols { th { (column_letter(col)) } } }
                    }
                    tbody { (PreEscaped(&body)) }
                }
            }
        }
    }
}
