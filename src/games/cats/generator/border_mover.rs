//! Makes a board with two cats in each unit. Regions are grown round pairs of cats from a hidden
//! solution, and then their borders move until deduction finishes the board at its grade.

use std::collections::VecDeque;

use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Map};
use crate::games::cats::solver::deduction::{Method, Outcome, deduce, deduce_with_trials};
use crate::games::cats::solver::multi::counter;
use crate::puzzle::budget::Budget;
use crate::puzzle::{Difficulty, Rng};

/// A region is at most so many times the mean size.
const LARGEST_REGION_PERCENT: usize = 230;
/// How many moves may be weighed with no gain before a board is given up.
const PATIENCE: usize = 120;
/// In making a finished board harder, it is graded only after each round of moves.
const HARDENING_ROUNDS: usize = 50;
const MOVES_IN_A_ROUND: usize = 14;
/// After so many moves with no gain, another solution becomes the hidden one.
const MOVES_FOR_A_SOLUTION: usize = 3;
/// What a side of border costs, where a region with four free cells costs 80.
const BORDER_COST: usize = 4;
/// A move may cost up to this much and still be kept, which gets the search out of shallow dips.
const JITTER: usize = 8;
/// More trials than this, or longer ones, make a board tedious.
const MOST_TRIALS: usize = 2;
const LONGEST_TRIAL: usize = 7;
/// A look at a board may take this times the cube of its area in steps. That also keeps out boards
/// whose trials are hard to find.
const BUDGET_FACTOR: u64 = 5;

struct BorderMover {
    map: Map,
    grade: Difficulty,
    solution: CellSet,
}

/// Some cells that have left a region.
struct Move {
    cells: CellSet,
    from: usize,
}

/// Makes a board, or returns `None` if it missed its grade.
pub fn board(size: usize, grade: Difficulty, rng: &mut Rng) -> Option<Map> {
    let mut map = Map::blank(size);
    map.quota = 2;
    let mut mover = BorderMover { solution: hidden_solution(&mut map, rng), map, grade };
    mover.grow(rng)?;
    mover.make_solvable(rng)?;
    mover.harden(rng)?;
    mover.smooth();
    Some(mover.map)
}

/// Random cats that obey the rules of rows, columns and touching.
fn hidden_solution(map: &mut Map, rng: &mut Rng) -> CellSet {
    let mut cells: Vec<usize> = (0..map.area()).collect();
    cells.iter().for_each(|&cell| map.paint(cell, Some(cell / map.size)));
    rng.shuffle(&mut cells);
    let (mut cats, mut allowed) = (CellSet::EMPTY, map.board());
    for cell in cells {
        let with_it = cats | CellSet::of(cell);
        match counter::solutions(map, with_it, allowed, 1, &mut Budget::unlimited()).is_empty() {
            true => allowed.remove(cell),
            false => cats = with_it,
        }
    }
    (0..map.area()).for_each(|cell| map.paint(cell, None));
    cats
}

impl BorderMover {
    fn region(&self, region: usize) -> CellSet {
        self.map.cells(Kind::Region.unit(region))
    }

    fn paint(&mut self, cells: CellSet, region: usize) {
        cells.iter().for_each(|cell| self.map.paint(cell, Some(region)));
    }

    fn bare(&self) -> CellSet {
        self.map.board() - self.map.cells_of(self.map.units().only(Kind::Region))
    }

    fn largest_region(&self) -> usize {
        self.map.size * LARGEST_REGION_PERCENT / 100
    }

    /// Three cells give their cats away.
    fn smallest_region(&self) -> usize {
        if self.grade == Difficulty::Easy { 3 } else { 4 }
    }

    /// A shortest path of bare cells from a cat to the nearest other one.
    fn path_to_a_partner(&self, cat: usize, rng: &mut Rng) -> Option<CellSet> {
        let (mut unseen, mut queue) = (self.bare(), VecDeque::from([(cat, CellSet::of(cat))]));
        unseen.remove(cat);
        while let Some((cell, path)) = queue.pop_front() {
            if cell != cat && self.solution.contains(cell) {
                return Some(path);
            }
            let mut around: Vec<usize> =
                self.map.beside(cell).filter(|&c| unseen.contains(c)).collect();
            rng.shuffle(&mut around);
            for next in around {
                unseen.remove(next);
                queue.push_back((next, path | CellSet::of(next)));
            }
        }
        None
    }

