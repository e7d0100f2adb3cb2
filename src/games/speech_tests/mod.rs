//! What every game's typed language must do.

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

const TABLE: &str = include_str!("../../tests/cases/typed-lines.txt");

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

/// As a screen reader says them: a hyphen parts two words.
fn word_count(text: &str) -> usize {
    text.split([' ', '\n', '-']).filter(|word| !word.is_empty()).count()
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

#[test]
fn no_line_with_a_question_mark_or_a_questions_opening_acts() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let (mut rng, settings, mut moves) =
                (Rng::from_text("questions"), Settings::default(), 0);
            for (puzzle, rows) in sections::<G>() {
                let mut lines: Vec<&str> =
                    rows.iter().filter_map(|row| Some(columns(row)?.0)).collect();
                lines.extend([
                    "suppose", "keep", "undo", "redo", "restart", "apply", "undo 3", "pause",
                ]);
                let words: Vec<&str> = lines.iter().flat_map(|line| line.split(' ')).collect();
                for round in 0..1500 {
                    let marks = testing::random_position::<G>(&puzzle, round % 3, &mut rng);
                    let line = match round % 3 {
                        0 => rng.pick(&lines).to_owned(),
                        1 => [rng.pick(&lines), rng.pick(&lines)]
                            .join(rng.pick(&[", ", "; ", ". ", " "])),
                        _ => (0..=rng.below(4))
                            .map(|_| rng.pick(&words))
                            .collect::<Vec<_>>()
                            .join(" "),
                    };
                    moves += usize::from(moved::<G>(&puzzle, &marks, &line).is_some());
                    let mut letters: Vec<char> = line.chars().collect();
                    letters.insert(rng.below(letters.len() + 1), '?');
                    let opening =
                        rng.pick(&["is", "does", "can I", "what about", "so, should", "why"]);
                    for asked in [
                        format!("{line}?"),
                        letters.into_iter().collect(),
                        format!("{opening} {line}"),
                    ] {
                        use Control::*;
                        let read = read_line::<G>(&puzzle, &marks, &asked, &settings);
                        let acts = matches!(
                            read,
                            Ok(Line::Typed(Typed::Move(_))
                                | Line::Steps { .. }
                                | Line::MoveAndQuestion(..)
                                | Line::Correction(_)
                                | Line::Suppose(_)
                                | Line::Supposing(_)
                                | Line::Control(Undo | Redo | Restart | Apply))
                        );
                        assert!(!acts, "{asked}: {read:?}");
                    }
                }
            }
            assert!(moves > 100, "only {moves} of the lines would have been moves in {}", G::NAME);
        }
    }
    registry::each_game(&mut Test);
}

/// Each remark has `_` where the name of a cell goes.
const REMARKS: &[&str] = &[
    "_ is right",
    "_ is wrong",
    "_ is fine",
    "_ is done",
    "_ was it",
    "_ is it",
    "_ again",
    "_ as well",
    "_ too",
    "_ already",
    "_ still",
    "_ is there",
    "_ is in",
    "_ is out",
    "_ is off",
    "_ is all",
    "_ or so",
    "_ for me",
    "_ goes",
    "_ is set",
    "_ is good",
    "_ ok",
    "_ is clear",
    "_ is left",
    "_ is down",
    "_ was a mistake",
    "go to _",
    "back to _",
    "I like _",
    "I did _",
    "I am at _",
    "I am on _",
    "I think _",
    "I had _",
    "I see _",
    "that is _",
    "it was _",
    "this is _",
    "there is _",
    "and _",
    "or _",
    "but _",
    "about _",
    "as for _",
    "at _",
    "of _",
    "away from _",
    "to _",
    "in _",
    "with _",
    "for _",
    "only _",
    "my _",
    "we have _",
    "sorry about _",
    "thanks for _",
    "the one at _",
    "left of _",
    "right of _",
    "next to _",
    "out of _",
    "all but _",
    "not yet _",
    "actually _",
    "sorry, _",
    "hmm, _",
    "oh, _",
    "so much for _",
    "I want to go to _",
    "let me see _",
];

