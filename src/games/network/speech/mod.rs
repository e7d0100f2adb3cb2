//! The board in words: labels, the status line, answers to questions, and a drawing in text.

mod commands;
mod conversation;
mod edge_marks;
mod questions;
mod request;
mod seen;
mod vocabulary;

use super::Network;
use super::edges::Edge;
use super::model::Puzzle;
use super::rules::TileState;
use crate::puzzle::cell::column_letter;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::{Change, Marks, Section, Slot, Speech, words};
use questions::{Overview, Question};
pub use seen::Seen;
use seen::{MOST_TOLD_SINGLY, TURNS};

/// More than this many tiles in one answer are too many to hold by ear.
const MOST_LISTED: usize = 20;
/// On a larger board the list of tiles would make every page too heavy for a slow link.
const MOST_TILES_IN_WORDS: usize = 400;

fn bounds(puzzle: &Puzzle) -> Bounds {
    Bounds { rows: puzzle.grid().rows, cols: puzzle.grid().cols }
}

impl Speech for Network {
    const EXAMPLES: &'static [Example] = vocabulary::EXAMPLES;
    const SHORTCUTS: &'static [Shortcut] = vocabulary::SHORTCUTS;

    type Question = Question;
    type Vocabulary = ();

    fn rules(_puzzle: &Puzzle) -> [String; 2] {
        [
            "Turn the tiles until every pipe meets another and all are joined to the server. An end has \
            one pipe, a straight and an elbow two, and a tee three. No pipe may face a wall or the \
            border, and most boards allow no loops. Lock the tiles that you are sure of, as in “a1 south \
            east lock”. “Next” then finds a tile to work on, and says what its neighbours demand.",
            "Join every tile to the server, with no loose ends. Most boards allow no loops.",
        ].map(str::to_owned)
    }

    fn vocabulary(_puzzle: &Puzzle) {}

    fn coordinates(puzzle: &Puzzle) -> Option<Bounds> {
        Some(bounds(puzzle))
    }

