//! A deduction as data: what follows, why, and the marks that it rests on.

use crate::games::logic::model::clue::Link;
use crate::games::logic::model::item::{Fact, Item, ItemSet, ORDERED, Size};
use crate::puzzle::hint::{TRIAL_SLUG, Technique};

pub const READING: Technique = Technique { slug: "reading", name: "Reading a clue" };
pub const LAST_CELL: Technique = Technique { slug: "last-cell", name: "The last cell" };
pub const CARRYING: Technique = Technique { slug: "carrying", name: "Carrying a mark" };
pub const BOUNDS: Technique = Technique { slug: "order", name: "Room in the order" };
pub const EITHER_OR: Technique = Technique { slug: "either-or", name: "One or the other" };
pub const NO_PARTNER: Technique =
    Technique { slug: "nothing-in-common", name: "Nothing in common" };
pub const TWO_FOR_TWO: Technique = Technique { slug: "two-for-two", name: "Two for two" };
pub const TRIAL: Technique = Technique { slug: TRIAL_SLUG, name: "A trial" };

/// Clues are given by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Reading {
        clue: usize,
    },
    LastCell {
        item: Item,
        category: usize,
    },
    CarryYes {
        item: Item,
        partner: Item,
        third: Item,
    },
    CarryNo {
        item: Item,
        partner: Item,
    },
    Bounds {
        clue: usize,
        link: Link,
    },
    /// One of a clue's two ways is ruled out.
    OtherWay {
        clue: usize,
        ruled_out: Fact,
    },
    /// `item` is one of the two options, and `outsider` is neither.
    NeitherOption {
        clue: usize,
        outsider: Item,
        options: [Item; 2],
    },
    /// The clue names every row once, and `item` is none of `others`.
    RollCall {
        clue: usize,
        item: Item,
        others: ItemSet,
    },
    /// `item` has only these options in one category, and `other` has none of them.
    NoPartner {
        item: Item,
        other: Item,
        category: usize,
        options: ItemSet,
    },
    TwoForTwo {
        items: [Item; 2],
        category: usize,
        options: ItemSet,
    },
}

impl Why {
    pub fn technique(self) -> &'static Technique {
        match self {
            Self::Reading { .. } => &READING,
            Self::LastCell { .. } => &LAST_CELL,
            Self::CarryYes { .. } | Self::CarryNo { .. } => &CARRYING,
            Self::Bounds { .. } => &BOUNDS,
            Self::OtherWay { .. } | Self::NeitherOption { .. } | Self::RollCall { .. } => {
                &EITHER_OR
            }
            Self::NoPartner { .. } => &NO_PARTNER,
            Self::TwoForTwo { .. } => &TWO_FOR_TWO,
        }
    }

    pub fn is_carrying(self) -> bool {
        self.technique() == &CARRYING
    }

    pub fn clue(self) -> Option<usize> {
        match self {
            Self::Reading { clue }
            | Self::Bounds { clue, .. }
            | Self::OtherWay { clue, .. }
            | Self::NeitherOption { clue, .. }
            | Self::RollCall { clue, .. } => Some(clue),
            _ => None,
        }
    }

    /// The marks from which `fact` follows. That rivals differ needs no mark, and is left out.
    pub fn premises(self, fact: Fact, size: Size) -> Vec<Fact> {
        let none_of = |item, others: ItemSet| others.iter().map(move |other| Fact::no(item, other));
        let mut premises: Vec<Fact> = match self {
            Self::Reading { .. } => Vec::new(),
            Self::LastCell { item, category } => {
                none_of(item, size.category(category).without(fact.object)).collect()
            }
            Self::CarryYes { item, partner, .. } | Self::CarryNo { item, partner } => {
                vec![Fact::yes(item, partner), Fact { subject: partner, ..fact }]
            }
            Self::Bounds { link, .. } => {
                let needed = link.reversed().reach(ItemSet::of(fact.object).ranks());
                none_of(link.from, ItemSet::from_ranks(needed) & size.category(ORDERED)).collect()
            }
            Self::OtherWay { ruled_out, .. } => vec![ruled_out],
            Self::NeitherOption { outsider, options, .. } => {
                options.map(|option| Fact::no(outsider, option)).to_vec()
            }
            Self::RollCall { item, others, .. } => none_of(item, others).collect(),
            Self::NoPartner { item, other, category, options } => {
                none_of(item, size.category(category) - options)
                    .chain(none_of(other, options))
                    .collect()
            }
            Self::TwoForTwo { items: [a, b], category, options } => {
                let rest = size.category(category) - options;
                let apart = [Fact::no(a, b), Fact::no(fact.subject, a), Fact::no(fact.subject, b)];
                none_of(a, rest).chain(none_of(b, rest)).chain(apart).collect()
            }
        };
        premises.retain(|premise| !premise.subject.is_rival_of(premise.object));
        premises
    }
}

/// One mark, and why it follows.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub why: Why,
    pub fact: Fact,
}

/// The marks that follow for one reason: what one hint tells.
#[derive(Clone, Debug)]
pub struct Inference {
    pub why: Why,
    pub facts: Vec<Fact>,
}

impl Inference {
    /// Gathers neighbouring findings that share a reason.
    pub fn gather(findings: &[Finding]) -> impl Iterator<Item = Self> {
        findings.chunk_by(|a, b| a.why == b.why).map(|run| {
            let mut facts: Vec<Fact> = Vec::new();
            for Finding { fact, .. } in run {
                if !facts.contains(fact) && !facts.contains(&fact.turned()) {
                    facts.push(*fact);
                }
            }
            Self { why: run[0].why, facts }
        })
    }

    pub fn premises(&self, size: Size) -> Vec<Fact> {
        let mut premises = Vec::new();
        for premise in self.facts.iter().flat_map(|&fact| self.why.premises(fact, size)) {
            if !premises.contains(&premise) {
                premises.push(premise);
            }
        }
        premises
    }
}
