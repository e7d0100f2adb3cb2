//! The nine types of clue, and when each holds.

use serde::{Deserialize, Serialize};

use super::item::{Item, Matching};

/// Codes store a kind as its place in this list, so the list is only ever added to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Same,
    AllDifferent,
    Either,
    Pairs,
    Before,
    Offset,
    Distance,
    AtEnd,
    Between,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Same,
        Self::AllDifferent,
        Self::Either,
        Self::Pairs,
        Self::Before,
        Self::Offset,
        Self::Distance,
        Self::AtEnd,
        Self::Between,
    ];

    /// Its `type` in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::AllDifferent => "all_different",
            Self::Either => "either",
            Self::Pairs => "pairs",
            Self::Before => "before",
            Self::Offset => "offset",
            Self::Distance => "distance",
            Self::AtEnd => "at_end",
            Self::Between => "between",
        }
    }

    /// Reads a `type`, whatever its letter case, with spaces or hyphens for underscores.
    pub fn named(text: &str) -> Option<Self> {
        let name = super::key(text).replace([' ', '-'], "_");
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// How many items it takes; `None` for two or more.
    pub fn arity(self) -> Option<usize> {
        match self {
            Self::AllDifferent => None,
            Self::AtEnd => Some(1),
            Self::Same | Self::Before | Self::Offset | Self::Distance => Some(2),
            Self::Either | Self::Between => Some(3),
            Self::Pairs => Some(4),
        }
    }

    pub fn takes_n(self) -> bool {
        matches!(self, Self::Offset | Self::Distance)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Same(Item, Item),
    AllDifferent(Vec<Item>),
    /// The item goes with exactly one of the two.
    Either(Item, [Item; 2]),
    /// Two different rows, each named once on either side.
    Pairs([Item; 2], [Item; 2]),
    Before(Item, Item),
    /// The second comes this many places, at least one, after the first.
    Offset(Item, Item, u8),
    Distance(Item, Item, u8),
    AtEnd(Item),
    Between(Item, Item, Item),
}

impl Clue {
    /// `None` if the kind takes another number of items.
    pub fn new(kind: Kind, items: &[Item], n: u8) -> Option<Self> {
        Some(match (kind, items) {
            (Kind::Same, &[a, b]) => Self::Same(a, b),
            (Kind::Offset | Kind::Distance, &[a, b]) if n == 0 => Self::Same(a, b),
            (Kind::AllDifferent, [_, _, ..]) => Self::AllDifferent(items.to_vec()),
            (Kind::Either, &[a, b, c]) => Self::Either(a, [b, c]),
            (Kind::Pairs, &[a, b, c, d]) => Self::Pairs([a, b], [c, d]),
            (Kind::Before, &[a, b]) => Self::Before(a, b),
            (Kind::Offset, &[a, b]) => Self::Offset(a, b, n),
            (Kind::Distance, &[a, b]) => Self::Distance(a, b, n),
            (Kind::AtEnd, &[a]) => Self::AtEnd(a),
            (Kind::Between, &[a, b, c]) => Self::Between(a, b, c),
            _ => return None,
        })
    }

    /// How many times as much work as the simplest clue it is for a solver.
    pub fn pairs_compared(&self) -> u64 {
        match self {
            Self::AllDifferent(items) => (items.len() * (items.len() - 1) / 2) as u64,
            Self::Pairs(..) => 4,
            Self::Between(..) => 3,
            _ => 1,
        }
    }

    pub fn is_of_order(&self) -> bool {
        matches!(self, Self::AtEnd(_)) || self.links().next().is_some()
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Same(..) => Kind::Same,
            Self::AllDifferent(_) => Kind::AllDifferent,
            Self::Either(..) => Kind::Either,
            Self::Pairs(..) => Kind::Pairs,
            Self::Before(..) => Kind::Before,
            Self::Offset(..) => Kind::Offset,
            Self::Distance(..) => Kind::Distance,
            Self::AtEnd(_) => Kind::AtEnd,
            Self::Between(..) => Kind::Between,
        }
    }

    pub fn items(&self) -> Vec<Item> {
        match *self {
            Self::AllDifferent(ref items) => items.clone(),
            Self::AtEnd(a) => vec![a],
            Self::Same(a, b) | Self::Before(a, b) => vec![a, b],
            Self::Offset(a, b, _) | Self::Distance(a, b, _) => vec![a, b],
            Self::Either(a, [b, c]) | Self::Between(a, b, c) => vec![a, b, c],
            Self::Pairs([a, b], [c, d]) => vec![a, b, c, d],
        }
    }

    pub fn n(&self) -> Option<u8> {
        match *self {
            Self::Offset(_, _, n) | Self::Distance(_, _, n) => Some(n),
            _ => None,
        }
    }

    /// The definition of each clue, for a puzzle with `rows` items in a category.
    pub fn holds(&self, rank: &Matching, rows: usize) -> bool {
        match *self {
            Self::Same(a, b) => rank[a] == rank[b],
            Self::AllDifferent(ref items) => each_two(items).all(|(a, b)| rank[a] != rank[b]),
            Self::Either(a, [b, c]) => (rank[a] == rank[b]) != (rank[a] == rank[c]),
            Self::Pairs([a, b], [c, d]) => {
                let (a, b, c, d) = (rank[a], rank[b], rank[c], rank[d]);
                a != b && ((a, b) == (c, d) || (a, b) == (d, c))
            }
            Self::Before(a, b) => rank[a] < rank[b],
            Self::Offset(a, b, n) => rank[a] + n == rank[b],
            Self::Distance(a, b, n) => rank[a].abs_diff(rank[b]) == n,
            Self::AtEnd(a) => rank[a] == 0 || usize::from(rank[a]) == rows - 1,
            Self::Between(a, b, c) => rank[a] < rank[b] && rank[b] < rank[c],
        }
    }

    /// What an order clue says, two items at a time and from both sides.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let link = |from, to, way| Some(Link { from, to, way });
        let forwards = match *self {
            Self::Before(a, b) => [link(a, b, Way::Later), None],
            Self::Offset(a, b, n) => [link(a, b, Way::LaterBy(n)), None],
            Self::Distance(a, b, n) => [link(a, b, Way::ApartBy(n)), None],
            Self::Between(a, b, c) => [link(a, b, Way::Later), link(b, c, Way::Later)],
            _ => [None, None],
        };
        forwards.into_iter().flatten().flat_map(|link| [link.reversed(), link])
    }
}

