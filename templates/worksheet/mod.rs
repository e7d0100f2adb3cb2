//! Puzzles on paper: black lines on white, to be solved with a pencil.

pub mod embossing;
pub mod form;
mod layout;
mod qr;
mod sheet;
mod text;

use maud::{Markup, html};

use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, StudiedPuzzle, code};

/// A drawing whose units are millimetres, at the smallest size that is easy to write on.
pub struct Figure {
    pub width: f64,
    pub height: f64,
    pub drawing: Markup,
}

impl Figure {
    fn scaled(&self, scale: f64) -> Markup {
        let mm = |length: f64| format!("{:.1}mm", length * scale);
        html! {
            svg.figure viewBox={ "0 0 " (self.width) " " (self.height) } width=(mm(self.width)) height=(mm(self.height)) aria-hidden="true" {
                (self.drawing)
            }
        }
    }
}

pub struct Answer {
    /// The lines are printed if there is none.
    pub figure: Option<Figure>,
    pub lines: Vec<String>,
}

/// A game's side of a worksheet.
pub trait Print: Game {
    /// The rule in a line, as it is played on paper.
    fn instruction(puzzle: &Self::Puzzle) -> String;

    fn figure(puzzle: &Self::Puzzle) -> Figure;

    /// What is read with the figure, such as clues: a paragraph each.
    fn notes(_puzzle: &Self::Puzzle) -> Vec<String> {
        Vec::new()
    }

    /// What stands for the figure in plain text.
    fn in_lines(puzzle: &Self::Puzzle) -> Vec<String>;

    /// `None` if no solution is known. It may run a solver.
    fn answer(studied: &StudiedPuzzle<Self>) -> Option<Answer>;
}

pub const MOST_PUZZLES: usize = 24;

/// What a worksheet's address says beside its puzzles.
#[derive(Clone, Copy)]
pub struct Options {
    pub has_key: bool,
    pub is_large: bool,
}

impl Options {
    /// Those that differ from the usual.
    fn fields(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        [(!self.has_key).then_some(("key", "off")), self.is_large.then_some(("large", "on"))]
            .into_iter()
            .flatten()
    }

    pub fn query(self) -> String {
        crate::paths::query(self.fields().map(|(name, value)| Some(format!("{name}={value}"))))
    }
}

pub struct Entry {
    pub title: Option<String>,
    /// Its size and grade.
    pub class: String,
    /// Of its own page.
    pub url: String,
    qr: qr::Qr,
    pub instruction: String,
    pub figure: Figure,
    pub notes: Vec<String>,
    pub lines: Vec<String>,
    /// The board in words, for a screen reader.
    pub spoken: Vec<String>,
    /// Or why there is none.
    pub answer: Result<Answer, &'static str>,
}

impl Entry {
    pub fn new<G: Print>(studied: &StudiedPuzzle<G>, url: String, shows_answer: bool) -> Self {
        let puzzle = &studied.puzzle;
        let answer = match shows_answer {
            true => G::answer(studied).ok_or("No solution is known."),
            false => Err("This is today’s daily. Its answer is printed once you have solved it."),
        };
        Self {
            title: code::title(&studied.code),
            class: super::results::class_name(&studied.class()),
            qr: qr::draw(&url),
            url,
            instruction: G::instruction(puzzle),
            figure: G::figure(puzzle),
            notes: G::notes(puzzle),
            lines: G::in_lines(puzzle),
            spoken: (G::in_words(puzzle, &G::start(puzzle), &Settings::default()).into_iter())
                .flat_map(|section| section.lines)
                .collect(),
            answer,
        }
    }
}

pub struct Worksheet<'a> {
    pub slug: &'a str,
    pub name: &'a str,
    /// As in its address.
    pub codes: &'a str,
    pub options: Options,
    pub entries: Vec<Entry>,
}

/// The rules of some puzzles, each once.
fn instructions(entries: &[Entry]) -> String {
    let mut distinct: Vec<&str> = entries.iter().map(|entry| entry.instruction.as_str()).collect();
    distinct.dedup();
    distinct.join(" ")
}

/// A path of the lines between square cells.
pub fn grid_lines(rows: usize, cols: usize, cell: usize) -> String {
    let across = (0..=rows).map(|row| format!("M0 {}h{}", row * cell, cols * cell));
    across.chain((0..=cols).map(|col| format!("M{} 0v{}", col * cell, rows * cell))).collect()
}
