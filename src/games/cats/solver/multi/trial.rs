//! Suppose a cat, follow named steps, and meet a dead end. Trials are never nested.

use super::{Finding, Method, State, Step, Why};
use crate::games::cats::model::cell_set::{CellSet, Cells};
use crate::puzzle::budget::Budget;

/// Cheap steps are tried for every cell before dearer ones are for any.
const CEILINGS: [Method; 3] = [Method::Crowding, Method::LinePair, Method::Joint];
/// Before it is trimmed.
const LONGEST_CHAIN: usize = 40;

impl<const W: usize> State<'_, W> {
    /// The shortest trial by the simplest steps. Cells whose cross would let an easy step follow
    /// go first, which more than halves the number of trials on a hard board.
    pub(super) fn trial(&self, budget: &mut Budget) -> Option<Step> {
        let mut useful = self.free;
        for cell in self.free.iter() {
            if self.supposing(cell, false).step(Method::Crowding, budget).is_none() {
                useful.remove(cell);
            }
        }
        [useful, self.free - useful].into_iter().find_map(|cells| {
            CEILINGS.into_iter().find_map(|ceiling| self.shortest_trial(cells, ceiling, budget))
        })
    }

    /// Follows a cat on each of the cells, all a step at a time, until one meets a dead end.
    fn shortest_trial(
        &self,
        cells: Cells<W>,
        ceiling: Method,
        budget: &mut Budget,
    ) -> Option<Step> {
        let mut branches: Vec<_> =
            cells.iter().map(|cell| (cell, self.supposing(cell, true))).collect();
        for length in 1..=LONGEST_CHAIN {
            let mut alive = Vec::with_capacity(branches.len());
            for (cell, mut state) in branches {
                let Some(step) = state.step_in_trial(ceiling, budget) else { continue };
                if step.finding == Finding::DeadEnd {
                    let (why, finding) =
                        (Why::Trial { cell, ceiling, length }, Finding::Crosses(CellSet::of(cell)));
                    return Some(Step { method: Method::Trial, why, finding });
                }
                state.apply(&step.finding);
                alive.push((cell, state));
            }
            branches = alive;
        }
        None
    }

    /// A dead end that is plain to see, or else the easiest step.
    fn step_in_trial(&mut self, ceiling: Method, budget: &mut Budget) -> Option<Step> {
        let is_affordable = budget.spend((80 * W * self.map.size) as u64);
        is_affordable.then(|| self.plain_dead_end().or_else(|| self.step(ceiling, budget)))?
    }

    fn plain_dead_end(&self) -> Option<Step> {
        let mut units = (self.needs.open() - self.settled).iter();
        let unit = units.find(|&unit| !self.can_seat(self.free_in(unit), self.needs.of(unit)));
        let (method, why) = match unit {
            Some(unit) => (Method::Crowding, Why::Crowding(unit)),
            None => {
                let pair = self.map.line_pairs().find(|&pair| self.spare_blocks(pair).is_none())?;
                (Method::LinePair, Why::PairBlocks(pair))
            }
        };
        Some(Step { method, why, finding: Finding::DeadEnd })
    }

    /// At most `most` steps from here, the last of which is a dead end.
    pub(super) fn chain(
        mut self,
        ceiling: Method,
        most: usize,
        budget: &mut Budget,
    ) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        while steps.len() < most {
            let step = self.step_in_trial(ceiling, budget)?;
            self.apply(&step.finding);
            steps.push(step);
            if step.finding == Finding::DeadEnd {
                return Some(steps);
            }
        }
        None
    }

    /// The simplest steps from here to a dead end, with only those that it rests on.
    pub fn refutation(&self, budget: &mut Budget) -> Option<Vec<Step>> {
        let steps =
            CEILINGS.into_iter().find_map(|ceiling| self.chain(ceiling, LONGEST_CHAIN, budget))?;
        Some(self.trimmed(steps, budget))
    }

    /// The steps behind a `Why::Trial`, with only those that its dead end rests on.
    pub fn trial_steps(&self, cell: usize, ceiling: Method) -> Vec<Step> {
        // The trial was found within a budget, and this is one branch of it.
        let (supposed, budget) = (self.supposing(cell, true), &mut Budget::unlimited());
        let steps = supposed.chain(ceiling, LONGEST_CHAIN, budget).unwrap_or_default();
        supposed.trimmed(steps, budget)
    }

    /// A trial for each cell that has one of at most `most` steps.
    pub fn trials(&self, most: usize, budget: &mut Budget) -> Vec<Step> {
        let trial = |cell| {
            let supposed = self.supposing(cell, true);
            let mut chains = CEILINGS
                .into_iter()
                .filter_map(|ceiling| Some((ceiling, supposed.chain(ceiling, most, budget)?)));
            let (ceiling, chain) = chains.next()?;
            let why = Why::Trial { cell, ceiling, length: chain.len() };
            Some(Step { method: Method::Trial, why, finding: Finding::Crosses(CellSet::of(cell)) })
        };
        self.free.iter().filter_map(trial).collect()
    }
}
