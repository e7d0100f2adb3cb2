//! Why a mark is wrong: the clue that it breaks, or the contradiction that it leads to.

use super::reasons::Explainer;
use super::{mark_at, supposed_marks};
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Fact, Matching, Size};
use crate::games::logic::model::position::{Mark, Position, marked};
use crate::games::logic::solver::deduction::{Grid, Solver, against};
use crate::games::logic::speech::wording::mark_name;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, LONGEST_REFUTATION, MISTAKE, Refutation};
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Change, Marks, Slot};

/// Names a mark, as in "a yes for chef and dog".
pub fn name(puzzle: &Puzzle, marks: &Marks, change: Change) -> Option<String> {
    let cell = puzzle.cell_name(mark_at(puzzle.size(), marks, change.slot.0)?);
    Some(match Mark::of(change.to) {
        Mark::Yes => format!("a yes for {cell}"),
        Mark::No => format!("a cross for {cell}"),
        Mark::Blank => format!("no mark for {cell}"),
    })
}

pub fn refutation(
    puzzle: &Puzzle,
    marks: &Marks,
    change: Change,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (size, with_it) = (puzzle.size(), marks.after(&[change]));
    let supposed = mark_at(size, &with_it, change.slot.0)?;
    let plain =
        |fault, cause| Refutation { fault, causes: vec![Slot(cause)], ..Default::default() };
    if let Some(clue) = broken_clue(puzzle, &with_it, change.slot) {
        return Some(plain(goes_against(puzzle, clue), size.clue_slot(clue)));
    }
    let mut grid = Grid::blank(size);
    for (slot, fact) in marked(size, marks) {
        if fact.implies(supposed.opposite()) {
            return Some(plain(format!("goes against {}", mark_name(puzzle, fact)), slot));
        }
        grid.mark(fact);
    }
    let trial = against(&mut Solver::new(puzzle.clues(), budget), &grid, supposed)?;
    let whys = trial.chain.iter().map(|step| step.why).chain([trial.clash.why]);
    let clues = whys.filter_map(|why| why.clue());
    let (_, chain) = Explainer { puzzle, grid, is_supposing: true }.trial(&trial);
    (chain.len() <= LONGEST_REFUTATION).then(|| Refutation {
        fault: "leads to a contradiction".to_owned(),
        chain,
        supposed: supposed_marks(size, &trial),
        causes: clues.map(|clue| Slot(size.clue_slot(clue))).collect(),
    })
}

/// A clue that the marks contradict, and would not without the one in `slot`.
fn broken_clue(puzzle: &Puzzle, marks: &Marks, Slot(slot): Slot) -> Option<usize> {
    let without = marks.after(&[Mark::Blank.at(slot)]);
    let otherwise = Position::new(puzzle, &without).contradicted_clues();
    let broken = Position::new(puzzle, marks).contradicted_clues();
    broken.into_iter().find(|clue| !otherwise.contains(clue))
}

fn goes_against(puzzle: &Puzzle, clue: usize) -> String {
    format!("goes against clue {}: “{}”", clue + 1, puzzle.quote(clue))
}

fn grid_of(size: Size, fact: Fact) -> Vec<Slot> {
    let rows = size.category(fact.subject.category());
    rows.iter().flat_map(|row| size.line(row, fact.object.category())).map(Slot).collect()
}

pub fn mistake(
    puzzle: &Puzzle,
    marks: &Marks,
    fit: &Fit<Matching>,
    why: Option<Refutation>,
) -> Hint {
    let (Slot(slot), wrong) = (fit.wrong[0], fit.wrong.len());
    let fact = mark_at(puzzle.size(), marks, slot).expect("only a cell can be wrong");
    let because = match &why {
        Some(why) => format!("It {}", why.ending()),
        None if fit.is_sure => "No short reason shows it, but it fits no solution.".to_owned(),
        None => {
            "No solution was found with it, though the search was too long to finish.".to_owned()
        }
    };
    let grid = puzzle.grid_name((fact.subject.category(), fact.object.category()));
    let Refutation { chain, supposed, causes, .. } = why.unwrap_or_default();
    let nudge = match wrong {
        _ if !fit.is_sure => {
            format!("Some of your marks may be wrong. Start with the {grid} grid.")
        }
        1 => format!("One of your marks is wrong. Look in the {grid} grid."),
        _ => format!("{wrong} of your marks are wrong. Start with the {grid} grid."),
    };
    let reason = format!("Clear {}. {because}", mark_name(puzzle, fact));
    let hint = Hint::new(&MISTAKE, nudge, reason, vec![Mark::Blank.at(slot)]);
    Hint { chain, supposed, causes, look: grid_of(puzzle.size(), fact), ..hint }
}
