//! Properties of the whole game.

mod carrying;
mod citing;
mod playing;
mod reading;
mod stories;

use super::Logic;
use super::model::clue::{Clue, Kind};
use super::model::item::{ByItem, Fact, Item, Matching, Size};
use super::model::position::{Mark, marked, marking};
use super::model::{Category, ClueSetup, Puzzle, Setup};
use super::solver::counter;
use super::solver::deduction::{Deduction, Grid, Inference, Solver};
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::{self, PuzzleRequest};
use crate::puzzle::hint::{MISTAKE, PEEK};
use crate::puzzle::settings::{EASIEST_STEP, Settings};
use crate::puzzle::{Difficulty, Generator, Rng, Rules, Tutor, testing, tutor};

/// A puzzle from lines such as `house: 1 2 3` and clues such as `offset chef dog 1; at_end cat`.
pub fn written(categories: &[&str], clues: &str) -> Puzzle {
    let owned = |words: &str| words.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let categories = categories.iter().map(|line| {
        let (name, items) = line.split_once(':').unwrap();
        Category { name: name.to_owned(), items: owned(items) }
    });
    let clues = clues.split_terminator(';').map(|clue| {
        let mut items = owned(clue);
        let name = items.remove(0);
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name).unwrap();
        let n = kind.takes_n().then(|| items.pop().unwrap().parse().unwrap());
        ClueSetup { kind, items, n, text: None }
    });
    let (categories, clues) = (categories.collect(), clues.collect());
    Puzzle::new(&Setup { categories, clues, story: String::new() }).unwrap()
}

pub fn street(clues: &str) -> Puzzle {
    written(&["house: 1 2 3 4", "job: artist chef doctor pilot", "pet: cat dog fish parrot"], clues)
}

pub fn item(puzzle: &Puzzle, label: &str) -> Item {
    puzzle.size().all().iter().find(|&item| puzzle.label(item) == label).expect(label)
}

fn count(size: Size, clues: &[Clue]) -> usize {
    let count = counter::count(size, clues, 1000, &mut Budget::new(u64::MAX)).count;
    assert!(count.finished);
    count.found
}

/// Puzzles of several sizes in every grade.
fn samples() -> impl Iterator<Item = (Difficulty, Puzzle)> {
    ["3x3", "3x4", "3x6", "4x4", "4x5", "5x3"].into_iter().flat_map(|size| {
        Difficulty::ALL.map(|grade| {
            (grade, testing::generated::<Logic>(&PuzzleRequest::new(size, grade), size))
        })
    })
}

/// Any clue at all, true or not, sensible or not.
fn wild_clue(size: Size, rng: &mut Rng) -> Clue {
    let mut items: Vec<Item> = size.all().iter().collect();
    rng.shuffle(&mut items);
    let kind = rng.pick(&Kind::ALL);
    let arity = kind.arity().unwrap_or(2 + rng.below(size.items - 1));
    Clue::new(kind, &items[..arity], 1 + rng.below(2) as u8).unwrap()
}

/// Every matching of three categories, by plain enumeration.
fn every_matching(rows: usize) -> Vec<Matching> {
    let digits =
        |number: usize| (0..rows as u32).map(move |at| (number / rows.pow(at) % rows) as u8);
    let orders: Vec<Vec<u8>> = (0..rows.pow(rows as u32))
        .map(|number| digits(number).collect::<Vec<u8>>())
        .filter(|order| (0..rows as u8).all(|rank| order.contains(&rank)))
        .collect();
    let matching = |second: &[u8], third: &[u8]| {
        ByItem::from_fn(|item| match item.category() {
            1 | 2 if item.index() < rows => [second, third][item.category() - 1][item.index()],
            _ => item.index() as u8,
        })
    };
    orders.iter().flat_map(|second| orders.iter().map(|third| matching(second, third))).collect()
}

