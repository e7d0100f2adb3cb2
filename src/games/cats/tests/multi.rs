//! Boards with two or three cats in each unit: the rules, the solvers, the hints and the generator.

use std::collections::BTreeSet;

use super::{board, typed};
use crate::content::drills;
use crate::games::cats::Cats;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, Map};
use crate::games::cats::rules::{AUTO_X, Mark, Seen, with_cats};
use crate::games::cats::solver::deduction::{Finding, Method, State};
use crate::games::cats::solver::{counter, multi};
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::hint::{LONGEST_REASON, MISTAKE, PEEK};
use crate::puzzle::settings::Settings;
use crate::puzzle::testing::{self, generated, random_position};
use crate::puzzle::tutor::{self, follow};
use crate::puzzle::{Difficulty, Formats, Rng, Rules, Speech, Tutor};

/// Each row is a region.
fn stripes(size: usize, quota: usize) -> Puzzle {
    let rows: Vec<usize> = (0..size * size).map(|cell| cell / size).collect();
    Puzzle::new(size, &rows, &[]).unwrap().with_cats(quota, &[]).unwrap()
}

fn solutions(map: &Map, cats: CellSet, limit: usize) -> Vec<CellSet> {
    counter::solutions(map, cats, map.board(), limit, &mut Budget::unlimited()).found
}

fn request(size: usize, grade: Difficulty) -> PuzzleRequest {
    PuzzleRequest { mode: Some("two".into()), ..PuzzleRequest::new(&size.to_string(), grade) }
}

fn samples() -> impl Iterator<Item = (Difficulty, Puzzle)> {
    let all_grades =
        [9, 10].into_iter().flat_map(|size| Difficulty::ALL.map(|grade| (size, grade)));
    (all_grades.chain([(11, Difficulty::Medium), (12, Difficulty::Easy)]))
        .map(|(size, grade)| (grade, generated::<Cats>(&request(size, grade), "sample")))
}

/// A board that has a solution. Neighbouring cats share a region, and each cell joins a near one.
fn planted(size: usize, quota: usize, rng: &mut Rng) -> Puzzle {
    let blank = stripes(size, quota).map;
    let solution = std::iter::repeat_with(|| (0..3).map(|_| rng.below(size * size)).collect())
        .find_map(|cats| solutions(&blank, cats, 1).pop())
        .unwrap();
    let mut cats: Vec<_> = solution.iter().map(|cat| blank.cell(cat)).collect();
    cats.sort_by_key(|cat| {
        (cat.row / 3, if cat.row / 3 % 2 == 0 { cat.col } else { size - cat.col })
    });
    let mut region_of = |cell| {
        let cell = blank.cell(cell);
        let distance =
            |at: usize| cats[at].row.abs_diff(cell.row) + cats[at].col.abs_diff(cell.col);
        (0..cats.len()).min_by_key(|&at| distance(at) * (3 + rng.below(4))).unwrap() / quota
    };
    let regions: Vec<usize> = (0..size * size).map(&mut region_of).collect();
    Puzzle::new(size, &regions, &[]).unwrap().with_cats(quota, &[]).unwrap()
}

#[test]
fn the_counter_agrees_with_known_counts_and_with_the_rules() {
    for (size, quota, count) in [(8, 2, 2), (9, 2, 664), (12, 3, 2)] {
        assert_eq!(solutions(&stripes(size, quota).map, CellSet::EMPTY, 1000).len(), count);
    }
    let (all, mut rng) =
        (solutions(&stripes(9, 2).map, CellSet::EMPTY, 1000), Rng::from_text("count"));
    for _ in 0..20 {
        let puzzle = planted(9, 2, &mut rng);
        let solving =
            all.iter().filter(|&&cats| Cats::is_solved(&puzzle, &with_cats(&puzzle, cats)));
        let found = solutions(&puzzle.map, CellSet::EMPTY, 1000);
        assert_eq!(solving.clone().count(), found.len());
        assert!(solving.into_iter().all(|cats| found.contains(cats)));
    }
}

