//! Every tile that one technique settles from the player's locks.

use super::trace::Trace;
use super::{MOST_EARLIER_STEPS, claimed_ways, deduced, explained, sentences, trusting, wrong};
use crate::games::network::model::Puzzle;
use crate::games::network::solver::deduction::{Deducer, Rule};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::Use;
use crate::puzzle::{Marks, words};

pub fn of(puzzle: &Puzzle, marks: &Marks, rule: Rule, budget: &mut Budget) -> Vec<Use> {
    let start = claimed_ways(puzzle, marks);
    let mut deducer = trusting(puzzle, marks, &start);
    // The engine makes only its quickest trial, so the others are looked for tile by tile.
    while deducer.advance(rule.min(Rule::DeadEnd)) {}
    if deducer.clash().is_some() || !budget.spend(deducer.steps_taken()) {
        return Vec::new();
    }
    let mut uses = match rule {
        Rule::Trial => trials(puzzle, marks, &deducer, budget),
        _ => {
            let trace = Trace::new(puzzle, &start, deducer.log().to_vec(), &[]);
            let goals = (0..puzzle.area()).filter_map(|tile| trace.settling(tile));
            let mut arguments: Vec<_> = goals.map(|goal| trace.argument(goal, budget)).collect();
            arguments.retain(|argument| {
                !budget.is_spent()
                    && argument.len() <= 1 + MOST_EARLIER_STEPS
                    && trace.hardest_step(argument).rule == rule
            });
            let hints = arguments.iter().map(|argument| explained(&trace, marks, argument));
            // A hint's first change is its goal; the others are easier steps on the way.
            hints
                .map(|hint| Use { moves: hint.changes[..1].to_vec(), reason: hint.reason })
                .collect()
        }
    };
    // A hint may take more steps than that.
    let hint = deduced(puzzle, marks, budget).filter(|hint| hint.technique == rule.technique());
    uses.extend(hint.map(|hint| Use { moves: hint.changes[..1].to_vec(), reason: hint.reason }));
    uses
}

/// The tiles all of whose ways but one soon fail.
fn trials(puzzle: &Puzzle, marks: &Marks, stuck: &Deducer<'_>, budget: &mut Budget) -> Vec<Use> {
    let settled = |tile: usize| {
        let lock = |way| puzzle.pointed(marks, tile, way).with_lock(true).at(tile);
        let ways = Some(stuck.ways(tile)).filter(|ways| ways.are_several())?;
        let (failing, left): (Vec<_>, Vec<_>) = (ways.iter())
            .map(|way| (way, wrong::refutation(puzzle, marks, lock(way), budget)))
            .partition(|(_, refutation)| refutation.is_some());
        let [(way, _)] = left[..] else { return None };
        let faults = failing.iter().filter_map(|(way, refutation)| {
            Some(format!("pointing {way} {}", refutation.as_ref()?.fault))
        });
        let name = sentences::name(puzzle, tile);
        let reason = format!("For {name}, {}. So it must point {way}.", words::list(faults));
        Some(Use { reason, moves: vec![lock(way)] })
    };
    (0..puzzle.area()).filter_map(settled).collect()
}