/// A pronoun stands for the last move's cell, so the same remarks round one must make no move either.
#[test]
fn a_pronoun_in_ordinary_remarks_makes_no_move() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let (puzzle, _) = sections::<G>().next().unwrap();
            let start = G::start(&puzzle);
            let after = ["b2", "chef zebra", "tree well"]
                .iter()
                .find_map(|it| moved::<G>(&puzzle, &start, it));
            let recent = Recent { before_last_move: Some(start), ..Recent::default() };
            let lines = REMARKS
                .iter()
                .flat_map(|it| ["it", "that", "there", "them"].map(|word| it.replace('_', word)));
            let acts = |line: &String| {
                let read = read_line_from::<G>(
                    &recent,
                    &puzzle,
                    after.as_ref().unwrap(),
                    line,
                    &Settings::default(),
                );
                matches!(
                    read,
                    Ok(Line::Typed(Typed::Move(_))
                        | Line::Correction(_)
                        | Line::MoveAndQuestion(..))
                )
            };
            let others = [
                "it",
                "that",
                "ok that",
                "that's it",
                "got it",
                "I like that",
                "there",
                "thanks for that",
                "forget it",
                "leave it",
            ];
            let moves: Vec<String> = lines.chain(others.map(str::to_owned)).filter(acts).collect();
            assert!(moves.is_empty(), "{}: {moves:#?}", G::NAME);
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn a_cells_name_in_ordinary_remarks_makes_no_move() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let (mut rng, settings) = (Rng::from_text("remarks"), Settings::default());
            let (puzzle, _) = sections::<G>().next().unwrap();
            let names: &[&str] = match G::SLUG {
                "logic" => &["b2c2", "chef zebra", "bravo two charlie one"],
                "dogbunny" => &["tree well", "house to bone", "carrot well"],
                _ => &["b2", "D1", "be two", "charlie three", "row 2 column 1"],
            };
            let start = G::start(&puzzle);
            assert!(names.iter().all(|name| moved::<G>(&puzzle, &start, name).is_some()));
            let singly = REMARKS
                .iter()
                .flat_map(|remark| names.iter().map(|name| remark.replace('_', name)));
            let nested = (0..2000).map(|_| {
                let inner = rng.pick(REMARKS).replace('_', rng.pick(names));
                let outer = rng.pick(REMARKS).replace('_', &inner);
                format!(
                    "{}{outer}{}",
                    rng.pick(&["", "", "ok ", "um, ", "so "]),
                    rng.pick(&["", ".", "!", ", thanks"])
                )
            });
            let acts = |line: &String| {
                matches!(
                    read_line::<G>(&puzzle, &start, line, &settings),
                    Ok(Line::Typed(Typed::Move(_)) | Line::Suppose(_) | Line::Steps { .. })
                )
            };
            let moves: Vec<String> = singly.chain(nested).filter(acts).collect();
            assert!(moves.is_empty(), "{}: {moves:#?}", G::NAME);
        }
    }
    registry::each_game(&mut Test);
}

