//! A board's menu: everything that is not needed for the next move.

use maud::{Markup, html};

use super::parts::Part;
use super::{PlayPage, daily};
use crate::paths::{self, Tab};
use crate::play::record::Goal;
use crate::puzzle::settings::{MARK_SEVERAL, Setting, Settings};
use crate::templates::boards::{BoardState, Mode};
use crate::templates::components::picture;
use crate::templates::components::{byline, stuck_link};
use crate::templates::focus::{Button, Focus};
use crate::templates::icons::Icon;
use crate::templates::layout::{PageContext, tab_links};
use crate::templates::worksheet::Options;

/// It comes last in the page, so that a text browser shows the board first.
pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>, context: &PageContext<'_>) -> Markup {
    let is_free = |it: &&&Setting| page.exercise.is_none() || !it.is_fixed_in_exercises();
    let settings = html! {
        @let settings: Vec<_> = page.game.settings.iter().filter(is_free).collect();
        @if !settings.is_empty() { h2.group { "How it plays" } }
        @for setting in settings { (choices(setting, view.settings)) }
        h2.group { "Links" }
        (links(page))
    };
    let elsewhere = html! {
        (page.order.render(page.game, page.query, page.is_saved))
        nav.other-games aria-label="Games" {
            @for game in context.games.iter().filter(|game| game.slug != page.game.slug) {
                a href=(paths::tab(game.slug, Tab::Play)) { (picture(game.picture)) (game.name) } " "
            }
            a href=(paths::ME) { (picture("🏅")) "Your page" } " "
            @if context.has_gallery { a href=(paths::GALLERY) { (picture("🎨")) "Gallery" } }
        }
    };
    html! {
        details #menu {
            summary.round aria-label="Menu" { (Icon::MENU) span.text-only { "Menu" } }
            .sheet {
                nav.page-links aria-label={ (page.game.name) " pages" } { (tab_links(page.game.slug, page.tab)) }
                form #more method="post" action=(page.address()) aria-labelledby="more-heading" {
                    (page.hidden_fields())
                    h2 #more-heading { "This puzzle" }
                    (buttons(page, view))
                    (restart_note(page))
                    (notes(page))
                    (Part::steady(settings, page.held))
                }
                (Part::steady(elsewhere, page.held))
            }
        }
    }
}

pub fn buttons(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let (attempt, is_open) = (page.attempt, page.solved.is_none());
    html! {
        .buttons {
            @if is_open && !attempt.paused { (Button::Pause.draw("Pause", "")) }
            @if view.checkpoint.is_some() && !attempt.paused { (Button::Check.draw("Check", "")) (Button::Hint.draw("Hint", "")) }
            @if page.supposition().is_some_and(|open| open.can_deepen()) && !attempt.paused { (Button::Suppose.draw("Suppose", "")) }
            @for tool in page.game.tools.iter().filter(|tool| tool.is_extra && is_open && !attempt.paused) {
                button.button name="take" value=(tool.key) { (tool.label) } " "
            }
            @if page.game.can_revisit && !attempt.paused { button.button name="command" value="have I been here before?" { "Been here before?" } " " }
            @if is_open && page.game.sweep_values.is_some() {
                @let (value, label) = match view.mode {
                    Mode::Several => ("off", "Mark one at a time"),
                    _ => ("on", "Mark several"),
                };
                button.button #several name="set" value=(set(&MARK_SEVERAL, value)) { (label) } " "
            }
            @if !is_open { (Button::Undo.draw("Undo", "")) }
        }
        .buttons {
            (Button::Restart.draw("Restart", "plain"))
            @if is_open { (Button::ShowSolution.draw("Show solution", "plain")) }
        }
    }
}

fn restart_note(page: &PlayPage<'_>) -> Markup {
    let attempt = page.attempt;
    html! {
        p.quiet {
            @if attempt.is_finished() && !attempt.help.revealed {
                "Restart plays this puzzle again with a new clock."
                @if page.is_on_record() { " Your solve is kept." }
            } @else if attempt.is_finished() {
                "Restart takes this puzzle back to its start."
            } @else {
                "Restart takes this puzzle back to its start. Undo brings your moves back."
            }
        }
    }
}

/// The menu closes, so the focus goes to the board.
pub fn set(setting: &Setting, value: &str) -> String {
    format!("{}.{value}.{}", setting.key, Focus::Board)
}

fn choices(setting: &Setting, settings: &Settings) -> Markup {
    // Off and On keep their places, whichever is the default.
    let mut choices: Vec<_> = setting.choices.iter().collect();
    choices.sort_by_key(|choice| choice.value == "on");
    html! {
        .choices role="group" aria-label=(setting.label) title=(setting.help) {
            span aria-hidden="true" { (setting.label) } " "
            @for choice in choices {
                button name="set" value=(set(setting, choice.value))
                    aria-pressed=(settings.get(setting) == choice.value) { (choice.label) } " "
            }
        }
    }
}

fn notes(page: &PlayPage<'_>) -> Markup {
    html! {
        @if let Some((title, path)) = &page.lesson { p { "The idea here: " a href=(path) { (title) } } }
        @if let Some(work) = page.work.filter(|work| work.is_published() && page.goal != Goal::PlayTest) {
            p { (byline(work, page.puzzle.code())) a href=(paths::work(&work.id)) { "About it, or report it" } }
        }
        @if page.goal == Goal::PlayTest {
            p { a href=(paths::tested_draft(page.game.slug, page.puzzle.code())) rel="nofollow" { "Back to the editor" } }
        }
        @if let Some(daily) = &page.daily { (daily::note(page, daily)) }
    }
}

fn links(page: &PlayPage<'_>) -> Markup {
    html! {
        p.links {
            a href={ (paths::SETTINGS) (paths::query_with(page.query, format_args!("back={}", page.path))) } { "Settings" } " "
            a href=(paths::HELP) { "Keys and commands" } " "
            a href=(paths::puzzle(page.game.slug, page.puzzle.code())) rel="bookmark" { "Permanent link" } " "
            a href={ (paths::worksheet(page.game.slug, page.puzzle.code())) (Options { has_key: false, is_large: false }.query()) } rel="nofollow" { "Print this" } " "
            a href=(paths::print(page.game.slug)) { "Worksheets" } " "
            (stuck_link(page.game.slug)) " "
            @if page.offers_spoilers {
                a href=(paths::copy_into_editor(page.game.slug, page.puzzle.code())) rel="nofollow" { "Edit a copy" } " "
                @if let Some((slug, title)) = page.game.spoiler {
                    a href={ (paths::spoiler(page.path, slug)) (paths::query_with(page.query, "help")) } rel="nofollow" {
                        (title) " (spoiler)"
                    }
                }
            }
        }
        @if page.offers_spoilers && page.is_on_record() && !page.attempt.is_finished() {
            p.quiet { "A copy" @if page.game.spoiler.is_some() { " or a spoiler" } " shows the answer, so it counts as help." }
        }
    }
}
