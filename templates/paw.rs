//! A day's round as a paw, with a toe for each game.

use chrono::{Datelike, NaiveDate};
use maud::{Markup, html};

use super::dynamic::GameInfo;
use crate::play::round::Results;

pub fn paw(games: &[GameInfo], results: &Results, day: NaiveDate) -> Markup {
    let is_clean = |game: &GameInfo| Some(results.solve(game.slug, day)?.aid.is_none());
    html! { span.paw { @for game in games { (toe(game, is_clean(game))) } b { (day.day()) } } }
}

/// `is_clean` is `None` for a game that was not solved.
pub fn toe(game: &GameInfo, is_clean: Option<bool>) -> Markup {
    let class = is_clean.map(|it| format!("in-{} {}", game.slug, if it { "full" } else { "ring" }));
    html! { i class={ "toe" @if let Some(class) = class { " " (class) } } {} }
}
