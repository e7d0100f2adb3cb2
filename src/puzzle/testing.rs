//! Properties that every game must have, for each game's tests to call.

use chrono::NaiveDate;

use super::budget::Budget;
use super::command::{PackedQuestion, read_line};
use super::generation::{self, PuzzleRequest};
use super::hint::{MISTAKE, PEEK};
use super::report::Analysis;
use super::settings::Settings;
use super::tutor::{OUT_OF_BUDGET, follow, next_hint};
use super::{Change, Difficulty, Game, Marks, Rng, Slot, Target, ToolIndex, code, input};
use crate::content::calendar::Entry;

pub fn generated<G: Game>(request: &PuzzleRequest, seed: &str) -> G::Puzzle {
    generation::generate::<G>(&generation::recipe::<G>(request).unwrap(), seed).unwrap()
}

/// The days that the calendar command has chosen, which reach at least two years ahead.
pub fn edited_dailies<G: Game>() -> Vec<(NaiveDate, Difficulty, G::Puzzle)> {
    let first = NaiveDate::from_ymd_opt(2027, 1, 4).unwrap();
    let entries = first.iter_days().map_while(|day| Entry::of(G::SLUG, day)).map(Result::unwrap);
    let days: Vec<_> = entries.map(|it| (it.day, it.grade, G::decode(&it.code).unwrap())).collect();
    assert!(days.len() > 2 * 365 + 1);
    days
}

/// The game's puzzles for the snapshots. They are fixed codes, so a generator is free to change.
pub fn samples<G: Game>() -> Vec<G::Puzzle> {
    let lines = include_str!("../../tests/cases/snapshot-puzzles.txt").lines();
    let codes = lines.filter_map(|line| line.strip_prefix(G::SLUG)).map(str::trim);
    let puzzles: Vec<_> = codes.map(|code| code::read::<G>(code).unwrap()).collect();
    assert!(!puzzles.is_empty(), "tests/cases/snapshot-puzzles.txt has no {} puzzle", G::SLUG);
    puzzles
}

/// Compares `text` with tests/snapshots/`name`, or with `UPDATE_SNAPSHOTS` set, writes it there.
pub fn assert_snapshot(name: &str, text: &str) {
    let path = format!("{}/tests/snapshots/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return std::fs::write(path, text).unwrap();
    }
    let saved = std::fs::read_to_string(&path).unwrap();
    for (number, (saved, now)) in (1..).zip(saved.lines().zip(text.lines())) {
        assert_eq!(saved, now, "{path}:{number}; UPDATE_SNAPSHOTS=1 accepts the change");
    }
    assert_eq!(saved.lines().count(), text.lines().count(), "{path}");
}

/// The findings of an analysis as `check --json` prints them.
pub fn facts<F: serde::Serialize>(analysis: &Analysis<F>) -> serde_json::Value {
    serde_json::to_value(&analysis.findings).unwrap()
}

/// The start, with up to `slots` slots set to any allowed value, right or wrong.
pub fn random_position<G: Game>(puzzle: &G::Puzzle, slots: usize, rng: &mut Rng) -> Marks {
    let mut marks = G::start(puzzle);
    for _ in 0..slots {
        let slot = rng.below(marks.values().len());
        let allowed: Vec<u8> =
            (0..=u8::MAX).filter(|&to| G::allows(puzzle, Slot(slot), to)).collect();
        marks.apply(&[Change { slot: Slot(slot), to: rng.pick(&allowed) }]);
    }
    marks
}

/// No game's `Question` has more variants than this.
pub const KINDS_OF_QUESTION: usize = 16;

/// Makes the variant at place `kind` of a game's `Question`, from numbers below `bound`.
pub fn random_question<G: Game>(kind: usize, bound: usize, rng: &mut Rng) -> Option<G::Question> {
    let numbers: [usize; 8] = std::array::from_fn(|_| rng.below(bound));
    PackedQuestion::of(&(kind, numbers))?.unpack()
}

/// The puzzle survives its code, its link and its JSON.
pub fn assert_round_trips<G: Game>(puzzle: &G::Puzzle) {
    let json = G::to_json(puzzle);
    let code = G::encode(puzzle).expect("a code");
    let link = format!("https://example.org{}", crate::paths::puzzle(G::SLUG, &code));
    for text in [json.to_string(), link, code.clone()] {
        let read = input::read::<G>(&text).unwrap();
        assert_eq!(G::to_json(&read), json, "{text}");
        assert_eq!(G::encode(&read).unwrap(), code, "{text}");
    }
}

