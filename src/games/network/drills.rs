//! The game's side of `Drills`. A lock is a claim, and a turn is none.

use super::model::Puzzle;
use super::rules::TileState;
use super::solver::deduction::{Deducer, Rule};
use super::study::Study;
use super::{Network, hints};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::{DrillPlan, Use};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::Technique;
use crate::puzzle::{Change, Drills, Marks, Rules};

impl Drills for Network {
    fn drill_plan(technique: &Technique) -> DrillPlan {
        DrillPlan::plain::<Self>(task(technique), request(technique))
    }

    /// Each time that the engine turns to the technique, with all that it has settled locked.
    fn drill_positions(puzzle: &Puzzle, _study: &Study, technique: &Technique) -> Vec<Marks> {
        let (rule, start) = (Rule::of(technique), Self::start(puzzle));
        let (mut deducer, mut positions) = (Deducer::new(puzzle, &puzzle.ways()), Vec::new());
        loop {
            let lock = |tile: usize| {
                let way = deducer.ways(tile).single().filter(|_| !puzzle.is_fixed(tile))?;
                Some(puzzle.pointed(&start, tile, way).with_lock(true).at(tile))
            };
            let locks: Vec<Change> = (0..puzzle.area()).filter_map(lock).collect();
            if !deducer.advance(Rule::Trial) {
                positions.dedup();
                return positions;
            }
            if deducer.log().last().is_some_and(|step| step.rule == rule) {
                positions.push(start.after(&locks));
            }
        }
    }

    fn uses(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        technique: &Technique,
        budget: &mut Budget,
    ) -> Vec<Use> {
        hints::uses::of(puzzle, marks, Rule::of(technique), budget)
    }

    fn is_claim(_puzzle: &Puzzle, change: Change) -> bool {
        TileState::of(change.to).locked
    }

    /// A straight lies the same after a half turn.
    fn is_same_claim(one: Change, other: Change) -> bool {
        one.slot == other.slot
    }
}

fn task(technique: &Technique) -> &'static str {
    match Rule::of(technique) {
        Rule::Border => "Find a tile that the border leaves one way. Turn it and lock it.",
        Rule::Neighbour => "Find a tile that its locked neighbours settle. Turn it and lock it.",
        Rule::Ends => {
            "Find a tile that is settled because two ends never join. Turn it and lock it."
        }
        Rule::SureEdge => {
            "Find a side that is the same however a tile turns. Turn and lock the tile that this settles."
        }
        Rule::Loop => {
            "Find a way that would close a loop. Turn and lock the tile that this settles."
        }
        Rule::Island => {
            "Find a way that would seal some tiles off. Turn and lock the tile that this settles."
        }
        Rule::DeadEnd => {
            "Find a way that leads only into dead ends. Turn and lock the tile that this settles."
        }
        Rule::Trial => "Suppose a way, follow it until it fails, and lock the tile the other way.",
    }
}

fn request(technique: &Technique) -> PuzzleRequest {
    let rule = Rule::of(technique);
    let size = if rule <= Rule::Loop { "5" } else { "6" };
    PuzzleRequest::new(size, rule.grade())
}