/// One change at a time, so that each is named and not counted.
#[test]
fn what_is_said_of_a_move_makes_that_move_in_every_style() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            for (puzzle, steps) in positions::<G>() {
                for (before, after) in steps {
                    let after = before.after(&before.changes_to(&after)[..1]);
                    for choice in ["full", "on", "brief", "braille"] {
                        let settings = speaking(choice);
                        let tell = |after| G::describe(&puzzle, &before, after, &settings);
                        let first = tell(&after).split_inclusive(". ").next().unwrap().to_owned();
                        let line = style::finished(&first, &settings).replace('\n', " ");
                        match read_line::<G>(&puzzle, &before, &line, &settings) {
                            Ok(Line::Typed(Typed::Move(made))) => {
                                let again =
                                    G::describe(&puzzle, &before, &before.after(&made), &settings);
                                assert_eq!(again, tell(&after), "{line}");
                            }
                            // A short answer does not say which of two bunnies, or dogs, went.
                            Err(Misread(why))
                                if ["Which bunny", "Which dog"]
                                    .iter()
                                    .any(|it| why.starts_with(it))
                                    && choice.starts_with("br") => {}
                            other => panic!("{line}: {other:?}"),
                        }
                    }
                }
            }
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn any_cells_and_ranges_can_be_typed_back_as_the_site_lists_them() {
    let mut rng = Rng::from_text("cells");
    for size in [5, 12, 20] {
        let rows: Vec<String> = (b'A'..b'A' + size)
            .map(|letter| char::from(letter).to_string().repeat(size.into()))
            .collect();
        let (puzzle, size) = (input::read::<Cats>(&rows.join("/")).unwrap(), usize::from(size));
        for round in 0..200 {
            let mut cells = Vec::new();
            for _ in 0..=rng.below(4) {
                let (first, stride) = (rng.below(size * size), rng.pick(&[1, size]));
                cells.extend(
                    (0..=rng.below(5))
                        .map(|n| first + n * stride)
                        .filter(|&cell| cell < size * size),
                );
            }
            let named = cell_names(&puzzle, cells.iter().copied().collect());
            let line =
                style::finished(&format!("Crossed {named}."), &speaking(["full", "on"][round % 2]));
            let marks = moved::<Cats>(&puzzle, &Cats::start(&puzzle), &line).expect(&line);
            assert!(
                (0..size * size).all(|cell| marks[cell] == u8::from(cells.contains(&cell))),
                "{line}"
            );
        }
    }
    let wide =
        testing::generated::<Network>(&PuzzleRequest::new("26x26", Difficulty::Easy), "wide");
    for at in 0..26 {
        let (cell, start) = (Cell { row: at, col: at }, Network::start(&wide));
        let line = style::finished(&format!("Locked {cell}."), &speaking("on"));
        assert_eq!(
            moved::<Network>(&wide, &start, &line),
            moved::<Network>(&wide, &start, &format!("lock {cell}")),
            "{line}"
        );
        assert!(moved::<Network>(&wide, &start, &line).is_some(), "{line}");
    }
}

#[test]
fn any_name_can_be_typed_back_however_it_is_spelled() {
    const NAMES: [&str; 24] = [
        "one",
        "Two",
        "the end",
        "please",
        "be",
        "see",
        "Bravo",
        "is",
        "not",
        "what",
        "O’Neil",
        "Jo-Ann",
        "Mr. X",
        "a, b",
        "$1,000",
        "3rd",
        "rock & roll",
        "Café",
        "to",
        "and",
        "I",
        "Yes!",
        "time",
        "(none)",
    ];
    let mut rng = Rng::from_text("names");
    for _ in 0..150 {
        let mut names = NAMES;
        rng.shuffle(&mut names);
        let [a, b, c, d, ..] = names;
        let logic = serde_json::json!({ "clues": [], "categories": [
            { "name": "rank", "items": [a, b] }, { "name": "guest", "items": [c, d] }] });
        let puzzle = input::read::<Logic>(&logic.to_string()).unwrap();
        let start = Logic::start(&puzzle);
        let line = format!("{c} goes with {b}.");
        assert_eq!(
            moved::<Logic>(&puzzle, &start, &line),
            moved::<Logic>(&puzzle, &start, "b1 = a2"),
            "{line}"
        );
        let map = serde_json::json!({ "nodes": [a, b], "edges": [{ "a": a, "b": b }],
            "start": { "dog": a, "bunnies": [] }, "goal": { "dog": b, "bunnies": [] } });
        let puzzle = input::read::<Dogbunny>(&map.to_string()).unwrap();
        let line = format!("Dog from {a} {b}.");
        let end = moved::<Dogbunny>(&puzzle, &Dogbunny::start(&puzzle), &line).expect(&line);
        assert!(Dogbunny::is_solved(&puzzle, &end), "{line}");
    }
}

