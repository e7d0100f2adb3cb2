//! The sizes, grades and looks on offer. Plain boards are grown in `region_grower`, or with two cats
//! in each unit, in `border_mover`. Patterns and pictures become puzzles in `designer`.

mod border_mover;
mod canvas;
mod daily;
mod designer;
mod patterns;
mod pictures;
mod region_grower;
mod shades;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::Cats;
use super::model::Puzzle;
use super::model::cell_set::CellSet;
use super::model::geometry::Map;
use super::solver::deduction::{DEDUCTION_BUDGET, Method, Outcome, deduce};
use crate::puzzle::budget::{Budget, stop_if_cancelled};
use crate::puzzle::generation::{Day, Field, Look, Menu, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Difficulty, Generator, Rng};
use patterns::{PATTERNS, Pattern};
use pictures::{PICTURES, Picture};
use region_grower::RegionGrower;

const SMALLEST: usize = 5;
const LARGEST: usize = 14;
/// With two in each row, an 8×8 has just two ways to seat its cats, whatever its regions.
const TWO_PER_ROW_SIZES: RangeInclusive<usize> = 9..=12;
const DESIGNED_SIZES: RangeInclusive<usize> = canvas::NARROWEST..=canvas::WIDEST;
const FRESH_STARTS: usize = 2000;
/// With fewer, the designs that come most easily would crowd out the others.
const TRIES_FOR_A_DESIGN: usize = 3;
/// More trials than this make a board with one cat in each unit tedious.
const MOST_TRIALS: usize = 2;

#[derive(Clone)]
pub struct Recipe {
    size: usize,
    quota: usize,
    grade: Option<Difficulty>,
    is_designed: bool,
}

#[derive(Clone, Copy)]
enum Design {
    Pattern(&'static Pattern),
    Picture(&'static Picture),
}

impl Design {
    /// One in twelve is a picture.
    fn random(size: usize, rng: &mut Rng) -> Self {
        let designs = if rng.chance(1, 12) { Self::pictures() } else { Self::patterns() };
        let fitting: Vec<_> = designs.into_iter().filter(|it| it.sizes().contains(&size)).collect();
        rng.pick(&fitting)
    }

    fn patterns() -> Vec<Self> {
        PATTERNS.iter().map(Self::Pattern).collect()
    }

    fn pictures() -> Vec<Self> {
        PICTURES.iter().map(Self::Picture).collect()
    }

    fn sizes(self) -> RangeInclusive<usize> {
        match self {
            Self::Pattern(pattern) => pattern.sizes.clone(),
            Self::Picture(picture) => picture.sizes(),
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Pattern(pattern) => pattern.title,
            Self::Picture(picture) => picture.title,
        }
    }

    /// `None` if this try found no puzzle.
    fn puzzle(self, size: usize, grade: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
        match self {
            Self::Pattern(pattern) => pattern.puzzle(size, grade, rng),
            Self::Picture(picture) => picture.puzzle(size, grade, rng),
        }
    }
}

impl Generator for Cats {
    const MENU: Menu = Menu {
        sizes: &[
            Choice::new("5", "5×5"),
            Choice::new("6", "6×6"),
            Choice::new("7", "7×7"),
            Choice::new("8", "8×8"),
            Choice::new("9", "9×9"),
            Choice::new("10", "10×10"),
            Choice::new("11", "11×11"),
            Choice::new("12", "12×12"),
            Choice::new("13", "13×13"),
            Choice::new("14", "14×14"),
        ],
        modes: &[
            Choice::new("one", "One per row"),
            Choice::new("two", "Two per row (9×9 to 12×12)"),
        ],
        custom_size: None,
        has_designs: true,
        first: ("7", Difficulty::Medium),
    };

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        let (quota, sizes, usual_size) = match request.mode.as_deref().unwrap_or("one") {
            "one" | "1" => (1, SMALLEST..=LARGEST, "8"),
            "two" | "2" => (2, TWO_PER_ROW_SIZES, "10"),
            _ => return Err(RequestError::new(Field::Mode, "The mode must be one or two.")),
        };
        match numbers_in(request.size.as_deref().unwrap_or(usual_size))[..] {
            [size, ref height @ ..]
                if sizes.contains(&size) && (height.is_empty() || height == [size]) =>
            {
                let has_designs = quota == 1 && DESIGNED_SIZES.contains(&size);
                if request.look == Look::Designed && !has_designs {
                    let (smallest, largest) = DESIGNED_SIZES.into_inner();
                    let message = format!(
                        "A designed board has one cat per row, and a size from {smallest} to {largest}."
                    );
                    return Err(RequestError::new(Field::Size, message));
                }
                let is_designed = has_designs && request.look != Look::Plain;
                Ok(Recipe { size, quota, grade: request.difficulty, is_designed })
            }
            _ => {
                let opening = if quota == 1 { "The" } else { "With two cats per row, the" };
                let (smallest, largest) = sizes.into_inner();
                let message =
                    format!("{opening} size must be a number from {smallest} to {largest}.");
                Err(RequestError::new(Field::Size, message))
            }
        }
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let grade = recipe.grade.unwrap_or_else(|| rng.pick(&Difficulty::ALL[..3]));
        (0..FRESH_STARTS).find_map(|_| {
            stop_if_cancelled();
            match recipe.quota {
                1 if recipe.is_designed => {
                    let design = Design::random(recipe.size, rng);
                    (0..TRIES_FOR_A_DESIGN).find_map(|_| design.puzzle(recipe.size, grade, rng))
                }
                1 => RegionGrower::new(recipe.size, grade, rng).grow(rng),
                _ => Puzzle::of_map(&border_mover::board(recipe.size, grade, rng)?, CellSet::EMPTY)
                    .ok(),
            }
        })
    }

    fn size_and_mode(puzzle: &Puzzle) -> (String, Option<&'static str>) {
        (puzzle.size().to_string(), Some(if puzzle.quota() == 1 { "one" } else { "two" }))
    }

    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest {
        let size = ["7", "8", "8", "9", "9", "10", "9"][weekday];
        PuzzleRequest {
            mode: Some(if weekday == 6 { "two" } else { "one" }.to_owned()),
            ..PuzzleRequest::new(size, Difficulty::of_day(weekday, week))
        }
    }

    fn daily_candidate(day: &Day<Self>, rng: &mut Rng) -> Option<(Puzzle, i64)> {
        daily::candidate(day, rng)
    }
}

/// Deduces on a board with one cat in each unit, for as long as the steps stay within `grade`.
fn deduce_within(map: &Map, allowed: CellSet, grade: Difficulty) -> Outcome {
    let ceiling = |so_far: &Outcome| match grade {
        Difficulty::Easy => Method::Confined,
        Difficulty::Medium if so_far.count(Method::Group) > 0 => Method::Squeeze,
        Difficulty::Medium | Difficulty::Hard => Method::Group,
        Difficulty::Expert if so_far.count(Method::Trial) < MOST_TRIALS => Method::Trial,
        Difficulty::Expert => Method::BELOW_TRIAL,
    };
    deduce(map, CellSet::EMPTY, allowed, &ceiling, &mut Budget::new(DEDUCTION_BUDGET))
}
