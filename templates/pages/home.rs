//! Home, for a newcomer: what the site is, and a way into each game.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::settings::{zone_link, zone_offer};
use crate::paths::{self, Tab};
use crate::play::zone::Zone;
use crate::puzzle::settings::LAYOUT;
use crate::templates::components::long_date;
use crate::templates::components::picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::start::screenshot_link;
use crate::templates::focus::Focus;
use crate::templates::layout::{Page, PageContext};

pub const TITLE: &str = "Pawzles: logic puzzles for everyone";
pub const DESCRIPTION: &str =
    "Free logic puzzles, new every day. None needs a guess, and every hint tells you why.";

const PROMISES: [(&str, &str, &str, &str); 3] = [
    (
        "🎓",
        "Hints that teach",
        "A hint starts from your own board and explains the next step, so that next time you see it yourself.",
        paths::TIPS,
    ),
    (
        "🧭",
        "Never a guess",
        "Every puzzle we make can be reasoned out from start to finish, and is graded by the ideas it needs.",
        paths::RULES,
    ),
    (
        "🎧",
        "For everyone",
        "Play by thumb, by keyboard or by ear, with or without JavaScript. Your games are saved with no account.",
        paths::HELP,
    ),
];

/// `classes` has the size and grade of each game's daily, if that can be had just now.
pub fn render(
    context: &PageContext<'_>,
    today: NaiveDate,
    classes: &[Option<String>],
    zone: Zone,
    status: Option<String>,
) -> Markup {
    let main = html! {
        .hero {
            p.date { (long_date(today)) }
            h1 { "A little logic, every day" }
            p { (DESCRIPTION) }
        }
        @if let Some(status) = &status { p.warning #status { (status) } }
        @if zone.is_utc() {
            (zone_offer(zone, Some(paths::HOME)))
            noscript { p.quiet.centred { "Dailies turn at " (zone.midnight()) ". " (zone_link()) } }
        }
        .dailies { @for (game, class) in context.games.iter().zip(classes) { (card(game, class.as_deref())) } }
        (screenshot_link(context.games))
        (worksheet_links(context.games))
        .promises {
            @for (emoji, heading, text, path) in PROMISES {
                section { (picture(emoji)) h2 { a href=(path) { (heading) } } p { (text) } }
            }
        }
    };
    let title = status.map_or(TITLE.to_owned(), |status| format!("{status} - Pawzles"));
    let skip_links = Some(first_links(&paths::learn(context.games[0].slug)));
    Page { title: &title, description: DESCRIPTION, skip_links, main, ..Page::default() }
        .render_with_extras(context)
}

pub fn worksheet_links(games: &[GameInfo]) -> Markup {
    html! {
        p.centred {
            "Worksheets to print: "
            @for (nth, game) in games.iter().enumerate() {
                @if nth > 0 { ", " }
                a href=(paths::print(game.slug)) aria-label={ "Worksheets of " (game.name) } { (game.name) }
            }
        }
    }
}

/// The first thing that a screen reader meets on Home. `board` is where the layout is taken up.
pub fn first_links(board: &str) -> Markup {
    html! {
        a href=(Focus::Main.at("")) { "Skip to the content" } " "
        a href={ (board) "?" (LAYOUT.key) "=listening" } rel="nofollow" { "Layout for listening" }
    }
}

fn card(game: &GameInfo, class: Option<&str>) -> Markup {
    let GameInfo { slug, name, tagline, .. } = game;
    html! {
        section class={ "daily in-" (slug) } {
            .art aria-hidden="true" { (picture(&format!("{slug}-scene.svg"))) (picture(game.picture)) }
            .about {
                h2 { (name) }
                p { (tagline) }
                .buttons.first-visit {
                    a.button.primary href=(paths::learn(slug)) aria-label={ "Learn in a minute: " (name) } { "Learn in a minute" } " "
                    a.button href=(paths::tab(slug, Tab::Daily)) aria-label={ "Play today’s " (name) } { "Play today’s" }
                }
                @if let Some(class) = class { p.quiet { "Today: " (class) } }
                p.links {
                    a href=(paths::tab(slug, Tab::Levels)) aria-label={ "Levels of " (name) } { "Levels" } " "
                    a href=(paths::tab(slug, Tab::Rules)) aria-label={ "Rules of " (name) } { "Rules" }
                }
            }
        }
    }
}
