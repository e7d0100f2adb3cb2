//! An unchecked set-up, and the puzzle that it becomes.

use serde::{Deserialize, Serialize};

use super::clue::{Clue, Kind, each_two};
use super::item::{Item, MAX_SIDE, Size};
use super::theme::Cast;
use crate::puzzle::words::{self, quoted};

pub const MAX_CLUES: usize = 120;
pub const MAX_CLUE_ITEMS: usize = 12;
pub const MAX_NAME_CHARS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Category {
    pub name: String,
    pub items: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClueSetup {
    pub kind: Kind,
    /// Each is `category:label`, or a label that only one category has.
    pub items: Vec<String>,
    pub n: Option<i64>,
}

/// A puzzle as someone wrote it. `Puzzle::new` is the only way on from here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub categories: Vec<Category>,
    pub clues: Vec<ClueSetup>,
}

impl Setup {
    /// The clues' items must be among the categories'.
    pub fn of(categories: Vec<Category>, clues: &[Clue]) -> Self {
        let reference = |item: Item| {
            let category = &categories[item.category()];
            format!("{}:{}", category.name, category.items[item.index()])
        };
        let clues = (clues.iter())
            .map(|clue| ClueSetup {
                kind: clue.kind(),
                items: clue.items().into_iter().map(reference).collect(),
                n: clue.n().map(i64::from),
            })
            .collect();
        Self { categories, clues }
    }
}

