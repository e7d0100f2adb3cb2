//! Typed phrases. One may be as short as `chef dog`, or a whole sentence copied from a clue.

use std::collections::BTreeSet;

use super::questions::subject;
use crate::games::logic::Logic;
use crate::games::logic::model::item::{Fact, Item, ItemSet};
use crate::games::logic::model::position::{Mark, Tick};
use crate::games::logic::model::{Puzzle, key};
use crate::games::logic::rules::{NO_TOOL, cell_named};
use crate::puzzle::command::{Example, Lexicon, Misread, Shortcut, Typed};
use crate::puzzle::settings::Settings;
use crate::puzzle::words::{self, quoted};
use crate::puzzle::{Change, Marks, Rules, Target};

pub const EXAMPLES: &[Example] = &[
    Example { command: "astronaut is dog", meaning: "Mark a yes. Use the items of your puzzle." },
    Example { command: "astronaut not cat tea 3", meaning: "Cross out one item against several." },
    Example { command: "clear astronaut dog", meaning: "Clear a mark." },
    Example {
        command: "yes b1 a3",
        meaning: "Items also have short names: category letter, item number.",
    },
    Example { command: "tick 2 5", meaning: "Tick off clues; “untick” brings them back." },
    Example {
        command: "astronaut",
        meaning: "What is marked for an item, and which clues mention it.",
    },
    Example {
        command: "astronaut pet",
        meaning: "One line: the pets still open to the astronaut.",
    },
    Example { command: "job pet", meaning: "One whole grid, line by line." },
    Example { command: "read astronaut dog", meaning: "One cell." },
    Example { command: "clue 3", meaning: "One clue; “clues” reads them all." },
    Example { command: "clues left", meaning: "The clues that are not ticked off." },
    Example { command: "clues dog", meaning: "The clues that mention an item." },
    Example { command: "categories", meaning: "The story and every item." },
    Example { command: "summary", meaning: "The matches so far." },
    Example { command: "fewest", meaning: "The lines with the fewest blank cells." },
    Example { command: "conflicts", meaning: "Marks that clash with each other or with a clue." },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'o', command: "yes {cell}", meaning: "Mark a yes" },
    Shortcut { key: 'n', command: "no {cell}", meaning: "Mark a cross" },
    Shortcut { key: 'r', command: "row {cell}", meaning: "Read this row of the grid" },
    Shortcut { key: 'c', command: "column {cell}", meaning: "Read this column of the grid" },
    Shortcut {
        key: 'm',
        command: "clues {cell}",
        meaning: "Read the clues that mention either item",
    },
    Shortcut { key: 'w', command: "summary", meaning: "Read the matches so far" },
    Shortcut { key: 'f', command: "fewest", meaning: "Read the lines with the fewest blank cells" },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token {
    Item(Item),
    Cell(Item, Item),
    Category(usize),
    /// Parts the subjects from what is said of them.
    Is,
    Mark(Mark),
    Read,
    Row,
    Column,
    Clues,
    Filler,
}

const KEYWORDS: Lexicon<Token> = Lexicon(&[
    (&["is", "are", "=", "has", "with", "goes"], Token::Is),
    (&["yes", "match"], Token::Mark(Mark::Yes)),
    (
        &["not", "no", "x", "cross", "isn't", "isnt", "doesn't", "doesnt", "didn't"],
        Token::Mark(Mark::No),
    ),
    (&["neither", "nor", "!=", "≠"], Token::Mark(Mark::No)),
    (&["clear", "erase", "blank"], Token::Mark(Mark::Blank)),
    (
        &["read", "what", "who", "where", "which", "about", "known", "cell", "grid", "free"],
        Token::Read,
    ),
    (&["row"], Token::Row),
    (&["column", "col"], Token::Column),
    (&["clues", "clue"], Token::Clues),
    (
        &["the", "a", "an", "and", "or", "of", "for", "in", "does", "go", "out", "mark"],
        Token::Filler,
    ),
]);

/// Questions that take no subject.
const WHOLE_PHRASES: &[(&str, &str)] = &[
    ("clues", "clues"),
    ("clues left", "left"),
    ("left", "left"),
    ("summary", "summary"),
    ("matches", "summary"),
    ("categories", "categories"),
    ("items", "categories"),
    ("story", "categories"),
    ("fewest", "fewest"),
    ("conflicts", "conflicts"),
];

