//! The one bar over a board: the way back, the name, the clock and the rules.

use maud::{Markup, html};

use super::PlayPage;
use crate::paths::{self, Tab};
use crate::play::clock;
use crate::puzzle::settings::{CLOCK, Settings};
use crate::puzzle::words;
use crate::templates::components::picture;
use crate::templates::icons::Icon;
use crate::templates::layout::tab_links;
use crate::templates::results::class_name;

pub fn render(page: &PlayPage<'_>, settings: &Settings) -> Markup {
    html! {
        header.bar {
            a.round.back href=(paths::HOME) aria-label="Pawzles home" {
                (Icon::BACK) (picture("paw.svg")) span.text-only { "Pawzles" }
            } " "
            h1 {
                (page.game.name) span.visually-hidden { ": " }
                span.subtitle { bdi { (page.heading) } " " small { (class_name(page.class)) } }
            }
            nav.tabs aria-label=(page.game.name) { (tab_links(page.game.slug, page.tab)) }
            // The solved panel has these figures.
            p #score { @if page.solved.is_none() { (score(page, settings)) } }
            label.round for="typing" title="Type a move" aria-hidden="true" { (Icon::KEYBOARD) }
            a.round href=(paths::tab(page.game.slug, Tab::Rules)) aria-label="How to play" {
                (Icon::QUESTION) span.text-only { "How to play" }
            }
        }
    }
}

fn score(page: &PlayPage<'_>, settings: &Settings) -> Markup {
    let attempt = page.attempt;
    let elapsed = attempt.clock.reading(page.now);
    html! {
        @if let Some(par) = page.par() {
            span { (words::count(attempt.moves() as usize, "move")) ", par " (par) } " "
        }
        @if page.game.shows_mistakes(settings) && attempt.mistakes > 0 {
            span { (words::count(attempt.mistakes as usize, "mistake")) } " "
        }
        @if settings.is_on(&CLOCK) {
            // Hidden from screen readers, which would be woken by every tick.
            span.visually-hidden { "Time: " (clock::spoken(elapsed)) } " "
            span #clock aria-hidden="true" data-ms=[attempt.is_clock_running().then_some(elapsed)] {
                (clock::digits(elapsed))
            }
        }
    }
}
