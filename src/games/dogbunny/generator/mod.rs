//! Simulated annealing over maps without crossings, scored on all the measures together.

mod backward;
mod daily;

use super::Dogbunny;
use super::model::places::CATALOGUE;
use super::model::{Kind, Path, Place, Puzzle, layout, plan};
use super::solver::grade::{Thresholds, grade};
use super::solver::graph::Graph;
use super::solver::measures::{Survey, WALKS};
use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};
use crate::puzzle::budget::stop_if_cancelled;
use crate::puzzle::generation::{Day, Field, Menu, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Generator, Rng};

const SMALLEST: usize = 5;
const SMALLEST_HARD: usize = 7;
const LARGEST: usize = 10;
const SPARE_PATHS: usize = 2;
const MOST_CONDITIONAL_PATHS: usize = 5;

/// The number of dogs and each animal's goal, with the easiest and the hardest grade that has them.
const CASTS: [(usize, &[Place], Difficulty, Difficulty); 9] = [
    (1, &[0, 1, 1], Easy, Expert),
    (2, &[0, 0, 1], Easy, Expert),
    (1, &[0, 1, 2], Easy, Expert),
    (2, &[0, 1, 2], Easy, Expert),
    (1, &[0, 0, 0], Easy, Hard),
    (2, &[0, 0, 0], Easy, Hard),
    (1, &[0, 1], Easy, Easy),
    (2, &[0, 0, 1, 1], Medium, Hard),
    (1, &[0, 1, 1, 1], Medium, Hard),
];

const FRESH_STARTS: usize = 800;
const STRETCHES: usize = 800;
const CANDIDATES: usize = 1500;
/// The heat is this much, and a share of the penalty so far: a map that is nearly fit changes least.
const LEAST_HEAT: f64 = 0.02;
const HEAT_SHARE: f64 = 0.04;
/// The penalty for each idle path or place, and for each move too many in the walk home.
const IDLE: f64 = 0.04;
const LONGEST_WALK_HOME: usize = 6;
/// A map that is too short misses other measures too, so it is dropped early at this many times
/// its miss.
const LENGTH_WEIGHT: f64 = 1.6;
const QUICK_WALKS: usize = 11;

#[derive(Clone)]
pub struct Recipe {
    places: usize,
    grade: Option<Difficulty>,
}

impl Generator for Dogbunny {
    const MENU: Menu = Menu {
        sizes: &[
            Choice::new("5", "5 places"),
            Choice::new("6", "6 places"),
            Choice::new("7", "7 places"),
            Choice::new("8", "8 places"),
            Choice::new("9", "9 places"),
            Choice::new("10", "10 places"),
        ],
        modes: &[],
        custom_size: None,
        has_designs: false,
        first: ("6", Easy),
    };

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        let [places @ SMALLEST..=LARGEST] = numbers_in(request.size.as_deref().unwrap_or("8"))[..]
        else {
            let message =
                format!("The size must be a number of places from {SMALLEST} to {LARGEST}.");
            return Err(RequestError::new(Field::Size, message));
        };
        if places < SMALLEST_HARD && request.difficulty >= Some(Hard) {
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
        (0..FRESH_STARTS).find_map(|_| anneal(plain_map(recipe.places, grade, rng)?, grade, rng))
    }

    fn size_and_mode(puzzle: &Puzzle) -> (String, Option<&'static str>) {
        (puzzle.names.len().to_string(), None)
    }

    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest {
        let grade = Difficulty::of_day(weekday, week + 1);
        let monday = if grade == Easy { "6" } else { "7" };
        PuzzleRequest::new([monday, "7", "7", "8", "8", "8", "9"][weekday], grade)
    }

    fn daily_candidate(day: &Day<Self>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
        daily::candidate(day, rng)
    }
}

