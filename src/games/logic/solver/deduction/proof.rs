//! The simplest proof of the next match, with only the steps that it rests on.

use super::techniques::{TECHNIQUES, carrying_a_yes};
use super::{Deduction, Finding, Grid, Inference, Solver, Why, trial};
use crate::games::logic::model::item::{Fact, Size};
use crate::puzzle::Difficulty::{self, Easy, Hard, Medium};

/// The beginning of a proof: what a person does as one step.
pub struct Lead {
    /// Marks that must be carried across a yes first.
    pub carried: Vec<Inference>,
    pub main: Deduction,
    /// The match, if `main` leaves it as the last cell of a line.
    pub last_cell: Option<Fact>,
}

impl Solver<'_> {
    /// `None` if no technique leads to a match.
    pub fn lead(&mut self, start: &Grid) -> Option<Lead> {
        let (mut grid, mut log, size) = (start.clone(), Vec::new(), start.size);
        let is_given = |fact| start.knows(fact);
        // After this, any yes that is found joins two groups.
        while self.scan(&grid, carrying_a_yes) {
            self.mark_found(&mut grid, &mut log, |_| true)?;
        }
        for grade in [Easy, Medium, Hard] {
            let matches = self.cross_all(&mut grid, &mut log, grade)?;
            let proofs = matches.into_iter().map(|goal| {
                let mut proof = sources(size, &log, goal.why.premises(goal.fact, size), is_given);
                proof.push(goal);
                proof
            });
            if let Some(proof) = proofs.min_by_key(|proof| effort(proof)) {
                self.budget.spend((log.len() * proof.len()) as u64);
                return self.beginning(start, &proof, grade);
            }
        }
        let trial = trial::best(self, &grid)?;
        let real = trial.premises(size).into_iter().filter(|&fact| grid.knows(fact)).collect();
        match sources(size, &log, real, is_given) {
            proof if proof.is_empty() => {
                Some(Lead { carried: Vec::new(), main: Deduction::Trial(trial), last_cell: None })
            }
            proof => self.beginning(start, &proof, Hard),
        }
    }

    /// Makes every cross that follows at `grade`, and gives the matches that then do.
    fn cross_all(
        &mut self,
        grid: &mut Grid,
        log: &mut Vec<Finding>,
        grade: Difficulty,
    ) -> Option<Vec<Finding>> {
        let mut matches: Vec<Finding> = Vec::new();
        'easiest: loop {
            for &(_, finder) in TECHNIQUES.iter().take_while(|(needed, _)| *needed <= grade) {
                self.scan(grid, finder);
                let is_new = |found: &&Finding| {
                    found.fact.together && !matches.iter().any(|known| known.why == found.why)
                };
                let new: Vec<Finding> = self.found.iter().filter(is_new).copied().collect();
                matches.extend(new);
                if self.mark_found(grid, log, |fact| !fact.together)? {
                    continue 'easiest;
                }
            }
            return (!self.budget.is_spent()).then_some(matches);
        }
    }

    /// Says whether it made any mark; `None` at a contradiction.
    fn mark_found(
        &self,
        grid: &mut Grid,
        log: &mut Vec<Finding>,
        is_wanted: impl Fn(Fact) -> bool,
    ) -> Option<bool> {
        let before = log.len();
        for &finding in &self.found {
            if grid.knows(finding.fact.opposite()) {
                return None;
            }
            if is_wanted(finding.fact) && !grid.knows(finding.fact) {
                grid.mark(finding.fact);
                log.push(finding);
            }
        }
        Some(log.len() > before)
    }

    /// The first step of a proof that is no carrying, with all the marks that it gives.
    fn beginning(&mut self, start: &Grid, proof: &[Finding], grade: Difficulty) -> Option<Lead> {
        let at = proof.iter().position(|found| !found.why.is_carrying()).unwrap_or(0);
        let (first, size) = (proof[at], start.size);
        let needed = first.why.premises(first.fact, size);
        let carried = sources(size, &proof[..at], needed, |fact| start.knows(fact));
        let mut grid = start.clone();
        carried.iter().for_each(|found| grid.mark(found.fact));
        let mut main = self.every_step(&grid).into_iter().find(|step| step.why == first.why)?;
        if let Why::TwoForTwo { .. } = main.why {
            // It can cross a dozen cells in four grids, which nobody does in one go.
            let is_needed =
                |item| proof.iter().any(|it| it.why == first.why && it.fact.subject == item);
            main.facts.retain(|fact| is_needed(fact.subject) || is_needed(fact.object));
        }
        main.facts.iter().for_each(|&fact| grid.mark(fact));
        let is_match = |yes: &Fact| !grid.group(yes.subject).has(yes.object);
        let last_cell = grid.last_cells_after(&main.facts).into_iter().find(is_match);
        let carried = Inference::gather(&carried).collect();
        Some(Lead { carried, main: Deduction::Inference(main, grade), last_cell })
    }
}

/// Carrying a mark is less work than any other step.
fn effort(proof: &[Finding]) -> usize {
    let mut reasons: Vec<Why> = Vec::new();
    for found in proof {
        if !reasons.contains(&found.why) {
            reasons.push(found.why);
        }
    }
    reasons.iter().map(|why| if why.is_carrying() { 1 } else { 3 }).sum()
}

/// Works back from the `wanted` marks to the findings in `log` that they rest on, in its order.
pub fn sources(
    size: Size,
    log: &[Finding],
    mut wanted: Vec<Fact>,
    is_given: impl Fn(Fact) -> bool,
) -> Vec<Finding> {
    let mut needed = vec![false; log.len()];
    while let Some(fact) = wanted.pop() {
        if is_given(fact) {
            continue;
        }
        let Some(source) = log.iter().position(|found| found.fact.implies(fact)) else { continue };
        if !std::mem::replace(&mut needed[source], true) {
            wanted.extend(log[source].why.premises(log[source].fact, size));
        }
    }
    log.iter().zip(needed).filter_map(|(&found, needed)| needed.then_some(found)).collect()
}
