//! A request for a new puzzle, as the command line and the unlimited page both make it.

use chrono::NaiveDate;

use super::{Choice, Difficulty, Rng, Rules};

/// What can be asked of a game's generator.
pub struct Menu {
    /// Each as `--size` takes it.
    pub sizes: &'static [Choice],
    /// The first is the usual one. A game with one way to play has none.
    pub modes: &'static [Choice],
    /// Help text for a size field that the player types in, where the game has one.
    pub custom_size: Option<&'static str>,
    /// Whether it can make patterns and pictures.
    pub has_designs: bool,
    /// The size and grade that a newcomer gets on the unlimited page.
    pub first: (&'static str, Difficulty),
}

impl Menu {
    /// What a newcomer gets, with every field that the game uses filled in.
    pub fn first_request(&self) -> PuzzleRequest {
        let mode = self.modes.first().map(|mode| mode.value.to_owned());
        PuzzleRequest { mode, ..PuzzleRequest::new(self.first.0, self.first.1) }
    }
}

/// New puzzles. One seed gives one result, so budgets count steps and never seconds.
pub trait Generator: Rules {
    const MENU: Menu;

    /// A request that has been checked and can be met.
    type Recipe: Clone + Send + Sync + 'static;

    fn recipe(request: &PuzzleRequest) -> Result<Self::Recipe, RequestError>;

    /// `None` if the budget ran out, which a recipe must make vanishingly rare.
    fn generate(recipe: &Self::Recipe, rng: &mut Rng) -> Option<Self::Puzzle>;

    /// The size and mode that ask for another puzzle like this one. There may be no such recipe.
    fn size_and_mode(puzzle: &Self::Puzzle) -> (String, Option<&'static str>);

    /// The daily of a weekday (Monday is 0) in a week counted from the first daily's.
    fn daily_request(weekday: usize, week: usize) -> PuzzleRequest;

    /// One candidate for a day of the calendar, with its score: the highest gets the day. `None` if
    /// this try gave nothing fit, such as a puzzle with too few steps for its grade.
    fn daily_candidate(day: &Day<Self>, rng: &mut Rng) -> Option<(Self::Puzzle, i64)> {
        Some((Self::generate(day.recipe, rng)?, 0))
    }
}

/// A day of the calendar whose puzzle is being chosen.
pub struct Day<'a, G: Generator> {
    pub date: NaiveDate,
    /// The grade that `daily_request` asks for, which a candidate must have.
    pub grade: Difficulty,
    /// The recipe of that request.
    pub recipe: &'a G::Recipe,
    /// The puzzles of all earlier days. Yesterday's is the last.
    pub earlier: &'a [G::Puzzle],
}

/// With no difficulty any grade will do; with no size or mode the game picks its usual one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PuzzleRequest {
    pub size: Option<String>,
    pub difficulty: Option<Difficulty>,
    pub mode: Option<String>,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Look {
    #[default]
    Plain,
    /// A pattern or a picture.
    Designed,
    /// One of those where the game, the size and the mode allow it, and otherwise plain.
    DesignedIfPossible,
}

impl PuzzleRequest {
    pub fn new(size: &str, difficulty: Difficulty) -> Self {
        Self { size: Some(size.to_owned()), difficulty: Some(difficulty), ..Self::default() }
    }

    /// The request as Unlimited and worksheets deal it.
    pub fn for_play(&self) -> Self {
        Self { look: Look::DesignedIfPossible, ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Size,
    Difficulty,
    Mode,
}

/// Why no puzzle can meet a request, and what to ask for instead.
#[derive(Debug)]
pub struct RequestError {
    pub field: Field,
    pub message: String,
}

impl RequestError {
    pub fn new(field: Field, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }
}

/// The numbers in a size, such as `7`, `13x11` or `13 by 11`. Empty if it is none.
pub fn numbers_in(size: &str) -> Vec<usize> {
    let size = size.to_lowercase().replace("by", "x");
    let numbers = size.split(['x', '×', '*']).map(|number| number.trim().parse().ok());
    numbers.collect::<Option<_>>().unwrap_or_default()
}

/// Checks a request, first for what holds in every game.
pub fn recipe<G: Generator>(request: &PuzzleRequest) -> Result<G::Recipe, RequestError> {
    if G::MENU.modes.is_empty() && request.mode.is_some() {
        return Err(RequestError::new(Field::Mode, format!("{} has no modes.", G::NAME)));
    }
    if !G::MENU.has_designs && request.look == Look::Designed {
        return Err(RequestError::new(
            Field::Mode,
            format!("{} has only the plain look.", G::NAME),
        ));
    }
    G::recipe(request)
}

/// The puzzle of a seed. A generator that runs out of budget gets a few fresh starts.
pub fn generate<G: Generator>(recipe: &G::Recipe, seed: &str) -> Result<G::Puzzle, String> {
    let mut rng = Rng::from_text(&format!("{}/{seed}", G::SLUG));
    (0..4)
        .find_map(|_| G::generate(recipe, &mut rng))
        .ok_or_else(|| "No such puzzle turned up in the time allowed. Try again.".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_however_it_is_written() {
        for size in ["13x11", " 13 X 11 ", "13×11", "13*11", "13 by 11"] {
            assert_eq!(numbers_in(size), [13, 11], "{size}");
        }
        assert!(["", "x", "7x", "-7", "seven"].iter().all(|size| numbers_in(size).is_empty()));
    }
}
