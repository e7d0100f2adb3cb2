//! The exhaustive search. It knows only `Clue::holds`, so that it and the deduction engine can
//! check each other.

use crate::games::logic::model::clue::{Clue, each_two};
use crate::games::logic::model::item::{ByItem, Item, ItemSet, Matching, ORDERED, Size};
use crate::puzzle::budget::Budget;
use crate::puzzle::report::Count;

/// A clue with more combinations of ranks than this waits until there are fewer.
const MOST_COMBINATIONS: usize = 150;
/// The cost of making one constraint.
const STEPS_TO_SET_UP: u64 = 15;

pub struct Found {
    pub count: Count,
    /// The first two solutions.
    pub examples: Vec<Matching>,
}

/// Counts solutions as far as `limit`.
pub fn count(size: Size, clues: &[Clue], limit: usize, budget: &mut Budget) -> Found {
    if !budget.spend(STEPS_TO_SET_UP * clues.iter().map(Clue::pairs_compared).sum::<u64>()) {
        return Found { count: Count { found: 0, finished: false }, examples: Vec::new() };
    }
    let mut constraints = Vec::new();
    for clue in clues {
        match clue {
            Clue::AllDifferent(items) => constraints.extend(
                each_two(items).map(|(a, b)| Constraint::new(Clue::AllDifferent(vec![a, b]))),
            ),
            _ => constraints.push(Constraint::new(clue.clone())),
        }
    }
    let mut weight = ByItem::from_fn(|_| 1);
    for item in constraints.iter().flat_map(|constraint| constraint.scope.iter()) {
        weight[item] += 1;
    }
    let ranks = ByItem::from_fn(|item| match item.category() {
        ORDERED => 1 << item.index(),
        _ => size.category(ORDERED).ranks(),
    });
    let (constraints, examples) = (&constraints, Vec::new());
    let mut search = Search { size, constraints, weight, limit, budget, found: 0, examples };
    search.explore(ranks, size.all());
    let finished = search.found >= limit || !search.budget.is_spent();
    Found { count: Count { found: search.found, finished }, examples: search.examples }
}

/// The ranks still open to each item, a bit for each.
type Ranks = ByItem<u8>;

struct Constraint {
    clue: Clue,
    items: Vec<Item>,
    scope: ItemSet,
}

impl Constraint {
    fn new(clue: Clue) -> Self {
        let items = clue.items();
        Self { clue, scope: items.iter().copied().collect(), items }
    }

    /// Tries every combination for `items[from..]`, and notes in `seen` the ranks of those that hold.
    fn support(
        &self,
        from: usize,
        (ranks, rows): (&Ranks, usize),
        trying: &mut Matching,
        seen: &mut [u8; 4],
    ) -> bool {
        let Some(&item) = self.items.get(from) else { return self.clue.holds(trying, rows) };
        let mut any = false;
        for rank in each_rank(ranks[item]) {
            trying[item] = rank;
            if self.support(from + 1, (ranks, rows), trying, seen) {
                seen[from] |= 1 << rank;
                any = true;
            }
        }
        any
    }
}

fn each_rank(ranks: u8) -> impl Iterator<Item = u8> {
    ItemSet::from_ranks(ranks).iter().map(|item| item.index() as u8)
}

struct Search<'a> {
    size: Size,
    constraints: &'a [Constraint],
    /// Grows with each dead end that an item has a part in, so that the search branches on it first.
    weight: ByItem<usize>,
    limit: usize,
    budget: &'a mut Budget,
    found: usize,
    examples: Vec<Matching>,
}

impl Search<'_> {
    fn explore(&mut self, mut ranks: Ranks, changed: ItemSet) {
        if self.found >= self.limit || !self.budget.spend(50) {
            return;
        }
        if let Err(culprits) = self.narrow(&mut ranks, changed) {
            culprits.iter().for_each(|item| self.weight[item] += 1);
            return;
        }
        let open = self.size.all().iter().filter(|&item| ranks[item].count_ones() > 1);
        match open.max_by_key(|&item| 420 * self.weight[item] / ranks[item].count_ones() as usize) {
            Some(item) => each_rank(ranks[item]).for_each(|rank| {
                ranks[item] = 1 << rank;
                self.explore(ranks, ItemSet::of(item));
            }),
            None => {
                self.found += 1;
                if self.examples.len() < 2 {
                    self.examples.push(ByItem::from_fn(|item| ranks[item].trailing_zeros() as u8));
                }
            }
        }
    }

    /// Removes ranks that cannot be. At a dead end, gives the items involved.
    fn narrow(&mut self, ranks: &mut Ranks, mut changed: ItemSet) -> Result<(), ItemSet> {
        let mut trying = ByItem::from_fn(|_| 0);
        while !changed.is_empty() {
            let before = *ranks;
            for category in (0..self.size.categories).filter(|&at| !changed.within(at).is_empty()) {
                one_of_each_rank(ranks, self.size.category(category))?;
            }
            self.budget.spend(50 + self.constraints.len() as u64);
            for constraint in self.constraints.iter().filter(|c| !(c.scope & changed).is_empty()) {
                let combinations: usize = constraint
                    .items
                    .iter()
                    .map(|&item| ranks[item].count_ones() as usize)
                    .product();
                if combinations > MOST_COMBINATIONS {
                    continue;
                }
                self.budget.spend(combinations as u64);
                let mut seen = [0; 4];
                if !constraint.support(0, (ranks, self.size.items), &mut trying, &mut seen) {
                    return Err(constraint.scope);
                }
                constraint.items.iter().zip(seen).for_each(|(&item, seen)| ranks[item] = seen);
            }
            changed = self.size.all().iter().filter(|&item| ranks[item] != before[item]).collect();
        }
        Ok(())
    }
}

/// The items of a category share out the ranks: none twice, and none left over.
fn one_of_each_rank(ranks: &mut Ranks, category: ItemSet) -> Result<(), ItemSet> {
    let (mut taken, mut once, mut twice) = (0u8, 0u8, 0u8);
    for item in category.iter() {
        if ranks[item].is_power_of_two() {
            if taken & ranks[item] != 0 {
                return Err(category);
            }
            taken |= ranks[item];
        }
        twice |= once & ranks[item];
        once |= ranks[item];
    }
    if once.count_ones() as usize != category.len() {
        return Err(category);
    }
    for item in category.iter() {
        if !ranks[item].is_power_of_two() {
            let its_alone = ranks[item] & !twice;
            ranks[item] = if its_alone == 0 { ranks[item] & !taken } else { its_alone };
            if ranks[item] == 0 || its_alone.count_ones() > 1 {
                return Err(category);
            }
        }
    }
    Ok(())
}
