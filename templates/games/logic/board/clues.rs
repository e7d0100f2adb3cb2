//! The clues, as sentences and as lines of icons.

use maud::{Markup, html};

use super::icon;
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Item, ORDERED};
use crate::games::logic::model::position::Position;
use crate::games::logic::rules::{CLUE_STYLE, slot_name};
use crate::play::outcome::Role;
use crate::puzzle::Slot;
use crate::templates::boards::{Mode, View};

pub fn list(view: &View<'_, Logic>, position: &Position) -> Markup {
    let puzzle = view.puzzle;
    let style = match (view.settings.get(&CLUE_STYLE), view.mode) {
        // Without pictures, a line of icons would only repeat the sentence.
        ("both", _) if puzzle.theme_selection().is_none() => "words",
        (_, Mode::Picture) => "words",
        (chosen, _) => chosen,
    };
    html! {
        p.quiet { (puzzle.story()) }
        ol { @for index in 0..puzzle.clues().len() { (entry(view, position, index, style)) } }
    }
}

fn entry(view: &View<'_, Logic>, position: &Position, index: usize, style: &str) -> Markup {
    let (puzzle, number) = (view.puzzle, index + 1);
    let (clue, slot) = (&puzzle.clues()[index], puzzle.size().clue_slot(index));
    let (is_ticked, is_broken) = (position.is_ticked(index), position.contradicts(clue));
    let (role, id) = (view.highlight.role(Slot(slot)), slot_name(puzzle.size(), slot));
    let states = [(is_ticked, "ticked"), (is_broken, "broken"), (role.is_some(), "cited")];
    let class: Vec<&str> = states.into_iter().filter_map(|(is, name)| is.then_some(name)).collect();
    let is_live = view.mode != Mode::Picture;
    let words_id = is_live.then(|| format!("{id}-words"));
    let pointer = role.map_or(String::new(), |role| format!(", {}", Role::spoken(role)));
    html! {
        li class=[(!class.is_empty()).then(|| class.join(" "))] {
            @if is_live {
                button.tick name="cell" value=(id) id=(id) aria-label={ "Tick clue " (number) (pointer) }
                    aria-pressed=(is_ticked) aria-describedby=[&words_id] {
                    (number) @if is_ticked { span.text-only { " done" } }
                }
            } @else {
                span.tick { (number) }
            }
            " "
            span.clue {
                @if style != "words" { span.icons aria-hidden="true" { (icons(puzzle, clue)) } }
                span id=[&words_id] class=[(style == "icons").then_some("visually-hidden")] {
                    (puzzle.sentence(clue))
                    @if is_broken { span.visually-hidden { " Your marks go against this clue." } }
                }
            }
        }
    }
}

/// The stylesheet draws the words between the icons, so that text browsers get only the sentence.
fn icons(puzzle: &Puzzle, clue: &Clue) -> Markup {
    let item = |item: Item| {
        let name = puzzle.name(item);
        html! { span title=(name) { (icon(puzzle, item).unwrap_or_else(|| html! { b.chip data-t=(name) {} })) } }
    };
    let word = |text: &str| html! { i data-t=(text) {} };
    let joined = |a, text: &str, b| html! { (item(a)) (word(text)) (item(b)) };
    let before = puzzle.order_phrases().before.trim_start_matches("to the ");
    let somewhere = format!("somewhere {before}");
    match *clue {
        Clue::Same(a, b) => joined(a, "is", b),
        Clue::AllDifferent(ref items) => match items[..] {
            [a, b] => joined(a, "is not", b),
            _ => html! { @for &each in items { (item(each)) } (word("all differ")) },
        },
        Clue::Either(a, [b, c]) => html! {
            (item(a)) (word("is")) (joined(b, "or", c)) @if !b.is_rival_of(c) { (word("but not both")) }
        },
        Clue::Pairs([a, b], [c, d]) => html! {
            (item(a)) (joined(b, "are", c)) (item(d)) (word("in some order"))
        },
        Clue::Before(a, b) => joined(a, &somewhere, b),
        Clue::Offset(a, b, 1) => joined(a, &format!("directly {before}"), b),
        Clue::Offset(a, b, n) => joined(a, &format!("exactly {n} {before}"), b),
        Clue::Distance(a, b, 1) => joined(a, "next to", b),
        Clue::Distance(a, b, n) => joined(a, &format!("exactly {n} away from"), b),
        Clue::AtEnd(a) => {
            let [first, last] = [0, puzzle.size().items - 1].map(|rank| Item::new(ORDERED, rank));
            html! { (item(a)) (word("is")) (joined(first, "or", last)) }
        }
        Clue::Between(a, b, c) => html! { (joined(a, &somewhere, b)) (word(&somewhere)) (item(c)) },
    }
}
