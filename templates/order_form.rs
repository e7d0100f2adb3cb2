//! The form that asks for a new puzzle.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::puzzle::Choice;
use crate::puzzle::generation::{self, PuzzleRequest, RequestError};
use crate::templates::components::Field;
use crate::templates::dynamic::GameInfo;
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
    pub fn page(&self, game: &GameInfo, context: &PageContext<'_>) -> Markup {
        let message = self.error.as_ref().map_or("", |error| &error.message);
        let main = html! {
            .prose { h1 { "That puzzle cannot be made" } p #status { (message) } (self.render(game, "", false)) }
        };
        let (title, section) =
            (format!("{message} - {}", game.name), Some((game.slug, Tab::Unlimited)));
        Page { title: &title, description: game.tagline, section, main, ..Page::default() }
            .render(context)
    }

    /// `query` carries the settings, where cookies are refused. `is_saved` is of the game being left.
    pub fn render(&self, game: &GameInfo, query: &str, is_saved: bool) -> Markup {
        html! {
            form #new method="post" action={ (paths::tab(game.slug, Tab::Unlimited)) (query) } {
                h2 { "Another puzzle" }
                (self.fields(game))
                button.button.primary { "New puzzle" }
                p.quiet { "Opens a different puzzle." @if is_saved { " The one you leave keeps its marks, at its own address." } }
            }
        }
    }

    pub fn fields(&self, game: &GameInfo) -> Markup {
        self.fields_with(game, None)
    }

    /// With one more choice of difficulty, and whether that is chosen.
    pub fn fields_with(&self, game: &GameInfo, extra: Option<(&'static Choice, bool)>) -> Markup {
        let error = |field| {
            let error = self.error.as_ref().filter(|error| error.field == field);
            error.map(|error| error.message.as_str())
        };
        let field = |id, label, error| Field { id, label, help: None, error };
        let pairs =
            |choices: &'static [Choice]| choices.iter().map(|choice| (choice.value, choice.label));
        let size = self.order.size.as_deref().unwrap_or_default();
        let is_custom = game.menu.custom_size.is_some()
            && game.menu.sizes.iter().all(|preset| preset.value != size);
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
                (field("size", "Size", preset_error).choices(pairs(game.menu.sizes), size))
                (field("difficulty", "Difficulty", error(generation::Field::Difficulty)).choices(grades, grade))
                @if !game.menu.modes.is_empty() {
                    @let mode = self.order.mode.as_deref().unwrap_or(game.menu.modes[0].value);
                    (field("mode", "Mode", error(generation::Field::Mode)).choices(pairs(game.menu.modes), mode))
                }
            }
            @if game.menu.custom_size.is_some() {
                @let custom = Field { help: game.menu.custom_size, ..field("custom", "Or a size of your own", custom_error) };
                (custom.text(if is_custom { size } else { "" }))
                @if is_custom { input type="hidden" name="custom-was" value=(size); }
            }
        }
    }
}
