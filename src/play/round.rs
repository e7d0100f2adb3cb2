//! The daily round: a player's results at the dailies, and their streaks.

use chrono::{Days, NaiveDate};

use super::daily::{DAYS_OF_GRACE, FIRST_DAY};
use super::record::Aid;

/// A player's first solve of one daily.
#[derive(Clone, Debug)]
pub struct DailyResult {
    pub day: NaiveDate,
    pub game: String,
    pub ms: u64,
    pub aid: Aid,
    /// 0 for help of another kind.
    pub hints: usize,
    pub days_late: i64,
    /// The streak that ended on its day; 0 if it joins none.
    pub run: usize,
}

impl DailyResult {
    pub fn is_solve(&self) -> bool {
        self.aid != Aid::Revealed
    }

    pub fn counts(&self) -> bool {
        self.is_solve() && self.days_late <= DAYS_OF_GRACE
    }
}

/// The `run` of each of one game's results, which are in order of day. That of one which is not
/// after `settled` stands.
pub fn runs(results: &[DailyResult], settled: NaiveDate) -> Vec<usize> {
    let mut last = (NaiveDate::MIN, 0);
    let run = |result: &DailyResult| {
        let before = if last.0.succ_opt() == Some(result.day) { last.1 } else { 0 };
        let own = if result.counts() { before + 1 } else { 0 };
        last = (result.day, if result.day <= settled { result.run } else { own });
        last.1
    };
    results.iter().map(run).collect()
}

/// Some of a player's results.
#[derive(Default)]
pub struct Results(pub Vec<DailyResult>);

impl Results {
    pub fn of(&self, game: &str, day: NaiveDate) -> Option<&DailyResult> {
        self.0.iter().find(|result| result.day == day && result.game == game)
    }

    pub fn solve(&self, game: &str, day: NaiveDate) -> Option<&DailyResult> {
        self.of(game, day).filter(|result| result.is_solve())
    }
}

/// Where a player stands today.
pub struct Round {
    pub today: NaiveDate,
    /// See `Zone::streak_day`.
    pub streak_day: NaiveDate,
    /// All since `Round::first_day`.
    pub results: Results,
}

impl Round {
    /// The earliest day on which a streak that is still alive can end.
    pub fn first_day(streak_day: NaiveDate) -> NaiveDate {
        streak_day - Days::new(DAYS_OF_GRACE.unsigned_abs() + 1)
    }

    pub fn todays(&self, game: &str) -> Option<&DailyResult> {
        self.results.of(game, self.today)
    }

    /// Today and yesterday break it only once they can no longer count.
    pub fn streak(&self, game: &str) -> usize {
        let counted = self.results.0.iter().filter(|result| result.game == game && result.run > 0);
        // A daily that was solved ahead of its day does not hide a streak that it has yet to join.
        let is_joined =
            |result: &DailyResult| (result.day - self.today).num_days() < result.run as i64;
        counted.max_by_key(|result| (is_joined(result), result.day)).map_or(0, |result| result.run)
    }

    /// An earlier day whose puzzle would still save a streak, and that streak's length so far.
    pub fn streak_to_save(&self, game: &str) -> Option<(NaiveDate, usize)> {
        let day = self.open_day(game)?;
        Some((day, self.results.of(game, day.pred_opt()?)?.run)).filter(|&(_, run)| run > 0)
    }

    /// The first day before today whose puzzle is unfinished and still counts.
    pub fn open_day(&self, game: &str) -> Option<NaiveDate> {
        let days = Self::first_day(self.streak_day).iter_days().skip(1);
        let is_open = |&day: &NaiveDate| day >= FIRST_DAY && self.results.of(game, day).is_none();
        days.take_while(|&day| day < self.today).find(is_open)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> NaiveDate {
        crate::paths::parse_day(text).unwrap()
    }

    fn streak(solves: &[(&str, i64)], today: &str) -> usize {
        let result = |&(daily, days_late): &(&str, i64)| DailyResult {
            day: day(daily),
            game: "cats".to_owned(),
            ms: 5000,
            aid: Aid::Unaided,
            hints: 0,
            days_late,
            run: 0,
        };
        let (mut results, today) = (solves.iter().map(result).collect::<Vec<_>>(), day(today));
        for (nth, run) in runs(&results, NaiveDate::MIN).into_iter().enumerate() {
            results[nth].run = run;
        }
        results.retain(|result| result.day >= Round::first_day(today));
        Round { today, streak_day: today, results: Results(results) }.streak("cats")
    }

    #[test]
    fn a_streak_runs_over_a_leap_day_and_a_months_end() {
        let solves = [("2028-02-28", 0), ("2028-02-29", 1), ("2028-03-01", 0)];
        let days = ["2028-03-01", "2028-03-02", "2028-03-03", "2028-03-04"];
        assert_eq!(days.map(|today| streak(&solves, today)), [3, 3, 3, 0]);
    }

    #[test]
    fn a_late_solve_joins_no_streak() {
        let solves = [("2026-12-30", 0), ("2026-12-31", 2), ("2027-01-01", 1)];
        assert_eq!(streak(&solves, "2027-01-02"), 1);
    }
}