pub fn read(
    puzzle: &Puzzle,
    vocabulary: &Vocabulary,
    marks: &Marks,
    words: &[&str],
    settings: &Settings,
) -> Result<Typed, Misread> {
    let text = words.join(" ");
    let bare = text.strip_prefix("read ").unwrap_or(&text);
    if let Some(&(_, topic)) = WHOLE_PHRASES.iter().find(|(phrase, _)| *phrase == bare) {
        return Ok(Typed::ask(topic, 0));
    }
    match words {
        ["tick", numbers @ ..] => return tick(puzzle, marks, numbers, Tick::Ticked),
        ["untick", numbers @ ..] => return tick(puzzle, marks, numbers, Tick::Unticked),
        ["clue", number] | ["read", "clue", number] if number.parse::<usize>().is_ok() => {
            return Ok(Typed::ask("clue", clue_index(puzzle, number)?));
        }
        [.., last] if last.strip_prefix("clue").is_some_and(|n| n.parse::<usize>().is_ok()) => {
            return Ok(Typed::ask("clue", clue_index(puzzle, last)?));
        }
        _ => {}
    }
    let phrase = Phrase { puzzle, tokens: vocabulary.tokens(puzzle, words)? };
    match phrase.mark()? {
        Some(to) => Ok(changed(marks, phrase.marking(to)?)),
        None if phrase.is_only_cells() => {
            let slots = phrase.cells().filter_map(|(row, column)| puzzle.size().slot(row, column));
            let presses =
                slots.map(|slot| Logic::press(puzzle, marks, Target(slot), NO_TOOL, settings));
            Ok(Typed::Move(presses.collect::<Result<Vec<_>, _>>().map_err(Misread)?.concat()))
        }
        None if !phrase.is_question() => Ok(changed(marks, phrase.marking(Mark::Yes)?)),
        None => phrase.question().ok_or_else(|| {
            Misread(format!("{} is not a command. Type “help” for the commands.", quoted(&text)))
        }),
    }
}

fn changed(marks: &Marks, mut changes: Vec<Change>) -> Typed {
    changes.retain(|change| marks[change.slot] != change.to);
    Typed::Move(changes)
}

fn clue_index(puzzle: &Puzzle, word: &str) -> Result<usize, Misread> {
    let count = puzzle.clues().len();
    let number = word.strip_prefix("clue").unwrap_or(word).parse::<usize>().ok();
    (number.and_then(|number| number.checked_sub(1)).filter(|&index| index < count))
        .ok_or_else(|| Misread(format!("{} is not a clue. Use 1 to {count}.", quoted(word))))
}

/// Reads `2 5`, `clue 2` or `1-4`.
fn tick(puzzle: &Puzzle, marks: &Marks, words: &[&str], to: Tick) -> Result<Typed, Misread> {
    let mut changes = Vec::new();
    for word in words.iter().filter(|word| !["clue", "clues", "off", "and"].contains(word)) {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last) = (clue_index(puzzle, first)?, clue_index(puzzle, last)?);
        let clues = first.min(last)..=first.max(last);
        changes.extend(clues.map(|clue| to.at(puzzle.size().clue_slot(clue))));
    }
    if changes.is_empty() {
        return Err(Misread("Say which clue, as in “tick 1”.".to_owned()));
    }
    Ok(changed(marks, changes))
}

/// The words of a name as they arrive in a typed line.
fn typed_words(name: &str) -> Vec<String> {
    let name = key(name).replace(['–', '—'], "-").replace('’', "'");
    let name = name.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    name.split(' ').map(|word| bare(word).to_owned()).collect()
}

/// A line loses its closing punctuation, so names are compared without any.
fn bare(word: &str) -> &str {
    Some(word.trim_end_matches(['.', '!', '?'])).filter(|bare| !bare.is_empty()).unwrap_or(word)
}

/// Every run of words that means something in one puzzle. Among runs as long, the first wins.
pub struct Vocabulary {
    /// Sorted by their words, so that runs which begin alike lie together.
    runs: Vec<(Vec<String>, Token)>,
    /// The runs of one word, in the order in which to suggest them.
    single_words: Vec<String>,
}

impl Vocabulary {
    pub fn of(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut runs = Vec::new();
        for item in size.all().iter() {
            let (name, label) = (puzzle.category_name(item.category()), puzzle.label(item));
            let spellings = [
                label.to_owned(),
                format!("{name} {label}"),
                format!("{name}:{label}"),
                puzzle.subject(item),
            ];
            runs.extend(spellings.map(|spelling| (typed_words(&spelling), Token::Item(item))));
        }
        for category in 0..size.categories {
            let name = puzzle.category_name(category);
            let spellings = [name.to_owned(), format!("{name}s")];
            runs.extend(
                spellings.map(|spelling| (typed_words(&spelling), Token::Category(category))),
            );
        }
        runs.extend(KEYWORDS.entries().map(|(word, token)| (vec![word.to_owned()], token)));
        for phrases in (0..size.categories).map(|category| puzzle.phrases(category)) {
            let verbs = [&phrases.does, &phrases.does_not].map(|text| (text, Token::Is));
            let nouns = [&phrases.subject, &phrases.object].map(|text| (text, Token::Filler));
            for (text, token) in verbs.into_iter().chain(nouns) {
                let words = text.split(' ').filter(|&word| word != "{}");
                runs.extend(words.map(|word| (vec![word.to_owned()], token)));
            }
        }
        let singles = runs.iter().filter(|(run, _)| run.len() == 1);
        let single_words = singles.map(|(run, _)| run[0].clone()).collect();
        runs.sort_by(|(a, _), (b, _)| a.cmp(b));
        Self { runs, single_words }
    }

