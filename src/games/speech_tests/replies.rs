//! What the site says can be typed back, and is as short as its style promises.

use super::*;

/// As a screen reader says them: a hyphen parts two words.
fn word_count(text: &str) -> usize {
    text.split([' ', '\n', '-']).filter(|word| !word.is_empty()).count()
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
