//! Puzzles in English. `layout` finds the lists and the sentences, `order` chooses the ordered
//! category, and `reader` takes each sentence through `labels`, `outline` and `grammar`.

mod aside;
mod caveats;
mod clue_run;
mod comparison;
mod gather;
mod grammar;
mod labels;
mod layout;
mod lexicon;
mod links;
mod order;
mod outline;
mod phrases;
mod question;
mod reader;
pub mod scale;
mod settle;
mod story;
#[cfg(test)]
mod tests;
mod tokens;

use aside::{aside, if_a_clue, sets_the_scene};
use clue_run::ClueRun;
use layout::{Layout, List, Written};
pub use question::{About, Answer, Choice, Question};
use reader::Reader;
pub use reader::{Context, Meaning};
use scale::Scale;
use tokens::tokenise;

use crate::games::logic::model::clue::Clue;
use crate::games::logic::model::item::MAX_SIDE;
use crate::games::logic::model::{Category, MAX_STORY_CHARS, Puzzle, Setup};
use crate::puzzle::words::{self, quoted};

pub const MAX_PROSE_BYTES: usize = 20 * 1024;
const MAX_SENTENCES: usize = 150;
/// With numbers and commas. The time taken grows with these, and a byte can be one.
const MAX_WORDS: usize = 3000;
/// How many obstacles one refusal names.
const MOST_NAMED: usize = 5;

/// A puzzle as far as it could be read.
#[derive(Debug)]
pub struct Reading {
    /// With the clues of the sentences that were read.
    pub puzzle: Puzzle,
    pub sentences: Vec<ReadSentence>,
    pub context: Context,
    /// What was added or ignored.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub struct ReadSentence {
    pub text: String,
    /// "Clue 3" or "Line 12".
    pub place: String,
    /// How many clues come before it.
    pub clues_before: usize,
    pub obstacle: Option<Obstacle>,
}

/// Why a sentence gives no clue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Question(Question),
    /// A clause, in lower case.
    Unreadable(String),
}

impl Reading {
    /// The puzzle, if every clue was read.
    pub fn whole(self, warnings: &mut Vec<String>) -> Result<Puzzle, String> {
        let (mut refusals, mut asked) = (Vec::new(), Vec::new());
        warnings.extend(self.warnings);
        for ReadSentence { text, place, obstacle, .. } in &self.sentences {
            match obstacle {
                Some(Obstacle::Unreadable(reason)) => {
                    refusals.push(format!("{place}, {}, cannot be read: {reason}.", quoted(text)));
                }
                Some(Obstacle::Question(question)) if !asked.contains(&question.answers()) => {
                    let (words, lines) = (question.asked(), question.settling_lines());
                    refusals.push(format!(
                        "{place} needs an answer. {words} Add the line {lines}, or reword it."
                    ));
                    asked.push(question.answers());
                }
                _ => {}
            }
        }
        let more = refusals.split_off(refusals.len().min(MOST_NAMED)).len();
        refusals.extend((more > 0).then(|| format!("{more} more cannot be read yet.")));
        if refusals.is_empty() { Ok(self.puzzle) } else { Err(refusals.join(" ")) }
    }
}

fn if_settled(meaning: Result<Meaning, String>) -> Result<Meaning, Obstacle> {
    let meaning = meaning.map_err(Obstacle::Unreadable)?;
    meaning.questions.first().cloned().map_or(Ok(meaning), |it| Err(Obstacle::Question(it)))
}

/// What each of these sentences means in a puzzle.
pub fn read_sentences(
    puzzle: &Puzzle,
    context: &Context,
    texts: &[&str],
) -> Vec<Result<Meaning, Obstacle>> {
    let mut reader = Reader::new(puzzle.categories().to_vec(), context, puzzle.own_story());
    let earlier = (0..puzzle.clues().len()).filter_map(|clue| puzzle.own_sentence(clue));
    earlier.filter(|text| !texts.contains(text)).for_each(|text| drop(reader.meet(text)));
    let met: Vec<_> = texts.iter().map(|text| reader.meet(text)).collect();
    let read = |sentence| match reader.read(sentence) {
        Ok(Meaning { reversed: Some(_), .. }) => Err(settle::NO_DIRECTION.to_owned()),
        meaning => meaning,
    };
    met.iter().map(read).map(if_settled).collect()
}