    fn tokens(&self, puzzle: &Puzzle, mut words: &[&str]) -> Result<Vec<Token>, Misread> {
        let mut tokens = Vec::new();
        while !words.is_empty() {
            let (length, token) = self.next(puzzle, words)?;
            tokens.push(token);
            words = &words[length..];
        }
        tokens.retain(|&token| token != Token::Filler);
        Ok(tokens)
    }

    /// The longest runs that open `words`: one spelling, with each of its meanings.
    fn longest_runs(&self, words: &[&str]) -> &[(Vec<String>, Token)] {
        let (mut alike, mut longest) = (self.runs.as_slice(), &self.runs[..0]);
        for (at, word) in words.iter().enumerate() {
            // Every run in `alike` is longer than `at` words, and agrees with those so far.
            let word = bare(word);
            alike = &alike[alike.partition_point(|(run, _)| run[at].as_str() < word)..];
            alike = &alike[..alike.partition_point(|(run, _)| run[at] == word)];
            let ended;
            (ended, alike) = alike.split_at(alike.partition_point(|(run, _)| run.len() == at + 1));
            if !ended.is_empty() {
                longest = ended;
            }
            if alike.is_empty() {
                break;
            }
        }
        longest
    }

    /// What the first of `words` mean, and how many of them that takes.
    fn next(&self, puzzle: &Puzzle, words: &[&str]) -> Result<(usize, Token), Misread> {
        let found = self.longest_runs(words);
        let Some((longest, token)) = found.first() else {
            return self.short_name(puzzle, words[0]).map(|token| (1, token));
        };
        let namesakes: ItemSet = found
            .iter()
            .filter_map(|(_, token)| if let Token::Item(item) = token { Some(*item) } else { None })
            .collect();
        if namesakes.len() > 1 {
            let options = namesakes.iter().map(|item| quoted(puzzle.name(item)));
            let (word, options) = (quoted(&longest.join(" ")), words::join(options, "or"));
            return Err(Misread(format!("{word} is in more than one category. Say {options}.")));
        }
        Ok((longest.len(), *token))
    }

    fn short_name(&self, puzzle: &Puzzle, word: &str) -> Result<Token, Misread> {
        let size = puzzle.size();
        let cell = cell_named(size, word).map(|(row, column)| Token::Cell(row, column));
        cell.or(size.item_named(word).map(Token::Item)).ok_or_else(|| {
            let labels = size.all().iter().map(|item| puzzle.label(item));
            if let Some(whole) =
                labels.clone().find(|label| typed_words(label).iter().any(|w| w == word))
            {
                return Misread(format!(
                    "{} is only part of a name. Did you mean “{whole}”?",
                    quoted(word)
                ));
            }
            let others = WHOLE_PHRASES.iter().map(|&(phrase, _)| phrase).chain(["tick", "untick"]);
            // A number is no misspelling of another number.
            let known = labels.chain(self.single_words.iter().map(String::as_str)).chain(others);
            Misread::unknown(word, known.filter(|known| known.len() > 1))
        })
    }
}

struct Phrase<'a> {
    puzzle: &'a Puzzle,
    tokens: Vec<Token>,
}

fn items(tokens: &[Token]) -> Vec<Item> {
    let item = |token: &Token| if let Token::Item(item) = *token { Some(item) } else { None };
    tokens.iter().filter_map(item).collect()
}

/// The first of each value, in order.
fn distinct<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    values.filter(|&value| seen.insert(value)).collect()
}

