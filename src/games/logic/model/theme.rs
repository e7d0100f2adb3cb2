//! Themes: the items, pictures and phrases of generated puzzles.
//!
//! Codes name a theme, a category and an item by their places in the lists, so those lists are
//! only ever added to, at the end. A released theme's words do not change either.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Category;
use super::item::{Item, MAX_SIDE, ORDERED, Size};
use crate::puzzle::Rng;

macro_rules! files {
    ($($name:ident)*) => {
        &[$(include_str!(concat!("../../../../content/logic/themes/", stringify!($name), ".json"))),*]
    };
}

const FILES: &[&str] = files!(
    street race train tower concert harbour garden cafe market launch library parade
    fete auction manor regatta band overdue snails holiday wizards bakeoff moon pirates
    panto fishing inventors hotel birthday spies jumble mountain wedding diner gallery sleeper
);

/// The place in a theme of the category that says who each row is.
const WHO: usize = 1;
/// The place in its category of the item that a mystery asks about.
const ASKED: usize = 0;

pub static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    FILES.iter().map(|file| serde_json::from_str(file).expect("a well-formed theme")).collect()
});

#[derive(Debug, Deserialize)]
pub struct Theme {
    pub title: String,
    /// Sets the scene.
    pub story: String,
    /// Says which way the order runs, where a scale does not make that plain.
    pub direction: Option<String>,
    /// What the rows are, in the plural: "neighbours".
    pub people: String,
    #[serde(flatten)]
    pub order: Order,
    /// The first is the ordered one. The second says who each row is, and every puzzle has it.
    pub categories: Vec<ThemeCategory>,
}

#[derive(Debug, Deserialize)]
pub enum Order {
    /// Numbered places, with one sentence for each kind of clue. No new puzzle gets such a theme.
    #[serde(rename = "order")]
    Places(OrderPhrases),
    #[serde(rename = "scale")]
    Scale(Scale),
}

/// An order of evenly spaced amounts, such as prices, times or months.
#[derive(Debug, Deserialize)]
pub struct Scale {
    /// The latest edition of content/logic/sentences.txt that the theme uses.
    pub edition: usize,
    /// The singular of the theme's `people`.
    pub person: String,
    /// Each way to say earlier on the scale and later: "paid {} less than", "paid {} more than".
    pub comparisons: Vec<[String; 2]>,
    /// The amount of one step, two steps and so on.
    gaps: [String; MAX_SIDE - 1],
    /// "paid either the least or the most".
    pub at_end: String,
    /// The words that may be typed after an amount's number.
    pub units: Vec<String>,
}

impl Scale {
    pub fn gap(&self, steps: u8) -> &str {
        &self.gaps[usize::from(steps) - 1]
    }
}

/// A story about the first item of a category, and the question of who goes with that item.
#[derive(Debug, Deserialize, PartialEq)]
pub struct Mystery {
    pub story: String,
    pub question: String,
    /// `{}` is the name.
    pub answer: String,
}

impl Theme {
    pub fn scale(&self) -> Option<&Scale> {
        if let Order::Scale(scale) = &self.order { Some(scale) } else { None }
    }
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
    pub mystery: Option<Mystery>,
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

/// A label, and the emoji that names its picture. The ordered items have none, and show as text.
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

    /// A part of any theme that has a scale.
    pub fn any(size: Size, rng: &mut Rng) -> Option<Self> {
        let themes: Vec<usize> =
            (0..THEMES.len()).filter(|&theme| THEMES[theme].scale().is_some()).collect();
        Self::random(size, rng.pick(&themes), rng)
    }

    /// Items are listed in alphabetical order, so that they are easy to find and give nothing away.
    pub fn random(size: Size, theme: usize, rng: &mut Rng) -> Option<Self> {
        let categories = &THEMES[theme].categories;
        let mut chosen: Vec<usize> = (1..categories.len()).collect();
        rng.shuffle(&mut chosen[1..]);
        let picks =
            chosen.into_iter().take(size.categories - 1).enumerate().map(|(at, category)| {
                let entries = &categories[category].items;
                let mut items: Vec<usize> = (0..entries.len()).collect();
                // The category after the names keeps the item that its mystery asks about.
                rng.shuffle(&mut items[usize::from(at == 1)..]);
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

    /// The first mystery whose item is here, with that item and the category of the names.
    pub fn mystery(&self) -> Option<(&'static Mystery, Item, usize)> {
        let names = self.picks.iter().position(|pick| pick.category == WHO)?;
        self.picks.iter().enumerate().find_map(|(at, pick)| {
            let index = pick.items.iter().position(|&id| id == ASKED)?;
            Some((self.category(at).mystery.as_ref()?, Item::new(at, index), names))
        })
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
