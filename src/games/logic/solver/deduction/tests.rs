//! One drawn example for each technique. `x` and `O` are the marks so far; `-` and `+` are the
//! crosses and yes marks that the technique must find, and it must find no others.

use super::techniques::*;
use super::*;
use crate::games::logic::hints::reasons::Explainer;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::Kind;
use crate::games::logic::tests::{item, street};

/// The drawn marks, and the marks to be found. A line without a label heads the columns.
fn read(puzzle: &Puzzle, drawing: &str) -> (Grid, Vec<Fact>) {
    let (mut grid, mut expected) = (Grid::blank(puzzle.size()), Vec::new());
    let mut lines = drawing.trim().lines().map(str::split_whitespace);
    let columns: Vec<_> = lines.next().unwrap().map(|label| item(puzzle, label)).collect();
    for mut line in lines {
        let subject = item(puzzle, line.next().unwrap());
        for (symbol, &object) in line.zip(&columns) {
            let fact = Fact { subject, object, together: "O+".contains(symbol) };
            match symbol {
                "x" | "O" => grid.mark(fact),
                "-" | "+" => expected.push(fact.upright()),
                _ => {}
            }
        }
    }
    (grid, expected)
}

/// Asserts what the technique finds, and gives its first step in words.
#[track_caller]
fn finds(finder: Finder, clues: &str, drawing: &str) -> String {
    let puzzle = street(clues);
    let (grid, expected) = read(&puzzle, drawing);
    let mut found = Vec::new();
    finder(&mut Scan { grid: &grid, clues: puzzle.clues(), found: &mut found });
    let cells = |facts: Vec<Fact>| {
        let mut cells: Vec<String> =
            facts.iter().map(|fact| puzzle.clause(fact.upright())).collect();
        cells.sort();
        cells.dedup();
        cells
    };
    assert_eq!(cells(found.iter().map(|finding| finding.fact).collect()), cells(expected));
    let step = Inference::gather(&found).next().unwrap();
    Explainer { puzzle: &puzzle, grid, is_supposing: false }.reason(&step)
}

#[test]
fn reading_gives_what_each_clue_says_outright() {
    let reason = finds(
        reading_a_clue,
        "same chef dog; at_end pilot; either doctor 2 3; either artist cat 4; before artist fish",
        "       1 2 3 4  cat dog fish
        artist  . . . .  .   .   -
        chef    . . . .  .   +   .
        doctor  - . . -  .   .   .
        pilot   . - - .  .   .   .
        cat     . . . -",
    );
    assert_eq!(reason, "Clue 1 says: “The chef owns the dog.” So chef and dog get a yes.");
}

#[test]
fn the_last_cell_of_a_row_or_column_is_a_yes() {
    let reason = finds(
        last_cell,
        "",
        "       1 2 3 4
        artist  x + x x
        chef    . . . x
        doctor  . . . x
        pilot   . . . +",
    );
    assert!(reason.ends_with("Only one job is left. So the neighbour in house 4 is the pilot."));
}

#[test]
fn a_yes_carries_across_a_yes() {
    finds(
        carrying_a_yes,
        "",
        "     1 2  dog
        chef  . O  O
        dog   . +",
    );
}

#[test]
fn crosses_carry_both_ways_across_a_yes() {
    let reason = finds(
        carrying_a_no,
        "",
        "     1 2 3  dog
        chef  x - .  O
        dog   - x .",
    );
    assert_eq!(
        reason,
        "The chef owns the dog, and the dog owner does not live in house 2. \
         So the chef does not live in house 2."
    );
}

#[test]
fn order_clues_leave_room_for_each_other() {
    let simple: Finder = |scan| room_in_the_order(scan, [Kind::Before, Kind::Offset]);
    finds(
        simple,
        "before chef dog; offset pilot cat 2",
        "      1 2 3 4
        chef   x . . -
        dog    - - . .
        pilot  . . - -
        cat    - - . .",
    );
    finds(
        |scan| room_in_the_order(scan, [Kind::Distance, Kind::Between]),
        "distance chef dog 1",
        "     1 2 3 4
        chef  . x . x
        dog   - . - .",
    );
}

#[test]
fn one_way_crossed_out_leaves_the_other() {
    finds(
        the_other_way,
        "either chef dog 2; pairs artist pilot cat 4",
        "       2 4  cat dog
        artist  . x  +   .
        chef    + .  .   x
        pilot   . +  .   .",
    );
}

#[test]
fn whoever_is_neither_option_is_not_the_item() {
    finds(
        neither_option,
        "either dog chef 2",
        "      2  dog
        pilot  x  -",
    );
}

#[test]
fn a_full_list_names_everyone() {
    finds(
        roll_call,
        "all_different chef pilot dog 1",
        "       1  dog
        artist  x  +",
    );
}

#[test]
fn items_with_no_house_in_common_are_apart() {
    let reason = finds(
        nothing_in_common,
        "",
        "     1 2 3 4  dog
        chef  . . x x  -
        dog   x x . .",
    );
    assert!(reason.contains("They have no house in common."), "{reason}");
}

#[test]
fn two_items_use_up_two_options() {
    finds(
        two_for_two,
        "",
        "       1 2 3 4
        artist  . x . x
        chef    . x . x
        doctor  - . - .
        pilot   - . - .",
    );
}

#[test]
fn a_trial_is_the_last_resort_and_keeps_only_the_steps_that_matter() {
    let puzzle = street("offset chef dog 1; offset chef pilot 1; at_end parrot");
    let mut budget = Budget::new(1_000_000);
    let (mut solver, mut grid) =
        (Solver::new(puzzle.clues(), &mut budget), Grid::blank(puzzle.size()));
    solver.settle(&mut grid, Difficulty::Hard).unwrap();
    let Some(Deduction::Trial(trial)) = solver.next(&grid) else { panic!("no trial") };
    let (reason, chain) = Explainer { puzzle: &puzzle, grid, is_supposing: false }.trial(&trial);
    assert!(reason.starts_with("Suppose that "), "{reason}");
    assert_eq!(chain[0], "Suppose a yes for pilot and parrot.");
    assert!(chain[1..].len() <= 6 && chain.last().unwrap().contains("cannot"), "{chain:#?}");
}
