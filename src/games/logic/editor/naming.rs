//! Renaming categories and items, and how clues follow their items through a change of words.

use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Item, MAX_SIDE};
use crate::games::logic::model::{Category, MAX_NAME_CHARS, Puzzle, Setup, key};
use crate::games::logic::speech::wording::clue_numbers;
use crate::puzzle::draft::own_words;
use crate::puzzle::words;

/// A category as its author typed it.
pub struct WrittenCategory<'a> {
    pub name: &'a str,
    /// One to a line.
    pub items: &'a str,
}

/// The puzzle in new words, and what to say of the change.
pub fn rename(
    old: &Puzzle,
    written: &[WrittenCategory<'_>],
    removed: Option<usize>,
) -> Result<(Puzzle, String), String> {
    // Each category that stays, with its place in the old puzzle.
    let (mut categories, mut sources) = (Vec::new(), Vec::new());
    for (source, written) in written.iter().enumerate().filter(|&(at, _)| removed != Some(at)) {
        if let Some(category) = read_category(written, source + 1)? {
            categories.push(category);
            sources.push(source);
        }
    }
    if sources.first() != Some(&0) {
        return Err("Category 1 sets the order, so it cannot be removed.".to_owned());
    }
    let bare = Puzzle::new(&Setup::of(categories, &[])).map_err(|flaw| flaw.to_string())?;
    let categories = bare.categories();
    let moved = |item: Item| {
        let category = sources.iter().position(|&source| source == item.category())?;
        let (before, after) = (&old.categories()[item.category()], &categories[category]);
        Some(Item::new(category, new_place(&before.items, &after.items, item.index())?))
    };
    let (mut kept, mut dropped) = (Vec::new(), Vec::new());
    for (index, clue) in old.clues().iter().enumerate() {
        let items: Option<Vec<Item>> = clue.items().into_iter().map(moved).collect();
        match items.and_then(|items| Clue::new(clue.kind(), &items, clue.n().unwrap_or(0))) {
            Some(clue) => kept.push(clue),
            None => dropped.push(index),
        }
    }
    let new =
        Puzzle::new(&Setup::of(categories.to_vec(), &kept)).map_err(|flaw| flaw.to_string())?;
    let said = outcome(old, &new, &dropped);
    Ok((new, said))
}

/// `None` if both of its boxes are empty.
fn read_category(written: &WrittenCategory<'_>, number: usize) -> Result<Option<Category>, String> {
    let checked = |text: &str, what: &str| {
        own_words(text, &format!("{what} of category {number}"), MAX_NAME_CHARS)
    };
    let name = checked(written.name, "the name")?;
    let lines = written.items.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    let items: Vec<String> = ((1..).zip(lines))
        .map(|(place, line)| checked(line, &format!("item {place}")))
        .collect::<Result<_, _>>()?;
    match (name.is_empty(), items.len()) {
        (true, 0) => Ok(None),
        (true, _) => Err(format!("Category {number} needs a name.")),
        (_, 0 | 1) => Err(format!("Category {number} needs 2 to {MAX_SIDE} items, one to a line.")),
        _ => Ok(Some(Category { name, items })),
    }
}

/// Where an item is now: wherever its label is, or else under the new label that took its place.
fn new_place(before: &[String], after: &[String], index: usize) -> Option<usize> {
    let find = |list: &[String], label: &str| list.iter().position(|each| key(each) == key(label));
    let missing = |from: &[String], to: &[String]| -> Vec<usize> {
        (0..from.len()).filter(|&at| find(to, &from[at]).is_none()).collect()
    };
    let (gone, new) = (missing(before, after), missing(after, before));
    match gone.iter().position(|&at| at == index) {
        None => find(after, &before[index]),
        Some(nth) if gone.len() == new.len() => Some(new[nth]),
        Some(_) => new.contains(&index).then_some(index),
    }
}

fn outcome(old: &Puzzle, new: &Puzzle, dropped: &[usize]) -> String {
    let size = new.size();
    let mut said = format!("Saved {} categories of {} items.", size.categories, size.items);
    if !dropped.is_empty() {
        let (clues, they) = (clue_numbers(dropped), if dropped.len() == 1 { "it" } else { "they" });
        said += &format!(" Dropped {clues}, as {they} named a removed item; Undo brings all back.");
    } else if !new.clues().is_empty() {
        said += &format!(" Kept {}.", words::count(new.clues().len(), "clue"));
    }
    if old.theme_selection().is_some() && new.theme_selection().is_none() {
        said += " The words are now your own, so the theme's pictures and phrases are gone.";
    }
    said
}
