//! The techniques for a quota of two or more. Nearly every one finds some cells that must
//! hold so many cats, and asks what all the ways to seat them agree on.

pub mod bands;
pub mod counter;
pub mod demands;
mod knock_on;
mod pairs;
mod seatings;
pub mod trial;
mod units;

use std::ops::ControlFlow;

use super::deduction::{Finding, Method, State, Step, Table, Why};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Unit, UnitSet};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::LONGEST_REFUTATION;
use bands::Band;
use demands::Demand;

/// The techniques that are no trial, the easiest first.
pub const METHODS: [Method; 11] = [
    Method::LastCell,
    Method::Seatings,
    Method::BlockCover,
    Method::Crowding,
    Method::Undercount,
    Method::Overcount,
    Method::LinePair,
    Method::Leftovers,
    Method::Joint,
    Method::JointLeftovers,
    Method::KnockOn,
];

/// How many steps are looked at for a proof of the next cat.
const MOST_STEPS: usize = 30;

pub const fn table<const W: usize>() -> Table<W> {
    Table {
        direct_step: |state, ceiling, budget| state.easiest(ceiling, budget),
        uses: |state, method, budget| state.every_use(method, budget),
        also_shown: |state, step| Finding::Crosses(state.crosses_after(step)),
        next_cat: |state, _, budget| state.proof_of_a_cat(budget),
        again: |state, why, _| Some(Step { finding: state.examine(why)?, why: why.clone() }),
        replay_cost: |_, method| cost::<W>(method),
        best_trial: trial::best,
        trial_ceilings: [Method::Crowding, Method::LinePair, Method::Joint],
        longest_trial: 40,
        dead_end: |state, _| trial::dead_end(state),
        dead_end_cost: |state, _| (80 * W * state.map.size) as u64,
        trim_trial: trial::trimmed,
    }
}

/// What one look with a technique takes from the budget.
fn cost<const W: usize>(method: Method) -> u64 {
    let for_a_word = match method {
        Method::LastCell | Method::Undercount | Method::Overcount => 30,
        Method::Seatings | Method::BlockCover => 100,
        Method::Crowding | Method::LinePair | Method::Leftovers => 250,
        Method::JointLeftovers => 400,
        _ => 1000,
    };
    for_a_word * W as u64
}

impl<const W: usize> State<'_, W> {
    /// Finds what looking there shows in this position. A trial is not run again.
    fn examine(&self, why: &Why) -> Option<Finding> {
        match *why {
            Why::LastCells(unit) => self.last_cells(unit),
            Why::Seatings(unit) => self
                .few_seatings(self.free_in(unit), self.needs.of(unit))
                .and_then(|_| self.unit_seatings(unit)),
            Why::BlockCover(unit) => self.unit_blocks(unit).map(|(_, finding)| finding),
            Why::Crowding(unit) => self.unit_seatings(unit),
            Why::PairBlocks(pair) => self.pair_blocks(pair),
            Why::PairCrowding(pair) => self.pair_crowding(pair),
            Why::Count(count, _) => self.of_leftover(self.leftover(&self.band(count.lines), count)),
            Why::Joint(units) => self.joint_seatings(units),
            Why::KnockOn(cell, source) => {
                let demand = self.demand(source).filter(|_| self.free.contains(cell))?;
                self.is_knocked_on(cell, &demand).then(|| Finding::Crosses(CellSet::of(cell)))
            }
            Why::JointLeftovers([one, other]) => {
                self.joint_leftovers([self.demand(one)?, self.demand(other)?])
            }
            _ => None,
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
            Some(finding) => visitor(Step { why, finding }),
            None => ControlFlow::Continue(()),
        };
        let of_units = |why: fn(Unit) -> Why| survey.units.iter().copied().map(why).collect();
        let reasons: Vec<Why> = match method {
            Method::LastCell => of_units(Why::LastCells),
            Method::Seatings => of_units(Why::Seatings),
            Method::BlockCover => of_units(Why::BlockCover),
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
                        budget.spend(cost::<W>(method));
                        visit(Why::Count(count, method), self.of_leftover(leftover))
                    },
                );
            }
            Method::KnockOn => {
                let demands = survey.demands(self, budget);
                return trial::useful_first(self, budget).into_iter().try_for_each(|cells| {
                    let mut found = self.knock_ons(cells, demands, budget).into_iter();
                    found.try_for_each(|(cell, demand)| {
                        let cross = Finding::Crosses(CellSet::of(cell));
                        visit(Why::KnockOn(cell, demand.source), Some(cross))
                    })
                });
            }
            Method::JointLeftovers => {
                return self.rivals(survey.demands(self, budget)).into_iter().try_for_each(
                    |pair| {
                        budget.spend(cost::<W>(method));
                        let sources = pair.map(|demand| demand.source);
                        visit(Why::JointLeftovers(sources), self.joint_leftovers(pair))
                    },
                );
            }
            _ => Vec::new(),
        };
        reasons.into_iter().try_for_each(|why| {
            budget.spend(cost::<W>(method));
            let finding = self.examine(&why);
            visit(why, finding)
        })
    }

    fn survey(&mut self, budget: &mut Budget) -> Survey<W> {
        let unsettled = self.needs.open() - self.settled;
        budget.spend((1 + unsettled.len() as u64) * cost::<W>(Method::Crowding));
        let mut units: Vec<Unit> =
            unsettled.iter().filter(|&unit| self.unit_seatings(unit).is_some()).collect();
        self.settled = self.needs.open() - units.iter().copied().collect();
        units.sort_by_cached_key(|&unit| self.free_in(unit).len());
        Survey { units, bands: None, demands: None }
    }

    fn easiest(&mut self, ceiling: Method, budget: &mut Budget) -> Option<Step> {
        let mut survey = self.survey(budget);
        METHODS.into_iter().take_while(|&method| method <= ceiling).find_map(|method| {
            self.visit_uses(method, &mut survey, budget, &mut ControlFlow::Break).break_value()
        })
    }

    /// Takes the easiest steps, and no trial, until one places a cat.
    fn proof_of_a_cat(&self, budget: &mut Budget) -> Option<Vec<Step>> {
        let (mut state, mut steps) = (*self, Vec::new());
        while steps.len() < MOST_STEPS {
            let step = state.easiest(Method::BELOW_TRIAL, budget)?;
            let finding = step.finding;
            steps.push(step);
            match finding {
                Finding::Cats(_) => return Some(self.shortened(&steps, budget).unwrap_or(steps)),
                Finding::Crosses(_) => state.apply(&finding),
                Finding::DeadEnd => return None,
            }
        }
        None
    }

    /// The crosses that a step which places cats shows too. Hints leave them for later.
    fn crosses_after(&self, step: &Step) -> CellSet {
        let Finding::Cats(cats) = step.finding else { return CellSet::EMPTY };
        let mut after = *self;
        after.apply(&step.finding);
        let later = match after.examine(&step.why) {
            Some(Finding::Crosses(cells)) => cells,
            _ => CellSet::EMPTY,
        };
        ((self.free - after.free).resized() - cats) | later
    }

    fn every_use(mut self, method: Method, budget: &mut Budget) -> Vec<Step> {
        if method == Method::Trial {
            return trial::every(&self, LONGEST_REFUTATION, budget);
        }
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
    demands: Option<Vec<Demand<W>>>,
}

impl<const W: usize> Survey<W> {
    fn demands(&mut self, state: &State<'_, W>, budget: &mut Budget) -> &[Demand<W>] {
        let bands = self.bands.get_or_insert_with(|| state.bands(budget));
        self.demands.get_or_insert_with(|| state.demands(bands, budget))
    }
}
