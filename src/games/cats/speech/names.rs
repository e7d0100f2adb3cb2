//! Names units, cells and choices, for hints and replies alike.

use std::fmt;

use super::commands;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Unit, UnitSet};
use crate::puzzle::cell::{Cell, column_letter};
use crate::puzzle::words::{self, capitalised};

/// Names a unit, as in "row 3", "column B" or "the red region".
pub fn unit_name(puzzle: &Puzzle, unit: Unit) -> String {
    unit_names(puzzle, UnitSet::of(unit))
}

/// Names units, as in "the red and blue regions" or "rows 1 and 2 and column C".
pub fn unit_names(puzzle: &Puzzle, units: UnitSet) -> String {
    let groups = Kind::ALL.iter().map(|&kind| (kind, units.only(kind)));
    let phrases = groups.filter(|(_, units)| !units.is_empty()).map(|(kind, units)| {
        let (numbers, s) = (units.iter().map(Unit::number), if units.len() > 1 { "s" } else { "" });
        match kind {
            Kind::Region => {
                format!("the {} region{s}", words::list(numbers.map(|n| puzzle.colour(n).name)))
            }
            Kind::Row => format!("row{s} {}", words::list(numbers.map(|row| row + 1))),
            Kind::Column => format!("column{s} {}", words::list(numbers.map(column_letter))),
        }
    });
    phrases.collect::<Vec<_>>().join(" and ")
}

/// Names cells, as in "A1 to D1, B2 and C3". Three or more side by side are named as a run.
pub fn cell_names(puzzle: &Puzzle, cells: CellSet) -> String {
    words::list(cell_runs(puzzle, cells))
}

/// Names a choice, as in "one of C1 and C2".
pub fn choice_name(puzzle: &Puzzle, choice: CellSet) -> String {
    format!("one of {}", words::short_list(cell_runs(puzzle, choice), commands::MOST_IN_A_CHOICE))
}

/// One cell, or a line of them from its first to its last.
pub struct Run(Cell, Option<Cell>);

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        self.1.map_or(Ok(()), |last| f.write_str(" to ").and_then(|()| last.fmt(f)))
    }
}

pub fn cell_runs(puzzle: &Puzzle, mut cells: CellSet) -> impl Iterator<Item = Run> {
    let size = puzzle.size();
    std::iter::from_fn(move || {
        let first = cells.first()?;
        let start = Cell::at(first, size);
        let run =
            |stride, room| (0..room).take_while(|n| cells.contains(first + n * stride)).count();
        let (across, down) = (run(1, size - start.col), run(size, size - start.row));
        let (length, stride) = if down > across { (down, size) } else { (across, 1) };
        let length = if length >= 3 { length } else { 1 };
        (0..length).for_each(|n| cells.remove(first + n * stride));
        Some(Run(start, (length > 1).then(|| Cell::at(first + (length - 1) * stride, size))))
    })
}

/// Names a unit briefly, as in "Red" or "Row 3".
pub fn short_name(puzzle: &Puzzle, unit: Unit) -> String {
    match unit.kind() {
        Kind::Region => capitalised(puzzle.colour(unit.number()).name),
        _ => capitalised(&unit_name(puzzle, unit)),
    }
}
