//! Why a tile cannot point some way: a fault in plain sight, or the dead end that it leads to.

use super::trace::{Link, Trace};
use super::{SETUP_STEPS_FOR_A_TILE, claimed_ways, is_locked, sentences, trusting};
use crate::games::network::edges::Edge;
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Side, Sides, Ways};
use crate::games::network::rules::TileState;
use crate::games::network::solver::deduction::{Clash, Rule};
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, LONGEST_REFUTATION, MISTAKE, Refutation, Supposed};
use crate::puzzle::tutor::Fit;
use crate::puzzle::{Change, Marks, Slot, words};

/// Names a tile and its way, as in "the elbow at C2 pointing north and east".
pub fn name(puzzle: &Puzzle, Change { slot: Slot(tile), to }: Change) -> String {
    if let Some(edge) = Edge::in_slot(puzzle, Slot(tile)) {
        return edge.name(puzzle, Edge::says(to));
    }
    format!(
        "{} pointing {}",
        sentences::name(puzzle, tile),
        puzzle.tiles()[tile].turned(TileState::of(to).turns)
    )
}

pub fn refutation(
    puzzle: &Puzzle,
    marks: &Marks,
    change: Change,
    budget: &mut Budget,
) -> Option<Refutation> {
    let (tile, marks) = (change.slot.0, &marks.after(&[change]));
    let mut start = claimed_ways(puzzle, marks);
    if Edge::in_slot(puzzle, change.slot).is_some() {
        let opening = format!("Suppose there were {}.", name(puzzle, change));
        return dead_end(puzzle, marks, &start, opening, budget);
    }
    let way = puzzle.pipes_at(marks, tile);
    start[tile] = Ways::only(way);
    let opening = format!("Suppose {} pointed {way}.", sentences::name(puzzle, tile));
    visible_fault(puzzle, marks, tile).or_else(|| dead_end(puzzle, marks, &start, opening, budget))
}

fn visible_fault(puzzle: &Puzzle, marks: &Marks, tile: usize) -> Option<Refutation> {
    let pipes = puzzle.pipes_at(marks, tile);
    if let Some(side) = pipes.iter().find(|&side| puzzle.across(tile, side).is_none()) {
        let barrier = if puzzle.walls(tile).has(side) { "a wall" } else { "the border" };
        return Some(Refutation {
            fault: format!("runs into {barrier} on the {side}"),
            ..Refutation::default()
        });
    }
    let fault = |(side, other): (Side, usize)| {
        let (theirs, cell) = (puzzle.pipes_at(marks, other), puzzle.cell(other));
        let is_settled = is_locked(marks, other) || puzzle.is_fixed(other);
        let fault = match (pipes.has(side), theirs.has(side.opposite())) {
            (true, _) if pipes.len() == 1 && theirs.len() == 1 => {
                format!("points at another end, at {cell}, and two ends never join")
            }
            (true, false) if is_settled => format!("has a {side} pipe that {cell} does not meet"),
            (false, true) if is_settled => format!("does not meet the pipe from {cell}"),
            _ => return None,
        };
        Some(Refutation { fault, causes: vec![Slot(other)], ..Refutation::default() })
    };
    puzzle.beyond(tile, Sides::ALL).find_map(fault)
}

/// Deduces from `start` and the edge marks until something clashes. `opening` says what is supposed.
fn dead_end(
    puzzle: &Puzzle,
    marks: &Marks,
    start: &[Ways],
    opening: String,
    budget: &mut Budget,
) -> Option<Refutation> {
    let mut deducer = trusting(puzzle, marks, start);
    budget.spend(SETUP_STEPS_FOR_A_TILE * puzzle.area() as u64).then_some(())?;
    while deducer.advance(Rule::DeadEnd) {}
    let clash = deducer.clash().filter(|_| budget.spend(deducer.steps_taken()))?;
    let trace = Trace::new(puzzle, start, deducer.log().to_vec(), &[]);
    let links = trace
        .refutation_within(clash, budget)
        .filter(|links| links.len() + 2 <= LONGEST_REFUTATION)?;
    let ghost = |(link, step): (&Link, usize)| {
        let settled = link.settles?;
        let way = trace.ways_after(settled, link.at).single()?;
        Some(Supposed { change: puzzle.pointed(marks, settled, way).at(settled), step })
    };
    let (fault, causes) = match clash {
        Clash::NoWayLeft(stuck) => {
            (format!("leads to a dead end at {}", puzzle.cell(stuck)), vec![stuck])
        }
        Clash::Loop => ("leads to a loop".to_owned(), trace.clash_run(clash).tiles),
        Clash::Island => ("leads to an island".to_owned(), trace.clash_run(clash).tiles),
    };
    Some(Refutation {
        fault,
        chain: [vec![opening], sentences::refutation(&trace, &links, clash)].concat(),
        supposed: links.iter().zip(2..).filter_map(ghost).collect(),
        causes: causes.into_iter().map(Slot).collect(),
    })
}

pub fn mistake(
    puzzle: &Puzzle,
    marks: &Marks,
    fit: &Fit<Vec<Sides>>,
    why: Option<Refutation>,
) -> Hint {
    let (slot, Slot(tile)) = (fit.wrong[0], marks.owner(fit.wrong[0]));
    let (cell, name) = (puzzle.cell(tile), name(puzzle, Change { slot, to: marks[slot] }));
    let reason = match &why {
        Some(why) => format!("{name} {}", why.fault),
        None if fit.is_sure => {
            format!("no short reason shows it, but the board cannot be finished with {name}")
        }
        None => {
            format!("no solution was found with {name}, though the search was too long to finish")
        }
    };
    let Refutation { chain, supposed, causes, .. } = why.unwrap_or_default();
    if let Some(edge) = Edge::in_slot(puzzle, slot) {
        let nudge = format!("Look again at your edge marks in row {}.", cell.row + 1);
        let reason = format!("{}. Clear that mark before you go on.", words::capitalised(&reason));
        let look =
            (0..puzzle.area()).filter(|&it| puzzle.cell(it).row == cell.row).map(Slot).collect();
        let causes = [vec![Slot(edge.tile), Slot(edge.other)], causes].concat();
        let hint = Hint::new(&MISTAKE, nudge, reason, vec![edge.marking(None)]);
        return Hint { chain, supposed, look, causes, ..hint };
    }
    let nudge = format!("Look again at the locks in row {}.", cell.row + 1);
    let reason = format!("{}. Unlock it before you go on.", words::capitalised(&reason));
    let is_suspect = |&other: &usize| puzzle.cell(other).row == cell.row && is_locked(marks, other);
    let look = (0..puzzle.area()).filter(is_suspect).map(Slot).collect();
    let unlock = TileState::of(marks[tile]).with_lock(false).at(tile);
    Hint { chain, supposed, look, causes, ..Hint::new(&MISTAKE, nudge, reason, vec![unlock]) }
}
