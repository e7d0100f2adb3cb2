//! A dead end in plain sight: cats that break a rule, or a unit with too few cells left.

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::rules::{Mark, holding, ruled_out};
use super::speech::{cell_names, unit_name};
use crate::puzzle::hint::DeadEnd;
use crate::puzzle::{Marks, Slot};

pub fn find(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
    let (map, cats) = (&puzzle.map, holding(marks, Mark::Cat));
    let at = |fault, cells: CellSet| DeadEnd { fault, slots: cells.iter().map(Slot).collect() };
    let attacked = ruled_out(puzzle, cats);
    let clashing = attacked & cats;
    if !clashing.is_empty() {
        return Some(at(format!("the cats at {} clash", cell_names(puzzle, clashing)), clashing));
    }
    let open = map.board() - attacked - holding(marks, Mark::Cross);
    let unit = map.units().iter().find(|&unit| (map.cells(unit) & open).len() < puzzle.quota())?;
    let cats = if puzzle.quota() == 1 { "a cat" } else { "all its cats" };
    Some(at(format!("{} has no room for {cats}", unit_name(puzzle, unit)), map.cells(unit)))
}
