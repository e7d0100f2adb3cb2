//! The game's side of `Drills`.

use super::model::Puzzle;
use super::rules::{AUTO_X, Mark, Seen};
use super::solver::deduction::{State, names, uses};
use super::study::Study;
use super::{Cats, hints};
use crate::puzzle::Difficulty::{Easy, Expert, Hard, Medium};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::Use;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::{Hint, Technique};
use crate::puzzle::settings::{Setting, Settings};
use crate::puzzle::{Drills, Marks};

impl Drills for Cats {
    const FIXED_SETTINGS: &[&Setting] = &[&AUTO_X];

    fn task(technique: &Technique) -> &'static str {
        match *technique {
            names::SHADOW => "Cross a cell that a cat on the board rules out.",
            names::LAST_CELL => {
                "Find a row, column or region with one free cell, and place its cat."
            }
            names::CONFINED => {
                "Find a region within one line, or a line within one region. Cross what it rules out."
            }
            names::SQUEEZE => "Cross a cell whose cat would leave a row, column or region no room.",
            names::GROUP => {
                "Find some regions that fit in as many lines, or the reverse. Cross what they rule out."
            }
            names::BLOCKS => {
                "Cover some neighbouring lines with as many 2×2 blocks or regions. Cross what they rule out."
            }
            names::PAIR => {
                "Cross a cell that is ruled out however the cats of two units are seated."
            }
            names::CROSSING => {
                "Find some regions that fit in as many rows and columns. Cross what they rule out."
            }
            _ => "Suppose a cat, follow it to a dead end, and rule it out.",
        }
    }

    fn drill_request(technique: &Technique) -> PuzzleRequest {
        match *technique {
            names::SHADOW | names::LAST_CELL | names::CONFINED => PuzzleRequest::new("7", Easy),
            names::SQUEEZE => PuzzleRequest::new("7", Medium),
            names::GROUP => PuzzleRequest::new("7", Hard),
            _ => PuzzleRequest::new("8", Expert),
        }
    }

    fn drill_settings(technique: &Technique) -> Settings {
        let mut settings = Settings::default();
        if *technique == names::SHADOW {
            settings.set(&AUTO_X, "off");
        }
        settings
    }

    fn uses(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        technique: &Technique,
        budget: &mut Budget,
    ) -> Vec<Use> {
        let seen = Seen::new(puzzle, marks, &Self::drill_settings(technique));
        let of_hint = |hint: Hint| Use { reason: hint.reason, moves: hint.changes };
        if *technique == names::SHADOW {
            return hints::shadows(puzzle, &seen).map(of_hint).collect();
        }
        let state = State::new(&puzzle.map, seen.cats, seen.free(puzzle.map.board()));
        let steps = uses::of(&state, technique, budget).into_iter().map(|step| {
            let mut found = of_hint(hints::deduced(puzzle, &state, &step).shortened());
            // Whoever sees that a step leaves one cell may put the cat there and cross nothing.
            found.moves.extend(uses::cats_after(&state, &step).iter().map(|cat| Mark::Cat.at(cat)));
            found
        });
        steps.collect()
    }
}
