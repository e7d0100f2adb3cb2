//! The two views of the cells. Headers are hidden from screen readers: a cell's label names both
//! of its items, and with them exposed Orca says a column twice and counts one too many.

use maud::{Markup, html};

use super::overview::{self, Overview};
use super::{answer, clues, icon, item_class};
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{ByItem, Item, ORDERED, Size};
use crate::games::logic::model::position::{Automatic, Position, State};
use crate::games::logic::rules::{VIEW, automatic, slot_name};
use crate::puzzle::Slot;
use crate::puzzle::words::capitalised;
use crate::templates::boards::{Cell, Grid, Mode, View};

/// The spans for which logic-views.css knows the screens that have room for a staircase.
const SPANS: [usize; 7] = [15, 16, 18, 20, 24, 25, 30];

/// A staircase's side, in cells. An author's own words take three more than pictures do.
fn span(puzzle: &Puzzle) -> usize {
    let size = puzzle.size();
    (size.categories - 1) * size.items + if puzzle.theme_selection().is_some() { 0 } else { 3 }
}

pub fn fits_a_phone(puzzle: &Puzzle) -> bool {
    Grid::fits_a_phone(span(puzzle))
}

pub struct Grids<'a> {
    view: &'a View<'a, Logic>,
    size: Size,
    position: Position<'a>,
    automatic: Automatic,
    /// The classes of each item's rows, columns and headers.
    classes: ByItem<String>,
    /// The cell that a board which scrolls opens at.
    current: Option<(Item, Item)>,
}

impl<'a> Grids<'a> {
    pub fn new(view: &'a View<'a, Logic>) -> Self {
        let (size, lit) = (view.puzzle.size(), clues::chosen_items(view));
        let last_touched = (view.touched.iter().enumerate().take(size.cell_count()).rev())
            .max_by_key(|&(_, revision)| revision);
        let hinted = view.highlight.first().and_then(|Slot(slot)| size.cell(slot));
        let class = |item| item_class(item) + if lit.has(item) { " chosen" } else { "" };
        Self {
            view,
            size,
            position: Position::new(view.puzzle, view.marks),
            automatic: automatic(view.settings),
            classes: ByItem::from_fn(class),
            current: hinted.or_else(|| size.cell(last_touched?.0)),
        }
    }

    pub fn draw(&self) -> Markup {
        let (puzzle, size, is_live) =
            (self.view.puzzle, self.size, self.view.mode != Mode::Picture);
        let choice = match self.view.settings.get(&VIEW) {
            _ if size.categories == 2 => "simple",
            choice if is_live => choice,
            _ => "fit",
        };
        let is_staircase = choice == "full" || (choice == "fit" && fits_a_phone(puzzle));
        // The server cannot know the screen, so the stylesheet joins the grids where there is room.
        let joins_at = SPANS.into_iter().find(|&known| known >= span(puzzle));
        let class = html! {
            "scroller logic cols-" (size.items) " rows-" ((size.categories - 1).max(2))
            @if puzzle.theme_selection().is_none() { " own-words" }
            @if !is_staircase { " separate-grids" } @else if fits_a_phone(puzzle) { " staircase" } @else { " staircase large" }
            @if let Some(span) = joins_at.filter(|_| is_live && choice == "fit" && !is_staircase) { " span-" (span) }
        };
        html! {
            (self.view.key(|| ". blank, O yes, x no, o automatic yes, - automatic no,".into()))
            div class=(class) {
                @if is_staircase { (self.staircase()) } @else { (self.one_by_one()) }
                @if is_live || (is_staircase && self.position.matching().is_some()) { (answer::table(&self.position)) }
            }
        }
    }

    /// The simple view: a table for each pair of categories.
    fn one_by_one(&self) -> Markup {
        let overview = (self.view.takes_taps && self.size.categories > 2)
            .then(|| Overview::new(&self.position, self.automatic));
        html! {
            @for grid @ (rows, columns) in self.size.grids() {
                div class={ "pair " (self.place(grid)) } {
                    table.grid {
                        caption id=[overview.as_ref().map(|_| overview::anchor(grid))] { (capitalised(&self.view.puzzle.grid_name(grid))) }
                        (self.head(&[columns], overview.as_ref().map(|map| map.draw(grid))))
                        (self.body(rows, &[columns]))
                    }
                }
            }
        }
    }

    /// The full view: every grid in one table.
    fn staircase(&self) -> Markup {
        let across = |rows| self.size.across(rows).collect::<Vec<usize>>();
        html! {
            table.grid {
                caption { "All the grids" }
                (self.head(&across(1), None))
                @for rows in 1..self.size.categories { (self.body(rows, &across(rows))) }
            }
            // Where scrolling comes to rest.
            @for grid in self.size.grids() { i class={ "stop " (self.place(grid)) } {} }
        }
    }

    /// The classes that say where a grid stands in the staircase, and whether the player is there.
    fn place(&self, grid: (usize, usize)) -> Markup {
        let current = self.current.map(|(row, column)| (row.category(), column.category()));
        html! { (overview::place(self.size, grid)) @if current == Some(grid) { " current" } }
    }

    /// The corner of one grid, with pictures for headers.
    pub fn corner(&self) -> Markup {
        let (puzzle, size) = (self.view.puzzle, self.size);
        let columns = if size.categories > 2 { 2 } else { ORDERED };
        let first = |category| size.category(category).iter().take(3);
        let head = |item| html! { td.picture-header { (icon(puzzle, item).unwrap_or_default()) } };
        html! {
            .logic {
                table.grid {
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
            span class={ "name " (self.classes[item]) } title=(puzzle.name(item)) {
                span { (name) @if let Some(number) = number { span.text-only { " " (number) } } }
                (icon(puzzle, item).unwrap_or_default())
            }
        }
    }

    fn head(&self, categories: &[usize], corner: Option<Markup>) -> Markup {
        html! {
            thead aria-hidden="true" {
                tr { th { (corner.unwrap_or_default()) } @for column in self.items(categories) { th { (self.header(column)) } } }
            }
        }
    }

    fn body(&self, rows: usize, categories: &[usize]) -> Markup {
        html! {
            tbody {
                @for row in self.size.category(rows).iter() {
                    tr class=(self.classes[row]) {
                        th aria-hidden="true" { (self.header(row)) }
                        @for column in self.items(categories) { (self.cell(row, column)) }
                    }
                }
            }
        }
    }

    fn items(&self, categories: &[usize]) -> impl Iterator<Item = Item> {
        categories.iter().flat_map(|&category| self.size.category(category).iter())
    }

    fn cell(&self, row: Item, column: Item) -> Markup {
        let (view, puzzle) = (self.view, self.view.puzzle);
        let Some(slot) = self.size.slot(row, column) else { return html! {} };
        let state = self.position.state(row, column, self.automatic);
        let in_conflict = self.position.is_in_conflict(row, column);
        let class = match state {
            _ if in_conflict => "conflict",
            State::RuledOut | State::CarriedNo => "auto",
            State::CarriedYes => "joined",
            _ => "",
        };
        let is_last = column.index() + 1 == self.size.items;
        html! {
            td class={ (self.classes[column]) @if is_last { " last" } } {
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
