//! The settings page.

use maud::{Markup, html};

use crate::paths;
use crate::puzzle::settings::{SHARED, Setting};
use crate::templates::components::segment;
use crate::templates::layout::{Page, PageContext};

/// `back` is the path of the board that the player came from. Where cookies are refused,
/// `query` carries its game and the settings.
pub fn render(
    context: &PageContext<'_>,
    status: Option<&str>,
    back: Option<&str>,
    query: &str,
) -> Markup {
    let group = |heading: &str, settings: &[&Setting]| {
        html! {
            section.card {
                h2 { (heading) }
                @for setting in settings {
                    .setting {
                        p.quiet id={ (setting.key) "-help" } { (setting.help) }
                        fieldset.switch aria-describedby={ (setting.key) "-help" } {
                            legend { (setting.label) }
                            @for choice in setting.choices {
                                @let is_chosen = context.settings.get(setting) == choice.value;
                                (segment(setting.key, choice.value, choice.label, is_chosen))
                            }
                        }
                    }
                }
            }
        }
    };
    let main = html! {
        form.prose.settings method="post" action={ (paths::SETTINGS) (query) } {
            h1 { "Settings" }
            @if let Some(status) = status { p.warning #status { (status) } }
            @if let Some(back) = back {
                input type="hidden" name="back" value=(back);
                p { a href={ (back) (query) } { "Back to your puzzle" } }
            }
            (group("Every game", SHARED))
            @for game in context.games.iter().filter(|game| !game.settings.is_empty()) {
                (group(game.name, game.settings))
            }
            p.save { button.button.primary { "Save settings" } }
            p.quiet { "Settings are kept in a cookie in this browser." }
        }
    };
    let title = format!("{} - Pawzles", status.unwrap_or("Settings"));
    let description = "Colours, the clock, speech and each game's helpers.";
    Page { title: &title, description, main, ..Page::default() }.render(context)
}
