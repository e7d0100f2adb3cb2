//! Marks that are carried across a yes.

use super::playing::{reply, typed};
use super::{item, samples, street};
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::position::{Automatic, Mark, Position, State};
use crate::games::logic::rules::{AUTO_CROSSES, NO_TOOL, automatic};
use crate::games::logic::solver::deduction::step::CARRYING;
use crate::puzzle::settings::Settings;
use crate::puzzle::tutor::{self, Stuck};
use crate::puzzle::{Marks, Rules, Slot, Target, Tutor};

const BOTH: Automatic = Automatic { crosses: true, carrying: true };

fn state(line: &str, cell: &str, automatic: Automatic) -> State {
    let (puzzle, (a, b)) = (street(""), cell.split_once(' ').unwrap());
    Position::new(&puzzle, &typed(&puzzle, line)).state(
        item(&puzzle, a),
        item(&puzzle, b),
        automatic,
    )
}

fn slot(puzzle: &Puzzle, a: &str, b: &str) -> usize {
    puzzle.size().slot(item(puzzle, a), item(puzzle, b)).unwrap()
}

#[test]
fn what_is_known_of_one_item_shows_for_its_partner() {
    for (line, cell, expected) in [
        ("chef dog, chef 2", "dog 2", State::CarriedYes),
        ("chef dog, chef 2", "dog 3", State::CarriedNo),
        ("chef dog, chef not 1", "dog 1", State::CarriedNo),
        ("chef dog, dog not 1", "chef 1", State::CarriedNo),
        ("chef 1, dog 2", "chef dog", State::CarriedNo),
        ("chef not dog, chef not 1", "dog 1", State::Blank),
        ("chef dog, chef not 1 2 3", "dog 4", State::Blank),
        ("chef dog, chef 2, dog not 2", "dog 2", State::No),
        ("chef dog, chef 2, chef 3", "dog 2", State::Blank),
    ] {
        assert_eq!(state(line, cell, BOTH), expected, "{cell} after {line}");
    }
}

#[test]
fn the_two_settings_are_independent() {
    let no_carrying = Automatic { carrying: false, ..BOTH };
    let no_crosses = Automatic { crosses: false, ..BOTH };
    let line = "chef dog, chef 2, chef not 1";
    let states =
        |automatic| ["dog 2", "dog 1", "dog 3", "chef 3"].map(|cell| state(line, cell, automatic));
    assert_eq!(states(no_carrying), [State::Blank, State::Blank, State::Blank, State::RuledOut]);
    assert_eq!(
        states(no_crosses),
        [State::CarriedYes, State::CarriedNo, State::Blank, State::Blank]
    );
}

#[test]
fn carried_marks_are_spoken_as_automatic() {
    let puzzle = street("");
    for (line, expected) in [
        ("chef is 2", "Marked yes: the chef lives in house 2. Automatic yes: dog and house 2."),
        ("is dog 1?", "Dog and house 1: automatic no."),
        ("dog house", "Dog, house: 2, 3 or 4."),
    ] {
        assert_eq!(reply(&puzzle, "chef dog, chef not 1", line), expected, "{line}");
    }
    assert_eq!(
        reply(&puzzle, "chef dog, chef 2", "dog"),
        "Dog. House: automatic yes, 2. Job: yes, chef. In no clue."
    );
}

#[test]
fn a_press_marks_a_carried_yes_as_it_would_a_blank_cell_but_a_drag_passes_over_it() {
    let puzzle = street("");
    let (marks, cell) = (typed(&puzzle, "chef dog, chef 2"), slot(&puzzle, "dog", "2"));
    let (carrying, not_carrying) = (Settings::default(), Logic::teaching_settings());
    let pressed = Logic::press(&puzzle, &marks, Target(cell), NO_TOOL, &carrying);
    assert_eq!(pressed, Ok(vec![Mark::No.at(cell)]));
    let drag =
        |settings| (Logic::SWEEP.unwrap().change)(&puzzle, &marks, Slot(cell), true, settings);
    assert_eq!([drag(&carrying), drag(&not_carrying)], [None, Some(Mark::No.at(cell))]);
}

#[test]
fn carried_marks_are_true_and_no_hint_gives_a_mark_that_shows() {
    let mut no_crosses = Settings::default();
    no_crosses.set(&AUTO_CROSSES, "off");
    for (_, puzzle) in samples() {
        let (size, study) = (puzzle.size(), Logic::study(&puzzle));
        let answer = study.examples[0];
        for settings in [&Settings::default(), &no_crosses] {
            let mut end: Marks = Logic::start(&puzzle);
            for (marks, hint) in tutor::follow::<Logic>(&puzzle, &study, end.clone(), settings) {
                let (position, automatic) = (Position::new(&puzzle, &marks), automatic(settings));
                let shows = |Slot(slot)| {
                    size.cell(slot).map(|(a, b)| position.state(a, b, automatic) != State::Blank)
                };
                let peek =
                    Logic::peek(&puzzle, &study, &marks, settings, &answer, Stuck::OutOfBudget)
                        .unwrap();
                let mut changes = hint.changes.iter().chain(&peek.changes);
                assert!(changes.all(|change| shows(change.slot) == Some(false)), "{hint:?}");
                assert!(hint.causes.iter().all(|&slot| shows(slot) != Some(false)), "{hint:?}");
                assert!(position.carried(automatic).all(|fact| fact.fits(&answer)));
                assert!(hint.technique != &CARRYING || !automatic.crosses, "{hint:?}");
                end = marks.after(&hint.changes);
            }
            assert!(Logic::is_solved(&puzzle, &end));
        }
    }
}