/// Follows hints from `marks`, and asserts that each moves and that they end on a solved board.
pub fn assert_hints_finish<G: Game>(puzzle: &G::Puzzle, marks: &Marks, settings: &Settings) {
    let study = G::study(puzzle);
    let mut end = marks.clone();
    for (before, hint) in follow::<G>(puzzle, &study, marks.clone(), settings) {
        end = before.after(&hint.changes);
        assert_ne!(end, before, "{hint:?}");
        assert!(hint.changes.iter().all(|c| G::allows(puzzle, c.slot, c.to)), "{hint:?}");
        assert!(!hint.nudge.is_empty() && !hint.reason.is_empty(), "{hint:?}");
    }
    assert!(G::is_solved(puzzle, &end), "stuck at\n{}", G::drawing(puzzle, &end));
}

/// With no budget at all, hints still lead to the end, and say what they could not explain.
pub fn assert_hints_finish_with_no_budget<G: Game>(puzzle: &G::Puzzle) {
    let (study, settings) = (G::study(puzzle), Settings::default());
    let (mut marks, mut followed, mut peeks) = (G::start(puzzle), None, 0);
    let mut budget = Budget::new(0);
    while let Some(hint) =
        next_hint::<G>(puzzle, &study, &marks, &settings, &mut followed, &mut budget)
    {
        assert_ne!(hint.technique, &MISTAKE, "{hint:?}");
        assert_eq!(hint.technique == &PEEK, hint.reason.contains(OUT_OF_BUDGET), "{hint:?}");
        assert_ne!(marks.after(&hint.changes), marks, "{hint:?}");
        peeks += usize::from(hint.technique == &PEEK);
        marks.apply(&hint.changes);
    }
    assert!(peeks > 0 && G::is_solved(puzzle, &marks), "{}", G::drawing(puzzle, &marks));
}

/// The puzzles in a file of tests/cases that has one case to a line.
pub fn cases<G: Game>(lines: &str) -> impl Iterator<Item = G::Puzzle> {
    lines.lines().map(|line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        input::read::<G>(&case["puzzle"].to_string()).unwrap()
    })
}

/// Damaged codes, JSON and typed lines are refused or read soundly, and never panic.
pub fn assert_survives_bad_input<G: Game>(puzzle: &G::Puzzle, rounds: usize) {
    let mut rng = Rng::from_text("damage");
    let settings = Settings::default();
    let (code, json) = (G::encode(puzzle).expect("a code"), G::to_json(puzzle).to_string());
    for _ in 0..rounds {
        let read = [
            code::read::<G>(&damaged(&code, &mut rng)),
            input::read::<G>(&damaged(&json, &mut rng)),
            Ok(puzzle.clone()),
        ];
        for puzzle in read.iter().flatten() {
            let (start, marks) = (G::start(puzzle), random_position::<G>(puzzle, 12, &mut rng));
            assert!(!G::describe(puzzle, &start, &marks, &settings).is_empty());
            assert!(!G::in_words(puzzle, &marks, &settings).is_empty());
            let target = rng.below(2 * marks.values().len() + 50);
            let pressed = G::press(puzzle, &marks, Target(target), ToolIndex(0), &settings)
                .unwrap_or_default();
            assert!(pressed.iter().all(|change| G::allows(puzzle, change.slot, change.to)));
            for bound in [4, 64, 1 << 16, 1 << 30] {
                let question = random_question::<G>(rng.below(KINDS_OF_QUESTION), bound, &mut rng);
                let reply = question.and_then(|it| G::reply(puzzle, &marks, &it, &settings));
                assert_ne!(reply.as_deref(), Some(""));
            }
            let line = damaged(G::EXAMPLES[rng.below(G::EXAMPLES.len())].command, &mut rng);
            if let Err(misread) = read_line::<G>(puzzle, &marks, &line, &settings) {
                assert!(!misread.0.is_empty());
            }
        }
    }
}

fn damaged(text: &str, rng: &mut Rng) -> String {
    let spare: Vec<char> = "0123456789ABCabcxz_- ,:\"[]é🟥".chars().collect();
    let mut letters: Vec<char> = text.chars().collect();
    let at = rng.below(letters.len());
    match rng.below(4) {
        0 => letters.truncate(at),
        1 => letters.insert(at, rng.pick(&spare)),
        _ => letters[at] = rng.pick(&spare),
    }
    letters.into_iter().collect()
}
