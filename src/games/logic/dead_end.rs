//! A dead end in plain sight: marks in conflict, a line with no cell left, or a broken clue.

use super::model::Puzzle;
use super::model::item::Fact;
use super::model::position::{Automatic, Position};
use crate::puzzle::hint::DeadEnd;
use crate::puzzle::{Marks, Slot};

pub fn find(puzzle: &Puzzle, marks: &Marks) -> Option<DeadEnd> {
    let position = Position::new(puzzle, marks);
    conflict(&position).or_else(|| full_line(&position)).or_else(|| broken_clue(&position))
}

fn conflict(position: &Position<'_>) -> Option<DeadEnd> {
    let (puzzle, conflicts) = (position.puzzle, position.conflicts());
    let cell = puzzle.cell_name(*conflicts.first()?);
    let slot = |fact: &Fact| puzzle.size().slot(fact.subject, fact.object).map(Slot);
    let slots = conflicts.iter().filter_map(slot).collect();
    Some(DeadEnd { fault: format!("the mark for {cell} is in conflict"), slots })
}

fn full_line(position: &Position<'_>) -> Option<DeadEnd> {
    let (puzzle, size) = (position.puzzle, position.puzzle.size());
    let automatic = Automatic { crosses: true, carrying: false };
    let lines_of = |item| size.other_categories(item).map(move |category| (item, category));
    let (item, category) = size.all().iter().flat_map(lines_of).find(|&(item, category)| {
        let is_out = |other| position.state(item, other, automatic).says() == Some(false);
        size.category(category).iter().all(is_out)
    })?;
    let (name, among) = (puzzle.name(item), puzzle.category_name(category));
    let slots = size.line(item, category).map(Slot).collect();
    Some(DeadEnd { fault: format!("{name} has no match left under {among}"), slots })
}

fn broken_clue(position: &Position<'_>) -> Option<DeadEnd> {
    let (puzzle, clue) = (position.puzzle, *position.contradicted_clues().first()?);
    let slots = vec![Slot(puzzle.size().clue_slot(clue))];
    Some(DeadEnd { fault: format!("your marks go against clue {}", clue + 1), slots })
}
