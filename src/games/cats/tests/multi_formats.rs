//! The number of stars, in every form that gives it.

use serde_json::json;

use super::{FIVE, board};
use crate::games::cats::Cats;
use crate::games::cats::formats::star_battle;
use crate::puzzle::draft::Drafts;
use crate::puzzle::testing::{self, facts};
use crate::puzzle::{Formats, Tutor, input};

pub const NINE: &str =
    "9x2.AAABBCCCCAABBBCCCCDDBBBCCCEDDBBBCEEEDDBBBFEEEDDGGGFEEEDDGGGFEEHHHGHHHHHHHHHHIIIHH";

fn rows() -> Vec<&'static str> {
    (0..9).map(|row| &NINE[4 + 9 * row..][..9]).collect()
}

/// A grid with many solutions for one star and for two, which so implies neither.
fn stripes() -> String {
    ('A'..='I').map(|letter| letter.to_string().repeat(9)).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_bare_grid_is_the_board_that_has_one_solution_and_says_so() {
    let read = input::read_with_warnings::<Cats>(&rows().join("\n")).unwrap();
    assert!(read.puzzle.quota() == 2 && read.warnings[0].contains("2-star Star Battle board"));
    let one = board(&json!({ "rows": rows() }).to_string());
    assert_eq!([one.quota(), board(&Cats::exports(&one)[0].text).quota()], [1, 1]);
}

#[test]
fn every_form_gives_the_number_of_stars() {
    let (grid, array) = (rows().join("\n"), json!(rows()));
    let numbers =
        |row: &str| row.bytes().map(|letter| format!("{} ", letter - b'A')).collect::<String>();
    let numbered = rows().into_iter().map(numbers).collect::<Vec<_>>().join("\n");
    let titles = [
        "9\n2",
        "9 9 2",
        "9,2",
        "9x9/2",
        "9x9x2",
        "9 × 9, 2★",
        "Two-Star Battle",
        "stars: 2",
        "# 2 stars",
        "Puzzle 7: 2 stars, 9 regions",
        "18 stars",
        "Sunday\n9 2",
        "Star Battle puzzle (2 stars)",
        "size: 9, stars: 2",
        "size 9 stars 2",
        "Puzzle 7, stars = 2",
        "Stars per row: 2",
        "2 stars per row",
        "9x9 2*",
        "9*9:2",
        "Two Not Touch",
    ];
    let texts = titles.map(|title| format!("{title}\n{grid}")).into_iter().chain([
        format!("{grid}\n2 stars in each row"),
        format!("{NINE}.hard"),
        format!("9 2\n{}", rows().concat()),
        format!("pzprv3\nstarbattle\n9\n9\n2\n9\n{numbered}\n{}", ". . . . # . . . .\n".repeat(9)),
        format!("2 stars\n{array}"),
        format!("{{\"stars\": \"2\", \"rows\": {array}}}"),
        format!("const level = {{starCount: 2, theme: dark, regions: {array}}};"),
        format!("{{\"size\": 9, \"num_stars\": 2, \"grid\": {array}}}"),
        format!("{{\"regions\": {}, \"stars\": 2}}", json!(rows().concat())),
        format!(
            "int stars = 2;\nString[] rows = {};",
            array.to_string().replace('[', "{").replace(']', "}")
        ),
        format!("// 2 stars\nvar task = '{}';", rows().concat()),
        format!("Try `{NINE}`."),
        format!("2 stars: {}", rows().join("/")),
        format!("2 stars: {}", rows().concat()),
        format!("https://example.org/play?sbn={}", star_battle::sbn(&board(NINE))),
        star_battle::puzz_link(&board(NINE)).replace("starbattle", "starbattle_edit"),
        star_battle::sbn(&board(NINE)) + "0a~marks",
    ]);
    for text in texts {
        let read = input::read::<Cats>(&text).map(|read| Cats::to_json(&read));
        assert_eq!(read, Ok(json!({ "rows": rows(), "stars": 2 })), "{text}");
    }
}

#[test]
fn other_numbers_in_a_title_are_not_stars() {
    let titles = [
        "9",
        "9 9",
        "9x9",
        "9*9",
        "9 cats",
        "1 star",
        "Star Battle 2",
        "No. 2 Star Battle",
        "Difficulty: 3 stars",
        "2026-12-02",
    ];
    for title in titles {
        assert_eq!(board(&format!("{title}\n{}", stripes())).quota(), 1, "{title}");
    }
}

#[test]
fn sbn_has_its_vertical_borders_by_rows_and_the_others_by_columns() {
    // 100 101 010 001, then 001 111 101 010.
    let four = board("441WbHFg");
    assert_eq!(Cats::to_json(&four), json!({ "rows": ["ABBB", "ACCB", "AACC", "DDDC"] }));
    // A 5×5 has 40 borders, so two bits of padding.
    assert_eq!(Cats::encode(&board(&star_battle::sbn(&board(FIVE)))), Cats::encode(&board(FIVE)));
}

#[test]
fn a_count_that_cannot_be_played_is_refused_by_name() {
    let (grid, array) = (rows().join("\n"), json!(rows()));
    for (text, named) in [
        (format!("4 stars\n{grid}"), "4 stars in each row, but Cats plays 1, 2 or 3"),
        (format!("9 9 0\n{grid}"), "0 stars"),
        (format!("9 3\n{grid}"), "at least 12×12"),
        (format!("9 9 1\n2 stars\n{grid}"), "several numbers of stars: 1 and 2"),
        (format!("{{\"stars\": 1.5, \"rows\": {array}}}"), "“stars” must be"),
        (NINE.replace("9x2", "9x5"), "5 stars"),
        (NINE[..40].to_owned(), "36 cells, but that size needs 81"),
        ("AA2W1OB".to_owned(), "3 characters of borders, but its size needs 30"),
        (format!("{{\"stars\": 2, \"starCount\": 3, \"rows\": {array}}}"), "2 and 3"),
        (format!("{NINE}\n441WbHFg"), "several puzzles"),
        ("PP6W000".to_owned(), "25 rows"),
        ("441Wa!Cg".to_owned(), "stray “!”"),
        ("pzprv3\nstarbattle\n9\n9\n2\n9\n0 0 1".to_owned(), "3 cells"),
        ("pzprv3\nnurikabe\n9\n9\n. . . .".to_owned(), "“nurikabe”"),
    ] {
        let error = input::read::<Cats>(&text).unwrap_err();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn what_is_ignored_gets_a_warning() {
    let (array, sbn) = (json!(rows()), star_battle::sbn(&board(NINE)));
    let grid = stripes();
    let warnings = |text: &str| input::read_with_warnings::<Cats>(text).unwrap().warnings;
    for (text, named) in [
        (sbn.clone() + "0a", "marks"),
        (format!("N=9 K=2\n{grid}"), "“N=9 K=2” was not taken for a number of stars"),
        (format!("★★\n{grid}"), "not taken"),
        (format!("stars: many\n{grid}"), "not taken"),
        (format!("{{stars: NaN, rows: {array}}}"), "no number of stars"),
        (json!({ "rows": array, "strars": 2 }).to_string(), "“strars”"),
        (json!({ "rows": array, "size": 8 }).to_string(), "9 rows"),
        (json!({ "rows": array, "stars": vec![[0, 0]; 9] }).to_string(), "no number of stars"),
        (json!({ "rows": array, "colours": vec!["red"; 9] }).to_string(), "“colours”"),
    ] {
        assert!(matches!(&warnings(&text)[..], [only] if only.contains(named)), "{text}");
    }
    for plain in [sbn, format!("Star Battle 9x9\n{grid}"), format!("Day 2, 1 star\n{grid}")] {
        assert!(warnings(&plain).is_empty(), "{plain}");
    }
    assert!(warnings(&Cats::to_json(&board(NINE)).to_string()).is_empty());
}

#[test]
fn the_report_lists_the_columns_of_each_row_and_best_times_are_kept_apart() {
    let puzzle = board(NINE);
    let report = facts(&Cats::analyse(&puzzle, &Cats::study(&puzzle)));
    assert_eq!((&report["stars"], &report["solution"][8]), (&json!(2), &json!([4, 6])));
    assert_eq!(Cats::shape(&puzzle), "9×9, two per row");
}

#[test]
fn a_code_of_version_two_means_the_same_board_for_ever() {
    let puzzle = board(&json!({ "rows": rows(), "stars": 2, "starters": [[8, 4]] }).to_string());
    assert_eq!(Cats::encode(&puzzle).unwrap(), "2SYshMSGaI0kWhI1ibFEim5bgDgiBmA");
    testing::assert_round_trips::<Cats>(&puzzle);
    testing::assert_survives_bad_input::<Cats>(&puzzle, 300);
}

#[test]
fn a_draft_keeps_its_stars_through_repair_and_every_export() {
    let puzzle = Cats::finish(&Cats::draft_of(&board(NINE))).unwrap();
    let exports = Cats::exports(&puzzle);
    assert_eq!(
        exports.iter().map(|form| form.name).collect::<Vec<_>>(),
        ["Text", "puzz.link", "SBN"]
    );
    for form in exports {
        assert_eq!(Cats::encode(&board(&form.text)), Cats::encode(&board(NINE)), "{}", form.text);
    }
    let loose = board(&NINE.replace("HHIIIHH", "IIIIIII"));
    assert!(Cats::study(&loose).solutions.found.len() > 1);
    let repaired = Cats::REPAIR.unwrap()(&loose, &Cats::study(&loose)).unwrap().puzzle;
    assert!(repaired.quota() == 2 && Cats::study(&repaired).solutions.count().is_unique());
}
