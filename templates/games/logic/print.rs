//! Logic on paper: the staircase, with the clues beside it.

use maud::{Markup, html};
use unicode_segmentation::UnicodeSegmentation;

use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};
use crate::games::logic::model::position::Position;
use crate::puzzle::words::{self, capitalised};
use crate::puzzle::{Rules, StudiedPuzzle, Tutor};
use crate::templates::worksheet::{Answer, Figure, Print, grid_lines};

const CELL: usize = 5;
/// A longer label is cut, and the notes have it in full.
const MOST_LETTERS: usize = 16;

fn label(puzzle: &Puzzle, item: Item) -> String {
    let name = puzzle.name(item);
    match name.graphemes(true).nth(MOST_LETTERS) {
        Some(_) => name.graphemes(true).take(MOST_LETTERS - 1).chain(["…"]).collect(),
        None => name.to_owned(),
    }
}

fn lists(puzzle: &Puzzle) -> Vec<String> {
    let list = |category: &crate::games::logic::model::Category| {
        format!("{}: {}.", capitalised(&category.name), words::list(&category.items))
    };
    puzzle.categories().iter().map(list).collect()
}

impl Print for Logic {
    fn instruction(_: &Puzzle) -> String {
        format!("{} Cross what cannot be, and tick what must.", Self::TAGLINE)
    }

    fn figure(puzzle: &Puzzle) -> Figure {
        let size = puzzle.size();
        let block = size.items * CELL;
        let labels = |category: usize, x: i8| -> Markup {
            html! {
                @for item in size.category(category).iter() {
                    text x=(x) y={ (item.index() * CELL + 3) ".6" } font-size="3" { (label(puzzle, item)) }
                }
            }
        };
        let longest =
            size.all().iter().map(|item| label(puzzle, item).graphemes(true).count()).max();
        let margin = (longest.unwrap_or(0) as f64 * 1.7).ceil() + 2.0;
        let drawing = html! {
            g transform={ "translate(" (margin) " " (margin) ")" } {
                @for (nth, columns) in size.across(1).enumerate() {
                    g transform={ "translate(" (nth * block) " 0)rotate(-90)" } { (labels(columns, 1)) }
                }
                @for rows in 1..size.categories {
                    g transform={ "translate(0 " ((rows - 1) * block) ")" } {
                        g text-anchor="end" { (labels(rows, -1)) }
                        @for nth in 0..size.across(rows).count() {
                            g transform={ "translate(" (nth * block) " 0)" } {
                                path.thin d=(grid_lines(size.items, size.items, CELL)) {}
                                rect.thick width=(block) height=(block) {}
                            }
                        }
                    }
                }
            }
        };
        let side = margin + ((size.categories - 1) * block + 1) as f64;
        Figure { width: side, height: side, drawing }
    }

    fn notes(puzzle: &Puzzle) -> Vec<String> {
        let is_cut =
            puzzle.size().all().iter().any(|item| label(puzzle, item) != puzzle.name(item));
        let sentence =
            |pieces: Vec<(_, String)>| pieces.into_iter().map(|(_, text)| text).collect::<String>();
        let clues = (1..)
            .zip(puzzle.sentences_in_pieces())
            .map(|(number, pieces)| format!("{number}. {}", sentence(pieces)));
        [puzzle.story()]
            .into_iter()
            .chain(lists(puzzle).into_iter().filter(|_| is_cut))
            .chain(clues)
            .collect()
    }

    fn in_lines(puzzle: &Puzzle) -> Vec<String> {
        lists(puzzle)
    }

    fn answer(StudiedPuzzle { puzzle, study, .. }: &StudiedPuzzle<Self>) -> Option<Answer> {
        let solved = Self::solution(puzzle, study, &Self::start(puzzle))?;
        let line = |row: ItemSet| {
            let first = row.within(ORDERED);
            format!("{}: {}.", capitalised(&puzzle.names(first)), puzzle.names(row - first))
        };
        let position = Position::new(puzzle, &solved);
        let lines = position.rows().into_iter().map(line).chain(position.answer()).collect();
        Some(Answer { figure: None, lines })
    }
}
