//! Moves and boards in words.

mod commands;
mod conversation;
mod marking;
mod questions;
mod sentences;
mod shape;
mod vocabulary;
pub mod wording;

use super::Logic;
use super::model::Puzzle;
use super::model::item::{Fact, Item};
use super::model::position::{Automatic, Mark, Position, Tick};
use super::rules::automatic;
use crate::puzzle::cell::column_letter;
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words::{self, capitalised};
use crate::puzzle::{Change, Marks, Section, Speech};
use questions::{BoardReader, Question};
use vocabulary::Vocabulary;
use wording::{clue_numbers, mark_name};

impl Speech for Logic {
    const EXAMPLES: &'static [Example] = commands::EXAMPLES;
    const SHORTCUTS: &'static [Shortcut] = commands::SHORTCUTS;

    type Question = Question;
    type Vocabulary = Vocabulary;

    fn rules(_puzzle: &Puzzle) -> [String; 2] {
        [
            "Each item goes with exactly one item of every other category, and every clue is true. The \
            first category is in order. Type “board” for the items and “next clue” for a clue. Mark a \
            match with “is” and a cross with “not”, between two items.",
            "Match each item with one of every other category. Every clue is true.",
        ].map(str::to_owned)
    }

    fn vocabulary(puzzle: &Puzzle) -> Vocabulary {
        Vocabulary::of(puzzle)
    }

    fn suggestions(puzzle: &Puzzle, _marks: &Marks) -> Vec<String> {
        let [one, other] = puzzle.example_items();
        vec![format!("{one} is {other}"), format!("{one} not {other}")]
    }

    fn names(puzzle: &Puzzle) -> Vec<String> {
        vocabulary::names(puzzle)
    }

    fn coordinates(puzzle: &Puzzle) -> Option<Bounds> {
        Some(Bounds { rows: puzzle.size().items, cols: puzzle.size().categories })
    }

    fn piece(vocabulary: &Vocabulary, before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        commands::piece(vocabulary, before, words)
    }

