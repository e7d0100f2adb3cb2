//! Time zones, and the names by which people know them.
//!
//! The rules are those bundled with `jiff`, and not the system's, so that all servers of one site
//! agree on when a day ends.

use std::fmt;
use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase};
use unicode_normalization::UnicodeNormalization;

use super::clock::Moment;
use crate::content::files;
use crate::puzzle::words::{self, quoted};

const LONGEST_NAME: usize = 64;

static UTC: TimeZone = TimeZone::UTC;
/// Every zone under every name that it has had, in the order of those names.
static ZONES: LazyLock<Vec<TimeZone>> = LazyLock::new(|| {
    let database = TimeZoneDatabase::bundled();
    let mut zones: Vec<_> =
        database.available().filter_map(|name| database.get(name.as_str()).ok()).collect();
    zones.sort_by(|a, b| a.iana_name().cmp(&b.iana_name()));
    zones
});
/// Every name that can be typed, as `folded` gives it: of zones, of their cities, and of other cities.
static NAMES: LazyLock<Vec<(String, Tz)>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for zone in ZONES.iter().map(Tz) {
        let primary = Tz::named(zone.name()).unwrap_or(zone);
        names.extend(
            zone.city().iter().chain([&zone.name().to_owned()]).map(|name| (folded(name), primary)),
        );
    }
    for (zone, cities) in files::entries("cities.txt").filter_map(|line| line.split_once(' ')) {
        let zone = Tz::named(zone).expect("content/cities.txt names only real zones");
        names.extend(cities.split(',').map(|city| (folded(city), zone)));
    }
    names
});

/// A name without its case, accents, spaces and full stops, which people type in many ways.
fn folded(name: &str) -> String {
    let is_kept = |c: &char| c.is_ascii_alphanumeric() || "/+".contains(*c);
    // A hyphen before a digit is a minus, as in GMT-5.
    let has_digit = name.contains(|c: char| c.is_ascii_digit());
    name.nfkd()
        .filter(|c| is_kept(c) || (has_digit && *c == '-'))
        .collect::<String>()
        .to_lowercase()
}

/// A zone of the IANA database, under its present name.
#[derive(Clone, Copy)]
pub struct Tz(&'static TimeZone);

impl Tz {
    pub const UTC: Self = Self(&UTC);

    /// The zone with exactly this name, which may be a former one such as `Europe/Kiev`.
    pub fn named(name: &str) -> Option<Self> {
        let find = |name| ZONES.binary_search_by_key(&Some(name), TimeZone::iana_name).ok();
        let primary = ZONES[find(name)?].primary_iana_name().unwrap_or(name);
        Some(if primary.ends_with("UTC") { Self::UTC } else { Self(&ZONES[find(primary)?]) })
    }

    /// Reads a zone's name or a large city's, as a person types it. An empty text means UTC.
    pub fn read(typed: &str) -> Result<Self, String> {
        let refusal = format!("{} is not a time zone.", quoted(typed));
        if typed.trim().is_empty() {
            return Ok(Self::UTC);
        } else if typed.len() > LONGEST_NAME {
            return Err(refusal);
        }
        let wanted = folded(typed);
        let mut zones: Vec<Self> =
            NAMES.iter().filter(|(name, _)| *name == wanted).map(|&(_, zone)| zone).collect();
        zones.sort_by_key(|zone| zone.name());
        zones.dedup();
        let is_near = |(name, zone): &&(String, Self)| {
            zone.city().is_some() && strsim::jaro(name, &wanted) > 0.93
        };
        match (&zones[..], NAMES.iter().find(is_near)) {
            (&[zone], _) => Ok(zone),
            ([], Some((_, near))) => Err(format!("{refusal} Did you mean {near}?")),
            ([], None) => Err(format!("{refusal} Name a large city near you, as in Europe/Paris.")),
            _ => Err(format!("{} may be {}.", quoted(typed), words::join(zones, "or"))),
        }
    }

    /// Every zone that is named after a place, once.
    pub fn places() -> impl Iterator<Item = Self> {
        ZONES.iter().filter(|zone| zone.is_primary()).map(Self).filter(|zone| zone.city().is_some())
    }

    pub fn name(self) -> &'static str {
        self.0.iana_name().unwrap_or("UTC")
    }

    /// The place in the zone's name. Zones under Etc have none: there GMT+5 is five hours behind,
    /// which nobody who types it alone would mean.
    pub fn city(self) -> Option<String> {
        let (area, city) = self.name().rsplit_once('/')?;
        (area != "Etc").then(|| city.replace('_', " "))
    }

    /// How far the zone's clocks are ahead of UTC.
    pub fn offset_seconds(self, moment: Moment) -> i64 {
        self.0.to_offset(Timestamp::from_millisecond(moment).unwrap_or_default()).seconds().into()
    }

    /// When the next day begins. Where summer time begins at midnight, that is at one o'clock.
    pub fn next_midnight(self, now: Moment) -> Moment {
        let today = self.0.to_datetime(Timestamp::from_millisecond(now).unwrap_or_default()).date();
        let start = today.tomorrow().and_then(|day| self.0.to_timestamp(day.into()));
        start.map_or(now, Timestamp::as_millisecond)
    }
}

impl Default for Tz {
    fn default() -> Self {
        Self::UTC
    }
}

impl PartialEq for Tz {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Tz {}

impl fmt::Display for Tz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Tz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_read_by_its_name_or_a_city() {
        let cases = [
            ("America/Los_Angeles", "America/Los_Angeles"),
            (" america/los angeles ", "America/Los_Angeles"),
            ("Los Angeles", "America/Los_Angeles"),
            ("Seattle", "America/Los_Angeles"),
            ("São Paulo", "America/Sao_Paulo"),
            ("Zürich", "Europe/Zurich"),
            ("İstanbul", "Europe/Istanbul"),
            ("Mumbai", "Asia/Kolkata"),
            ("Europe/Kiev", "Europe/Kyiv"),
            ("St. John’s", "America/St_Johns"),
            ("Etc/GMT-5", "Etc/GMT-5"),
            ("Etc/GMT+5", "Etc/GMT+5"),
            ("Etc/UTC", "UTC"),
        ];
        for (typed, name) in cases {
            assert_eq!(Tz::read(typed).map(Tz::name), Ok(name), "{typed}");
        }
        for zone in Tz::places() {
            assert_eq!(Tz::read(zone.name()), Ok(zone));
        }
    }

    #[test]
    fn an_unknown_or_ambiguous_name_is_refused_with_its_cause() {
        assert!(Tz::read("Europe/Lodnon").unwrap_err().contains("Did you mean Europe/London?"));
        for typed in ["Cordoba", "Portland", "Birmingham"] {
            assert!(Tz::read(typed).unwrap_err().contains("may be"), "{typed}");
        }
        for typed in ["GMT+5", "Mars/Olympus", "東京"] {
            assert!(Tz::read(typed).is_err(), "{typed}");
        }
    }
}
