//! New boards. The regions grow outward from a hidden solution, and a cell joins a region only if
//! deduction within the grade still finishes the board so far. So the board is sound at every
//! step, and nothing finished is thrown away.

use super::cell_set::CellSet;
use super::deduction::{Level, State, Tally, trial_budget};
use super::geometry::{Kind, Map};
use super::model::Puzzle;
use super::{Cats, counter};
use crate::puzzle::budget::Budget;
use crate::puzzle::order::{Choice, Field, Order, OrderError};
use crate::puzzle::{Difficulty, Generator, Rng};

const SMALLEST: usize = 5;
const LARGEST: usize = 14;
const LARGEST_REGION_PERCENT: usize = 45;
/// More trials than this make a board a chore.
const MOST_TRIALS: usize = 2;
const FRESH_STARTS: usize = 2000;

#[derive(Clone)]
pub struct Recipe {
    size: usize,
    grade: Option<Difficulty>,
}

impl Generator for Cats {
    const SIZES: &[Choice] = &[
        Choice::new("5", "5×5"),
        Choice::new("6", "6×6"),
        Choice::new("7", "7×7"),
        Choice::new("8", "8×8"),
        Choice::new("9", "9×9"),
        Choice::new("10", "10×10"),
        Choice::new("11", "11×11"),
        Choice::new("12", "12×12"),
        Choice::new("13", "13×13"),
        Choice::new("14", "14×14"),
    ];

    type Recipe = Recipe;

    fn recipe(order: &Order) -> Result<Recipe, OrderError> {
        let text = order.size.as_deref().unwrap_or("8").trim();
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = (width.parse().ok())
            .filter(|size| width == height && (SMALLEST..=LARGEST).contains(size))
            .ok_or_else(|| {
                let message = format!("The size must be a number from {SMALLEST} to {LARGEST}.");
                OrderError::new(Field::Size, message)
            })?;
        Ok(Recipe { size, grade: order.difficulty })
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let grade = recipe.grade.unwrap_or_else(|| rng.pick(&Difficulty::ALL[..3]));
        (0..FRESH_STARTS).find_map(|_| Garden::sown(recipe.size, grade, rng).grown(rng))
    }

    fn first_order() -> Order {
        Order::new("7", Difficulty::Medium)
    }

    fn daily_order(weekday: usize, _week: usize) -> Order {
        let size = ["7", "8", "8", "8", "8", "9", "9"][weekday];
        Order::new(size, Difficulty::of_weekday(weekday))
    }
}

/// A board whose regions are still growing.
struct Garden {
    map: Map,
    grade: Difficulty,
    solution: CellSet,
    painted: CellSet,
    /// For each cell, the regions that it has been tried in without success.
    refused: Vec<u32>,
    /// What the board so far takes to solve.
    tally: Tally,
    budget: Budget,
}

