//! The calendar of dailies.

use chrono::{DateTime, Datelike, NaiveDate};

use super::clock::Moment;
use crate::content::files;
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::{Difficulty, Game};

pub const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 1).unwrap();
/// A daily still counts on the next day, so that one missed evening ends no streak.
pub const DAYS_OF_GRACE: i64 = 1;

/// By UTC.
pub fn day_of(moment: Moment) -> NaiveDate {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().date_naive()
}

/// The first day is number 1.
pub fn number(day: NaiveDate) -> i64 {
    (day - FIRST_DAY).num_days() + 1
}

/// Whether solving `day`'s puzzle on `solved_on` counts toward a streak.
pub fn counts(day: NaiveDate, solved_on: NaiveDate) -> bool {
    (solved_on - day).num_days() <= DAYS_OF_GRACE
}

/// An answer is public once solving the puzzle counts neither for the player nor by UTC. By then
/// its date is today nowhere.
pub fn answer_is_public(day: NaiveDate, streak_day: NaiveDate, now: Moment) -> bool {
    !counts(day, streak_day.min(day_of(now)))
}

/// What is asked of the generator for a day, and the number of its week.
fn request<G: Game>(day: NaiveDate) -> (PuzzleRequest, usize) {
    let days = (day - FIRST_DAY).num_days() + i64::from(FIRST_DAY.weekday().num_days_from_monday());
    let week = days.max(0) as usize / 7;
    (G::daily_request(day.weekday().num_days_from_monday() as usize, week), week)
}

pub fn grade<G: Game>(day: NaiveDate) -> Option<Difficulty> {
    request::<G>(day).0.difficulty
}

/// The code of a day's puzzle: the one pinned in content/GAME/dailies.txt, or else the one that
/// the date seeds. May run the generator.
pub fn make<G: Game>(day: NaiveDate) -> Result<String, String> {
    let date = day.to_string();
    let mut pinned = files::entries(&format!("{}/dailies.txt", G::SLUG));
    if let Some(code) = pinned.find_map(|line| line.strip_prefix(&date)) {
        return Ok(code.trim().to_owned());
    }
    let (order, week) = request::<G>(day);
    let recipe = generation::recipe::<G>(&order).map_err(|error| error.message)?;
    let puzzle = generation::generate::<G>(&G::as_in_week(recipe, week), &format!("daily/{date}"))?;
    G::encode(&puzzle).ok_or_else(|| "The daily puzzle has no code.".to_owned())
}
