//! The two views of the cells. Headers are hidden from screen readers: a cell's label names both
//! of its items, and with them exposed Orca says a column twice and counts one too many.

use maud::{Markup, html};

use super::icon;
use crate::games::logic::Logic;
use crate::games::logic::model::item::{Item, ORDERED, Size};
use crate::games::logic::model::position::{Position, State};
use crate::games::logic::rules::{AUTO_CROSSES, slot_name};
use crate::puzzle::Slot;
use crate::puzzle::words::capitalised;
use crate::templates::boards::{Cell, View};

pub struct Grids<'a> {
    view: &'a View<'a, Logic>,
    size: Size,
    position: Position<'a>,
}

impl<'a> Grids<'a> {
    pub fn new(view: &'a View<'a, Logic>) -> Self {
        Self { view, size: view.puzzle.size(), position: Position::new(view.puzzle, view.marks) }
    }

    /// The simple view: a table for each pair of categories.
    pub fn one_by_one(&self) -> Markup {
        let (puzzle, size) = (self.view.puzzle, self.size);
        // An author's own labels have no pictures and may be long, so they stand on end.
        let upright = if puzzle.theme_selection().is_none() { " vertical-labels" } else { "" };
        html! {
            div class={ "logic separate-grids cols-" (size.items) (upright) } {
                @for grid @ (rows, columns) in size.grids() {
                    table.grid {
                        caption { (capitalised(&puzzle.grid_name(grid))) }
                        (self.head(&[columns]))
                        (self.body(rows, &[columns]))
                    }
                }
            }
        }
    }

    /// The full view: every grid in one table.
    pub fn staircase(&self) -> Markup {
        let across = |rows| self.size.across(rows).collect::<Vec<usize>>();
        html! {
            div class={ "logic staircase vertical-labels cols-" (self.size.items) } {
                table class={ "grid rows-" ((self.size.categories - 1).max(2)) } {
                    caption { "All the grids" }
                    (self.head(&across(1)))
                    @for rows in 1..self.size.categories { (self.body(rows, &across(rows))) }
                }
            }
        }
    }

    /// The corner of one grid, with pictures for headers.
    pub fn corner(&self) -> Markup {
        let (puzzle, size) = (self.view.puzzle, self.size);
        let columns = if size.categories > 2 { 2 } else { ORDERED };
        let first = |category| size.category(category).iter().take(3);
        let head = |item| html! { td.picture-header { (icon(puzzle, item).unwrap_or_default()) } };
        html! {
            .scroller.logic {
                table.grid."cols-4" {
                    tr { td.picture-header {} @for column in first(columns) { (head(column)) } }
                    @for row in first(1) {
                        tr { (head(row)) @for column in first(columns) { (self.cell(row, column)) } }
                    }
                }
            }
        }
    }

    fn header(&self, item: Item) -> Markup {
        let puzzle = self.view.puzzle;
        // A number is on its icon, and the words would be cut short if they repeated it.
        let (name, number) = match puzzle.theme_selection() {
            Some(_) if item.category() == ORDERED => {
                (puzzle.category_name(ORDERED), Some(puzzle.label(item)))
            }
            _ => (puzzle.label(item), None),
        };
        html! {
            span.name {
                span { (name) @if let Some(number) = number { span.text-only { " " (number) } } }
                (icon(puzzle, item).unwrap_or_default())
            }
        }
    }

    fn head(&self, categories: &[usize]) -> Markup {
        html! {
            thead aria-hidden="true" {
                tr { th {} @for column in self.items(categories) { th { (self.header(column)) } } }
            }
        }
    }

    fn body(&self, rows: usize, categories: &[usize]) -> Markup {
        html! {
            tbody {
                @for row in self.size.category(rows).iter() {
                    tr class={ "row-" (row.index()) } {
                        th aria-hidden="true" { (self.header(row)) }
                        @for column in self.items(categories) { (self.cell(row, column)) }
                    }
                }
            }
        }
    }

    fn items(&self, categories: &[usize]) -> Vec<Item> {
        categories.iter().flat_map(|&category| self.size.category(category).iter()).collect()
    }

    fn cell(&self, row: Item, column: Item) -> Markup {
        let (view, puzzle) = (self.view, self.view.puzzle);
        let Some(slot) = self.size.slot(row, column) else { return html! {} };
        let state = self.position.state(row, column, view.settings.is_on(&AUTO_CROSSES));
        let in_conflict = self.position.is_in_conflict(row, column);
        let class = match state {
            _ if in_conflict => "conflict",
            State::RuledOut => "auto",
            _ => "",
        };
        html! {
            td class={ "col-" (column.index()) } {
                (view.cell(Cell {
                    slot: Slot(slot),
                    value: &slot_name(self.size, slot),
                    state: &format!("{}{}", state.word(), if in_conflict { ", in conflict" } else { "" }),
                    place: &[puzzle.name(row), ", ", puzzle.name(column)],
                    class,
                    text: &[&state.symbol().to_string(), if in_conflict { "!" } else { "" }],
                    is_fixed: false,
                    inside: html! {},
                }))
            }
        }
    }
}
