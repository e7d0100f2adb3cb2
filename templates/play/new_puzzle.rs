//! The form that asks for a new puzzle.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::puzzle::Choice;
use crate::puzzle::generation::{self, PuzzleRequest, RequestError};
use crate::templates::boards::Draw;
use crate::templates::components::Field;
use crate::templates::layout::{Page, PageContext};

const GRADES: &[Choice] = &[
    Choice::new("easy", "Easy"),
    Choice::new("medium", "Medium"),
    Choice::new("hard", "Hard"),
    Choice::new("expert", "Expert"),
];

pub struct OrderForm {
    pub order: PuzzleRequest,
    pub error: Option<RequestError>,
}

impl OrderForm {
    /// The form on a page of its own, to show what was wrong with it.
    pub fn page<G: Draw>(&self, context: &PageContext<'_>) -> Markup {
        let message = self.error.as_ref().map_or("", |error| &error.message);
        let main = html! {
            .prose { h1 { "That puzzle cannot be made" } p #status { (message) } (self.render::<G>("", false)) }
        };
        let (title, section) =
            (format!("{message} - {}", G::NAME), Some((G::SLUG, Tab::Unlimited)));
        Page { title: &title, description: G::TAGLINE, section, main, ..Page::default() }
            .render(context)
    }

    /// `query` carries the settings, where cookies are refused. `is_saved` is of the game being left.
    pub fn render<G: Draw>(&self, query: &str, is_saved: bool) -> Markup {
        html! {
            form #new method="post" action={ (paths::tab(G::SLUG, Tab::Unlimited)) (query) } {
                h2 { "Another puzzle" }
                (self.fields::<G>())
                button.button.primary { "New puzzle" }
                p.quiet { "Opens a different puzzle." @if is_saved { " The one you leave keeps its marks, at its own address." } }
            }
        }
    }

    pub fn fields<G: Draw>(&self) -> Markup {
        self.fields_with::<G>(None)
    }

    /// With one more choice of difficulty, and whether that is chosen.
    pub fn fields_with<G: Draw>(&self, extra: Option<(&'static Choice, bool)>) -> Markup {
        let error = |field| {
            let error = self.error.as_ref().filter(|error| error.field == field);
            error.map(|error| error.message.as_str())
        };
        let field = |id, label, error| Field { id, label, help: None, error };
        let pairs =
            |choices: &'static [Choice]| choices.iter().map(|choice| (choice.value, choice.label));
        let size = self.order.size.as_deref().unwrap_or_default();
        let is_custom =
            G::CUSTOM_SIZE.is_some() && G::SIZES.iter().all(|preset| preset.value != size);
        let (preset_error, custom_error) = match error(generation::Field::Size) {
            error if is_custom => (None, error),
            error => (error, None),
        };
        let grade = match extra {
            Some((choice, true)) => choice.value,
            _ => self.order.difficulty.map_or("", |grade| grade.name()),
        };
        let grades = pairs(GRADES).chain(extra.map(|(choice, _)| (choice.value, choice.label)));
        html! {
            div {
                (field("size", "Size", preset_error).choices(pairs(G::SIZES), size))
                (field("difficulty", "Difficulty", error(generation::Field::Difficulty)).choices(grades, grade))
                @if !G::MODES.is_empty() {
                    @let mode = self.order.mode.as_deref().unwrap_or(G::MODES[0].value);
                    (field("mode", "Mode", error(generation::Field::Mode)).choices(pairs(G::MODES), mode))
                }
            }
            @if G::CUSTOM_SIZE.is_some() {
                @let custom = Field { help: G::CUSTOM_SIZE, ..field("custom", "Or a size of your own", custom_error) };
                (custom.text(if is_custom { size } else { "" }))
                @if is_custom { input type="hidden" name="custom-was" value=(size); }
            }
        }
    }
}
