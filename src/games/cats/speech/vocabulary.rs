//! The words that can be typed in Cats, and the examples and keys that its help lists.

use crate::games::cats::rules::Mark;
use crate::puzzle::command::{Example, Lexicon, Shortcut};

pub const EXAMPLES: &[Example] = &[
    Example { command: "b1, d2", meaning: "Place or remove cats." },
    Example { command: "x a1-a4", meaning: "Cross a cell, a run or a rectangle." },
    Example { command: "x row 3", meaning: "Cross all of a row, column or region but its cat." },
    Example { command: "x row 3 except red", meaning: "Spare some cells, or a region." },
    Example { command: "clear a1-a4", meaning: "Take off your cats and crosses." },
    Example {
        command: "one of c1 and c2",
        meaning: "Mark cells that hold one cat. Also “block a1-b2” and “clear one of c1”.",
    },
    Example {
        command: "row 3",
        meaning: "Read a row. Also “rows 1 to 3”, “column b”, or a colour, such as “red”.",
    },
    Example { command: "read b2", meaning: "Read one cell." },
    Example { command: "free column b", meaning: "The free cells of a row, column or region." },
    Example { command: "span red", meaning: "The rows and columns of a region’s free cells." },
    Example { command: "regions in rows 1 to 2", meaning: "Those wholly there, and those partly." },
    Example {
        command: "which rows need cats",
        meaning: "The rows, columns or regions that are not full.",
    },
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
pub enum Word {
    Mark(Mark),
    /// A cat, unless the phrase names another mark.
    Put,
    /// The word “mark” does not say with what.
    SomeMark,
    /// Clears cells that are named, and otherwise asks for the free ones.
    Empty,
    Not,
    /// What is named after it is left alone.
    Except,
    Around,
    Ask(Topic),
    Region,
    Filler,
}

/// What a word asks about. The rest of the phrase makes a `Question` of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Cell,
    Free,
    State,
    Fewest,
    Conflicts,
    Regions,
    Span,
    Needs,
    Shadow,
}

pub(super) const WORDS: Lexicon<Word> = Lexicon(&[
    (&["cat", "cats", "queen", "queens", "kitten", "star", "stars"], Word::Mark(Mark::Cat)),
    (&["cross", "x", "crossed", "crosses", "eliminate", "rule", "ex"], Word::Mark(Mark::Cross)),
    (&["clear", "remove", "erase", "delete", "take", "uncross", "unmark"], Word::Mark(Mark::Empty)),
    (&["cleared", "removed"], Word::Mark(Mark::Empty)),
    (&["empty", "blank"], Word::Empty),
    (&["except", "but", "outside"], Word::Except),
    (&["around", "neighbours", "neighbors", "beside", "near"], Word::Around),
    (&["place", "put", "add", "set", "placed", "drop", "yes", "seat"], Word::Put),
    (&["mark"], Word::SomeMark),
    (&["not", "no"], Word::Not),
    (&["cell", "colour", "color"], Word::Ask(Topic::Cell)),
    (&["free", "open", "left", "available", "remaining"], Word::Ask(Topic::Free)),
    (&["done", "finished", "full", "touch", "touches", "touching"], Word::Ask(Topic::State)),
    (
        &["need", "needs", "needing", "missing", "lack", "without", "unfinished"],
        Word::Ask(Topic::Needs),
    ),
    (&["shadow"], Word::Ask(Topic::Shadow)),
    (&["fewest", "smallest", "least"], Word::Ask(Topic::Fewest)),
    (&["conflicts", "conflict", "clashes"], Word::Ask(Topic::Conflicts)),
    (&["regions", "colours", "colors"], Word::Ask(Topic::Regions)),
    (&["span", "spans", "extent", "reach"], Word::Ask(Topic::Span)),
    (&["region"], Word::Region),
    (
        &[
            "cells", "square", "squares", "out", "off", "away", "all", "every", "whole", "rest",
            "where", "many", "unit", "units", "band", "lines", "block", "run",
        ],
        Word::Filler,
    ),
    (
        &["within", "inside", "only", "check", "go", "goes", "or", "down", "everything"],
        Word::Filler,
    ),
]);
