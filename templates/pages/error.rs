//! The page for anything that went wrong.

use maud::{Markup, html};

use crate::paths;
use crate::templates::components::picture;
use crate::templates::layout::{Page, PageContext};

pub fn render(
    context: &PageContext<'_>,
    heading: &str,
    message: &str,
    link: Option<&(String, String)>,
) -> Markup {
    let main = html! {
        .problem {
            (picture("cat.svg"))
            h1 { (heading) }
            p #status { (message) }
            .buttons {
                @if let Some((text, path)) = link { a.button.primary href=(path) { (text) } " " }
                a.button href=(paths::HOME) { "Today’s puzzles" }
            }
        }
    };
    let title = format!("{message} - Pawzles");
    Page { title: &title, description: heading, main, ..Page::default() }.render(context)
}
