//! Files, codes, themes and the checker's report.

use serde_json::json;

use super::{street, written};
use crate::games::logic::Logic;
use crate::games::logic::model::clue::{Clue, Kind};
use crate::games::logic::model::item::Item;
use crate::games::logic::model::position::Mark;
use crate::games::logic::model::theme::{Pick, THEMES, ThemeSelection};
use crate::games::logic::model::{Puzzle, Setup};
use crate::games::logic::report::Findings;
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Formats, Rules, Tutor, code, testing};
use crate::templates::assets;

fn report(puzzle: &Puzzle) -> Analysis<Findings> {
    Logic::analyse(puzzle, &Logic::study(puzzle))
}

/// The first six categories of a theme, with six items each.
pub fn largest(theme: usize, clues: &[Clue]) -> Puzzle {
    let picks = (1..6).map(|category| Pick { category, items: (0..6).collect() }).collect();
    Puzzle::new(&Setup::of(ThemeSelection::new(theme, 6, picks).unwrap().categories(), clues))
        .unwrap()
}

#[test]
fn every_theme_has_its_pictures_and_no_word_twice() {
    assert!(THEMES.iter().filter(|theme| theme.scale().is_some()).count() >= 24);
    for theme in THEMES.iter() {
        let entries = || theme.categories.iter().flat_map(|category| &category.items);
        let mut words: Vec<&str> = entries().map(|entry| entry.label()).collect();
        words.extend(entries().filter_map(|entry| entry.picture()));
        words.extend(theme.categories.iter().map(|category| category.name.as_str()));
        words.sort_unstable();
        assert_eq!(words.windows(2).find(|two| two[0] == two[1]), None);
        assert!(theme.categories.len() <= 16);
        for category in &theme.categories[1..] {
            assert!((6..=16).contains(&category.items.len()), "{}", category.name);
            for entry in &category.items {
                assert!(
                    entry.picture().map(assets::picture).and_then(assets::find).is_some(),
                    "{entry:?}"
                );
            }
        }
    }
}

#[test]
fn every_kind_of_clue_reads_as_a_sentence_in_every_theme() {
    for (theme, first) in
        (0..THEMES.len()).flat_map(|theme| (0..6).map(move |first| (theme, first)))
    {
        let items = [0, 1, 2, 3].map(|at| Item::new((first + at) % 6, at));
        let clues =
            Kind::ALL.map(|kind| Clue::new(kind, &items[..kind.arity().unwrap_or(3)], 2).unwrap());
        let puzzle = largest(theme, &clues);
        testing::assert_round_trips::<Logic>(&puzzle);
        for (clue, pieces) in clues.iter().zip(puzzle.sentences_in_pieces()) {
            let sentence = puzzle.sentence(clue);
            assert_eq!(pieces.iter().map(|(_, text)| text.as_str()).collect::<String>(), sentence);
            let names = |&item: &Item| {
                let said = |suffix| puzzle.label(item).to_owned() + puzzle.ending(item, suffix);
                ["", "s", "th"].iter().any(|suffix| pieces.contains(&(Some(item), said(suffix))))
            };
            assert!(clue.items().iter().all(names), "{pieces:?}");
            assert!(
                sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'),
                "{sentence}"
            );
            assert!(!sentence.contains(['{', '}']) && !sentence.contains("  "), "{sentence}");
            assert!(
                clue.items().iter().all(|&item| sentence.contains(puzzle.label(item))),
                "{sentence}"
            );
        }
        // A plain clue, typed back as it stands, makes its own mark.
        let line = puzzle.sentence(&clues[0]);
        let read = read_line::<Logic>(&puzzle, &Logic::start(&puzzle), &line, &Settings::default());
        let change = Mark::Yes.at(puzzle.size().slot(items[0], items[1]).unwrap());
        assert_eq!(read, Ok(Line::Typed(Typed::Move(vec![change]))), "{line}");
    }
}

#[test]
fn sentences_leave_one_reading() {
    for (clue, sentence) in [
        ("all_different dog chef", "The chef does not own the dog."),
        ("all_different chef dog pilot", "Neither the chef nor the pilot owns the dog."),
        (
            "all_different chef dog 1",
            "The chef, the dog owner and the neighbour in house 1 are three different neighbours.",
        ),
        ("either chef cat dog", "The chef owns either the cat or the dog."),
        ("either chef cat 2", "The chef either owns the cat or lives in house 2, but not both."),
        (
            "pairs chef pilot cat 2",
            "Of the chef and the pilot, one owns the cat and the other lives in house 2.",
        ),
        ("before chef dog", "The chef lives somewhere to the left of the dog owner."),
        ("offset chef dog 1", "The chef lives directly to the left of the dog owner."),
        ("offset chef pilot -2", "The pilot lives exactly two houses to the left of the chef."),
        ("distance chef pilot 1", "The chef lives next door to the pilot."),
        ("at_end chef", "The chef lives in either house 1 or house 4."),
        (
            "between chef pilot artist",
            "The pilot lives somewhere to the right of the chef and somewhere to the left of the artist.",
        ),
    ] {
        let puzzle = street(clue);
        assert_eq!(puzzle.sentence(&puzzle.clues()[0]), sentence);
    }
}

#[test]
fn plurals_and_ordinals_are_said_and_can_be_typed_back() {
    let (item, settings) = (Item::new, Settings::default());
    for (theme, clue, sentence) in [
        (
            1,
            Clue::Either(item(1, 0), [item(0, 2), item(0, 3)]),
            "The fox finishes either 3rd or 4th.",
        ),
        (1, Clue::Same(item(0, 1), item(2, 0)), "The runner in 2nd place eats the apple."),
        (6, Clue::Same(item(1, 0), item(2, 4)), "The bear grows potatoes."),
        (5, Clue::Same(item(2, 4), item(0, 0)), "The boat carrying salt lies in berth 1."),
    ] {
        let puzzle = largest(theme, std::slice::from_ref(&clue));
        assert_eq!(puzzle.sentence(&clue), sentence);
        let read = read_line::<Logic>(&puzzle, &Logic::start(&puzzle), sentence, &settings);
        assert!(matches!(read, Ok(Line::Typed(Typed::Move(_)))), "{sentence}: {read:?}");
    }
}

