//! Counting regions against a band of neighbouring lines.

use crate::games::cats::model::cell_set::Cells;
use crate::games::cats::model::geometry::{Kind, MAX_SIZE, UnitSet, bits};
use crate::games::cats::solver::deduction::{Finding, Method, State};
use crate::puzzle::budget::Budget;

/// Past these, a person cannot try the ways to seat what a count leaves over.
const MOST_LEFTOVER_CELLS: usize = 12;
const MOST_LEFTOVER_CATS: usize = 4;
/// A count that misses by more cats than this leaves too little to work with.
const MOST_SLACK: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The other regions must put so many cats in the band that little room is left.
    Under,
    /// The other regions can put so few cats in the band that many are still needed.
    Over,
}

/// A count of all the regions but `rest`, which shows something about those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub lines: UnitSet,
    pub side: Side,
    pub rest: UnitSet,
}

/// What each region can give to a band.
pub struct Band<const W: usize> {
    lines: UnitSet,
    pub cells: Cells<W>,
    pub need: usize,
    /// The regions that have a free cell in it, and those of them that have one outside too.
    pub regions: UnitSet,
    straddling: UnitSet,
    /// By `Side` and region: the fewest cats that it must put there, and the most that it can.
    shares: [[u8; MAX_SIZE]; 2],
}

/// What a count leaves: `cells` hold at least `cats`, and `closed` holds none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Leftover<const W: usize> {
    pub cells: Cells<W>,
    pub cats: usize,
    pub closed: Cells<W>,
}

impl<const W: usize> Leftover<W> {
    /// How much there is to try; `None` if it is nothing or too much.
    fn effort(&self) -> Option<usize> {
        if !self.closed.is_empty() {
            return Some(0);
        }
        let cells = (1..=MOST_LEFTOVER_CATS).contains(&self.cats).then(|| self.cells.len())?;
        (cells <= MOST_LEFTOVER_CELLS).then_some(self.cats * MOST_LEFTOVER_CELLS + cells)
    }
}

impl<const W: usize> Band<W> {
    pub fn share(&self, side: Side, regions: UnitSet) -> usize {
        let shares = &self.shares[side as usize];
        bits(regions.numbers(Kind::Region)).map(|region| usize::from(shares[region])).sum()
    }

    /// By how many cats the regions' shares miss the band's need; `None` at a dead end.
    fn slack(&self, side: Side) -> Option<usize> {
        match (side, self.share(side, self.regions)) {
            (Side::Under, fewest) => self.need.checked_sub(fewest),
            (Side::Over, most) => most.checked_sub(self.need),
        }
    }
}

