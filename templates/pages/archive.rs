//! A month of dailies.

use chrono::{Datelike, Months, NaiveDate};
use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::play::daily::{FIRST_DAY, Solved};
use crate::puzzle::words::count;
use crate::templates::boards::Draw;
use crate::templates::layout::{Page, PageContext};

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn long_date(day: NaiveDate) -> String {
    day.format("%A %-d %B %Y").to_string()
}

/// One month of a game's dailies; `month` is its first day.
pub fn calendar(slug: &str, month: NaiveDate, today: NaiveDate, solved: &Solved) -> Markup {
    let blanks = month.weekday().num_days_from_monday() as usize;
    let days = month.iter_days().take_while(|day| day.month() == month.month());
    let squares: Vec<Option<NaiveDate>> =
        std::iter::repeat_n(None, blanks).chain(days.map(Some)).collect();
    let square = |day: NaiveDate| {
        html! {
            @if day > today { span.quiet { (day.day()) } } @else {
                a href=(paths::daily(slug, day)) class=[solved.has(day).then_some("done")]
                    aria-current=[(day == today).then_some("date")]
                    aria-label={ (day.format("%-d %B")) @if solved.has(day) { ", solved" } } {
                    (day.day()) @if solved.has(day) { " " small { "✓" } }
                }
            }
        }
    };
    html! {
        table.calendar {
            caption { (month.format("%B %Y")) }
            thead { tr { @for name in WEEKDAYS { th scope="col" aria-label=(name) { (&name[..3]) } } } }
            tbody.tiles {
                @for week in squares.chunks(7) {
                    tr { @for day in week { td { @if let &Some(day) = day { (square(day)) } } } }
                }
            }
        }
    }
}

pub fn render<G: Draw>(
    context: &PageContext<'_>,
    month: NaiveDate,
    today: NaiveDate,
    solved: &Solved,
) -> Markup {
    let earlier = month.checked_sub_months(Months::new(1)).filter(|&month| month >= FIRST_DAY);
    let later = month.checked_add_months(Months::new(1)).filter(|&month| month <= today);
    let main = html! {
        .prose {
            h1 { (G::NAME) " dailies" }
            p.lead {
                "Easy on Monday, hardest at the weekend. Your streak is " (count(solved.streak(today), "day"))
                ", and your longest is " (count(solved.longest_streak(), "day")) "."
            }
            .card {
                (calendar(G::SLUG, month, today, solved))
            }
            p.pager {
                @for (rel, other) in [("prev", earlier), ("next", later)] {
                    @if let Some(other) = other {
                        a.button rel=(rel) href={ "?month=" (other.format("%Y-%m")) } { (other.format("%B %Y")) } " "
                    }
                }
            }
            p.quiet {
                "A daily counts toward your streak when you solve it on its own day or the next, by UTC. "
                "From the day after that, its page links to the answer."
            }
        }
    };
    let title = format!("Dailies of {} - {}", month.format("%B %Y"), G::NAME);
    let description = "Every daily puzzle so far, free to play.";
    let section = Some((G::SLUG, Tab::Daily));
    Page { title: &title, description, section, main, ..Page::default() }.render(context)
}