/// For each clue, what its author's sentence reads as, if it has one that can be read.
pub fn own_readings(puzzle: &Puzzle, context: &Context) -> Vec<Option<Vec<Clue>>> {
    let texts: Vec<&str> =
        (0..puzzle.clues().len()).map(|at| puzzle.own_sentence(at).unwrap_or("")).collect();
    read_sentences(puzzle, context, &texts).into_iter().map(|it| Some(it.ok()?.clues)).collect()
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
    let answers = text.split(['\n', '\r']).filter_map(Answer::on_line).collect();
    let lines = text.split_inclusive(['\n', '\r']);
    let text: String =
        lines
            .map(|line| {
                if Answer::on_line(line).is_some() { &line[line.trim_end().len()..] } else { line }
            })
            .collect();
    let Layout { story, lists, sentences, answer_line, sections } = layout::of(&text)?;
    let texts = story.iter().chain(&sentences).map(|written| &written.text);
    let texts = texts.chain(lists.iter().map(|list| &list.heading));
    if story.len() + sentences.len() > MAX_SENTENCES {
        return Err(format!("A puzzle is limited to {MAX_SENTENCES} sentences."));
    } else if texts.map(|text| tokenise(text).len()).sum::<usize>() > MAX_WORDS {
        return Err(format!("A puzzle's story and clues are limited to {MAX_WORDS} words."));
    }
    let mut warnings = Vec::new();
    warnings
        .extend(answer_line.map(|line| format!("The answer, from line {line} on, was left out.")));
    if lists.len() == 1 && sentences.is_empty() {
        return Err(
            "The text has one list and no clues. A puzzle needs a second category.".to_owned()
        );
    }
    // Notes may follow the closing question.
    let from_end = sentences.iter().rev().position(|written| written.text.ends_with('?'));
    let has_numbers = sentences.iter().any(|written| written.number.is_some());
    let notes = from_end.filter(|&notes| has_numbers || 2 * notes < sentences.len()).unwrap_or(0);
    let is_note = |nth: usize| sentences[nth].number.is_none() && nth + notes >= sentences.len();
    let asked = story.iter().filter(|written| written.text.ends_with('?'));
    let body = (0..sentences.len()).filter(|&nth| !is_note(nth)).map(|nth| &sentences[nth]);
    let lists = checked_lists(lists, &body.chain(asked).collect::<Vec<_>>(), &mut warnings)?;
    let names_a_side = |text: &str| tokenise(text).iter().any(|it| it.is("left front"));
    let has_sides = story.iter().any(|written| names_a_side(&written.text));
    let headings = lists.iter().map(|List { category, heading }| {
        // The items will be sorted, so their order is kept where it may say how the row runs.
        let is_turned = (has_sides || names_a_side(heading))
            && Scale::of(category).is_some_and(|it| it.is_a_row() && !it.values.is_sorted());
        let items =
            if is_turned { format!(": {}", category.items.join(", ")) } else { String::new() };
        (category.name.clone(), format!("{heading}{items}"))
    });
    let context = Context { headings: headings.filter(|it| it.0 != it.1).collect(), answers };

    // Until the items are known, any sentence that sets the scene may be story.
    let is_outside = |nth: usize| is_note(nth) || (has_numbers && sentences[nth].number.is_none());
    let is_story = |nth: &usize| {
        let text = &sentences[*nth].text;
        text.ends_with('?') || (sets_the_scene(text) && !text.ends_with(':'))
    };
    let told = |scene: &[usize]| {
        let texts = story.iter().chain(scene.iter().map(|&nth| &sentences[nth]));
        texts.map(|written| written.text.as_str()).collect::<Vec<_>>().join(" ")
    };
    let mut scene: Vec<usize> = (0..sentences.len()).filter(is_story).collect();
    let all: Vec<&Written> = sentences.iter().collect();
    let (order::Attempt { mut reader, meanings, .. }, warning) =
        order::choose(&lists, &context, &told(&scene), &all);
    warnings.extend(warning);

    let (mut clues, mut ignored, mut run) = (Vec::new(), Vec::new(), ClueRun::default());
    clues.extend(
        story.iter().filter_map(|written| Some((written, aside(&mut reader, written, true)?))),
    );
    for (nth, (written, (meaning, names_an_item))) in sentences.iter().zip(meanings).enumerate() {
        let is_apart = written.text.ends_with('?') || written.text.contains(" | ");
        if !is_apart
            && (meaning.is_ok()
                || names_an_item
                || !(is_outside(nth) || sets_the_scene(&written.text)))
        {
            scene.retain(|&other| other != nth);
            let meaning = if run.takes(written, &sections, &reader.labels) {
                Some(meaning)
            } else {
                if_a_clue(&mut reader, written)
            };
            clues.extend(meaning.map(|meaning| (written, meaning)));
            continue;
        }
        run.pass(written, &reader.story);
        if let Some(meaning) = aside(&mut reader, written, scene.contains(&nth)) {
            clues.push((written, meaning));
        } else if !scene.contains(&nth) && !written.text.ends_with(':') {
            ignored.push(written);
        }
    }
    warnings.extend(not_clues(ignored.into_iter()));
    let story = told(&scene);
    if story.chars().nth(MAX_STORY_CHARS).is_some() {
        warnings.push(format!("The story was cut to {MAX_STORY_CHARS} characters."));
    }

    let (clues, mut meanings): (Vec<_>, Vec<_>) = clues.into_iter().unzip();
    settle::settle(reader.labels.size, &mut meanings);
    let mut setup = Setup { story, ..Setup::of(reader.categories, &[]) };
    let build = |setup: &Setup| Puzzle::new(setup).map_err(|flaw| flaw.to_string());
    let (bare, mut read) = (build(&setup)?, Vec::new());
    for (written, outcome) in clues.into_iter().zip(meanings.into_iter().map(if_settled)) {
        let clues_before = setup.clues.len();
        if let Ok(meaning) = &outcome {
            let text = meaning.words(&bare, &written.text);
            let clues: Vec<_> =
                meaning.clues.iter().map(|it| setup.written(it, text.as_deref())).collect();
            setup.clues.extend(clues);
        }
        let place =
            written.number.map_or(format!("Line {}", written.line), |n| format!("Clue {n}"));
        read.push(ReadSentence {
            text: written.text.clone(),
            place,
            clues_before,
            obstacle: outcome.err(),
        });
    }
    Ok(Reading { puzzle: build(&setup)?, sentences: read, context, warnings })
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
    sentences: &[&Written],
    warnings: &mut Vec<String>,
) -> Result<Vec<List>, String> {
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
        lists = gather::categories(sentences);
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
    for item in gather::complete(&mut lists, sentences) {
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
