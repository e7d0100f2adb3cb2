//! Describes the board as it stands: its units, its cats and their conflicts.

use std::fmt::Write;

use super::names::{cell_names, cell_runs, choice_name, short_name, unit_name};
use crate::games::cats::choices;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Unit};
use crate::games::cats::model::{Puzzle, region_letter};
use crate::games::cats::rules::{self, Conflict, Look, Seen, conflicts};
use crate::puzzle::cell::column_letter;
use crate::puzzle::settings::Settings;
use crate::puzzle::words::{self, capitalised};
use crate::puzzle::{Marks, Section};

impl Seen {
    /// Says what a cell holds, as its label opens.
    pub fn state(&self, cell: usize) -> &'static str {
        match (self.look(cell), self.in_conflict.contains(cell)) {
            (Look::Empty, _) => "empty",
            (Look::Cross, _) => "crossed",
            (Look::AutoCross, _) => "crossed by a cat",
            (Look::Cat, false) => "cat",
            (Look::Cat, true) => "cat, in conflict",
            (Look::FixedCat, false) => "cat, fixed",
            (Look::FixedCat, true) => "cat, fixed, in conflict",
        }
    }
}

/// Names each cat that `cat` conflicts with, as in "B1 (same column, touching)".
pub fn rivals(puzzle: &Puzzle, seen: &Seen, cat: usize) -> Vec<String> {
    let rule = |conflict| match conflict {
        Conflict::Share(Kind::Row) if puzzle.quota() > 1 => "too many in the row",
        Conflict::Share(Kind::Column) if puzzle.quota() > 1 => "too many in the column",
        Conflict::Share(Kind::Region) if puzzle.quota() > 1 => "too many in the region",
        Conflict::Share(Kind::Row) => "same row",
        Conflict::Share(Kind::Column) => "same column",
        Conflict::Share(Kind::Region) => "same region",
        Conflict::Touching => "touching",
    };
    (rules::rivals(puzzle, seen.cats, cat).iter())
        .map(|rival| {
            let rules: Vec<&str> = conflicts(puzzle, seen.cats, cat, rival).map(rule).collect();
            format!("{} ({})", puzzle.map.cell(rival), rules.join(", "))
        })
        .collect()
}

/// Lists the conflicts, as in "Row 1 has too many, 3 of 2: A1, C1 and E1." and "B2 touches C3."
fn conflicts_by_unit(puzzle: &Puzzle, seen: &Seen) -> Vec<String> {
    let (map, cats) = (&puzzle.map, seen.in_conflict);
    let overfull =
        map.units().iter().filter(|&unit| (map.cells(unit) & cats).len() > puzzle.quota());
    let too_many = overfull.map(|unit| {
        let (name, tally) = (short_name(puzzle, unit), tally(puzzle, seen, unit));
        format!("{name} has too many, {tally}: {}.", cell_names(puzzle, map.cells(unit) & cats))
    });
    let touching = cats.iter().filter_map(|cat| {
        let later: CellSet = (map.around(cat) & cats).iter().filter(|&other| other > cat).collect();
        (!later.is_empty())
            .then(|| format!("{} touches {}.", map.cell(cat), cell_names(puzzle, later)))
    });
    too_many.chain(touching).take(2 * puzzle.size()).collect()
}

pub fn conflict_lines(puzzle: &Puzzle, seen: &Seen) -> Vec<String> {
    if puzzle.quota() > 1 {
        return conflicts_by_unit(puzzle, seen);
    }
    let line = |cat| {
        let rivals = words::short_list(rivals(puzzle, seen, cat), 3);
        format!("{} conflicts with {rivals}.", puzzle.map.cell(cat))
    };
    seen.in_conflict.iter().take(2 * puzzle.size()).map(line).collect()
}

/// Says how many cats a unit has, and its quota, as in "1 of 2".
pub fn tally(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    format!("{} of {}", (puzzle.map.cells(unit) & seen.cats).len(), puzzle.quota())
}

/// Counts the cats in a cell's units, as in "Row 3, 1 of 2. Column B, 2 of 2. Red, 1 of 2."
pub fn tallies_at(puzzle: &Puzzle, seen: &Seen, cell: usize) -> String {
    let units = [Kind::Row, Kind::Column, Kind::Region].map(|kind| puzzle.map.unit_of(cell, kind));
    units
        .map(|unit| format!("{}, {}.", short_name(puzzle, unit), tally(puzzle, seen, unit)))
        .join(" ")
}

/// Reads a unit with a quota above one, as in "1 of 2, cat at B2, 3 free: D2 to F2".
fn multi_state(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    let cells = puzzle.map.cells(unit);
    let (cats, free, mut text) = (cells & seen.cats, seen.free(cells), tally(puzzle, seen, unit));
    if !cats.is_empty() {
        let noun = if cats.has_several() { "cats" } else { "cat" };
        let _ = write!(text, ", {noun} at {}", cell_names(puzzle, cats));
    }
    match free.len() {
        _ if cats.len() >= puzzle.quota() => text,
        0 => text + ", no free cell",
        count => format!("{text}, {count} free: {}", cell_names(puzzle, free)),
    }
}

