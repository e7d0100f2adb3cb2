//! Today's dailies, and games to resume.

use chrono::NaiveDate;
use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::puzzle::words;
use crate::templates::components::picture;
use crate::templates::layout::{GameInfo, Page, PageContext};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    New,
    Begun,
    Solved,
}

pub struct DailyCard<'a> {
    pub game: &'a GameInfo,
    /// Its size and grade; `None` if the puzzle cannot be had just now.
    pub class: Option<String>,
    pub progress: Progress,
    pub streak: usize,
}

pub struct Unfinished<'a> {
    pub game: &'a GameInfo,
    pub title: &'a str,
    pub path: &'a str,
}

const DESCRIPTION: &str =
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

pub fn render(
    context: &PageContext<'_>,
    today: NaiveDate,
    cards: &[DailyCard<'_>],
    unfinished: &[Unfinished<'_>],
    is_newcomer: bool,
) -> Markup {
    let main = html! {
        .hero {
            p.date { (super::archive::long_date(today)) }
            h1 { "A little logic, every day" }
            p { (DESCRIPTION) }
        }
        .dailies { @for card in cards { (daily(card, is_newcomer)) } }
        (resume_list(unfinished))
        .promises {
            @for (emoji, heading, text, path) in PROMISES {
                section { (picture(emoji)) h2 { a href=(path) { (heading) } } p { (text) } }
            }
        }
    };
    let title = "Pawzles: logic puzzles for everyone";
    Page { title, description: DESCRIPTION, main, ..Page::default() }.render(context)
}

pub fn resume_list(unfinished: &[Unfinished<'_>]) -> Markup {
    html! {
        @if !unfinished.is_empty() {
            section.resume {
                h2 { "Carry on where you left off" }
                ul {
                    @for Unfinished { game, title, path } in unfinished {
                        // A tutorial that was begun on the rules page has a path of its own now.
                        @let moved = (*path == paths::tab(game.slug, Tab::Rules)).then(|| paths::practice(path));
                        li { a.button href=(moved.as_deref().unwrap_or(path)) { (picture(game.picture)) (game.name) ": " (title) } }
                    }
                }
            }
        }
    }
}

fn daily(card: &DailyCard<'_>, is_newcomer: bool) -> Markup {
    let GameInfo { slug, name, tagline, .. } = card.game;
    let (invitation, class) = match card.progress {
        Progress::New if is_newcomer => ("Play today’s", ""),
        Progress::New => ("Play today’s", "primary"),
        Progress::Begun => ("Resume today’s", "primary"),
        Progress::Solved => ("Solved today’s", "done"),
    };
    let learn = |class| {
        html! { a class=(class) href=(paths::learn(slug)) aria-label={ "Learn in a minute: " (name) } { "Learn in a minute" } }
    };
    html! {
        section class={ "daily in-" (slug) } {
            .art aria-hidden="true" { (picture(&format!("{slug}-scene.svg"))) (picture(card.game.picture)) }
            .about {
                h2 { (name) }
                p { (tagline) }
                .buttons.first-visit[is_newcomer] {
                    @if is_newcomer { (learn("button primary")) " " }
                    a class={ "button " (class) } href=(paths::tab(slug, Tab::Daily)) aria-label={ (invitation) " " (name) } { (invitation) }
                }
                p.quiet {
                    @if let Some(class) = &card.class { "Today: " (class) }
                    @if card.streak > 0 { " · streak of " (words::count(card.streak, "day")) }
                }
                p.links {
                    @if !is_newcomer { (learn("")) " " }
                    a href=(paths::tab(slug, Tab::Levels)) aria-label={ "Levels of " (name) } { "Levels" } " "
                    a href=(paths::tab(slug, Tab::Rules)) aria-label={ "Rules of " (name) } { "Rules" }
                }
            }
        }
    }
}
