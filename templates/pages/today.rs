//! Home, for a player who has been here before: today's round.

use maud::{Markup, html};

use super::archive::{long_date, next_daily};
use super::home::{DESCRIPTION, TITLE};
use super::resume::ResumeList;
use super::settings::zone_offer;
use crate::paths::{self, Tab};
use crate::play::clock::{digits, spoken};
use crate::play::daily;
use crate::play::round::Round;
use crate::puzzle::words::count;
use crate::templates::components::picture;
use crate::templates::layout::{GameInfo, Page, PageContext};
use crate::templates::results::{self, seen_and_heard, share_box};

/// One game's daily.
pub struct Daily {
    /// Its size and grade; `None` if the puzzle cannot be had just now.
    pub class: Option<String>,
    pub is_begun: bool,
}

pub struct TodayPage<'a> {
    pub round: &'a Round,
    /// In the order of the games.
    pub dailies: &'a [Daily],
    pub resume: ResumeList<'a>,
    pub status: Option<String>,
}

impl TodayPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let (round, games) = (self.round, context.games);
        let solved =
            games.iter().filter_map(|game| round.results.solve(game.slug, round.today)).count();
        let next = games.iter().position(|game| round.todays(game.slug).is_none());
        let (zone, now) = (self.resume.zone, self.resume.now);
        let main = html! {
            .today {
                .hero {
                    p.date { (long_date(round.today)) " · No. " (daily::number(round.today)) }
                    h1 {
                        @if solved == games.len() { "All four solved!" }
                        @else if solved > 0 { (solved) " of " (games.len()) " solved today" }
                        @else { "Today’s puzzles" }
                    }
                }
                @if let Some(status) = &self.status { p.warning #status { (status) } }
                ul.rows {
                    @for (nth, (game, daily)) in games.iter().zip(self.dailies).enumerate() {
                        (self.row(game, daily, next == Some(nth)))
                    }
                }
                .buttons.centred {
                    @if solved > 0 {
                        @let [short, plain] = results::day_to_share(games, round, context.origin);
                        (share_box(["copy", "share"], "Share", if next.is_none() { "primary" } else { "" }, &short))
                        (share_box(["copy-words", "share-words"], "Share in words", "", &plain))
                    }
                    a.button href=(paths::PACKS) { "Packs" }
                }
                p.quiet.centred { (next_daily(zone, now)) }
                @if zone.is_utc() { (zone_offer(zone, Some(paths::HOME))) }
                (self.resume.render(games))
                h2 { "More to play" }
                ul.more-to-play {
                    @for GameInfo { slug, name, .. } in games {
                        li class={ "links in-" (slug) } {
                            b { (name) } " "
                            @for (tab, text) in [(Tab::Levels, "Levels"), (Tab::Unlimited, "Unlimited")] {
                                a href=(paths::tab(slug, tab)) aria-label={ (text) ": " (name) } { (text) } " "
                            }
                            a href=(paths::learn(slug)) aria-label={ "Learn in a minute: " (name) } { "Learn" }
                        }
                    }
                }
            }
        };
        let title =
            self.status.as_ref().map_or(TITLE.to_owned(), |status| format!("{status} - Pawzles"));
        Page { title: &title, description: DESCRIPTION, main, ..Page::default() }
            .render_with_extras(context)
    }

    fn row(&self, game: &GameInfo, daily: &Daily, is_next: bool) -> Markup {
        let (result, streak) = (self.round.todays(game.slug), self.round.streak(game.slug));
        let verb = if daily.is_begun { "Resume" } else { "Play" };
        html! {
            li class={ "daily in-" (game.slug) } {
                a href=(paths::tab(game.slug, Tab::Daily)) {
                    span.emblem { (picture(game.picture)) }
                    span.name {
                        b { (game.name) } " "
                        @if let Some(class) = &daily.class { small { (class) } " " }
                        @if streak > 0 { small.streak { "streak of " (count(streak, "day")) } " " }
                    }
                    @match result {
                        Some(result) if result.is_solve() => span.outcome {
                            span.visually-hidden { "Solved today’s in " }
                            b.clean[result.aid.is_none()] { (seen_and_heard(&digits(result.ms), &spoken(result.ms))) } " " small { (results::help(result)) }
                        },
                        Some(_) => span.outcome { small { "solution shown" } },
                        None => span.button.primary[is_next] { (verb) span.visually-hidden { " today’s" } },
                    }
                }
            }
        }
    }
}
