//! Puzzles in English. `layout` finds the lists and the sentences, `order` chooses the ordered
//! category, and `reader` takes each sentence through `labels`, `outline` and `grammar`.

mod comparison;
mod gather;
mod grammar;
mod labels;
mod layout;
mod lexicon;
mod order;
mod outline;
mod phrases;
mod reader;
pub mod scale;
mod settle;
#[cfg(test)]
mod tests;
mod tokens;

use layout::{Layout, List, Written};
use reader::Reader;
use tokens::{phrase_end, tokenise};

use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::MAX_SIDE;
use crate::games::logic::model::{Category, MAX_STORY_CHARS, Puzzle, Setup};
use crate::puzzle::words::{self, quoted};

pub const MAX_PROSE_BYTES: usize = 20 * 1024;
const MAX_SENTENCES: usize = 150;
/// With numbers and commas. The time taken grows with these, and a byte can be one.
const MAX_WORDS: usize = 3000;

/// A puzzle as far as it could be read.
#[derive(Debug)]
pub struct Reading {
    /// With the clues of the sentences that were read.
    pub puzzle: Puzzle,
    pub sentences: Vec<ReadSentence>,
    /// What was assumed or ignored, apart from the sentences' own doubts.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct ReadSentence {
    pub text: String,
    /// "Clue 3" or "Line 12".
    pub place: String,
    /// How many clues come before it.
    pub clues_before: usize,
    /// What was assumed in reading it, or why it could not be read: clauses, in lower case.
    pub outcome: Result<Vec<String>, String>,
}

impl Reading {
    /// The puzzle, if every clue was read.
    pub fn whole(self, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        let mut refusals = Vec::new();
        warnings.extend(self.warnings);
        for ReadSentence { text, place, outcome, .. } in &self.sentences {
            match outcome {
                Ok(doubts) => {
                    warnings.extend(doubts.iter().map(|doubt| format!("{place}: {doubt}.")))
                }
                Err(reason) => {
                    refusals.push(format!("{place}, {}, cannot be read: {reason}.", quoted(text)))
                }
            }
        }
        let more = refusals.split_off(refusals.len().min(5)).len();
        refusals.extend((more > 0).then(|| format!("Nor can {more} more.")));
        if refusals.is_empty() { Ok(self.puzzle) } else { Err(refusals.join(" ")) }
    }
}

/// The clues that one sentence gives a puzzle, and what was assumed; or why it cannot be read.
pub fn read_sentence(puzzle: &Puzzle, text: &str) -> Result<(Vec<Clue>, Vec<String>), String> {
    let mut reader = Reader::new(puzzle.categories().to_vec(), &[], puzzle.own_story());
    for earlier in (0..puzzle.clues().len()).filter_map(|clue| puzzle.own_sentence(clue)) {
        reader.meet(earlier);
    }
    let sentence = reader.meet(text);
    let meaning = reader.read(&sentence)?;
    match meaning.reversed {
        Some(_) => Err(settle::NO_DIRECTION.to_owned()),
        None => Ok((meaning.clues, meaning.doubts)),
    }
}

/// For each clue, whether its author's sentence reads as just the clues that it is kept with.
pub fn faithful_sentences(puzzle: &Puzzle) -> Vec<bool> {
    let mut reader = Reader::new(puzzle.categories().to_vec(), &[], puzzle.own_story());
    let met: Vec<_> = (0..puzzle.clues().len())
        .map(|clue| puzzle.own_sentence(clue).map(|text| reader.meet(text)))
        .collect();
    let is_faithful = |clue: usize| {
        let meaning = met[clue].as_ref().and_then(|sentence| reader.read(sentence).ok());
        meaning.is_some_and(|it| it.clues == puzzle.clues()[puzzle.clues_of_sentence(clue)])
    };
    (0..met.len()).map(is_faithful).collect()
}

/// A sentence as it is kept: without the number that was typed before it.
pub fn unnumbered(text: &str) -> &str {
    layout::numbered(text.trim()).1
}

