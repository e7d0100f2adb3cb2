//! The sizes and grades on offer. The boards themselves are grown in `region_grower`.

mod region_grower;

use super::Cats;
use super::model::Puzzle;
use crate::puzzle::budget::stop_if_cancelled;
use crate::puzzle::generation::{Field, PuzzleRequest, RequestError, numbers_in};
use crate::puzzle::{Choice, Difficulty, Generator, Rng};
use region_grower::RegionGrower;

const SMALLEST: usize = 5;
const LARGEST: usize = 14;
const FRESH_STARTS: usize = 2000;

#[derive(Clone)]
pub struct Recipe {
    size: usize,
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

    type Recipe = Recipe;

    fn recipe(request: &PuzzleRequest) -> Result<Recipe, RequestError> {
        match numbers_in(request.size.as_deref().unwrap_or("8"))[..] {
            [size @ SMALLEST..=LARGEST, ref height @ ..]
                if height.is_empty() || height == [size] =>
            {
                Ok(Recipe { size, grade: request.difficulty })
            }
            _ => {
                let message = format!("The size must be a number from {SMALLEST} to {LARGEST}.");
                Err(RequestError::new(Field::Size, message))
            }
        }
    }

    fn generate(recipe: &Recipe, rng: &mut Rng) -> Option<Puzzle> {
        let grade = recipe.grade.unwrap_or_else(|| rng.pick(&Difficulty::ALL[..3]));
        (0..FRESH_STARTS).find_map(|_| {
            stop_if_cancelled();
            RegionGrower::new(recipe.size, grade, rng).grow(rng)
        })
    }

    fn first_request() -> PuzzleRequest {
        PuzzleRequest::new("7", Difficulty::Medium)
    }

    fn daily_request(weekday: usize, _week: usize) -> PuzzleRequest {
        let size = ["7", "8", "8", "8", "8", "9", "9"][weekday];
        PuzzleRequest::new(size, Difficulty::of_weekday(weekday))
    }
}
