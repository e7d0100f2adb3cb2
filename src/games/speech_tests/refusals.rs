//! Questions and remarks never make a move.

use super::*;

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