pub fn each_two(items: &[Item]) -> impl Iterator<Item = (Item, Item)> {
    (items.iter().enumerate()).flat_map(|(at, &a)| items[at + 1..].iter().map(move |&b| (a, b)))
}

/// Where `to` stands, seen from `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Item,
    pub to: Item,
    way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Later,
    Earlier,
    LaterBy(u8),
    EarlierBy(u8),
    ApartBy(u8),
}

impl Link {
    pub fn reversed(self) -> Self {
        let way = match self.way {
            Way::Later => Way::Earlier,
            Way::Earlier => Way::Later,
            Way::LaterBy(n) => Way::EarlierBy(n),
            Way::EarlierBy(n) => Way::LaterBy(n),
            Way::ApartBy(n) => Way::ApartBy(n),
        };
        Self { from: self.to, to: self.from, way }
    }

    /// The ranks that `to` may have if `from` has one of `ranks`, a bit for each. Some may lie past
    /// the last rank.
    pub fn reach(self, ranks: u8) -> u8 {
        match self.way {
            _ if ranks == 0 => 0,
            Way::Later => 0xFE << ranks.trailing_zeros(),
            Way::Earlier => (1 << ranks.ilog2()) - 1,
            Way::LaterBy(n) => ranks << n,
            Way::EarlierBy(n) => ranks >> n,
            Way::ApartBy(n) => ranks << n | ranks >> n,
        }
    }
}