#[test]
fn no_use_of_any_technique_loses_a_solution() {
    let (mut rng, mut used) = (Rng::from_text("sound"), BTreeSet::new());
    for (size, quota) in [[(9, 2); 12].as_slice(), &[(10, 2); 8], &[(13, 3); 3]].concat() {
        let map = planted(size, quota, &mut rng).map;
        let mut state: State<'_> = State::new(&map, CellSet::EMPTY, map.board());
        while !state.is_solved() {
            let allows = |cats, allowed| {
                !counter::solutions(&map, cats, allowed, 1, &mut Budget::unlimited())
                    .found
                    .is_empty()
            };
            let budget = &mut Budget::unlimited();
            let mut steps = Vec::from_iter(state.step(Method::BELOW_TRIAL, budget));
            let is_stuck = steps.is_empty();
            if rng.chance(1, 4) {
                let uses = |method| (state.table().uses)(&state, method, budget);
                steps.extend(multi::METHODS.into_iter().flat_map(uses));
            }
            if is_stuck && state.free.len() < 45 {
                steps.extend(multi::trial::every(&state, 3, budget));
            }
            for step in &steps {
                let is_sound = match step.finding {
                    Finding::Cats(cats) => {
                        cats.iter().all(|cat| !allows(state.cats, state.free - CellSet::of(cat)))
                    }
                    Finding::Crosses(cells) => {
                        cells.iter().all(|cell| !allows(state.cats | CellSet::of(cell), state.free))
                    }
                    Finding::DeadEnd => false,
                };
                assert!(is_sound, "{step:?} in {map:?}");
                used.insert(step.why.method());
            }
            match steps.first() {
                Some(step) => state.apply(&step.finding),
                None => {
                    let solution =
                        counter::solutions(&map, state.cats, state.free, 1, budget).found[0];
                    state.place(rng.pick(&(solution - state.cats).iter().collect::<Vec<_>>()));
                }
            }
        }
    }
    assert_eq!(Vec::from_iter(used), [&multi::METHODS[..], &[Method::Trial]].concat());
}

#[test]
fn generated_boards_keep_every_promise() {
    for (grade, puzzle) in samples() {
        let (study, map, json) = (Cats::study(&puzzle), &puzzle.map, Cats::to_json(&puzzle));
        assert!(study.solutions.count().is_unique(), "{json}");
        assert_eq!(
            (study.grade, map.quota, puzzle.broken_regions().count()),
            (Some(grade), 2, 0),
            "{json}"
        );
        assert!(study.steps.iter().filter(|step| step.slug == "trial").count() <= 2, "{json}");
        let smallest = if grade == Difficulty::Easy { 3 } else { 4 };
        for region in map.units().only(Kind::Region).iter() {
            assert!((smallest..=map.area() / 4).contains(&map.cells(region).len()), "{json}");
        }
        testing::assert_round_trips::<Cats>(&puzzle);
    }
}

#[test]
fn a_request_that_cannot_be_met_is_refused_at_once() {
    let error = |request| generation::recipe::<Cats>(&request).err().unwrap().message;
    for size in [8, 13] {
        assert!(error(request(size, Difficulty::Easy)).contains("from 9 to 12"));
    }
    let three = PuzzleRequest { mode: Some("three".into()), ..PuzzleRequest::default() };
    assert!(error(three).contains("one or two"));
}

#[test]
fn from_any_position_hints_are_short_agree_with_the_solution_and_finish() {
    let mut rng = Rng::from_text("hints");
    for (round, (_, puzzle)) in samples().enumerate() {
        let mut settings = Settings::default();
        settings.set(&AUTO_X, ["on", "on", "off"][round % 3]);
        let (study, mut marks) =
            (Cats::study(&puzzle), random_position::<Cats>(&puzzle, rng.below(9), &mut rng));
        for (before, hint) in follow::<Cats>(&puzzle, &study, marks.clone(), &settings) {
            assert_ne!(hint.technique, &PEEK);
            assert!(hint.reason.split_whitespace().count() <= LONGEST_REASON, "{hint:?}");
            for change in &hint.changes {
                let has_cat = study.solutions.found[0].contains(change.slot.0);
                let is_sound = match Mark::of(change.to) {
                    Mark::Empty => {
                        hint.technique == &MISTAKE
                            && (Mark::of(before[change.slot]) == Mark::Cat) != has_cat
                    }
                    to => (to == Mark::Cat) == has_cat,
                };
                assert!(is_sound, "{hint:?}\n{}", Cats::drawing(&puzzle, &before));
            }
            marks.apply(&hint.changes);
        }
        assert!(Cats::is_solved(&puzzle, &marks));
    }
}

