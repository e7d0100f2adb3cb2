//! Simulated annealing over maps without crossings, scored on all the measures together.

use super::Dogbunny;
use super::model::places::CATALOGUE;
use super::model::{Path, Place, Puzzle, layout};
use super::solver::grade::{Thresholds, grade};
use super::solver::graph::Graph;
use super::solver::measures::{Survey, WALKS};
use crate::puzzle::budget::stop_if_cancelled;
use crate::puzzle::generation::{Field, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Difficulty, Generator, Rng};

const SMALLEST: usize = 5;
const SMALLEST_HARD: usize = 7;
const LARGEST: usize = 10;
const BONE: Place = 0;
const CARROT: Place = 1;
const SPARE_PATHS: usize = 2;
const MOST_CONDITIONAL_PATHS: usize = 5;

const FRESH_STARTS: usize = 300;
const CANDIDATES: usize = 4000;
const HEAT: f64 = 0.07;
/// The penalty for each idle path, place or condition.
const IDLE: f64 = 0.08;
/// The costly tests wait until the other penalties are this low, and till then count as `UNTESTED`.
const CLOSE: f64 = 0.05;
const UNTESTED: f64 = 0.1;
const WANDER_WEIGHT: f64 = 0.3;
const QUICK_WALKS: usize = 11;

#[derive(Clone)]
pub struct Recipe {
    places: usize,
    grade: Option<Difficulty>,
}

impl Generator for Dogbunny {
    const SIZES: &[Choice] = &[
        Choice::new("5", "5 places"),
        Choice::new("6", "6 places"),
        Choice::new("7", "7 places"),
        Choice::new("8", "8 places"),
        Choice::new("9", "9 places"),
        Choice::new("10", "10 places"),
    ];

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        let [places @ SMALLEST..=LARGEST] = numbers_in(request.size.as_deref().unwrap_or("8"))[..]
        else {
            let message =
                format!("The size must be a number of places from {SMALLEST} to {LARGEST}.");
            return Err(RequestError::new(Field::Size, message));
        };
        if places < SMALLEST_HARD && request.difficulty >= Some(Difficulty::Hard) {
            let message = format!(
                "With {places} places a puzzle can be easy or medium. \
                 Hard and expert need {SMALLEST_HARD} to {LARGEST} places."
            );
            return Err(RequestError::new(Field::Difficulty, message));
        }
        Ok(Recipe { places, grade: request.difficulty })
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let grades = if recipe.places < SMALLEST_HARD { 2 } else { 3 };
        let grade = recipe.grade.unwrap_or_else(|| rng.pick(&Difficulty::ALL[..grades]));
        (0..FRESH_STARTS).find_map(|_| anneal(plain_map(recipe.places, rng)?, grade, rng))
    }

    fn first_request() -> PuzzleRequest {
        PuzzleRequest::new("6", Difficulty::Easy)
    }

    fn size_and_mode(puzzle: &Puzzle) -> (String, Option<&'static str>) {
        (puzzle.names.len().to_string(), None)
    }

    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest {
        let size = ["6", "7", "7", "8", "7", "8", "8"][weekday];
        PuzzleRequest::new(size, Difficulty::of_day(weekday, week + 1))
    }
}

/// One dog and two bunnies, on two-way paths with no conditions.
fn plain_map(places: usize, rng: &mut Rng) -> Option<Puzzle> {
    let mut names: Vec<&str> = CATALOGUE.iter().map(|&(name, _)| name).collect();
    rng.shuffle(&mut names[2..]);
    let mut puzzle = Puzzle {
        names: names[..places].iter().map(|&name| name.to_owned()).collect(),
        spots: layout::scatter(places, rng).into(),
        paths: Vec::new(),
        dogs: 1,
        start: (0..3).map(|_| rng.below(places) as Place).collect(),
        goal: vec![BONE, CARROT, CARROT],
    };
    for _ in 0..places + SPARE_PATHS {
        puzzle.paths.push(new_path(&puzzle, rng)?);
    }
    Some(puzzle)
}

fn any_place(puzzle: &Puzzle, rng: &mut Rng) -> Place {
    rng.below(puzzle.names.len()) as Place
}