/// Fails only if the categories cannot be made out.
pub fn read(text: &str) -> Result<Reading, String> {
    if text.len() > MAX_PROSE_BYTES {
        return Err(format!("A puzzle in sentences is limited to {} KB.", MAX_PROSE_BYTES / 1024));
    }
    let Layout { mut story, lists, sentences, answer_line } = layout::of(text);
    if sentences.len() > MAX_SENTENCES {
        return Err(format!("A puzzle is limited to {MAX_SENTENCES} sentences."));
    } else if sentences.iter().map(|written| tokenise(&written.text).len()).sum::<usize>()
        > MAX_WORDS
    {
        return Err(format!("A puzzle's clues are limited to {MAX_WORDS} words."));
    }
    let mut warnings = Vec::new();
    warnings
        .extend(answer_line.map(|line| format!("The answer, from line {line} on, was left out.")));
    if lists.len() == 1 && sentences.is_empty() {
        return Err(
            "The text has one list and no clues. A puzzle needs a second category.".to_owned()
        );
    }
    let lists = checked_lists(lists, &story, &sentences, &mut warnings)?;
    let is_aside = |written: &&Written| written.text.ends_with('?') || written.text.contains(" | ");
    let statements: Vec<&Written> = sentences.iter().filter(|each| !is_aside(each)).collect();
    let (mut attempt, warning) = order::choose(&lists, &story, &statements);
    warnings.extend(warning);

    warnings.extend(clues_in_story(&mut attempt.reader, &story));

    let has_numbers = statements.iter().any(|written| written.number.is_some());
    // Notes may follow the closing question.
    let from_end = sentences.iter().rev().position(|written| written.text.ends_with('?'));
    let notes = from_end.filter(|&notes| 2 * notes < statements.len()).unwrap_or(0);
    let first_note = statements.len() - notes;
    let (mut clues, mut meanings, mut scene) = (Vec::new(), Vec::new(), Vec::new());
    for (nth, (written, (meaning, names_an_item))) in
        statements.into_iter().zip(attempt.meanings).enumerate()
    {
        let is_outside_clues = (has_numbers && written.number.is_none()) || nth >= first_note;
        if meaning.is_ok() || names_an_item || !(is_outside_clues || sets_the_scene(&written.text))
        {
            clues.push(written);
            meanings.push(meaning);
        } else {
            scene.push(written);
        }
    }
    let notes = scene.iter().filter(|written| !sets_the_scene(&written.text)).copied();
    let tables = sentences.iter().filter(|written| written.text.contains(" | "));
    warnings.extend(not_clues(notes.chain(tables)));
    let questions = sentences.iter().filter(|written| written.text.ends_with('?'));
    for written in scene
        .into_iter()
        .filter(|each| sets_the_scene(&each.text) && !each.text.ends_with(':'))
        .chain(questions)
    {
        story = format!("{story} {}", written.text);
    }
    if story.chars().nth(MAX_STORY_CHARS).is_some() {
        warnings.push(format!("The story was cut to {MAX_STORY_CHARS} characters."));
    }

    settle::settle(attempt.reader.labels.size, &mut meanings);
    let mut setup = Setup { story, ..Setup::of(attempt.reader.categories, &[]) };
    let mut read = Vec::new();
    for (written, meaning) in clues.into_iter().zip(meanings) {
        let clues_before = setup.clues.len();
        for clue in meaning.iter().flat_map(|meaning| &meaning.clues) {
            setup.clues.push(setup.written(clue, Some(&written.text)));
        }
        let place =
            written.number.map_or(format!("Line {}", written.line), |n| format!("Clue {n}"));
        let outcome = meaning.map(|meaning| meaning.doubts);
        read.push(ReadSentence { text: written.text.clone(), place, clues_before, outcome });
    }
    let puzzle = Puzzle::new(&setup).map_err(|flaw| flaw.to_string())?;
    Ok(Reading { puzzle, sentences: read, warnings })
}

