//! A player's record: the calendar of paws, and each game's figures and trends.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::archive::Month;
use super::course;
use crate::paths;
use crate::play::clock::{digits, spoken};
use crate::play::mastery::Mastery;
use crate::play::progress::{self, Trend};
use crate::play::record::{Timing, Totals};
use crate::play::zone::Zone;
use crate::puzzle::words;
use crate::templates::components::picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::paw::{paw, toe};
use crate::templates::results::{class_name, kind_name, seen_and_heard, time_cell};

/// A paw for each day, with a toe for each game.
pub fn paws(games: &[GameInfo], month: &Month) -> Markup {
    let square = |day: NaiveDate| {
        let aid = |game: &GameInfo| Some(month.results.solve(game.slug, day)?.aid);
        let said = games.iter().filter_map(|game| {
            Some(format!(
                "{} with{} help",
                game.name,
                if aid(game)?.is_none() { " no" } else { "" }
            ))
        });
        let said = words::list(said);
        html! {
            td.done[!said.is_empty()] aria-current=[(day == month.today).then_some("date")] {
                (paw(games, &month.results, day))
                @if !said.is_empty() { span.visually-hidden { ": " (said) } }
            }
        }
    };
    html! {
        section.card.paws aria-label="Your dailies" {
            (month.calendar("", square))
            p.quiet aria-hidden="true" {
                @for game in games { span { (toe(game, Some(true))) " " (game.name) } " " }
                span { (toe(&games[0], Some(false))) " a ring: with help" }
            }
            (month.pager())
        }
    }
}

pub struct GameRecord<'a> {
    pub game: &'a GameInfo,
    pub totals: Totals,
    pub streak: usize,
    /// The latest first solves, oldest first.
    pub times: Vec<Timing>,
}

impl GameRecord<'_> {
    pub fn render(&self, mastery: &Mastery, zone: Zone) -> Markup {
        let Self { game, totals, .. } = self;
        let time = |ms: Option<u64>| ms.map_or("none".to_owned(), digits);
        let figures = [
            ("Solved", totals.solves.to_string()),
            ("Streak", self.streak.to_string()),
            ("Longest", totals.longest_streak.to_string()),
            ("First", time(totals.first_ms)),
            ("Best", time(totals.best_ms)),
            ("Latest", time(self.times.last().map(|latest| latest.ms))),
        ];
        let trends = progress::trends(&self.times);
        html! {
            section class={ "card record in-" (game.slug) } {
                h2 { (picture(game.picture)) " " (game.name) }
                dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } }
                @if let Some(latest) = self.times.last() {
                    p.quiet {
                        "First, best and latest are at " (class_name(&latest.class)) "."
                        @match totals.removed {
                            0 => {},
                            1 => " One solve was of a removed puzzle.",
                            removed => { " " (removed) " solves were each of a removed puzzle." },
                        }
                    }
                }
                @if !trends.is_empty() { h3 { "Median times, with no help" } }
                @for it in &trends { (trend(game, it, zone)) }
                p { a href=(paths::archive(game.slug)) { "All " (game.name) " dailies" } }
                (course::summary(game, mastery))
            }
        }
    }
}

/// One line and its chart, which unfold to the table.
fn trend(game: &GameInfo, trend: &Trend<'_>, zone: Zone) -> Markup {
    let name = words::capitalised(&kind_name(game.name, trend.kind));
    let line = |time: fn(u64) -> String| {
        let now = time(trend.median);
        match trend.earlier_median.map(|ms| (trend.median < ms, time(ms))) {
            None => format!("{name}: {now}"),
            Some((_, before)) if before == now => format!("{name}: {now}, as before"),
            Some((true, before)) => format!("{name}: {now}, down from {before}"),
            Some((false, before)) => format!("{name}: {now}, up from {before}"),
        }
    };
    html! {
        details.trend {
            summary { (seen_and_heard(&line(digits), &line(spoken))) (chart(&trend.solves)) }
            table.results {
                caption { (name) ", oldest first" }
                thead { tr { @for name in ["Day", "Puzzle", "Time"] { th scope="col" { (name) } } } }
                tbody {
                    @for solve in &trend.solves {
                        tr { td { (zone.time(solve.at).format("%-d %b")) } td { (class_name(&solve.class)) @if solve.is_removed { ", a removed puzzle" } } (time_cell(solve.ms)) }
                    }
                }
            }
        }
    }
}

fn chart(solves: &[&Timing]) -> Markup {
    const HEIGHT: u64 = 22;
    let longest = solves.iter().map(|solve| solve.ms).max().unwrap_or(0).max(1);
    html! {
        svg.chart viewBox={ "0 0 200 " (HEIGHT) } aria-hidden="true" {
            @for (nth, solve) in solves.iter().enumerate() {
                @let height = (solve.ms.saturating_mul(HEIGHT) / longest).max(2);
                rect x=(10 * nth) y=(HEIGHT - height) width="8" height=(height) rx="1.5" {}
            }
        }
    }
}
