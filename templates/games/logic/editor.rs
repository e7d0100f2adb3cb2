use maud::{Markup, html};

use super::questions::{button, questions, unreadable};
use crate::games::logic::Logic;
use crate::games::logic::editor::Correction;
use crate::games::logic::editor::forms::ROLES;
use crate::games::logic::model::clue::{Clue, Kind};
use crate::games::logic::model::item::{Item, MAX_SIDE, ORDERED};
use crate::games::logic::model::{Category, MAX_NAME_CHARS, Puzzle};
use crate::puzzle::edit::Edits;
use crate::templates::components::{Field, picture};
use crate::templates::editors::{Editor, EditorView};

impl Editor for Logic {
    fn example(view: &EditorView<'_, Self>) -> String {
        let Some(studied) = view.studied else { return Self::FORM.commands[0].to_owned() };
        let [one, other] = studied.puzzle.example_items();
        format!("{one} goes with {other}")
    }

    fn editor(view: &EditorView<'_, Self>) -> Markup {
        let Some(studied) = view.studied else { return html! {} };
        let puzzle = &studied.puzzle;
        html! {
            (questions(view.draft))
            section.card.word-fields #words { h2 { "Categories" } (words(view, puzzle)) }
            (clue_list(view, puzzle))
            (builder(view, puzzle))
        }
    }

    fn reading(view: &EditorView<'_, Self>) -> Markup {
        let Some(studied) = view.studied else { return html! {} };
        let puzzle = &studied.puzzle;
        html! {
            (questions(view.draft))
            (clue_list(view, puzzle))
            (builder(view, puzzle))
            section.card.word-fields #words { h2 { "Categories" } (words(view, puzzle)) }
        }
    }
}

fn words(view: &EditorView<'_, Logic>, puzzle: &Puzzle) -> Markup {
    let (categories, spare) = (puzzle.categories(), puzzle.categories().len() + 1);
    let is_begun =
        ["name", "items"].iter().any(|f| !view.value(&format!("{f}-{spare}"), "").is_empty());
    let rows = puzzle.size().items + 1;
    html! {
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
        .field {
            label for="story" { "The story, if you like" } " "
            textarea #story name="story" rows="3" { (view.value("story", puzzle.own_story())) }
        }
        (view.error_of("words", None))
        .buttons {
            button.button.primary #save-words name="words" value="save" { "Save the words" } " "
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

fn clue_list(view: &EditorView<'_, Logic>, puzzle: &Puzzle) -> Markup {
    html! {
        section.card.listed #clues-so-far {
            h2 #clue-list tabindex="-1" { "Clues" }
            (unreadable(view.draft))
            p.quiet { (puzzle.direction()) }
            @if (0..puzzle.clues().len()).any(|clue| puzzle.clues_of_sentence(clue).len() > 1) {
                p.quiet { "A sentence that says several things is several clues, so the numbers may differ from the printed ones." }
            }
            @if puzzle.clues().is_empty() { p { "No clues yet." } } @else {
                ol #read {
                    @for (number, clue) in (1..).zip(puzzle.clues()) {
                        @let (id, own) = (format!("clue-{number}"), puzzle.own_sentence(number - 1));
                        li {
                            b aria-hidden="true" { (number) } " "
                            span id=(id) {
                                @if let Some(own) = own {
                                    (own) " " small { "Read as: " (puzzle.sentence(clue)) }
                                } @else {
                                    (puzzle.sentence(clue))
                                }
                            } " "
                            (button("correct", number, "Correct", "clue", &id))
                            (button("drop", number, "Remove", "clue", &id))
                        }
                    }
                }
            }
        }
    }
}

fn builder(view: &EditorView<'_, Logic>, puzzle: &Puzzle) -> Markup {
    let correcting = view.draft.sentence_in_hand(puzzle);
    html! {
        section.card.builder #adding {
            h2 #builder tabindex="-1" { @if correcting.is_some() { "What does it mean?" } @else { "Add a clue" } }
            @if let Some(sentence) = &correcting {
                p #in-hand { "“" (sentence) "” " button.button #cancel name="cancel" value="1" { "Leave it" } }
            }
            (view.command_box(if correcting.is_some() { "Say it in other words" } else { "Type it as a sentence" }))
            p { "Or use the menus:" }
            .buttons #kinds { (kinds(view.draft.kind)) }
            .menus #menus { (menus(view, puzzle)) }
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
    let is_correcting = view.draft.sentence_in_hand(puzzle).is_some();
    // A correction starts from the reading that it corrects.
    let old = match view.draft.correcting {
        Some(Correction::Clue(index)) => puzzle.clues().get(index),
        _ => None,
    };
    let items = old.map(Clue::items).unwrap_or_default();
    let n = old.and_then(Clue::n).unwrap_or(1).to_string();
    html! {
        h3 { (kind.offer().1) }
        @match kind.arity() {
            Some(arity) => @for (nth, role) in ROLES[..arity].iter().enumerate() {
                (menu(view, puzzle, role, &format!("Item {}", role.to_uppercase()), "radio", items.get(nth..=nth).unwrap_or_default()))
            },
            None => (menu(view, puzzle, ROLES[0], "Tick two or more", "checkbox", &items)),
        }
        @if kind.takes_n() {
            (Field { id: "n", label: "How many places", help: Some("Neighbours are 1 place apart."), error: None }
                .choices(gaps.iter().map(|n| (n.as_str(), n.as_str())), view.value("n", &n)))
        }
        (view.error_of("add", None))
        .buttons {
            button.button.primary #add name="add" value=(kind.name()) { @if is_correcting { "Use this reading" } @else { "Add the clue" } } " "
            @if old.is_some() { button.button #also name="also" value=(kind.name()) { "Add it to the reading" } }
        }
    }
}

/// Every item, with a line for each category.
fn menu(
    view: &EditorView<'_, Logic>,
    puzzle: &Puzzle,
    role: &str,
    legend: &str,
    input: &str,
    chosen: &[Item],
) -> Markup {
    let size = puzzle.size();
    let saved: Vec<String> = chosen.iter().map(Item::to_string).collect();
    let ticked =
        view.fields.values(role, &saved.iter().map(String::as_str).collect::<Vec<_>>(), true);
    html! {
        fieldset {
            legend { (legend) }
            @for category in 0..size.categories {
                .switch.chips {
                    @for item in size.category(category).iter() {
                        @let value = item.to_string();
                        label {
                            input type=(input) name=(role) value=(value) checked[ticked.contains(&value.as_str())];
                            span { @if let Some(emoji) = puzzle.picture(item) { (picture(emoji)) } (puzzle.name(item)) }
                        } " "
                    }
                }
            }
        }
    }
}
