mod answer;
mod clues;
mod grids;
mod overview;

use maud::{Markup, html};

use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::position::Position;
use crate::games::logic::rules::{cell_named, slot_name};
use crate::puzzle::{Target, ToolIndex};
use crate::templates::assets;
use crate::templates::boards::{Draw, Meter, Mode, View, miniature};
use crate::templates::components::picture;
use crate::templates::icons::Icon;
use crate::templates::worksheet::grid_lines;
use clues::Clues;
use grids::Grids;

impl Draw for Logic {
    const PICTURE: &str = "owl.svg";
    const HAS_ASIDE: bool = true;

    fn may_scroll(puzzle: &Self::Puzzle) -> bool {
        !grids::fits_a_phone(puzzle)
    }

    fn tool_picture(ToolIndex(tool): ToolIndex) -> Markup {
        html! { @if tool == 0 { (Icon::CROSS) } @else { (Icon::TICK) } }
    }

    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target> {
        let size = puzzle.size();
        let Some(number) = value.strip_prefix("clue") else {
            return cell_named(size, value)
                .and_then(|(row, column)| size.slot(row, column))
                .map(Target);
        };
        let clue = number.parse::<usize>().ok()?.checked_sub(1)?;
        (clue < puzzle.clues().len()).then(|| Target(size.clue_slot(clue)))
    }

    fn anchor(puzzle: &Self::Puzzle, Target(target): Target) -> String {
        slot_name(puzzle.size(), target)
    }

    fn meter(view: &View<'_, Self>) -> Meter {
        let position = Position::new(view.puzzle, view.marks);
        let (done, all) = position.matches();
        let has_fault =
            !position.conflicts().is_empty() || !position.contradicted_clues().is_empty();
        Meter { done, all, pictures: Vec::new(), has_fault }
    }

    fn board(view: &View<'_, Self>) -> Markup {
        html! {
            @if view.mode != Mode::Picture { .skip { a href="#clues" { "Skip to the clues" } } }
            (Grids::new(view).draw())
        }
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        let clues = Clues::new(view);
        if view.mode == Mode::Picture { clues.still() } else { clues.live() }
    }

    /// Staircases are much alike, so four of the items' pictures tell the puzzles apart.
    fn miniature(puzzle: &Self::Puzzle) -> Markup {
        const SIDE: usize = 30;
        let size = puzzle.size();
        let nth_of_each = |nth| (0..size.categories).map(move |category| Item::new(category, nth));
        let items = (0..size.items).flat_map(nth_of_each);
        let pictures = items.filter_map(|item| assets::embedded(puzzle.picture(item)?));
        let drawing = html! {
            path stroke="#6335b5" stroke-opacity=".4" d=(grid_lines(2, 2, SIDE)) {}
            @for (nth, url) in (0..4).zip(pictures) {
                image href=(url) x=(nth % 2 * SIDE + 4) y=(nth / 2 * SIDE + 4) width=(SIDE - 8) height=(SIDE - 8) {}
            }
        };
        miniature([2.0 * SIDE as f64; 2], "#ece2ff", drawing)
    }

    fn thumbnail(view: &View<'_, Self>) -> Markup {
        Grids::new(view).corner()
    }
}

/// An item's picture, or its amount in short. The stylesheet draws that, so text browsers skip it.
fn icon(puzzle: &Puzzle, item: Item) -> Option<Markup> {
    let is_number = puzzle.theme_selection().is_some() && item.category() == ORDERED;
    let number = is_number.then(|| {
        let word = puzzle.label(item).split(' ').next().unwrap_or_default();
        let short = word.get(..3).filter(|_| word.starts_with(char::is_alphabetic)).unwrap_or(word);
        html! { b class=(if puzzle.scale().is_some() { "amount" } else { "chip" }) data-t=(short) {} }
    });
    puzzle.picture(item).map(picture).or(number)
}

/// The class that joins a clue to the rows and columns of an item that it names, such as `b3`.
fn item_class(item: Item) -> String {
    item.to_string().to_lowercase()
}
