//! The small map of the staircase, in the corner of each grid of the simple view. It is for the eye
//! and the finger, since a screen reader and the Tab key go from table to table by themselves.

use maud::{Markup, html};

use crate::games::logic::model::item::Size;
use crate::games::logic::model::position::{Automatic, Position};

/// The categories of a grid's rows and of its columns.
type Pair = (usize, usize);

/// The classes that say where a grid stands in the staircase.
pub fn place(size: Size, (rows, columns): Pair) -> String {
    let x = size.across(rows).position(|other| other == columns).unwrap_or(0);
    format!("x{x} y{}", rows - 1)
}

pub fn anchor((rows, columns): Pair) -> String {
    format!("grid{rows}{columns}")
}

pub struct Overview {
    size: Size,
    /// The grids that have a yes in every row.
    finished: Vec<Pair>,
}

impl Overview {
    pub fn new(position: &Position<'_>, automatic: Automatic) -> Self {
        let size = position.puzzle.size();
        let is_finished = |&(rows, columns): &Pair| {
            size.category(rows).iter().all(|row| {
                let is_yes = |column| position.state(row, column, automatic).says() == Some(true);
                size.category(columns).iter().any(is_yes)
            })
        };
        Self { size, finished: size.grids().filter(is_finished).collect() }
    }

    pub fn draw(&self, here: Pair) -> Markup {
        html! {
            .overview {
                @for grid in self.size.grids() {
                    a class={ (place(self.size, grid)) @if grid == here { " here" } @if self.finished.contains(&grid) { " done" } }
                        href={ "#" (anchor(grid)) } tabindex="-1" {}
                }
            }
        }
    }
}