    /// The clue that was read last is the chosen one.
    fn viewpoint_after(question: &Question) -> Option<usize> {
        let Question::Clues(clues) = question else { return None };
        if let [clue] = clues[..] { Some(clue + 1) } else { None }
    }

    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        let changes = before.changes_to(after);
        if changes.is_empty() {
            return "Nothing changed.".to_owned();
        }
        let mut sentences = cell_changes(puzzle, &changes, style);
        for (to, done) in [(Tick::Ticked, "Ticked"), (Tick::Unticked, "Unticked")] {
            let clues: Vec<usize> = (changes.iter().filter(|change| Tick::of(change.to) == to))
                .filter_map(|change| change.slot.0.checked_sub(puzzle.size().cell_count()))
                .collect();
            if !clues.is_empty() {
                let numbers = words::short_list(clues.iter().map(|clue| clue + 1), 4);
                sentences.push(format!("{done} {}.", style.pick(clue_numbers(&clues), numbers)));
            }
        }
        sentences.join(" ")
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        let (before, after) = (Position::new(puzzle, before), Position::new(puzzle, after));
        let mut sentences = conflict_changes(&before, &after);
        if !Style::of(settings).is_short() {
            sentences.extend(newly_carried(&before, &after, automatic(settings)));
        }
        sentences
    }

    /// The same mark elsewhere must be in the same line of the same grid, or be another tick.
    fn corrects(puzzle: &Puzzle, _before: &Marks, old: Change, new: Change) -> bool {
        let is_in_line = match [old, new].map(|change| puzzle.size().cell(change.slot.0)) {
            [Some((a, b)), Some((c, d))] => {
                (a == c && b.is_rival_of(d)) || (b == d && a.is_rival_of(c))
            }
            [one, other] => one == other,
        };
        old.slot == new.slot || (old.to == new.to && is_in_line)
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> String {
        let (made, needed) = Position::new(puzzle, marks).matches();
        format!("{made} of {needed} matches made.")
    }

    fn conclusion(puzzle: &Puzzle, solved: &Marks) -> Option<String> {
        Position::new(puzzle, solved).answer()
    }

    fn command(
        puzzle: &Puzzle,
        vocabulary: &Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        settings: &Settings,
    ) -> Result<Typed<Question>, Misread> {
        commands::read(puzzle, vocabulary, marks, phrase, settings)
    }

    fn reply(
        puzzle: &Puzzle,
        marks: &Marks,
        question: &Question,
        settings: &Settings,
    ) -> Option<String> {
        BoardReader::new(puzzle, marks, settings).reply(question)
    }

    fn verdict(
        puzzle: &Puzzle,
        vocabulary: &Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        question: &Question,
        settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(puzzle, vocabulary, marks, phrase, question, settings)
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
        let (size, reader) = (puzzle.size(), BoardReader::new(puzzle, marks, settings));
        let categories = (0..size.categories).map(|category| reader.category(category));
        let clues = (0..puzzle.clues().len()).map(|clue| reader.clue(clue));
        let mut sections = vec![
            Section::new("Categories", categories.collect()),
            Section::new("Clues", std::iter::once(puzzle.story()).chain(clues).collect()),
            Section::new("Matches so far", reader.matches()),
            Section::new("Conflicts", reader.conflicts()),
        ];
        sections.extend(size.grids().map(|grid @ (rows, columns)| Section {
            heading: capitalised(&puzzle.grid_name(grid)),
            lines: size.category(rows).iter().map(|row| reader.line(row, columns)).collect(),
        }));
        sections.retain(|section| !section.lines.is_empty());
        sections
    }

    /// The staircase under short names, with a key to them, and then the clues.
    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        let (size, position) = (puzzle.size(), Position::new(puzzle, marks));
        let width = size.all().iter().map(|item| puzzle.label(item).chars().count()).max();
        let width = width.unwrap_or(0).min(16);
        let block = |category, draw: &dyn Fn(Item) -> String| {
            size.category(category).iter().map(draw).collect::<String>()
        };
        let row = |head: String, rows, draw: &dyn Fn(Item) -> String| {
            let blocks: Vec<String> =
                size.across(rows).map(|columns| block(columns, draw)).collect();
            format!("{head:0$} {1}", width + 3, blocks.join(" ")).trim_end().to_owned()
        };
        let letter = |item: Item| column_letter(item.category()).to_string();
        let mut lines = vec![
            row(String::new(), 1, &letter),
            row(String::new(), 1, &|item| (item.index() + 1).to_string()),
        ];
        for rows in 1..size.categories {
            for item in size.category(rows).iter() {
                let head = format!("{item} {:.width$}", puzzle.label(item));
                lines.push(row(head, rows, &|column| {
                    position
                        .state(item, column, Automatic { crosses: true, carrying: false })
                        .symbol()
                        .into()
                }));
            }
            lines.push(String::new());
        }
        lines.extend((0..size.categories).map(|category| {
            let items = size.category(category).iter();
            let items: Vec<String> =
                items.map(|item| format!("{item} {}", puzzle.label(item))).collect();
            format!("{}: {}", puzzle.category_name(category), items.join(", "))
        }));
        lines.push(format!("O yes, x no, - ruled out by a yes\n\n{}", puzzle.story()));
        let clues = 0..puzzle.clues().len();
        lines.extend(clues.map(|clue| format!("Clue {}. {}", clue + 1, puzzle.quote(clue))));
        lines.join("\n")
    }
}

