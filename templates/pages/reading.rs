//! Rules and tips.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Options, Parser};

use super::{course, steps};
use crate::content::lessons::{Purpose, Text};
use crate::paths::{self, Tab};
use crate::play::mastery::Mastery;
use crate::play::outcome::Highlight;
use crate::templates::boards::BoardState;
use crate::templates::components::stuck_link;
use crate::templates::components::{chain, legend, picture};
use crate::templates::dynamic::{AnyPuzzle, ExampleBoard, GameInfo};
use crate::templates::layout::{Page, PageContext};

/// For content/ only: nothing is sanitised.
pub fn markdown(text: &str) -> Markup {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_SMART_PUNCTUATION
        | Options::ENABLE_DEFINITION_LIST;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(text, options));
    PreEscaped(html)
}

/// An example as it stands in the text. `path` is the page's own, and `number` its place there.
pub fn example(example: &ExampleBoard, path: &str, number: usize) -> Markup {
    html! {
        @match example.purpose {
            Purpose::Board => (figure(example, path, number)),
            Purpose::Practice => p.card.practice {
                (example.caption) " " a.button.primary href=(paths::practice(path)) { "Try it yourself" }
            },
            Purpose::Tutorial => {},
        }
    }
}

/// It is kept short, so that the rules that follow are on a phone's first screen.
pub fn rules_opening(game: &GameInfo, text: Text) -> Markup {
    html! {
        .opening {
            (markdown(text.summary))
            a.button.primary href=(paths::learn(game.slug)) { "Learn in a minute" }
        }
    }
}

/// The id of an example. It names the page too, since the whole course may stand on one.
pub fn anchor(path: &str, number: usize) -> String {
    format!("{}-{number}", path.rsplit('/').next().unwrap_or_default())
}

/// Typed lines, each with its reply.
pub fn transcript(exchanges: &[(&str, String)]) -> Markup {
    html! { dl.transcript { @for (typed, reply) in exchanges { dt { kbd { (typed) } } dd { (reply) } } } }
}

fn figure(example: &ExampleBoard, path: &str, number: usize) -> Markup {
    let (puzzle, step_count) = (&*example.puzzle, steps::count(example));
    let highlight = example.hint.as_ref().map(Highlight::explaining).unwrap_or_default();
    let view = BoardState::picture(&example.marks, &example.settings, &highlight);
    html! {
        figure.example id={ (anchor(path, number)) } {
            (still(puzzle, &view))
            figcaption {
                p {
                    @match example.is_right {
                        Some(true) => { b.correct { "Right." } " " },
                        Some(false) => { b.error { "Wrong." } " " },
                        None => {},
                    }
                    (example.caption)
                }
                @if let Some(hint) = &example.hint {
                    p.step { b { "The hint says: " } (hint.reason) }
                    (chain(&hint.chain))
                    @for (_, later) in &example.later {
                        .next-step { p.step { b { "Then: " } (later.reason) } (chain(&later.chain)) }
                    }
                    (legend(&highlight))
                }
                .buttons {
                    @if step_count > 1 {
                        a.button href=(paths::example_steps(path, number)) rel="nofollow" { "Step through" } " "
                    }
                    a.button href=(paths::example(path, number)) rel="nofollow" aria-label={ "Play from here: example " (number) } { "Play from here" }
                }
                (in_words(puzzle, &view))
            }
        }
    }
}

/// A read-only board.
pub fn still(puzzle: &dyn AnyPuzzle, view: &BoardState<'_>) -> Markup {
    html! { .board-picture aria-hidden="true" { (puzzle.board(view)) (puzzle.aside(view)) } }
}

/// What a screen reader gets in place of `still`.
pub fn in_words(puzzle: &dyn AnyPuzzle, view: &BoardState<'_>) -> Markup {
    let sections = puzzle.in_words(view.marks, view.settings);
    html! {
        details {
            summary { "This board in words" }
            @for section in sections.iter().filter(|section| !section.lines.is_empty()) {
                p { b { (section.heading) } }
                ul { @for line in &section.lines { li { (line) } } }
            }
        }
    }
}

/// The end of a rules page.
pub fn onward(game: &GameInfo) -> Markup {
    html! {
        p.pager {
            a.button.primary href=(paths::tab(game.slug, Tab::Play)) { "Play " (game.name) } " "
            a.button href=(paths::tab(game.slug, Tab::Tips)) { "Read the tips" }
        }
    }
}

pub fn render(
    context: &PageContext<'_>,
    game: &GameInfo,
    tab: Tab,
    text: Text,
    article: &Markup,
) -> Markup {
    let main = html! { article.prose.rules[tab == Tab::Rules] { h1 { (text.title) } (article) p.links { (stuck_link(game.slug)) } } };
    let (title, description) =
        (format!("{} - {}", text.title, game.name), text.summary.replace('\n', " "));
    let section = Some((game.slug, tab));
    Page { title: &title, description: &description, section, main, ..Page::default() }
        .render(context)
}

/// `/rules` or, with the visitor's standings, `/tips`: what there is to read, across the games.
pub fn contents(context: &PageContext<'_>, mastery: Option<&Mastery>) -> Markup {
    let with_tips = mastery.is_some();
    let (heading, description) = match with_tips {
        true => {
            ("Tips", "A short course for each game, from the first move to the hardest boards.")
        }
        false => ("Rules", "Each game takes a minute to learn."),
    };
    let main = html! {
        .prose {
            h1 { (heading) }
            p.lead { (description) }
            @for game in context.games {
                section class={ "card in-" (game.slug) } {
                    h2 { (picture(game.picture)) " " (game.name) }
                    p { (game.tagline) }
                    .buttons {
                        @if with_tips {
                            a.button.primary href=(paths::tab(game.slug, Tab::Tips)) { "Where to start in " (game.name) }
                        } @else {
                            a.button.primary href=(paths::tab(game.slug, Tab::Rules)) { "Rules of " (game.name) } " "
                            a.button href=(paths::learn(game.slug)) aria-label={ "Learn in a minute: " (game.name) } { "Learn in a minute" }
                        } " "
                        a.button href=(paths::tab(game.slug, Tab::Play)) { "Play " (game.name) }
                    }
                    @if let Some(mastery) = mastery { (course::list(game, mastery)) }
                }
            }
        }
    };
    Page { title: &format!("{heading} - Pawzles"), description, main, ..Page::default() }
        .render(context)
}
