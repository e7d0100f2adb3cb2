//! New puzzles: hide a matching, add true clues until deduction finishes, drop the spare ones.

mod daily;

use super::Logic;
use super::model::clue::{Clue, Kind, each_two};
use super::model::item::{ByItem, Fact, Item, ItemSet, Matching, ORDERED, Size};
use super::model::theme::ThemeSelection;
use super::model::{Puzzle, Setup};
use super::solver::counter;
use super::solver::deduction::{Deduction, Grid, Solver};
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::{Day, Field, Menu, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Generator, Rng, words};

const SIDES: std::ops::RangeInclusive<usize> = 3..=6;
const USUAL_SIZE: &str = "4x4";
const BUDGET: u64 = 400_000_000;
/// How many clues of one kind compete for each place.
const CANDIDATES: usize = 6;
/// An expert puzzle's trials stay few, and short enough to hold in the head.
const MOST_TRIALS: usize = 3;
const LONGEST_TRIAL: usize = 8;

#[derive(Clone, Debug)]
pub struct Recipe {
    size: Size,
    grade: Option<Difficulty>,
}

impl Generator for Logic {
    const MENU: Menu = Menu {
        sizes: &[
            Choice::new("3x3", "3×3 (3 categories)"),
            Choice::new("3x4", "3×4 (3 categories)"),
            Choice::new("3x5", "3×5 (3 categories)"),
            Choice::new("4x4", "4×4 (4 categories)"),
            Choice::new("4x5", "4×5 (4 categories)"),
            Choice::new("4x6", "4×6 (4 categories)"),
            Choice::new("5x5", "5×5 (5 categories)"),
            Choice::new("6x5", "6×5 (6 categories)"),
            Choice::new("6x6", "6×6 (6 categories)"),
        ],
        modes: &[],
        custom_size: None,
        has_designs: false,
        first: ("3x4", Easy),
    };

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        let text = request.size.as_deref().unwrap_or(USUAL_SIZE);
        let size = read_size(text).ok_or_else(|| {
            let text = words::quoted(text);
            let sizes = "Give categories × items, from 3x3 to 6x6, such as 4x5.";
            RequestError::new(Field::Size, format!("{text} is not a size of logic grid. {sizes}"))
        })?;
        Ok(Recipe { size, grade: request.difficulty })
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        generate_in(&ThemeSelection::any(recipe.size, rng)?, recipe, rng)
    }

    fn size_and_mode(puzzle: &Puzzle) -> (String, Option<&'static str>) {
        let Size { categories, items } = puzzle.size();
        (format!("{categories}x{items}"), None)
    }

    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest {
        let grade = Difficulty::of_day(weekday, week + 2);
        let monday = if grade == Easy { "3x4" } else { "4x4" };
        PuzzleRequest::new([monday, "4x4", "4x4", "4x5", "4x4", "4x5", "4x5"][weekday], grade)
    }

    fn daily_candidate(day: &Day<Self>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
        daily::candidate(day, rng)
    }
}

fn generate_in(selection: &ThemeSelection, recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
    let grade = recipe.grade.unwrap_or_else(|| rng.pick(&Difficulty::ALL));
    let (_, asked, names) = selection.mystery()?;
    let mut budget = Budget::new(BUDGET);
    while !budget.is_spent() {
        let mut candidate = Candidate::new(recipe.size, grade, rng, &mut budget);
        candidate.add_clues_until_solved();
        candidate.drop_spare_clues();
        if candidate.has_a_mix() && candidate.needs_its_grade() && !candidate.budget.is_spent() {
            let clues = candidate.clues_that_end_with(asked, names);
            return Puzzle::new(&Setup::of(selection.categories(), &clues)).ok();
        }
    }
    None
}

/// Clues true of `solution` with which deduction finishes `given`, none of them spare. `None` if the
/// budget runs out.
pub fn finishing_clues(
    given: &Puzzle,
    solution: &Matching,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Option<Vec<Clue>> {
    let (size, clues) = (given.size(), given.clues().to_vec());
    // Medium draws no kind of clue that needs more than two rows.
    let mut candidate = Candidate { size, grade: Medium, solution: *solution, clues, rng, budget };
    candidate.add_clues_until_solved();
    let mut clues = candidate.clues;
    for index in (given.clues().len()..clues.len()).rev() {
        let clue = clues.remove(index);
        if !Solver::new(&clues, budget).finishes(size, Hard) {
            clues.insert(index, clue);
        }
    }
    (!budget.is_spent()).then(|| clues.split_off(given.clues().len()))
}

fn read_size(text: &str) -> Option<Size> {
    let [categories, items] = numbers_in(text)[..] else { return None };
    (SIDES.contains(&categories) && SIDES.contains(&items)).then_some(Size { categories, items })
}

/// The odds of each kind, in the order of `Kind::ALL`. Plain clues thin out as the grade rises.
fn odds(grade: Difficulty) -> [usize; 9] {
    match grade {
        Easy => [10, 4, 3, 0, 3, 4, 0, 2, 0],
        Medium => [6, 3, 5, 4, 3, 5, 3, 1, 0],
        Hard => [5, 2, 4, 5, 2, 6, 4, 1, 3],
        Expert => [4, 2, 4, 5, 2, 6, 4, 1, 3],
    }
}

/// A hidden solution, and the clues drawn for it so far.
struct Candidate<'a> {
    size: Size,
    grade: Difficulty,
    solution: Matching,
    clues: Vec<Clue>,
    rng: &'a mut Rng,
    budget: &'a mut Budget,
}

