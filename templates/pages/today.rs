//! Home, for a player who has been here before: today's round.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::archive::next_daily;
use super::home::{DESCRIPTION, TITLE};
use super::resume::ResumeList;
use super::settings::{zone_link, zone_offer};
use crate::paths::{self, Tab};
use crate::play::clock::{digits, spoken};
use crate::play::daily;
use crate::play::round::{Results, Round};
use crate::puzzle::words::{capitalised, count};
use crate::templates::components::long_date;
use crate::templates::components::picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::start::screenshot_link;
use crate::templates::layout::{Page, PageContext};
use crate::templates::results::{self, seen_and_heard, share_box};

/// One game's daily.
pub struct Daily {
    /// Its size and grade; `None` if the puzzle cannot be had just now.
    pub class: Option<String>,
    pub is_begun: bool,
}

pub struct TodayPage<'a> {
    pub round: &'a Round,
    /// The day whose round is shown, which is usually today, and its results.
    pub day: NaiveDate,
    pub results: &'a Results,
    /// In the order of the games.
    pub dailies: &'a [Daily],
    pub resume: ResumeList<'a>,
    pub status: Option<String>,
}

impl TodayPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let (round, games) = (self.round, context.games);
        let (day, is_today) = (self.day, self.day == round.today);
        let solved = count_solved(games, self.results, day);
        let next = games.iter().position(|game| self.results.of(game.slug, day).is_none());
        let (zone, now) = (self.resume.zone, self.resume.now);
        let main = html! {
            .today {
                .hero {
                    p.date { (long_date(day)) " · No. " (daily::number(day)) }
                    h1 {
                        @if solved == games.len() { "All four solved!" }
                        @else if solved > 0 { (solved) " of " (games.len()) " solved" @if is_today { " today" } }
                        @else if is_today { "Today’s puzzles" }
                        @else { "That day’s puzzles" }
                    }
                }
                @if let Some(status) = &self.status { p.warning #status { (status) } }
                ul.rows {
                    @for (nth, (game, daily)) in games.iter().zip(self.dailies).enumerate() {
                        (self.row(game, daily, next == Some(nth)))
                    }
                }
                @for game in games.iter().filter(|_| is_today) { (results::streak_to_save(round, game.slug, game.name)) }
                .buttons.centred {
                    @if solved > 0 {
                        @let [short, plain] = results::day_to_share(games, day, self.results, context.origin);
                        (share_box(["copy", "share"], "Share", if next.is_none() { "primary" } else { "" }, &short))
                        (share_box(["copy-words", "share-words"], "Share in words", "", &plain))
                    }
                    a.button href=(paths::PACKS) { "Packs" }
                }
                (self.other_rounds(games))
                p.quiet.centred { (next_daily(zone, now)) @if zone.is_utc() { noscript { " " (zone_link()) } } }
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
                (screenshot_link(games))
                (super::home::worksheet_links(games))
            }
        };
        let title =
            self.status.as_ref().map_or(TITLE.to_owned(), |status| format!("{status} - Pawzles"));
        let skip_links = Some(super::home::first_links(&paths::tab(games[0].slug, Tab::Daily)));
        Page { title: &title, description: DESCRIPTION, skip_links, main, ..Page::default() }
            .render_with_extras(context)
    }

    /// Links to the rounds that midnight, or a change of time zone, has taken off this page.
    fn other_rounds(&self, games: &[GameInfo]) -> Markup {
        let today = self.round.today;
        html! {
            @for day in today.pred_opt().unwrap_or(today).iter_days().take(4).filter(|&day| day != self.day) {
                @let solved = count_solved(games, &self.round.results, day);
                @if day == today {
                    p.centred { a href=(paths::HOME) { "Today’s puzzles" } }
                } @else if solved > 0 {
                    p.centred.other-round {
                        a href=(paths::round(day)) { (capitalised(&results::day_name(day, today))) "’s round" }
                        ": " (solved) " of " (games.len()) " solved" @if day > today { ", ahead of its day here" } "."
                    }
                }
            }
        }
    }

    fn row(&self, game: &GameInfo, daily: &Daily, is_next: bool) -> Markup {
        let (result, streak) = (self.results.of(game.slug, self.day), self.round.streak(game.slug));
        let (path, whose) = match self.day == self.round.today {
            true => (paths::tab(game.slug, Tab::Daily), "today’s"),
            false => (paths::daily(game.slug, self.day), "that day’s"),
        };
        let verb = if daily.is_begun { "Resume" } else { "Play" };
        html! {
            li class={ "daily in-" (game.slug) } {
                a href=(path) {
                    span.emblem { (picture(game.picture)) }
                    span.name {
                        b { (game.name) } " "
                        @if let Some(class) = &daily.class { small { (results::class_name(class)) } " " }
                        @if streak > 0 { small.streak { "streak of " (count(streak, "day")) } " " }
                    }
                    @match result {
                        Some(result) if result.is_solve() => span.outcome {
                            span.visually-hidden { "Solved " (whose) " in " }
                            b.clean[result.aid.is_none()] { (seen_and_heard(&digits(result.ms), &spoken(result.ms))) } " " small { (results::help(result.aid, result.hints)) }
                        },
                        Some(_) => span.outcome { small { "solution shown" } },
                        None => span.button.primary[is_next] { (verb) span.visually-hidden { " " (whose) } },
                    }
                }
            }
        }
    }
}

fn count_solved(games: &[GameInfo], results: &Results, day: NaiveDate) -> usize {
    games.iter().filter_map(|game| results.solve(game.slug, day)).count()
}
