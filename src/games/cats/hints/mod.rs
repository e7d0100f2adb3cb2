//! Hints in words, each with the cells that it points at.

pub mod multi;
mod reasons;
pub mod wrong;

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::rules::{Mark, Seen};
use super::solver::single::{State, Step, Trial, Why, names};
use super::speech::{cell_names, unit_name};
use super::study::Study;
use crate::puzzle::hint::{Hint, PEEK, Supposed};
use crate::puzzle::tutor::{OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Change, Marks, Slot};

pub fn mark_name(puzzle: &Puzzle, marks: &Marks, cell: usize) -> String {
    let mark = if Mark::of(marks[cell]) == Mark::Cat { "cat" } else { "cross" };
    format!("the {mark} at {}", puzzle.map.cell(cell))
}

fn set_all(cells: CellSet, mark: Mark) -> Vec<Change> {
    cells.iter().map(|slot| mark.at(slot)).collect()
}

/// With Auto X off, what a cat rules out must be on the board before anything can rest on it.
pub fn shadow(puzzle: &Puzzle, seen: &Seen) -> Option<Hint> {
    shadows(puzzle, seen).next()
}

pub fn shadows(puzzle: &Puzzle, seen: &Seen) -> impl Iterator<Item = Hint> {
    seen.cats.iter().filter_map(|cat| match puzzle.quota() {
        1 => shadow_of(puzzle, cat, seen.free(puzzle.map.attacks(cat))),
        _ => multi::shadow_of(puzzle, seen, cat),
    })
}

fn shadow_of(puzzle: &Puzzle, cat: usize, unmarked: CellSet) -> Option<Hint> {
    let name = puzzle.map.cell(cat);
    (!unmarked.is_empty()).then(|| Hint {
        technique: &names::SHADOW,
        nudge: format!("Look at what the cat at {name} rules out."),
        reason: format!(
            "The cat at {name} rules out its row, its column, its region and the cells that \
             touch it. Cross {}.",
            cell_names(puzzle, unmarked),
        ),
        chain: Vec::new(),
        supposed: Vec::new(),
        look: vec![Slot(cat)],
        causes: vec![Slot(cat)],
        changes: set_all(unmarked, Mark::Cross),
        outlines: Vec::new(),
    })
}

pub fn deduced(puzzle: &Puzzle, state: &State<'_>, step: &Step) -> Hint {
    let sources = puzzle.map.cells_of(step.why.sources());
    let (look, causes, changes) = match &step.why {
        &Why::LastCell(_, cat) => (sources, sources, vec![Mark::Cat.at(cat)]),
        Why::Trial(_) => (step.out, sources & state.free, set_all(step.out, Mark::Cross)),
        _ => (sources & state.free, sources & state.free, set_all(step.out, Mark::Cross)),
    };
    Hint {
        technique: step.why.technique(),
        nudge: reasons::nudge(puzzle, &step.why),
        reason: reasons::reason(puzzle, state, step),
        chain: match &step.why {
            Why::Trial(trial) => reasons::chain(puzzle, state, trial),
            _ => Vec::new(),
        },
        supposed: match &step.why {
            Why::Trial(trial) => supposed_cats(trial),
            _ => Vec::new(),
        },
        look: look.iter().map(Slot).collect(),
        causes: causes.iter().map(Slot).collect(),
        changes,
        outlines: Vec::new(),
    }
}

/// The first step of a proof. A person who sees that it leaves one cell puts the cat there at once.
pub fn first_of(puzzle: &Puzzle, state: &State<'_>, proof: &[Step]) -> Option<Hint> {
    let mut hint = deduced(puzzle, state, proof.first()?);
    if let [_, Step { why: Why::LastCell(unit, cat), .. }] = *proof {
        let (cell, unit) = (puzzle.map.cell(cat), unit_name(puzzle, unit));
        hint.reason += &format!(" That leaves only {cell} in {unit}, so a cat goes there.");
        hint.changes.push(Mark::Cat.at(cat));
    }
    Some(hint)
}

/// The supposed cat, and those that it forces.
fn supposed_cats(trial: &Trial) -> Vec<Supposed> {
    let forced = trial.chain.iter().zip(2..).filter_map(|(step, number)| match step.why {
        Why::LastCell(_, cat) => Some((cat, number)),
        _ => None,
    });
    let cats = trial.is_cat.then_some((trial.supposed, 1)).into_iter().chain(forced);
    cats.map(|(cat, step)| Supposed { change: Mark::Cat.at(cat), step }).collect()
}

pub fn peek(puzzle: &Puzzle, study: &Study, cat: usize, why: Stuck) -> Hint {
    let why = match why {
        Stuck::OutOfBudget => OUT_OF_BUDGET,
        _ if study.solutions.found.len() > 1 => {
            "This board has several solutions, so no reasoning picks the next cat"
        }
        _ => "None of the techniques finds a step here",
    };
    let cell = puzzle.map.cell(cat);
    Hint {
        technique: &PEEK,
        nudge: format!("{why}. Explain gives you a cat from a solution that fits your marks."),
        reason: format!("{why}. A solution that fits your marks has a cat at {cell}."),
        chain: Vec::new(),
        supposed: Vec::new(),
        look: Vec::new(),
        causes: Vec::new(),
        changes: vec![Mark::Cat.at(cat)],
        outlines: Vec::new(),
    }
}
