//! Hints and Check. A player's locks and edge marks are what they claim to know; nothing else is judged.

mod fit;
pub mod last_tiles;
mod sentences;
mod trace;
pub mod uses;
pub mod wrong;

use std::collections::BTreeSet;

pub use fit::fit;
use trace::{Link, Trace};

use super::Network;
use super::edges::{self, Edge};
use super::model::Puzzle;
use super::model::tile::{Sides, Ways};
use super::rules::TileState;
use super::solver::deduction::{Deducer, Rule};
use super::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::hint::{Hint, PEEK, Review};
use crate::puzzle::tutor::{self, Fit, OUT_OF_BUDGET, Stuck};
use crate::puzzle::{Difficulty, Marks, Slot, words};

/// A hint stops short of its goal rather than rest on more earlier steps than this.
const MOST_EARLIER_STEPS: usize = 4;
/// How many of the tiles that one wave settles are compared for the shortest explanation.
const MOST_CANDIDATES: usize = 24;
/// What it costs to set up the engine and the trace of its log.
const SETUP_STEPS_FOR_A_TILE: u64 = 8;

fn is_locked(marks: &Marks, tile: usize) -> bool {
    TileState::of(marks[tile]).locked
}

/// The ways left to each tile if the player's locks are taken on trust.
fn claimed_ways(puzzle: &Puzzle, marks: &Marks) -> Vec<Ways> {
    let mut ways = puzzle.ways();
    for tile in (0..puzzle.area()).filter(|&tile| is_locked(marks, tile)) {
        ways[tile] = Ways::only(puzzle.pipes_at(marks, tile));
    }
    ways
}

/// An engine that starts from `ways`, and takes the player's edge marks on trust.
fn trusting<'a>(puzzle: &'a Puzzle, marks: &Marks, ways: &[Ways]) -> Deducer<'a> {
    let mut deducer = Deducer::new(puzzle, ways);
    for (edge, has_pipe) in edges::marked(puzzle, marks) {
        deducer.assume_edge(edge.tile, edge.side, has_pipe);
    }
    deducer
}

/// Deduces from the locks until a tile is settled that needs turning. Someone who never locks
/// would otherwise only be told, tile by tile, what they have right already.
pub fn deduced(puzzle: &Puzzle, marks: &Marks, budget: &mut Budget) -> Option<Hint> {
    if !budget.spend(SETUP_STEPS_FOR_A_TILE * puzzle.area() as u64) {
        return None;
    }
    let start = claimed_ways(puzzle, marks);
    let pipes = puzzle.pipes(marks);
    let mut deducer = trusting(puzzle, marks, &start);
    let settled_wrongly = |deducer: &Deducer<'_>| -> Vec<usize> {
        let needs_turning =
            |&tile: &usize| deducer.ways(tile).single().is_some_and(|way| way != pipes[tile]);
        (0..pipes.len()).filter(needs_turning).take(MOST_CANDIDATES).collect()
    };
    let mut to_turn = settled_wrongly(&deducer);
    while to_turn.is_empty() {
        let before = deducer.steps_taken();
        let has_advanced = deducer.advance(Rule::Trial);
        // If the engine's trials gave up, so has the hint.
        let cost = if deducer.gave_up() && !has_advanced {
            u64::MAX
        } else {
            deducer.steps_taken() - before
        };
        if !budget.spend(cost) || !has_advanced {
            return None;
        }
        to_turn = settled_wrongly(&deducer);
    }
    let trace = Trace::new(puzzle, &start, deducer.log().to_vec(), deducer.trials());
    let goals = to_turn.into_iter().filter_map(|tile| trace.settling(tile));
    let argument = goals.map(|goal| trace.argument(goal, budget)).min_by_key(BTreeSet::len)?;
    let lesson = first_short_argument(&trace, argument, budget);
    // An argument that ran out of budget has gaps.
    (!budget.is_spent()).then(|| explained(&trace, marks, &lesson))
}

/// The argument, or as much of its beginning as settles a tile and is still short.
fn first_short_argument(
    trace: &Trace,
    whole: BTreeSet<Link>,
    budget: &mut Budget,
) -> BTreeSet<Link> {
    let mut best = BTreeSet::new();
    for &link in whole.iter().filter(|link| link.settles.is_some()) {
        let argument = trace.argument(link, budget);
        if budget.is_spent() {
            break;
        }
        if argument.len() > 1 + MOST_EARLIER_STEPS && !best.is_empty() {
            break;
        }
        if trace.hardest_step(&argument).rule.grade() > Difficulty::Easy {
            return argument;
        }
        if argument.len() > best.len() {
            best = argument;
        }
    }
    best
}

