//! A trial supposes a mark, follows named steps, and meets a dead end. Trials are never nested.

use super::{Finding, Method, State, Step, Why};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::UnitSet;
use crate::puzzle::budget::Budget;

#[derive(Clone, Debug)]
pub struct Trial {
    pub cell: usize,
    /// This is false if a cross is supposed on the cell.
    pub is_cat: bool,
    pub ceiling: Method,
    /// The last of the steps is the dead end.
    pub steps: Vec<Step>,
    /// The cells whose loss the dead end rests on, where the trimming works those out.
    pub needed: CellSet,
}

impl Trial {
    /// The units in which the dead end is met.
    pub fn end(&self) -> UnitSet {
        self.steps.last().map(|step| step.why.units()).unwrap_or_default()
    }

    /// The step that crosses the cell of the supposed cat.
    pub fn conclusion(&self) -> Step {
        let Self { cell, ceiling, .. } = *self;
        let why = Why::Trial { cell, ceiling, length: self.steps.len(), end: self.end() };
        Step { why, finding: Finding::Crosses(CellSet::of(cell)) }
    }
}

impl<const W: usize> State<'_, W> {
    /// Pays `cost`, and finds a dead end that is plain to see, or else the easiest step.
    pub fn step_in_trial(
        &mut self,
        ceiling: Method,
        cost: u64,
        budget: &mut Budget,
    ) -> Option<Step> {
        if !budget.spend(cost) {
            return None;
        }
        match (self.table().dead_end)(self, ceiling) {
            Some(why) => Some(Step { why, finding: Finding::DeadEnd }),
            None => self.step(ceiling, budget),
        }
    }

    /// Follows a supposed mark to a dead end, by at most `most` steps up to `ceiling`.
    pub fn follow(
        &self,
        (cell, is_cat): (usize, bool),
        ceiling: Method,
        most: usize,
        budget: &mut Budget,
    ) -> Option<Trial> {
        let cost = (self.table().dead_end_cost)(self, ceiling);
        let (mut state, mut steps) = (self.supposing(cell, is_cat), Vec::new());
        while steps.len() < most {
            let step = state.step_in_trial(ceiling, cost, budget)?;
            let is_dead_end = step.finding == Finding::DeadEnd;
            state.apply(&step.finding);
            steps.push(step);
            if is_dead_end {
                return Some(Trial { cell, is_cat, ceiling, steps, needed: CellSet::EMPTY });
            }
        }
        None
    }

    /// Does what `follow` does with no limit but the table's, and trims the result.
    pub fn trial(
        &self,
        mark: (usize, bool),
        ceiling: Method,
        budget: &mut Budget,
    ) -> Option<Trial> {
        let trial = self.follow(mark, ceiling, self.table().longest_trial, budget)?;
        Some((self.table().trim_trial)(self, trial, budget))
    }

    /// Finds the dead end that a cat or a cross on a free cell leads to by the simplest steps.
    pub fn refutation(&self, cell: usize, is_cat: bool, budget: &mut Budget) -> Option<Trial> {
        let mut ceilings = self.table().trial_ceilings.into_iter();
        ceilings.find_map(|ceiling| self.trial((cell, is_cat), ceiling, budget))
    }
}
