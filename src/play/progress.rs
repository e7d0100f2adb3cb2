//! Whether a time is good: beside the day's other solvers, and beside the player's own earlier times.

use super::record::Timing;
use crate::puzzle::Difficulty;

/// With fewer other solvers a percentage says little.
const FEWEST_OTHERS: u64 = 20;
/// A trend compares up to this many solves with as many before them.
const TREND_SOLVES: usize = 10;

/// The other first, unaided solves of a daily.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crowd {
    pub others: u64,
    /// Those who took at least a second longer on the clock.
    pub slower: u64,
}

impl Crowd {
    /// Rounded down, so that it never claims too much.
    pub fn percent_slower(self) -> Option<u64> {
        (self.others >= FEWEST_OTHERS).then(|| 100 * self.slower / self.others)
    }
}

/// A class without its size: the puzzles among which a player's times are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind<'a> {
    /// Such as "two per row". Most classes have none.
    pub mode: Option<&'a str>,
    pub grade: Difficulty,
}

impl<'a> Kind<'a> {
    /// Reads the key that results are stored under. `None` for a class with no grade.
    pub fn of(class: &'a str) -> Option<Self> {
        let (shape, grade) = class.rsplit_once(", ")?;
        // A grid's size is one word, as in "7×7 torus" and "10×10, two per row".
        let mode = shape.split_once(' ').filter(|(size, _)| size.contains('×'));
        Some(Self { mode: mode.map(|(_, mode)| mode), grade: grade.parse().ok()? })
    }
}

pub fn median<'a>(solves: impl IntoIterator<Item = &'a Timing>) -> Option<u64> {
    let mut times: Vec<u64> = solves.into_iter().map(|solve| solve.ms).collect();
    times.sort_unstable();
    let upper = *times.get(times.len() / 2)?;
    Some(times[(times.len() - 1) / 2].midpoint(upper))
}

/// A player's latest unaided solves of one kind.
pub struct Trend<'a> {
    pub kind: Kind<'a>,
    /// Oldest first.
    pub solves: Vec<&'a Timing>,
    pub median: u64,
    /// From four solves on, `median` is of the later half, and this of the earlier.
    pub earlier_median: Option<u64>,
}

/// `times` are oldest first.
pub fn trends(times: &[Timing]) -> Vec<Trend<'_>> {
    let unaided = times.iter().filter(|time| time.sets_a_best);
    let mut all: Vec<_> = unaided.filter_map(|time| Some((Kind::of(&time.class)?, time))).collect();
    all.sort_by_key(|&(kind, _)| kind);
    let trends = all.chunk_by(|a, b| a.0 == b.0).filter_map(|of_kind| {
        let latest = &of_kind[of_kind.len().saturating_sub(2 * TREND_SOLVES)..];
        let solves: Vec<&Timing> = latest.iter().map(|&(_, time)| time).collect();
        let halves = solves.split_at(if solves.len() < 4 { 0 } else { solves.len() / 2 });
        let [earlier_median, later] = [halves.0, halves.1].map(|half| median(half.iter().copied()));
        Some(Trend { kind: of_kind[0].0, median: later?, earlier_median, solves })
    });
    trends.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trend_keeps_grades_and_modes_apart_and_leaves_out_help() {
        let solves = [
            ("8×8, hard", 300, true),
            ("9×9, hard", 260, true),
            ("7×7, easy", 20, true),
            ("8×8, hard", 1, false),
            ("10×10, two per row, hard", 900, true),
            ("8×8", 5, true),
            ("8×8, hard", 200, true),
            ("8×8, hard", 180, true),
        ];
        let timing = |(class, ms, sets_a_best): (&str, u64, bool)| Timing {
            board: String::new(),
            at: 0,
            class: class.to_owned(),
            ms,
            sets_a_best,
            is_removed: false,
        };
        let times = solves.map(timing);
        let found: Vec<_> =
            trends(&times).iter().map(|it| (it.median, it.earlier_median)).collect();
        assert_eq!(found, [(20, None), (190, Some(280)), (900, None)]);
    }

    #[test]
    fn every_games_modes_are_told_apart() {
        let mode = |class| Kind::of(class).unwrap().mode;
        let classes = [
            "7×7 torus, hard",
            "6×6 classic torus, easy",
            "9×9, two per row, hard",
            "8 places, hard",
            "4×5, easy",
        ];
        assert_eq!(
            classes.map(mode),
            [Some("torus"), Some("classic torus"), Some("two per row"), None, None]
        );
    }

    #[test]
    fn a_percentage_needs_twenty_others_and_rounds_down() {
        assert_eq!(Crowd { others: 19, slower: 19 }.percent_slower(), None);
        assert_eq!(Crowd { others: 212, slower: 211 }.percent_slower(), Some(99));
    }
}
