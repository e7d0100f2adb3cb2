//! The pages of packs.

pub mod forms;
pub mod in_words;
pub mod tables;

use maud::{Markup, html};

use crate::templates::layout::{Page, PageContext};

const DESCRIPTION: &str = "A private table of your friends’ daily puzzles.";

/// The frame that they share. A status also opens the title, which is what a screen reader says.
fn frame(context: &PageContext<'_>, heading: &str, status: Option<&str>, body: Markup) -> Markup {
    let main = html! {
        .prose.pack {
            h1 { bdi { (heading) } }
            @if let Some(status) = status { p.warning #status { (status) } }
            (body)
        }
    };
    let title = format!("{} - Pawzles", status.unwrap_or(heading));
    Page { title: &title, description: DESCRIPTION, main, ..Page::default() }
        .render_with_extras(context)
}
