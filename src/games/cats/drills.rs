//! The game's side of `Drills`.

use super::model::Puzzle;
use super::rules::{AUTO_X, Seen};
use super::solver::deduction::{Method, names};
use super::study::Study;
use super::{Cats, hints};
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::puzzle::budget::Budget;
use crate::puzzle::drill::{DrillPlan, Use};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::Technique;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Drills, Marks, ToolIndex};

impl Drills for Cats {
    fn drill_plan(technique: &Technique) -> DrillPlan {
        DrillPlan {
            task: task(technique),
            tool: tool(technique),
            request: request(technique),
            other_request: (*technique == names::TRIAL).then(|| two_per_row("10", Expert)),
            settings: settings(technique),
        }
    }

    fn uses(
        puzzle: &Puzzle,
        _study: &Study,
        marks: &Marks,
        technique: &Technique,
        budget: &mut Budget,
    ) -> Vec<Use> {
        let seen = Seen::new(puzzle, marks, &settings(technique));
        match Method::of(technique) {
            Some(method) => hints::uses(puzzle, &seen, method, budget),
            None => hints::shadows(puzzle, &seen)
                .map(|hint| Use { reason: hint.reason, moves: hint.changes })
                .collect(),
        }
    }
}

fn task(technique: &Technique) -> &'static str {
    match *technique {
        names::SHADOW => "Cross a cell that a cat on the board rules out.",
        names::LAST_CELL => "Find a row, column or region with one free cell, and place its cat.",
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
        names::PAIR => "Cross a cell that is ruled out however the cats of two units are seated.",
        names::CROSSING => {
            "Find some regions that fit in as many rows and columns. Cross what they rule out."
        }
        names::SEATINGS => {
            "Two per row. List the few ways to seat a unit’s cats, and mark what they all agree on."
        }
        names::BLOCK_COVER => {
            "Two per row. Cover a unit with a 2×2 block for each cat it needs, and mark what follows."
        }
        names::CROWDING => {
            "Two per row. Find a cell whose cat, or cross, would leave a unit too little room. Mark it."
        }
        names::UNDERCOUNT => {
            "Two per row. Find some lines that their regions must fill, and cross the other cells there."
        }
        names::OVERCOUNT => {
            "Two per row. Find some lines that need all that their regions can give. Cross what sticks out."
        }
        names::LINE_PAIR => {
            "Two per row. Cut two neighbouring lines into 2×2 blocks, and mark what follows."
        }
        names::LEFTOVERS => {
            "Two per row. Count regions against some lines, seat the cats left over, and mark what follows."
        }
        names::JOINT => {
            "Two per row. Seat the cats of two small units together, and mark what every way agrees on."
        }
        names::JOINT_LEFTOVERS => {
            "Two per row. Seat a count’s leftover together with a unit or another leftover. Cross what they rule out."
        }
        names::KNOCK_ON => {
            "Two per row. Cross a cell whose cat would push other cats to where they leave too little room."
        }
        _ => "Suppose a cat, follow it to a dead end, and rule it out.",
    }
}

/// Cross, unless the task begins with a cat.
fn tool(technique: &Technique) -> ToolIndex {
    ToolIndex(usize::from(![names::LAST_CELL, names::TRIAL].contains(technique)))
}

fn request(technique: &Technique) -> PuzzleRequest {
    match *technique {
        names::SHADOW | names::LAST_CELL | names::CONFINED => PuzzleRequest::new("7", Easy),
        names::SQUEEZE => PuzzleRequest::new("7", Medium),
        names::GROUP => PuzzleRequest::new("7", Hard),
        names::BLOCKS | names::PAIR | names::CROSSING | names::TRIAL => {
            PuzzleRequest::new("8", Expert)
        }
        // Few smaller boards need it.
        names::KNOCK_ON => two_per_row("10", Expert),
        _ => two_per_row("9", Method::of(technique).map_or(Hard, Method::grade)),
    }
}

fn two_per_row(size: &str, grade: Difficulty) -> PuzzleRequest {
    PuzzleRequest { mode: Some("two".to_owned()), ..PuzzleRequest::new(size, grade) }
}

fn settings(technique: &Technique) -> Settings {
    let mut settings = Settings::default();
    if *technique == names::SHADOW {
        settings.set(&AUTO_X, "off");
    }
    settings
}