/// A plain path that the map has room for.
fn new_path(puzzle: &Puzzle, rng: &mut Rng) -> Option<Path> {
    let mut tries = (0..200).map(|_| Path::plain(any_place(puzzle, rng), any_place(puzzle, rng)));
    tries.find(|path| {
        path.a != path.b
            && !layout::is_blocked(&puzzle.spots, path)
            && !puzzle.paths.iter().any(|other| layout::clash(&puzzle.spots, path, other))
    })
}

/// The puzzle with one small change, unless that change breaks a rule of the generator's.
fn varied(puzzle: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    let mut next = puzzle.clone();
    let old = next.paths.swap_remove(rng.below(puzzle.paths.len()));
    let mut path = old;
    match rng.below(10) {
        0 | 1 => next.start[rng.below(puzzle.start.len())] = any_place(puzzle, rng),
        2 => path = new_path(&next, rng)?,
        3 => {
            let Path { a, b, .. } = new_path(&next, rng)?;
            (path.a, path.b) = (a, b);
        }
        4 | 5 => {
            path.two_way = !path.two_way && rng.chance(2, 3);
            if rng.chance(1, 2) {
                (path.a, path.b) = (path.b, path.a);
            }
        }
        6 => path = path.without(path.conditions().nth(rng.below(2))?),
        choice => {
            if choice < 9 {
                path = path.conditions().fold(path, Path::without);
            }
            let set = if rng.chance(2, 3) { &mut path.somebody_at } else { &mut path.nobody_at };
            set.0 |= 1 << any_place(puzzle, rng);
        }
    }
    next.paths.push(path);
    let is_sound = path.conditions().count() <= 2
        && path.somebody_at.0 & path.nobody_at.0 == 0
        && !path.conditions().any(|condition| path.touches(condition.place))
        && next.paths.iter().filter(|path| path.is_conditional()).count() <= MOST_CONDITIONAL_PATHS;
    (is_sound && (path != old || next.start != puzzle.start)).then_some(next)
}

/// 0 for a puzzle that fills the order. `None` if it is over `limit` or cannot be won: the tests
/// run from cheap to costly, and most candidates fail the first.
fn penalty(puzzle: &Puzzle, wanted: Difficulty, limit: f64) -> Option<f64> {
    let within = |penalty: f64| (penalty <= limit).then_some(penalty);
    let (thresholds, graph) = (Thresholds::of(wanted), Graph::of(puzzle));
    within(thresholds.length_miss(graph.shortest()?))?;
    let survey = Survey::new(puzzle, &graph)?;
    let measures = survey.measures();
    // Branching counts double: it is the first thing that a long solution costs.
    let mut penalty = within(thresholds.miss(&measures) + thresholds.branching_miss(&measures))?;
    let (paths, places) = survey.idle_parts();
    penalty = within(penalty + IDLE * (paths.len() + places.len()) as f64)?;
    if penalty > CLOSE {
        return within(penalty + UNTESTED);
    }
    for _ in survey.idle_conditions() {
        penalty = within(penalty + IDLE)?;
    }
    let wander_penalty = |wander| WANDER_WEIGHT * thresholds.wander_miss(wander);
    penalty = within(penalty + wander_penalty(survey.wander(QUICK_WALKS)))?;
    if penalty > 0.0 {
        return Some(penalty);
    }
    let wander = survey.wander(WALKS);
    within(wander_penalty(wander) + if grade(&measures, wander) > wanted { IDLE } else { 0.0 })
}

/// Roughly an exponential variable, made without `ln`, whose last digit differs between machines.
fn slack(rng: &mut Rng) -> f64 {
    let halvings = (0..20).take_while(|_| rng.chance(1, 2)).count();
    (halvings as f64 + rng.below(100) as f64 / 100.0) * std::f64::consts::LN_2
}

fn anneal(mut puzzle: Puzzle, wanted: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let mut current = penalty(&puzzle, wanted, f64::MAX)?;
    for tried in 0..CANDIDATES {
        stop_if_cancelled();
        let Some(candidate) = varied(&puzzle, rng) else { continue };
        let heat = HEAT * (1.0 - 0.5 * tried as f64 / CANDIDATES as f64);
        if let Some(penalty) = penalty(&candidate, wanted, current + heat * slack(rng)) {
            (puzzle, current) = (candidate, penalty);
        }
        if current == 0.0 {
            puzzle.paths.sort_by_key(|path| (path.a, path.b));
            return Some(puzzle);
        }
    }
    None
}
