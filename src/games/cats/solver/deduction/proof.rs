//! Trimming a proof to the steps that its last step rests on.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::{Finding, State, Step, Why};
use crate::puzzle::budget::Budget;

impl<const W: usize> State<'_, W> {
    /// Drops each step but the last in turn, the hardest first, if the proof holds without it.
    /// Returns `None` if every step is needed.
    pub fn shortened(&self, steps: &[Step], budget: &mut Budget) -> Option<Vec<Step>> {
        let mut order: Vec<usize> = (0..steps.len().saturating_sub(1)).collect();
        order.sort_by_key(|&at| Reverse((steps[at].why.method().rank(), at)));
        let (mut is_kept, mut proof) = (vec![true; steps.len()], None);
        for at in order {
            is_kept[at] = false;
            let kept = steps.iter().zip(&is_kept).filter(|(_, is_kept)| **is_kept);
            match self.replay(kept.map(|(step, _)| step).collect(), budget) {
                Some(shorter) => proof = Some(shorter),
                None => is_kept[at] = true,
            }
        }
        proof
    }

    /// Takes those of the steps that still show something. Returns `None` unless the last one
    /// still has its kind of finding.
    pub fn replay(&self, mut steps: Vec<&Step>, budget: &mut Budget) -> Option<Vec<Step>> {
        let (table, last) = (self.table(), steps.pop()?);
        let (mut state, mut proof) = (*self, Vec::new());
        for Step { why, .. } in steps {
            budget.spend((table.replay_cost)(&state, why.method()));
            let Some(step) = (table.again)(&state, why, budget) else { continue };
            let finding = step.finding;
            proof.push(step);
            if finding == Finding::DeadEnd {
                return Some(proof);
            }
            state.apply(&finding);
            if matches!(last.why, Why::LastCell(goal) if !state.free_in(goal).has_several()) {
                break;
            }
        }
        let step = (table.again)(&state, &last.why, budget)?;
        let holds = discriminant(&step.finding) == discriminant(&last.finding);
        proof.push(step);
        holds.then_some(proof)
    }
}
