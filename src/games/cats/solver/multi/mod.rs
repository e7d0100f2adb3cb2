//! The deduction engine for a quota of two or more. Nearly every technique finds some cells that
//! must hold so many cats, and asks what all the ways to seat them agree on.

pub mod bands;
pub mod counter;
pub mod names;
mod pairs;
mod proof;
mod state;
mod trial;
mod units;

pub use state::State;

use std::ops::ControlFlow;

use crate::games::cats::model::cell_set::{CellSet, Cells};
use crate::games::cats::model::geometry::{Map, Unit, UnitSet};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;
use bands::{Band, Count};

/// Evaluates an expression with a constant that is the number of words in a board's sets of cells.
/// Small boards are solved faster on small sets.
macro_rules! with_width {
    ($map:expr, $width:ident => $work:expr) => {
        match $map.area().div_ceil(64) {
            ..=2 => {
                const $width: usize = 2;
                $work
            }
            3..=4 => {
                const $width: usize = 4;
                $work
            }
            _ => {
                const $width: usize = $crate::games::cats::model::cell_set::WORDS;
                $work
            }
        }
    };
}
pub(crate) use with_width;

/// The techniques, the easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    LastCells,
    Seatings,
    Blocks,
    Crowding,
    Undercount,
    Overcount,
    LinePair,
    Leftovers,
    Joint,
    Trial,
}

impl Method {
    pub const ALL: [Self; 10] = [
        Self::LastCells,
        Self::Seatings,
        Self::Blocks,
        Self::Crowding,
        Self::Undercount,
        Self::Overcount,
        Self::LinePair,
        Self::Leftovers,
        Self::Joint,
        Self::Trial,
    ];

    /// The hardest that a board of this grade needs.
    pub fn ceiling(grade: Difficulty) -> Self {
        [Self::Blocks, Self::Overcount, Self::Joint, Self::Trial][grade as usize]
    }

    /// The steps that one look takes, for each word in a set of cells.
    fn cost(self) -> u64 {
        match self {
            Self::LastCells | Self::Undercount | Self::Overcount => 30,
            Self::Seatings | Self::Blocks => 100,
            Self::Crowding | Self::LinePair | Self::Leftovers => 250,
            Self::Joint | Self::Trial => 1000,
        }
    }

    pub fn grade(self) -> Difficulty {
        let mut grades = Difficulty::ALL.into_iter();
        grades.find(|&grade| self <= Self::ceiling(grade)).unwrap_or(Difficulty::Expert)
    }
}

/// Where a step looks. With the position, that is enough to work the step out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    LastCells(Unit),
    Seatings(Unit),
    Blocks(Unit),
    Crowding(Unit),
    PairBlocks(UnitSet),
    PairCrowding(UnitSet),
    Count(Count),
    Joint(UnitSet),
    /// A cat on `cell` meets a dead end in `length` steps up to `ceiling`.
    Trial {
        cell: usize,
        ceiling: Method,
        length: usize,
    },
}

