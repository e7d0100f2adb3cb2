//! The clues. One of them is chosen, by a radio button that is the view's `viewpoint`: it lights
//! its rows and columns, and on a phone it is the only one shown.

use maud::{Markup, html};

use super::{icon, item_class};
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Item, ItemSet};
use crate::games::logic::model::position::Position;
use crate::games::logic::rules::{CLUE_STYLE, slot_name};
use crate::play::outcome::Role;
use crate::puzzle::Slot;
use crate::puzzle::words::count;
use crate::templates::boards::{Mode, View};
use crate::templates::components::picture;
use crate::templates::icons::Icon;
use crate::templates::play::setting_button;

/// The viewpoint at which a phone lists every clue. Any other is a clue's number, or 0 until one
/// is chosen, when the story or else the first clue stands in.
const ALL_CLUES: usize = 999;

/// A run of a sentence's words, with the item that it names.
type Piece = (Option<Item>, String);

fn opens_on_story(view: &View<'_, Logic>) -> bool {
    view.tells_story && view.puzzle.scene().is_some()
}

fn chosen(view: &View<'_, Logic>) -> Option<usize> {
    let last = view.puzzle.clues().len().checked_sub(1)?;
    let is_at_story = view.viewpoint == 0 && opens_on_story(view);
    (view.mode != Mode::Picture && view.viewpoint != ALL_CLUES && !is_at_story)
        .then(|| view.viewpoint.saturating_sub(1).min(last))
}

/// The items that the chosen clue names.
pub fn chosen_items(view: &View<'_, Logic>) -> ItemSet {
    chosen(view).into_iter().flat_map(|clue| view.puzzle.clues()[clue].items()).collect()
}

pub struct Clues<'a> {
    view: &'a View<'a, Logic>,
    position: Position<'a>,
    sentences: Vec<Vec<Piece>>,
    style: &'static str,
}

impl<'a> Clues<'a> {
    pub fn new(view: &'a View<'a, Logic>) -> Self {
        let style = match view.mode {
            Mode::Picture => CLUE_STYLE.choices[0].value,
            _ => view.settings.get(&CLUE_STYLE),
        };
        let position = Position::new(view.puzzle, view.marks);
        Self { view, position, sentences: view.puzzle.sentences_in_pieces(), style }
    }

    /// Under a picture of a board.
    pub fn still(&self) -> Markup {
        html! {
            .clues {
                @if self.view.puzzle.mystery().is_some() { p { (self.view.puzzle.scene().unwrap_or_default()) } }
                p.direction { (self.view.puzzle.prompt()) }
                ol {
                    @for index in 0..self.sentences.len() {
                        li class=[self.classes(index)] {
                            .clue { (self.number(index)) span.wording { (self.sentence(index)) } }
                        }
                    }
                }
            }
        }
    }

