//! Cells and grids, the same in every game.

use maud::{Markup, Render, html};

use super::{Mode, View};
use crate::play::outcome::Role;
use crate::puzzle::cell::column_letter;
use crate::puzzle::{Game, Slot};
use crate::templates::components::{Parts, Room};

pub struct Cell<'a> {
    pub slot: Slot,
    /// What `Rules::target` reads; also the button's id.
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
        ["look", "cause", "effect", "wrong"][self as usize]
    }

    pub fn spoken(self) -> &'static str {
        ["hint looks here", "hint's reason", "hint's result", "wrong"][self as usize]
    }
}

impl<G: Game> View<'_, G> {
    pub fn cell<'a>(&self, cell: Cell<'a>) -> impl Render + 'a {
        InView {
            mode: self.mode,
            role: self.highlight.role(cell.slot),
            mark: self.marks[cell.slot],
            was_changed_last: self.last_changed == Some(cell.slot),
            cell,
        }
    }
}

struct InView<'a> {
    cell: Cell<'a>,
    mode: Mode,
    role: Option<Role>,
    /// The value of its slot. The stylesheet draws the cell's own mark from this, in `data-v`, so
    /// that the script can show a press at once by changing that alone.
    mark: u8,
    was_changed_last: bool,
}

impl InView<'_> {
    /// The attributes that say how it looks.
    fn look(&self, page: &mut String) {
        page.push_str(r#" class="cell"#);
        let fixed = if self.cell.is_fixed { "fixed" } else { "" };
        for class in [self.cell.class, self.role.map_or("", Role::class), fixed] {
            if !class.is_empty() {
                page.push(' ');
                Parts(&[class]).render_to(page);
            }
        }
        page.push_str(r#"" data-v=""#);
        self.mark.render_to(page);
        page.push('"');
    }

    /// The attributes of its button or tick box.
    fn control(&self, page: &mut String) {
        let value = Parts(std::slice::from_ref(&self.cell.value));
        page.push_str(r#" value=""#);
        value.render_to(page);
        page.push_str(r#"" id=""#);
        value.render_to(page);
        page.push_str(r#"" aria-label=""#);
        Parts(&[self.cell.state]).render_to(page);
        page.push_str(", ");
        if let Some(role) = self.role {
            page.extend([role.spoken(), ", "]);
        }
        Parts(self.cell.place).render_to(page);
        page.push('"');
    }
}

/// Cells are most of a page, so they are written straight into it; `html!` would build each apart.
impl Render for InView<'_> {
    fn render_to(&self, page: &mut String) {
        let end = match self.mode {
            Mode::Live => {
                // w3m does not find a button by its id, and would go back to the top after each move.
                if self.was_changed_last {
                    html! { a name=(self.cell.value) {} }.render_to(page);
                }
                page.push_str(r#"<button name="cell""#);
                self.control(page);
                self.look(page);
                "</span></button>"
            }
            Mode::Several => {
                page.push_str("<label");
                self.look(page);
                page.push_str(r#"><input type="checkbox" name="mark""#);
                self.control(page);
                "</span></label>"
            }
            Mode::Picture => {
                page.push_str("<span");
                self.look(page);
                "</span></span>"
            }
        };
        page.push('>');
        self.cell.inside.render_to(page);
        page.push_str(r#"<span class="txt">"#);
        Parts(self.cell.text).render_to(page);
        page.push_str(end);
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
                        (Room(200 * self.rows.len() * self.cols.len()))
                        @for &row in self.rows {
                            tr { th aria-hidden="true" { (row + 1) } @for &col in self.cols { (td(row, col)) } }
                        }
                    }
                }
            }
        }
    }
}
