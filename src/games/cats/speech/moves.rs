//! Says what a move changed, and what follows from it.

use super::board::{rivals, tallies_at};
use super::names::{cell_names, cell_runs, choice_name};
use crate::games::cats::choices;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::rules::{self, Mark, Seen, holding};
use crate::puzzle::Marks;
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words;

pub fn changed_cells(before: &Marks, after: &Marks) -> CellSet {
    (0..before.values().len()).filter(|&cell| before[cell] != after[cell]).collect()
}

pub fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
    let changed = changed_cells(before, after);
    let now = |value| changed & holding(after, value);
    let (placed, removed) = (now(Mark::Cat), changed & holding(before, Mark::Cat));
    // A short answer says only what each cell holds now.
    let uncovered = style.pick(removed, removed & now(Mark::Empty));
    let kinds = [
        (placed, "Cat placed at", "Cats placed at", "Placed", "cat"),
        (uncovered, "Cat removed from", "Cats removed from", "Removed", "empty"),
        (now(Mark::Cross), "Crossed", "Crossed", "Crossed", "crossed"),
        (
            now(Mark::Empty) - removed,
            "Cross cleared from",
            "Crosses cleared from",
            "Cleared",
            "empty",
        ),
    ];
    let mut sentences = Vec::new();
    for (cells, one, many, verb, state) in kinds.into_iter().filter(|(cells, ..)| !cells.is_empty())
    {
        let names = words::short_list(cell_runs(puzzle, cells), 6);
        let done = if cells.len() == 1 { one } else { many };
        let is_one_run = cell_runs(puzzle, cells).count() == 1;
        sentences.push(match style {
            Style::Full => format!("{done} {names}."),
            Style::Brief if is_one_run || cells == placed => format!("{verb} {names}."),
            Style::Brief => format!("{verb} {}.", cells.len()),
            Style::Braille => format!("{names} now {state}."),
        });
    }
    let (old, new) = (choices::all(before), choices::all(after));
    let made: Vec<CellSet> = new.iter().copied().filter(|it| !old.contains(it)).collect();
    // One that has only grown or shrunk is told once.
    let is_kept = |it: &CellSet| new.iter().any(|own| own.is_within(it) || it.is_within(own));
    let cleared: Vec<CellSet> = old.iter().copied().filter(|it| !is_kept(it)).collect();
    for (verb, choices) in [("Marked", made), ("Cleared", cleared)] {
        sentences.extend(match choices[..] {
            [] => None,
            [choice] => Some(format!("{verb} {}.", choice_name(puzzle, choice))),
            _ => Some(format!("{verb} {} marks for “one of”.", choices.len())),
        });
    }
    if sentences.is_empty() { "Nothing changed.".to_owned() } else { sentences.join(" ") }
}

pub fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
    let (changed, style) = (changed_cells(before, after), Style::of(settings));
    let [removed, placed] = [before, after].map(|marks| changed & holding(marks, Mark::Cat));
    let seen = Seen::new(puzzle, after, settings);
    if let Some(cat) = (placed & seen.in_conflict).first() {
        let subject = match changed.len() {
            1 => "Conflicts".to_owned(),
            _ => format!("{} conflicts", puzzle.map.cell(cat)),
        };
        let rivals = words::short_list(rivals(puzzle, &seen, cat), 2);
        let cells = cell_names(puzzle, rules::rivals(puzzle, seen.cats, cat));
        vec![format!("{subject} with {}.", style.pick(rivals, cells))]
    } else if let Some(cell) = (placed | removed).first()
        && puzzle.quota() > 1
        && changed.len() == 1
        && style == Style::Full
    {
        vec![tallies_at(puzzle, &seen, cell)]
    } else {
        Vec::new()
    }
}
