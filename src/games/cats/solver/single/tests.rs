//! Each technique on a drawn position. A letter is a region's free cell, a capital is a cell that
//! the step rules out, and a dot is a cell that is crossed already.

use super::{Finding, State, Step, Why, advanced, basic, groups, trial};
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Map;
use crate::puzzle::budget::Budget;

fn step_in(drawing: &str, technique: impl Fn(&State<'_>) -> Option<Step>) -> Step {
    let cells: Vec<char> = drawing.chars().filter(|c| !c.is_whitespace()).collect();
    let mut map = Map::blank(cells.len().isqrt());
    let drawn = |keep: fn(&char) -> bool| (0..cells.len()).filter(|&c| keep(&cells[c])).collect();
    let (free, out): (CellSet, CellSet) =
        (drawn(char::is_ascii_alphabetic), drawn(char::is_ascii_uppercase));
    for cell in free.iter() {
        map.paint(cell, Some(cells[cell].to_ascii_lowercase() as usize - 'a' as usize));
    }
    let mut state = State::new(&map, CellSet::EMPTY, free);
    let step = technique(&state).expect("a step");
    state.apply(&step.finding);
    let names =
        |cells: CellSet| cells.iter().map(|cell| map.cell(cell).to_string()).collect::<Vec<_>>();
    assert_eq!(names(free - state.free - state.cats), names(out), "{:?}", step.why);
    step
}

#[test]
fn the_last_free_cell() {
    let drawing = "
        B B B b
        B a C C
        D D D c
        d D c c";
    let step = step_in(drawing, basic::last_cell);
    assert_eq!(step.finding, Finding::Cats(CellSet::of(5)));
}

#[test]
fn a_region_in_one_line() {
    let drawing = "
        A B B B c c
        a a b b b b
        a a a d d b
        e a a f f f
        e e f f f f
        e e e f f f";
    step_in(drawing, basic::confined);
}

#[test]
fn a_line_in_one_region() {
    let drawing = "
        a a a a a a
        b b A A c c
        b A A A c c
        d e A A f c
        d e e f f c
        d d e e e e";
    step_in(drawing, basic::confined);
}

#[test]
fn the_squeeze() {
    let drawing = "
        a b b b b c
        a b b b c c
        a b d d C e
        a a d d e e
        f a d d d D
        f f d d d d";
    step_in(drawing, basic::squeeze);
}

#[test]
fn two_regions_in_two_rows() {
    let drawing = "
        a a b b b b
        a a . b b b
        a c c . b b
        a . c d d .
        e e D D f f
        e e D D . f";
    step_in(drawing, groups::group);
}

#[test]
fn two_rows_in_two_columns() {
    let drawing = "
        a . . d . .
        B c d E f a
        c . . f . .
        D e f A b c
        E f a B c d
        F a b C d e";
    step_in(drawing, groups::group);
}

#[test]
fn counting_blocks() {
    let drawing = "
        a a a b . c
        a d a b . c
        a D a . b .
        a d e . e .
        d d e e e .
        f . f f f .";
    step_in(drawing, advanced::blocks);
}

#[test]
fn two_cats_together() {
    let drawing = "
        a a b b . .
        a a b b . .
        e e e . c .
        e . . . c .
        f . . f . d
        F f f f . d";
    step_in(drawing, advanced::pair);
}

#[test]
fn crossing_lines_round_the_edge() {
    let drawing = "
        A a a b b B
        a e e e f b
        a e e f f b
        c e e f f d
        c e f f f d
        C c c d d D";
    step_in(drawing, advanced::crossing);
}

#[test]
fn a_trial_keeps_only_the_steps_that_matter() {
    let drawing = "
        . b b b c c c c
        a a . b b B b c
        a a a a b d e .
        a a a d d d e e
        a a a a f d . e
        g g g f f d h e
        g g f f f h h h
        g g g f f f h h";
    let step = step_in(drawing, |state| trial::best(state, &mut Budget::unlimited()));
    let Why::Trial { length, end, .. } = step.why else { panic!("no trial") };
    // The dead end counts as a step.
    assert_eq!((length, end.len()), (3, 1));
}
