//! Cells that are known to hold some cats, and what two such sets show together.

use super::bands::{Band, Count, Leftover};
use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::games::cats::solver::deduction::{Finding, Method, State};
use crate::puzzle::budget::Budget;

/// Two sets with more cells than this between them have too many ways to try.
const MOST_CELLS: usize = 12;
/// Past these, a leftover is too much to keep in mind while looking elsewhere.
const MOST_CATS: usize = 3;
const MOST_REGIONS: usize = 2;

/// How it is known that some cells hold cats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Unit(Unit),
    /// The cells are those that the count leaves over.
    Count(Count),
}

impl Source {
    pub fn is_count(self) -> bool {
        matches!(self, Self::Count(_))
    }

    /// The unit, or the lines that are counted.
    pub fn units(self) -> UnitSet {
        match self {
            Self::Unit(unit) => UnitSet::of(unit),
            Self::Count(count) => count.lines,
        }
    }
}

/// Some free cells that hold at least `cats` cats.
#[derive(Clone, Copy)]
pub struct Demand<const W: usize> {
    pub source: Source,
    pub cells: Cells<W>,
    pub cats: usize,
}

/// Whether two demands share no cell, and are small enough to be seated together.
fn are_joinable<const W: usize>([one, other]: [&Demand<W>; 2]) -> bool {
    !one.cells.meets(&other.cells) && (one.cells | other.cells).len() <= MOST_CELLS
}

impl<const W: usize> State<'_, W> {
    /// What a source asks for in this position; `None` if it is no cat.
    pub fn demand(&self, source: Source) -> Option<Demand<W>> {
        let (cells, cats) = match source {
            Source::Unit(unit) => (self.free_in(unit), self.needs.of(unit)),
            Source::Count(count) => {
                let leftover = self.leftover(&self.band(count.lines), count)?;
                (leftover.cells, leftover.cats)
            }
        };
        (cats > 0).then_some(Demand { source, cells, cats })
    }

    /// Those of the units, the smallest first, and then those of the counts, the narrowest first.
    /// One that an earlier demand implies is left out.
    pub(super) fn demands(&self, bands: &[Band<W>], budget: &mut Budget) -> Vec<Demand<W>> {
        let units = self.needs.open().iter().map(Source::Unit);
        let mut demands: Vec<_> = units.filter_map(|unit| self.demand(unit)).collect();
        demands.sort_by_key(|demand| demand.cells.len());
        let mut counts = self.counts(bands, Method::Leftovers, budget);
        counts.retain(|(count, _)| count.rest.len() <= MOST_REGIONS);
        counts.sort_by_key(|(count, _)| count.lines.len());
        budget.spend((counts.len() * 60 * W) as u64);
        for (count, leftover) in counts {
            let Some(Leftover { cells, cats, .. }) = leftover else { continue };
            let is_implied =
                |known: &Demand<W>| known.cats >= cats && known.cells.is_within(&cells);
            if (1..=MOST_CATS).contains(&cats) && !demands.iter().any(is_implied) {
                demands.push(Demand { source: Source::Count(count), cells, cats });
            }
        }
        demands
    }

    /// Each count's demand with each other demand that can get in its way, the smallest first.
    pub(super) fn rivals(&self, demands: &[Demand<W>]) -> Vec<[Demand<W>; 2]> {
        let mut pairs = Vec::new();
        for (nth, &count) in demands.iter().enumerate() {
            if !count.source.is_count() {
                continue;
            }
            let near = count.cells.iter().fold(Cells::EMPTY, |all, cell| all | self.shadow(cell));
            let is_rival =
                |other: &&Demand<W>| other.cells.meets(&near) && are_joinable([&count, other]);
            pairs.extend(demands[..nth].iter().filter(is_rival).map(|&other| [count, other]));
        }
        pairs.sort_by_cached_key(|[one, other]| (one.cells | other.cells).len());
        pairs
    }

    /// The cells that every way to meet both demands rules out.
    pub(super) fn joint_leftovers(&self, demands: [Demand<W>; 2]) -> Option<Finding> {
        are_joinable(demands.each_ref()).then(|| self.ruled_out_by_all(&demands))?
    }
}
