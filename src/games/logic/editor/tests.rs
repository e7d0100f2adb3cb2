use super::*;
use crate::games::logic::tests::{street, written};
use crate::puzzle::draft::Repair;
use crate::puzzle::edit::Edits;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::{Difficulty, Fields, Formats, Rng, Tutor, testing};

/// Sends a form written as `name=value&…`.
fn send(draft: &mut Draft, form: &str) -> Result<String, String> {
    let pairs: Vec<_> = form.split('&').filter_map(|pair| pair.split_once('=')).collect();
    Logic::edit(draft, &Fields::of(&pairs), &mut Rng::from_text("")).map(|edited| edited.said)
}

/// The form of words, from lines such as `pet: cat dog`.
fn naming(categories: &[&str]) -> String {
    let fields = |(number, line): (usize, &&str)| {
        let (name, items) = line.split_once(':').unwrap();
        format!("name-{number}={name}&items-{number}={}&", items.replace(' ', "\r\n"))
    };
    (1..).zip(categories).map(fields).collect::<String>() + "words=save&"
}

#[test]
fn every_kind_of_clue_is_built_from_the_menus_and_can_be_removed() {
    let mut draft = Logic::draft_of(&street(""));
    for form in [
        "add=same&a=B2&b=C2",
        "add=all_different&a=A1&a=B1&a=C1",
        "add=either&a=B2&b=C1&c=C2",
        "add=pairs&a=B1&b=B2&c=C1&d=A2",
        "add=before&a=B1&b=B2",
        "add=offset&a=B1&b=C2&n=2",
        "add=distance&a=B3&b=B4&n=1",
        "add=at_end&a=C3",
        "add=between&a=B1&b=B3&c=B2",
    ] {
        send(&mut draft, form).unwrap();
    }
    assert_eq!(send(&mut draft, "drop=1").unwrap(), "Clue 1 removed: The chef owns the dog.");
    let expected = street(
        "all_different 1 artist cat; either chef cat dog; pairs artist chef cat 2; \
         before artist chef; offset artist dog 2; distance doctor pilot 1; at_end fish; \
         between artist doctor chef",
    );
    let puzzle = Logic::finish(&draft).unwrap();
    assert_eq!(Logic::encode(&puzzle).unwrap(), Logic::encode(&expected).unwrap());
    assert_eq!(Logic::parse(&Logic::exports(&puzzle)[0].text).unwrap().setup(), puzzle.setup());
}

#[test]
fn a_faulty_form_is_refused_with_its_cause() {
    let long = format!("b: x {}", "y".repeat(61));
    for (form, expected) in [
        ("add=same&a=B1".to_owned(), "Choose an item for B"),
        ("add=same&a=B1&b=B1".to_owned(), "The clue names artist twice"),
        ("add=same&a=B1&b=B2".to_owned(), "That clue could never hold"),
        ("add=same&a=B2&b=C2".to_owned(), "Clue 1 says that already"),
        ("add=offset&a=B1&b=B2&n=4".to_owned(), "Choose how many places, from 1 to 3"),
        ("add=all_different&a=B1".to_owned(), "Tick at least 2"),
        ("add=all_different&a=B1&a=B2&a=B3&a=B4&a=C1".to_owned(), "Tick at least 2"),
        ("drop=0".to_owned(), "There is no clue"),
        (naming(&["a: 1 2", "b: x y z"]), "Category 2 has 3 items, but the first has 2"),
        (naming(&["a: 1 2", ": x y"]), "Category 2 needs a name"),
        (naming(&["a: 1 2", "b: x\u{7} y"]), "Item 1 of category 2 holds a control"),
        (naming(&["a: 1 2", &long]), "Item 2 of category 2 is longer than 60"),
        (naming(&["a: 1 2", "b: x y"]) + "remove=2", "A puzzle has 2 to 7 categories"),
        (naming(&["a: 1 2", "b: x y", "c: p q"]) + "remove=1", "Category 1 sets the order"),
    ] {
        let error = send(&mut Logic::draft_of(&street("same chef dog")), &form).unwrap_err();
        assert!(error.starts_with(expected), "{form}: {error}");
    }
}

#[test]
fn clues_follow_renamed_and_moved_items_and_go_with_removed_ones() {
    let mut draft = Logic::draft_of(&street("same chef dog; at_end doctor; before cat pilot"));
    let same = ["house: 1 2 3 4", "job: artist chef doctor pilot", "pet: cat dog fish parrot"];
    assert_eq!(
        send(&mut draft, &naming(&same)).unwrap(),
        "Saved 3 categories of 4 items. Kept 3 clues."
    );
    assert!(Logic::encode(&Logic::finish(&draft).unwrap()).is_some());

    let own = ["flat: 1 2 3 4", "job: pilot artist 料理人 doctor", "pet: 🐈 🐕 🐟 🦜"];
    assert!(send(&mut draft, &naming(&own)).unwrap().contains("now your own"));
    assert_eq!(
        draft.setup,
        written(&own, "same 料理人 🐕; at_end doctor; before 🐈 pilot").setup()
    );

    let fewer = ["flat: 1 2 3", "job: pilot 料理人 artist", "pet: 🐈 🐕 🦜", "hat: x y z"];
    assert!(send(&mut draft, &naming(&fewer)).unwrap().contains("Dropped clue 2, as it named"));
    assert_eq!(draft.setup, written(&fewer, "same 料理人 🐕; before 🐈 pilot").setup());

    send(&mut draft, "add=same&a=B1&b=D2").unwrap();
    let said = send(&mut draft, &(naming(&fewer) + "remove=3")).unwrap();
    assert!(said.contains("Dropped clues 1 and 2"), "{said}");
    assert_eq!(draft.setup, written(&[fewer[0], fewer[1], fewer[3]], "same pilot y").setup());
}

