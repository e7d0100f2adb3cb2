//! Candidates for the calendar. Tuesdays and Thursdays have pictures, Sundays two cats per row,
//! and the other days patterns.

use std::cmp::Reverse;
use std::collections::HashSet;

use chrono::{Datelike, NaiveDate, Weekday};

use super::patterns::PATTERNS;
use super::pictures::{PICTURES, Picture};
use super::{Design, Recipe};
use crate::games::cats::Cats;
use crate::games::cats::model::Puzzle;
use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::Kind;
use crate::games::cats::solver::deduction::{DEDUCTION_BUDGET, Method, deduce};
use crate::puzzle::budget::Budget;
use crate::puzzle::generation::Day;
use crate::puzzle::{Difficulty, Generator, Rng, short_hash};

/// For each grade, the fewest steps that a daily has besides placing a cat in a last free cell.
pub const FEWEST_STEPS: [usize; 4] = [3, 5, 7, 9];
/// How often a day's own picture is tried before another design may stand in.
const TRIES_FOR_A_SEASON: usize = 300;

pub fn candidate(day: &Day<Cats>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
    let &Recipe { size, quota, .. } = day.recipe;
    let fewest = FEWEST_STEPS[day.grade as usize];
    let scored = |puzzle: Puzzle, rank: usize| {
        let steps = real_steps(&puzzle);
        let merit = (2 * steps.min(2 * fewest) + tidiness(&puzzle)) as i64;
        let misfit = 30 * rank + 6 * puzzle.size().abs_diff(size);
        (steps >= fewest).then_some((puzzle, merit - misfit as i64))
    };
    if quota > 1 {
        return scored(Cats::generate(day.recipe, rng)?, 0);
    }
    let own = seasonal(day.date).map(Design::Picture);
    let own =
        own.into_iter().flat_map(|design| std::iter::repeat_n((0, design), TRIES_FOR_A_SEASON));
    let first_rank = if seasonal(day.date).is_some() { 100 } else { 0 };
    own.chain((first_rank..).zip(designs(day))).find_map(|(rank, design)| {
        let size = match design {
            Design::Pattern(_) => size,
            Design::Picture(_) => rng.pick(&design.sizes().collect::<Vec<_>>()),
        };
        scored(design.puzzle(size, day.grade, rng)?, rank)
    })
}

/// The picture that belongs to a date. Sunday's comes a day early.
pub fn seasonal(date: NaiveDate) -> Option<&'static Picture> {
    let of = |date: NaiveDate| {
        let date = date.to_string();
        PICTURES.iter().find(|picture| picture.days.iter().any(|day| date.ends_with(day)))
    };
    of(date).or_else(|| date.succ_opt().filter(|next| next.weekday() == Weekday::Sun).and_then(of))
}

/// The designs that a day may have, the longest unseen first.
fn designs(day: &Day<Cats>) -> Vec<Design> {
    let mut designs: Vec<Design> = match day.date.weekday() {
        // A hard picture needs large cuts, which blur it.
        Weekday::Tue | Weekday::Thu if day.grade < Difficulty::Hard => {
            PICTURES.iter().filter(|it| it.days.is_empty()).map(Design::Picture).collect()
        }
        _ => Design::patterns(),
    };
    designs.retain(|it| matches!(it, Design::Picture(_)) || it.sizes().contains(&day.recipe.size));
    let titles = || day.earlier.iter().filter_map(|puzzle| puzzle.title.as_deref());
    let lately: Vec<&str> = titles().rev().take(2).map(family).collect();
    designs.retain(|design| !lately.contains(&family(design.title())));
    designs.sort_by_cached_key(|design| {
        let last_seen =
            day.earlier.iter().rposition(|it| it.title.as_deref() == Some(design.title()));
        (last_seen, short_hash(design.title()))
    });
    designs
}

/// A picture is a family of its own.
pub fn family(title: &str) -> &str {
    PATTERNS.iter().find(|pattern| pattern.title == title).map_or(title, |pattern| pattern.family)
}

pub fn real_steps(Puzzle { map, .. }: &Puzzle) -> usize {
    let mut budget = Budget::new(DEDUCTION_BUDGET);
    let outcome = deduce(map, CellSet::EMPTY, map.board(), &|_| Method::Trial, &mut budget);
    outcome.methods.len() - outcome.count(Method::LastCell)
}

/// How well a board shows its design: by regions with a symmetry of their own, by borders that match
/// under a mirror or a half turn, and in a picture by large flat areas.
fn tidiness(puzzle: &Puzzle) -> usize {
    let map = &puzzle.map;
    let place = |cell: usize| (2 * (cell / map.size) as isize, 2 * (cell % map.size) as isize);
    let regions = map.units().only(Kind::Region).iter().map(|unit| map.cells(unit));
    let mut regions: Vec<Vec<_>> = regions.map(|cells| cells.iter().map(place).collect()).collect();
    regions.sort_by_key(|cells| Reverse(cells.len()));
    let is_symmetric = |cells: &&Vec<_>| cells.len() >= 5 && matched(cells, cells) == cells.len();
    let symmetric = regions.iter().filter(is_symmetric).count();
    let sides = (0..map.area()).flat_map(|a| map.beside(a).map(move |b| (a, b)));
    let middles: Vec<_> = (sides.filter(|&(a, b)| map.region_of(a) < map.region_of(b)))
        .map(|(a, b)| ((place(a).0 + place(b).0) / 2, (place(a).1 + place(b).1) / 2))
        .collect();
    let share = 100 * matched(&middles, &[place(0), place(map.area() - 1)]) / middles.len();
    let is_picture = PICTURES.iter().any(|it| puzzle.title.as_deref() == Some(it.title));
    let flat =
        if is_picture { regions[0].len() + 3 * regions[1].len() + regions[2].len() } else { 0 };
    [0, 2, 5, 28][symmetric.min(3)] + share.min(80) / 2 + 100 * flat / map.area()
}

/// The most `points` that fall on others under a mirror or a half turn of the box round `bounds`.
fn matched(points: &[(isize, isize)], bounds: &[(isize, isize)]) -> usize {
    let middle = |of: fn(&(isize, isize)) -> isize| {
        (bounds.iter().map(of).min().unwrap_or(0) + bounds.iter().map(of).max().unwrap_or(0)) / 2
    };
    let centre = (middle(|point| point.0), middle(|point| point.1));
    let points: HashSet<_> = points.iter().map(|(y, x)| (y - centre.0, x - centre.1)).collect();
    let images = |&(y, x): &(isize, isize)| [(y, -x), (-y, x), (-y, -x), (x, y), (-x, -y)];
    let count = |nth: usize| points.iter().filter(|it| points.contains(&images(it)[nth])).count();
    (0..5).map(count).max().unwrap_or(0)
}