#[test]
fn the_deeper_techniques_spare_most_expert_boards_a_trial() {
    let needs_a_trial = |seed: &usize| {
        let puzzle = generated::<Cats>(&request(9, Difficulty::Expert), &seed.to_string());
        Cats::study(&puzzle).steps.contains(&Method::Trial.technique())
    };
    assert!((0..12).filter(needs_a_trial).count() <= 2);
}

#[test]
fn a_trial_is_drilled_with_one_cat_and_with_two() {
    let stored = drills::stored("cats", "trial");
    let two = stored.iter().filter(|drill| board(&drill.code).quota() == 2).count();
    assert!(two >= 10 && stored.len() - two >= 10, "{two} of {}", stored.len());
}

#[test]
fn hints_finish_a_board_of_three_that_has_several_solutions() {
    let puzzle = planted(13, 3, &mut Rng::from_text("three"));
    testing::assert_hints_finish::<Cats>(&puzzle, &Cats::start(&puzzle), &Settings::default());
}

#[test]
fn auto_x_and_conflicts_wait_until_a_unit_is_full() {
    let (puzzle, settings) = (stripes(9, 2), Settings::default());
    let seen = |line| Seen::new(&puzzle, &typed(&puzzle, line), &settings);
    assert_eq!([seen("a1").auto_crosses.len(), seen("a1 i1").auto_crosses.len()], [3, 11]);
    assert_eq!(
        ["a1 i1", "a1 e1 i1", "a1 b2 i1"].map(|line| seen(line).in_conflict.len()),
        [0, 3, 2]
    );
    let said = |before, after| {
        let (before, after) = (typed(&puzzle, before), typed(&puzzle, after));
        (
            Cats::describe(&puzzle, &before, &after, &settings),
            Cats::mistakes(&puzzle, &before, &after),
        )
    };
    let (placed, mistakes) = said("a1", "a1 a3");
    assert!(
        placed.starts_with("Cat placed at A3. Row 3, 1 of 2. Column A, 2 of 2. ") && mistakes == 0,
        "{placed}"
    );
    let conflict = "Cat placed at A5. Conflicts with A1 (too many in the column) and A3 (too many in the column).";
    assert_eq!(said("a1 a3", "a1 a3 a5"), (conflict.to_owned(), 1));
    assert_eq!(Cats::progress(&puzzle, &typed(&puzzle, "a1 a3"), &settings), "2 of 18 cats.");
}

#[test]
fn why_not_names_the_broken_rule_or_the_dead_end() {
    let puzzle = board(super::multi_formats::NINE);
    let study = Cats::study(&puzzle);
    let solution = study.solutions.found[0];
    let first_row = with_cats(&puzzle, solution.iter().take(2).collect());
    let why_not =
        |marks, cell| tutor::why_not::<Cats>(&puzzle, &study, marks, Mark::Cat.at(cell)).unwrap();
    let faults: Vec<String> = (0..9).map(|cell| why_not(&first_row, cell).fault).collect();
    for fault in ["touches the cat at", "is one too many for", "is not ruled out"] {
        assert!(faults.iter().any(|said| said.starts_with(fault)), "{faults:?}");
    }
    let start = Cats::start(&puzzle);
    let wrong = (puzzle.map.board() - solution).iter().map(|cell| why_not(&start, cell));
    let explained =
        wrong.filter(|why| why.chain.last().is_some_and(|end| end.ends_with("dead end."))).count();
    assert!(explained >= 55, "{explained} of 63");
}

#[test]
fn each_level_has_one_solution_and_needs_the_technique_of_its_chapter() {
    let (mut chapter, mut levels) = ("", 0);
    for line in include_str!("../../../../content/cats/levels.txt").lines() {
        if let Some((slug, _)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            chapter = slug;
        } else if line.starts_with('2') {
            let study = Cats::study(&board(line));
            let hardest = study.steps.iter().filter_map(|step| Method::of(step)).max().unwrap();
            assert!(study.solutions.count().is_unique() && study.grade.is_some(), "{line}");
            assert_eq!(hardest.technique().slug, chapter, "{line}");
            levels += 1;
        }
    }
    assert!(levels >= 20, "{levels}");
}
