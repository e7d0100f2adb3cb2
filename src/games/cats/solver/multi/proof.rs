//! The simplest proof of the next cat, and trimming a proof to the steps that it rests on.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::{Finding, Method, State, Step};
use crate::puzzle::budget::Budget;

/// How many steps are looked at for a proof.
const MOST_STEPS: usize = 30;

impl<const W: usize> State<'_, W> {
    /// The steps in order, none of them a trial. The last places a cat.
    pub fn next_cat(&self, budget: &mut Budget) -> Option<Vec<Step>> {
        let (mut state, mut steps) = (*self, Vec::new());
        while steps.len() < MOST_STEPS {
            let step = state.step(Method::Joint, budget)?;
            steps.push(step);
            match step.finding {
                Finding::Cats(_) => return Some(self.trimmed(steps, budget)),
                Finding::Crosses(_) => state.apply(&step.finding),
                Finding::DeadEnd => return None,
            }
        }
        None
    }

    /// Drops each step in turn, the hardest first, if the last still has its kind of finding.
    pub(super) fn trimmed(&self, steps: Vec<Step>, budget: &mut Budget) -> Vec<Step> {
        let mut order: Vec<usize> = (0..steps.len().saturating_sub(1)).collect();
        order.sort_by_key(|&at| Reverse((steps[at].method, at)));
        let (mut is_kept, mut proof) = (vec![true; steps.len()], steps.clone());
        for at in order {
            is_kept[at] = false;
            let kept = steps.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
            match self.replay(&kept.map(|(&step, _)| step).collect::<Vec<_>>(), budget) {
                Some(shorter) => proof = shorter,
                None => is_kept[at] = true,
            }
        }
        proof
    }

    /// Takes those of the steps that still show something. `None` unless the last is one of them.
    fn replay(&self, steps: &[Step], budget: &mut Budget) -> Option<Vec<Step>> {
        let (mut state, mut proof) = (*self, Vec::new());
        let (last, earlier) = steps.split_last()?;
        for step in earlier {
            budget.spend(step.method.cost() * W as u64);
            let Some(finding) = state.examine(step.why) else { continue };
            proof.push(Step { finding, ..*step });
            if finding == Finding::DeadEnd {
                return Some(proof);
            }
            state.apply(&finding);
        }
        let finding = state.examine(last.why)?;
        proof.push(Step { finding, ..*last });
        (discriminant(&finding) == discriminant(&last.finding)).then_some(proof)
    }
}
