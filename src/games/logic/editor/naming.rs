//! Renaming categories and items, and how clues follow their items through a change of words.

use crate::games::logic::formats::prose::scale::Scale;
use crate::games::logic::formats::prose::{Context, own_readings};
use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::{Item, ItemSet, MAX_SIDE, ORDERED};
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

pub struct Renamed {
    pub puzzle: Puzzle,
    /// The indices that the dropped clues had.
    pub dropped: Vec<usize>,
    pub said: String,
}

/// Whether the boxes hold just the puzzle's own words.
pub fn is_unchanged(puzzle: &Puzzle, written: &[WrittenCategory<'_>]) -> bool {
    let typed: Result<Vec<_>, _> =
        written.iter().filter_map(|each| read_category(each, 0).transpose()).collect();
    typed.is_ok_and(|typed| typed == puzzle.categories())
}

pub fn rename(
    old: &Puzzle,
    context: &Context,
    written: &[WrittenCategory<'_>],
    removed: Option<usize>,
) -> Result<Renamed, String> {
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
        Some(Item::new(category, new_place(before, after, item)?))
    };
    let (mut setup, mut dropped) =
        (Setup { story: old.own_story().to_owned(), ..bare.setup() }, Vec::new());
    // The old index of each clue that stays.
    let mut kept = Vec::new();
    for (index, clue) in old.clues().iter().enumerate() {
        let items: Option<Vec<Item>> = clue.items().into_iter().map(moved).collect();
        match items.and_then(|items| Clue::new(clue.kind(), &items, clue.n().unwrap_or(0))) {
            Some(clue) => {
                let text = sentence_in_new_words(old, index, |item| Some(bare.label(moved(item)?)));
                kept.push(index);
                setup.clues.push(setup.written(&clue, text.as_deref()));
            }
            None => dropped.push(index),
        }
    }
    let build = |setup: &Setup| Puzzle::new(setup).map_err(|flaw| flaw.to_string());
    // "10 minutes longer" names no item, and yet is false once the times are 15 minutes apart.
    let (was_true, is_true) = (faithful(old, context), faithful(&build(&setup)?, context));
    let mut reworded = Vec::new();
    for (at, (clue, index)) in setup.clues.iter_mut().zip(kept).enumerate() {
        let is_altered = |text: &str| old.own_sentence(index) != Some(text);
        clue.text.take_if(|text| (was_true[index] || is_altered(text)) && !is_true[at]);
        reworded.extend((clue.text.is_none() && old.own_sentence(index).is_some()).then_some(at));
    }
    let puzzle = build(&setup)?;
    let mut said = outcome(old, &puzzle, &dropped);
    if !reworded.is_empty() {
        said += &format!(
            " The site's words replace yours in {}, where yours no longer fit.",
            clue_numbers(&reworded)
        );
    }
    Ok(Renamed { puzzle, dropped, said })
}

/// For each clue, whether its author's sentence reads as just the clues that it is kept with.
fn faithful(puzzle: &Puzzle, context: &Context) -> Vec<bool> {
    let is_faithful = |(clue, read): (usize, Option<Vec<Clue>>)| {
        read.is_some_and(|read| read == puzzle.clues()[puzzle.clues_of_sentence(clue)])
    };
    own_readings(puzzle, context).into_iter().enumerate().map(is_faithful).collect()
}

/// The author's sentence with each label replaced; `None` if it speaks of a renamed item in some other way.
fn sentence_in_new_words<'a>(
    old: &Puzzle,
    clue: usize,
    new_label: impl Fn(Item) -> Option<&'a str>,
) -> Option<String> {
    let mut text = old.own_sentence(clue)?.to_owned();
    // "Lemon" that becomes "lemon cake" is already there in "the lemon cake".
    let lowered = text.to_lowercase();
    let is_written = |old: &str, new: &str| {
        let (old, new) = (old.to_lowercase(), new.to_lowercase());
        key(&old) == key(&new) || (new.contains(&old) && lowered.contains(&new))
    };
    let is_renamed =
        |item: &Item| !new_label(*item).is_some_and(|new| is_written(old.label(*item), new));
    let renamed: ItemSet = old
        .clues_of_sentence(clue)
        .flat_map(|part| old.clues()[part].items())
        .filter(is_renamed)
        .collect();
    if !renamed.is_empty() {
        let pieces = old.own_sentence_in_pieces(clue)?;
        let found: ItemSet = pieces.iter().filter_map(|piece| piece.0).collect();
        let word = |(item, word): &(Option<Item>, String)| {
            item.filter(is_renamed)
                .map_or(Some(word.clone()), |item| new_label(item).map(str::to_owned))
        };
        text = pieces
            .iter()
            .map(word)
            .collect::<Option<String>>()
            .filter(|_| (renamed - found).is_empty())?;
    }
    Some(text)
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
fn new_place(old: &Category, new: &Category, item: Item) -> Option<usize> {
    let (before, after, index) = (&old.items, &new.items, item.index());
    let is_numbering =
        item.category() == ORDERED || (Scale::of(old).is_some() && Scale::of(new).is_some());
    let find = |list: &[String], label: &str| list.iter().position(|each| key(each) == key(label));
    let missing = |from: &[String], to: &[String]| -> Vec<usize> {
        (0..from.len()).filter(|&at| find(to, &from[at]).is_none()).collect()
    };
    let (gone, new) = (missing(before, after), missing(after, before));
    // Seats 1, 2, 3 that become 2, 3, 4 have been renumbered, and have not moved.
    if is_numbering && !gone.is_empty() && before.len() == after.len() {
        return Some(index);
    }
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
