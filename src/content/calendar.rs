//! A game's calendar, from content/GAME/dailies.txt: a line of `DATE CODE GRADE` for each day.

use std::fmt;

use chrono::NaiveDate;

use super::files;
use crate::puzzle::{Difficulty, words};

pub struct Entry {
    pub day: NaiveDate,
    pub code: String,
    pub grade: Difficulty,
}

impl Entry {
    pub fn parse(line: &str) -> Result<Self, String> {
        let [day, code, grade] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("A line must be a date, a code and a grade.".to_owned());
        };
        let day = day.parse().map_err(|_| format!("{} is not a date.", words::quoted(day)))?;
        Ok(Self { day, code: code.to_owned(), grade: grade.parse()? })
    }

    /// The day's entry in the embedded calendar, if that reaches so far.
    pub fn of(slug: &str, day: NaiveDate) -> Option<Result<Self, String>> {
        let text = files::text(&path(slug))?;
        let start = text.find(&format!("\n{day} "))? + 1;
        text[start..].lines().next().map(Self::parse)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.day, self.code, self.grade)
    }
}

/// The first line of every calendar.
pub const HEADING: &str =
    "# Each date's code and grade. A line never changes once its date is today anywhere.";

/// Under content/.
pub fn path(slug: &str) -> String {
    format!("{slug}/dailies.txt")
}