fn explained(trace: &Trace, marks: &Marks, argument: &BTreeSet<Link>) -> Hint {
    let puzzle = trace.puzzle;
    let hardest = trace.hardest_step(argument);
    let settled: Vec<(usize, Sides)> = (argument.iter())
        .filter_map(|link| {
            Some((link.settles?, trace.ways_after(link.settles?, link.at).single()?))
        })
        .collect();
    let (goal, _) = settled[settled.len() - 1];
    let (reason, chain) = sentences::argument(trace, marks, argument);
    // These techniques work on the tile that they settle; the others may start next door.
    let focus = if hardest.rule <= Rule::Neighbour { goal } else { hardest.tile };
    let mut causes = trace.tiles_behind(argument);
    causes.retain(|&tile| settled.iter().all(|&(other, _)| other != tile));
    let lock = |&(tile, way)| puzzle.pointed(marks, tile, way).with_lock(true).at(tile);
    // An edge that the player has marked is a sure edge, however they found it.
    let (rule, nudge) = match hardest.rule {
        rule if rule < Rule::SureEdge && trace.rests_on_an_edge_mark(argument) => {
            let name = sentences::name(puzzle, goal);
            (Rule::SureEdge, format!("Look at {name}. What do your edge marks leave it?"))
        }
        rule => (rule, sentences::nudge(puzzle, rule, focus, goal, settled.len() > 1)),
    };
    Hint {
        technique: rule.technique(),
        nudge,
        reason,
        concluding_sentences: sentences::concluding_sentences(trace, marks, argument),
        supposed: if chain.is_empty() {
            Vec::new()
        } else {
            sentences::supposed(trace, marks, argument)
        },
        chain,
        look: BTreeSet::from([focus, goal]).into_iter().map(Slot).collect(),
        causes: causes.into_iter().map(Slot).collect(),
        changes: settled.iter().rev().map(lock).collect(),
        outlines: Vec::new(),
    }
}

pub fn peek(
    puzzle: &Puzzle,
    study: &Study,
    marks: &Marks,
    solution: &[Sides],
    why: Stuck,
) -> Option<Hint> {
    let tile = (0..puzzle.area()).find(|&tile| puzzle.pipes_at(marks, tile) != solution[tile])?;
    let (name, way) = (sentences::name(puzzle, tile), solution[tile]);
    let why = match study.count.found {
        _ if why == Stuck::OutOfBudget => OUT_OF_BUDGET,
        1 => "Deduction goes no further from here",
        _ => "This board has several solutions, and deduction goes no further",
    };
    let nudge = format!("{why}. Look at {name}.");
    let reason = format!("{why}. In a solution that fits your locks, {name} points {way}.");
    let lock = puzzle.pointed(marks, tile, way).with_lock(true).at(tile);
    Some(Hint { look: vec![Slot(tile)], ..Hint::new(&PEEK, nudge, reason, vec![lock]) })
}

pub fn review(puzzle: &Puzzle, study: &Study, marks: &Marks) -> Review {
    let locked = (0..puzzle.area()).filter(|&tile| is_locked(marks, tile)).count();
    let Some(Fit { wrong, is_sure, .. }) = tutor::fit::<Network>(puzzle, study, marks) else {
        return Review::unchecked(match study.count.finished {
            true => "This board has no solution.",
            false => "No solution is known for this board, so your locks cannot be judged.",
        });
    };
    if marks.annotations().next().is_some() {
        let name = |slot: Slot| match Edge::in_slot(puzzle, slot) {
            Some(edge) => (Slot(edge.tile), edge.name(puzzle, edge.mark(marks))),
            None => (slot, format!("the lock at {}", puzzle.cell(slot.0))),
        };
        return Review::of_marks(true, wrong.into_iter().map(name).collect(), is_sure, 8);
    }
    let verdict = match (locked, wrong.len()) {
        (0, _) => {
            return Review::unchecked("Nothing is locked yet. Check judges locked tiles only.");
        }
        _ if !is_sure => {
            return Review::unchecked(
                "The search was too long to tell whether your locks are right.",
            );
        }
        (1, 0) => return Review::plain("Your locked tile is right."),
        (2, 0) => return Review::plain("Both your locked tiles are right."),
        (_, 0) => return Review::plain(format!("All {locked} of your locked tiles are right.")),
        (1, _) => "Your locked tile is wrong.".to_owned(),
        (_, 1) => format!("1 of your {locked} locked tiles is wrong."),
        (_, many) => format!("{many} of your {locked} locked tiles are wrong."),
    };
    let cells = words::short_list(wrong.iter().map(|&tile| puzzle.cell(tile.0)), 12);
    Review {
        verdict,
        whereabouts: Some(format!("Locked the wrong way: {cells}.")),
        wrong,
        is_help: true,
    }
}