impl<'a> Candidate<'a> {
    fn new(size: Size, grade: Difficulty, rng: &'a mut Rng, budget: &'a mut Budget) -> Self {
        let mut solution = ByItem::from_fn(|item| item.index() as u8);
        for category in 1..size.categories {
            let mut ranks: Vec<u8> = (0..size.items as u8).collect();
            rng.shuffle(&mut ranks);
            size.category(category)
                .iter()
                .zip(ranks)
                .for_each(|(item, rank)| solution[item] = rank);
        }
        Self { size, grade, solution, clues: Vec::new(), rng, budget }
    }

    /// The kind is drawn first and the clue second. Were they drawn together, plain "is" clues
    /// would crowd out the rest, since they settle most.
    fn add_clues_until_solved(&mut self) {
        let mut grid = Grid::blank(self.size);
        while grid.open_cells() > 0 && self.budget.spend(1) {
            let Some(kind) = self.rng.weighted(&odds(self.grade)) else { return };
            let mut candidates: Vec<(Clue, Grid)> = Vec::new();
            for _ in 0..CANDIDATES {
                let Some(clue) = self.true_clue(Kind::ALL[kind]) else { continue };
                let mut next = grid.clone();
                self.clues.push(clue);
                let settled = Solver::new(&self.clues, self.budget).settle(&mut next, self.grade);
                debug_assert!(settled.is_ok(), "true clues never clash");
                candidates.extend(self.clues.pop().map(|clue| (clue, next)));
            }
            // A clue that settles nothing yet keeps a chance, since it may pay off later.
            let weights: Vec<usize> = (candidates.iter())
                .map(|(_, next)| 1 + (grid.open_cells() - next.open_cells()).pow(2))
                .collect();
            if let Some(chosen) = self.rng.weighted(&weights) {
                let (clue, next) = candidates.swap_remove(chosen);
                self.clues.push(clue);
                grid = next;
            }
        }
    }

    /// One pass is enough: a clue that is needed stays needed when others go.
    fn drop_spare_clues(&mut self) {
        self.rng.shuffle(&mut self.clues);
        for index in (0..self.clues.len()).rev() {
            let clue = self.clues.remove(index);
            let mut solver = Solver::new(&self.clues, self.budget);
            let is_spare = match self.grade {
                // Counting is far quicker than trials, which are left to `needs_its_grade`.
                Expert => {
                    solver.finishes(self.size, Hard)
                        || counter::count(self.size, &self.clues, 2, self.budget).count.is_unique()
                }
                grade => solver.finishes(self.size, grade),
            };
            if !is_spare {
                self.clues.insert(index, clue);
            }
        }
        // Those tried last are likelier to be kept; the order should not show which they were.
        self.rng.shuffle(&mut self.clues);
    }

    /// At least three kinds, and none that makes up more than half.
    fn has_a_mix(&self) -> bool {
        let tally = Kind::ALL.map(|kind| self.clues.iter().filter(|c| c.kind() == kind).count());
        tally.iter().filter(|&&times| times > 0).count() >= 3
            && tally.iter().all(|&times| 2 * times <= self.clues.len())
    }

    fn needs_its_grade(&mut self) -> bool {
        let mut solver = Solver::new(&self.clues, self.budget);
        match self.grade {
            Easy => true,
            Medium => !solver.finishes(self.size, Easy),
            Hard => !solver.finishes(self.size, Medium),
            Expert => !solver.finishes(self.size, Hard) && has_short_trials(&mut solver, self.size),
        }
    }

    /// The clues, with `asked` in the place of the item of its category that gets its name last.
    /// So the story's question stays open for as long as it can.
    fn clues_that_end_with(&mut self, asked: Item, names: usize) -> Vec<Clue> {
        let (mut grid, mut last) = (Grid::blank(self.size), asked);
        let mut solver = Solver::new(&self.clues, self.budget);
        let nameless = |grid: &Grid, item| grid.group(item).within(names).is_empty();
        let mut rivals = self.size.category(asked.category());
        while let Some(step) = solver.next(&grid).filter(|_| !rivals.is_empty()) {
            step.facts().into_iter().for_each(|fact| grid.mark(fact));
            rivals = rivals.iter().filter(|&item| nameless(&grid, item)).collect();
            last = rivals.first().unwrap_or(last);
        }
        let swapped = |item| match item {
            _ if item == asked => last,
            _ if item == last => asked,
            _ => item,
        };
        let moved = |clue: &Clue| {
            let items: Vec<Item> = clue.items().into_iter().map(swapped).collect();
            Some(match Clue::new(clue.kind(), &items, clue.n().unwrap_or(0))? {
                Clue::Either(a, [b, c]) => Clue::Either(a, in_order(b, c)),
                Clue::Pairs([a, b], [c, d]) => Clue::Pairs(in_order(a, b), in_order(c, d)),
                other => other,
            })
        };
        self.clues.iter().filter_map(moved).collect()
    }