#[test]
fn on_wild_clues_the_counter_is_exact_and_hints_hold_in_every_solution() {
    let (blank, matchings, mut rng) = (street(""), every_matching(4), Rng::from_text("wild"));
    let (size, mut unique) = (blank.size(), 0);
    for _ in 0..400 {
        let mut clues: Vec<Clue> = vec![wild_clue(size, &mut rng)];
        let seed = rng.pick(&matchings);
        let more = (0..rng.below(30)).map(|_| wild_clue(size, &mut rng));
        clues.extend(more.filter(|clue| clue.holds(&seed, 4)));
        let solutions: Vec<&Matching> =
            matchings.iter().filter(|m| clues.iter().all(|clue| clue.holds(m, 4))).collect();
        assert_eq!(count(size, &clues), solutions.len(), "{clues:?}");
        let puzzle = Puzzle::new(&Setup::of(blank.categories().to_vec(), &clues)).unwrap();
        let study = Logic::study(&puzzle);
        assert!(study.grade.is_none() || solutions.len() == 1, "{clues:?}");
        unique += usize::from(solutions.len() == 1);
        let steps = tutor::walkthrough::<Logic>(&puzzle, &study);
        assert_eq!(steps.is_empty(), solutions.is_empty());
        for (marks, hint) in steps.iter().take_while(|(_, hint)| hint.technique != &PEEK) {
            let after = marks.after(&hint.changes);
            let is_sure =
                |(_, fact): (_, Fact)| solutions.iter().all(|solution| fact.fits(solution));
            assert!(marked(size, &after).all(is_sure), "{hint:?}");
        }
    }
    assert!(unique > 10, "{unique}");
}

#[test]
fn generated_puzzles_are_unique_graded_mixed_and_have_no_spare_clue() {
    for (grade, puzzle) in samples() {
        let (size, study) = (puzzle.size(), Logic::study(&puzzle));
        assert_eq!((count(size, puzzle.clues()), study.grade), (1, Some(grade)));
        let has = |kind: &Kind| puzzle.clues().iter().any(|clue| clue.kind() == *kind);
        assert!(Kind::ALL.into_iter().filter(has).count() >= 3);
        for index in 0..puzzle.clues().len() {
            let mut rest = puzzle.clues().to_vec();
            rest.remove(index);
            let grade_without =
                || Solver::new(&rest, &mut Budget::new(u64::MAX)).path(size).grade();
            assert!(count(size, &rest) > 1 || grade_without().is_none_or(|other| other > grade));
        }
        assert_eq!(Logic::analyse(&puzzle, &study).warnings, [""; 0]);
        let mut easiest = Logic::teaching_settings();
        easiest.set(&EASIEST_STEP, "on");
        let hints = tutor::follow::<Logic>(&puzzle, &study, Logic::start(&puzzle), &easiest);
        assert_eq!(hints.map(|(_, hint)| hint.technique).collect::<Vec<_>>(), study.steps);
        testing::assert_round_trips::<Logic>(&puzzle);
    }
}

#[test]
fn hints_are_sound_from_any_position() {
    let mut rng = Rng::from_text("positions");
    for (_, puzzle) in samples() {
        let (size, study, settings) = (puzzle.size(), Logic::study(&puzzle), Settings::default());
        let answer = study.examples[0];
        for scribbles in [3, 15, 60] {
            let marks = testing::random_position::<Logic>(&puzzle, scribbles, &mut rng);
            for (before, hint) in tutor::follow::<Logic>(&puzzle, &study, marks.clone(), &settings)
            {
                let wrong =
                    |marks| marked(size, marks).filter(|(_, fact)| !fact.fits(&answer)).count();
                let after = before.after(&hint.changes);
                assert_eq!(hint.technique == &MISTAKE, wrong(&before) > 0);
                assert_eq!(wrong(&after), wrong(&before).saturating_sub(1), "{hint:?}");
                assert_ne!(hint.technique, &PEEK);
            }
            testing::assert_hints_finish::<Logic>(&puzzle, &marks, &settings);
        }
    }
}

