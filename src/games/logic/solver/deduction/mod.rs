//! The deduction engine, behind hints, grades and the generator.
//!
//! More marks or more clues never make a technique find less. So the order of steps does not
//! change where they end, and a puzzle's grade is simply the lowest at which they finish it.

mod grid;
mod proof;
pub mod step;
mod techniques;
#[cfg(test)]
mod tests;
mod trial;

pub use grid::Grid;
pub use proof::Lead;
pub use step::{Finding, Inference, Why};
pub use trial::{Trial, against};

use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Fact, Size};
use crate::puzzle::Difficulty;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::Technique;
use techniques::{Finder, Scan, TECHNIQUES};

#[derive(Clone, Debug)]
pub enum Deduction {
    Inference(Inference, Difficulty),
    Trial(Trial),
}

impl Deduction {
    pub fn technique(&self) -> &'static Technique {
        match self {
            Self::Inference(step, _) => step.why.technique(),
            Self::Trial(_) => &step::TRIAL,
        }
    }

    pub fn facts(&self) -> Vec<Fact> {
        match self {
            Self::Inference(step, _) => step.facts.clone(),
            Self::Trial(trial) => vec![trial.supposed.opposite()],
        }
    }

    fn grade(&self) -> Difficulty {
        match self {
            Self::Inference(_, grade) => *grade,
            Self::Trial(_) => Difficulty::Expert,
        }
    }
}

/// The easiest steps from a blank grid, as far as they go.
pub struct Path {
    pub steps: Vec<Deduction>,
    pub finished: bool,
}

impl Path {
    pub fn grade(&self) -> Option<Difficulty> {
        self.steps.iter().map(Deduction::grade).max().filter(|_| self.finished)
    }
}

pub struct Solver<'a> {
    clues: &'a [Clue],
    budget: &'a mut Budget,
    /// The steps that one technique takes to read all the clues.
    cost_of_clues: u64,
    found: Vec<Finding>,
    /// The marks that the last `settle` made, in order.
    log: Vec<Finding>,
}

impl<'a> Solver<'a> {
    pub fn new(clues: &'a [Clue], budget: &'a mut Budget) -> Self {
        let cost_of_clues = clues.iter().map(Clue::pairs_compared).sum();
        Self { clues, budget, cost_of_clues, found: Vec::new(), log: Vec::new() }
    }

    /// Makes every mark that follows without a trial at `grade`, or stops at a finding that
    /// contradicts the grid.
    pub fn settle(&mut self, grid: &mut Grid, grade: Difficulty) -> Result<(), Finding> {
        self.log.clear();
        while self.scan_easiest(grid, grade).is_some() {
            for &finding in &self.found {
                if grid.knows(finding.fact.opposite()) {
                    return Err(finding);
                }
                if !grid.knows(finding.fact) {
                    grid.mark(finding.fact);
                    self.log.push(finding);
                }
            }
        }
        Ok(())
    }

    /// The easiest deduction; among equals, a yes before crosses, and then the most marks.
    pub fn next(&mut self, grid: &Grid) -> Option<Deduction> {
        let Some(grade) = self.scan_easiest(grid, Difficulty::Hard) else {
            return trial::best(self, grid).map(Deduction::Trial);
        };
        let worth = |step: &Inference| match step.why {
            // Clues are read in their order.
            Why::Reading { .. } => (true, usize::MAX),
            _ => (step.facts[0].together, step.facts.len()),
        };
        let step =
            Inference::gather(&self.found).min_by_key(|step| std::cmp::Reverse(worth(step)))?;
        Some(Deduction::Inference(step, grade))
    }

    /// Every step of one technique that is no trial.
    pub fn steps_of(&mut self, grid: &Grid, technique: &Technique) -> Vec<Inference> {
        let mut steps = self.every_step(grid);
        steps.retain(|step| step.why.technique() == technique);
        steps
    }

    fn every_step(&mut self, grid: &Grid) -> Vec<Inference> {
        let mut steps = Vec::new();
        for &(_, finder) in TECHNIQUES {
            self.scan(grid, finder);
            steps.extend(Inference::gather(&self.found));
        }
        steps
    }

    pub fn path(&mut self, size: Size) -> Path {
        let (mut grid, mut steps) = (Grid::blank(size), Vec::new());
        while !grid.is_linked() {
            let Some(deduction) = self.next(&grid) else { return Path { steps, finished: false } };
            for fact in deduction.facts() {
                if grid.knows(fact.opposite()) {
                    return Path { steps, finished: false };
                }
                grid.mark(fact);
            }
            steps.push(deduction);
        }
        let finished = self.settle(&mut grid, Difficulty::Hard).is_ok();
        Path { steps, finished }
    }

    /// Whether the techniques of `grade` finish the puzzle.
    pub fn finishes(&mut self, size: Size, grade: Difficulty) -> bool {
        if grade == Difficulty::Expert {
            return self.path(size).finished;
        }
        let mut grid = Grid::blank(size);
        self.settle(&mut grid, grade).is_ok() && grid.open_cells() == 0
    }

    /// Fills `found` from the easiest technique that finds anything, and gives its grade.
    fn scan_easiest(&mut self, grid: &Grid, hardest: Difficulty) -> Option<Difficulty> {
        let mut usable = TECHNIQUES.iter().take_while(|(grade, _)| *grade <= hardest);
        usable.find(|(_, finder)| self.scan(grid, *finder)).map(|&(grade, _)| grade)
    }

    fn scan(&mut self, grid: &Grid, finder: Finder) -> bool {
        self.found.clear();
        if self
            .budget
            .spend(self.cost_of_clues + (grid.size.all().len() * grid.size.categories / 2) as u64)
        {
            finder(&mut Scan { grid, clues: self.clues, found: &mut self.found });
            self.budget.spend(2 * self.found.len() as u64);
        }
        !self.found.is_empty()
    }
}