    /// A random clue that the answer satisfies and that is worth reading.
    fn true_clue(&mut self, kind: Kind) -> Option<Clue> {
        (0..20).find_map(|_| {
            let clue = self.sketch(kind)?;
            let named: ItemSet = clue.items().into_iter().collect();
            // Two clues about the very same items read as one clue said twice.
            let has_same_items =
                |other: &Clue| other.items().into_iter().collect::<ItemSet>() == named;
            let is_sound = named.len() == clue.items().len() && !is_padded(&clue);
            (is_sound && !self.clues.iter().any(has_same_items)).then_some(clue)
        })
    }

    fn sketch(&mut self, kind: Kind) -> Option<Clue> {
        let rows = self.size.items;
        let mut ranks: Vec<u8> = (0..rows as u8).collect();
        self.rng.shuffle(&mut ranks);
        let (p, q) = (ranks[0], ranks[1]);
        let (low, high) = (p.min(q), p.max(q));
        let clue = match kind {
            Kind::Same => {
                let Fact { subject, object, .. } = Fact::yes(self.any(p)?, self.any(p)?).upright();
                Clue::Same(subject, object)
            }
            Kind::AllDifferent => {
                let most = if self.grade == Easy { 3 } else { rows.min(5) };
                let listed = &ranks[..2 + self.rng.below(most - 1)];
                Clue::AllDifferent(
                    listed.iter().map(|&rank| self.any(rank)).collect::<Option<_>>()?,
                )
            }
            Kind::Either => {
                let (item, right) = (self.any(p)?, self.any(p)?);
                let inside = self.grade == Easy || self.rng.chance(1, 3);
                let wrong = if inside { self.at(q, right.category())? } else { self.any(q)? };
                Clue::Either(item, in_order(right, wrong))
            }
            Kind::Pairs => Clue::Pairs(
                in_order(self.any(p)?, self.any(q)?),
                in_order(self.any(p)?, self.any(q)?),
            ),
            Kind::Before => Clue::Before(self.unranked(low)?, self.unranked(high)?),
            Kind::Offset => Clue::Offset(self.unranked(low)?, self.unranked(high)?, high - low),
            Kind::Distance => Clue::Distance(self.unranked(p)?, self.unranked(q)?, high - low),
            Kind::AtEnd => {
                let end = self.rng.pick(&[0, rows as u8 - 1]);
                Clue::AtEnd(self.unranked(end)?)
            }
            Kind::Between => {
                ranks[..3].sort_unstable();
                let [a, b, c] = [0, 1, 2].map(|at| self.unranked(ranks[at]));
                Clue::Between(a?, b?, c?)
            }
        };
        // A gap that spans the whole order is two plain clues in disguise.
        let widest = if self.grade == Easy { 1 } else { rows as u8 - 2 };
        clue.n().is_none_or(|n| n <= widest).then_some(clue)
    }

    fn at(&self, rank: u8, category: usize) -> Option<Item> {
        self.size.category(category).iter().find(|&item| self.solution[item] == rank)
    }

    fn any(&mut self, rank: u8) -> Option<Item> {
        let category = self.rng.below(self.size.categories);
        self.at(rank, category)
    }

    /// An item that does not give its own rank away.
    fn unranked(&mut self, rank: u8) -> Option<Item> {
        let category = ORDERED + 1 + self.rng.below(self.size.categories - 1);
        self.at(rank, category)
    }
}

/// Options are listed as on the board, so that their order says nothing of the answer.
fn in_order(a: Item, b: Item) -> [Item; 2] {
    [a.min(b), a.max(b)]
}

/// Whether the clue offers an option that is plainly impossible, or says what goes without saying.
fn is_padded(clue: &Clue) -> bool {
    let meets = |item: Item, options: [Item; 2]| options.iter().any(|&o| o.is_rival_of(item));
    match *clue {
        Clue::Either(item, options) => meets(item, options),
        Clue::Pairs(left, right) => left.iter().any(|&item| meets(item, right)),
        Clue::AllDifferent(ref items) => each_two(items).all(|(a, b)| a.is_rival_of(b)),
        _ => false,
    }
}

/// Whether a few short trials finish the puzzle. They are the trials that hints will give.
fn has_short_trials(solver: &mut Solver, size: Size) -> bool {
    let mut grid = Grid::blank(size);
    for trials in 0..=MOST_TRIALS {
        if solver.settle(&mut grid, Hard).is_ok() && grid.open_cells() == 0 {
            return true;
        }
        match (trials < MOST_TRIALS).then(|| solver.next(&grid)).flatten() {
            Some(Deduction::Trial(trial)) if trial.chain.len() < LONGEST_TRIAL => {
                grid.mark(trial.supposed.opposite());
            }
            _ => break,
        }
    }
    false
}
