//! What a solver knows: the marks of the whole board.

use crate::games::logic::model::item::{ByItem, Fact, Item, ItemSet, Size};

/// Every item goes with itself and with no rival, so clues need no special case for one category.
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: Size,
    /// Each item's partners that are not crossed out.
    possible: ByItem<ItemSet>,
    /// Each item's partners that have a yes.
    certain: ByItem<ItemSet>,
}

impl Grid {
    pub fn blank(size: Size) -> Self {
        let possible =
            ByItem::from_fn(|item| size.all() - size.category(item.category()).without(item));
        Self { size, possible, certain: ByItem::from_fn(ItemSet::of) }
    }

    pub fn possible(&self, item: Item) -> ItemSet {
        self.possible[item]
    }

    pub fn certain(&self, item: Item) -> ItemSet {
        self.certain[item]
    }

    pub fn crossed(&self, item: Item) -> ItemSet {
        self.size.all() - self.possible[item]
    }

    /// The partners whose cells are still blank.
    pub fn open(&self, item: Item) -> ItemSet {
        self.possible[item] - self.certain[item]
    }

    pub fn open_cells(&self) -> usize {
        self.size.all().iter().map(|item| self.open(item).len()).sum::<usize>() / 2
    }

    pub fn knows(&self, fact: Fact) -> bool {
        if fact.together {
            self.certain[fact.subject].has(fact.object)
        } else {
            !self.possible[fact.subject].has(fact.object)
        }
    }

    /// Marks a fact whose opposite is not known. A yes crosses out its row and column.
    pub fn mark(&mut self, fact: Fact) {
        for Fact { subject, object, together } in [fact, fact.turned()] {
            if together {
                self.certain[subject] |= ItemSet::of(object);
                let rivals = self.possible[subject].within(object.category()).without(object);
                rivals.iter().for_each(|rival| self.mark(Fact::no(subject, rival)));
            } else {
                self.possible[subject] -= ItemSet::of(object);
            }
        }
    }

    /// The item with all that a chain of yes marks joins it to.
    pub fn group(&self, item: Item) -> ItemSet {
        let grow =
            |group: ItemSet| group.iter().fold(group, |all, member| all | self.certain[member]);
        (1..self.size.categories).fold(ItemSet::of(item), |group, _| grow(group))
    }

    /// Whether the yes marks, chained together, reach every category from every item.
    pub fn is_linked(&self) -> bool {
        self.size.category(0).iter().all(|item| self.group(item).len() == self.size.categories)
    }

    /// The yes marks that crosses which have just been made leave as the last cells of their lines.
    pub fn last_cells_after(&self, crosses: &[Fact]) -> Vec<Fact> {
        let lines = crosses.iter().filter(|fact| !fact.together).flat_map(|&it| [it, it.turned()]);
        let last = |Fact { subject, object, .. }| {
            let only = self.possible[subject].within(object.category()).only()?;
            Some(Fact::yes(subject, only)).filter(|&yes| !self.knows(yes))
        };
        lines.filter_map(last).collect()
    }
}
