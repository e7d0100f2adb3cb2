//! The page for anything that went wrong.

use maud::{Markup, html};

use crate::templates::components::picture;
use crate::templates::layout::{Chrome, Page};

pub fn render(
    chrome: &Chrome<'_>,
    heading: &str,
    message: &str,
    way_on: Option<&(String, String)>,
) -> Markup {
    let main = html! {
        .problem {
            (picture("cat.svg"))
            h1 { (heading) }
            p #status { (message) }
            .buttons {
                @if let Some((text, path)) = way_on { a.button.primary href=(path) { (text) } " " }
                a.button href="/" { "Today’s puzzles" }
            }
        }
    };
    let title = format!("{message} - Pawzles");
    Page { title: &title, description: heading, main, ..Page::default() }.render(chrome)
}