/// A few cells are named, and many are counted. “Marked” keeps it from being taken for an answer.
fn cell_changes(puzzle: &Puzzle, changes: &[Change], style: Style) -> Vec<String> {
    const MOST_NAMED: usize = 4;
    let sentences = |(to, word)| {
        let facts: Vec<Fact> = (changes.iter().filter(|change| Mark::of(change.to) == to))
            .filter_map(|change| puzzle.size().cell(change.slot.0))
            .map(|(subject, object)| Fact { subject, object, together: to == Mark::Yes })
            .collect();
        let in_short = |facts: &[Fact]| {
            let items = [facts[0].subject].into_iter().chain(facts.iter().map(|fact| fact.object));
            items.map(|item| puzzle.short_name(item)).collect::<Vec<_>>().join(", ")
        };
        let told = match facts.len() {
            0 => Vec::new(),
            many if many > MOST_NAMED => vec![words::count(many, "cell")],
            _ if style.is_short() => {
                facts.chunk_by(|a, b| a.subject == b.subject).map(in_short).collect()
            }
            _ if to == Mark::Blank => facts.iter().map(|&fact| puzzle.cell_name(fact)).collect(),
            // One clause for two yes marks in a line would say "or", and sound like a choice.
            _ if to == Mark::Yes => {
                vec![words::list(facts.iter().map(|&fact| puzzle.clause(fact)))]
            }
            _ => vec![puzzle.statement(&facts)],
        };
        told.into_iter().map(move |told| format!("{word}: {told}."))
    };
    [(Mark::Yes, "Marked yes"), (Mark::No, "Marked no"), (Mark::Blank, "Cleared")]
        .into_iter()
        .flat_map(sentences)
        .collect()
}

/// The yes marks that a move carried. Automatic crosses are too many to tell, and their cells say so.
fn newly_carried(before: &Position, after: &Position, automatic: Automatic) -> Option<String> {
    let is_new = |fact: &Fact| before.state(fact.subject, fact.object, automatic).says().is_none();
    let carried: Vec<Fact> =
        after.carried(automatic).filter(|fact| fact.together).filter(is_new).collect();
    let names: Vec<String> = carried.iter().map(|&fact| after.puzzle.cell_name(fact)).collect();
    (!names.is_empty()).then(|| format!("Automatic yes: {}.", names.join("; ")))
}

/// The conflicts and broken clues that a move brought, or that it ended the last of them.
fn conflict_changes(before: &Position, after: &Position) -> Vec<String> {
    let puzzle = after.puzzle;
    let (old_conflicts, conflicts) = (before.conflicts(), after.conflicts());
    let (old_broken, mut broken) = (before.contradicted_clues(), after.contradicted_clues());
    if conflicts.is_empty() && broken.is_empty() {
        let had_conflicts = !old_conflicts.is_empty() || !old_broken.is_empty();
        return had_conflicts.then(|| "No conflicts now.".to_owned()).into_iter().collect();
    }
    let mut sentences = Vec::new();
    let fresh: Vec<Fact> =
        conflicts.into_iter().filter(|fact| !old_conflicts.contains(fact)).collect();
    let is_new_mark = |fact: &Fact| {
        let state = |position: &Position| position.mark(fact.subject, fact.object);
        state(before) != state(after)
    };
    if let Some(&fact) = fresh.iter().find(|fact| is_new_mark(fact)).or(fresh.first()) {
        let Fact { subject, object, together } = fact;
        sentences.push(match (after.yes_in_line(subject, object), after.joined_rivals(subject)) {
            _ if !together && is_new_mark(&fact) => {
                "Conflict: your yes marks join those two.".into()
            }
            (Some(other), _) if together => format!("Conflicts with {}.", mark_name(puzzle, other)),
            (_, Some(rivals)) if together => {
                format!("Conflict: your yes marks now join {}.", puzzle.names(rivals))
            }
            _ => format!("Conflicts with {}.", mark_name(puzzle, fact)),
        });
    }
    broken.retain(|clue| !old_broken.contains(clue));
    if !broken.is_empty() {
        sentences.push(format!("That goes against {}.", clue_numbers(&broken)));
    }
    sentences
}