/// One of the grade's casts, on two-way paths with no conditions.
fn plain_map(places: usize, grade: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let odds = CASTS.map(|(.., easiest, hardest)| (easiest..=hardest).contains(&grade).into());
    let (dogs, goal, ..) = CASTS[rng.weighted(&odds)?];
    let (treats, others) = CATALOGUE.split_at(Kind::ALL.len());
    let mut names: Vec<&str> = others.iter().map(|&(name, _)| name).collect();
    rng.shuffle(&mut names);
    // The bone and the carrot are on the map only as the goals of their own kinds.
    if goal[0] != goal[dogs] {
        (names[usize::from(goal[0])], names[usize::from(goal[dogs])]) = (treats[0].0, treats[1].0);
    }
    let mut puzzle = Puzzle {
        names: names[..places].iter().map(|&name| name.to_owned()).collect(),
        spots: layout::scatter(places, rng).into(),
        paths: Vec::new(),
        dogs,
        start: goal.iter().map(|_| rng.below(places) as Place).collect(),
        goal: goal.to_vec(),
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
    match rng.below(22) {
        0 => next.start[rng.below(puzzle.start.len())] = any_place(puzzle, rng),
        1 | 2 => move_goal(&mut next, rng.pick(&puzzle.goal), any_place(puzzle, rng)),
        3 | 4 => path = new_path(&next, rng)?,
        5 | 6 => {
            let Path { a, b, .. } = new_path(&next, rng)?;
            (path.a, path.b) = (a, b);
        }
        7..=10 => {
            path.two_way = !path.two_way && rng.chance(2, 3);
            if rng.chance(1, 2) {
                (path.a, path.b) = (path.b, path.a);
            }
        }
        11 => path = path.without(path.conditions().nth(rng.below(2))?),
        choice => {
            if choice < 20 {
                path = path.conditions().fold(path, Path::without);
            }
            let set = if rng.chance(2, 3) { &mut path.somebody_at } else { &mut path.nobody_at };
            set.0 |= 1 << any_place(puzzle, rng);
        }
    }
    next.paths.push(path);
    next.paths.sort_by_key(|path| (path.a, path.b));
    let is_sound = path.conditions().count() <= 2
        && path.somebody_at.0 & path.nobody_at.0 == 0
        && !path.conditions().any(|condition| path.touches(condition.place))
        && next.paths.iter().filter(|path| path.is_conditional()).count() <= MOST_CONDITIONAL_PATHS;
    let is_changed = path != old || next.start != puzzle.start || next.goal != puzzle.goal;
    (is_sound && is_changed).then_some(next)
}

/// Exchanges the names of two places, and any goals that are there.
fn move_goal(puzzle: &mut Puzzle, one: Place, other: Place) {
    let swapped = |place| match place {
        _ if place == one => other,
        _ if place == other => one,
        _ => place,
    };
    puzzle.names = puzzle.places().map(|place| puzzle.name(swapped(place)).to_owned()).collect();
    puzzle.goal.iter_mut().for_each(|place| *place = swapped(*place));
}

/// The puzzle with a start that is as far from the goal as the grade wants, or as the map allows.
/// `None` if its length alone would cost more than `limit`, as that of most candidates does.
fn with_far_start(
    mut puzzle: Puzzle,
    wanted: Difficulty,
    limit: f64,
    rng: &mut Rng,
) -> Option<Puzzle> {
    let (thresholds, winnable) = (Thresholds::of(wanted), backward::winnable(&puzzle));
    let (least, most) = thresholds.shortest.clone().into_inner();
    let least = least.min(winnable.last()?.1);
    if least == 0 || LENGTH_WEIGHT * thresholds.length_miss(least) > limit {
        return None;
    }
    if !backward::shortest(&puzzle, &winnable).is_some_and(|moves| (least..=most).contains(&moves))
    {
        let first = winnable.partition_point(|&(_, moves)| moves < least);
        let end = winnable.partition_point(|&(_, moves)| moves <= most);
        puzzle.start = rng.pick(&winnable[first..end]).0[..puzzle.goal.len()].to_vec();
    }
    Some(puzzle)
}

/// 0 for a puzzle that has the grade's measures, a short walk home and no idle path or place.
/// `None` if it is over `limit` or cannot be won.
fn penalty(puzzle: &Puzzle, wanted: Difficulty, limit: f64) -> Option<f64> {
    let within = |penalty: f64| (penalty <= limit).then_some(penalty);
    let graph = Graph::of(puzzle);
    let survey = Survey::new(puzzle, &graph)?;
    let miss = within(Thresholds::of(wanted).miss(&survey.measures()))?;
    let (paths, places) = survey.idle_parts();
    let idle = paths.len() + places.len() + survey.walk_home().saturating_sub(LONGEST_WALK_HOME);
    within(miss + IDLE * idle as f64)
}

/// One pass is enough: a condition that is needed stays needed when others go.
fn without_idle_conditions(puzzle: &Puzzle) -> Puzzle {
    let length = |puzzle: &Puzzle| backward::shortest(puzzle, &backward::winnable(puzzle));
    let (mut puzzle, shortest) = (puzzle.clone(), length(puzzle));
    for index in 0..puzzle.paths.len() {
        for condition in puzzle.paths[index].conditions() {
            let path = puzzle.paths[index];
            puzzle.paths[index] = path.without(condition);
            if length(&puzzle) != shortest {
                puzzle.paths[index] = path;
            }
        }
    }
    puzzle
}

/// Whether a puzzle fills the order, and is drawn with no overlap. The tests run from cheap to costly.
fn is_fit(puzzle: &Puzzle, wanted: Difficulty) -> bool {
    if penalty(puzzle, wanted, 0.0).is_none() || !plan::is_clear(puzzle, std::iter::empty()) {
        return false;
    }
    let (least, graph) = (Thresholds::of(wanted).wander, Graph::of(puzzle));
    let has_the_grade = |survey: Survey| {
        let wander = |walks| Some(survey.wander(walks)).filter(|&wander| wander >= least);
        let wander = wander(QUICK_WALKS).and_then(|_| wander(WALKS));
        wander.is_some_and(|wander| grade(&survey.measures(), wander) == wanted)
    };
    let positions = graph.positions.iter().map(|position| &position[..puzzle.start.len()]);
    Survey::new(puzzle, &graph).is_some_and(has_the_grade) && plan::is_clear(puzzle, positions)
}

/// Roughly an exponential variable, made without `ln`, whose last digit differs between machines.
fn slack(rng: &mut Rng) -> f64 {
    let halvings = (0..20).take_while(|_| rng.chance(1, 2)).count();
    (halvings as f64 + rng.below(100) as f64 / 100.0) * std::f64::consts::LN_2
}

/// Changes a plain map until it is long enough, by the quick search alone.
fn stretched(mut puzzle: Puzzle, wanted: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let (mut furthest, positions) = (0, backward::winnable(&puzzle).len());
    for _ in 0..STRETCHES {
        let Some(candidate) = varied(&puzzle, rng) else { continue };
        let winnable = backward::winnable(&candidate);
        // Length alone would shrink the map to a corridor.
        if winnable.last()?.1 >= furthest && 3 * winnable.len() >= positions {
            (puzzle, furthest) = (candidate, winnable.last()?.1);
        }
        if furthest >= *Thresholds::of(wanted).shortest.start() {
            break;
        }
    }
    with_far_start(puzzle, wanted, f64::MAX, rng)
}

fn anneal(plain: Puzzle, wanted: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let mut puzzle = stretched(plain, wanted, rng)?;
    let mut current = penalty(&puzzle, wanted, f64::MAX)?;
    for _ in 0..CANDIDATES {
        stop_if_cancelled();
        let limit = current + (LEAST_HEAT + HEAT_SHARE * current) * slack(rng);
        let candidate =
            varied(&puzzle, rng).and_then(|map| with_far_start(map, wanted, limit, rng));
        let Some(candidate) = candidate else { continue };
        let Some(penalty) = penalty(&candidate, wanted, limit) else { continue };
        (puzzle, current) = (candidate, penalty);
        if current == 0.0 {
            let lean = without_idle_conditions(&puzzle);
            if is_fit(&lean, wanted) {
                return Some(lean);
            }
        }
    }
    None
}