impl Phrase<'_> {
    fn cells(&self) -> impl Iterator<Item = (Item, Item)> {
        let cell = |token: &Token| if let Token::Cell(a, b) = *token { Some((a, b)) } else { None };
        self.tokens.iter().filter_map(cell)
    }

    fn is_only_cells(&self) -> bool {
        !self.tokens.is_empty() && self.cells().count() == self.tokens.len()
    }

    fn is_question(&self) -> bool {
        let asks = |token: &Token| {
            matches!(token, Token::Read | Token::Row | Token::Column | Token::Clues)
        };
        self.tokens.iter().any(asks)
            || self.tokens.first() == Some(&Token::Is)
            || items(&self.tokens).len() < 2
    }

    /// The mark that the phrase names, if it names one.
    fn mark(&self) -> Result<Option<Mark>, Misread> {
        let mark = |token: &Token| if let Token::Mark(to) = *token { Some(to) } else { None };
        let mut marks = self.tokens.iter().filter_map(mark);
        let first = marks.next();
        if marks.any(|other| Some(other) != first) {
            return Err(Misread(
                "Use one of yes, no and clear at a time, with a comma between.".into(),
            ));
        }
        Ok(first)
    }

    /// The items before the verb, each against the items after it. With no verb between items, the
    /// first item is the subject.
    fn marking(&self, to: Mark) -> Result<Vec<Change>, Misread> {
        let (puzzle, all) = (self.puzzle, items(&self.tokens));
        let subjects_before = |verb: Token| {
            let mut count = 0;
            self.tokens.iter().find_map(|&token| {
                count += usize::from(matches!(token, Token::Item(_)));
                (token == verb && 0 < count && count < all.len()).then_some(count)
            })
        };
        let verbs = [subjects_before(Token::Is), subjects_before(Token::Mark(to))];
        if let [Some(is), Some(not)] = verbs
            && is < not
            && to == Mark::No
            && self.tokens.iter().filter(|&&token| token == Token::Mark(Mark::No)).count() == 1
        {
            return Err(Misread(
                "That mixes a yes and a no. Put a comma between two phrases.".into(),
            ));
        }
        let (subjects, objects) = all.split_at(verbs[0].or(verbs[1]).unwrap_or(1).min(all.len()));
        // A line can name an item hundreds of times, and every pair is compared with every other.
        let (subjects, objects) =
            (distinct(subjects.iter().copied()), distinct(objects.iter().copied()));
        let crossings = subjects.iter().flat_map(|&a| objects.iter().map(move |&b| (a, b)));
        let pairs = distinct(self.cells().chain(crossings));
        if pairs.is_empty() || all.len() == 1 {
            let [a, b] = [1, 0].map(|category| puzzle.name(Item::new(category, 0)));
            return Err(Misread(format!("A mark needs two items, as in “{a} is {b}”.")));
        }
        let clash = |&(a, b): &(Item, Item)| {
            pairs.iter().any(|&(c, d)| Fact::yes(c, d).implies(Fact::no(a, b)))
        };
        if to == Mark::Yes
            && !all.is_empty()
            && let Some(&(a, b)) = pairs.iter().find(|pair| clash(pair))
        {
            let cell = puzzle.cell_name(Fact::yes(a, b));
            return Err(Misread(format!(
                "That puts two yes marks in one line, with {cell}. Use “not” for crosses."
            )));
        }
        let change = |(a, b): (Item, Item)| {
            puzzle.size().slot(a, b).map(|slot| to.at(slot)).ok_or_else(|| {
                let (first, second) = (quoted(puzzle.label(a)), quoted(puzzle.label(b)));
                let category = puzzle.category_name(a.category());
                Misread(format!(
                    "{first} and {second} are both under {category}, so they share no cell."
                ))
            })
        };
        pairs.into_iter().map(change).collect()
    }

    fn question(&self) -> Option<Typed> {
        let size = self.puzzle.size();
        let mut named = items(&self.tokens);
        named.extend(self.cells().flat_map(<[Item; 2]>::from));
        let is_new = |&category: &usize| named.iter().all(|item| item.category() != category);
        let category =
            |token: &Token| if let Token::Category(at) = *token { Some(at) } else { None };
        let categories: Vec<usize> =
            self.tokens.iter().filter_map(category).filter(is_new).collect();
        let has = |token| self.tokens.contains(&token);
        let line = |item: Item, other| {
            Typed::ask("line", subject(&[item.category(), item.index(), other]))
        };
        Some(match (named.as_slice(), categories.as_slice()) {
            (&[a, ref rest @ ..], _) if has(Token::Clues) && rest.len() < 2 => {
                let b = rest.first().unwrap_or(&a);
                Typed::ask("mentions", subject(&[a.category(), a.index(), b.category(), b.index()]))
            }
            (&[a, b], _) => {
                let slot = size.slot(a, b)?;
                let (row, column) = size.cell(slot)?;
                match (has(Token::Row), has(Token::Column)) {
                    (true, _) => line(row, column.category()),
                    (_, true) => line(column, row.category()),
                    _ => Typed::ask("cell", slot),
                }
            }
            (&[item], []) => Typed::ask("item", subject(&[item.category(), item.index()])),
            (&[item], &[other]) => line(item, other),
            ([], &[only]) => Typed::ask("category", only),
            ([], &[rows, columns]) if rows != columns => {
                Typed::ask("grid", subject(&[rows, columns]))
            }
            _ => return None,
        })
    }
}
