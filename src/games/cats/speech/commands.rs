//! The words that can be typed under a Cats board.

use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Unit};
use crate::games::cats::model::palette::{self, PALETTE};
use crate::games::cats::rules::Mark;
use crate::puzzle::command::{self, Example, Lexicon, Misread, Shortcut, Typed};
use crate::puzzle::{Marks, words};

pub const EXAMPLES: &[Example] = &[
    Example { command: "b1, d2", meaning: "Place or remove cats." },
    Example { command: "x a1-a4", meaning: "Cross a cell, a run or a rectangle." },
    Example { command: "x row 3", meaning: "Cross all of a row, column or region but its cat." },
    Example { command: "clear a1-a4", meaning: "Take off your cats and crosses." },
    Example {
        command: "row 3",
        meaning: "Read a row. Also “column b”, or a colour, such as “red”.",
    },
    Example { command: "read b2", meaning: "Read one cell." },
    Example { command: "free column b", meaning: "The free cells of a row, column or region." },
    Example { command: "fewest", meaning: "The rows, columns and regions with fewest free cells." },
    Example {
        command: "cats", meaning: "Where the cats are. Also “regions” and “conflicts”."
    },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'r', command: "row {cell}", meaning: "Read this row" },
    Shortcut { key: 'c', command: "column {cell}", meaning: "Read this column" },
    Shortcut { key: 'g', command: "free region {cell}", meaning: "The free cells of this region" },
    Shortcut { key: 'f', command: "fewest", meaning: "The units with fewest free cells" },
    Shortcut { key: 'l', command: "cats", meaning: "List the cats" },
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Set(Mark),
    Read,
    Free,
    List(&'static str),
}

const VERBS: Lexicon<Verb> = Lexicon(&[
    (&["cat", "place", "put"], Verb::Set(Mark::Cat)),
    (&["cross", "x"], Verb::Set(Mark::Cross)),
    (&["clear", "remove"], Verb::Set(Mark::Empty)),
    (&["read", "cell", "what"], Verb::Read),
    (&["free"], Verb::Free),
    (&["fewest"], Verb::List("fewest")),
    (&["cats"], Verb::List("cats")),
    (&["conflicts"], Verb::List("conflicts")),
    (&["regions"], Verb::List("regions")),
]);

const KINDS: Lexicon<Kind> = Lexicon(&[
    (&["row"], Kind::Row),
    (&["column", "col"], Kind::Column),
    (&["region"], Kind::Region),
]);

const FILLERS: &[&str] = &["the", "at", "on", "in", "of", "from", "and", "is", "cells", "list"];

/// The parts of a phrase, in whatever order they came.
#[derive(Default)]
struct Phrase {
    verb: Option<Verb>,
    cells: CellSet,
    units: Vec<Unit>,
}

pub fn read(puzzle: &Puzzle, marks: &Marks, words: &[&str]) -> Result<Typed, Misread> {
    let Phrase { verb, cells, units } = parts(puzzle, words)?;
    let ask = |topic, subject| Ok(Typed::ask(topic, subject));
    let text = words::quoted(&words.join(" "));
    match (verb, cells.len(), &units[..]) {
        (Some(Verb::List(topic)), 0, []) => ask(topic, 0),
        (Some(Verb::Free), 0, []) => ask("fewest", 0),
        (Some(Verb::Free), 0, [unit]) => ask("free", unit.id()),
        (None | Some(Verb::Read), 0, [unit]) => ask("unit", unit.id()),
        (Some(Verb::Read), 1, []) => ask("cell", cells.first().unwrap_or(0)),
        (None, 1.., []) => set(puzzle, marks, cells, None),
        (Some(Verb::Set(Mark::Cat)), 1.., []) => set(puzzle, marks, cells, Some(Mark::Cat)),
        (Some(Verb::Set(to @ (Mark::Cross | Mark::Empty))), ..)
            if !cells.is_empty() || !units.is_empty() =>
        {
            let cells = units.iter().fold(cells, |all, &unit| all | puzzle.map.cells(unit));
            set(puzzle, marks, cells, Some(to))
        }
        (Some(Verb::Set(_)), ..) => Err(Misread(format!("{text} needs a cell, such as “b2”."))),
        _ => {
            Err(Misread(format!("{text} must ask about one thing, such as “row 3” or “read b2”.")))
        }
    }
}

