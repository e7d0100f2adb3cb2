//! Presses, typed lines and what is said of them.

use super::{item, street, written};
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::position::{Automatic, Mark, Position, State};
use crate::games::logic::rules::{CYCLE, NO_TOOL};
use crate::puzzle::command::{Line, PackedQuestion, Typed, read_line};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, Rules, Slot, Speech, Tutor};
use crate::templates::boards::Draw;

const CLUES: &str = "same chef dog; before artist cat; either pilot fish 4";

pub fn typed(puzzle: &Puzzle, line: &str) -> Marks {
    let start = Logic::start(puzzle);
    match read_line::<Logic>(puzzle, &start, line, &Settings::default()) {
        Ok(Line::Typed(Typed::Move(changes))) => start.after(&changes),
        other => panic!("{line}: {other:?}"),
    }
}

/// What the site says to `line` after the moves in `earlier`.
pub fn reply(puzzle: &Puzzle, earlier: &str, line: &str) -> String {
    let (marks, settings) = (typed(puzzle, earlier), Settings::default());
    match read_line::<Logic>(puzzle, &marks, line, &settings) {
        Ok(Line::Typed(Typed::Move(changes))) => {
            Logic::describe(puzzle, &marks, &marks.after(&changes), &settings)
        }
        Ok(Line::Typed(Typed::Question(question)) | Line::YesNo(_, question)) => {
            assert_eq!(PackedQuestion::of(&question).unwrap().unpack().as_ref(), Some(&question));
            Logic::reply(puzzle, &marks, &question, &settings).unwrap()
        }
        Ok(control) => panic!("{control:?}"),
        Err(misread) => misread.0,
    }
}

const YES_TOOL: crate::puzzle::ToolIndex = crate::puzzle::ToolIndex(1);

#[test]
fn a_second_press_clears_and_a_tick_costs_nothing() {
    let (puzzle, settings) = (street(CLUES), Settings::default());
    let (cell, tick) =
        (Logic::target(&puzzle, "B2C2").unwrap(), Logic::target(&puzzle, "clue3").unwrap());
    let mut marks = Logic::start(&puzzle);
    for (tool, value) in [
        (NO_TOOL, Mark::No),
        (YES_TOOL, Mark::Yes),
        (YES_TOOL, Mark::Blank),
        (NO_TOOL, Mark::No),
        (NO_TOOL, Mark::Blank),
    ] {
        marks.apply(&Logic::press(&puzzle, &marks, cell, tool, &settings).unwrap());
        assert_eq!(Mark::of(marks[cell.0]), value);
    }
    assert_eq!(
        marks.after(&Logic::press(&puzzle, &marks, tick, YES_TOOL, &settings).unwrap()),
        typed(&puzzle, "tick 3")
    );
    assert_eq!([cell.0, tick.0].map(|slot| Logic::cost(&puzzle, Slot(slot), 0, 1)), [1, 0]);
    assert_eq!([cell, tick].map(|slot| Logic::anchor(&puzzle, slot)), ["B2C2", "clue3"]);
    for value in ["B1B2", "B5A1", "D1A1", "clue0", "clue4", "é1A1", ""] {
        assert_eq!(Logic::target(&puzzle, value), None, "{value}");
    }
}

#[test]
fn a_second_tap_says_yes_only_with_that_setting_and_the_no_tool() {
    let (puzzle, mut settings) = (street(CLUES), Settings::default());
    settings.set(&CYCLE, "on");
    let cell = Logic::target(&puzzle, "B2C2").unwrap();
    let three_presses = |tool| {
        let mut marks = Logic::start(&puzzle);
        [(); 3].map(|()| {
            marks.apply(&Logic::press(&puzzle, &marks, cell, tool, &settings).unwrap());
            Mark::of(marks[cell.0])
        })
    };
    assert_eq!(three_presses(NO_TOOL), [Mark::No, Mark::Yes, Mark::Blank]);
    assert_eq!(three_presses(YES_TOOL), [Mark::Yes, Mark::Blank, Mark::Yes]);
}

#[test]
fn automatic_crosses_are_derived_and_kept_apart() {
    let puzzle = street(CLUES);
    let marks = typed(&puzzle, "chef is dog, chef not cat");
    let state = |a, b, crosses| {
        Position::new(&puzzle, &marks).state(
            item(&puzzle, a),
            item(&puzzle, b),
            Automatic { crosses, carrying: false },
        )
    };
    assert_eq!(
        [state("chef", "cat", true), state("chef", "fish", true)],
        [State::No, State::RuledOut]
    );
    assert_eq!(
        [state("pilot", "dog", true), state("pilot", "dog", false)],
        [State::RuledOut, State::Blank]
    );
}

#[test]
fn any_chain_of_yes_marks_that_satisfies_the_clues_solves() {
    let puzzle = street(CLUES);
    let chain = "artist 1, artist parrot, chef dog, dog 2, doctor cat, doctor 4, pilot fish";
    let solves =
        |last: &str| Logic::is_solved(&puzzle, &typed(&puzzle, &format!("{chain}, {last}")));
    assert!(solves("fish 3"));
    assert!(!solves("fish not 3") && !solves("fish 4") && !solves("fish 3, chef 3"));
    let both_ways = "artist 1 parrot, chef dog 2, doctor cat 3, pilot fish 4";
    assert!(!Logic::is_solved(&puzzle, &typed(&puzzle, both_ways)));
}

