//! A pack's own page: a day's table and the week's.

use chrono::{Days, NaiveDate};
use maud::{Markup, html};

use super::frame;
use crate::paths;
use crate::play::clock::digits;
use crate::play::pack::{MOST_MEMBERS, Member, Ranked, Score, monday_of, rank};
use crate::play::record::Aid;
use crate::play::round::DailyResult;
use crate::store::Membership;
use crate::templates::components::picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::PageContext;

pub struct PackPage<'a> {
    pub own: &'a Membership,
    pub members: &'a [Member],
    /// Today, or an earlier day.
    pub day: NaiveDate,
    /// False where only an earlier week was asked for.
    pub shows_day: bool,
    pub today: NaiveDate,
    /// The Monday before the pack was started.
    pub first_week: NaiveDate,
    pub status: Option<&'a str>,
}

impl PackPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let (pack, monday) = (&self.own.pack, monday_of(self.day));
        let is_alone = self.members.len() == 1;
        let weeks = [
            ("prev", "Earlier week", monday - Days::new(7)),
            ("next", "Later week", monday + Days::new(7)),
        ];
        let body = html! {
            @if is_alone { (self.invitation(context)) }
            @if self.shows_day { (self.day_table(context.games)) }
            (self.other_days())
            (self.week_table())
            p.quiet {
                "A solve with no help is 2 points, and one with help 1. "
                @if pack.time_counts() { "Time settles a tie. " } @else { "Time does not count in this pack. " }
                "For the week, a daily counts on its own day and the next."
            }
            .buttons {
                @for (rel, text, week) in weeks {
                    @if (self.first_week..=self.today).contains(&week) {
                        a.button rel=(rel) href={ (paths::pack(&pack.id)) "?week=" (week) } { (text) } " "
                    }
                }
                a.button.primary href=(paths::HOME) { "Play today’s" } " "
                a.button href=(paths::manage_pack(&pack.id)) {
                    @if self.own.is_founder() { "Manage the pack" } @else { "Rename or leave" }
                }
            }
            @if !is_alone { (self.invitation(context)) }
        };
        frame(context, &pack.name, self.status, body)
    }

    /// The week's days so far, and yesterday even if it was a Sunday.
    fn other_days(&self) -> Markup {
        let monday = monday_of(self.day);
        let first =
            if self.day == self.today { monday.min(self.today - Days::new(1)) } else { monday };
        let days = first.max(self.first_week)..=self.today.min(monday + Days::new(6));
        html! {
            nav.links.days aria-label="Each day’s table" {
                @for day in days.start().iter_days().take_while(|day| days.contains(day)) {
                    a href={ (paths::pack(&self.own.pack.id)) "?day=" (day) } aria-label=(day.format("%a %-d %B"))
                        aria-current=[(self.shows_day && day == self.day).then_some("page")] { (day.format("%a")) } " "
                }
            }
        }
    }

    fn invitation(&self, context: &PageContext<'_>) -> Markup {
        let path = paths::invitation(&self.own.pack.invitation);
        html! {
            section.card {
                h2 { "Invite your friends" }
                p.invitation { a #invitation href=(path) { (context.origin) (path) } }
                details.share {
                    summary.button #copy { "Share the invitation" }
                    label for="share" { "Copy this." }
                    textarea #share readonly rows="2" { (context.origin) (path) }
                }
                p.quiet { "Anyone who has it can join. " (self.members.len()) " of " (MOST_MEMBERS) " places are taken." }
            }
        }
    }

    fn row(&self, ranked: &Ranked<'_>, cells: Markup) -> Markup {
        let is_own = ranked.member.number == self.own.own_number;
        html! {
            tr.own[is_own] {
                td { @if let Some(place) = ranked.place { (place) } }
                th scope="row" { bdi { (ranked.member.name) } @if is_own { " " small { "(you)" } } }
                (cells)
            }
        }
    }

    fn day_table(&self, games: &[GameInfo]) -> Markup {
        let time_counts = self.own.pack.time_counts();
        html! {
            table #today.results.standings {
                caption { @if self.day == self.today { "Today" } @else { (self.day.format("%A")) } ", " (self.day.format("%-d %B")) }
                thead { tr {
                    th scope="col" aria-label="Place" { "#" } th scope="col" { "Name" }
                    @for game in games { th scope="col" { (picture(game.picture)) span.game-name { (game.name) } } }
                } }
                tbody {
                    @for ranked in rank(self.members, time_counts, |member| Score::of(&member.day)) {
                        (self.row(&ranked, html! { @for game in games { (cell(ranked.member.result(game.slug), time_counts)) } }))
                    }
                }
            }
        }
    }

    fn week_table(&self) -> Markup {
        let (time_counts, monday) = (self.own.pack.time_counts(), monday_of(self.day));
        html! {
            table #week.results.standings {
                caption { @if monday == monday_of(self.today) { "This week" } @else { "The week of " (monday.format("%-d %B %Y")) } }
                thead { tr {
                    th scope="col" aria-label="Place" { "#" }
                    @for name in ["Name", "Points", "Solved"] { th scope="col" { (name) } }
                    @if time_counts { th scope="col" { "Time" } }
                } }
                tbody {
                    @for ranked in rank(self.members, time_counts, |member| member.week) {
                        @let score = ranked.score;
                        (self.row(&ranked, html! {
                            td { (score.points()) } td { (score.solves) }
                            @if time_counts { td { @if score.solves > 0 { (digits(score.ms)) } } }
                        }))
                    }
                }
            }
        }
    }
}

fn cell(result: Option<&DailyResult>, time_counts: bool) -> Markup {
    html! {
        @match result.filter(|result| result.is_solve()) {
            None => td aria-label="not yet" { "–" },
            Some(result) => td.clean[result.aid.is_none()] {
                @if time_counts && result.aid != Aid::Untimed { (digits(result.ms)) } @else { "solved" }
                @if !result.aid.is_none() { " " small { "with help" } }
            },
        }
    }
}