impl Garden {
    /// Each region is just its cat's cell.
    fn sown(size: usize, grade: Difficulty, rng: &mut Rng) -> Self {
        let mut columns: Vec<usize> = (0..size).collect();
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            rng.shuffle(&mut columns);
        }
        let solution: CellSet = (0..size).map(|row| row * size + columns[row]).collect();
        let mut map = Map::blank(size);
        solution.iter().enumerate().for_each(|(region, cat)| map.paint(cat, Some(region)));
        let budget = Budget::new(8 * map.area() as u64);
        let (refused, tally) = (vec![0; map.area()], Tally::default());
        Self { map, grade, solution, painted: solution, refused, tally, budget }
    }

    fn grown(mut self, rng: &mut Rng) -> Option<Puzzle> {
        loop {
            while let Some((cell, region)) = self.next_growth(rng) {
                self.try_paint(cell, region);
            }
            if self.painted.len() == self.map.area() && self.is_as_ordered() {
                break;
            }
            if !self.budget.spend(1) {
                return None;
            }
            self.clear_a_patch(rng);
        }
        let regions: Vec<usize> = (0..self.map.area()).map(|c| self.map.region_of(c)).collect();
        let proof = counter::solutions(&self.map, CellSet::EMPTY, self.painted, 2);
        Puzzle::new(self.map.size, &regions, &[]).ok().filter(|_| proof.count().is_unique())
    }

    fn region(&self, region: usize) -> CellSet {
        self.map.cells(Kind::Region.unit(region))
    }

    fn is_as_ordered(&self) -> bool {
        let has_lone_cell = (0..self.map.size).any(|region| self.region(region).len() == 1);
        self.tally.grade() == self.grade && (self.grade == Difficulty::Easy || !has_lone_cell)
    }

    /// A bare cell and a region beside it. Small regions have the better odds, which keeps them
    /// even, and so has a cell with the region on several sides, which keeps them compact.
    fn next_growth(&self, rng: &mut Rng) -> Option<(usize, usize)> {
        let most = self.map.area() * LARGEST_REGION_PERCENT / 100;
        let odds: Vec<usize> = (0..self.map.size)
            .map(|region| self.region(region).len())
            .map(|cells| if cells < most { 1 + 4096 / (cells * cells) } else { 0 })
            .collect();
        let (mut choices, mut weights) = (Vec::new(), Vec::new());
        for cell in (0..self.map.area()).filter(|&cell| !self.painted.contains(cell)) {
            for next in self.map.beside(cell).filter(|&next| self.painted.contains(next)) {
                let region = self.map.region_of(next);
                if self.refused[cell] >> region & 1 == 0 {
                    choices.push((cell, region));
                    weights.push(odds[region]);
                }
            }
        }
        rng.weighted(&weights).map(|index| choices[index])
    }

    fn try_paint(&mut self, cell: usize, region: usize) {
        self.budget.spend(1);
        self.map.paint(cell, Some(region));
        self.painted.insert(cell);
        match self.solve() {
            Some(tally) => self.tally = tally,
            None => {
                self.map.paint(cell, None);
                self.painted.remove(cell);
                self.refused[cell] |= 1 << region;
            }
        }
    }

    /// What the painted cells take to solve, if that is within the grade.
    fn solve(&self) -> Option<Tally> {
        let mut state = State::new(&self.map, CellSet::EMPTY, self.painted);
        let (mut tally, mut budget) = (Tally::default(), trial_budget());
        let ceiling = if self.grade == Difficulty::Easy { Level::Confined } else { Level::Group };
        let mut known_unique = false;
        while !state.is_solved() {
            let step = state.direct_step(ceiling).or_else(|| {
                // The dear techniques are wasted on a board with a second solution.
                known_unique = known_unique
                    || self.grade >= Difficulty::Hard
                        && counter::solutions(&self.map, state.cats, state.free, 2)
                            .count()
                            .is_unique();
                match self.grade {
                    _ if !known_unique => None,
                    Difficulty::Expert => state.step(&mut budget),
                    _ => state.direct_step(Level::Advanced),
                }
            })?;
            tally.add(step.why.level());
            if tally.grade() > self.grade || tally.of(Level::Trial) > MOST_TRIALS {
                return None;
            }
            state.apply(&step);
        }
        Some(tally)
    }

    /// Unpaints the cells round a trouble spot, so that they can grow back another way.
    fn clear_a_patch(&mut self, rng: &mut Rng) {
        let cells = 0..self.map.area();
        let bare: Vec<usize> = cells.clone().filter(|&c| !self.painted.contains(c)).collect();
        let is_lone = |&cat: &usize| self.region(self.map.region_of(cat)).len() == 1;
        let lone: Vec<usize> = self.solution.iter().filter(is_lone).collect();
        let spots = [bare, lone, cells.collect()].into_iter().find(|spots| !spots.is_empty());
        let centre = self.map.cell(rng.pick(&spots.unwrap_or_default()));
        let radius = 1 + rng.below(2);
        let patch: CellSet = (0..self.map.area())
            .filter(|&cell| {
                let cell = self.map.cell(cell);
                cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col)) <= radius
            })
            .collect();
        for cat in self.solution.iter() {
            let region = self.region(self.map.region_of(cat));
            for cell in (region - self.map.piece(region - patch, cat)).iter() {
                self.map.paint(cell, None);
                self.painted.remove(cell);
            }
        }
        self.refused.fill(0);
    }
}
