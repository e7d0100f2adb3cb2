mod multi;
mod multi_formats;

use super::Cats;
use super::model::cell_set::CellSet;
use super::model::geometry::Kind;
use super::model::{Puzzle, palette};
use super::rules::{AUTO_X, Mark};
use super::solver::counter;
use super::solver::deduction::{Method, State};
use crate::puzzle::budget::Budget;
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::hint::{MISTAKE, PEEK};
use crate::puzzle::settings::Settings;
use crate::puzzle::testing::{self, generated, random_position};
use crate::puzzle::tutor::follow;
use crate::puzzle::{Difficulty, Formats, Marks, Rng, Rules, Speech, Tutor, input};

const FIVE: &str = "AABBB/CDDBB/CEDBD/CEDDD/CEEDD";
/// Each row is a region, so any cats that keep their distance will do.
const STRIPES: &str = "AAAAA/BBBBB/CCCCC/DDDDD/EEEEE";

fn board(text: &str) -> Puzzle {
    input::read::<Cats>(text).unwrap()
}

fn typed(puzzle: &Puzzle, line: &str) -> Marks {
    let start = Cats::start(puzzle);
    match read_line::<Cats>(puzzle, &start, line, &Settings::default()) {
        Ok(Line::Typed(Typed::Move(changes))) => start.after(&changes),
        other => panic!("{other:?}"),
    }
}

fn samples() -> impl Iterator<Item = (Difficulty, Puzzle)> {
    (5..=14).flat_map(|size| {
        let seeds = if size <= 9 { 0..4 } else { 0..1 };
        seeds.flat_map(move |seed| {
            let make = move |grade| {
                generated::<Cats>(&PuzzleRequest::new(&size.to_string(), grade), &seed.to_string())
            };
            Difficulty::ALL.map(|grade| (grade, make(grade)))
        })
    })
}

#[test]
fn a_board_is_solved_only_when_every_rule_holds() {
    let is_solved = |text, cats| Cats::is_solved(&board(text), &typed(&board(text), cats));
    assert!(is_solved(FIVE, "b1 d2 a3 e4 c5"));
    assert!(is_solved(FIVE, "b1 d2 a3 e4 c5, x a1"));
    assert!(!is_solved(FIVE, "b1 d2 a3 e4"), "too few");
    assert!(!is_solved(FIVE, "a1 c2 e3 b4 d5"), "two in a region");
    assert!(!is_solved(STRIPES, "a1 c2 e3 a4 d5"), "two in a column");
    assert!(!is_solved("ABCDE/ABCDE/ABCDE/ABCDE/ABCDE", "a1 c1 e2 b4 d5"), "two in a row");
    assert!(
        !is_solved(STRIPES, "a1 b2 e3 c4 d5") && !is_solved(STRIPES, "c1 b2 e3 a4 d5"),
        "touching"
    );
    assert!(is_solved(STRIPES, "a1 c2 e3 b4 d5") && is_solved(STRIPES, "e1 c2 a3 d4 b5"));
}

#[test]
fn each_conflict_is_named_and_counts_as_a_mistake() {
    let puzzle = board(FIVE);
    for (first, second, named) in [
        ("a1", "e1", "A1 (same row)"),
        ("b1", "b5", "B1 (same column)"),
        ("b2", "d4", "B2 (same region)"),
        ("b1", "c1", "B1 (same row, touching)"),
        ("a1", "a2", "A1 (same column, touching)"),
        ("a1", "b2", "A1 (touching)"),
        ("b1", "a2", "B1 (touching)"),
    ] {
        let (before, after) = (typed(&puzzle, first), typed(&puzzle, &format!("{first} {second}")));
        let said = Cats::describe(&puzzle, &before, &after, &Settings::default());
        assert_eq!(
            said,
            format!("Cat placed at {}. Conflicts with {named}.", second.to_uppercase())
        );
        assert_eq!(
            [(&before, &after), (&after, &before)].map(|(a, b)| Cats::mistakes(&puzzle, a, b)),
            [1, 0]
        );
    }
}

#[test]
fn the_counter_agrees_with_known_counts() {
    // Permutations in which no two neighbours differ by one: Hertzsprung's problem.
    for (size, count) in [(4, 2), (5, 14), (6, 90), (7, 646)] {
        let rows: Vec<usize> = (0..size * size).map(|cell| cell / size).collect();
        let puzzle = Puzzle::new(size, &rows, &[]).unwrap();
        assert_eq!(Cats::study(&puzzle).solutions.found.len(), count);
    }
}

