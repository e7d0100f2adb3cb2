//! The visitor's own day, and their results at the dailies.

use std::ops::RangeInclusive;

use chrono::{Datelike, Days, Months, NaiveDate};

use super::Visitor;
use crate::paths;
use crate::play::daily::{self, FIRST_DAY};
use crate::play::round::{Results, Round};
use crate::templates::pages::archive::Month;

impl Visitor {
    pub fn today(&self) -> NaiveDate {
        self.prefs.zone.today(self.site.now())
    }

    /// See `Zone::streak_day`.
    pub fn streak_day(&self) -> NaiveDate {
        self.prefs.zone.streak_day(self.site.now())
    }

    pub fn is_answer_public(&self, day: NaiveDate) -> bool {
        daily::answer_is_public(day, self.streak_day(), self.site.now())
    }

    pub async fn daily_results(&self, days: RangeInclusive<NaiveDate>) -> Results {
        match self.known_player().await {
            Some(player) => self.or_default(self.site.store.daily_results(player, days).await),
            None => Results::default(),
        }
    }

    pub async fn round(&self) -> Round {
        let (today, streak_day) = (self.today(), self.streak_day());
        // After a move to the west, a player may have solved the dailies of two days to come.
        let days = Round::first_day(streak_day)..=today + Days::new(2);
        Round { today, streak_day, results: self.daily_results(days).await }
    }

    /// The month that the query names, or this one. The error says which months there are.
    pub async fn month(&self) -> Result<Month, String> {
        let today = self.today();
        let month = match self.query.get("month") {
            Some(month) => paths::parse_day(&format!("{month}-01"))
                .filter(|month| (FIRST_DAY..=today).contains(month)),
            None => today.with_day(1),
        };
        let month = month.ok_or_else(|| {
            let (first, last) = (FIRST_DAY.format("%Y-%m"), today.format("%Y-%m"));
            format!("That month has no dailies. They run from {first} to {last}.")
        })?;
        let results = self.daily_results(month..=month + Months::new(1) - Days::new(1)).await;
        Ok(Month { first: month, today, results })
    }
}
