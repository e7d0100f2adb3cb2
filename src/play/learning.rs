//! What a press or a typed line does in a first lesson. Nothing is kept but the step's number.

use crate::content::first_lesson::FirstLesson;
use crate::content::glossary;
use crate::puzzle::command::{Control, Enquiry, Line, Recent, Typed, read_line_from};
use crate::puzzle::{Change, Game, Target, ToolIndex, words};

pub enum Try<'a> {
    Press(Target, ToolIndex),
    Line(&'a str),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// What the move did. The lesson goes on to its next step.
    Right(String),
    /// A kind word, to go before the step's sentence.
    Wrong(String),
    /// The answer to a question, or why a line was not understood.
    Answer(String),
}

/// `None` for a step that asks for no move. `at` counts from 0.
pub fn reply<G: Game>(
    puzzle: &G::Puzzle,
    lesson: &FirstLesson,
    at: usize,
    tried: Try<'_>,
) -> Option<Reply> {
    let settings = &lesson.settings;
    let (step, next) = (lesson.steps.get(at)?, lesson.steps.get(at + 1)?);
    let is_right = |changes: &[Change]| step.marks.after(changes) == next.marks;
    let right = || Reply::Right(G::describe(puzzle, &step.marks, &next.marks, settings));
    let wrong = || Reply::Wrong("Not that one, but no harm done.".to_owned());
    let recent = Recent { find_term: Some(glossary::find::<G>), ..Recent::default() };
    Some(match tried {
        Try::Press(target, tool) => {
            let works = |tool| {
                G::press(puzzle, &step.marks, target, tool, settings)
                    .is_ok_and(|changes| is_right(&changes))
            };
            match G::TOOLS.get(step.tool.0) {
                _ if works(tool) => right(),
                Some(needed) if works(step.tool) => {
                    Reply::Wrong(format!("The right place! Try it with “{}”.", needed.label))
                }
                _ => wrong(),
            }
        }
        Try::Line(line) => {
            match read_line_from::<G>(&recent, puzzle, &step.marks, line, settings) {
                Ok(Line::YesNo(verdict, question)) => {
                    let reply =
                        G::reply(puzzle, &step.marks, &question, settings).unwrap_or_default();
                    Reply::Answer(format!("{} {reply}", verdict.word()))
                }
                Ok(Line::Define(term)) => {
                    Reply::Answer(glossary::read::<G>(term).unwrap_or_default())
                }
                Ok(Line::Enquiry(Enquiry::Rules)) => Reply::Answer(G::rules(puzzle)[0].clone()),
                Ok(Line::Enquiry(Enquiry::Repeat) | Line::Control(Control::Hint)) => {
                    Reply::Answer(format!("{} Type “{}”.", step.sentence, step.line))
                }
                Ok(Line::Control(Control::Help)) => {
                    let questions =
                        words::join(lesson.questions.iter().map(|line| format!("“{line}”")), "and");
                    Reply::Answer(format!(
                        "Type “{}” to go on. You can also ask {questions}, “rules”, or “what is” and a word.",
                        step.line
                    ))
                }
                Ok(Line::Typed(Typed::Move(changes))) if is_right(&changes) => right(),
                Ok(Line::Typed(Typed::Move(_))) => wrong(),
                Ok(Line::Typed(Typed::Question(question)) | Line::Remark(question)) => {
                    G::reply(puzzle, &step.marks, &question, settings)
                        .map_or_else(wrong, Reply::Answer)
                }
                Ok(Line::Control(Control::Status)) => {
                    Reply::Answer(G::progress(puzzle, &step.marks, settings))
                }
                Ok(_) => {
                    Reply::Answer(format!("The lesson needs only moves. Type “{}”.", step.line))
                }
                Err(misread) => Reply::Answer(misread.0),
            }
        }
    })
}
