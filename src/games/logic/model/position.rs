//! What a player's marks say, right or wrong. Nothing here deduces more than a chain of yes marks
//! does, and no clue is used.

use super::Puzzle;
use super::clue::{Clue, each_two};
use super::item::{ByItem, Fact, Item, ItemSet, Matching, ORDERED, Size};
use crate::puzzle::{Change, Marks, Slot};

/// What the player has put in a cell. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blank = 0,
    No = 1,
    Yes = 2,
}

impl Mark {
    pub fn of(value: u8) -> Self {
        match value {
            0 => Self::Blank,
            1 => Self::No,
            _ => Self::Yes,
        }
    }

    /// The change that puts this in a slot.
    pub fn at(self, slot: usize) -> Change {
        Change { slot: Slot(slot), to: self as u8 }
    }
}

/// What a clue's slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    Unticked = 0,
    Ticked = 1,
}

impl Tick {
    pub fn of(value: u8) -> Self {
        match value {
            0 => Self::Unticked,
            _ => Self::Ticked,
        }
    }

    /// The change that puts this in a slot.
    pub fn at(self, slot: usize) -> Change {
        Change { slot: Slot(slot), to: self as u8 }
    }
}

/// The change that marks a fact; `None` for two items of one category.
pub fn marking(size: Size, fact: Fact) -> Option<Change> {
    let slot = size.slot(fact.subject, fact.object)?;
    Some(if fact.together { Mark::Yes.at(slot) } else { Mark::No.at(slot) })
}

/// The player's own marks, with their slots.
pub fn marked(size: Size, marks: &Marks) -> impl Iterator<Item = (usize, Fact)> {
    (size.cells().enumerate().filter(|&(slot, _)| Mark::of(marks[slot]) != Mark::Blank)).map(
        |(slot, (subject, object))| {
            (slot, Fact { subject, object, together: Mark::of(marks[slot]) == Mark::Yes })
        },
    )
}

/// Which marks are drawn for the player. They are worked out from the position and never stored.
#[derive(Clone, Copy, Debug)]
pub struct Automatic {
    /// The rest of the row and column of a yes.
    pub crosses: bool,
    /// If A is B, what is known of A holds of B.
    pub carrying: bool,
}

/// How a cell looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Blank,
    No,
    Yes,
    /// Blank, but in the row or column of a yes, with automatic crosses on.
    RuledOut,
    /// Blank, but a chain of yes marks joins its two items.
    CarriedYes,
    /// Blank, but a cross parts what its two items are joined to.
    CarriedNo,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::No => "no",
            Self::Yes => "yes",
            Self::RuledOut => "ruled out",
            Self::CarriedYes => "automatic yes",
            Self::CarriedNo => "automatic no",
        }
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Blank => '.',
            Self::No => 'x',
            Self::Yes => 'O',
            Self::RuledOut | Self::CarriedNo => '-',
            Self::CarriedYes => 'o',
        }
    }

    /// Whether it shows its two items as going together; `None` if it shows nothing.
    pub fn says(self) -> Option<bool> {
        (self != Self::Blank).then_some(matches!(self, Self::Yes | Self::CarriedYes))
    }
}

pub struct Position<'a> {
    pub puzzle: &'a Puzzle,
    pub marks: &'a Marks,
    size: Size,
    /// Each item's yes marks.
    yes: ByItem<ItemSet>,
    /// Each item with all that a chain of yes marks joins it to.
    group: ByItem<ItemSet>,
    /// The items that a cross parts from each item's group.
    crossed: ByItem<ItemSet>,
    /// The items that a cross, or a rival, parts from each item's group.
    apart: ByItem<ItemSet>,
    /// The items whose group holds two of one category.
    tangled: ItemSet,
}

impl<'a> Position<'a> {
    pub fn new(puzzle: &'a Puzzle, marks: &'a Marks) -> Self {
        let size = puzzle.size();
        let mut yes = ByItem::from_fn(|_| ItemSet::EMPTY);
        let mut no = yes;
        let mut group = ByItem::from_fn(ItemSet::of);
        for (_, Fact { subject: a, object: b, together }) in marked(size, marks) {
            let partners = if together { &mut yes } else { &mut no };
            partners[a] |= ItemSet::of(b);
            partners[b] |= ItemSet::of(a);
            if together {
                let joined = group[a] | group[b];
                joined.iter().for_each(|member| group[member] = joined);
            }
        }
        let rivals = ByItem::from_fn(|item| size.category(item.category()).without(item));
        let union = |items: ItemSet, of: &ByItem<ItemSet>| {
            items.iter().fold(ItemSet::EMPTY, |all, item| all | of[item])
        };
        let parted = |item, by| union(union(group[item], by), &group) - group[item];
        let crossed = ByItem::from_fn(|item| parted(item, &no));
        let apart = ByItem::from_fn(|item| crossed[item] | parted(item, &rivals));
        let is_tangled = |&item: &Item| !(union(group[item], &rivals) & group[item]).is_empty();
        let tangled = size.all().iter().filter(is_tangled).collect();
        Self { puzzle, marks, size, yes, group, crossed, apart, tangled }
    }

    /// The player's own mark.
    pub fn mark(&self, a: Item, b: Item) -> Mark {
        self.size.slot(a, b).map_or(Mark::Blank, |slot| Mark::of(self.marks[slot]))
    }

