//! The sizes and grades on offer. The boards themselves are grown in `region_grower`.

mod region_grower;

use super::Cats;
use super::model::Puzzle;
use crate::puzzle::budget::stop_if_cancelled;
use crate::puzzle::order::{Choice, Field, Order, OrderError, numbers_in};
use crate::puzzle::{Difficulty, Generator, Rng};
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

    fn recipe(order: &Order) -> Result<Recipe, OrderError> {
        match numbers_in(order.size.as_deref().unwrap_or("8"))[..] {
            [size @ SMALLEST..=LARGEST, ref height @ ..]
                if height.is_empty() || height == [size] =>
            {
                Ok(Recipe { size, grade: order.difficulty })
            }
            _ => {
                let message = format!("The size must be a number from {SMALLEST} to {LARGEST}.");
                Err(OrderError::new(Field::Size, message))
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

    fn first_order() -> Order {
        Order::new("7", Difficulty::Medium)
    }

    fn daily_order(weekday: usize, _week: usize) -> Order {
        let size = ["7", "8", "8", "8", "8", "9", "9"][weekday];
        Order::new(size, Difficulty::of_weekday(weekday))
    }
}
