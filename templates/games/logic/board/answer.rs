//! The answer table: who has what, as far as the yes marks say.

use maud::{Markup, html};

use super::icon;
use crate::games::logic::model::item::{ItemSet, ORDERED};
use crate::games::logic::model::position::Position;
use crate::puzzle::words::capitalised;

pub fn table(position: &Position) -> Markup {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let entry = |items: ItemSet| {
        html! {
            @for item in items.iter() {
                span.match title=(puzzle.name(item)) { (icon(puzzle, item).unwrap_or_default()) span { (puzzle.label(item)) } } " "
            }
            @if items.is_empty() { span.visually-hidden { "unknown" } }
        }
    };
    // In a staircase it fills the empty corner, which is this many grids high.
    let corner = (size.categories - 1) / 2;
    html! {
        div class={ "matches corner-" (corner) } {
            table {
                caption { @if position.matching().is_some() { "The answer" } @else { "Answer so far" } }
                thead { tr { @for category in puzzle.categories() { th scope="col" { span { (capitalised(&category.name)) } } } } }
                tbody {
                    @for (at, row) in position.rows().into_iter().enumerate() {
                        tr class=(if at < size.items { format!("y{at}") } else { "unranked".into() }) {
                            th scope="row" { (entry(row.within(ORDERED))) }
                            @for category in 1..size.categories { td { (entry(row.within(category))) } }
                        }
                    }
                }
            }
        }
    }
}
