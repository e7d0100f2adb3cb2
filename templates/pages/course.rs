//! A game's tips pages as a course: their order, their drills, and how far the player has come.

use maud::{Markup, PreEscaped, html};

use super::reading::markdown;
use crate::content::lessons::Text;
use crate::paths::{self, Tab};
use crate::play::mastery::{Mastery, RUN_TO_MASTER, Standing};
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};

fn tip(game: &GameInfo, slug: &str) -> Option<(Text, String)> {
    let path = paths::tip(game.slug, slug);
    Some((Text::load(&path)?, path))
}

fn has_drills(game: &GameInfo, slug: &str) -> bool {
    game.techniques.iter().any(|technique| technique.slug == slug)
}

fn badge(standing: Standing) -> Markup {
    let word = standing.word();
    html! { span class={ "standing " (word.replace(' ', "-")) } { (word) } }
}

fn suggestion(game: &GameInfo, mastery: &Mastery) -> Markup {
    html! {
        p.suggestion {
            @match mastery.next(game.slug, game.techniques) {
                Some(next) => {
                    "Next: " a href=(paths::tip(game.slug, next.slug)) { (next.name) } ". "
                    a href=(paths::drills(game.slug, next.slug)) rel="nofollow" aria-label={ "Drill it: " (next.name) } { "Drill it" }
                },
                None => "You have mastered every technique.",
            }
        }
    }
}

/// The tips pages in reading order.
pub fn list(game: &GameInfo, mastery: &Mastery) -> Markup {
    html! {
        (suggestion(game, mastery))
        ol.tip-list {
            @for (slug, (text, path)) in game.tips().filter_map(|slug| Some((slug, tip(game, slug)?))) {
                li {
                    a href=(path) { (text.title) }
                    @if has_drills(game, slug) { " " (badge(mastery.of(game.slug, slug))) }
                    (markdown(text.summary))
                }
            }
        }
    }
}

pub fn print_link(game: &GameInfo) -> Markup {
    html! { p.links { a href=(paths::course(game.slug)) rel="nofollow" { "The whole course on one page, to print" } } }
}

/// `chapters` has each page's text, and its body with the examples drawn.
pub fn whole<'a>(
    context: &PageContext<'_>,
    game: &GameInfo,
    chapters: impl Iterator<Item = (Text, PreEscaped<&'a str>)>,
) -> Markup {
    let title = format!("{}: the whole course", game.name);
    let main = html! {
        article.prose.course {
            h1 { (title) }
            @for (text, body) in chapters { section.prose { h2.topic { (text.title) } .lead { (markdown(text.summary)) } (body) } }
        }
    };
    let section = Some((game.slug, Tab::Tips));
    Page { title: &title, description: game.tagline, section, main, ..Page::default() }
        .render(context)
}

/// The techniques alone, folded away, for the player's own page.
pub fn summary(game: &GameInfo, mastery: &Mastery) -> Markup {
    let standings = || game.techniques.iter().map(|it| (it, mastery.of(game.slug, it.slug)));
    let mastered = standings().filter(|(_, standing)| *standing == Standing::Mastered).count();
    html! {
        details.techniques {
            summary { (mastered) " of " (game.techniques.len()) " techniques mastered" }
            ul {
                @for (technique, standing) in standings() {
                    li { a href=(paths::tip(game.slug, technique.slug)) { (technique.name) } " " (badge(standing)) }
                }
            }
        }
        (suggestion(game, mastery))
    }
}

/// At the end of a technique's page.
pub fn drill_card(game: &GameInfo, slug: &str) -> Markup {
    html! {
        @if has_drills(game, slug) {
            p.card.practice {
                "Then make it stick, on fresh positions. To master it, do " (RUN_TO_MASTER) " in a row with no help. "
                a.button.primary href=(paths::drills(game.slug, slug)) rel="nofollow" { "Drill it" }
            }
        }
    }
}

/// Links to the pages before and after a tips page.
pub fn pager(game: &GameInfo, slug: &str) -> Markup {
    let at = game.tips().position(|other| other == slug).unwrap_or(0);
    let neighbour = |at: Option<usize>| tip(game, game.tips().nth(at?)?);
    html! {
        nav.pager aria-label="Course" {
            @match neighbour(at.checked_sub(1)) {
                Some((text, path)) => a.button rel="prev" href=(path) { "Previous: " (text.title) },
                None => a.button rel="prev" href=(paths::tab(game.slug, Tab::Tips)) { "Previous: Where to start" },
            } " "
            @match neighbour(Some(at + 1)) {
                Some((text, path)) => a.button.primary rel="next" href=(path) { "Next: " (text.title) },
                None => a.button.primary href=(paths::tab(game.slug, Tab::Play)) { "Play " (game.name) },
            }
        }
    }
}
