//! The player's own midnight. With no zone chosen, a day is a UTC day.

use chrono::{DateTime, NaiveDate, NaiveDateTime, TimeDelta};

use super::clock::Moment;
use super::tz::Tz;

const HOUR_MS: i64 = 60 * 60 * 1000;
/// A move to the east brings midnight forward. For this long the old midnight serves a streak too.
const GRACE_MS: i64 = 72 * HOUR_MS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    pub tz: Tz,
    /// The zone that the player has left, and until when it still serves their streak.
    pub earlier: Option<(Tz, Moment)>,
}

fn local(tz: Tz, moment: Moment) -> NaiveDateTime {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().naive_utc()
        + TimeDelta::seconds(tz.offset_seconds(moment))
}

/// Every date that is today somewhere, from 12 hours behind UTC to 14 ahead.
pub fn today_anywhere(now: Moment) -> impl Iterator<Item = NaiveDate> {
    let [first, last] = [-12, 14].map(|hours| local(Tz::UTC, now + hours * HOUR_MS).date());
    first.iter_days().take_while(move |&day| day <= last)
}

/// The date furthest east. Its dailies are out for everyone, so that a shared link always opens.
pub fn latest_today(now: Moment) -> NaiveDate {
    local(Tz::UTC, now + 14 * HOUR_MS).date()
}

impl Zone {
    pub fn is_utc(self) -> bool {
        self.tz == Tz::UTC
    }

    pub fn time(self, moment: Moment) -> NaiveDateTime {
        local(self.tz, moment)
    }

    pub fn today(self, now: Moment) -> NaiveDate {
        self.time(now).date()
    }

    /// The day that a streak goes by: today, unless it is still yesterday where the player just was.
    pub fn streak_day(self, now: Moment) -> NaiveDate {
        local(self.furthest_west(now), now).date()
    }

    fn furthest_west(self, now: Moment) -> Tz {
        let earlier = self.earlier.filter(|&(_, until)| now < until).map(|(tz, _)| tz);
        earlier.filter(|&tz| local(tz, now) < self.time(now)).unwrap_or(self.tz)
    }

    pub fn moved_to(self, tz: Tz, now: Moment) -> Self {
        let left = self.furthest_west(now);
        match tz == self.tz {
            true => self,
            false if local(left, now) >= local(tz, now) => Self { tz, earlier: None },
            false => Self { tz, earlier: Some((left, now + GRACE_MS)) },
        }
    }

    pub fn minutes_to_midnight(self, now: Moment) -> i64 {
        (self.tz.next_midnight(now) - now + 59_999) / 60_000
    }

    /// "midnight UTC", "midnight in Los Angeles".
    pub fn midnight(self) -> String {
        match self.tz.city() {
            Some(city) => format!("midnight in {city}"),
            None => format!("midnight {}", self.tz),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(utc: &str) -> Moment {
        DateTime::parse_from_rfc3339(&format!("{utc}:00Z")).unwrap().timestamp_millis()
    }

    fn zone(name: &str) -> Zone {
        Zone { tz: Tz::read(name).unwrap(), earlier: None }
    }

    #[test]
    fn the_rules_are_those_of_2026() {
        let hour = |name, utc| zone(name).time(at(utc)).format("%H").to_string();
        assert_eq!(hour("Vancouver", "2027-01-10T07:00"), "00");
        assert_eq!(hour("Edmonton", "2027-01-10T06:00"), "00");
        assert_eq!(hour("Casablanca", "2027-01-10T00:00"), "00");
    }

    #[test]
    fn the_countdown_follows_summer_time() {
        let hours = |name, utc| zone(name).minutes_to_midnight(at(utc)) / 60;
        assert_eq!(hours("America/Los_Angeles", "2027-03-14T08:00"), 23);
        assert_eq!(hours("America/Los_Angeles", "2027-11-07T07:00"), 25);
        // The next day there has no midnight.
        assert_eq!(hours("America/Santiago", "2027-09-04T04:00"), 24);
    }

    #[test]
    fn no_change_of_zone_brings_the_streak_day_forward() {
        let names = ["Etc/GMT+12", "America/Los_Angeles", "UTC", "Asia/Kolkata", "Kiritimati"];
        for now in (0..24).map(|hour| at("2027-01-10T00:30") + hour * HOUR_MS) {
            for [a, b, c] in (0..125).map(|n| [n % 5, n / 5 % 5, n / 25].map(|n| zone(names[n]))) {
                let moved = a.moved_to(b.tz, now).moved_to(c.tz, now);
                assert!(moved.streak_day(now) <= a.streak_day(now));
                assert_eq!(moved.today(now), c.today(now));
                assert_eq!(moved.streak_day(now + GRACE_MS), c.today(now + GRACE_MS));
                assert!(today_anywhere(now).any(|day| day == c.today(now)));
            }
        }
    }
}