    fn piece(_vocabulary: &(), _before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        Ok(commands::piece(words))
    }

    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        let mut changes =
            Seen::new(puzzle, after).changes_by_kind(&Seen::new(puzzle, before), style);
        changes.extend(edge_marks::changes(puzzle, before, after));
        if changes.is_empty() { "Nothing changed.".to_owned() } else { changes.join(" ") }
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        let (old, new) = (Seen::new(puzzle, before), Seen::new(puzzle, after));
        let turned = new.tiles(|tile| new.turns_since(&old, tile) > 0);
        let told = turned.iter().filter(|_| turned.len() <= MOST_TOLD_SINGLY);
        told.map(|&tile| new.change(&old, tile, Style::of(settings)))
            .chain(new.alarms(&old))
            .collect()
    }

    /// How a tile lies now matters most, so that comes before the way that it turned.
    fn describe(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> String {
        let (style, changes) = (Style::of(settings), before.changes_to(after));
        let (old, new) = (Seen::new(puzzle, before), Seen::new(puzzle, after));
        let told = |&change: &Change| {
            let Slot(tile) = change.slot;
            if let Some(edge) = Edge::in_slot(puzzle, change.slot) {
                return edge_marks::told(puzzle, edge, Edge::says(change.to));
            }
            let turn = match (style, new.turns_since(&old, tile)) {
                (_, 0) => String::new(),
                (Style::Full, 2) => " It turned half round.".to_owned(),
                (Style::Full, by) => format!(" It turned {} by a quarter.", TURNS[by - 1]),
                (_, 2) => " Turned half.".to_owned(),
                (_, by) => format!(" Turned {}.", TURNS[by - 1]),
            };
            new.change(&old, tile, style) + &turn
        };
        let sentences = match changes.len() {
            1..=MOST_TOLD_SINGLY => changes.iter().map(told).collect(),
            _ => vec![Self::name_move(puzzle, before, after, style)],
        };
        [sentences, new.alarms(&old)].concat().join(" ")
    }

    /// Another tile must be turned and locked just as the last one was.
    fn corrects(puzzle: &Puzzle, before: &Marks, old: Change, new: Change) -> bool {
        if let are_edges @ ([true, _] | [_, true]) =
            [old, new].map(|it| Edge::in_slot(puzzle, it.slot).is_some())
        {
            return are_edges == [true; 2] && (old.slot == new.slot || old.to == new.to);
        }
        let [(old_turn, old_lock), (new_turn, new_lock)] = [old, new].map(|change| {
            let (from, to) = (TileState::of(before[change.slot]), TileState::of(change.to));
            ((4 + to.turns - from.turns) % 4, (from.locked, to.locked))
        });
        old_lock == new_lock && (old.slot == new.slot || old_turn == new_turn)
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> String {
        let survey = Seen::new(puzzle, marks).survey;
        let (powered, all) = (survey.powered(), puzzle.area());
        match survey.loose_ends() {
            _ if powered < all => format!("{powered} of {all} tiles powered."),
            _ if survey.has_forbidden_loop() => {
                format!("All {all} tiles powered, but with a loop.")
            }
            0 => format!("All {all} tiles powered."),
            loose => {
                format!("All {all} tiles powered, but with {}.", words::count(loose, "loose end"))
            }
        }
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
        questions::reply(&Seen::new(puzzle, marks), question, Style::of(settings))
    }

    fn verdict(
        puzzle: &Puzzle,
        _vocabulary: &(),
        marks: &Marks,
        phrase: Phrase<'_>,
        question: &Question,
        _settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(&Seen::new(puzzle, marks), phrase, question).map(Verdict::from)
    }

    fn antecedent(
        puzzle: &Puzzle,
        marks: &Marks,
        last: Last<'_, Question>,
        settings: &Settings,
    ) -> Antecedent<Question> {
        let seen = Seen::new(puzzle, marks);
        match last {
            Last::Move { before, was_pointed } => {
                conversation::after_move(&seen, before, was_pointed)
            }
            Last::Question(question) => {
                conversation::after_question(&seen, question, Style::of(settings))
            }
        }
    }

    fn in_words(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> Vec<Section> {
        let view = Seen::new(puzzle, marks);
        let layout = std::iter::once(view.introduction()).chain(view.clues_and_walls()).collect();
        let state = [
            (Overview::Powered, true),
            (Overview::Loose, true),
            (Overview::Loops, view.survey.has_forbidden_loop()),
            (Overview::Islands, !view.survey.islands().is_empty()),
            (Overview::Locked, true),
        ];
        // The labels of the board say the rest; here a row is short enough to take in at once.
        let tile = |tile: usize| {
            let pipes = view.pipes[tile];
            format!("{} {} {pipes}", column_letter(puzzle.cell(tile).col), pipes.shape())
        };
        let row = |row: usize| {
            let cols = puzzle.grid().cols;
            let tiles: Vec<String> = (row * cols..(row + 1) * cols).map(tile).collect();
            format!("Row {}: {}.", row + 1, tiles.join("; "))
        };
        let rows = match puzzle.area() <= MOST_TILES_IN_WORDS {
            true => (0..puzzle.grid().rows).map(row).collect(),
            false => {
                vec!["Too many to list. Type “row 1” or “column a” to read a line.".to_owned()]
            }
        };
        vec![
            Section::new("Layout", layout),
            Section::new("The network so far", view.overviews(&state)),
            Section::new("Tiles", rows),
        ]
    }

    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        let view = Seen::new(puzzle, marks);
        let wraps = if puzzle.grid().wrap { " The edges wrap round." } else { "" };
        let server = puzzle.cell(puzzle.server());
        let mut text =
            format!("{}\nHeavy lines are powered from {server}.{wraps}\n", view.picture());
        text.extend(view.clues_and_walls().into_iter().map(|line| line + "\n"));
        text
    }
}
