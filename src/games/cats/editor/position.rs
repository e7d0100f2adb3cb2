//! The player's marks on a board that was brought from elsewhere, to be played on from there.

use serde_json::{Value, json};

use super::Draft;
use crate::games::cats::formats::paste;
use crate::games::cats::rules::Mark;
use crate::games::cats::{Cats, screenshot};
use crate::puzzle::cell::Cell;
use crate::puzzle::draft::{Drafts, Positions, Reading};
use crate::puzzle::{Formats, Marks, input, words};

/// The brush that goes round a player's marks, as a press does in play.
pub const MARK_BRUSH: &str = "mark";

pub const POSITIONS: Positions<Cats> =
    Positions { of_picture: screenshot::read, of_text, code, marks: Draft::marks, marks_json };

impl Draft {
    /// `colours` has each cell's place in the palette.
    pub(in crate::games::cats) fn of_colours(colours: Vec<usize>, quota: usize) -> Self {
        Self { colours, quota, ..Cats::blank() }
    }

    pub(in crate::games::cats) fn marked(
        self,
        marks: impl Iterator<Item = Mark>,
        doubts: Vec<usize>,
    ) -> Self {
        let marks: Vec<Mark> = marks.collect();
        let with = |mark| (0..marks.len()).filter(|&cell| marks[cell] == mark).collect();
        Self { cats: with(Mark::Cat), crosses: with(Mark::Cross), doubts, ..self }
    }

    /// What a cell shows, as the number that play stores.
    pub fn mark(&self, cell: usize) -> u8 {
        let mark = match () {
            _ if self.has_starter(cell) || self.cats.contains(&cell) => Mark::Cat,
            _ if self.crosses.contains(&cell) => Mark::Cross,
            _ => Mark::Empty,
        };
        mark as u8
    }

    pub fn marks(&self) -> Marks {
        Marks::new((0..self.colours.len()).map(|cell| self.mark(cell)).collect())
    }

    pub fn is_in_doubt(&self, cell: usize) -> bool {
        self.doubts.contains(&cell)
    }

    /// From empty to a cross, to a cat, and back.
    pub(super) fn step_marks(&mut self, cells: Vec<Cell>) -> String {
        let mut said = Vec::new();
        for cell in cells {
            let at = cell.index(self.size());
            let (was_cat, was_cross) = (self.cats.contains(&at), self.crosses.contains(&at));
            self.cats.retain(|&it| it != at);
            self.crosses.retain(|&it| it != at);
            self.cats.extend(was_cross.then_some(at));
            self.crosses.extend((!was_cat && !was_cross).then_some(at));
            said.push(format!(
                "{cell} {}",
                ["empty", "crossed", "cat"][usize::from(self.mark(at))]
            ));
        }
        format!("Marked: {}.", words::short_list(said, 4))
    }
}

/// Only a code with a title keeps colours, so a board gets one if it has colours of its own.
fn code(draft: &Draft) -> Option<String> {
    let puzzle = Cats::finish(draft).ok()?;
    Cats::encode(&if puzzle.own_colours().is_some() { puzzle.titled("Your board") } else { puzzle })
}

fn marks_json(draft: &Draft) -> Value {
    let names = |mark: Mark| -> Vec<String> {
        let cells = (0..draft.colours.len()).filter(|&cell| draft.mark(cell) == mark as u8);
        cells.map(|cell| Cell::at(cell, draft.size()).to_string()).collect()
    };
    json!({ "cats": names(Mark::Cat), "crosses": names(Mark::Cross) })
}

/// A grid of regions, and under it a grid of marks.
fn of_text(text: &str) -> Option<Reading<Draft>> {
    let text = input::tidied(text).ok().filter(|text| !text.starts_with('{'))?;
    let (regions, signs) = paste::split_marks(&text)?;
    let input::Read { puzzle, warnings } = input::read_with_warnings::<Cats>(&regions).ok()?;
    let has_dots = signs.iter().any(|sign| sign == ".");
    let mark = |sign: &String| match sign.to_lowercase().as_str() {
        "q" | "c" | "*" | "@" | "★" | "☆" | "⭐" | "👑" | "♛" | "♕" | "🐱" | "🐈" => {
            Some(Mark::Cat)
        }
        "x" | "×" | "✕" | "✖" | "❌" => Some(Mark::Cross),
        "-" if has_dots => Some(Mark::Cross),
        "." | "_" | "-" | "·" | "0" | "⬜" => Some(Mark::Empty),
        _ => None,
    };
    let marks: Vec<Mark> = signs.iter().map(mark).collect::<Option<_>>()?;
    // One sign for every cat and nothing else is the puzzle's answer, whichever sign it is.
    let counts =
        [Mark::Cat, Mark::Cross].map(|mark| marks.iter().filter(|&&it| it == mark).count());
    let is_in_each_row = || {
        marks
            .chunks(puzzle.size())
            .all(|row| row.iter().filter(|&&it| it != Mark::Empty).count() == puzzle.quota())
    };
    if marks.len() != puzzle.map.area() || (counts.contains(&0) && is_in_each_row()) {
        return None;
    }
    Some(Reading {
        draft: Cats::draft_of(&puzzle).marked(marks.into_iter(), Vec::new()),
        warnings,
        is_in_doubt: false,
    })
}
