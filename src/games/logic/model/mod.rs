//! An unchecked set-up, and the puzzle that it becomes.

pub mod clue;
pub mod item;
pub mod own_words;
pub mod position;
mod setup;
pub mod theme;

use std::collections::{HashMap, HashSet};

use crate::puzzle::words::{self, quoted};
use clue::{Clue, Kind, each_two};
use item::{Item, ItemSet, MAX_SIDE, Size};
use own_words::OwnWords;
pub use own_words::{MAX_SENTENCE_CHARS, MAX_STORY_CHARS};
pub use setup::{Category, ClueSetup, Setup};
use theme::ThemeSelection;

pub const MAX_CLUES: usize = 120;
pub const MAX_CLUE_ITEMS: usize = 12;
pub const MAX_NAME_CHARS: usize = 60;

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
    selection: Option<ThemeSelection>,
    /// The items whose label another category has too.
    namesakes: ItemSet,
    /// What sentences call each item, by category and index. A page has thousands of mentions.
    names: Vec<Vec<String>>,
    own_words: OwnWords,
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
        let mut index = ItemIndex::new(&categories);
        let clues = (1..).zip(&setup.clues).map(|(number, clue)| {
            checked_clue(clue, &mut index).map_err(|flaw| Flaw::Clue(number, flaw))
        });
        let clues = clues.collect::<Result<_, _>>()?;
        let (selection, namesakes) = (ThemeSelection::recognise(&categories), index.namesakes());
        // A theme's phrases tell its namesakes apart.
        let names =
            names(&categories, if selection.is_some() { ItemSet::EMPTY } else { namesakes });
        Ok(Self { categories, clues, selection, namesakes, names, own_words: OwnWords::of(setup) })
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::of(self.categories.clone(), &self.clues);
        for (index, clue) in setup.clues.iter_mut().enumerate() {
            clue.text = self.own_sentence(index).map(str::to_owned);
        }
        Setup { story: self.own_story().to_owned(), ..setup }
    }

    pub fn size(&self) -> Size {
        size_of(&self.categories)
    }

    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Its theme and its pick of that theme's items; `None` if the labels are an author's own.
    pub fn theme_selection(&self) -> Option<&ThemeSelection> {
        self.selection.as_ref()
    }

    pub fn category_name(&self, category: usize) -> &str {
        &self.categories[category].name
    }

    /// What one of a category's items is called. An author may head a list “Bakers”, which will not do after “one”.
    pub fn category_noun(&self, category: usize) -> &str {
        let name = self.category_name(category);
        if name.ends_with('s') && !name.ends_with("ss") { "choice" } else { name }
    }

    pub fn label(&self, item: Item) -> &str {
        &self.categories[item.category()].items[item.index()]
    }

    /// "dog", "house 3": the label, after its category where it would not be clear alone.
    pub fn name(&self, item: Item) -> &str {
        &self.names[item.category()][item.index()]
    }

    /// The same puzzle, with `reword` applied to each item's label and name.
    pub(super) fn reworded(&self, reword: impl Fn(Item, &str) -> String) -> Self {
        let mut puzzle = self.clone();
        for item in self.size().all().iter() {
            let (category, index) = (item.category(), item.index());
            puzzle.categories[category].items[index] = reword(item, self.label(item));
            puzzle.names[category][index] = reword(item, self.name(item));
        }
        puzzle
    }

    pub fn has_namesake(&self, item: Item) -> bool {
        self.namesakes.has(item)
    }

    /// The emoji that names the item's picture.
    pub fn picture(&self, item: Item) -> Option<&'static str> {
        self.selection.as_ref()?.entry(item).picture()
    }
}

/// A label such as “fish and chips” goes in quotes, or a sentence would read it as two items.
pub fn as_one(label: &str) -> String {
    let is_list = [", ", "; ", " and ", " or "].iter().any(|joint| label.contains(joint));
    if is_list { format!("“{label}”") } else { label.to_owned() }
}

fn names(categories: &[Category], ambiguous: ItemSet) -> Vec<Vec<String>> {
    let name = |item: Item| {
        let category = &categories[item.category()];
        let label = &category.items[item.index()];
        if ambiguous.has(item) || label.chars().all(|c| c.is_ascii_digit()) {
            format!("{} {}", category.name, as_one(label))
        } else {
            as_one(label)
        }
    };
    let size = size_of(categories);
    (0..size.categories).map(|at| size.category(at).iter().map(name).collect()).collect()
}

