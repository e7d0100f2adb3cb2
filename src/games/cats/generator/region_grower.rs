//! Grows a board. Regions spread from a hidden solution, and a cell joins one only if the board so
//! far keeps its single solution. Then border cells change sides until the grade is reached.

use super::deduce_within;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Map};
use crate::games::cats::solver::counter;
use crate::games::cats::solver::deduction::{Method, Outcome};
use crate::puzzle::budget::Budget;
use crate::puzzle::{Difficulty, Rng};

const LARGEST_REGION_PERCENT: usize = 45;
/// How many changes are tried for each cell before the board is given up.
const TRIES_FOR_A_CELL: u64 = 6;
/// How many cats are tried in the search for a second solution.
const RIVAL_TRIES: u64 = 300;
/// Added at random to the cost of unpainting a cell, so that two gaps do not swap for ever.
const JITTER: usize = 12;
/// On its way to expert a board is graded only after so many moves, since grading costs the most.
const MOVES_IN_A_ROUND: usize = 8;

pub struct RegionGrower {
    map: Map,
    grade: Difficulty,
    solution: CellSet,
    painted: CellSet,
    /// For each cell, the regions that it has been tried in without success.
    refused: Vec<u32>,
    /// How fast each region grows. Only an expert board has these.
    paces: Option<Vec<usize>>,
    budget: Budget,
}

