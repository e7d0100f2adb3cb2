//! A game's first lesson: a few guided moves on a tiny board, from content/GAME/learn.txt.
//! docs/content.md describes the format.

use std::sync::Arc;

use super::files;
use super::lessons::{Example, Purpose, Text};
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, Marks, StudiedPuzzle, ToolIndex};

pub struct FirstLesson {
    pub settings: Settings,
    /// The last has the solved board, and asks for no move.
    pub steps: Vec<Step>,
    /// The game's words and its most useful questions, from content/GAME/by-ear.md.
    pub by_ear: Text,
    /// Those questions, as they are typed.
    pub questions: Vec<&'static str>,
}

pub struct Step {
    /// The position before its move.
    pub marks: Marks,
    pub sentence: &'static str,
    /// The move, as it would be typed.
    pub line: &'static str,
    pub tool: ToolIndex,
    pub viewpoint: usize,
}

impl FirstLesson {
    /// Plays the lesson through the engine, so it belongs on a worker thread.
    pub fn load<G: Game>() -> Result<(Arc<StudiedPuzzle<G>>, Self), String> {
        let text = files::text(&format!("{}/learn.txt", G::SLUG)).ok_or("The file is missing.")?;
        let mut paragraphs = text.split("\n\n");
        let set_up = paragraphs.next().unwrap_or_default();
        let (studied, Example { mut marks, settings, .. }) =
            Example::replay::<G>(Purpose::Board, set_up, None)?;
        let mut steps = Vec::new();
        for paragraph in paragraphs {
            let step = Step::read::<G>(paragraph, marks.clone())?;
            if !step.line.is_empty() {
                match read_line::<G>(&studied.puzzle, &marks, step.line, &settings) {
                    Ok(Line::Typed(Typed::Move(changes))) => marks = marks.after(&changes),
                    _ => return Err(format!("“{}” is no move.", step.line)),
                }
            }
            steps.push(step);
        }
        let is_solved = |step: &Step| G::is_solved(&studied.puzzle, &step.marks);
        if steps.iter().position(is_solved).map(|at| at + 1) != Some(steps.len()) {
            return Err("The last move, and no other, must solve the board.".to_owned());
        }
        let by_ear =
            Text::load(&format!("{}/by-ear", G::SLUG)).ok_or("Its words by ear are missing.")?;
        let questions: Vec<&str> = by_ear.body.split('`').skip(1).step_by(2).collect();
        for question in &questions {
            let read = read_line::<G>(&studied.puzzle, &steps[0].marks, question, &settings);
            if !matches!(read, Ok(Line::Typed(Typed::Question(_)))) {
                return Err(format!("“{question}” is no question."));
            }
        }
        Ok((studied, Self { settings, steps, by_ear, questions }))
    }
}

impl Step {
    fn read<G: Game>(paragraph: &'static str, marks: Marks) -> Result<Self, String> {
        let mut step = Self { marks, sentence: "", line: "", tool: ToolIndex(0), viewpoint: 0 };
        for line in paragraph.lines() {
            let fault = || format!("“{line}” is no instruction.");
            match line.split_once(": ").ok_or_else(fault)? {
                ("say", sentence) => step.sentence = sentence,
                ("move", typed) => step.line = typed,
                ("view", number) => step.viewpoint = number.parse().map_err(|_| fault())?,
                ("tool", key) => {
                    let index = G::TOOLS.iter().position(|tool| tool.key == key);
                    step.tool = ToolIndex(index.ok_or_else(fault)?);
                }
                _ => return Err(fault()),
            }
        }
        Ok(step)
    }
}
