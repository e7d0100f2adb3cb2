//! A trial in words.

use super::reasons::Explainer;
use super::{slots, unit_list};
use crate::games::cats::rules::Mark;
use crate::games::cats::solver::deduction::{Finding, State, Trial};
use crate::puzzle::hint::{Refutation, Supposed};

impl Explainer<'_> {
    /// Tells the supposed mark and the steps from it to a dead end, in a sentence or two each.
    pub fn refutation(&self, trial: &Trial) -> Refutation {
        let (name, mut state) =
            (self.puzzle.map.cell(trial.cell), self.state.supposing(trial.cell, trial.is_cat));
        let mut chain = vec![match trial.is_cat {
            true => format!("Suppose a cat at {name}.{}", self.effect_of_cats(&state, trial)),
            false => format!("Suppose there is no cat at {name}."),
        }];
        let ghost = |cat, step| Supposed { change: Mark::Cat.at(cat), step };
        let mut supposed = Vec::from_iter(trial.is_cat.then(|| ghost(trial.cell, 1)));
        for step in &trial.steps {
            let before = Explainer { puzzle: self.puzzle, state };
            state.apply(&step.finding);
            let mut link = before.link(step);
            if let Finding::Cats(cats) = step.finding {
                link += &before.effect_of_cats(&state, trial);
                supposed.extend(cats.iter().map(|cat| ghost(cat, chain.len() + 1)));
            }
            chain.push(link);
        }
        let fault = format!("leads to a dead end in {}", self.names(trial.end()));
        Refutation { fault, chain, supposed, causes: slots(self.state.free_in_all(trial.end())) }
    }

    /// Says what the cats that were placed since this position do for a trial, if anything.
    fn effect_of_cats(&self, after: &State<'_>, trial: &Trial) -> String {
        let ruled_out = (self.state.free - after.free) & trial.needed;
        let filled = self.state.needs.open() - after.needs.open();
        if !ruled_out.is_empty() {
            format!(" That rules out {}.", self.cells(ruled_out))
        } else if self.puzzle.quota() > 1 && !filled.is_empty() {
            format!(" That fills {}.", unit_list(self.puzzle, filled))
        } else {
            String::new()
        }
    }
}
