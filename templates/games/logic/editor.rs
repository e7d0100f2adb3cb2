use maud::{Markup, html};

use super::forms::{self, ROLES};
use crate::games::logic::Logic;
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::{MAX_SIDE, ORDERED};
use crate::games::logic::model::{Category, MAX_NAME_CHARS, Puzzle};
use crate::puzzle::{Fields, Rng};
use crate::templates::components::{Field, picture};
use crate::templates::editors::{Edited, Editor, EditorView};

impl Editor for Logic {
    const GUIDE: &str = "Write your own categories and items, then add clues until one answer is \
        left. The first category is in order, for clues such as “before”.";
    const PASTES: &str = "a line for each category, such as “pet: cat, dog”, then one for each \
        clue, such as “same: Ann, dog”";

    fn edit(draft: &mut Self::Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        forms::apply(draft, form)
    }

    fn editor(view: &EditorView<'_, Self>) -> Markup {
        let Some(studied) = view.studied else { return html! {} };
        let puzzle = &studied.puzzle;
        html! {
            (view.form("card word-fields", words(view, puzzle)))
            (view.form("card clues", clue_list(puzzle)))
            section.card.builder {
                h2 { "Add a clue" }
                (view.form("buttons", kinds(view.draft.kind)))
                (view.form("menus", menus(view, puzzle)))
            }
        }
    }
}

fn words(view: &EditorView<'_, Logic>, puzzle: &Puzzle) -> Markup {
    let (categories, spare) = (puzzle.categories(), puzzle.categories().len() + 1);
    let is_begun =
        ["name", "items"].iter().any(|f| !view.value(&format!("{f}-{spare}"), "").is_empty());
    let rows = puzzle.size().items + 1;
    html! {
        h2 { "Categories" }
        p.quiet {
            "One item to a line, 2 to " (MAX_SIDE) " in each category and as many in all, of up to "
            (MAX_NAME_CHARS) " characters. Clues follow an item that you rename or move."
        }
        .fields { @for (number, category) in (1..).zip(categories) { (boxes(view, number, category, rows)) } }
        @if spare <= MAX_SIDE {
            details open[is_begun] {
                summary { "Add a category" }
                (boxes(view, spare, &Category::default(), rows))
            }
        }
        .buttons {
            button.button.primary #save-words { "Save the words" } " "
            @for (number, category) in (1..).zip(categories).skip(1).filter(|_| categories.len() > 2) {
                button.button name="remove" value=(number) { "Remove " bdi { (category.name) } } " "
            }
        }
    }
}

fn boxes(view: &EditorView<'_, Logic>, number: usize, category: &Category, rows: usize) -> Markup {
    let (name, items) = (format!("name-{number}"), format!("items-{number}"));
    let label = format!("Category {number}");
    html! {
        div {
            (Field { id: &name, label: &label, help: None, error: None }.text(view.value(&name, &category.name)))
            .field {
                label for=(items) { "Items" span.visually-hidden { " of category " (number) } @if number == ORDERED + 1 { ", in order" } } " "
                textarea id=(items) name=(items) rows=(rows) { (view.value(&items, &category.items.join("\n"))) }
            }
        }
    }
}

fn clue_list(puzzle: &Puzzle) -> Markup {
    html! {
        h2 #clue-list tabindex="-1" { "Clues" }
        p.quiet { (puzzle.story()) }
        @if puzzle.clues().is_empty() { p { "No clues yet." } } @else {
            ol {
                @for (number, clue) in (1..).zip(puzzle.clues()) {
                    li {
                        b aria-hidden="true" { (number) } " "
                        span id={ "clue-" (number) } { (puzzle.sentence(clue)) } " "
                        button.button id={ "drop-" (number) } name="drop" value=(number)
                            aria-label={ "Remove clue " (number) } aria-describedby={ "clue-" (number) } { "Remove" }
                    }
                }
            }
        }
    }
}

fn kinds(chosen: Kind) -> Markup {
    html! {
        @for kind in Kind::ALL {
            button.button.primary[kind == chosen] id={ "kind-" (kind as usize) } name="kind" value=(kind.name())
                aria-pressed=(kind == chosen) { (kind.offer().0) } " "
        }
    }
}

fn menus(view: &EditorView<'_, Logic>, puzzle: &Puzzle) -> Markup {
    let kind = view.draft.kind;
    let gaps: Vec<String> = (1..puzzle.size().items).map(|n| n.to_string()).collect();
    html! {
        h3 { (kind.offer().1) }
        @match kind.arity() {
            Some(arity) => @for role in &ROLES[..arity] {
                (menu(view, puzzle, role, &format!("Item {}", role.to_uppercase()), "radio"))
            },
            None => (menu(view, puzzle, ROLES[0], "Tick two or more", "checkbox")),
        }
        @if kind.takes_n() {
            (Field { id: "n", label: "How many places", help: Some("Neighbours are 1 place apart."), error: None }
                .choices(gaps.iter().map(|n| (n.as_str(), n.as_str())), view.value("n", "1")))
        }
        button.button.primary name="add" value=(kind.name()) { "Add the clue" }
    }
}

/// Every item, with a line for each category.
fn menu(
    view: &EditorView<'_, Logic>,
    puzzle: &Puzzle,
    role: &str,
    legend: &str,
    input: &str,
) -> Markup {
    let size = puzzle.size();
    html! {
        fieldset {
            legend { (legend) }
            @for category in 0..size.categories {
                .switch.chips {
                    @for item in size.category(category).iter() {
                        @let value = item.to_string();
                        label {
                            input type=(input) name=(role) value=(value) checked[view.refused.all(role).any(|sent| sent == value)];
                            span { @if let Some(emoji) = puzzle.picture(item) { (picture(emoji)) } (puzzle.name(item)) }
                        } " "
                    }
                }
            }
        }
    }
}