    pub fn state(&self, a: Item, b: Item, automatic: Automatic) -> State {
        // Carrying yes marks that are in conflict would fill the board with nonsense.
        let carries = automatic.carrying && !self.tangled.has(a) && !self.tangled.has(b);
        let parted = if automatic.crosses { &self.apart } else { &self.crossed };
        match self.mark(a, b) {
            Mark::Yes => State::Yes,
            Mark::No => State::No,
            _ if automatic.crosses && self.yes_in_line(a, b).is_some() => State::RuledOut,
            _ if carries && self.group[a].has(b) => State::CarriedYes,
            _ if carries && parted[a].has(b) => State::CarriedNo,
            _ => State::Blank,
        }
    }

    /// What the carried marks say.
    pub fn carried(&self, automatic: Automatic) -> impl Iterator<Item = Fact> {
        self.size.cells().filter_map(move |(a, b)| match self.state(a, b, automatic) {
            State::CarriedYes => Some(Fact::yes(a, b)),
            State::CarriedNo => Some(Fact::no(a, b)),
            _ => None,
        })
    }

    /// Another yes in the row or column of a cell.
    pub fn yes_in_line(&self, a: Item, b: Item) -> Option<Fact> {
        partner_in_line(&self.yes, a, b)
    }

    /// The same, where a chain of yes marks will do as well as one.
    pub fn chain_in_line(&self, a: Item, b: Item) -> Option<Fact> {
        partner_in_line(&self.group, a, b)
    }

    /// The items that a chain of yes marks joins to this one.
    pub fn partners(&self, item: Item) -> ItemSet {
        self.group[item].without(item)
    }

    /// Whether a mark cannot stand with the others, whatever the clues say.
    pub fn is_in_conflict(&self, a: Item, b: Item) -> bool {
        let group = self.group[a];
        match self.mark(a, b) {
            Mark::No => group.has(b),
            Mark::Yes if self.yes_in_line(a, b).is_some() => true,
            // Where two yes marks share a line, the rest of their chain is not to blame.
            Mark::Yes => {
                self.tangled.has(a) && !group.iter().any(|member| self.has_rivals(self.yes[member]))
            }
            Mark::Blank => false,
        }
    }

    pub fn conflicts(&self) -> Vec<Fact> {
        (marked(self.size, self.marks).map(|(_, fact)| fact))
            .filter(|fact| self.is_in_conflict(fact.subject, fact.object))
            .collect()
    }

    /// Two items of one category that a chain of yes marks has joined to `item`.
    pub fn joined_rivals(&self, item: Item) -> Option<ItemSet> {
        (0..self.size.categories).map(|at| self.group[item].within(at)).find(|set| set.len() > 1)
    }

    fn has_rivals(&self, items: ItemSet) -> bool {
        (0..self.size.categories).any(|category| items.within(category).len() > 1)
    }

    /// Whether the marks leave the clue no way to be true.
    pub fn contradicts(&self, clue: &Clue) -> bool {
        let joined = |a: Item, b| self.group[a].has(b);
        let parted = |a: Item, b| self.apart[a].has(b);
        let ranks = |item: Item| (self.size.category(ORDERED) - self.apart[item]).ranks();
        match *clue {
            Clue::Same(a, b) => parted(a, b),
            Clue::AllDifferent(ref items) => each_two(items).any(|(a, b)| joined(a, b)),
            Clue::Either(a, [b, c]) => joined(b, c) || (parted(a, b) && parted(a, c)),
            Clue::Pairs([a, b], [c, d]) => {
                let no_way = (parted(a, c) || parted(b, d)) && (parted(a, d) || parted(b, c));
                no_way || joined(a, b) || joined(c, d)
            }
            Clue::AtEnd(a) => ranks(a) & (1 | 1 << (self.size.items - 1)) == 0,
            Clue::Before(_, middle)
            | Clue::Offset(_, middle, _)
            | Clue::Distance(_, middle, _)
            | Clue::Between(_, middle, _) => {
                let room = (clue.links().filter(|link| link.to == middle))
                    .fold(ranks(middle), |room, link| room & link.reach(ranks(link.from)));
                room == 0 || each_two(&clue.items()).any(|(a, b)| joined(a, b))
            }
        }
    }

    pub fn contradicted_clues(&self) -> Vec<usize> {
        let clues = self.puzzle.clues();
        (0..clues.len()).filter(|&clue| self.contradicts(&clues[clue])).collect()
    }

    pub fn is_ticked(&self, clue: usize) -> bool {
        Tick::of(self.marks[self.size.clue_slot(clue)]) == Tick::Ticked
    }

    /// The summary: a row for each ordered item, then the matches that have no rank yet.
    pub fn rows(&self) -> Vec<ItemSet> {
        let unranked = self.size.all().iter().filter(|&item| {
            let group = self.group[item];
            group.len() > 1 && group.first() == Some(item) && item.category() != ORDERED
        });
        self.size.category(ORDERED).iter().chain(unranked).map(|item| self.group[item]).collect()
    }

    /// How many matches are made, and how many a full matching has.
    pub fn matches(&self) -> (usize, usize) {
        let leads = self.size.all().iter().filter(|&item| self.group[item].first() == Some(item));
        let sound = leads.map(|item| self.group[item]).filter(|&group| !self.has_rivals(group));
        (sound.map(|group| group.len() - 1).sum(), (self.size.categories - 1) * self.size.items)
    }

    /// The full matching that the yes marks make, if they make one.
    pub fn matching(&self) -> Option<Matching> {
        let (made, needed) = self.matches();
        let rank = |item| self.group[item].first().map_or(0, |first| first.index() as u8);
        (made == needed).then(|| ByItem::from_fn(rank))
    }
}

fn partner_in_line(partners: &ByItem<ItemSet>, a: Item, b: Item) -> Option<Fact> {
    [(a, b), (b, a)].into_iter().find_map(|(item, other)| {
        let partner = partners[item].within(other.category()).without(other).first()?;
        Some(Fact::yes(item, partner).upright())
    })
}