#[test]
fn a_label_that_sounds_like_two_is_quoted() {
    let text = "day: Mon, Tue\nmeal: fish and chips, pie\neither: Mon, fish and chips, pie";
    let puzzle = Logic::parse(text).unwrap();
    assert_eq!(
        puzzle.sentence(&puzzle.clues()[0]),
        "Mon goes with either “fish and chips” or pie."
    );
}

/// If this fails, a theme was reordered, and every old link to it shows other items.
#[test]
fn ids_in_codes_keep_their_meaning() {
    let ends = (0..12).map(|theme| {
        let puzzle = largest(theme, &[]);
        (1..6).map(|at| puzzle.label(Item::new(at, at))).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(
        ends.collect::<Vec<_>>(),
        [
            "artist fish juice purple badminton",
            "badger chestnut gloves bell town",
            "magician basket volcano sushi drawing",
            "dragon frog scroll moon melon",
            "panda trumpet sea kimono ticket",
            "Octopus pepper rose hen castle",
            "pig cucumber cactus worm basket",
            "robot pretzel grape bus rock",
            "camel melon kite noodles rickshaw",
            "Dove mouse asteroid battery orange",
            "dinosaur green plumber envelope soup",
            "castle drum coin reindeer cowboy"
        ]
    );
    let puzzle = code::read::<Logic>("1AOCJGpCBGCUlFCZaAAA").unwrap();
    assert_eq!(puzzle.setup(), street("offset chef dog 2; all_different pilot cat 1").setup());
}

#[test]
fn names_match_whatever_their_case_and_spacing() {
    let text = r#"{categories: [{name: "Year", items: [1984, 1988]}, {name: "wine", items: [" Pinot Noir", "a:b"]}],
        clues: [{type: "Same", items: [" YEAR : 1988", "wine:pinot  noir "], note: 1}, {type: "at end", items: ["wine:a:b"]},]}"#;
    let puzzle = Logic::parse(text).unwrap();
    assert_eq!(
        testing::facts(&report(&puzzle))["solution"],
        json!([["1984", "a:b"], ["1988", "Pinot Noir"]])
    );
    assert_eq!(Logic::encode(&puzzle), None);
}

#[test]
fn errors_name_the_clue_or_category_at_fault() {
    let good = Logic::to_json(&street("same chef dog; offset cat dog 1"));
    for (place, value, error) in [
        (
            "/clues/1/items/0",
            json!("pet:cow"),
            "Clue 2 names the unknown item “pet:cow”. The items of pet",
        ),
        (
            "/clues/1/items/0",
            json!("pat:cat"),
            "Clue 2 names the unknown item “pat:cat”. Write it as",
        ),
        ("/clues/1/items/0", json!("pet:DOG"), "Clue 2 names “dog” twice."),
        ("/clues/0/items", json!(["chef"]), "Clue 1 has 1 item, but “same” takes 2."),
        ("/clues/0/type", json!("near"), "Clue 1 has the unknown type “near”."),
        ("/clues/1/n", json!(null), "Clue 2 needs “n”"),
        ("/clues/1/n", json!(1.5), "Clue 2 needs a whole number"),
        ("/clues/1/n", json!(300), "Clue 2 has “n” of 300"),
        ("/clues/1", json!("cat"), "Clue 2 must be a JSON object"),
        ("/clues", json!(vec![&good["clues"][0]; 121]), "A puzzle has at most 120 clues"),
        ("/categories/2/items", json!(["a", "b"]), "Category 3 has 2 items, but the first has 4."),
        ("/categories/1/items/0", json!("Chef"), "Category 2 has the item “chef” twice."),
        ("/categories/1/items/0", json!("a\u{1b}b"), "Category 2 has a control character"),
        ("/categories/1/items/0", json!("a".repeat(61)), "Category 2 has “aaa"),
        ("/categories/1/name", json!("a:b"), "Category 2 has a colon"),
        ("/categories", json!([]), "A puzzle has 2 to 7 categories"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        let said = Logic::parse(&bad.to_string()).unwrap_err();
        assert!(said.starts_with(error), "{said}");
    }
}

#[test]
fn the_report_names_clashing_clues_spare_clues_and_what_is_left_open() {
    let clash = report(&street(
        "same chef dog; at_end cat; before chef pilot; same artist 2; before pilot dog",
    ));
    assert_eq!(
        (&testing::facts(&clash)["solutions"], &testing::facts(&clash)["clashing_clues"]),
        (&json!(0), &json!([0, 2, 4]))
    );
    assert!(clash.warnings[0].starts_with("Clues 1, 3 and 5 clash"));
    let line = ["seat: 1 2 3", "guest: Ann Bo Cy"];
    let spare = report(&written(&line, "before Ann Bo; before Bo Cy; at_end Cy"));
    assert_eq!(testing::facts(&spare)["spare_clues"], json!([2]));
    assert!(spare.warnings[0].starts_with("Clue 3 is spare"));
    let open = report(&written(&line, "same Ann 1"));
    assert_eq!(
        (&testing::facts(&open)["solutions"], &testing::facts(&open)["logical"]),
        (&json!(2), &json!(false))
    );
    assert!(open.warnings[0].starts_with("The clues do not settle whether Bo goes with seat"));
}
