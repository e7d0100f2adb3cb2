//! What every game's typed language must do.

mod refusals;
mod replies;

use std::collections::BTreeSet;

use super::cats::Cats;
use super::cats::speech::cell_names;
use super::dogbunny::Dogbunny;
use super::logic::Logic;
use super::network::Network;
use crate::content::glossary;
use crate::puzzle::cell::Cell;
use crate::puzzle::command::{
    Control, Line, Misread, PackedQuestion, Recent, Typed, only_points, read_line, read_line_from,
};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::settings::{NATO, SPEECH, Settings};
use crate::puzzle::style::{self, BRAILLE_WIDTH};
use crate::puzzle::{Difficulty, Game, Marks, Rng, Rules, input, testing, tutor};
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

const TABLE: &str = include_str!("../../../tests/cases/typed-lines.txt");

fn speaking(choice: &str) -> Settings {
    let mut settings = Settings::default();
    assert!(settings.set(&SPEECH, choice) || settings.set(&NATO, choice));
    settings
}

/// The position that a line leads to, if it is a move.
fn moved<G: Game>(puzzle: &G::Puzzle, marks: &Marks, line: &str) -> Option<Marks> {
    match read_line::<G>(puzzle, marks, line, &Settings::default()) {
        Ok(Line::Typed(Typed::Move(changes))) => Some(marks.after(&changes)),
        _ => None,
    }
}

fn said<G: Game>(
    puzzle: &G::Puzzle,
    (recent, marks): (&Recent, &Marks),
    line: &str,
    settings: &Settings,
) -> Result<String, Misread> {
    let reply = |marks: &Marks, question: G::Question| {
        // It reaches the page by way of a URL.
        let token = PackedQuestion::of(&question).expect(line).to_string();
        let question = PackedQuestion::parse(&token).unwrap().unpack().expect(line);
        G::reply(puzzle, marks, &question, settings).expect(line)
    };
    Ok(match read_line_from::<G>(recent, puzzle, marks, line, settings)? {
        Line::Correction(changes) => {
            let before = recent.before_last_move.as_ref().unwrap();
            format!("Corrected: {}", G::describe(puzzle, before, &before.after(&changes), settings))
        }
        Line::Typed(Typed::Move(changes)) => {
            G::describe(puzzle, marks, &marks.after(&changes), settings)
        }
        Line::Typed(Typed::Question(question)) | Line::Remark(question) => reply(marks, question),
        Line::YesNo(verdict, question) => format!("{} {}", verdict.word(), reply(marks, question)),
        Line::MoveAndQuestion(changes, question) => {
            let after = marks.after(&changes);
            format!("{} {}", G::describe(puzzle, marks, &after, settings), reply(&after, question))
        }
        Line::Define(term) => glossary::read::<G>(term).unwrap(),
        Line::Control(control) => format!("{control:?}"),
        Line::Enquiry(enquiry) => format!("{enquiry:?}"),
        other => format!("{other:?}"),
    })
}

/// The table's puzzles for one game, each with its rows.
fn sections<G: Game>() -> impl Iterator<Item = (G::Puzzle, Vec<&'static str>)> {
    TABLE.split("\ngame: ").filter_map(|section| {
        let mut lines = section.strip_prefix(G::SLUG)?.lines();
        let puzzle = input::read::<G>(&lines.next()?.trim().replace(" / ", "\n")).unwrap();
        Some((puzzle, lines.filter(|line| !line.is_empty()).collect()))
    })
}

/// A row's line, its sign and what follows that.
fn columns(row: &str) -> Option<(&str, &str, &str)> {
    [" => ", " ~~ ", " == ", " !! "]
        .into_iter()
        .find_map(|sign| row.split_once(sign).map(|(a, b)| (a, sign.trim(), b)))
}

/// Some positions on the way through a puzzle of each grade.
fn positions<G: Game>() -> impl Iterator<Item = (G::Puzzle, Vec<(Marks, Marks)>)> {
    Difficulty::ALL[..3].iter().map(|&grade| {
        let request = PuzzleRequest { difficulty: Some(grade), ..PuzzleRequest::default() };
        let puzzle = testing::generated::<G>(&request, "speech");
        let steps = tutor::walkthrough::<G>(&puzzle, &G::study(&puzzle));
        let steps = steps.iter().map(|(marks, hint)| (marks.clone(), marks.after(&hint.changes)));
        let steps = steps.collect();
        (puzzle, steps)
    })
}

#[test]
fn natural_lines_mean_what_the_table_says() {
    #[derive(Default)]
    struct Test {
        rows: usize,
        failures: Vec<String>,
    }
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let settings = Settings::default();
            for (puzzle, rows) in sections::<G>() {
                let fresh = Recent { find_term: Some(glossary::find::<G>), ..Recent::default() };
                let (mut recent, mut marks) = (fresh.clone(), G::start(&puzzle));
                for row in rows {
                    let Some((line, sign, expected)) = columns(row) else {
                        let line = row.strip_prefix("after: ").expect(row);
                        recent =
                            match read_line_from::<G>(&recent, &puzzle, &marks, line, &settings)
                                .expect(row)
                            {
                                Line::Typed(Typed::Move(changes)) => {
                                    let before = marks.clone();
                                    marks.apply(&changes);
                                    let was_pointed =
                                        only_points::<G>(&puzzle, &before, &marks, line, &settings);
                                    Recent {
                                        before_last_move: Some(before),
                                        was_pointed,
                                        ..fresh.clone()
                                    }
                                }
                                Line::Typed(Typed::Question(it))
                                | Line::Remark(it)
                                | Line::YesNo(_, it) => {
                                    Recent { question: PackedQuestion::of(&it), ..fresh.clone() }
                                }
                                _ => fresh.clone(),
                            };
                        continue;
                    };
                    let meaning = |line| {
                        let after =
                            match read_line_from::<G>(&recent, &puzzle, &marks, line, &settings) {
                                Ok(Line::Typed(Typed::Move(changes))) => {
                                    Some(marks.after(&changes))
                                }
                                _ => None,
                            };
                        (said::<G>(&puzzle, (&recent, &marks), line, &settings), after)
                    };
                    let got = meaning(line);
                    let holds = match (sign, &got.0) {
                        ("=>", Ok(text)) => text.starts_with(expected),
                        ("~~", Ok(text)) => {
                            let read =
                                read_line_from::<G>(&recent, &puzzle, &marks, line, &settings);
                            text.starts_with(expected) && matches!(read, Ok(Line::Remark(_)))
                        }
                        ("==", Ok(_)) => got == meaning(expected),
                        ("!!", Err(Misread(why))) => why.contains(expected),
                        _ => false,
                    };
                    self.rows += 1;
                    self.failures.extend((!holds).then(|| format!("{row}\n    got {:?}", got.0)));
                }
            }
        }
    }
    let mut test = Test::default();
    registry::each_game(&mut test);
    assert!(test.failures.is_empty(), "{}", test.failures.join("\n"));
    assert!(test.rows >= 600, "{}", test.rows);
}
