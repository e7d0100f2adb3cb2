//! Puzzles as plain text: a line for each category, then a line for each clue.
//!
//! ```text
//! seat: 1, 2, 3
//! guest: Ann, Bo, "Cy, junior"
//! before: Ann, Bo
//! offset 2: Ann, "Cy, junior"
//! > Cy sits two seats after Ann.
//! ```

use std::collections::HashSet;

use super::{lists, prose};
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::Item;
use crate::games::logic::model::{Category, ClueSetup, Flaw, Puzzle, Setup, key};
use crate::puzzle::input;
use crate::puzzle::words::{self, quoted};

const HEADINGS: [&str; 3] = ["story", "categories", "clues"];

pub fn write(puzzle: &Puzzle) -> String {
    let list = |words: Vec<String>| words.iter().map(|w| guarded(w)).collect::<Vec<_>>().join(", ");
    let mut text = match puzzle.own_story() {
        "" => "Categories\n".to_owned(),
        story => format!("Story\n> {story}\n\nCategories\n"),
    };
    for Category { name, items } in puzzle.categories() {
        let name = if clue_head(name).is_some() { in_quotes(name) } else { guarded(name) };
        text += &format!("{name}: {}\n", list(items.clone()));
    }
    text += "\nClues\n";
    for (number, clue) in (1..).zip(puzzle.clues()) {
        let n = clue.n().map_or(String::new(), |n| format!(" {n}"));
        let items = list(clue.items().into_iter().map(|item| reference(puzzle, item)).collect());
        let line = format!("{}{n}: {items}\n", clue.kind().name());
        text += &match puzzle.own_sentence(number - 1) {
            Some(sentence) => format!("{line}> {sentence}\n"),
            None => format!("# {number}. {}\n{line}", puzzle.sentence(clue)),
        };
    }
    text
}

/// The bare label, unless that could be read as another item.
fn reference(puzzle: &Puzzle, item: Item) -> String {
    let label = puzzle.label(item);
    if label.contains(':') || puzzle.has_namesake(item) {
        format!("{}:{label}", puzzle.category_name(item.category()))
    } else {
        label.to_owned()
    }
}

fn guarded(word: &str) -> String {
    let could_be_two = word.contains(',')
        || word.contains(" and ")
        || word.starts_with("and ")
        || word.ends_with('.');
    if could_be_two || word.starts_with(['"', '#']) { in_quotes(word) } else { word.into() }
}

/// As in CSV, a quotation mark inside is doubled.
fn in_quotes(word: &str) -> String {
    format!("\"{}\"", word.replace('"', "\"\""))
}

fn lines(text: &str) -> Vec<String> {
    text.replace("\r\n", "\n").split(['\n', '\r']).map(|line| line.trim().to_owned()).collect()
}

/// Whether a text is for the reader of English: it is no JSON, though it may open with a tag such
/// as "[Easy]"; it has no typed clue; and it is more than a plain line for each category.
pub fn is_prose(text: &str) -> bool {
    let is_tagged =
        text.trim_start().strip_prefix('[').is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    if input::is_json(text) && !is_tagged {
        return false;
    }
    let lines = lines(text);
    let heads = || lines.iter().filter_map(|line| Some(line.split_once(':')?.0));
    let is_marked = |line: &String| {
        prose::unnumbered(line) != line
            || ["- ", "* ", "• "].iter().any(|mark| line.starts_with(mark))
    };
    // "There are three birds: a wren, a crow and a dove." is a sentence.
    let is_sentence = |head: &str, items: &str| head.split(' ').count() > 3 && items.ends_with('.');
    let is_plain = |line: &String| {
        is_ignored(line)
            || line.starts_with('>')
            || line.split_once(':').is_some_and(|(head, items)| {
                !head.is_empty() && items.contains(',') && !is_sentence(head, items)
            })
    };
    heads().all(|head| clue_head(head).is_none())
        && lines.iter().any(|line| is_marked(line) || !is_plain(line))
}

fn is_ignored(line: &str) -> bool {
    let is_heading = HEADINGS.contains(&key(line.trim_end_matches(':')).as_str());
    line.is_empty() || line.starts_with('#') || is_heading
}