impl Why {
    /// The units that it looks at; none for a trial.
    pub fn units(self) -> UnitSet {
        match self {
            Self::LastCells(unit)
            | Self::Seatings(unit)
            | Self::Blocks(unit)
            | Self::Crowding(unit) => UnitSet::of(unit),
            Self::PairBlocks(units) | Self::PairCrowding(units) | Self::Joint(units) => units,
            Self::Count(count) => count.lines,
            Self::Trial { .. } => UnitSet::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Cats(CellSet),
    Crosses(CellSet),
    /// The position has no solution.
    DeadEnd,
}

impl Finding {
    /// The cats if there are any, since they rule out most of the crosses by themselves.
    fn of<const W: usize>(cats: Cells<W>, crosses: Cells<W>) -> Option<Self> {
        match cats.is_empty() {
            false => Some(Self::Cats(cats.resized())),
            true => (!crosses.is_empty()).then(|| Self::Crosses(crosses.resized())),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub method: Method,
    pub why: Why,
    pub finding: Finding,
}

impl<const W: usize> State<'_, W> {
    /// What looking there shows in this position. A trial is not run again.
    fn examine(&self, why: Why) -> Option<Finding> {
        match why {
            Why::LastCells(unit) => self.last_cells(unit),
            Why::Seatings(unit) => self
                .few_seatings(self.free_in(unit), self.needs.of(unit))
                .and_then(|_| self.unit_seatings(unit)),
            Why::Blocks(unit) => self.unit_blocks(unit).map(|(_, finding)| finding),
            Why::Crowding(unit) => self.unit_seatings(unit),
            Why::PairBlocks(pair) => self.pair_blocks(pair),
            Why::PairCrowding(pair) => self.pair_crowding(pair),
            Why::Count(count) => self.of_leftover(self.leftover(&self.band(count.lines), count)),
            Why::Joint(units) => self.joint_seatings(units),
            Why::Trial { .. } => None,
        }
    }

    /// Visits the uses of a technique that is no trial, the plainest first. With the budget spent,
    /// those that look at one unit still run: they take microseconds.
    fn visit_uses<B>(
        &self,
        method: Method,
        survey: &mut Survey<W>,
        budget: &mut Budget,
        visitor: &mut impl FnMut(Step) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if budget.is_spent() && method > Method::Crowding {
            return ControlFlow::Continue(());
        }
        let mut visit = |why, finding: Option<Finding>| match finding {
            Some(finding) => visitor(Step { method, why, finding }),
            None => ControlFlow::Continue(()),
        };
        let of_units = |why: fn(Unit) -> Why| survey.units.iter().copied().map(why).collect();
        let reasons: Vec<Why> = match method {
            Method::LastCells => of_units(Why::LastCells),
            Method::Seatings => of_units(Why::Seatings),
            Method::Blocks => of_units(Why::Blocks),
            Method::Crowding => of_units(Why::Crowding),
            Method::LinePair => {
                let is_open = |pair: &UnitSet| (*pair - self.needs.open()).is_empty();
                let pairs = || self.map.line_pairs().filter(is_open);
                pairs().map(Why::PairBlocks).chain(pairs().map(Why::PairCrowding)).collect()
            }
            Method::Joint => self.neighbours().into_iter().map(Why::Joint).collect(),
            Method::Undercount | Method::Overcount | Method::Leftovers => {
                let bands = survey.bands.get_or_insert_with(|| self.bands(budget));
                return self.counts(bands, method, budget).into_iter().try_for_each(
                    |(count, leftover)| {
                        budget.spend(method.cost() * W as u64);
                        visit(Why::Count(count), self.of_leftover(leftover))
                    },
                );
            }
            Method::Trial => Vec::new(),
        };
        reasons.into_iter().try_for_each(|why| {
            budget.spend(method.cost() * W as u64);
            visit(why, self.examine(why))
        })
    }

    fn survey(&mut self, budget: &mut Budget) -> Survey<W> {
        let unsettled = self.needs.open() - self.settled;
        budget.spend((1 + unsettled.len() as u64) * Method::Crowding.cost() * W as u64);
        let mut units: Vec<Unit> =
            unsettled.iter().filter(|&unit| self.unit_seatings(unit).is_some()).collect();
        self.settled = self.needs.open() - units.iter().copied().collect();
        units.sort_by_cached_key(|&unit| self.free_in(unit).len());
        Survey { units, bands: None }
    }

    /// The easiest step that is no harder than `ceiling`.
    pub fn step(&mut self, ceiling: Method, budget: &mut Budget) -> Option<Step> {
        let mut survey = self.survey(budget);
        let mut usable = Method::ALL.into_iter().take_while(|&method| method <= ceiling);
        usable.find_map(|method| match method {
            Method::Trial => self.trial(budget),
            _ => {
                self.visit_uses(method, &mut survey, budget, &mut ControlFlow::Break).break_value()
            }
        })
    }

    /// The crosses that a step which places cats shows too. Hints leave them for later.
    pub fn also_shown(&self, step: Step) -> CellSet {
        let Finding::Cats(cats) = step.finding else { return CellSet::EMPTY };
        let mut after = *self;
        after.apply(&step.finding);
        let later = match after.examine(step.why) {
            Some(Finding::Crosses(cells)) => cells,
            _ => CellSet::EMPTY,
        };
        ((self.free - after.free).resized() - cats) | later
    }

    /// Every use of a technique that is no trial.
    pub fn uses(mut self, method: Method, budget: &mut Budget) -> Vec<Step> {
        let (mut survey, mut steps) = (self.survey(budget), Vec::new());
        let _: ControlFlow<()> = self.visit_uses(method, &mut survey, budget, &mut |step| {
            steps.push(step);
            ControlFlow::Continue(())
        });
        steps
    }
}

/// What several techniques need to know about one position.
struct Survey<const W: usize> {
    /// The units whose seatings show something, the smallest first.
    units: Vec<Unit>,
    bands: Option<Vec<Band<W>>>,
}

/// How far deduction got.
pub struct Outcome {
    pub steps: Vec<Step>,
    pub cats: CellSet,
    pub free: CellSet,
    pub is_solved: bool,
}

impl Outcome {
    pub fn is_dead_end(&self) -> bool {
        self.steps.last().is_some_and(|step| step.finding == Finding::DeadEnd)
    }

    /// That of the hardest step, if the board was finished.
    pub fn grade(&self) -> Option<Difficulty> {
        let hardest = self.steps.iter().map(|step| step.method).max();
        self.is_solved.then(|| hardest.map_or(Difficulty::Easy, Method::grade))
    }
}

/// Takes the easiest step up to `ceiling` for as long as there is one. `cats` must break no rule.
pub fn deduce(map: &Map, cats: CellSet, ceiling: Method, budget: &mut Budget) -> Outcome {
    fn run<const W: usize>(
        mut state: State<'_, W>,
        ceiling: Method,
        budget: &mut Budget,
    ) -> Outcome {
        let mut steps = Vec::new();
        while !state.is_solved()
            && let Some(step) = state.step(ceiling, budget)
        {
            steps.push(step);
            if step.finding == Finding::DeadEnd {
                break;
            }
            state.apply(&step.finding);
        }
        Outcome {
            steps,
            cats: state.cats.resized(),
            free: state.free.resized(),
            is_solved: state.is_solved(),
        }
    }
    with_width!(map, W => run(State::<W>::new(map, cats, map.board()), ceiling, budget))
}