/// "There are five houses", "Each has a different pet", "Use the clues to find out."
fn sets_the_scene(text: &str) -> bool {
    const OPENINGS: &str = "each|every|everyone|in each|all|no 2|these|use|using|find|work out|help|\
        match|determine|figure out|solve|remember|good luck|the houses|no owners|here are|follow";
    let tokens = tokenise(text);
    let counts = phrase_end(&tokens, 0, "there are|there were").is_some()
        && !tokens.iter().any(|token| token.is("between"));
    counts || phrase_end(&tokens, 0, OPENINGS).is_some() || text.ends_with(':')
}

/// A clue that stands before the categories is taken for part of the story.
fn clues_in_story(reader: &mut Reader, story: &str) -> Option<String> {
    let opening = Written { text: story.to_owned(), number: None, line: 1 };
    let clue = layout::sentences(&opening, &[]).into_iter().find(|written| {
        let sentence = reader.meet(&written.text);
        sentence.names_an_item() && reader.read(&sentence).is_ok()
    })?;
    Some(format!("{} is in the story, and was not taken for a clue.", quoted(&clue.text)))
}

fn not_clues<'a>(ignored: impl Iterator<Item = &'a Written>) -> Option<String> {
    let mut lines: Vec<usize> = ignored.map(|written| written.line).collect();
    lines.sort_unstable();
    lines.dedup();
    let plural = if lines.len() == 1 { "" } else { "s" };
    (!lines.is_empty()).then(|| {
        format!("Text on line{plural} {} was not taken for a clue.", words::short_list(lines, 5))
    })
}

/// The lists, or those that the sentences imply, if they are a puzzle's.
fn checked_lists(
    mut lists: Vec<List>,
    story: &str,
    sentences: &[Written],
    warnings: &mut Vec<String>,
) -> Result<Vec<List>, String> {
    let opening = Written { text: story.to_owned(), number: None, line: 1 };
    let mut asked = layout::sentences(&opening, &[]);
    asked.retain(|written| written.text.ends_with('?'));
    let sentences: Vec<&Written> = sentences.iter().chain(&asked).collect();
    let describe = |list: &List| {
        format!(
            "{} ({})",
            list.category.name,
            words::short_list(list.category.items.iter().map(|item| quoted(item)), MAX_SIDE)
        )
    };
    let is_even = |lists: &[List]| {
        lists.iter().all(|list| list.category.items.len() == lists[0].category.items.len())
    };
    if lists.is_empty() {
        lists = gather::categories(&sentences);
        if lists.len() < 2 || !is_even(&lists) || lists[0].category.items.len() < 2 {
            return Err("The text lists no categories, and its sentences do not name every item. \
                Put a line for each category first, such as “pet: cat, dog, fish”."
                .to_owned());
        }
        let found = words::list(lists.iter().take(MAX_SIDE).map(describe));
        warnings.push(format!(
            "The text lists no categories, so these were gathered from it: {found}."
        ));
    }
    for item in gather::complete(&mut lists, &sentences) {
        warnings
            .push(format!("{} is only in a question, and was added to its list.", quoted(&item)));
    }
    if let Some(odd) =
        lists.iter().find(|list| list.category.items.len() != lists[0].category.items.len())
    {
        let count = |list: &List| words::count(list.category.items.len(), "item");
        return Err(format!(
            "Every category needs as many items, but {} has {} and {} has {}.",
            describe(odd),
            count(odd),
            quoted(&lists[0].category.name),
            count(&lists[0])
        ));
    }
    // One list is enough if the clues supply an order, so a second stands in for that here.
    let mut categories: Vec<Category> = lists.iter().map(|list| list.category.clone()).collect();
    if let [only] = &categories[..] {
        categories.push(Category { name: format!("{}.", only.name.len()), ..only.clone() });
    }
    let checked = Puzzle::new(&Setup::of(categories, &[])).map_err(|flaw| flaw.to_string())?;
    for (list, category) in lists.iter_mut().zip(checked.categories()) {
        list.category = category.clone();
    }
    Ok(lists)
}