#[test]
fn a_clue_on_a_renumbered_item_stays_in_its_place() {
    let mut draft = Logic::draft_of(&written(&["seat: 1 2 3", "age: 7 8 9"], "same 1 7"));
    let renumbered = ["seat: 2 3 4", "age: 6 7 8"];
    send(&mut draft, &naming(&renumbered)).unwrap();
    assert_eq!(draft.setup, written(&renumbered, "same 2 6").setup());
}

#[test]
fn unread_sentences_take_their_own_places_in_any_order() {
    let text = "a: Al, Bo, Cy\nb: cat, dog, eel\n1. Al is shy.\n2. Bo is sly.\n3. Al has no cat.\n4. Cy is spry.";
    let (mut draft, _) = Logic::read_in_part(text).unwrap();
    for form in [
        "supply=3",
        "add=same&a=A3&b=B1",
        "supply=1",
        "add=same&a=A1&b=B2",
        "supply=1",
        "add=same&a=A2&b=B3",
    ] {
        send(&mut draft, form).unwrap();
    }
    let texts: Vec<_> = draft
        .setup
        .clues
        .iter()
        .filter_map(|clue| clue.text.as_deref()?.split(" (That is: ").next())
        .collect();
    assert_eq!(texts, ["Al is shy.", "Bo is sly.", "Al has no cat.", "Cy is spry."]);
    assert_eq!(Logic::left_out(&draft), None);
}

fn repaired(puzzle: &Puzzle) -> Repair<Puzzle> {
    let repair = Logic::REPAIR.unwrap()(puzzle, &Logic::study(puzzle)).unwrap();
    assert!(Logic::study(&repair.puzzle).count.is_unique(), "{}", repair.said);
    assert!(repair.puzzle.clues().starts_with(puzzle.clues()));
    repair
}

#[test]
fn a_repair_adds_few_clues_and_leaves_one_solution() {
    for grade in Difficulty::ALL {
        let whole = testing::generated::<Logic>(&PuzzleRequest::new("4x4", grade), "repair");
        assert!(Logic::REPAIR.unwrap()(&whole, &Logic::study(&whole)).is_none());
        let mut setup = whole.setup();
        let mut loose = Puzzle::new(&setup).unwrap();
        while Logic::study(&loose).count.is_unique() {
            setup.clues.pop();
            loose = Puzzle::new(&setup).unwrap();
        }
        let repair = repaired(&loose);
        assert!(repair.puzzle.clues().len() <= loose.clues().len() + 2, "{}", repair.said);
        assert_eq!(repaired(&loose).said, repair.said);
    }
}

#[test]
fn a_repair_can_write_every_clue_at_any_size() {
    for (categories, items) in [(2, 2), (7, 2), (2, 7), (7, 7)] {
        let category = |at| Category {
            name: format!("c{at}"),
            items: (0..items).map(|index| format!("i{at}{index}")).collect(),
        };
        repaired(&Puzzle::new(&Setup::of((0..categories).map(category).collect(), &[])).unwrap());
    }
}

#[test]
fn any_run_of_forms_leaves_a_well_formed_draft() {
    let (mut rng, mut draft) = (Rng::from_text("forms"), Logic::blank());
    assert!(send(&mut Draft::default(), "kind=same").is_err());
    let lists = ["1 2", "x y", "p q", "y z x", "1 2 3", "q r p", "", "x x", "1 2 3 4 5 6 7 8 9"];
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut item = || rng.pick(&["A1", "A2", "B1", "B2", "B3", "C1", "C2", "H9", ""]);
        let items = format!("a={}&a={}&b={}&c={}&d={}", item(), item(), item(), item(), item());
        let form = match rng.below(6) {
            0 => format!("drop={}", rng.below(9)),
            1 | 2 => {
                let first = 3 * rng.below(2);
                let lines = ["a", "b", "c"].map(|name| {
                    format!("{name}: {}", lists[first + rng.below(4) + rng.below(2) * rng.below(3)])
                });
                naming(&lines.each_ref().map(String::as_str))
                    + rng.pick(&["", "remove=2", "remove=0"])
            }
            _ => format!("add={}&{items}&n={}", rng.pick(&Kind::ALL).name(), rng.below(4)),
        };
        let mut next = draft.clone();
        if send(&mut next, &form).is_ok() {
            assert!(Logic::finish(&next).is_ok(), "{form}");
            draft = serde_json::from_value(serde_json::json!(next)).unwrap();
            accepted += 1;
        }
    }
    assert!(accepted > 150, "{accepted}");
}
