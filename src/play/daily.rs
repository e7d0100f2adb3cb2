//! The calendar of dailies, and streaks. All days are UTC days.

use std::collections::BTreeSet;

use chrono::{DateTime, Datelike, NaiveDate};

use super::clock::Moment;
use crate::content::files;
use crate::puzzle::{Game, generation};

pub const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 1).unwrap();
const DAY_MS: i64 = 24 * 60 * 60 * 1000;

pub fn day_of(moment: Moment) -> NaiveDate {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().date_naive()
}

pub fn minutes_to_midnight(now: Moment) -> i64 {
    (DAY_MS - now.rem_euclid(DAY_MS) + 59_999) / 60_000
}

/// Whether solving `day`'s puzzle on `solved_on` counts toward a streak. The extra day is there so
/// that nobody loses a streak to someone else's midnight.
pub fn counts(day: NaiveDate, solved_on: NaiveDate) -> bool {
    (0..=1).contains(&(solved_on - day).num_days())
}

/// An answer is public once solving the puzzle no longer counts.
pub fn answer_is_public(day: NaiveDate, today: NaiveDate) -> bool {
    day <= today && !counts(day, today)
}

/// The code of a day's puzzle: the one pinned in content/GAME/dailies.txt, or else the one that
/// the date seeds. May run the generator.
pub fn make<G: Game>(day: NaiveDate) -> Result<String, String> {
    let date = day.to_string();
    let mut pinned = files::entries(&format!("{}/dailies.txt", G::SLUG));
    if let Some(code) = pinned.find_map(|line| line.strip_prefix(&date)) {
        return Ok(code.trim().to_owned());
    }
    let weekday = day.weekday().num_days_from_monday();
    let days = (day - FIRST_DAY).num_days() + i64::from(FIRST_DAY.weekday().num_days_from_monday());
    let week = days.max(0) as usize / 7;
    let order = G::daily_request(weekday as usize, week);
    let recipe = generation::recipe::<G>(&order).map_err(|error| error.message)?;
    let puzzle = generation::generate::<G>(&G::as_in_week(recipe, week), &format!("daily/{date}"))?;
    G::encode(&puzzle).ok_or_else(|| "The daily puzzle has no code.".to_owned())
}

/// The dailies that a player has solved in one game.
#[derive(Default)]
pub struct Solved {
    days: BTreeSet<NaiveDate>,
    in_time: BTreeSet<NaiveDate>,
}

impl Solved {
    pub fn add(&mut self, day: NaiveDate, solved_at: Moment) {
        self.days.insert(day);
        if counts(day, day_of(solved_at)) {
            self.in_time.insert(day);
        }
    }

    pub fn has(&self, day: NaiveDate) -> bool {
        self.days.contains(&day)
    }

    /// Yesterday, if its puzzle is unsolved and so still worth solving.
    pub fn open_yesterday(&self, today: NaiveDate) -> Option<NaiveDate> {
        today.pred_opt().filter(|&day| day >= FIRST_DAY && !self.has(day))
    }

    /// The run of days up to now. Today and yesterday break it only once they can no longer count.
    pub fn streak(&self, today: NaiveDate) -> usize {
        let back = || std::iter::successors(Some(today), NaiveDate::pred_opt);
        let open = back().take_while(|&day| counts(day, today) && !self.in_time.contains(&day));
        back().skip(open.count()).take_while(|day| self.in_time.contains(day)).count()
    }

    pub fn longest_streak(&self) -> usize {
        let days: Vec<&NaiveDate> = self.in_time.iter().collect();
        days.chunk_by(|a, b| a.succ_opt() == Some(**b)).map(<[_]>::len).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> NaiveDate {
        crate::paths::parse_day(text).unwrap()
    }

    fn solved(solves: &[(&str, &str)]) -> Solved {
        let mut solved = Solved::default();
        for (daily, at) in solves {
            let at = DateTime::parse_from_rfc3339(&format!("{at}Z")).unwrap();
            solved.add(day(daily), at.timestamp_millis());
        }
        solved
    }

    #[test]
    fn a_streak_runs_over_a_leap_day_and_a_months_end() {
        let solved = solved(&[
            ("2028-02-28", "2028-02-28T00:00:00"),
            ("2028-02-29", "2028-03-01T23:59:59"),
            ("2028-03-01", "2028-03-01T12:00:00"),
        ]);
        let streaks = ["2028-03-01", "2028-03-02", "2028-03-03", "2028-03-04"];
        assert_eq!(streaks.map(|today| solved.streak(day(today))), [3, 3, 3, 0]);
        assert_eq!(solved.longest_streak(), 3);
    }

    #[test]
    fn a_late_solve_is_marked_but_joins_no_streak() {
        let solved = solved(&[
            ("2026-12-30", "2026-12-30T10:00:00"),
            ("2026-12-31", "2027-01-02T00:00:00"),
            ("2027-01-01", "2027-01-02T00:00:00"),
        ]);
        assert!(solved.has(day("2026-12-31")));
        assert_eq!((solved.streak(day("2027-01-02")), solved.longest_streak()), (1, 1));
    }
}
