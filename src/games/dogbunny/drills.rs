//! The game's side of `Drills`. A move is true if it begins a shortest solution.

use super::Dogbunny;
use super::hints::{self, BACKWARD, CLEAR, DETOUR, HOLD, HOME, TECHNIQUES};
use super::model::{Move, Puzzle};
use super::study::Study;
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::{DrillPlan, Use};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::{Hint, Refutation, Technique};
use crate::puzzle::{Change, Difficulty, Drills, Marks, Rules, tutor, words};

impl Drills for Dogbunny {
    fn drill_plan(technique: &Technique) -> DrillPlan {
        DrillPlan::plain::<Self>(task(technique), request(technique))
    }

    /// Finds the positions along a shortest solution that offer a choice, and no best move of an
    /// earlier technique.
    fn drill_positions(puzzle: &Puzzle, study: &Study, technique: &Technique) -> Vec<Marks> {
        let rank = |wanted: &Technique| TECHNIQUES.iter().position(|&known| known == wanted);
        let is_apt = |marks: &Marks| {
            let ranks: Vec<_> =
                best_moves(puzzle, study, marks).map(|(_, hint)| rank(hint.technique)).collect();
            ranks.len() < puzzle.steps(marks.values()).len()
                && ranks.into_iter().min() == Some(rank(technique))
        };
        let plan = study.plan(puzzle, &Self::start(puzzle));
        plan.into_iter().map(|(marks, _)| marks).filter(is_apt).collect()
    }

    fn uses(
        puzzle: &Puzzle,
        study: &Study,
        marks: &Marks,
        technique: &Technique,
        _budget: &mut Budget,
    ) -> Vec<Use> {
        let apt = best_moves(puzzle, study, marks).filter(|(_, hint)| hint.technique == technique);
        let with_walk = |(step, hint): (Move, Hint)| {
            // A typed line may walk the animal on in one move.
            let onward = study.plan(puzzle, &marks.after(&hint.changes)).into_iter();
            let walk = onward.map(|(_, next)| next).take_while(|next| next.animal == step.animal);
            Use {
                reason: hint.reason,
                moves: [step].into_iter().chain(walk).map(Move::change).collect(),
            }
        };
        apt.map(with_walk).collect()
    }

    fn is_claim(_puzzle: &Puzzle, _change: Change) -> bool {
        true
    }

    fn wrong_claim(
        puzzle: &Puzzle,
        study: &Study,
        before: &Marks,
        claims: &[Change],
    ) -> Option<(Change, Refutation)> {
        let (&claim, was) = (claims.last()?, study.moves_left(puzzle, before)?);
        let why = match study.moves_left(puzzle, &before.after(claims)) {
            Some(left) if left < was => return None,
            Some(left) => {
                let left = words::count(left, "move");
                let fault =
                    format!("wastes time: it leaves {left} to make, where there were {was}");
                Refutation { fault, ..Refutation::default() }
            }
            None => {
                let others = before.after(&claims[..claims.len() - 1]);
                tutor::why_not::<Self>(puzzle, study, &others, claim)?
            }
        };
        Some((claim, why))
    }
}

/// The first move of each shortest solution.
fn best_moves(puzzle: &Puzzle, study: &Study, marks: &Marks) -> impl Iterator<Item = (Move, Hint)> {
    let nearer = study.moves_left(puzzle, marks).and_then(|left| left.checked_sub(1));
    let is_best = move |step: &Move| {
        nearer.is_some() && study.moves_left(puzzle, &marks.after(&[step.change()])) == nearer
    };
    let steps = puzzle.steps(marks.values()).into_iter().filter(is_best);
    steps.map(|step| (step, hints::best_step(puzzle, study, marks, step)))
}

fn task(technique: &Technique) -> &'static str {
    match *technique {
        HOME => "Find an animal whose help nobody needs, and send it toward its treat.",
        HOLD => "Find the gate that must open next, and send an animal to hold it.",
        CLEAR => "Find an animal that is keeping a path closed, and move it on.",
        DETOUR => "Find the animal that must walk away from its treat, and move it.",
        BACKWARD => "Find the gate that is needed later, and start an animal on its way there.",
        _ => "One tempting move loses the game. Make the best safe one.",
    }
}

fn request(technique: &Technique) -> PuzzleRequest {
    match *technique {
        HOME | HOLD | CLEAR | DETOUR => PuzzleRequest::new("6", Difficulty::Medium),
        _ => PuzzleRequest::new("7", Difficulty::Medium),
    }
}