/// A step's stated premises, with its clue, must be known already and must be enough on their own.
#[test]
fn every_step_follows_from_the_marks_it_names() {
    let as_clue = |Fact { subject: a, object: b, together }| match together {
        true => Clue::Same(a, b),
        false => Clue::AllDifferent(vec![a, b]),
    };
    for (_, puzzle) in samples() {
        let size = puzzle.size();
        let take = |grid: &mut Grid, step: &Inference| {
            for &fact in &step.facts {
                let premises = step.why.premises(fact, size);
                assert!(premises.iter().all(|&premise| grid.knows(premise)), "{step:?}");
                let clue = step.why.clue().map(|clue| puzzle.clues()[clue].clone());
                let denial = premises.into_iter().chain([fact.opposite()]).map(as_clue).chain(clue);
                assert_eq!(count(size, &denial.collect::<Vec<_>>()), 0, "{step:?}");
            }
        };
        let mut grid = Grid::blank(size);
        for deduction in Solver::new(puzzle.clues(), &mut Budget::new(u64::MAX)).path(size).steps {
            match &deduction {
                Deduction::Inference(step, _) => take(&mut grid, step),
                Deduction::Trial(trial) => {
                    let mut supposing = grid.clone();
                    supposing.mark(trial.supposed);
                    for step in &trial.chain {
                        take(&mut supposing, step);
                        step.facts.iter().for_each(|&fact| supposing.mark(fact));
                    }
                    take(
                        &mut supposing,
                        &Inference { why: trial.clash.why, facts: vec![trial.clash.fact] },
                    );
                    assert!(supposing.knows(trial.clash.fact.opposite()));
                }
            }
            deduction.facts().into_iter().for_each(|fact| grid.mark(fact));
        }
    }
}

#[test]
fn with_several_solutions_hints_follow_the_players_choice_and_say_so() {
    let puzzle = street("same chef dog");
    let (study, settings) = (Logic::study(&puzzle), Settings::default());
    for house in ["1", "2", "3", "4"] {
        let choice = Fact::yes(item(&puzzle, "chef"), item(&puzzle, house));
        let marks = Logic::start(&puzzle).after(marking(puzzle.size(), choice).as_slice());
        let hints: Vec<_> =
            tutor::follow::<Logic>(&puzzle, &study, marks.clone(), &settings).collect();
        assert!(
            hints.iter().all(|(_, hint)| hint
                .changes
                .iter()
                .all(|change| Mark::of(change.to) != Mark::Blank))
        );
        assert!(hints.iter().any(|(_, hint)| hint.reason.contains("more than one solution")));
        testing::assert_hints_finish::<Logic>(&puzzle, &marks, &settings);
    }
}

#[test]
fn a_search_that_runs_out_of_budget_says_so() {
    let size = Size { categories: 7, items: 7 };
    assert!(!counter::count(size, &[], 1000, &mut Budget::new(5000)).count.finished);
    assert_eq!(count(size, &[]), 1000);
}

#[test]
fn sizes_outside_the_range_are_refused_and_dailies_stay_small() {
    for size in ["2x4", "7x3", "4x7", "4", "x", "4x4x4"] {
        let error =
            generation::recipe::<Logic>(&PuzzleRequest::new(size, Difficulty::Easy)).unwrap_err();
        assert!(error.message.contains("3x3 to 6x6"), "{size}");
    }
    for weekday in 0..7 {
        let size = testing::generated::<Logic>(&Logic::daily_request(weekday, 0), "daily").size();
        assert!(size.categories <= 4 && size.items <= 5);
    }
}

#[test]
fn damage_never_causes_a_panic() {
    let puzzle =
        testing::generated::<Logic>(&PuzzleRequest::new("4x4", Difficulty::Hard), "damage");
    testing::assert_survives_bad_input::<Logic>(&puzzle, 400);
}
