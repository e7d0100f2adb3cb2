use std::collections::HashSet;

use chrono::{Datelike, NaiveDate, Weekday};

use super::daily::{FEWEST_STEPS, family, real_steps, seasonal};
use super::*;
use crate::content::calendar::{self, Entry};
use crate::content::files;
use crate::games::cats::model::palette;
use crate::puzzle::generation::recipe;
use crate::puzzle::testing::{assert_round_trips, generated};
use crate::puzzle::{Formats, Tutor, code, input};

fn designed(size: usize, grade: Difficulty) -> PuzzleRequest {
    PuzzleRequest { look: Look::Designed, ..PuzzleRequest::new(&size.to_string(), grade) }
}

fn assert_is_sound(puzzle: &Puzzle, grade: Difficulty) {
    let (study, map, json) = (Cats::study(puzzle), &puzzle.map, Cats::to_json(puzzle));
    assert!(study.solutions.count().is_unique(), "{json}");
    assert_eq!((study.grade, puzzle.broken_regions().count()), (Some(grade), 0), "{json}");
    for (a, b) in (0..map.area()).flat_map(|a| map.beside(a).map(move |b| (a, b))) {
        let [one, other] = [a, b].map(|cell| puzzle.colour_at(cell).rgb);
        assert!(
            map.region_of(a) == map.region_of(b) || palette::distance(one, other) >= 14.0,
            "{json}"
        );
    }
}

#[test]
fn designed_boards_of_every_size_and_grade_are_sound_and_keep_their_title_and_colours() {
    for (size, grade) in DESIGNED_SIZES.flat_map(|size| Difficulty::ALL.map(|grade| (size, grade)))
    {
        let puzzle = generated::<Cats>(&designed(size, grade), "designed");
        assert_eq!((puzzle.size(), puzzle.title.is_some()), (size, true));
        assert_is_sound(&puzzle, grade);
        assert_round_trips::<Cats>(&puzzle);
        let read = code::read::<Cats>(&Cats::encode(&puzzle).unwrap()).unwrap();
        assert_eq!(Cats::to_json(&read), Cats::to_json(&puzzle));
    }
}

#[test]
fn a_design_is_refused_or_passed_over_where_there_can_be_none() {
    let two = PuzzleRequest { mode: Some("two".into()), ..designed(9, Difficulty::Easy) };
    for request in [designed(6, Difficulty::Easy), designed(12, Difficulty::Easy), two] {
        assert!(recipe::<Cats>(&request).err().unwrap().message.contains("from 7 to 11"));
        let request = PuzzleRequest { look: Look::DesignedIfPossible, ..request };
        assert!(!recipe::<Cats>(&request).unwrap().is_designed);
    }
    let network = recipe::<crate::games::network::Network>(&designed(7, Difficulty::Easy));
    assert!(network.err().unwrap().message.contains("only the plain look"));
}

#[test]
fn every_stencil_is_read_and_every_design_makes_a_puzzle() {
    assert!(PICTURES.len() == pictures::stencils().count() && PICTURES.len() >= 60);
    assert!(PATTERNS.iter().map(|pattern| pattern.family).collect::<HashSet<_>>().len() >= 10);
    let mut titles = HashSet::new();
    for design in [Design::patterns(), Design::pictures()].concat() {
        let (title, mut rng) = (design.title(), Rng::from_text(design.title()));
        assert!(code::is_title(title) && titles.insert(title), "{title}");
        let mut sizes = design.sizes().cycle().take(100);
        let puzzle = sizes.find_map(|size| design.puzzle(size, Difficulty::Medium, &mut rng));
        assert_is_sound(&puzzle.expect(title), Difficulty::Medium);
    }
}

#[test]
fn a_title_and_colours_follow_the_key_of_a_code_and_nothing_else_may() {
    const KEY: &str = "1MZJpJu4kVt1TpAA";
    let titled = format!("{KEY}~Sailing-boat~tamfcb");
    let puzzle = input::read::<Cats>(&format!("See https://example.org/cats/p/{titled}.")).unwrap();
    assert_eq!(puzzle.title.as_deref(), Some("Sailing boat"));
    let colours: Vec<_> = (0..6).map(|region| puzzle.colour(region).name).collect();
    assert_eq!(colours, ["slate", "red", "cyan", "sand", "yellow", "blue"]);
    assert_eq!(Cats::to_json(&puzzle)["rows"], Cats::to_json(&Cats::decode(KEY).unwrap())["rows"]);
    assert_eq!(code::key(&titled), KEY);
    for (tail, cause) in [
        ("~<b>~tamfcb", "title"),
        ("~~tamfcb", "title"),
        ("~A--b~tamfcb", "title"),
        ("~Antidisestablishmentarianism~tamfcb", "title"),
        ("~Boat", "cut short"),
        ("~Boat~tamfc", "cut short"),
        ("~Boat~tamfcc", "colour"),
        ("~Boat~tamfcz", "colour"),
        ("~Boat~x~tamfcb", "altered"),
    ] {
        let error = code::read::<Cats>(&format!("{KEY}{tail}")).unwrap_err();
        assert!(error.contains(cause), "{tail}: {error}");
    }
    let json = r#"{"rows": ["ABCC", "AACC", "AADC", "ADDD"], "title": "see example.org"}"#;
    let read = input::read_with_warnings::<Cats>(json).unwrap();
    assert!(read.puzzle.title.is_none() && read.warnings[0].contains("“title” was ignored"));
}

#[test]
fn the_calendar_has_designs_that_vary_seasons_on_their_days_and_two_per_row_on_sundays() {
    let first = NaiveDate::from_ymd_opt(2027, 1, 4).unwrap();
    let entries = files::entries(&calendar::path("cats")).map(|line| Entry::parse(line).unwrap());
    let (mut keys, mut last_family) = (HashSet::new(), String::new());
    for Entry { day, code, grade } in entries.filter(|entry| entry.day >= first) {
        let puzzle = Cats::decode(&code).unwrap();
        assert!(keys.insert(code::key(&code).to_owned()), "{day}");
        assert_eq!(puzzle.quota() == 2, day.weekday() == Weekday::Sun, "{day}");
        if puzzle.quota() == 1 {
            let title = puzzle.title.as_deref().unwrap();
            assert!(seasonal(day).is_none_or(|picture| picture.title == title), "{day}");
            assert_ne!(family(title), last_family, "{day}");
            assert!(real_steps(&puzzle) >= FEWEST_STEPS[grade as usize], "{day}");
            assert_eq!(Cats::grade(&Cats::study(&puzzle)), Some(grade), "{day}");
            last_family = family(title).to_owned();
        }
    }
    assert!(keys.len() > 2 * 365);
}
