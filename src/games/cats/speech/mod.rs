//! Gives Cats its speech: the rules in words here, and the rest from the modules below.

mod board;
mod commands;
mod conversation;
mod moves;
mod names;
mod questions;
mod vocabulary;

use super::Cats;
use super::model::Puzzle;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words::capitalised;
use crate::puzzle::{Marks, Rules, Section, Speech};
pub use names::{cell_names, cell_runs, choice_name, unit_name, unit_names};
use questions::Question;

fn bounds(puzzle: &Puzzle) -> Bounds {
    Bounds { rows: puzzle.size(), cols: puzzle.size() }
}

impl Speech for Cats {
    const EXAMPLES: &[Example] = vocabulary::EXAMPLES;
    const SHORTCUTS: &[Shortcut] = vocabulary::SHORTCUTS;

    type Question = Question;
    type Vocabulary = ();

    fn goal(puzzle: &Puzzle) -> &'static str {
        match puzzle.quota() {
            1 => Self::TAGLINE,
            2 => "Two cats in each row, column and colour. None may touch.",
            _ => "Three cats in each row, column and colour. None may touch.",
        }
    }

    fn rules(puzzle: &Puzzle) -> [String; 2] {
        let cats = ["one cat", "two cats", "three cats"][puzzle.quota() - 1];
        let full = format!(
            "Place {cats} in every row, every column and every coloured region. No two cats may touch, \
            even at a corner. Columns have letters and rows have numbers. Type “board” to hear the \
            regions, and a cell, such as “b2”, to place a cat."
        );
        let cats = capitalised(cats);
        [full, format!("{cats} per row, column and region. Cats never touch, even diagonally.")]
    }

    fn vocabulary(_puzzle: &Puzzle) {}

    fn coordinates(puzzle: &Puzzle) -> Option<Bounds> {
        Some(bounds(puzzle))
    }

    fn piece(_vocabulary: &(), before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        Ok(commands::piece(before, words))
    }

    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        moves::name_move(puzzle, before, after, style)
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        moves::effects(puzzle, before, after, settings)
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> String {
        board::progress(puzzle, marks, settings)
    }

    fn command(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        _settings: &Settings,
    ) -> Result<Typed<Question>, Misread> {
        commands::read(puzzle, marks, phrase)
    }

    fn reply(
        puzzle: &Puzzle,
        marks: &Marks,
        question: &Question,
        settings: &Settings,
    ) -> Option<String> {
        questions::reply(puzzle, marks, question, settings)
    }

    fn verdict(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        _question: &Question,
        settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(puzzle, marks, phrase, settings).map(Verdict::from)
    }

    fn antecedent(
        puzzle: &Puzzle,
        marks: &Marks,
        last: Last<'_, Question>,
        _settings: &Settings,
    ) -> Antecedent<Question> {
        match last {
            Last::Move { before, .. } => conversation::after_move(puzzle, before, marks),
            Last::Question(question) => conversation::after_question(puzzle, &question),
        }
    }

    fn in_words(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section> {
        board::in_words(puzzle, marks, settings)
    }

    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        board::drawing(puzzle, marks)
    }
}
