//! A month of one game's dailies; and the calendar and the words for dates that other pages share.

use chrono::{Datelike, Months, NaiveDate};
use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::play::clock::{Moment, digits};
use crate::play::daily::FIRST_DAY;
use crate::play::round::{DailyResult, Results};
use crate::play::zone::Zone;
use crate::puzzle::words::count;
use crate::templates::components::board_picture;
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};
use crate::templates::results;

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn next_daily(zone: Zone, now: Moment) -> String {
    let minutes = zone.minutes_to_midnight(now) as usize;
    let hours = if minutes < 60 { String::new() } else { count(minutes / 60, "hour") + " " };
    let (midnight, minutes) = (zone.midnight(), count(minutes % 60, "minute"));
    format!("The next daily comes at {midnight}, in {hours}{minutes}.")
}

/// A month, and a player's results in it.
#[derive(Default)]
pub struct Month {
    pub first: NaiveDate,
    pub today: NaiveDate,
    pub results: Results,
}

impl Month {
    fn days(&self) -> impl Iterator<Item = NaiveDate> {
        self.first.iter_days().take_while(|day| day.month() == self.first.month())
    }

    /// `square` draws the cell of a day up to today.
    pub fn calendar(&self, class: &str, square: impl Fn(NaiveDate) -> Markup) -> Markup {
        let blanks = self.first.weekday().num_days_from_monday() as usize;
        let squares: Vec<Option<NaiveDate>> =
            std::iter::repeat_n(None, blanks).chain(self.days().map(Some)).collect();
        html! {
            table.calendar {
                caption { (self.first.format("%B %Y")) }
                thead { tr { @for name in WEEKDAYS { th scope="col" aria-label=(name) { (&name[..3]) } } } }
                tbody class=(class) {
                    @for week in squares.chunks(7) {
                        tr { @for &day in week { @match day {
                            Some(day) if day <= self.today => (square(day)),
                            Some(day) => td.quiet { (day.day()) },
                            None => td {},
                        } } }
                    }
                }
            }
        }
    }

    /// Links to the months before and after.
    pub fn pager(&self) -> Markup {
        let earlier = self.first.checked_sub_months(Months::new(1)).filter(|&it| it >= FIRST_DAY);
        let later = self.first.checked_add_months(Months::new(1)).filter(|&it| it <= self.today);
        html! {
            @if earlier.or(later).is_some() {
                p.pager {
                    @for (rel, other) in [("prev", earlier), ("next", later)] {
                        @if let Some(other) = other {
                            a.button rel=(rel) href={ "?month=" (other.format("%Y-%m")) } { (other.format("%B %Y")) } " "
                        }
                    }
                }
            }
        }
    }
}

pub struct Streaks {
    pub now: usize,
    pub longest: usize,
    pub to_save: Markup,
}

pub fn render(
    game: &GameInfo,
    context: &PageContext<'_>,
    month: &Month,
    streaks: Streaks,
    zone: Zone,
    has_picture: &dyn Fn(NaiveDate) -> bool,
) -> Markup {
    let solves = || month.days().filter_map(|day| month.results.of(game.slug, day));
    let main = html! {
        .prose {
            h1 { (game.name) " dailies" }
            p.lead {
                "Each week climbs from Monday to Sunday. Your streak is " (count(streaks.now, "day"))
                ", and your longest is " (count(streaks.longest, "day")) "."
            }
            (streaks.to_save)
            .card.archive { (month.calendar("tiles", |day| square(game, month, day, has_picture(day)))) }
            (month.pager())
            @if solves().next().is_some() {
                table.results {
                    caption { "Your results" }
                    thead { tr { @for name in ["Day", "Grade", "Time", "Help", "Solved"] { th scope="col" { (name) } } } }
                    tbody { @for result in solves() { (row(game, result)) } }
                }
            }
            p.quiet {
                "A daily counts toward your streak when you solve it on its own day or the next. Your day ends at "
                (zone.midnight()) ", which you can change in " a href=(paths::SETTINGS) { "Settings" }
                ". Once it no longer counts, its page links to the answer."
            }
        }
    };
    let title = format!("Dailies of {} - {}", month.first.format("%B %Y"), game.name);
    let description = "Every daily puzzle so far, free to play.";
    let section = Some((game.slug, Tab::Daily));
    Page { title: &title, description, section, main, ..Page::default() }.render(context)
}

fn lateness(result: &DailyResult) -> String {
    match result.days_late {
        0 => "on the day".to_owned(),
        days => count(days as usize, "day") + " late",
    }
}

fn square(game: &GameInfo, month: &Month, day: NaiveDate, has_picture: bool) -> Markup {
    let (solve, grade) = (month.results.solve(game.slug, day), game.daily_grade(day));
    let label = html! {
        (day.format("%-d %B"))
        @if let Some(grade) = grade { ", " (grade) }
        @if let Some(solve) = solve { ", solved " (lateness(solve)) ", " (results::manner(solve)) }
    };
    let is_late = solve.is_some_and(|solve| solve.days_late > 0);
    html! {
        td {
            a.done[solve.is_some()].late[is_late] href=(paths::daily(game.slug, day))
                aria-current=[(day == month.today).then_some("date")] aria-label=(label) {
                @if has_picture { (board_picture(&paths::daily(game.slug, day))) }
                (day.day())
            } " "
            @match solve {
                Some(solve) => small.clean[solve.aid.is_none()] aria-hidden="true" { (digits(solve.ms)) },
                None => small aria-hidden="true" { (grade.map_or("", |grade| grade.name())) },
            }
        }
    }
}

fn row(game: &GameInfo, result: &DailyResult) -> Markup {
    html! {
        tr {
            th scope="row" { a href=(paths::daily(game.slug, result.day)) { (result.day.format("%a %-d")) } }
            td { (game.daily_grade(result.day).map_or("", |grade| grade.name())) }
            @if result.is_solve() {
                (results::time_cell(result.ms)) td { (results::help(result.aid, result.hints)) } td { (lateness(result)) }
            } @else { td { "none" } td { "solution shown" } td { "no" } }
        }
    }
}