fn size_of(categories: &[Category]) -> Size {
    Size { categories: categories.len(), items: categories[0].items.len() }
}

/// Finds the items that clues refer to. `key` is slow on long labels, so none is made twice.
struct ItemIndex<'a> {
    categories: &'a [Category],
    name_keys: Vec<String>,
    items_by_key: HashMap<String, ItemSet>,
    found: HashMap<&'a str, Item>,
}

impl<'a> ItemIndex<'a> {
    fn new(categories: &'a [Category]) -> Self {
        let mut items_by_key: HashMap<String, ItemSet> = HashMap::new();
        for item in size_of(categories).all().iter() {
            let label = &categories[item.category()].items[item.index()];
            *items_by_key.entry(key(label)).or_default() |= ItemSet::of(item);
        }
        let name_keys = categories.iter().map(|category| key(&category.name)).collect();
        Self { categories, name_keys, items_by_key, found: HashMap::new() }
    }

    fn namesakes(&self) -> ItemSet {
        let shared = self.items_by_key.values().filter(|items| items.len() > 1);
        shared.flat_map(|items| items.iter()).collect()
    }

    fn find(&mut self, reference: &'a str) -> Result<Item, ClueFlaw> {
        if let Some(&item) = self.found.get(reference) {
            return Ok(item);
        }
        let in_category = reference.split_once(':').and_then(|(name, label)| {
            let name = key(name);
            Some((self.name_keys.iter().position(|known| *known == name)?, label))
        });
        let labelled = |label| self.items_by_key.get(&key(label)).copied().unwrap_or_default();
        let items = match in_category {
            Some((category, label)) => labelled(label).within(category),
            None => labelled(reference),
        };
        if items.is_empty() {
            let advice = self.advice(in_category.map(|(category, _)| category));
            return Err(ClueFlaw::UnknownItem { item: reference.to_owned(), advice });
        }
        let item = items.only().ok_or_else(|| ClueFlaw::Ambiguous(reference.to_owned()))?;
        self.found.insert(reference, item);
        Ok(item)
    }

    fn advice(&self, category: Option<usize>) -> String {
        match category.map(|category| &self.categories[category]) {
            Some(Category { name, items }) => {
                format!("The items of {name} are {}", words::list(items))
            }
            None => {
                let names = words::list(self.categories.iter().map(|each| &each.name));
                format!("Write it as category:item; the categories are {names}")
            }
        }
    }
}

fn checked_clue<'a>(clue: &'a ClueSetup, index: &mut ItemIndex<'a>) -> Result<Clue, ClueFlaw> {
    let wrong_count = ClueFlaw::ItemCount(clue.kind, clue.items.len());
    if clue.items.len() > MAX_CLUE_ITEMS {
        return Err(wrong_count);
    }
    let mut items: Vec<Item> =
        clue.items.iter().map(|text| index.find(text)).collect::<Result<_, _>>()?;
    if let Some((twice, _)) = each_two(&items).find(|(a, b)| a == b) {
        let label = &index.categories[twice.category()].items[twice.index()];
        return Err(ClueFlaw::ItemTwice(label.clone()));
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
    let name_key = key(&name);
    if earlier.iter().any(|other| key(&other.name) == name_key) {
        return Err(CategoryFlaw::NameTaken(name));
    }
    let (mut items, mut keys) = (Vec::new(), HashSet::new());
    for item in &category.items {
        let item = checked_name(item)?;
        if !keys.insert(key(&item)) {
            return Err(CategoryFlaw::ItemTwice(item));
        }
        items.push(item);
    }
    Ok(Category { name, items })
}

fn checked_name(name: &str) -> Result<String, CategoryFlaw> {
    let name = name.trim().to_owned();
    if name.is_empty() {
        Err(CategoryFlaw::Blank)
    } else if name.chars().nth(MAX_NAME_CHARS).is_some() {
        Err(CategoryFlaw::TooLong(name))
    } else if name.contains(words::is_control) {
        Err(CategoryFlaw::Control(name))
    } else {
        Ok(name)
    }
}
