//! `pawzles calendar`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use chrono::{Months, NaiveDate, TimeDelta, Utc};
use indicatif::ProgressBar;

use super::Failure;
use crate::content::calendar::{self, Entry};
use crate::play::{daily, zone};
use crate::puzzle::{Game, code, words};

#[derive(clap::Args)]
pub struct Options {
    /// The game, as in its URL: cats, for example
    pub game: String,
    /// The first day to choose, such as 2029-01-05; by default the one after the calendar's end
    #[arg(long, value_name = "DATE")]
    from: Option<NaiveDate>,
    /// The last day to choose; by default two years after the first date that is today nowhere yet
    #[arg(long, value_name = "DATE")]
    until: Option<NaiveDate>,
    /// How many puzzles compete for each day
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    candidates: u16,
    /// The calendar to edit; by default content/GAME/dailies.txt
    #[arg(long)]
    file: Option<PathBuf>,
}

type Calendar = BTreeMap<NaiveDate, Entry>;

pub fn run<G: Game>(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let usual_path = || PathBuf::from("content").join(calendar::path(G::SLUG));
    let path = options.file.clone().unwrap_or_else(usual_path);
    let name = path.display();
    let text = fs::read_to_string(&path)
        .map_err(|error| Failure::Usage(format!("{name} cannot be read: {error}.")))?;
    let mut calendar =
        read::<G>(&text).map_err(|cause| Failure::Failed(format!("{name}, {cause}")))?;
    let latest_today = zone::latest_today(Utc::now().timestamp_millis());
    let days = days_to_choose(options, &calendar, latest_today).map_err(Failure::Usage)?;
    fill::<G>(&mut calendar, &days, options.candidates.into()).map_err(Failure::Failed)?;
    let lines: String = calendar.values().map(|entry| format!("{entry}\n")).collect();
    fs::write(&path, format!("{}\n{lines}", calendar::HEADING))
        .map_err(|error| Failure::Failed(format!("{name} cannot be written: {error}.")))?;
    Ok(writeln!(out, "Chose {} in {name}.", words::count(days.len(), "day"))?)
}

fn read<G: Game>(text: &str) -> Result<Calendar, String> {
    let mut calendar = Calendar::new();
    let lines = (1..).zip(text.lines().map(str::trim));
    for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        let flaw = |cause: String| format!("line {number}: {cause}");
        let entry = Entry::parse(line).map_err(flaw)?;
        code::read::<G>(&entry.code).map_err(flaw)?;
        if let Some(twin) = calendar.insert(entry.day, entry) {
            return Err(flaw(format!("{} has a line already.", twin.day)));
        }
    }
    Ok(calendar)
}

fn days_to_choose(
    options: &Options,
    calendar: &Calendar,
    latest_today: NaiveDate,
) -> Result<Vec<NaiveDate>, String> {
    let first_open = latest_today + TimeDelta::days(1);
    let after_the_end = calendar.keys().next_back().and_then(NaiveDate::succ_opt);
    let from = options.from.unwrap_or(after_the_end.map_or(first_open, |day| day.max(first_open)));
    let until = options.until.unwrap_or(first_open + Months::new(24));
    let furthest = first_open + Months::new(120);
    if from < first_open {
        Err(format!(
            "{from} has begun somewhere, so its daily is final. Start at {first_open} or later."
        ))
    } else if until > furthest {
        Err(format!("{until} is more than ten years away. Stop at {furthest} or earlier."))
    } else if until < from && (options.from.is_some() || options.until.is_some()) {
        Err(format!("The last day, {until}, is before the first, {from}. Set --from and --until."))
    } else {
        Ok(from.iter_days().take_while(|&day| day <= until).collect())
    }
}

/// Chooses the puzzles of a run of days, each in the light of all those before it.
fn fill<G: Game>(
    calendar: &mut Calendar,
    days: &[NaiveDate],
    candidates: usize,
) -> Result<(), String> {
    let Some(first) = days.first() else { return Ok(()) };
    let earlier = calendar.range(..first).map(|(_, entry)| G::decode(&entry.code));
    let mut earlier: Vec<G::Puzzle> = earlier.collect::<Result<_, _>>()?;
    // It draws on standard error, and only when that is a terminal.
    let progress = ProgressBar::new(days.len() as u64);
    for &day in progress.wrap_iter(days.iter()) {
        let entry = daily::choose::<G>(day, &earlier, candidates)?;
        earlier.push(G::decode(&entry.code)?);
        calendar.insert(day, entry);
    }
    progress.finish_and_clear();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cats::Cats;

    const CALENDAR: &str = "# Two days.\n2026-12-01 1QBm1vjJSXajooJo8-REvBAA easy\n\
        2026-12-06 1QM6bjK2hbOR2dohHoTy-oigA medium\n";

    fn days(from: Option<&str>, until: Option<&str>, today: &str) -> Result<String, String> {
        let date = |text: &str| text.parse().unwrap();
        let (from, until) = (from.map(date), until.map(date));
        let options = Options { game: String::new(), from, until, candidates: 1, file: None };
        let days = days_to_choose(&options, &read::<Cats>(CALENDAR)?, date(today))?;
        Ok(format!("{} {}", days[0], days[days.len() - 1]))
    }

    #[test]
    fn only_days_that_are_today_nowhere_yet_are_chosen() {
        assert_eq!(days(None, None, "2026-12-02").unwrap(), "2026-12-07 2028-12-03");
        assert_eq!(days(None, None, "2026-12-20").unwrap(), "2026-12-21 2028-12-21");
        let third = Some("2026-12-03");
        assert_eq!(days(third, third, "2026-12-02").unwrap(), "2026-12-03 2026-12-03");
        assert!(days(third, None, "2026-12-03").unwrap_err().contains("is final"));
        assert!(days(None, third, "2026-12-02").unwrap_err().contains("before the first"));
        assert!(days(None, Some("9999-01-01"), "2026-12-02").unwrap_err().contains("ten years"));
    }

    #[test]
    fn a_second_run_chooses_the_same_and_other_lines_stay() {
        let mut calendar = read::<Cats>(CALENDAR).unwrap();
        let days = ["2026-12-02", "2026-12-03"].map(|day| day.parse().unwrap());
        let [first, second] = [&days[..], &days[1..]].map(|days| {
            fill::<Cats>(&mut calendar, days, 2).unwrap();
            calendar.values().map(Entry::to_string).collect::<Vec<_>>()
        });
        assert_eq!((first.len(), &first), (4, &second));
        assert!(CALENDAR.lines().skip(1).eq([&first[0], &first[3]]));
    }

    #[test]
    fn a_bad_line_is_named() {
        for (line, cause) in [
            ("2026-12-07 1QBm1vjJSXajooJo8-REvBAA", "a date, a code and a grade"),
            ("2026-13-07 1QBm1vjJSXajooJo8-REvBAA easy", "not a date"),
            ("2026-12-07 1QBm easy", "cut short"),
            ("2026-12-06 1QBm1vjJSXajooJo8-REvBAA easy", "has a line already"),
        ] {
            let error = read::<Cats>(&format!("{CALENDAR}{line}")).err().unwrap();
            assert!(error.starts_with("line 4: ") && error.contains(cause), "{error}");
        }
    }
}
