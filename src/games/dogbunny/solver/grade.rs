//! The scale of grades, as thresholds on the measures.

use std::ops::RangeInclusive;

use super::measures::Measures;
use crate::puzzle::Difficulty;

pub struct Thresholds {
    pub shortest: RangeInclusive<usize>,
    detours: usize,
    switches: usize,
    branching: f64,
    most_dead_percent: usize,
    pub wander: f64,
}

impl Thresholds {
    pub fn of(grade: Difficulty) -> Self {
        let (shortest, detours, switches, branching, most_dead_percent, wander) = match grade {
            Difficulty::Easy => (6..=14, 1, 0, 0.0, 100, 0.0),
            Difficulty::Medium => (15..=24, 2, 5, 3.0, 100, 1.8),
            Difficulty::Hard => (25..=30, 4, 8, 3.3, 100, 2.6),
            Difficulty::Expert => (26..=40, 6, 14, 3.6, 8, 5.0),
        };
        Self { shortest, detours, switches, branching, most_dead_percent, wander }
    }

    pub fn length_miss(&self, shortest: usize) -> f64 {
        let nearest = shortest.clamp(*self.shortest.start(), *self.shortest.end());
        nearest.abs_diff(shortest) as f64 / nearest as f64
    }

    /// The sum of the misses, each as a share of its threshold; 0 if all but `wander` are met.
    pub fn miss(&self, measures: &Measures) -> f64 {
        let too_dead =
            (100 * measures.dead).saturating_sub(self.most_dead_percent * measures.states);
        self.length_miss(measures.shortest)
            + shortfall(measures.detours as f64, self.detours as f64)
            + shortfall(measures.switches as f64, self.switches as f64)
            + shortfall(measures.branching, self.branching)
            + too_dead as f64 / (100 * measures.states) as f64
    }

    pub fn wander_miss(&self, wander: f64) -> f64 {
        shortfall(wander, self.wander)
    }
}

fn shortfall(value: f64, least: f64) -> f64 {
    if value < least { 1.0 - value / least } else { 0.0 }
}

/// The highest grade that is met, or else the one that is missed by least.
pub fn grade(measures: &Measures, wander: f64) -> Difficulty {
    let miss = |&grade: &Difficulty| {
        let thresholds = Thresholds::of(grade);
        thresholds.miss(measures) + thresholds.wander_miss(wander)
    };
    let highest_first = Difficulty::ALL.into_iter().rev();
    highest_first.min_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap_or(Difficulty::Easy)
}
