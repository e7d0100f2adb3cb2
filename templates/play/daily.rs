//! What a daily's page says of the round.

use maud::{Markup, html};

use super::{Link, PlayPage};
use crate::paths;
use crate::play::clock::{digits, spoken};
use crate::play::progress::Kind;
use crate::puzzle::words::{capitalised, count};
use crate::templates::results::kind_name;

/// Where a daily stands in its calendar.
pub struct DailyNote {
    /// When that comes, as a sentence.
    pub next_daily: String,
    pub streak: usize,
    /// An earlier daily that still counts toward the streak.
    pub open_day: Option<Link>,
    /// Says so, if that daily would save a streak. Otherwise it is empty.
    pub streak_to_save: Markup,
    pub has_public_answer: bool,
    /// Once the board is solved.
    pub standing: Option<Standing>,
}

pub struct Standing {
    /// With the time of the first solve, which is what is compared.
    pub comparison: Option<(u64, Comparison)>,
    /// In each of the player's packs.
    pub places: Vec<Link>,
    pub next: Link,
    /// The round of the daily's own day, drawn.
    pub paw: Markup,
    /// How many of that day's puzzles are solved, and how many it has.
    pub toes: (usize, usize),
}

#[derive(Clone, Copy)]
pub enum Comparison {
    Crowd {
        percent: u64,
        others: u64,
    },
    /// In milliseconds, over their other solves of this kind.
    OwnMedian(u64),
}

pub fn comparison(page: &PlayPage<'_>) -> Option<String> {
    let (ms, comparison) = page.daily.as_ref()?.standing.as_ref()?.comparison?;
    let verdict = match comparison {
        Comparison::Crowd { percent, others } => {
            format!("faster than {percent}% of {others} others")
        }
        Comparison::OwnMedian(median) => {
            let (gap, kind) =
                (spoken(1000 * (ms / 1000).abs_diff(median / 1000)), Kind::of(page.class)?);
            let against = match (ms / 1000).cmp(&(median / 1000)) {
                std::cmp::Ordering::Less => format!("{gap} faster than"),
                std::cmp::Ordering::Equal => "the same as".to_owned(),
                std::cmp::Ordering::Greater => format!("{gap} slower than"),
            };
            format!(
                "{against} your median of {} for {}",
                digits(median),
                kind_name(page.game.name, kind)
            )
        }
    };
    Some(match ms == page.attempt.clock.counted_ms {
        true => format!("{}.", capitalised(&verdict)),
        false => format!("Your first solve was {verdict}."),
    })
}

/// For the menu.
pub fn note(page: &PlayPage<'_>, daily: &DailyNote) -> Markup {
    html! {
        p {
            @if daily.streak > 0 { "Your streak is " (count(daily.streak, "day")) ". " }
            (daily.next_daily) " "
            @if let Some((text, path)) = daily.open_day.as_ref().filter(|_| page.is_saved) {
                a href=(path) { (text) } " still counts toward a streak. "
            }
            @if daily.has_public_answer { a href={ (paths::walkthrough(page.path)) (page.query) } { "See the answer" } ". " }
            a href=(paths::archive(page.game.slug)) { "Earlier dailies" }
        }
    }
}