/// Adds "cat at B2" or "3 free: A1, B1 and C2".
pub fn push_state(text: &mut String, puzzle: &Puzzle, seen: &Seen, unit: Unit) {
    if puzzle.quota() > 1 {
        return text.push_str(&multi_state(puzzle, seen, unit));
    }
    let cells = puzzle.map.cells(unit);
    let named = match (cells & seen.cats, seen.free(cells)) {
        (cats, _) if !cats.is_empty() => {
            text.push_str("cat at ");
            cats
        }
        (_, free) if free.is_empty() => return text.push_str("no cat and no free cell"),
        (_, free) => {
            let _ = write!(text, "{} free: ", free.len());
            free
        }
    };
    words::push_joined(text, cell_runs(puzzle, named), "and");
}

/// Names the choices that have a cell among `cells`, as in " One of C1 and C2."
pub fn choices_among(puzzle: &Puzzle, seen: &Seen, cells: CellSet) -> String {
    let met = seen.choices.iter().filter(|choice| choice.meets(&cells));
    met.map(|&choice| format!(" {}.", capitalised(&choice_name(puzzle, choice)))).collect()
}

/// Describes a line by its colours, or a region by its cells.
fn layout(puzzle: &Puzzle, unit: Unit) -> String {
    let (map, cells) = (&puzzle.map, puzzle.map.cells(unit));
    let layout = if unit.kind() == Kind::Region {
        cell_names(puzzle, cells)
    } else {
        let cells: Vec<usize> = cells.iter().collect();
        let runs = cells.chunk_by(|&a, &b| map.region_of(a) == map.region_of(b)).map(|run| {
            let names = cell_names(puzzle, run.iter().copied().collect());
            format!("{} {names}", puzzle.colour_at(run[0]).name)
        });
        runs.collect::<Vec<_>>().join("; ")
    };
    format!("{}: {layout}. ", capitalised(&unit_name(puzzle, unit)))
}

/// Reads a unit's layout, then its cat or its free cells.
pub fn read_unit(puzzle: &Puzzle, seen: &Seen, unit: Unit) -> String {
    let layouts = puzzle.layouts.get_or_init(|| {
        let mut layouts = vec![String::new(); Unit::IDS];
        puzzle.map.units().iter().for_each(|unit| layouts[unit.id()] = layout(puzzle, unit));
        layouts
    });
    let cells = puzzle.map.cells(unit);
    let layout = &layouts[unit.id()];
    let mut text = String::with_capacity(layout.len() + 64);
    text.push_str(layout);
    if seen.free(cells) == cells {
        if puzzle.quota() > 1 {
            text.extend([&tally(puzzle, seen, unit), ", "]);
        }
        text.push_str("all free");
    } else {
        push_state(&mut text, puzzle, seen, unit);
    }
    text[layout.len()..][..1].make_ascii_uppercase();
    text + "." + &choices_among(puzzle, seen, cells)
}

pub fn cats_line(puzzle: &Puzzle, seen: &Seen) -> String {
    let cats = seen.cats.iter().map(|cat| {
        let fixed = if puzzle.starters.contains(cat) { ", fixed" } else { "" };
        format!("{} ({}{fixed})", puzzle.map.cell(cat), puzzle.colour_at(cat).name)
    });
    match seen.cats.len() {
        0 => "No cats yet.".to_owned(),
        count => format!("{}: {}.", words::count(count, "cat"), words::list(cats)),
    }
}

pub fn progress(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> String {
    let seen = Seen::new(puzzle, marks, settings);
    let placed = format!("{} of {} cats", seen.cats.len(), puzzle.cat_count());
    match seen.in_conflict.len() {
        0 if !seen.cats.is_empty() && seen.cats == puzzle.starters => {
            format!("{placed}, fixed at {}.", cell_names(puzzle, seen.cats))
        }
        0 => format!("{placed}."),
        conflicts => format!("{placed}, {conflicts} in conflict."),
    }
}

pub fn in_words(puzzle: &Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section> {
    let seen = Seen::new(puzzle, marks, settings);
    let units = |heading: &str, kind| {
        let units = puzzle.map.units().only(kind).iter();
        let lines = units.map(|unit| read_unit(puzzle, &seen, unit)).collect();
        Section::new(heading, lines)
    };
    let lines = [vec![cats_line(puzzle, &seen)], conflict_lines(puzzle, &seen)].concat();
    let cats = Section::new("Cats", lines);
    vec![cats, units("Regions", Kind::Region), units("Rows", Kind::Row)]
}

pub fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
    let size = puzzle.size();
    let mut text = String::with_capacity((3 * size + 20) * (size + 4));
    text.push(' ');
    (0..size).for_each(|col| text.extend([' ', ' ', column_letter(col)]));
    for (row, marks) in marks.values().chunks(size).enumerate() {
        let _ = write!(text, "\n{:>2}", row + 1);
        for (cell, &mark) in (row * size..).zip(marks) {
            text.push(' ');
            text.push(puzzle.letter_at(cell).to_ascii_lowercase());
            text.push(['.', '-', '@'][usize::from(mark)]);
        }
        // Hints name regions by colour, and there are as many as rows.
        text.push_str("    ");
        text.push(region_letter(row).to_ascii_lowercase());
        text.extend([" is ", puzzle.colour(row).name]);
    }
    text += "\nEach cell is its region's letter,\nthen @ for a cat or - for a cross.";
    let names = choices::all(marks).into_iter().map(|it| capitalised(&choice_name(puzzle, it)));
    names.fold(text, |text, name| format!("{text}\n{name}."))
}