/// With no value given, a press: a cat comes or goes.
fn set(puzzle: &Puzzle, marks: &Marks, cells: CellSet, to: Option<Mark>) -> Result<Typed, Misread> {
    let fixed = (cells & puzzle.starters).first();
    if let Some(cell) =
        fixed.filter(|_| to.is_none() || (cells.len() == 1 && to != Some(Mark::Cat)))
    {
        return Err(Misread(format!("The cat at {} is fixed.", puzzle.map.cell(cell))));
    }
    let change = |slot| match (Mark::of(marks[slot]), to) {
        (Mark::Cat, Some(Mark::Cross)) => None,
        (Mark::Cat, None) => Some(Mark::Empty.at(slot)),
        (from, to) => Some(to.unwrap_or(Mark::Cat)).filter(|&to| to != from).map(|to| to.at(slot)),
    };
    Ok(Typed::Move((cells - puzzle.starters).iter().filter_map(change).collect()))
}

fn parts(puzzle: &Puzzle, words: &[&str]) -> Result<Phrase, Misread> {
    let (map, size) = (&puzzle.map, puzzle.size());
    let region_named = |word: &str| {
        let word = palette::usual_name(word);
        (0..size).find(|&region| puzzle.colour(region).name == word)
    };
    let mut phrase = Phrase::default();
    let mut words = words.iter().copied().filter(|word| !FILLERS.contains(word)).peekable();
    while let Some(word) = words.next() {
        if let Some(verb) = VERBS.meaning(word) {
            phrase.verb = Some(match (phrase.verb, verb) {
                // "Remove cat b2" and "clear cross b2" name the mark, not a second action.
                (Some(Verb::Set(Mark::Empty)), Verb::Set(_)) => Verb::Set(Mark::Empty),
                (Some(Verb::Read | Verb::Free), Verb::List(_) | Verb::Free) => verb,
                (Some(first @ (Verb::Set(_) | Verb::List(_))), Verb::Read | Verb::Free) => first,
                (Some(first), _) if first != verb => {
                    let word = words::quoted(word);
                    return Err(Misread(format!(
                        "{word} is a second action. Put a comma before it."
                    )));
                }
                _ => verb,
            });
        } else if let Some(region) = region_named(word) {
            phrase.units.push(Kind::Region.unit(region));
            words.next_if_eq(&"region");
        } else if let Some(kind) = KINDS.meaning(word) {
            let which = words.next().ok_or_else(|| {
                Misread(format!("Which {word}? For example: “row 3”, “column b”, “region b2”."))
            })?;
            phrase.units.push(kind.unit(match kind {
                Kind::Row => command::row(which, size)?,
                Kind::Column => command::column(which, size)?,
                Kind::Region => match command::cells(which, size, size)?.as_deref() {
                    Some([cell]) => map.region_of(cell.index(size)),
                    _ => region_named(which).ok_or_else(|| no_such_region(puzzle, which))?,
                },
            }));
        } else if let Some(cells) = command::cells(word, size, size)? {
            phrase.cells |= cells.iter().map(|cell| cell.index(size)).collect();
        } else if PALETTE.iter().any(|colour| colour.name == word) {
            return Err(no_such_region(puzzle, word));
        } else {
            let names = VERBS.suggestions().chain(KINDS.suggestions());
            let colours = (0..size).map(|region| puzzle.colour(region).name);
            return Err(Misread::unknown(word, names.chain(colours)));
        }
    }
    Ok(phrase)
}

fn no_such_region(puzzle: &Puzzle, word: &str) -> Misread {
    let colours = words::list((0..puzzle.size()).map(|region| puzzle.colour(region).name));
    Misread(format!("{} is not a region of this board, which has {colours}.", words::quoted(word)))
}
