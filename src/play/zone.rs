//! The player's own midnight. With no zone chosen, a day is a UTC day.

use chrono::{DateTime, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::{TZ_VARIANTS, Tz};

use super::clock::Moment;
use crate::puzzle::words::{self, quoted};

const HOUR_MS: i64 = 60 * 60 * 1000;
/// A move to the east brings midnight forward. For this long the old midnight serves a streak too.
const GRACE_MS: i64 = 72 * HOUR_MS;
const LONGEST_NAME: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    pub tz: Tz,
    /// The zone that the player has left, and until when it still serves their streak.
    pub earlier: Option<(Tz, Moment)>,
}

fn local(tz: Tz, moment: Moment) -> NaiveDateTime {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().with_timezone(&tz).naive_local()
}

/// Every date that is today somewhere, from 12 hours behind UTC to 14 ahead.
pub fn today_anywhere(now: Moment) -> impl Iterator<Item = NaiveDate> {
    let [first, last] = [-12, 14].map(|hours| local(Tz::UTC, now + hours * HOUR_MS).date());
    first.iter_days().take_while(move |&day| day <= last)
}

/// An IANA name or its city alone, in any case and with spaces for underscores. Nothing is UTC.
pub fn read(typed: &str) -> Result<Tz, String> {
    let wanted = typed.trim().replace(' ', "_").to_lowercase();
    let name = |tz: &Tz| tz.name().to_lowercase();
    let city = |tz: &Tz| name(tz).rsplit('/').next().unwrap_or_default().to_owned();
    let refusal = format!("{} is not a time zone.", quoted(typed));
    if wanted.is_empty() {
        return Ok(Tz::UTC);
    } else if wanted.len() > LONGEST_NAME {
        return Err(refusal);
    } else if let Some(&tz) = TZ_VARIANTS.iter().find(|tz| name(tz) == wanted) {
        return Ok(tz);
    }
    // Under Etc, GMT+5 is five hours behind, which nobody who types it alone would mean.
    let places = || TZ_VARIANTS.iter().filter(|tz| !tz.name().starts_with("Etc/"));
    let cities: Vec<Tz> = places().filter(|tz| city(tz) == wanted).copied().collect();
    let is_near = |tz: &&Tz| [name(tz), city(tz)].iter().any(|it| strsim::jaro(it, &wanted) > 0.93);
    match (&cities[..], places().find(is_near)) {
        (&[tz], _) => Ok(tz),
        ([], Some(near)) => Err(format!("{refusal} Did you mean {near}?")),
        ([], None) => Err(format!("{refusal} Name a large city near you, as in Europe/Paris.")),
        _ => Err(format!("{} may be {}.", quoted(typed), words::join(cities, "or"))),
    }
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
        let midnight = (self.today(now) + Days::new(1)).and_time(NaiveTime::MIN);
        // Where summer time begins at midnight, the day begins at one.
        let times = (0..=24).map(|hours| midnight + TimeDelta::hours(hours));
        let start = times.filter_map(|time| self.tz.from_local_datetime(&time).earliest()).next();
        start.map_or(0, |start| (start.timestamp_millis() - now + 59_999) / 60_000)
    }

    /// "midnight UTC", "midnight in Los Angeles".
    pub fn midnight(self) -> String {
        match self.tz.name().rsplit_once('/') {
            Some((area, city)) if area != "Etc" => {
                format!("midnight in {}", city.replace('_', " "))
            }
            _ => format!("midnight {}", self.tz),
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
        Zone { tz: read(name).unwrap(), earlier: None }
    }

    #[test]
    fn a_zone_is_read_by_name_or_city_and_refused_with_a_cause() {
        for typed in ["America/Los_Angeles", " america/los angeles ", "Los Angeles"] {
            assert_eq!(read(typed), Ok(Tz::America__Los_Angeles));
        }
        assert!(read("Europe/Lodnon").unwrap_err().contains("Did you mean Europe/London?"));
        assert!(read("Cordoba").unwrap_err().contains("may be"));
        assert!(read("GMT+5").is_err() && read("Mars/Olympus").is_err());
    }

    #[test]
    fn the_countdown_follows_summer_time() {
        let hours = |name, utc| zone(name).minutes_to_midnight(at(utc)) / 60;
        assert_eq!(hours("America/Los_Angeles", "2027-03-14T08:00"), 23);
        assert_eq!(hours("America/Los_Angeles", "2027-11-07T07:00"), 25);
        // The next day there has no midnight.
        assert_eq!(hours("America/Havana", "2027-03-13T05:00"), 24);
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