pub fn read(text: &str) -> Result<Puzzle, String> {
    let (mut setup, mut category_lines, mut clue_lines) = (Setup::default(), vec![], vec![]);
    let (mut in_story, mut in_clues) = (false, false);
    let (mut readings, mut clue_readings) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(&lines(text)) {
        if is_ignored(line) {
            let heading = key(line.trim_end_matches(':'));
            in_story = heading == "story" || (in_story && !HEADINGS.contains(&heading.as_str()));
            in_clues |= heading == "clues";
            continue;
        }
        match (line.strip_prefix('>'), setup.clues.last_mut()) {
            (Some(words), _) if in_story => {
                setup.story += words;
                continue;
            }
            (Some(words), Some(clue)) => {
                clue.text.get_or_insert_default().push_str(words);
                continue;
            }
            _ => {}
        }
        let at_line = |cause: String| format!("Line {number} {cause}.");
        let (head, rest) = line.split_once(':').ok_or_else(|| {
            at_line(format!(
                "has no colon: {}. Write every clue as a sentence, or every one like “same: Ann, dog”",
                quoted(line)
            ))
        })?;
        if let Some((kind, n)) = clue_head(head) {
            let stopless = rest.strip_suffix('.').and_then(|rest| lists::readings(rest).ok());
            clue_readings.push(
                [stopless.unwrap_or_default(), lists::readings(rest).map_err(at_line)?].concat(),
            );
            setup.clues.push(ClueSetup { kind, items: Vec::new(), n, text: None });
            clue_lines.push(number);
            in_clues = true;
        } else if in_clues {
            let (head, known) = (quoted(head), words::join(Kind::ALL.map(Kind::name), "or"));
            return Err(at_line(format!("has the unknown type of clue {head}. Use {known}")));
        } else {
            let name = lists::read(head).map_err(at_line)?.join(", ");
            let mut ways = lists::readings(rest).map_err(at_line)?;
            ways.iter_mut()
                .filter(|_| rest.ends_with('.'))
                .for_each(|items| lists::drop_full_stop(items));
            readings.push(ways);
            setup.categories.push(Category { name, items: Vec::new() });
            category_lines.push(number);
        }
    }
    for (category, items) in setup.categories.iter_mut().zip(lists::agreed(&readings)) {
        category.items = items;
    }
    let labels: HashSet<String> =
        setup.categories.iter().flat_map(|each| &each.items).map(|label| key(label)).collect();
    let is_label = |word: &String| {
        let bare = word.split_once(':').map_or(word.as_str(), |(_, label)| label);
        labels.contains(&key(word)) || labels.contains(&key(bare))
    };
    for (clue, mut readings) in setup.clues.iter_mut().zip(clue_readings) {
        // The last reading is the plainest.
        let known = readings.iter().rposition(|items| items.iter().all(is_label));
        readings.truncate(known.map_or(readings.len(), |at| at + 1));
        clue.items = readings.pop().unwrap_or_default();
    }
    Puzzle::new(&setup).map_err(|flaw| match flaw {
        Flaw::Category(number, _) => format!("Line {}: {flaw}", category_lines[number - 1]),
        Flaw::Clue(number, _) => format!("Line {}: {flaw}", clue_lines[number - 1]),
        _ => flaw.to_string(),
    })
}

/// `before`, or `offset 2`.
fn clue_head(head: &str) -> Option<(Kind, Option<i64>)> {
    let numbered = || {
        let (name, n) = head.trim().rsplit_once(char::is_whitespace)?;
        Some((Kind::named(name).filter(|kind| kind.takes_n())?, Some(n.parse().ok()?)))
    };
    Kind::named(head).map(|kind| (kind, None)).or_else(numbered)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::logic::Logic;
    use crate::games::logic::model::clue::Clue;
    use crate::games::logic::tests::street;
    use crate::puzzle::Formats;

    #[test]
    fn a_typed_puzzle_is_the_same_as_its_json() {
        let text = "# Monday\r\nhouse: 1,2,3,4,\r\njob : artist, chef, doctor, pilot\n\
            pet: cat, \"dog\", fish, parrot\n\nClues:\nOffset 2: chef, pet:dog\nat end: CAT";
        assert_eq!(read(text).unwrap().setup(), street("offset chef dog 2; at_end cat").setup());
    }

    #[test]
    fn awkward_words_read_back() {
        let category = |name: &str, items: [&str; 3]| Category {
            name: name.to_owned(),
            items: items.map(str::to_owned).to_vec(),
        };
        let categories = vec![
            category("/logic/p/x", ["a, b", "\"c\"", "5\" nail"]),
            category("same", ["#1", "same:x", "x"]),
            category("#, \"", ["X", "猫 👩‍🚀", "\"\""]),
            category("Clues", ["{", "```", ","]),
            category("offset 2", ["1", "2", "3"]),
        ];
        let clues: Vec<Clue> = (0..15).map(|at| Clue::AtEnd(Item::new(at / 3, at % 3))).collect();
        let puzzle = Puzzle::new(&Setup::of(categories, &clues)).unwrap();
        assert_eq!(input::read::<Logic>(&write(&puzzle)).unwrap().setup(), puzzle.setup());
    }

    #[test]
    fn an_authors_story_and_sentences_read_back() {
        let text =
            "Prices rise: fast.\nprice: $1,000, $2,000\nname: Ann and Bo\nAnn paid less than Bo.";
        let puzzle = input::read::<Logic>(text).unwrap();
        assert_eq!(
            (puzzle.own_story(), puzzle.label(Item::new(0, 1))),
            ("Prices rise: fast.", "$2,000")
        );
        for export in [write(&puzzle), Logic::to_json(&puzzle).to_string()] {
            assert!(export.contains("Ann paid less than Bo."), "{export}");
            assert_eq!(input::read::<Logic>(&export).unwrap().setup(), puzzle.setup());
        }
    }

    #[test]
    fn an_order_that_looks_unintended_gets_a_warning() {
        for (categories, advice) in [
            ("who: x, y, z\nseat: 1, 2, 3", Some("If “seat” is meant, put it first.")),
            ("seat: 2, 3, 1\nwho: x, y, z", Some("sort its items.")),
            ("seat: 3, 2, 1\nwho: x, y, z", None),
        ] {
            let read =
                input::read_with_warnings::<Logic>(&format!("{categories}\nbefore: x, y")).unwrap();
            assert_eq!(read.warnings.len(), advice.iter().count(), "{categories}");
            assert!(advice.is_none_or(|advice| read.warnings[0].ends_with(advice)));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rest, expected) in [
            ("hello", "Line 3 has no colon"),
            ("c: \"x, y", "Line 3 opens a quotation"),
            ("\nc: p, q, r", "Line 4: Category 3 has 3 items"),
            ("same: 1, z", "Line 3: Clue 1 names the unknown item “z”"),
            ("offset: x, y", "Line 3: Clue 1 needs “n”"),
            ("Clues\nnear: x, y", "Line 4 has the unknown type of clue “near”"),
        ] {
            let error = read(&format!("a: 1, 2\nb: x, y\n{rest}")).unwrap_err();
            assert!(error.starts_with(expected), "{error}");
        }
    }
}