    pub fn live(&self) -> Markup {
        let (puzzle, total) = (self.view.puzzle, self.sentences.len());
        let next_to_do = (0..total).find(|&clue| !self.position.is_ticked(clue)).unwrap_or(0);
        let has_story = total > 0 && opens_on_story(self.view);
        let is_at_story = has_story && self.view.viewpoint == 0;
        html! {
            section.clues #clues tabindex="-1" aria-labelledby="clues-heading" {
                span.text-only { "All clues " }
                input #all-clues type="radio" name="viewpoint" value=(ALL_CLUES) aria-label="All clues"
                    checked[chosen(self.view).is_none() && !is_at_story];
                .clue-card {
                    @if has_story {
                        span.text-only { "The story " }
                        input #story type="radio" name="viewpoint" value="0" aria-label="The story" checked[is_at_story];
                    }
                    header {
                        h2 #clues-heading { (count(total, "clue")) } " "
                        @if total > 0 { label.round for=(radio_id(next_to_do)) aria-hidden="true" { (Icon::CLOSE) } }
                        @if let Some(scene) = puzzle.scene() { p { (scene) } }
                    }
                    p.direction { (puzzle.prompt()) }
                    ol { @for index in 0..total { (self.entry(index)) } }
                    @if has_story { label.to-first for=(radio_id(0)) aria-hidden="true" data-t="First clue" { (Icon::ON) } }
                    label.to-all for="all-clues" aria-hidden="true" data-t=(if puzzle.mystery().is_some() { "Story, clues" } else { "All clues" }) {}
                    // Without `:has()` only the server can light a clue. Any request tells it which.
                    .relight { (setting_button(&CLUE_STYLE, self.style, "Light its lines", "relight")) }
                }
            }
        }
    }

    fn slot(&self, index: usize) -> Slot {
        Slot(self.view.puzzle.size().clue_slot(index))
    }

    fn is_broken(&self, index: usize) -> bool {
        self.position.contradicts(&self.view.puzzle.clues()[index])
    }

    fn classes(&self, index: usize) -> Option<String> {
        let states = [
            (self.position.is_ticked(index), "ticked"),
            (self.is_broken(index), "broken"),
            (self.view.highlight.role(self.slot(index)).is_some(), "cited"),
        ];
        let names: Vec<&str> = states.iter().filter_map(|&(is, name)| is.then_some(name)).collect();
        (!names.is_empty()).then(|| names.join(" "))
    }

    /// The stylesheet draws it, since a text browser numbers the list by itself.
    fn number(&self, index: usize) -> Markup {
        html! { b.clue-number aria-hidden="true" data-t=(index + 1) data-of=(self.sentences.len()) {} }
    }

    fn entry(&self, index: usize) -> Markup {
        let (puzzle, total, slot) = (self.view.puzzle, self.sentences.len(), self.slot(index));
        let (clue, id) = (&puzzle.clues()[index], slot_name(puzzle.size(), slot.0));
        let (words_id, number) = (format!("{id}-words"), index + 1);
        let items: Vec<String> = clue.items().into_iter().map(item_class).collect();
        let stands_in = self.view.viewpoint + index == 0 && !opens_on_story(self.view);
        let viewpoint = if stands_in { 0 } else { number };
        let is_ticked = self.position.is_ticked(index);
        let pointer = self.view.highlight.role(slot).map(Role::spoken);
        let step = |class, to| html! { label class=(class) for=(radio_id(to % total)) aria-hidden="true" { (Icon::BACK) } };
        html! {
            li class=[self.classes(index)] {
                input type="radio" name="viewpoint" value=(viewpoint) id=(radio_id(index)) class=(items.join(" "))
                    aria-label={ "Clue " (number) } aria-describedby=(words_id) checked[chosen(self.view) == Some(index)];
                span.clue {
                    (self.number(index))
                    label.wording for=(radio_id(index)) {
                        @if self.style == "icons" { span.icons aria-hidden="true" { (icons(puzzle, clue)) } }
                        span.visually-hidden[self.style == "icons"] id=(words_id) {
                            (self.sentence(index))
                            @if self.is_broken(index) { span.visually-hidden { " Your marks go against this clue." } }
                        }
                    } " "
                    (step("round earlier", index + total - 1)) (step("round later", index + 1))
                    button.tick name="cell" value=(id) id=(id) aria-pressed=(is_ticked) aria-describedby=(words_id)
                        aria-label={ "Tick clue " (number) @if let Some(pointer) = pointer { ", " (pointer) } } {
                        (Icon::TICK) span.text-only { @if is_ticked { "done" } @else { "tick" } }
                    }
                }
            }
        }
    }

    fn sentence(&self, index: usize) -> Markup {
        let puzzle = self.view.puzzle;
        let has_pictures = self.style == "both" && puzzle.theme_selection().is_some();
        html! {
            @for (item, text) in &self.sentences[index] {
                @match item.map(|item| puzzle.picture(item)) {
                    None => (text),
                    Some(_) if !has_pictures => b { (text) },
                    Some(Some(emoji)) => b.pictured { (picture(emoji)) (text) },
                    Some(None) => b.chip[puzzle.scale().is_none()] { (text) },
                }
            }
        }
    }
}

fn radio_id(clue: usize) -> String {
    format!("choose{}", clue + 1)
}

/// The stylesheet draws the words between the icons, so that text browsers get only the sentence.
fn icons(puzzle: &Puzzle, clue: &Clue) -> Markup {
    let item = |item: Item| {
        let name = puzzle.name(item);
        html! { span title=(name) { (icon(puzzle, item).unwrap_or_else(|| html! { b.chip data-t=(name) {} })) } }
    };
    html! {
        @for (each, link) in puzzle.outline(clue) { (item(each)) @if !link.is_empty() { i data-t=(link) {} } }
    }
}
