//! The page for an editor's form that could not be saved. It holds on to what was typed.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::puzzle::Fields;
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};

/// `retry` is where the form can be sent again, if that may help.
pub fn page(
    game: &GameInfo,
    context: &PageContext<'_>,
    cause: &str,
    form: &Fields,
    retry: Option<&str>,
) -> Markup {
    let typed: Vec<&str> = form
        .iter()
        .filter(|(name, value)| game.form.is_word_box(name) && !value.trim().is_empty())
        .map(|(_, value)| value)
        .collect();
    let main = html! {
        .prose {
            h1 { "Not saved" }
            p.warning #status { (cause) }
            @if let Some(path) = retry {
                form method="post" action=(path) {
                    @for (name, value) in form.iter() { input type="hidden" name=(name) value=(value); }
                    p { "Nothing that you typed is lost while this page is open." }
                    button.button.primary { "Try again" }
                }
            }
            @if !typed.is_empty() {
                .field {
                    label for="typed" { "What you typed" }
                    textarea #typed readonly rows="12" { (typed.join("\n\n")) }
                }
            }
            p.links { a href=(paths::tab(game.slug, Tab::Make)) { "Your puzzles" } }
        }
    };
    let (title, section) =
        (format!("Not saved. {cause} - {}", game.name), Some((game.slug, Tab::Make)));
    Page { title: &title, description: cause, section, main, ..Page::default() }.render(context)
}
