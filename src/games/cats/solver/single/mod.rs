//! The deduction engine behind hints, grades, worked examples and the generator's promise.

mod advanced;
mod basic;
mod groups;
mod matching;
pub mod names;
mod proof;
#[cfg(test)]
mod tests;
mod trial;
pub mod uses;

pub use proof::next_cat;
pub use trial::{Trial, refute};

use std::ops::RangeInclusive;

use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Map, Unit, UnitSet};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;

/// For all the deduction on one board. A step is about a nanosecond.
pub const DEDUCTION_BUDGET: u64 = 300_000_000;

type Technique = fn(&State<'_>) -> Option<Step>;
/// The steps that a technique takes when so many cats are still to be placed.
type Cost = fn(u64) -> u64;

/// Easiest first.
const TECHNIQUES: [(Level, Technique, Cost); 8] = [
    (Level::LastCell, basic::last_cell, |n| 50 + 15 * n),
    (Level::Confined, basic::confined, |n| 40 * n),
    (Level::Squeeze, basic::squeeze, |n| 100 * n),
    (Level::Group, groups::group, |n| 30 * n * n),
    (Level::Advanced, advanced::blocks, |n| 800 * n * n),
    (Level::Advanced, advanced::small_crossing, |n| 4 * n.pow(3)),
    (Level::Advanced, advanced::pair, |n| 150 * n * n),
    (Level::Advanced, advanced::crossing, |n| 4 * n.pow(4) + n.pow(5) / 4),
];

/// Units that need more cats than they have `room` for. With no room at all, it is one unit that
/// has no free cell.
#[derive(Clone, Copy, Debug)]
pub struct DeadEnd {
    pub units: UnitSet,
    pub room: UnitSet,
}

/// How hard a technique is to spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    LastCell,
    Confined,
    Squeeze,
    Group,
    Advanced,
    Trial,
}

/// Why a step follows.
#[derive(Clone, Debug)]
pub enum Why {
    /// The step places a cat on this cell. Every other step only rules cells out.
    LastCell(Unit, usize),
    Confined {
        inner: Unit,
        outer: Unit,
    },
    Squeeze(Unit),
    Group {
        inner: UnitSet,
        outer: UnitSet,
    },
    /// The lines' free cells fit in as many blocks and regions as there are lines.
    Blocks {
        lines: UnitSet,
        blocks: Vec<CellSet>,
        regions: UnitSet,
    },
    Pair(Unit, Unit),
    Crossing {
        regions: UnitSet,
        lines: UnitSet,
    },
    Trial(Box<Trial>),
}

impl Why {
    pub fn level(&self) -> Level {
        match self {
            Self::LastCell(..) => Level::LastCell,
            Self::Confined { .. } => Level::Confined,
            Self::Squeeze(_) => Level::Squeeze,
            Self::Group { .. } => Level::Group,
            Self::Blocks { .. } | Self::Pair(..) | Self::Crossing { .. } => Level::Advanced,
            Self::Trial(_) => Level::Trial,
        }
    }

    /// The units whose free cells the step rests on.
    pub fn sources(&self) -> UnitSet {
        match *self {
            Self::LastCell(unit, _) | Self::Confined { inner: unit, .. } | Self::Squeeze(unit) => {
                UnitSet::of(unit)
            }
            Self::Group { inner: units, .. }
            | Self::Blocks { lines: units, .. }
            | Self::Crossing { regions: units, .. } => units,
            Self::Pair(a, b) => UnitSet::of(a) | UnitSet::of(b),
            Self::Trial(ref trial) => trial.end.units,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    pub why: Why,
    /// The free cells that it rules out.
    pub out: CellSet,
}

/// What is known so far.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub map: &'a Map,
    pub cats: CellSet,
    /// Cells with no cat that may still get one.
    pub free: CellSet,
    /// Units with no cat yet.
    pub open: UnitSet,
}

impl<'a> State<'a> {
    pub fn new(map: &'a Map, cats: CellSet, allowed: CellSet) -> Self {
        let mut state = Self { map, cats: CellSet::EMPTY, free: allowed, open: map.units() };
        cats.iter().for_each(|cat| state.place(cat));
        state
    }

    pub fn place(&mut self, cat: usize) {
        self.cats.insert(cat);
        self.free -= self.map.shadow(cat);
        Kind::ALL.iter().for_each(|&kind| self.open.remove(self.map.unit_of(cat, kind)));
    }

    pub fn suppose(&mut self, cell: usize, is_cat: bool) {
        if is_cat { self.place(cell) } else { self.free.remove(cell) }
    }

    pub fn apply(&mut self, step: &Step) {
        match step.why {
            Why::LastCell(_, cat) => self.place(cat),
            _ => self.free -= step.out,
        }
    }

    #[inline]
    pub fn free_in(&self, unit: Unit) -> CellSet {
        self.map.cells(unit) & self.free
    }

    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// A unit that needs a cat and has no free cell.
    pub fn unit_with_no_room(&self) -> Option<Unit> {
        self.open.iter().find(|&unit| self.free_in(unit).is_empty())
    }

    /// How many rows, and so how many columns and regions, still need a cat.
    fn cats_left(&self) -> u64 {
        self.open.len().div_ceil(3) as u64
    }

    /// The easiest step that is no harder than `ceiling` and is no trial. With the budget spent,
    /// the techniques up to `Level::Group` still run: they take microseconds.
    pub fn direct_step(&self, ceiling: Level, budget: &mut Budget) -> Option<Step> {
        self.step_within(Level::LastCell..=ceiling, budget)
    }

    fn step_within(&self, levels: RangeInclusive<Level>, budget: &mut Budget) -> Option<Step> {
        let cats_left = self.cats_left();
        let mut usable = TECHNIQUES.iter().filter(|(level, ..)| levels.contains(level));
        usable.find_map(|&(level, technique, cost)| {
            let is_affordable = budget.spend(cost(cats_left)) || level <= Level::Group;
            is_affordable.then(|| technique(self))?
        })
    }

    /// The easiest step of all.
    pub fn step(&self, budget: &mut Budget) -> Option<Step> {
        self.direct_step(Level::Advanced, budget).or_else(|| trial::trial(self, budget))
    }
}

/// How many steps of each level a solve took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally([usize; 6]);

impl Tally {
    pub fn add(&mut self, level: Level) {
        self.0[level as usize] += 1;
    }

    pub fn of(&self, level: Level) -> usize {
        self.0[level as usize]
    }

    /// The hardest step that can be added without passing `grade`.
    pub fn ceiling(&self, grade: Difficulty) -> Level {
        let fits = |&level: &Level| {
            let mut next = *self;
            next.add(level);
            next.grade() <= grade
        };
        let levels = [Level::Trial, Level::Advanced, Level::Group, Level::Squeeze];
        levels.into_iter().find(fits).unwrap_or(Level::Confined)
    }

    pub fn grade(&self) -> Difficulty {
        if self.of(Level::Advanced) + self.of(Level::Trial) > 0 {
            Difficulty::Expert
        } else if self.of(Level::Group) > 1 {
            Difficulty::Hard
        } else if self.of(Level::Squeeze) + self.of(Level::Group) > 0 {
            Difficulty::Medium
        } else {
            Difficulty::Easy
        }
    }
}
