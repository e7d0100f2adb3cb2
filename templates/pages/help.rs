//! Keys, typed commands, the accessibility statement and credits.

use maud::{Markup, html};

use super::reading::markdown;
use crate::content::lessons::Text;
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};

/// Where content/help.md has each game's commands put in.
const GAMES_MARKER: &str = "<!-- each game's commands -->";

/// A game's typed commands and keys.
pub fn commands(game: &GameInfo) -> Markup {
    html! {
        dl.commands {
            @for example in game.examples { dt { kbd { (example.command) } } dd { (example.meaning) } }
            @for shortcut in game.shortcuts { dt { "Key " kbd { (shortcut.key) } } dd { (shortcut.meaning) "." } }
        }
    }
}

pub fn render(context: &PageContext<'_>, text: Text) -> Markup {
    let (before, after) = text.body.split_once(GAMES_MARKER).unwrap_or((text.body, ""));
    let main = html! {
        article.prose {
            h1 { (text.title) }
            .lead { (markdown(text.summary)) }
            (markdown(before))
            @for game in context.games { h3 { (game.name) } (commands(game)) }
            (markdown(after))
        }
    };
    Page { title: "Help - Pawzles", description: text.summary, main, ..Page::default() }
        .render(context)
}
