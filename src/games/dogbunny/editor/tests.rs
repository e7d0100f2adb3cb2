use super::forms::TOOLS;
use super::*;
use crate::puzzle::edit;
use crate::puzzle::{Fields, Formats, Rng, Tutor};

/// Sends a form written as `name=value&…`.
fn send(draft: &mut Draft, form: &str) -> Result<String, String> {
    let pairs: Vec<_> = form.split('&').filter_map(|pair| pair.split_once('=')).collect();
    let mut next = draft.clone();
    let edited = edit::apply::<Dogbunny>(&mut next, &Fields::of(&pairs), &mut Rng::from_text(""))?;
    *draft = next;
    Ok(edited.said)
}

/// Presses each of `squares`, and gives what the last press said.
fn press(draft: &mut Draft, tool: &str, squares: &str) -> Result<String, String> {
    let mut press = |square| send(draft, &format!("tool={tool}&cell={square}"));
    squares.split(' ').try_fold(String::new(), |_, square| press(square))
}

/// The bone, the carrot and the house, in a line.
fn lane() -> Draft {
    let mut draft = Dogbunny::blank();
    press(&mut draft, "place", "A1 C1 E1").unwrap();
    press(&mut draft, "path", "A1 C1 C1 E1").unwrap();
    draft
}

#[test]
fn a_map_becomes_a_puzzle_once_every_animal_has_a_goal() {
    assert!(Dogbunny::finish(&Dogbunny::blank()).unwrap_err().contains("no places"));
    let mut draft = lane();
    assert!(Dogbunny::finish(&draft).unwrap_err().contains("no animals"));
    press(&mut draft, "dog", "E1").unwrap();
    press(&mut draft, "bunny", "E1").unwrap();
    press(&mut draft, "dog-goal", "A1").unwrap();
    assert!(Dogbunny::finish(&draft).unwrap_err().contains("1 bunny, and 0 goals"));
    assert_eq!(draft.goals(&draft.map().unwrap()), [(Kind::Dog, 0)]);
    press(&mut draft, "bunny-goal", "E1").unwrap();
    let par = |draft: &Draft| {
        let puzzle = Dogbunny::finish(draft).unwrap();
        Dogbunny::par(
            &puzzle,
            &Dogbunny::study(&puzzle),
            &crate::puzzle::Marks::new(puzzle.start.clone()),
        )
    };
    assert_eq!(par(&draft), Some(2));
    send(&mut draft, "save=0&way=back&nobody=2").unwrap();
    assert_eq!(par(&draft), Some(4));
    send(&mut draft, "save=0&way=back").unwrap();
    assert_eq!(par(&draft), None);
}

#[test]
fn a_place_takes_its_paths_and_conditions_along_when_renamed_or_removed() {
    let mut draft = lane();
    press(&mut draft, "bunny", "E1").unwrap();
    send(&mut draft, "save=0&way=both&somebody=2").unwrap();
    send(&mut draft, "rename=2&pictured=house&own= 家 <b> ").unwrap();
    assert!(draft.path_in_words(0).contains("somebody at 家 <b>"));
    assert_eq!(press(&mut draft, "remove", "E1").unwrap(), "Removed a bunny from 家 <b>.");
    let said = press(&mut draft, "remove", "E1").unwrap();
    assert_eq!(said, "Removed 家 <b>, with 1 path and 1 condition.");
    press(&mut draft, "remove", "A1 C1").unwrap();
    assert_eq!(draft.setup, Setup::default());
}

#[test]
fn joining_again_changes_a_path_but_a_way_back_is_a_new_one() {
    let mut draft = lane();
    press(&mut draft, "one-way", "C1 A1").unwrap();
    assert_eq!((draft.setup.paths.len(), draft.setup.paths[0].a.as_str()), (2, "carrot"));
    press(&mut draft, "one-way", "A1 C1").unwrap();
    assert_eq!(draft.setup.paths.len(), 3);
    assert_eq!(press(&mut draft, "move", "E1 D1").map_err(drop), Err(()));
    assert_eq!(press(&mut draft, "move", "D2").unwrap(), "Moved house to D2.");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let mut draft = lane();
    press(&mut draft, "bunny", "A1 A1 A1 C1").unwrap();
    for (form, expected) in [
        ("tool=place&cell=B1", "B1 is too near bone"),
        ("tool=place&cell=F1", "not a square"),
        ("tool=dog&cell=A2", "no place at A2"),
        ("tool=dog&cell=A1", "at most 4 animals"),
        ("rename=0&own=House", "Another place is called House"),
        ("rename=0&own=a\u{1b}b", "control character"),
        ("rename=0&own=12345678901234567890123456789012345678901", "longer than 40"),
        ("save=0&way=on&somebody=2&nobody=2", "both somebody and nobody at house"),
        ("drop=2", "no longer on the map"),
    ] {
        let error = send(&mut draft, form).unwrap_err();
        assert!(error.contains(expected), "{form}: {error}");
    }
}

#[test]
fn any_run_of_forms_on_any_stored_draft_is_borne() {
    let (mut rng, mut finished) = (Rng::from_text("forms"), 0);
    for stored in [r#"{"chosen":9,"open_path":9,"tool":"move"}"#, r#"{"setup":{"places":["a"]}}"#] {
        let mut draft: Draft = serde_json::from_str(stored).unwrap();
        let mut tool = "place";
        for _ in 0..4000 {
            if rng.chance(1, 3) {
                tool = rng.pick(&TOOLS).1;
            }
            let (index, other) = (rng.below(6), rng.below(13));
            let form = match rng.below(12) {
                0 => {
                    format!("rename={index}&own={}", rng.pick(&["at", "a, b", "\"", "#", "-", "é"]))
                }
                1 => format!("save={index}&way=back&somebody={other}&nobody={}", rng.below(13)),
                2 => format!("{}={other}", rng.pick(&["open", "drop", "choose", "what"])),
                _ => {
                    format!("tool={tool}&cell={}{}", rng.pick(&["A", "B", "C", "E"]), rng.below(4))
                }
            };
            if let (Ok(_), Ok(puzzle)) = (send(&mut draft, &form), Dogbunny::finish(&draft)) {
                let read = Dogbunny::parse(&Dogbunny::exports(&puzzle)[0].text).unwrap();
                assert_eq!(Dogbunny::draft_of(&read), Dogbunny::draft_of(&puzzle));
                finished += 1;
            }
        }
    }
    assert!(finished > 20, "{finished}");
}
