//! Hints in words, each with the cells that it points at.

mod blocks;
mod counts;
mod demands;
mod reasons;
mod seatings;
mod single;
mod trial;
pub mod wrong;

use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::model::geometry::UnitSet;
use super::rules::{Mark, Seen, full_units};
use super::solver::deduction::{Finding, Method, State, Step, Why, names, with_width};
use super::speech::{cell_names, unit_name};
use super::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::Use;
use crate::puzzle::hint::{Hint, PEEK, Refutation};
use crate::puzzle::tutor::{OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Change, Marks, Slot, words};
use reasons::Explainer;

pub fn mark_name(puzzle: &Puzzle, marks: &Marks, cell: usize) -> String {
    if let Some(cell) = cell.checked_sub(puzzle.map.area()) {
        return format!(
            "the mark “{}”",
            super::speech::choice_name(puzzle, super::choices::of(marks, cell))
        );
    }
    let mark = if Mark::of(marks[cell]) == Mark::Cat { "cat" } else { "cross" };
    format!("the {mark} at {}", puzzle.map.cell(cell))
}

/// Lists units, as in "the blue region, row 6 and column D".
fn unit_list(puzzle: &Puzzle, units: UnitSet) -> String {
    words::list(units.iter().map(|unit| unit_name(puzzle, unit)))
}

fn slots(cells: CellSet) -> Vec<Slot> {
    cells.iter().map(Slot).collect()
}

fn changes(finding: Finding) -> Vec<Change> {
    let mark = if matches!(finding, Finding::Cats(_)) { Mark::Cat } else { Mark::Cross };
    finding.cells().iter().map(|cell| mark.at(cell)).collect()
}

fn state<'a, const W: usize>(puzzle: &'a Puzzle, seen: &Seen) -> State<'a, W> {
    State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()))
}

/// With Auto X off, what a cat rules out must be on the board before anything can rest on it.
pub fn shadows(puzzle: &Puzzle, seen: &Seen) -> impl Iterator<Item = Hint> {
    seen.cats.iter().filter_map(|cat| shadow(puzzle, seen, cat))
}

/// Crosses the cells that a cat rules out and that still look free.
fn shadow(puzzle: &Puzzle, seen: &Seen, cat: usize) -> Option<Hint> {
    let map = &puzzle.map;
    let full = full_units(puzzle, seen.cats, map.units_at(cat));
    let unmarked =
        Some(seen.free(map.around(cat) | map.cells_of(full))).filter(|cells| !cells.is_empty())?;
    let ruled_out = match puzzle.quota() {
        1 => "its row, its column, its region and the cells that touch it".to_owned(),
        _ if full.is_empty() => "the cells that touch it".to_owned(),
        _ => format!("the cells that touch it, and fills {}", unit_list(puzzle, full)),
    };
    let (name, cells) = (map.cell(cat), cell_names(puzzle, unmarked));
    let nudge = format!("Look at what the cat at {name} rules out.");
    let reason = format!("The cat at {name} rules out {ruled_out}. Cross {cells}.");
    Some(Hint {
        look: vec![Slot(cat)],
        causes: slots(CellSet::of(cat) | (map.cells_of(full) & seen.cats)),
        ..Hint::new(&names::SHADOW, nudge, reason, changes(Finding::Crosses(unmarked)))
    })
}

/// Gives the easiest step up to `ceiling`.
pub fn easiest(puzzle: &Puzzle, seen: &Seen, ceiling: Method, budget: &mut Budget) -> Option<Hint> {
    let step = with_width!(puzzle.map, W => state::<W>(puzzle, seen).step(ceiling, budget))?;
    deduced(puzzle, state(puzzle, seen), &step)
}

/// Gives the first step of the simplest proof of the next cat.
pub fn toward_a_cat(
    puzzle: &Puzzle,
    seen: &Seen,
    ceiling: Method,
    budget: &mut Budget,
) -> Option<Hint> {
    let proof = with_width!(puzzle.map, W => {
        let start = state::<W>(puzzle, seen);
        (start.table().next_cat)(&start, ceiling, budget)
    })?;
    let mut hint = deduced(puzzle, state(puzzle, seen), proof.first()?)?;
    // A person who sees that a step leaves one cell puts the cat there at once.
    if let [_, Step { why: Why::LastCell(unit), finding }] = proof[..] {
        let (cell, unit) = (cell_names(puzzle, finding.cells()), unit_name(puzzle, unit));
        hint.reason += &format!(" That leaves only {cell} in {unit}, so a cat goes there.");
        hint.changes.extend(changes(finding));
    }
    Some(hint)
}

/// Gives every use of a technique.
pub fn uses(puzzle: &Puzzle, seen: &Seen, method: Method, budget: &mut Budget) -> Vec<Use> {
    let state = state(puzzle, seen);
    let of_step = |step: &Step| {
        let hint = deduced(puzzle, state, step)?.shortened();
        let also = changes((state.table().also_shown)(&state, step));
        Some(Use { reason: hint.reason, moves: [hint.changes, also].concat() })
    };
    (state.table().uses)(&state, method, budget).iter().filter_map(of_step).collect()
}

/// Puts a step in words. A dead end gives `None`, but marks that fit a solution lead to none.
fn deduced(puzzle: &Puzzle, state: State<'_>, step: &Step) -> Option<Hint> {
    if step.finding == Finding::DeadEnd {
        return None;
    }
    let (explainer, why) = (Explainer { puzzle, state }, &step.why);
    let hint = |reason| Hint {
        look: slots(explainer.look(why)),
        ..Hint::new(why.method().technique(), explainer.nudge(why), reason, changes(step.finding))
    };
    let Why::Trial { cell, ceiling, .. } = *why else {
        let outlines = explainer.outlines(step).into_iter().map(slots).collect();
        return Some(Hint {
            causes: slots(explainer.causes(why)),
            outlines,
            ..hint(explainer.reason(step))
        });
    };
    // The trial was found within a budget, and this is one branch of that search.
    let trial = state.trial((cell, true), ceiling, &mut Budget::unlimited())?;
    let Refutation { fault, chain, supposed, causes } = explainer.refutation(&trial);
    let cell = puzzle.map.cell(cell);
    Some(Hint {
        chain,
        supposed,
        causes,
        ..hint(format!("A cat at {cell} {fault}. Cross {cell}."))
    })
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
    let nudge = format!("{why}. Explain gives you a cat from a solution that fits your marks.");
    let reason = format!("{why}. A solution that fits your marks has a cat at {cell}.");
    Hint::new(&PEEK, nudge, reason, vec![Mark::Cat.at(cat)])
}