    /// Joins the cats in pairs and fills the board. Each region has a pace of its own, so some stay
    /// small, and a cell with the region on several sides has the better odds.
    fn grow(&mut self, rng: &mut Rng) -> Option<()> {
        for region in 0..self.map.size {
            let unpaired: Vec<usize> = (self.solution & self.bare()).iter().collect();
            // One of the first, so that no cat is left far from all the others.
            let cat = unpaired[rng.below(unpaired.len().min(3))];
            self.paint(self.path_to_a_partner(cat, rng)?, region);
        }
        let paces: Vec<usize> = (0..self.map.size).map(|_| rng.pick(&[1, 4, 16, 32])).collect();
        while !self.bare().is_empty() {
            let (bare, mut choices, mut weights) = (self.bare(), Vec::new(), Vec::new());
            for cell in bare.iter() {
                let around = || self.map.beside(cell).filter(|&next| !bare.contains(next));
                for region in around().map(|next| self.map.region_of(next)) {
                    let sides = around().filter(|&next| self.map.region_of(next) == region).count();
                    choices.push((cell, region));
                    let pace = match self.region(region).len() {
                        cells if cells < self.smallest_region() => 1000,
                        cells if cells >= self.largest_region() => 0,
                        _ => paces[region],
                    };
                    weights.push(pace * sides * sides);
                }
            }
            let (cell, region) = choices[rng.weighted(&weights)?];
            self.map.paint(cell, Some(region));
        }
        let sizes = self.smallest_region()..=self.largest_region();
        (0..self.map.size).all(|region| sizes.contains(&self.region(region).len())).then_some(())
    }

    /// The total length of the borders. Boards drawn by hand have short ones.
    fn border_length(&self) -> usize {
        let (map, size) = (&self.map, self.map.size);
        let differs = |a, b| usize::from(map.region_of(a) != map.region_of(b));
        let across =
            (1..map.area()).filter(|cell| cell % size > 0).map(|cell| differs(cell, cell - 1));
        across.chain((size..map.area()).map(|cell| differs(cell, cell - size))).sum()
    }

    /// Gives a cell to a region, along with the cells that only it joins to its cats.
    fn give(&mut self, cell: usize, to: usize) -> Option<Move> {
        let from = self.map.region_of(cell);
        if from == to || self.solution.contains(cell) {
            return None;
        }
        let (region, cats) = (self.region(from), self.region(from) & self.solution);
        let kept = self.map.piece(region - CellSet::of(cell), cats.first()?);
        let cells = region - kept;
        let fits = cats.is_within(&kept)
            && kept.len() >= self.smallest_region()
            && (self.region(to) | cells).len() <= self.largest_region();
        fits.then(|| {
            self.paint(cells, to);
            Move { cells, from }
        })
    }

    /// Moves one of `cells`, or one beside it, across a border.
    fn random_move(&mut self, cells: CellSet, rng: &mut Rng) -> Option<Move> {
        let cells: Vec<usize> = cells.iter().collect();
        (0..self.map.area()).find_map(|_| {
            let cell = rng.pick(&cells);
            let next = rng.pick(&self.map.beside(cell).collect::<Vec<_>>());
            let (cell, next) = if rng.chance(1, 5) { (next, cell) } else { (cell, next) };
            self.give(cell, self.map.region_of(next))
        })
    }

    fn undo(&mut self, Move { cells, from }: Move) {
        self.paint(cells, from);
    }

    fn budget(&self) -> Budget {
        Budget::new(BUDGET_FACTOR * self.map.area().pow(3) as u64)
    }

