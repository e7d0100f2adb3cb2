//! The calendar of dailies.

use chrono::{DateTime, Datelike, NaiveDate};

use super::clock::Moment;
use crate::content::files;
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::{Difficulty, Game, code};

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

/// What is asked of the generator for a day.
fn request<G: Game>(day: NaiveDate) -> PuzzleRequest {
    let days = (day - FIRST_DAY).num_days() + i64::from(FIRST_DAY.weekday().num_days_from_monday());
    G::daily_request(day.weekday().num_days_from_monday() as usize, days.max(0) as usize / 7)
}

pub fn grade<G: Game>(day: NaiveDate) -> Option<Difficulty> {
    request::<G>(day).difficulty
}

/// The code of a day's puzzle: the one pinned in content/GAME/dailies.txt, or else the one that
/// the date seeds. May run the generator.
pub fn make<G: Game>(day: NaiveDate) -> Result<String, String> {
    let date = day.to_string();
    let mut pinned = files::entries(&format!("{}/dailies.txt", G::SLUG));
    if let Some(code) = pinned.find_map(|line| line.strip_prefix(&date)) {
        // The first code that is stored for a day is final, so a mistyped one must not get that far.
        let code = code.trim();
        let flaw =
            |cause| format!("The line for {date} in content/{}/dailies.txt: {cause}", G::SLUG);
        return code::read::<G>(code).map(|_| code.to_owned()).map_err(flaw);
    }
    let recipe = generation::recipe::<G>(&request::<G>(day)).map_err(|error| error.message)?;
    let puzzle = generation::generate::<G>(&recipe, &format!("daily/{date}"))?;
    G::encode(&puzzle).ok_or_else(|| "The daily puzzle has no code.".to_owned())
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::registry::{self, ForEachGame};
    use crate::templates::editors::Editor;

    /// The last date that was today anywhere when the calendar was last edited.
    const LAST_FIXED_DAY: &str = "2027-01-03";

    struct Pins(Sha256);

    impl ForEachGame for Pins {
        fn run<G: Editor>(&mut self) {
            let lines: Vec<_> = files::entries(&format!("{}/dailies.txt", G::SLUG)).collect();
            assert!(lines.len() >= 121, "{}", G::SLUG);
            for (line, day) in lines.into_iter().zip(FIRST_DAY.iter_days()) {
                assert_eq!(line, format!("{day} {}", make::<G>(day).unwrap()));
                if day.to_string().as_str() <= LAST_FIXED_DAY {
                    self.0.update(line);
                }
            }
        }
    }

    #[test]
    fn the_pins_decode_and_run_day_by_day_and_those_that_have_come_never_change() {
        let mut pins = Pins(Sha256::new());
        registry::each_game(&mut pins);
        assert_eq!(
            format!("{:x}", pins.0.finalize()),
            "f3d0e146ace979a21c7d825a7e98ae324834788eec1d40cc8e6f57eb0604018a"
        );
    }
}
