//! The binary, run as people run it.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::harness::{check, run, stdout};

const FIVE: &str = "AABBB\nCDDBB\nCEDBD\nCEDDD\nCEEDD\n";

#[track_caller]
fn assert_fails(arguments: &[&str], status: i32, named: &str) {
    let output = run(arguments, "");
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{said}");
    assert!(said.contains(named) && said.lines().count() == 1, "{said}");
}

#[test]
fn check_reports_a_unique_board() {
    let report = check("cats", FIVE);
    let expected = json!({
        "valid": true, "path": crate::cats::BOARD, "solutions": 1, "solution": [1, 3, 0, 4, 2],
        "logical": true, "trials": 0, "techniques": {"one-line": 3, "last-cell": 5},
        "difficulty": "easy", "connected": true, "warnings": [],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&report[key], value, "{key}");
    }
    let for_people = stdout(&["check", "cats"], FIVE);
    assert!(
        for_people.contains(" 1 a. a. b. b. b.") && for_people.contains("Exactly one solution.")
    );
}

#[test]
fn check_says_where_two_solutions_differ_and_which_region_is_split() {
    let report = check("cats", "AAAB/BBBB/CCCC/DDDA");
    assert_eq!((&report["solutions"], &report["connected"]), (&json!(2), &json!(false)));
    assert!(report.get("solution").is_none() && report["logical"] == false);
    let warnings = report["warnings"].to_string();
    assert!(warnings.contains("one has cats at") && warnings.contains("Region A"), "{warnings}");
}

#[test]
fn utf16_and_a_byte_order_mark_read_the_same() {
    let marked = format!("\u{feff}{FIVE}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let report = |bytes: &[u8]| stdout(&["check", "cats", "--json"], bytes);
    assert_eq!(
        [report(marked.as_bytes()), report(&utf16)],
        [(); 2].map(|()| report(FIVE.as_bytes()))
    );
}

#[test]
fn every_line_gets_a_line_and_the_status_tells_of_bad_ones() {
    let mut input = format!("{}\n\nAB\n", json!(FIVE)).into_bytes();
    input.extend(b"\xE9\nAABBB/CDDBB/CEDBD/CEDDD/CEEDD");
    let output = run(&["check", "cats", "--lines", "--json"], input);
    let reports = String::from_utf8(output.stdout).unwrap();
    let valid =
        reports.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["valid"] == true);
    assert_eq!(valid.collect::<Vec<_>>(), [true, false, false, false, true]);
    assert_eq!(output.status.code(), Some(1));
    assert!(stdout(&["check", "cats"], "A".repeat(300_000)).contains("256 KB"));
}

#[test]
fn generate_is_seeded_and_check_reads_it_back() {
    let generate = |seed| {
        stdout(
            &[
                "generate",
                "cats",
                "--size",
                "7",
                "--difficulty",
                "hard",
                "--count",
                "3",
                "--seed",
                seed,
            ],
            "",
        )
    };
    assert!(generate("a") == generate("a") && generate("a") != generate("b"));
    let reports = stdout(&["check", "cats", "--lines"], generate("a"));
    assert_eq!(reports.lines().filter(|line| line.contains("Grade: hard")).count(), 3);
}

#[test]
fn explain_prints_the_hints() {
    let steps = stdout(&["explain", "cats"], FIVE);
    assert!(
        steps.contains("1. All in one line. The cat of") && steps.ends_with("Solved.\n"),
        "{steps}"
    );
    let report: Value =
        serde_json::from_str(&stdout(&["explain", "cats", "--json"], FIVE)).unwrap();
    assert_eq!((report["steps"].as_array().unwrap().len(), &report["solved"]), (5, &json!(true)));
}

#[test]
fn a_wrong_call_is_one_line_and_status_two() {
    assert_fails(&["check", "chess"], 2, "cats");
    assert_fails(&["check", "cats", "no-such-file"], 2, "no-such-file");
    assert_fails(&["generate", "cats", "--size", "4"], 2, "5 to 14");
    assert_fails(&["generate", "cats", "--mode", "torus"], 2, "one or two");
    assert_fails(&["generate", "logic", "--mode", "torus"], 2, "no modes");
}

#[test]
fn a_port_in_use_or_a_bad_database_is_one_clear_line() {
    let folder = tempfile::tempdir().unwrap();
    let database = |name| format!("sqlite://{}/{name}", folder.path().display());
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    assert_fails(&["serve", "--listen", &address, "--database", &database("a.db")], 1, &address);
    std::fs::write(
        folder.path().join("text.db"),
        "This file is not a database, but it is long enough.",
    )
    .unwrap();
    for name in ["no/such/folder.db", "text.db"] {
        assert_fails(&["--listen", "127.0.0.1:0", "--database", &database(name)], 1, name);
    }
    assert_fails(&["--listen", "127.0.0.1:0", "--database", "mysql://x"], 1, "sqlite://FILE");
}

#[test]
fn several_puzzles_are_sent_to_the_option_that_reads_them() {
    let two = stdout(&["generate", "cats", "--size", "5", "--count", "2"], "");
    assert!(stdout(&["check", "cats"], two).contains("--lines"));
}

#[test]
fn a_drawn_cats_board_says_which_letter_is_which_colour() {
    let puzzle = stdout(&["generate", "cats", "--size", "6", "--seed", "key"], "");
    let text = stdout(&["explain", "cats"], puzzle);
    let mut named = text.split(" region").filter_map(|before| before.rsplit(' ').next());
    let key = text.lines().filter_map(|line| line.split_once("    ")?.1.split_once(" is "));
    let key: Vec<(&str, &str)> = key.take(6).collect();
    assert_eq!(key.iter().map(|entry| entry.0).collect::<String>(), "abcdef");
    assert!(named.any(|colour| key.iter().any(|entry| entry.1 == colour)), "{text}");
}
