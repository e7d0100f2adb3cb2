//! The sizes and grades on offer. The boards themselves are grown in `region_grower`, or with two
//! cats in each unit, in `border_mover`.

mod border_mover;
mod region_grower;

use std::ops::RangeInclusive;

use super::Cats;
use super::model::Puzzle;
use super::model::cell_set::CellSet;
use crate::puzzle::budget::stop_if_cancelled;
use crate::puzzle::generation::{Field, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Difficulty, Generator, Rng};
use region_grower::RegionGrower;

const SMALLEST: usize = 5;
const LARGEST: usize = 14;
/// With two in each row, an 8×8 has just two ways to seat its cats, whatever its regions.
const TWO_PER_ROW_SIZES: RangeInclusive<usize> = 9..=12;
const FRESH_STARTS: usize = 2000;

#[derive(Clone)]
pub struct Recipe {
    size: usize,
    quota: usize,
    grade: Option<Difficulty>,
}

impl Generator for Cats {
    const SIZES: &[Choice] = &[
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
    ];
    const MODES: &[Choice] =
        &[Choice::new("one", "One per row"), Choice::new("two", "Two per row (9×9 to 12×12)")];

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
                Ok(Recipe { size, quota, grade: request.difficulty })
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
                1 => RegionGrower::new(recipe.size, grade, rng).grow(rng),
                _ => Puzzle::of_map(&border_mover::board(recipe.size, grade, rng)?, CellSet::EMPTY)
                    .ok(),
            }
        })
    }

    fn first_request() -> PuzzleRequest {
        PuzzleRequest {
            mode: Some("one".to_owned()),
            ..PuzzleRequest::new("7", Difficulty::Medium)
        }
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
}
