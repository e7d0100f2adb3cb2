//! The last technique: suppose a yes, follow the other techniques, and meet a contradiction.

use super::{Finding, Grid, Inference, Solver, proof};
use crate::games::logic::model::item::{Fact, Size};
use crate::puzzle::Difficulty;

#[derive(Clone, Debug)]
pub struct Trial {
    pub supposed: Fact,
    /// Only the steps that the contradiction rests on.
    pub chain: Vec<Inference>,
    /// It follows as well, but its opposite is known.
    pub clash: Finding,
}

/// The trial that gives most for its length; `None` if there is none within the budget.
pub fn best(solver: &mut Solver, grid: &Grid) -> Option<Trial> {
    /// Past this many cells settled, shortness is all that counts.
    const AMPLE: usize = 40;
    let mut best: Option<(usize, Trial)> = None;
    for (row, column) in grid.size.cells().filter(|&(row, column)| grid.open(row).has(column)) {
        if solver.budget.is_spent() {
            break;
        }
        let supposed = Fact::yes(row, column);
        let mut trying = grid.clone();
        trying.mark(supposed);
        let Err(clash) = solver.settle(&mut trying, Difficulty::Hard) else { continue };
        let chain = trimmed(grid, supposed, &solver.log, clash);
        solver.budget.spend((solver.log.len() * chain.len()) as u64);
        let effort = |gain: usize| (chain.len() + 1).pow(2) * 1000 / (4 + gain.min(AMPLE));
        if best.as_ref().is_some_and(|(least, _)| *least <= effort(AMPLE)) {
            continue;
        }
        let mut after = grid.clone();
        after.mark(supposed.opposite());
        let settled = solver.settle(&mut after, Difficulty::Hard);
        let effort = effort(settled.map_or(AMPLE, |()| grid.open_cells() - after.open_cells()));
        if best.as_ref().is_none_or(|(least, _)| effort < *least) {
            best = Some((effort, Trial { supposed, chain, clash }));
        }
    }
    best.map(|(_, trial)| trial)
}

/// The contradiction that a yes or a cross leads to, by the easiest techniques that find one.
pub fn against(solver: &mut Solver, grid: &Grid, supposed: Fact) -> Option<Trial> {
    let grades = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    let trials = grades.into_iter().filter_map(|grade| {
        let mut trying = grid.clone();
        trying.mark(supposed);
        let clash = solver.settle(&mut trying, grade).err()?;
        Some(Trial { supposed, chain: trimmed(grid, supposed, &solver.log, clash), clash })
    });
    trials.min_by_key(|trial| trial.chain.len())
}

impl Trial {
    /// The marks that its steps and its clash use, whether supposed or real.
    pub fn premises(&self, size: Size) -> Vec<Fact> {
        let of_steps = self.chain.iter().flat_map(|step| step.premises(size));
        of_steps.chain(clash_premises(self.clash, size)).collect()
    }
}

fn clash_premises(Finding { why, fact }: Finding, size: Size) -> Vec<Fact> {
    let mut premises = why.premises(fact, size);
    premises.push(fact.opposite());
    premises
}

/// The steps in `log` that the clash needs.
fn trimmed(grid: &Grid, supposed: Fact, log: &[Finding], clash: Finding) -> Vec<Inference> {
    let is_given = |fact| grid.knows(fact) || supposed.implies(fact);
    Inference::gather(&proof::sources(grid.size, log, clash_premises(clash, grid.size), is_given))
        .collect()
}