/// Why a set-up is no puzzle. Categories and clues are numbered from 1.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("A puzzle has 2 to {MAX_SIDE} categories, but this one has {0}.")]
    CategoryCount(usize),
    #[error("A puzzle has at most {MAX_CLUES} clues, but this one has {0}.")]
    ClueCount(usize),
    #[error("Category {0} {1}.")]
    Category(usize, CategoryFlaw),
    #[error("Clue {0} {1}.")]
    Clue(usize, ClueFlaw),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CategoryFlaw {
    #[error("needs 2 to {MAX_SIDE} items, but has {0}")]
    ItemCount(usize),
    #[error("has {}, but the first has {first}. All need the same number", words::count(*.found, "item"))]
    Uneven { found: usize, first: usize },
    #[error("has a blank name or item")]
    Blank,
    #[error("has {}, which is longer than {MAX_NAME_CHARS} characters", quoted(.0))]
    TooLong(String),
    #[error("has a control character in {}", quoted(.0))]
    Control(String),
    #[error("has a colon in its name, {}. Clues use the colon to part category from item", quoted(.0))]
    Colon(String),
    #[error("is called {}, and so is an earlier one", quoted(.0))]
    NameTaken(String),
    #[error("has the item {} twice", quoted(.0))]
    ItemTwice(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClueFlaw {
    #[error("has {}, but “{}” takes {}", words::count(*.1, "item"), .0.name(), arity_in_words(*.0))]
    ItemCount(Kind, usize),
    #[error("names the unknown item {}. {advice}", quoted(.item))]
    UnknownItem { item: String, advice: String },
    #[error("names {}, which is in more than one category. Write it as category:item", quoted(.0))]
    Ambiguous(String),
    #[error("names {} twice", quoted(.0))]
    ItemTwice(String),
    #[error("needs “n”, the number of places between its items' ranks")]
    NoN,
    #[error("has “n” of {found}, but it must be from {least} to {}", MAX_SIDE - 1)]
    BadN { found: i64, least: i64 },
}

fn arity_in_words(kind: Kind) -> String {
    kind.arity().map_or(format!("2 to {MAX_CLUE_ITEMS}"), |arity| arity.to_string())
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    categories: Vec<Category>,
    clues: Vec<Clue>,
    cast: Option<Cast>,
}

impl Puzzle {
    pub fn new(setup: &Setup) -> Result<Self, Flaw> {
        if !(2..=MAX_SIDE).contains(&setup.categories.len()) {
            return Err(Flaw::CategoryCount(setup.categories.len()));
        }
        if setup.clues.len() > MAX_CLUES {
            return Err(Flaw::ClueCount(setup.clues.len()));
        }
        let mut categories = Vec::new();
        for (number, category) in (1..).zip(&setup.categories) {
            let checked = checked_category(category, &categories);
            categories.push(checked.map_err(|flaw| Flaw::Category(number, flaw))?);
        }
        let mut puzzle = Self { cast: Cast::recognise(&categories), categories, clues: Vec::new() };
        for (number, clue) in (1..).zip(&setup.clues) {
            let checked = puzzle.checked_clue(clue).map_err(|flaw| Flaw::Clue(number, flaw))?;
            puzzle.clues.push(checked);
        }
        Ok(puzzle)
    }

    pub fn setup(&self) -> Setup {
        Setup::of(self.categories.clone(), &self.clues)
    }

    pub fn size(&self) -> Size {
        Size { categories: self.categories.len(), items: self.categories[0].items.len() }
    }

    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Its theme and its pick of that theme's items; `None` if the labels are an author's own.
    pub fn cast(&self) -> Option<&Cast> {
        self.cast.as_ref()
    }

    pub fn category_name(&self, category: usize) -> &str {
        &self.categories[category].name
    }

    pub fn label(&self, item: Item) -> &str {
        &self.categories[item.category()].items[item.index()]
    }

    /// The emoji that names the item's picture.
    pub fn picture(&self, item: Item) -> Option<&'static str> {
        self.cast.as_ref()?.entry(item).picture()
    }

    fn checked_clue(&self, clue: &ClueSetup) -> Result<Clue, ClueFlaw> {
        let wrong_count = ClueFlaw::ItemCount(clue.kind, clue.items.len());
        if clue.items.len() > MAX_CLUE_ITEMS {
            return Err(wrong_count);
        }
        let mut items: Vec<Item> =
            clue.items.iter().map(|text| self.find(text)).collect::<Result<_, _>>()?;
        if let Some((twice, _)) = each_two(&items).find(|(a, b)| a == b) {
            return Err(ClueFlaw::ItemTwice(self.label(twice).to_owned()));
        }
        let n = if clue.kind.takes_n() { clue.n.ok_or(ClueFlaw::NoN)? } else { 0 };
        let most = MAX_SIDE as i64 - 1;
        let least = if clue.kind == Kind::Offset { -most } else { 0 };
        if !(least..=most).contains(&n) {
            return Err(ClueFlaw::BadN { found: n, least });
        }
        if n < 0 {
            items.reverse();
        }
        Clue::new(clue.kind, &items, n.unsigned_abs() as u8).ok_or(wrong_count)
    }

    fn find(&self, reference: &str) -> Result<Item, ClueFlaw> {
        let size = self.size();
        let category = reference.split_once(':').and_then(|(name, label)| {
            let named = |category: &Category| key(&category.name) == key(name);
            Some((self.categories.iter().position(named)?, label))
        });
        let (among, label) = match category {
            Some((category, label)) => (size.category(category), key(label)),
            None => (size.all(), key(reference)),
        };
        let mut found = among.iter().filter(|&item| key(self.label(item)) == label);
        match (found.next(), found.next()) {
            (Some(item), None) => Ok(item),
            (Some(_), Some(_)) => Err(ClueFlaw::Ambiguous(reference.to_owned())),
            (None, _) => {
                let advice = match category {
                    Some((category, _)) => {
                        let Category { name, items } = &self.categories[category];
                        format!("The items of {name} are {}", words::list(items))
                    }
                    None => {
                        let names = words::list(self.categories.iter().map(|each| &each.name));
                        format!("Write it as category:item; the categories are {names}")
                    }
                };
                Err(ClueFlaw::UnknownItem { item: reference.to_owned(), advice })
            }
        }
    }
}

/// What two spellings of one name share: letter case and spacing do not count.
pub fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn checked_category(category: &Category, earlier: &[Category]) -> Result<Category, CategoryFlaw> {
    let found = category.items.len();
    if !(2..=MAX_SIDE).contains(&found) {
        return Err(CategoryFlaw::ItemCount(found));
    }
    if let Some(first) = earlier.first().filter(|first| first.items.len() != found) {
        return Err(CategoryFlaw::Uneven { found, first: first.items.len() });
    }
    let name = checked_name(&category.name)?;
    if name.contains(':') {
        return Err(CategoryFlaw::Colon(name));
    }
    if earlier.iter().any(|other| key(&other.name) == key(&name)) {
        return Err(CategoryFlaw::NameTaken(name));
    }
    let mut items: Vec<String> = Vec::new();
    for item in &category.items {
        let item = checked_name(item)?;
        if items.iter().any(|other| key(other) == key(&item)) {
            return Err(CategoryFlaw::ItemTwice(item));
        }
        items.push(item);
    }
    Ok(Category { name, items })
}

fn checked_name(name: &str) -> Result<String, CategoryFlaw> {
    // These reorder or break the text around them, so one label could disguise a whole clue.
    let overrides_direction = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name = name.trim().to_owned();
    if name.is_empty() {
        Err(CategoryFlaw::Blank)
    } else if name.chars().nth(MAX_NAME_CHARS).is_some() {
        Err(CategoryFlaw::TooLong(name))
    } else if name.chars().any(|c| c.is_control() || overrides_direction(c)) {
        Err(CategoryFlaw::Control(name.replace(overrides_direction, "\u{fffd}")))
    } else {
        Ok(name)
    }
}