    fn deduce(&self, grade: Difficulty) -> Outcome {
        let ceiling = match grade {
            Difficulty::Easy => Method::BlockCover,
            Difficulty::Medium => Method::Overcount,
            Difficulty::Hard => Method::Joint,
            // Short trials are quicker to find than the other expert steps, and as sure a sign of the grade.
            Difficulty::Expert => {
                return deduce_with_trials(&self.map, Method::Joint, &mut self.budget());
            }
        };
        deduce(&self.map, CellSet::EMPTY, self.map.board(), &|_| ceiling, &mut self.budget())
    }

    fn is_unique(&self) -> bool {
        let mut budget = self.budget();
        let found = counter::solutions(&self.map, CellSet::EMPTY, self.map.board(), 2, &mut budget);
        found.len() == 1 && !budget.is_spent()
    }

    /// Lower is nearer to a finished board. A region with few free cells is near to giving a
    /// deduction, so each counts by the root of their number.
    fn cost(&self, free: CellSet) -> usize {
        let root = |region| ((self.region(region) & free).len() * 1600).isqrt();
        (0..self.map.size).map(root).sum::<usize>() + BORDER_COST * self.border_length()
    }

    /// A cell with a cat cannot move, so taking another solution as the hidden one opens new moves.
    fn change_solution(&mut self, free: CellSet, rng: &mut Rng) {
        let open_cats: Vec<usize> = (self.solution & free).iter().collect();
        let allowed = free - CellSet::of(rng.pick(&open_cats));
        let mut budget = self.budget();
        let other = counter::solutions(&self.map, self.solution - free, allowed, 1, &mut budget);
        self.solution = other.first().copied().unwrap_or(self.solution);
    }

    /// Moves the cells that deduction leaves open, until it leaves none.
    fn make_solvable(&mut self, rng: &mut Rng) -> Option<()> {
        // The harder techniques are too slow to run at every move.
        let grade = self.grade.min(Difficulty::Medium);
        let mut free = self.deduce(grade).free;
        let (mut cost, mut idle) = (self.cost(free), 0);
        while !free.is_empty() {
            idle += 1;
            if idle % MOVES_FOR_A_SOLUTION == 0 {
                self.change_solution(free, rng);
            }
            let moved = self.random_move(free, rng).filter(|_| idle < PATIENCE)?;
            let left = self.deduce(grade).free;
            let next = self.cost(left);
            if next > cost + rng.below(JITTER) {
                self.undo(moved);
                continue;
            }
            if left.len() < free.len() && next < cost {
                idle = 0;
            }
            (free, cost) = (left, next);
        }
        Some(())
    }

    /// Whether the board has its grade; `None` if it is too hard.
    fn has_grade(&self) -> Option<bool> {
        let outcome = self.is_unique().then(|| self.deduce(self.grade))?;
        let at_grade = outcome.methods.iter().filter(|method| method.grade() == self.grade).count();
        match self.grade {
            _ if !outcome.is_solved || outcome.longest_trial > LONGEST_TRIAL => None,
            Difficulty::Expert => (at_grade <= MOST_TRIALS).then_some(at_grade > 0),
            // One step alone would not make the board feel like its grade.
            _ => Some(at_grade > 1),
        }
    }

    /// Moves border cells at random, which tends to make a board harder, until it has the grade.
    fn harden(&mut self, rng: &mut Rng) -> Option<()> {
        if self.has_grade()? {
            return Some(());
        }
        let longest = self.border_length() + self.map.size;
        for _ in 0..HARDENING_ROUNDS {
            let before = self.map.clone();
            for _ in 0..MOVES_IN_A_ROUND {
                let moved = self.random_move(self.map.board(), rng)?;
                if self.border_length() > longest || !self.is_unique() {
                    self.undo(moved);
                }
            }
            match self.has_grade() {
                Some(true) => return Some(()),
                Some(false) => {}
                None => self.map = before,
            }
        }
        None
    }

    /// Makes each move that shortens the borders and keeps the grade.
    fn smooth(&mut self) {
        let mut length = self.border_length();
        for cell in 0..self.map.area() {
            for next in self.map.beside(cell) {
                let Some(moved) = self.give(cell, self.map.region_of(next)) else { continue };
                if self.border_length() < length && self.has_grade() == Some(true) {
                    length = self.border_length();
                } else {
                    self.undo(moved);
                }
            }
        }
    }
}