/// Every topic is asked in every third position, and every move is told, with its progress if that is news.
#[test]
fn brief_is_never_longer_than_full_and_half_as_long_on_average_and_braille_fits() {
    struct Test;
    impl ForEachGame for Test {
        fn run<G: Editor>(&mut self) {
            let [full, brief, braille] = ["full", "brief", "braille"].map(speaking);
            let (mut rng, mut totals) = (Rng::from_text("brief"), [0, 0]);
            let mut tally = |tell: &dyn Fn(&Settings) -> Option<String>| {
                let (Some(long), Some(short)) = (tell(&full), tell(&brief)) else { return };
                assert!(word_count(&short) <= word_count(&long), "{short} | {long}");
                totals = [totals[0] + word_count(&long), totals[1] + word_count(&short)];
                let lines = style::finished(&tell(&braille).unwrap(), &braille);
                assert!(
                    lines.is_ascii() && lines.lines().all(|line| line.len() <= BRAILLE_WIDTH),
                    "{lines}"
                );
            };
            for (puzzle, steps) in positions::<G>() {
                for (nth, (before, after)) in steps.iter().enumerate() {
                    tally(&|settings| {
                        let [old, new] =
                            [before, after].map(|marks| G::progress(&puzzle, marks, settings));
                        let progress =
                            if *settings == full && old != new { new } else { String::new() };
                        Some(format!(
                            "{} {progress}",
                            G::describe(&puzzle, before, after, settings)
                        ))
                    });
                    let mut asked = BTreeSet::new();
                    for kind in (0..testing::KINDS_OF_QUESTION).filter(|_| nth % 3 == 0) {
                        for bound in (0..400).map(|tried| 2 + tried / 10) {
                            let Some(question) =
                                testing::random_question::<G>(kind, bound, &mut rng)
                            else {
                                continue;
                            };
                            let reply = |settings: &Settings| {
                                G::reply(&puzzle, before, &question, settings)
                            };
                            // Questions that differ only in their numbers have one topic.
                            let topic =
                                format!("{question:?}").replace(|c: char| !c.is_alphabetic(), "");
                            if !asked.contains(&topic) && reply(&full).is_some() {
                                asked.insert(topic);
                                tally(&reply);
                            }
                        }
                    }
                }
            }
            let [long, short] = totals;
            println!(
                "{}: Brief has {short} words for Full's {long}: {}%",
                G::NAME,
                100 * short / long
            );
            assert!(2 * short <= long, "{}: {short} of {long}", G::NAME);
        }
    }
    registry::each_game(&mut Test);
}

#[test]
fn a_six_by_six_network_is_read_in_sixty_words_and_in_braille_a_row_to_a_line() {
    for mode in ["bounded", "torus", "classic"] {
        let request = PuzzleRequest {
            mode: Some(mode.into()),
            ..PuzzleRequest::new("6", Difficulty::Medium)
        };
        let puzzle = testing::generated::<Network>(&request, "sixty");
        let read = |choice| {
            said::<Network>(
                &puzzle,
                (&Recent::default(), &Network::start(&puzzle)),
                "board",
                &speaking(choice),
            )
            .unwrap()
        };
        let counts = ["full", "brief"].map(|choice| word_count(&read(choice)));
        println!("{mode}: {counts:?} words");
        assert!(counts[0] <= 60 && counts[1] < counts[0], "{}", read("full"));
        let braille = read("braille");
        for (number, row) in (1..=6).zip(braille.lines()) {
            assert!(
                row.starts_with(&format!("{number} ")) && row.split(' ').count() == 7,
                "{braille}"
            );
        }
    }
}