#[test]
fn each_kind_of_clue_shows_when_marks_contradict_it() {
    for (clue, fine, broken) in [
        ("same chef dog", "chef 1", "chef 1, dog not 1"),
        ("all_different chef dog 1", "chef cat", "chef 2, dog 2"),
        ("either chef dog 1", "chef cat", "chef cat 2"),
        ("either chef dog 1", "chef dog", "chef dog 1"),
        ("pairs chef pilot dog 1", "chef not dog", "chef not dog, pilot not dog"),
        ("before chef dog", "chef 3", "chef 4"),
        ("offset chef dog 2", "chef 1, dog 3", "chef 1, dog 2"),
        ("distance chef dog 1", "chef 3, dog 2", "chef dog"),
        ("at_end chef", "chef not 1", "chef not 1 4"),
        ("between chef dog pilot", "chef 1, pilot 3", "chef 2, pilot 3"),
    ] {
        let puzzle = street(clue);
        let shows =
            |line| Position::new(&puzzle, &typed(&puzzle, line)).contradicts(&puzzle.clues()[0]);
        assert_eq!((shows(fine), shows(broken)), (false, true), "{clue}");
    }
}

#[test]
fn many_spellings_make_one_move() {
    let puzzle = street(CLUES);
    let groups: [&[&str]; 4] = [
        &[
            "chef is dog",
            "DOG  chef",
            "yes b2c2",
            "b2 = c2",
            "The chef owns the dog.",
            "job:chef pet dog",
        ],
        &["dog not 1 2", "x dog 1 2", "c2a1 c2a2", "the dog owner does not live in house 1 or 2"],
        &["artist chef not cat", "Neither the artist nor the chef owns the cat."],
        &["tick 1-3, untick 2", "tick clue 1 and 3", "tick 1 3, chef dog, clear dog chef"],
    ];
    for spellings in groups {
        assert_ne!(typed(&puzzle, spellings[0]), Logic::start(&puzzle));
        for line in spellings {
            assert_eq!(typed(&puzzle, line), typed(&puzzle, spellings[0]), "{line}");
        }
    }
}

#[test]
fn moves_questions_and_slips_get_plain_answers() {
    let puzzle = street(CLUES);
    for (line, expected) in [
        ("pilot is 2", "Marked yes: the pilot lives in house 2."),
        (
            "chef is cat",
            "Marked yes: the chef owns the cat. Conflicts with the yes for chef and dog.",
        ),
        ("artist 4", "Marked yes: the artist lives in house 4. That goes against clue 2."),
        ("dog not 1", "Marked no: the dog owner does not live in house 1."),
        ("clear chef dog", "Cleared: chef and dog."),
        ("tick 2", "Ticked clue 2."),
        ("chef", "Chef. House: 2, 3 or 4. Pet: yes, dog. In clue 1."),
        ("pilot pet", "Pilot, pet: cat, fish or parrot."),
        ("column b2a1", "House 1, job: artist, doctor or pilot."),
        ("is pilot dog?", "Pilot and dog: ruled out."),
        ("pets", "Pet: cat, dog, fish and parrot."),
        ("summary", "Chef: dog."),
        ("clues cat", "Clue 2: The artist lives somewhere to the left of the cat owner."),
        ("clue 1", "Clue 1, ticked off: The chef owns the dog."),
        ("conflicts", "No conflicts."),
        ("chef is dgo", "“dgo” is not a word here. Did you mean “dog”?"),
        ("cat is dog", "“cat” and “dog” are both under pet, so they share no cell."),
        ("x chef", "A mark needs two items, as in “artist is house 1”."),
        ("yes chef not dog", "Use one of yes, no and clear at a time, with a comma between."),
        ("tick 9", "“9” is not a clue. Use 1 to 3."),
    ] {
        assert_eq!(reply(&puzzle, "chef dog, chef not 1, tick 1", line), expected, "{line}");
    }
}

#[test]
fn an_authors_labels_can_be_typed_even_when_two_are_alike() {
    let puzzle = written(&["year: 1984 1988", "hat: red Jo-Ann", "car: red no"], "");
    assert!(reply(&puzzle, "1984 no", "red is 1984").contains("Say “hat red” or “car red”"));
    assert_eq!(
        reply(&puzzle, "1984 no", "car red is jo - ann"),
        "Marked yes: Jo-Ann goes with car red."
    );
}

#[test]
fn check_counts_wrong_marks_and_names_them_only_when_asked() {
    let puzzle = street(CLUES);
    let study = Logic::study(&puzzle);
    let marks = typed(&puzzle, "chef cat, artist not 4");
    let review = Logic::review(&puzzle, &study, &marks);
    assert_eq!(review.verdict, "1 mark is wrong.");
    assert_eq!(review.whereabouts.unwrap(), "Wrong: the yes for chef and cat.");
    let hint = Logic::hint(&puzzle, &study, &marks, &Settings::default()).unwrap();
    assert!(hint.reason.ends_with("It goes against clue 1: “The chef owns the dog.”"));
    assert!(Logic::is_solved(&puzzle, &Logic::solution(&puzzle, &study, &marks).unwrap()));
}
