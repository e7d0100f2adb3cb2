//! Themes: the items, pictures and phrases of generated puzzles.
//!
//! Codes name a theme, a category and an item by their places in the lists, so those lists are
//! only ever added to, at the end. Labels, pictures and phrases are free to change.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Category;
use super::item::{Item, ORDERED, Size};
use crate::puzzle::Rng;

const FILES: &[&str] = &[
    include_str!("../../../../content/logic/themes/street.json"),
    include_str!("../../../../content/logic/themes/race.json"),
    include_str!("../../../../content/logic/themes/train.json"),
    include_str!("../../../../content/logic/themes/tower.json"),
    include_str!("../../../../content/logic/themes/concert.json"),
    include_str!("../../../../content/logic/themes/harbour.json"),
    include_str!("../../../../content/logic/themes/garden.json"),
    include_str!("../../../../content/logic/themes/cafe.json"),
    include_str!("../../../../content/logic/themes/market.json"),
    include_str!("../../../../content/logic/themes/launch.json"),
    include_str!("../../../../content/logic/themes/library.json"),
    include_str!("../../../../content/logic/themes/parade.json"),
];

pub static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    FILES.iter().map(|file| serde_json::from_str(file).expect("a well-formed theme")).collect()
});

#[derive(Debug, Deserialize)]
pub struct Theme {
    pub title: String,
    /// Sets the scene.
    pub story: String,
    /// Says which way the order runs.
    pub direction: String,
    /// What the rows are, in the plural: "neighbours".
    pub people: String,
    pub order: OrderPhrases,
    /// The first is the ordered one. The second says who each row is, and every puzzle has it.
    pub categories: Vec<ThemeCategory>,
}

/// "The chef *lives* exactly two *houses* *to the left of* the pilot."
#[derive(Debug, Deserialize)]
pub struct OrderPhrases {
    pub verb: String,
    pub before: String,
    pub after: String,
    /// "to the left or right of".
    pub either_side: String,
    /// "next door to".
    pub beside: String,
    pub unit: String,
    /// The order is one of time, so a clue says "some time before" and not "somewhere".
    #[serde(default)]
    pub is_time: bool,
}

#[derive(Debug, Deserialize)]
pub struct ThemeCategory {
    pub name: String,
    #[serde(flatten)]
    pub phrases: Phrases,
    pub items: Vec<Entry>,
}

/// "*The dog owner* *does not drink* *tea*." In `subject` and `object`, `{}` is the item's label,
/// `{}s` its plural and `{}th` its ordinal.
#[derive(Debug, Deserialize)]
pub struct Phrases {
    pub subject: String,
    pub does: String,
    pub does_not: String,
    pub object: String,
}

/// A label, and the emoji that names its picture. The ordered items have none, and show as numbers.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Entry {
    Pictured(String, String),
    /// With the ending of its plural, where that is not "s".
    Irregular(String, String, String),
    Plain(String),
}

impl Entry {
    pub fn label(&self) -> &str {
        match self {
            Self::Pictured(label, _) | Self::Irregular(label, ..) | Self::Plain(label) => label,
        }
    }

    pub fn picture(&self) -> Option<&str> {
        match self {
            Self::Pictured(_, emoji) | Self::Irregular(_, emoji, _) => Some(emoji),
            Self::Plain(_) => None,
        }
    }

    /// What follows the label, where a phrase has `suffix` after its `{}`.
    pub fn ending(&self, suffix: &str) -> &str {
        match (suffix, self, self.label()) {
            ("s", Self::Irregular(.., ending), _) => ending,
            ("s", ..) => "s",
            ("th", _, "1") => "st",
            ("th", _, "2") => "nd",
            ("th", _, "3") => "rd",
            ("th", ..) => "th",
            _ => "",
        }
    }
}

/// The ids of a category and of the items taken from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pick {
    pub category: usize,
    pub items: Vec<usize>,
}

/// The part of a theme that one puzzle uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThemeSelection {
    theme: usize,
    picks: Vec<Pick>,
}

impl ThemeSelection {
    /// The theme's first `rows` ordered items, then `others`. `None` if an id is unknown.
    pub fn new(theme: usize, rows: usize, others: Vec<Pick>) -> Option<Self> {
        let mut picks = vec![Pick { category: ORDERED, items: (0..rows).collect() }];
        picks.extend(others);
        let categories = &THEMES.get(theme)?.categories;
        let exists = |pick: &Pick| {
            (categories.get(pick.category))
                .is_some_and(|category| pick.items.iter().all(|&id| id < category.items.len()))
        };
        picks.iter().all(exists).then_some(Self { theme, picks })
    }

    /// Items are listed in alphabetical order, so that they are easy to find and give nothing away.
    pub fn random(size: Size, themes: usize, rng: &mut Rng) -> Option<Self> {
        let theme = rng.below(themes);
        let categories = &THEMES[theme].categories;
        let mut chosen: Vec<usize> = (1..categories.len()).collect();
        rng.shuffle(&mut chosen[1..]);
        let picks = chosen.into_iter().take(size.categories - 1).map(|category| {
            let entries = &categories[category].items;
            let mut items: Vec<usize> = (0..entries.len()).collect();
            rng.shuffle(&mut items);
            items.truncate(size.items);
            items.sort_by_key(|&id| entries[id].label());
            Pick { category, items }
        });
        Self::new(theme, size.items, picks.collect())
    }

    /// The selection that has exactly these names and labels, if there is one.
    pub fn recognise(categories: &[Category]) -> Option<Self> {
        THEMES.iter().enumerate().find_map(|(id, theme)| {
            let pick = |wanted: &Category| {
                let category = theme.categories.iter().position(|each| each.name == wanted.name)?;
                let entries = &theme.categories[category].items;
                let id = |label: &String| entries.iter().position(|entry| entry.label() == label);
                Some(Pick { category, items: wanted.items.iter().map(id).collect::<Option<_>>()? })
            };
            let others = categories[1..].iter().map(pick).collect::<Option<_>>()?;
            Self::new(id, categories[0].items.len(), others)
                .filter(|selection| selection.categories() == categories)
        })
    }

    pub fn theme_id(&self) -> usize {
        self.theme
    }

    pub fn theme(&self) -> &'static Theme {
        &THEMES[self.theme]
    }

    pub fn picks(&self) -> &[Pick] {
        &self.picks
    }

    pub fn category(&self, category: usize) -> &'static ThemeCategory {
        &self.theme().categories[self.picks[category].category]
    }

    pub fn entry(&self, item: Item) -> &'static Entry {
        &self.category(item.category()).items[self.picks[item.category()].items[item.index()]]
    }

    pub fn categories(&self) -> Vec<Category> {
        (self.picks.iter())
            .map(|pick| {
                let ThemeCategory { name, items, .. } = &self.theme().categories[pick.category];
                let items = pick.items.iter().map(|&id| items[id].label().to_owned()).collect();
                Category { name: name.clone(), items }
            })
            .collect()
    }
}
