//! A request for a new puzzle, as the command line and the unlimited page both make it.

use super::{Difficulty, Generator, Rng};

/// One entry of a menu.
#[derive(Debug)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

impl Choice {
    pub const fn new(value: &'static str, label: &'static str) -> Self {
        Self { value, label }
    }
}

/// With no difficulty any grade will do; with no size or mode the game picks its usual one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    pub size: Option<String>,
    pub difficulty: Option<Difficulty>,
    pub mode: Option<String>,
}

impl Order {
    pub fn new(size: &str, difficulty: Difficulty) -> Self {
        Self { size: Some(size.to_owned()), difficulty: Some(difficulty), mode: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Size,
    Difficulty,
    Mode,
}

/// Why an order cannot be filled, naming those that can.
#[derive(Debug)]
pub struct OrderError {
    pub field: Field,
    pub message: String,
}

impl OrderError {
    pub fn new(field: Field, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }
}

/// Checks an order, first for what holds in every game.
pub fn recipe<G: Generator>(order: &Order) -> Result<G::Recipe, OrderError> {
    if G::MODES.is_empty() && order.mode.is_some() {
        return Err(OrderError::new(Field::Mode, format!("{} has no modes.", G::NAME)));
    }
    G::recipe(order)
}

/// The puzzle of a seed. A generator that runs out of budget gets a few fresh starts.
pub fn fill<G: Generator>(recipe: &G::Recipe, seed: &str) -> Result<G::Puzzle, String> {
    let mut rng = Rng::from_text(&format!("{}/{seed}", G::SLUG));
    (0..4)
        .find_map(|_| G::generate(recipe, &mut rng))
        .ok_or_else(|| "No such puzzle turned up in the time allowed. Try again.".to_owned())
}
