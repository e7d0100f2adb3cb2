mod clues;
mod grids;

use maud::{Markup, html};

use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Item, ItemSet, ORDERED};
use crate::games::logic::model::position::Position;
use crate::games::logic::rules::{AUTO_CROSSES, CLUE_STYLE, VIEW, cell_named, slot_name};
use crate::puzzle::settings::Setting;
use crate::puzzle::words::{capitalised, count};
use crate::puzzle::{Target, ToolIndex};
use crate::templates::boards::{Draw, Mode, View};
use crate::templates::components::picture;
use crate::templates::icons::Icon;
use crate::templates::play::setting_button;
use grids::Grids;

impl Draw for Logic {
    const PICTURE: &str = "owl.svg";
    const HAS_ASIDE: bool = true;

    fn may_scroll(_puzzle: &Self::Puzzle) -> bool {
        true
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

    fn board(view: &View<'_, Self>) -> Markup {
        let grids = Grids::new(view);
        html! {
            @if view.mode != Mode::Picture { .skip { a href="#clues" { "Skip to the clues" } } }
            @if is_full(view) { (grids.staircase()) } @else { (grids.one_by_one()) }
        }
    }

    fn aside(view: &View<'_, Self>) -> Markup {
        let position = Position::new(view.puzzle, view.marks);
        if view.mode == Mode::Picture {
            return html! { .clues { (clues::list(view, &position)) } };
        }
        let other_view =
            if is_full(view) { ("simple", "Simple view") } else { ("full", "Full view") };
        html! {
            section.card.clues #clues tabindex="-1" aria-labelledby="clues-heading" {
                header data-scroll-to-top {
                    // The count says that there are more than a phone shows at once.
                    h2 #clues-heading { (count(view.puzzle.clues().len(), "clue")) }
                    (setting_button(&VIEW, other_view.0, other_view.1, "grids"))
                }
                (clues::list(view, &position))
            }
            section.card.matches aria-labelledby="matches-heading" {
                h2 #matches-heading { "Summary" }
                (summary(&position))
                .buttons {
                    (next_choice(view, &CLUE_STYLE, "clue-style"))
                    (next_choice(view, &AUTO_CROSSES, "crosses"))
                }
            }
        }
    }

    fn thumbnail(view: &View<'_, Self>) -> Markup {
        Grids::new(view).corner()
    }
}

/// A picture cannot scroll, so it is a staircase only if that fits a phone.
fn is_full(view: &View<'_, Logic>) -> bool {
    const MOST_COLUMNS: usize = 8;
    let size = view.puzzle.size();
    match view.mode {
        Mode::Picture => (size.categories - 1) * size.items <= MOST_COLUMNS,
        _ => view.settings.get(&VIEW) == "full",
    }
}

/// A button that shows a setting's value and steps on to the next.
fn next_choice(view: &View<'_, Logic>, setting: &Setting, id: &str) -> Markup {
    let (choices, chosen) = (setting.choices, view.settings.get(setting));
    let at = choices.iter().position(|choice| choice.value == chosen).unwrap_or(0);
    let label = format!("{}: {}", setting.label, choices[at].label.to_lowercase());
    setting_button(setting, choices[(at + 1) % choices.len()].value, &label, id)
}

/// An item's picture, or its number. The stylesheet draws the number, so text browsers skip it.
fn icon(puzzle: &Puzzle, item: Item) -> Option<Markup> {
    let is_number = puzzle.theme_selection().is_some() && item.category() == ORDERED;
    let number = is_number.then(|| html! { b.chip data-t=(puzzle.label(item)) {} });
    puzzle.picture(item).map(picture).or(number)
}

/// Who has what, as far as the yes marks say.
fn summary(position: &Position) -> Markup {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let entry = |items: ItemSet| {
        html! {
            @for item in items.iter() {
                div { @if let Some(emoji) = puzzle.picture(item) { (picture(emoji)) " " } (puzzle.label(item)) " " }
            }
            @if items.is_empty() { span.visually-hidden { "unknown" } }
        }
    };
    html! {
        // A box that may scroll must be within reach of the keyboard.
        div tabindex="0" role="group" aria-label="Summary table" {
            table {
                thead { tr { @for category in puzzle.categories() { th scope="col" { (capitalised(&category.name)) } } } }
                tbody {
                    @for row in position.rows() {
                        tr {
                            th scope="row" { (entry(row.within(ORDERED))) }
                            @for category in 1..size.categories { td { (entry(row.within(category))) } }
                        }
                    }
                }
            }
        }
    }
}
