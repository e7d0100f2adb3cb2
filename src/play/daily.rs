//! The calendar of dailies.

use std::cmp::Reverse;

use chrono::{DateTime, Datelike, NaiveDate};

use super::clock::Moment;
use crate::content::calendar::{self, Entry};
use crate::puzzle::generation::{self, Day, PuzzleRequest};
use crate::puzzle::{Difficulty, Game, Rng, code};

pub const FIRST_DAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 1).unwrap();
/// A daily still counts on the next day, so that one missed evening ends no streak.
pub const DAYS_OF_GRACE: i64 = 1;
/// How often a game may be asked for each candidate that is wanted.
const TRIES_FOR_A_CANDIDATE: usize = 200;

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

/// Runs no solver.
pub fn grade<G: Game>(day: NaiveDate) -> Option<Difficulty> {
    match Entry::of(G::SLUG, day) {
        Some(entry) => Some(entry.ok()?.grade),
        None => request::<G>(day).difficulty,
    }
}

/// The code of a day's puzzle: the one in the calendar, or else the one that the date seeds. May
/// run the generator.
pub fn make<G: Game>(day: NaiveDate) -> Result<String, String> {
    if let Some(entry) = Entry::of(G::SLUG, day) {
        // The first code that is stored for a day is final, so a mistyped one must not get that far.
        let code = entry.and_then(|entry| code::read::<G>(&entry.code).map(|_| entry.code));
        let path = calendar::path(G::SLUG);
        return code.map_err(|cause| format!("The line for {day} in content/{path}: {cause}"));
    }
    let recipe = generation::recipe::<G>(&request::<G>(day)).map_err(|error| error.message)?;
    let puzzle = generation::generate::<G>(&recipe, &format!("daily/{day}"))?;
    G::encode(&puzzle).ok_or_else(|| "The daily puzzle has no code.".to_owned())
}

/// The best of a day's candidates that no earlier day had. The date seeds them, so a second run chooses the same.
pub fn choose<G: Game>(
    date: NaiveDate,
    earlier: &[G::Puzzle],
    candidates: usize,
) -> Result<Entry, String> {
    let request = request::<G>(date);
    let recipe = &generation::recipe::<G>(&request).map_err(|error| error.message)?;
    let grade = request.difficulty.ok_or("A daily must be ordered with a grade.")?;
    let day = Day { date, grade, recipe, earlier };
    let mut rng = Rng::from_text(&format!("{}/calendar/{date}", G::SLUG));
    let tries = 0..candidates * TRIES_FOR_A_CANDIDATE;
    let mut found: Vec<_> =
        tries.filter_map(|_| G::daily_candidate(&day, &mut rng)).take(candidates).collect();
    found.sort_by_key(|&(_, score)| Reverse(score));
    let best = found.iter().filter(|(puzzle, _)| G::grade(&G::study(puzzle)) == Some(grade));
    let used: Vec<String> = earlier.iter().filter_map(G::encode).collect();
    let is_new = |code: &String| used.iter().all(|old| code::key(old) != code::key(code));
    let code = best.filter_map(|(puzzle, _)| G::encode(puzzle)).find(is_new);
    let code = code.ok_or_else(|| format!("No {grade} puzzle was fit for {date}."))?;
    Ok(Entry { day: date, code, grade })
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;
    use crate::content::files;
    use crate::registry::{self, ForEachGame};
    use crate::templates::editors::Editor;

    /// The last date that was today anywhere when the calendar was last edited.
    const LAST_FIXED_DAY: NaiveDate = NaiveDate::from_ymd_opt(2027, 1, 3).unwrap();

    struct Pins(Sha256);

    impl ForEachGame for Pins {
        fn run<G: Editor>(&mut self) {
            let lines: Vec<_> = files::entries(&calendar::path(G::SLUG)).collect();
            assert!(lines.len() as i64 >= number(LAST_FIXED_DAY) + 2 * 365, "{}", G::SLUG);
            for (line, day) in lines.into_iter().zip(FIRST_DAY.iter_days()) {
                let (code, grade) = (make::<G>(day).unwrap(), grade::<G>(day).unwrap());
                assert_eq!(line, format!("{day} {code} {grade}"));
                if day <= LAST_FIXED_DAY {
                    self.0.update(format!("{day} {code}"));
                    assert_eq!(G::grade(&G::study(&G::decode(&code).unwrap())), Some(grade));
                }
            }
        }
    }

    #[test]
    fn the_pins_decode_and_run_day_by_day_and_those_that_have_come_never_change() {
        let mut pins = Pins(Sha256::new());
        registry::each_game(&mut pins);
        assert_eq!(
            pins.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
            "f3d0e146ace979a21c7d825a7e98ae324834788eec1d40cc8e6f57eb0604018a"
        );
    }

    /// Each game's grades in the week of a Monday.
    struct Week(NaiveDate, Vec<Vec<Difficulty>>);

    impl ForEachGame for Week {
        fn run<G: Editor>(&mut self) {
            self.1.push(self.0.iter_days().take(7).map(|day| grade::<G>(day).unwrap()).collect());
        }
    }

    #[test]
    fn each_week_climbs_and_each_day_has_an_easier_puzzle_and_a_harder_one() {
        // The last of these weeks are past the calendar's end.
        for monday in LAST_FIXED_DAY.succ_opt().unwrap().iter_weeks().take(110) {
            let mut week = Week(monday, Vec::new());
            registry::each_game(&mut week);
            let games = week.1;
            assert!(games.iter().all(|days| days.is_sorted() && days[0] < days[6]), "{monday}");
            for weekday in 0..7 {
                let harder = games.iter().filter(|days| days[weekday] >= Difficulty::Hard).count();
                assert!(0 < harder && harder < games.len(), "{monday} + {weekday}");
            }
        }
    }
}