impl<const W: usize> State<'_, W> {
    /// The bands that begin and end with an open line, the narrowest first.
    pub(super) fn bands(&self, budget: &mut Budget) -> Vec<Band<W>> {
        let size = self.map.size;
        let runs = (1..size).flat_map(|width| (0..=size - width).map(move |first| (first, width)));
        let lines = runs.flat_map(|run| Kind::LINES.map(|kind| (kind, run)));
        let bands = lines.filter_map(|(kind, (first, width))| {
            let open = self.needs.open().numbers(kind);
            let numbers = ((1 << width) - 1) << first & open;
            let has_open_ends = open >> first & 1 == 1 && open >> (first + width - 1) & 1 == 1;
            // The lines outside a band at the edge are a band too, with the same findings.
            let others = open & !numbers;
            let is_at_edge = others >> first == 0 || others & ((1 << first) - 1) == 0;
            let is_needless = is_at_edge && others.count_ones() < numbers.count_ones();
            (has_open_ends && !is_needless).then(|| self.band(UnitSet::numbered(kind, numbers)))
        });
        let bands: Vec<_> = bands.collect();
        budget.spend((bands.len() * W * (100 + 20 * size)) as u64);
        bands
    }

    pub fn band(&self, lines: UnitSet) -> Band<W> {
        let (cells, need, none) =
            (self.free_in_all(lines), self.needs.total(lines), UnitSet::default());
        let shares = [[0; MAX_SIZE]; 2];
        let mut band = Band { lines, cells, need, regions: none, straddling: none, shares };
        for region in self.needs.open().only(Kind::Region).iter() {
            let free = self.free_in(region);
            if !free.meets(&cells) {
                continue;
            }
            let need = self.needs.of(region);
            let (mut fewest, mut most) = (need, need);
            band.regions |= UnitSet::of(region);
            if !free.is_within(&cells) {
                band.straddling |= UnitSet::of(region);
                (fewest, most) =
                    (need - self.room(free - cells, need), self.room(free & cells, need));
            }
            band.shares[Side::Under as usize][region.number()] = fewest as u8;
            band.shares[Side::Over as usize][region.number()] = most as u8;
        }
        band
    }

    /// Works out what a count leaves over. Returns `None` at a dead end.
    pub fn leftover(&self, band: &Band<W>, Count { side, rest, .. }: Count) -> Option<Leftover<W>> {
        band.slack(side)?;
        let (free, need) = (self.free_in_all(rest), self.needs.total(rest));
        let (inside, outside) = (free & band.cells, free - band.cells);
        let left = band.need.saturating_sub(band.share(side, band.regions - rest));
        let (cells, cats, others) = match side {
            Side::Under => (outside, need.saturating_sub(left), inside),
            Side::Over => (inside, left, outside),
        };
        Some(Leftover { cells, cats, closed: if cats == need { others } else { Cells::EMPTY } })
    }

    /// What follows from the result of `leftover`.
    pub(super) fn of_leftover(&self, leftover: Option<Leftover<W>>) -> Option<Finding> {
        let Some(leftover) = leftover else { return Some(Finding::DeadEnd) };
        Finding::of(Cells::EMPTY, leftover.closed).or_else(|| {
            leftover.effort().and_then(|_| self.common_to_seatings(leftover.cells, leftover.cats))
        })
    }

    /// The counts that are worth trying with a method, each with what it leaves, the plainest first.
    pub(super) fn counts(
        &self,
        bands: &[Band<W>],
        method: Method,
        budget: &mut Budget,
    ) -> Vec<(Count, Option<Leftover<W>>)> {
        let mut ranked = Vec::new();
        for band in bands {
            let counts = self.counts_of(band, method);
            budget.spend(((1 + counts.len()) * 30 * W) as u64);
            for count in counts {
                let leftover = self.leftover(band, count);
                let effort = leftover.map_or(Some(0), |leftover| leftover.effort());
                ranked.extend(effort.map(|effort| (effort, count, leftover)));
            }
        }
        ranked.sort_by_key(|&(effort, ..)| effort);
        let mut counts: Vec<(Count, _)> = Vec::new();
        for (_, count, leftover) in ranked {
            // Many counts leave the same cells.
            if counts.iter().rev().take(16).all(|&(_, other)| other != leftover) {
                counts.push((count, leftover));
            }
        }
        counts
    }

    fn counts_of(&self, band: &Band<W>, method: Method) -> Vec<Count> {
        let mut counts = Vec::new();
        for (side, plain) in [(Side::Under, Method::Undercount), (Side::Over, Method::Overcount)] {
            if method != plain && method != Method::Leftovers {
                continue;
            }
            let mut add = |rest| counts.push(Count { lines: band.lines, side, rest });
            let slack = band.slack(side);
            if slack.is_some_and(|slack| slack > MOST_SLACK) {
                continue;
            }
            // A region whose share is limited only by its need, and not by its shape.
            let is_whole = |region: &_| {
                let share = band.share(side, UnitSet::of(*region));
                share == if side == Side::Under { 0 } else { self.needs.of(*region) }
            };
            let whole: UnitSet = band.straddling.iter().filter(is_whole).collect();
            let is_plain = whole == band.straddling || band.lines.len() <= 2;
            let is_exact = slack.is_none() || (slack == Some(0) && !whole.is_empty());
            if is_exact && is_plain == (method == plain) {
                add(whole);
            }
            if method == Method::Leftovers && slack.is_some() {
                let straddling = band.straddling;
                straddling.iter().map(UnitSet::of).for_each(&mut add);
                for (nth, a) in straddling.iter().enumerate() {
                    straddling.iter().skip(nth + 1).for_each(|b| add([a, b].into_iter().collect()));
                }
                if straddling.len() > 2 {
                    add(straddling);
                }
            }
        }
        counts
    }
}
