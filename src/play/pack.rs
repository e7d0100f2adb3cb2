//! Packs: private groups of friends, and how their members rank.

use std::cmp::Reverse;

use chrono::{Datelike, Days, NaiveDate};
use unicode_normalization::UnicodeNormalization;

use super::record::Aid;
use super::round::DailyResult;
use crate::puzzle::draft::own_words;

pub const MOST_MEMBERS: usize = 50;
pub const MOST_PACKS: usize = 10;
pub const PACK_NAME_LENGTH: usize = 40;
pub const PLAYER_NAME_LENGTH: usize = 24;

pub fn monday_of(day: NaiveDate) -> NaiveDate {
    day - Days::new(day.weekday().num_days_from_monday().into())
}

/// A typed name, with single spaces. `what` is such as "your name".
pub fn read_name(typed: &str, what: &str, most: usize) -> Result<String, String> {
    let name = own_words(&typed.split_whitespace().collect::<Vec<_>>().join(" "), what, most)?;
    if name.chars().all(is_unseen) { Err(format!("Type {what}.")) } else { Ok(name) }
}

fn is_unseen(c: char) -> bool {
    matches!(c, ' ' | '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Whether a reader could take one name for the other, in whatever case, script or encoding.
pub fn look_alike(one: &str, other: &str) -> bool {
    let shape = |name: &str| {
        let seen: String = name.nfkc().filter(|&c| !is_unseen(c)).collect();
        [seen.to_lowercase(), seen]
            .map(|text| unicode_security::skeleton(&text).collect::<String>())
    };
    shape(one).into_iter().zip(shape(other)).any(|(one, other)| one == other)
}

/// Some dailies of one member, added up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub solves: u64,
    /// With no help.
    pub clean: u64,
    /// Those whose time cannot be trusted.
    pub untimed: u64,
    pub ms: u64,
}

impl Score {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a DailyResult>) -> Self {
        let solves = results.into_iter().filter(|result| result.is_solve());
        solves.fold(Self::default(), |sum, result| Self {
            solves: sum.solves + 1,
            clean: sum.clean + u64::from(result.aid.is_none()),
            untimed: sum.untimed + u64::from(result.aid == Aid::Untimed),
            ms: sum.ms.saturating_add(result.ms),
        })
    }

    /// Two for a solve with no help, and one for any other.
    pub fn points(self) -> u64 {
        self.solves + self.clean
    }

    /// The better sorts first. Times are compared as they are shown, in whole seconds.
    fn key(self, time_counts: bool) -> impl Ord + use<> {
        let time = time_counts.then_some((self.untimed, self.ms / 1000));
        (Reverse(self.points()), Reverse(self.clean), time)
    }
}

pub struct Member {
    /// In order of joining.
    pub number: i64,
    pub name: String,
    /// Their results at the table's day.
    pub day: Vec<DailyResult>,
    /// Their solves in its week that counted toward a streak.
    pub week: Score,
}

impl Member {
    pub fn result(&self, game: &str) -> Option<&DailyResult> {
        self.day.iter().find(|result| result.game == game)
    }
}

pub struct Ranked<'a> {
    pub member: &'a Member,
    pub score: Score,
    /// From 1; `None` with nothing solved.
    pub place: Option<usize>,
    pub is_joint: bool,
}

/// Best first, and equals in order of joining.
pub fn rank(
    members: &[Member],
    time_counts: bool,
    score: impl Fn(&Member) -> Score,
) -> Vec<Ranked<'_>> {
    let mut scored: Vec<(&Member, Score)> = members.iter().map(|it| (it, score(it))).collect();
    scored.sort_by_key(|(member, score)| (score.key(time_counts), member.number));
    let mut ranked = Vec::with_capacity(scored.len());
    for equals in scored.chunk_by(|a, b| a.1.key(time_counts) == b.1.key(time_counts)) {
        let (place, is_joint) = (ranked.len() + 1, equals.len() > 1);
        ranked.extend(equals.iter().map(|&(member, score)| Ranked {
            member,
            score,
            place: (score.solves > 0).then_some(place),
            is_joint,
        }));
    }
    ranked
}

impl Ranked<'_> {
    /// "2nd", "joint 11th".
    pub fn ordinal(&self) -> Option<String> {
        let place = self.place?;
        let ending = match (place % 100, place % 10) {
            (11..=13, _) | (_, 0 | 4..) => "th",
            (_, last) => ["st", "nd", "rd"][last - 1],
        };
        Some(format!("{}{place}{ending}", if self.is_joint { "joint " } else { "" }))
    }
}