#[test]
fn generated_boards_keep_every_promise() {
    for (grade, puzzle) in samples() {
        let (study, map, json) = (Cats::study(&puzzle), &puzzle.map, Cats::to_json(&puzzle));
        assert!(study.solutions.count().is_unique(), "{json}");
        assert_eq!(study.grade, Some(grade), "{json}");
        assert_eq!(puzzle.broken_regions().count(), 0, "{json}");
        for cells in map.units().only(Kind::Region).iter().map(|region| map.cells(region).len()) {
            assert!(
                100 * cells <= 45 * map.area() && (cells > 1 || grade == Difficulty::Easy),
                "{json}"
            );
        }
        testing::assert_round_trips::<Cats>(&puzzle);
    }
}

#[test]
fn a_seed_gives_the_same_board() {
    let code = |size, grade| {
        Cats::encode(&generated::<Cats>(&PuzzleRequest::new(size, grade), "golden")).unwrap()
    };
    assert_eq!(
        [code("6", Difficulty::Easy), code("9", Difficulty::Expert)],
        ["1MZJpJu4kVt1TpAA", "1SMWRMRFmNItbQGpDZaBsSN44kojcAA"]
    );
}

#[test]
fn a_code_means_the_same_board_for_ever() {
    let json = r#"{"rows":["AABBB","CDDBB","CEDBD","CEDDD","CEEDD"],"starters":[[0,1]]}"#;
    for text in [json, &json.replace("[0,1]", r#"["0",1.0]"#)] {
        assert_eq!(Cats::encode(&board(text)).unwrap(), "1Kya2lyt1FIEI");
    }
}

#[test]
fn from_any_position_hints_agree_with_the_solution_and_finish() {
    let mut rng = Rng::from_text("hints");
    for (round, (_, puzzle)) in samples().enumerate() {
        let mut settings = Settings::default();
        settings.set(&AUTO_X, ["on", "off"][round % 2]);
        let study = Cats::study(&puzzle);
        let marks = random_position::<Cats>(&puzzle, rng.below(3) * rng.below(12), &mut rng);
        for (before, hint) in follow::<Cats>(&puzzle, &study, marks.clone(), &settings) {
            assert_ne!(hint.technique, &PEEK);
            for change in &hint.changes {
                let has_cat = study.solutions.found[0].contains(change.slot.0);
                let is_sound = match Mark::of(change.to) {
                    Mark::Empty => {
                        hint.technique == &MISTAKE
                            && (Mark::of(before[change.slot]) == Mark::Cat) != has_cat
                    }
                    to => (to == Mark::Cat) == has_cat,
                };
                assert!(is_sound, "{hint:?}\n{}", Cats::drawing(&puzzle, &before));
            }
        }
        testing::assert_hints_finish::<Cats>(&puzzle, &marks, &settings);
    }
}

#[test]
fn on_scattered_regions_no_step_loses_any_solution() {
    let mut rng = Rng::from_text("scattered");
    let mut steps = 0;
    for _ in 0..1500 {
        let size = 5 + rng.below(3);
        let mut labels: Vec<usize> = (0..size * size).map(|cell| cell / size).collect();
        for _ in 0..2 * size * size {
            let cell = rng.below(size * size - size);
            let (a, b) = (cell, cell + rng.pick(&[1, size]));
            if rng.chance(1, 2) { labels[a] = labels[b] } else { labels[b] = labels[a] }
        }
        let Ok(Puzzle { map, .. }) = Puzzle::new(size, &labels, &[]) else { continue };
        let all =
            counter::solutions(&map, CellSet::EMPTY, map.board(), 1000, &mut Budget::unlimited())
                .found;
        let mut state: State<'_> = State::new(&map, CellSet::EMPTY, map.board());
        while let Some(step) =
            state.step(Method::Trial, &mut Budget::unlimited()).filter(|_| !all.is_empty())
        {
            state.apply(&step.finding);
            let possible = state.cats | state.free;
            assert!(all.iter().all(|cats| cats.is_within(&possible)), "{labels:?} {step:?}");
            steps += 1;
        }
        assert_eq!(state.is_solved(), all.len() == 1, "{labels:?}");
    }
    assert!(steps > 2000, "{steps}");
}

#[test]
fn with_auto_x_off_a_hint_rests_only_on_marks_that_can_be_seen() {
    let puzzle = board(FIVE);
    let mut settings = Settings::default();
    settings.set(&AUTO_X, "off");
    let hint =
        Cats::hint(&puzzle, &Cats::study(&puzzle), &typed(&puzzle, "b1"), &settings).unwrap();
    assert_eq!(hint.technique.slug, "shadow");
    assert!(
        hint.changes.len() == 10
            && hint.changes.iter().all(|change| Mark::of(change.to) == Mark::Cross)
    );
}

#[test]
fn with_several_solutions_a_hint_follows_the_players_and_says_so() {
    let puzzle = board(STRIPES);
    let study = Cats::study(&puzzle);
    for marks in ["a1", "e1"].map(|cat| typed(&puzzle, cat)) {
        assert!(Cats::review(&puzzle, &study, &marks).wrong.is_empty());
        let hints: Vec<_> =
            follow::<Cats>(&puzzle, &study, marks.clone(), &Settings::default()).collect();
        assert!(hints.iter().all(|(_, hint)| hint.technique != &MISTAKE));
        assert!(hints.iter().any(|(_, hint)| hint.reason.contains("several solutions")));
        testing::assert_hints_finish::<Cats>(&puzzle, &marks, &Settings::default());
    }
}

#[test]
fn pasted_forms_read_alike() {
    let expected = Cats::to_json(&board(FIVE));
    for text in [
        "Sunday\n5\n# a note\n\n aabbb\nCDDBB\r\nCEDBD\nCEDDD\nCEEDD\nby me, for fun",
        "Hello\nAABBB\nCDDBB\nCEDBD\nCEDDD\nCEEDD",
        "aaAAA\nbBBAA\nbcBAB\nbcBBB\nbccBB",
        "10;10;2;2;2;\n3;4;4;2;2;\n3;5;4;2;4;\n3;5;4;4;4;\n3;5;5;4;4;",
        "⬜️⬜🟦🟦🟦\n🟥🟩🟩🟦🟦\n🟥🟨🟩🟦🟩\n🟥🟨🟩🟩🟩\n🟥🟨🟨🟩🟩",
        "AABBBCDDBBCEDBDCEDDDCEEDD",
        "[0,0,1,1,1,2,3,3,1,1,2,4,3,1,3,2,4,3,3,3,2,4,4,3,3]",
        "let b = {colours: {A: red}, colorRegions: [[0,0,1,1,1],[2,3,3,1,1],[2,4,3,1,3],[2,4,3,3,3],[2,4,4,3,3],]};",
        "```\nA A B B B\nC D D B B\nC E D B D\nC E D D D\nC E E D D\n```",
        "https://example.org/p?starbattle/5/5/1/9buas924",
        "Try [mine](https://example.org/p?starbattle_edit/5/5/1/9buas924&fbclid=1).",
        "5x1.AABBBCDDBBCEDBDCEDDDCEEDD",
        "AABBB|CDDBB|CEDBD|CEDDD|CEEDD",
        "  A B C D E\n1 a a b b b\n2 c d d b b\n3 c e d b d\n4 c e d d d\n5 c e e d d",
        "int[][] b = {{0,0,1,1,1}, {2,3,3,1,1}, {2,4,3,1,3}, {2,4,3,3,3}, {2,4,4,3,3}};",
        "{gridSize: 5, colorGrid: [{colors: [0,0,1,1,1]}, {colors: [2,3,3,1,1]}, {colors: [2,4,3,1,3]}, {colors: [2,4,3,3,3]}, {colors: [2,4,4,3,3]}]}",
    ] {
        assert_eq!(
            input::read::<Cats>(text).map(|read| Cats::to_json(&read)).as_ref(),
            Ok(&expected),
            "{text}"
        );
    }
}

#[test]
fn a_broken_board_is_refused_by_name() {
    for (text, named) in [
        ("# mine\nAABB\nAAB\nCCDD\nCCDD", "Row 2 (line 3) has 3 cells"),
        ("AABB/AABB/CCDD/CCDE", "“E” (1 cell)"),
        ("AABB/AABB/CCDD/CCDD/CCDD", "5 rows of 4 cells"),
        ("ABC\nABC\nABC", "from 4 to 20"),
        (r#"{"rows":["AABB","AABB","CCDD","CCDD"],"starters":[[4,0]]}"#, "[4, 0] is off the board"),
        (r#"{"rows":["AABB","AABB","CCDD","CCDD"],"starters":[1]}"#, "pairs"),
        ("{\n\"rows\": [\"AABB\" \"AABB\"]}", "line 2"),
        ("x", "has 1 row, but sizes"),
        ("AAB/ABB/CCC", "has 3 rows, but sizes"),
        ("x?starbattle/5/5/2/9buas924", "stars"),
        ("x?starbattle/5/5/1/9bsp", "needs 8"),
        ("https://puzz.link/p?nurikabe/5/5/g5k2o1k3g", "holds no Cats puzzle"),
    ] {
        let error = input::read::<Cats>(text).unwrap_err();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn damaged_input_never_panics() {
    testing::assert_survives_bad_input::<Cats>(&board(FIVE), 1500);
}

#[test]
fn the_stylesheet_has_the_palette() {
    let css = include_str!("../../../static/css/games/cats.css");
    for palette::Colour { name, rgb } in &palette::PALETTE {
        assert!(css.contains(&format!(".{name} {{\n  --region: #{rgb:06x};")), "{name}");
    }
}

#[test]
fn neighbours_stay_distinct_and_marks_visible_under_colour_blindness() {
    for (_, puzzle) in samples() {
        let map = &puzzle.map;
        for (a, b) in (0..map.area()).flat_map(|a| map.beside(a).map(move |b| (a, b))) {
            let (one, other) = (puzzle.colour_at(a), puzzle.colour_at(b));
            // About 2 is just noticeable.
            let is_clear = palette::distance(one.rgb, other.rgb) >= 14.0;
            assert!(is_clear || map.region_of(a) == map.region_of(b), "{one:?} {other:?}");
        }
    }
    let css = include_str!("../../../static/css/tokens.css");
    let token = |name| u32::from_str_radix(&css.split_once(name).unwrap().1[..6], 16).unwrap();
    for mark in [token("--mark: #"), token("--hint: #")] {
        for (colour, vision) in
            palette::PALETTE.iter().flat_map(|c| palette::VISIONS.map(|v| (c, v)))
        {
            let light = |rgb| palette::seen(rgb, &vision)[1] + 0.05;
            assert!(light(colour.rgb) / light(mark) >= 3.0, "{mark:x} on {}", colour.name);
        }
    }
}

#[test]
fn a_repair_leaves_one_solution_and_every_export_reads_back() {
    use crate::puzzle::draft::Drafts;
    for text in [STRIPES, "AAABB/AAABB/CCDBB/CCDDE/CDDEE", "AAAB/BBBB/CCCC/DDDA"] {
        let puzzle = board(text);
        let repaired = Cats::REPAIR.unwrap()(&puzzle, &Cats::study(&puzzle)).expect(text).puzzle;
        assert!(Cats::study(&repaired).solutions.count().is_unique(), "{text}");
        assert!(Cats::REPAIR.unwrap()(&repaired, &Cats::study(&repaired)).is_none());
    }
    for (_, puzzle) in samples().take(60) {
        let exports = Cats::exports(&Cats::finish(&Cats::draft_of(&puzzle)).unwrap());
        assert_eq!(exports.len(), 2);
        exports
            .iter()
            .for_each(|form| assert_eq!(Cats::encode(&board(&form.text)), Cats::encode(&puzzle)));
    }
}

#[test]
fn painted_colours_last_through_json_and_repair_and_name_the_regions() {
    use crate::puzzle::draft::Drafts;
    let mut draft = Cats::draft_of(&board(STRIPES));
    assert_eq!(Cats::to_json(&Cats::finish(&draft).unwrap()), Cats::to_json(&board(STRIPES)));
    for (brush, cells) in [
        ("gold", "a1-e1"),
        ("mint", "a2-e2"),
        ("slate", "a3-e3"),
        ("peach", "a4-e4"),
        ("olive", "a5-e5"),
    ] {
        draft.brush = brush.to_owned();
        draft.paint_named(cells).unwrap();
    }
    let colours = |puzzle: &Puzzle| (0..25).map(|at| puzzle.colour_at(at).name).collect::<Vec<_>>();
    let painted = Cats::finish(&draft).unwrap();
    assert_eq!([0, 5, 24].map(|cell| colours(&painted)[cell]), ["gold", "mint", "olive"]);
    assert_eq!(colours(&board(&Cats::to_json(&painted).to_string())), colours(&painted));
    assert_eq!(Cats::encode(&painted), Cats::encode(&board(STRIPES)));

    let repair = Cats::REPAIR.unwrap()(&painted, &Cats::study(&painted)).unwrap();
    for (cell, (was, now)) in colours(&painted).into_iter().zip(colours(&repair.puzzle)).enumerate()
    {
        let moved = format!("{} into the {now} region", painted.map.cell(cell));
        assert_eq!(was != now, repair.said.contains(&moved), "{}", repair.said);
    }

    draft.paint_named("a1").unwrap();
    let broken = Cats::finish(&draft).unwrap();
    let warnings = Cats::analyse(&broken, &Cats::study(&broken)).warnings;
    let expected = "The olive region, which starts at A1, is in several pieces.";
    assert!(warnings.iter().any(|warning| warning == expected), "{warnings:?}");
}