impl RegionGrower {
    /// Each region is just its cat's cell.
    pub fn new(size: usize, grade: Difficulty, rng: &mut Rng) -> Self {
        let mut columns: Vec<usize> = (0..size).collect();
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            rng.shuffle(&mut columns);
        }
        let solution: CellSet = (0..size).map(|row| row * size + columns[row]).collect();
        let mut map = Map::blank(size);
        solution.iter().enumerate().for_each(|(region, cat)| map.paint(cat, Some(region)));
        let (budget, refused) =
            (Budget::new(TRIES_FOR_A_CELL * map.area() as u64), vec![0; map.area()]);
        // Uneven regions keep the searches for a second solution short.
        let paces = (grade == Difficulty::Expert)
            .then(|| (0..size).map(|_| 4096 >> rng.below(6)).collect());
        Self { map, grade, solution, painted: solution, refused, paces, budget }
    }

    /// Grows the board. Returns `None` if the budget ran out, or the board missed its grade.
    pub fn grow(mut self, rng: &mut Rng) -> Option<Puzzle> {
        while self.painted.len() < self.map.area() {
            let growth = self.next_growth(rng, false);
            if !self.budget.spend(1) {
                return None;
            }
            match growth {
                Some((cell, region)) => self.try_paint(cell, region),
                None => self.force_growth(rng)?,
            }
        }
        if self.has_too_small_a_region() {
            return None;
        }
        if self.grade == Difficulty::Expert {
            self.wander(rng)?
        } else {
            self.harden(rng)?
        }
        let regions: Vec<usize> = (0..self.map.area()).map(|c| self.map.region_of(c)).collect();
        let mut budget = Budget::new(counter::COUNT_BUDGET);
        let proof = counter::solutions(&self.map, CellSet::EMPTY, self.painted, 2, &mut budget);
        let puzzle = Puzzle::new(self.map.size, &regions, &[]).ok()?;
        // A large region has many neighbours, and the palette may not keep them all apart.
        let is_clear = self.paces.is_none() || puzzle.has_clear_colours();
        (is_clear && proof.count().is_unique()).then_some(puzzle)
    }

    fn region(&self, region: usize) -> CellSet {
        self.map.cells(Kind::Region.unit(region))
    }

    fn smallest_region(&self) -> usize {
        if self.grade == Difficulty::Easy { 1 } else { 2 }
    }

    fn has_too_small_a_region(&self) -> bool {
        (0..self.map.size).any(|region| self.region(region).len() < self.smallest_region())
    }

    fn has_room(&self, cells: usize) -> bool {
        cells < self.map.area() * LARGEST_REGION_PERCENT / 100
    }

    fn paint(&mut self, cell: usize, region: Option<usize>) {
        self.map.paint(cell, region);
        if region.is_some() { self.painted.insert(cell) } else { self.painted.remove(cell) }
    }

    /// A bare cell and a region beside it. Small regions have the better odds, which keeps them
    /// even, and so has a cell with the region on several sides, which keeps them compact.
    fn next_growth(&self, rng: &mut Rng, even_if_refused: bool) -> Option<(usize, usize)> {
        let odds: Vec<usize> = (0..self.map.size)
            .map(|region| match (self.region(region).len(), &self.paces) {
                (cells, _) if !self.has_room(cells) => 0,
                (cells, None) => 1 + 4096 / (cells * cells),
                (1, Some(_)) => 1 << 20,
                (cells, Some(paces)) => 1 + paces[region] / cells,
            })
            .collect();
        let (mut choices, mut weights) = (Vec::with_capacity(256), Vec::with_capacity(256));
        for cell in (self.map.board() - self.painted).iter() {
            for next in self.map.beside(cell).filter(|&next| self.painted.contains(next)) {
                let region = self.map.region_of(next);
                if even_if_refused || self.refused[cell] >> region & 1 == 0 {
                    choices.push((cell, region));
                    weights.push(odds[region]);
                }
            }
        }
        rng.weighted(&weights).map(|index| choices[index])
    }

    fn try_paint(&mut self, cell: usize, region: usize) {
        self.paint(cell, Some(region));
        if self.blockers(cell).is_some() {
            self.paint(cell, None);
            self.refused[cell] |= 1 << region;
        }
    }

    /// Paints a cell that no region can take, and unpaints whichever cells then stand in the way.
    /// The gap moves elsewhere, where it can often be filled.
    fn force_growth(&mut self, rng: &mut Rng) -> Option<()> {
        if self.has_too_small_a_region() {
            return None;
        }
        let (cell, region) = self.next_growth(rng, true)?;
        self.paint(cell, Some(region));
        while self.painted.contains(cell)
            && let Some(suspects) = self.blockers(cell)
        {
            self.budget.spend(1);
            let suspects = (suspects - self.solution - CellSet::of(cell)).iter();
            let blocker = suspects
                .min_by_key(|&blocker| self.cost_of_unpainting(blocker) + rng.below(JITTER))?;
            for gone in self.branch(blocker).iter() {
                self.paint(gone, None);
                self.refused[gone] = 0;
                self.map.beside(gone).for_each(|next| self.refused[next] = 0);
            }
            self.refused[blocker] = 1 << self.map.region_of(blocker);
        }
        Some(())
    }

    fn cost_of_unpainting(&self, cell: usize) -> usize {
        let (region, lost) = (self.map.region_of(cell), self.branch(cell).len());
        // No other region could fill the gap.
        let is_buried = self.map.beside(cell).all(|next| self.map.region_of(next) == region);
        let leaves_too_little = self.region(region).len() - lost < self.smallest_region();
        lost + 6 * usize::from(is_buried) + 50 * usize::from(leaves_too_little)
    }

    /// A cell with no cat, and the cells that it alone connects to its region's cat.
    fn branch(&self, cell: usize) -> CellSet {
        let region = self.region(self.map.region_of(cell));
        let cat = (region & self.solution).first().unwrap_or(cell);
        region - self.map.piece(region - CellSet::of(cell), cat)
    }

    /// Whether a cell's region would still be whole, and large enough, without it.
    fn can_leave(&self, cell: usize) -> bool {
        let rest = self.region(self.map.region_of(cell)) - CellSet::of(cell);
        !self.solution.contains(cell)
            && rest.len() >= self.smallest_region()
            && self.map.is_one_piece(rest)
    }

    /// If painting `cell` gave the board a second solution or made it too hard, the other cells
    /// that may be to blame.
    fn blockers(&self, cell: usize) -> Option<CellSet> {
        // Left to itself a board seldom comes out too hard, except for the two easier grades.
        self.rival(cell).or_else(|| {
            let outcome = (self.grade < Difficulty::Hard).then(|| self.deduce(self.grade))?;
            (!outcome.is_solved).then_some(outcome.free)
        })
    }

    /// A second solution. It would have to use the cell that changed, which makes the search short.
    /// Where it is not short the board is getting too hard anyway, and the cell's row is blamed.
    fn rival(&self, cell: usize) -> Option<CellSet> {
        let mut budget = Budget::new(RIVAL_TRIES * counter::cost_of_a_try(&self.map));
        let search = counter::solutions(&self.map, CellSet::of(cell), self.painted, 1, &mut budget);
        let row = || self.map.cells(self.map.unit_of(cell, Kind::Row)) & self.painted;
        search.found.first().copied().or_else(|| (!search.count().finished).then(row))
    }

    fn deduce(&self, grade: Difficulty) -> Outcome {
        deduce_within(&self.map, self.painted, grade)
    }

    /// Says how hard the board is by the cheap techniques alone.
    fn hardness(&self) -> usize {
        let outcome = self.deduce(Difficulty::Hard);
        let stuck = if outcome.is_solved { 0 } else { 1000 + outcome.free.len() };
        outcome.count(Method::Squeeze) + 3 * outcome.count(Method::Group) + stuck
    }

    /// Moves border cells at random until the cheap techniques no longer finish the board.
    fn wander(&mut self, rng: &mut Rng) -> Option<()> {
        self.budget = Budget::new(self.map.size.pow(3) as u64);
        while self.deduce(Difficulty::Hard).is_solved {
            for _ in 0..MOVES_IN_A_ROUND {
                let (cell, from) = self.move_a_border_cell(rng)?;
                // Small regions give the easy steps, so none may feed a much larger one.
                let [giver, taker] =
                    [from, self.map.region_of(cell)].map(|it| self.region(it).len());
                if 2 * taker > 3 * giver + 5 || self.rival(cell).is_some() {
                    self.paint(cell, Some(from));
                }
            }
        }
        (self.deduce(self.grade).grade()? == self.grade).then_some(())
    }

    /// Moves border cells, never making the board easier, until it has the grade.
    fn harden(&mut self, rng: &mut Rng) -> Option<()> {
        let mut hardness = self.hardness();
        loop {
            if self.deduce(self.grade).grade()? == self.grade {
                return Some(());
            }
            // A board that has stopped getting harder is soon given up.
            self.budget = Budget::new(10 + self.map.size.pow(3) as u64 / 16);
            hardness = loop {
                let (cell, from) = self.move_a_border_cell(rng)?;
                let next = self.rival(cell).is_none().then(|| self.hardness());
                match next {
                    Some(next) if next > hardness => break next,
                    Some(next) if next == hardness => {}
                    _ => self.paint(cell, Some(from)),
                }
            };
        }
    }

    /// Returns the cell and the region that it left.
    fn move_a_border_cell(&mut self, rng: &mut Rng) -> Option<(usize, usize)> {
        while self.budget.spend(1) {
            for _ in 0..8 {
                let cell = rng.below(self.map.area());
                let around: Vec<usize> =
                    self.map.beside(cell).map(|c| self.map.region_of(c)).collect();
                let (from, to) = (self.map.region_of(cell), rng.pick(&around));
                // A cell buried in its own region would leave a ragged edge.
                let is_exposed = around.iter().filter(|&&region| region == from).count() <= 2;
                if from != to
                    && is_exposed
                    && self.has_room(self.region(to).len())
                    && self.can_leave(cell)
                {
                    self.paint(cell, Some(to));
                    return Some((cell, from));
                }
            }
        }
        None
    }
}
