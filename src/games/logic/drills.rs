//! The game's side of `Drills`.

use super::model::Puzzle;
use super::model::item::Fact;
use super::model::position::{Position, marking};
use super::solver::deduction::step::{
    BOUNDS, CARRYING, EITHER_OR, LAST_CELL, NO_PARTNER, READING, TRIAL, TWO_FOR_TWO,
};
use super::solver::deduction::{Deduction, Solver, against};
use super::study::Study;
use super::{Logic, hints};
use crate::puzzle::Difficulty::{Easy, Expert, Hard, Medium};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::{DrillPlan, Use};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::{LONGEST_REFUTATION, Technique};
use crate::puzzle::{Drills, Marks, ToolIndex, Tutor};

impl Drills for Logic {
    fn drill_plan(technique: &Technique) -> DrillPlan {
        DrillPlan {
            tool: tool(technique),
            ..DrillPlan::plain::<Self>(task(technique), request(technique))
        }
    }

    fn uses(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        technique: &Technique,
        budget: &mut Budget,
    ) -> Vec<Use> {
        let (position, settings) = (Position::new(puzzle, marks), Self::teaching_settings());
        let (grid, size) = (hints::grid_shown(&position, &settings), puzzle.size());
        let mut solver = Solver::new(puzzle.clues(), budget);
        let deductions: Vec<Deduction> = if *technique == TRIAL {
            let open = size.cells().filter(|&(row, column)| grid.open(row).has(column));
            let trials = open.filter_map(|(a, b)| against(&mut solver, &grid, Fact::yes(a, b)));
            let short = trials.filter(|trial| trial.chain.len() + 2 <= LONGEST_REFUTATION);
            short.map(Deduction::Trial).collect()
        } else {
            let steps = solver.steps_of(&grid, technique).into_iter();
            steps.map(|step| Deduction::Inference(step, Hard)).collect()
        };
        let found = |deduction: &Deduction| {
            let hint = hints::deduced(&position, grid.clone(), deduction, &settings).shortened();
            // Whoever sees that a step leaves one cell may put the yes there and cross nothing.
            let (mut after, facts) = (grid.clone(), deduction.facts());
            facts.iter().for_each(|&fact| after.mark(fact));
            let last_cells = after.last_cells_after(&facts).into_iter();
            let moves =
                hint.changes.into_iter().chain(last_cells.filter_map(|yes| marking(size, yes)));
            Use { reason: hint.reason, moves: moves.collect() }
        };
        deductions.iter().map(found).collect()
    }
}

fn task(technique: &Technique) -> &'static str {
    match *technique {
        READING => "Find a clue that gives a mark by itself, and make that mark.",
        LAST_CELL => "Find a line with one blank cell left, and give it a yes.",
        CARRYING => "Two items go together. Copy a mark of one of them to the other.",
        BOUNDS => "Find a clue about the order, and cross a place that leaves no room.",
        EITHER_OR => "Find a clue with two ways, one of them closed. Mark what follows.",
        NO_PARTNER => "Find two items with no option in common, and cross their cell.",
        TWO_FOR_TWO => "Find two items that use up two options. Cross those for another item.",
        _ => "Suppose a yes, follow it to a contradiction, and rule it out.",
    }
}

/// No, unless the task begins with a yes.
fn tool(technique: &Technique) -> ToolIndex {
    ToolIndex(usize::from([LAST_CELL, TRIAL].contains(technique)))
}

fn request(technique: &Technique) -> PuzzleRequest {
    let grade = match *technique {
        READING | LAST_CELL | CARRYING | BOUNDS => Easy,
        EITHER_OR => Medium,
        NO_PARTNER | TWO_FOR_TWO => Hard,
        _ => Expert,
    };
    PuzzleRequest::new("3x4", grade)
}
