//! The form that asks for a new puzzle.

use crate::puzzle::generation::{Field, PuzzleRequest, RequestError};
use crate::puzzle::{Choice, Difficulty};
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::order_form::OrderForm;
use crate::web::http::form::Fields;
use crate::web::state::prefs::Prefs;

/// The order in a form or a query; what it leaves out is as last time, if that fits the rest.
pub fn read_order(game: &GameInfo, fields: &Fields, prefs: &Prefs) -> OrderForm {
    let last = prefs.last_order(game);
    let mut order = last.clone();
    let given = |key| {
        // Spaces go only from around an x, so that "2 5" is not read as 25.
        let text = fields.get(key)?.to_lowercase();
        let text = text.split(['x', '×']).map(str::trim).collect::<Vec<_>>().join("x");
        Some(text).filter(|text| !text.is_empty())
    };
    // A size that was in the box already gives way to a preset that has been chosen since.
    let newly_typed = given("custom").filter(|size| Some(size) != given("custom-was").as_ref());
    order.size = newly_typed.or(given("size")).or(given("custom")).or(order.size);
    order.mode = given("mode").or(order.mode);
    let has_size = given("size").or(given("custom")).is_some();
    let fits = |order: &PuzzleRequest| game.check_request(order).is_ok();
    // A form always sends a size. One that is as last time gives way to a newly chosen mode.
    let is_left = order.size == last.size && order.mode != last.mode;
    let has_size = has_size && !is_left;
    if !fits(&order) && has_size != given("mode").is_some() {
        let with_size =
            |size: &Choice| PuzzleRequest { size: Some(size.value.into()), ..order.clone() };
        let other = match has_size {
            true => Some(PuzzleRequest { mode: game.menu.first_request().mode, ..order.clone() }),
            false => game.menu.sizes.iter().map(with_size).find(fits),
        };
        order = other.filter(fits).unwrap_or(order);
    }
    let error = match given("difficulty").map(|grade| grade.parse()).transpose() {
        Ok(grade) => {
            order.difficulty = grade.or(order.difficulty);
            game.check_request(&order).err()
        }
        Err(message) => Some(RequestError::new(Field::Difficulty, message)),
    };
    OrderForm { order, error }
}

/// The order for another puzzle like this one, if that can be made.
pub fn order_like(puzzle: &dyn AnyPuzzle, grade: Difficulty) -> Option<PuzzleRequest> {
    let (size, mode) = puzzle.size_and_mode();
    let order = PuzzleRequest { mode: mode.map(str::to_owned), ..PuzzleRequest::new(&size, grade) };
    puzzle.game().check_request(&order).is_ok().then_some(order)
}

/// The parameters that `read_order` reads as this order.
pub fn parameters(PuzzleRequest { size, difficulty, mode, .. }: &PuzzleRequest) -> Option<String> {
    let fields = [
        ("size", size.as_deref()),
        ("difficulty", difficulty.map(|grade| grade.name())),
        ("mode", mode.as_deref()),
    ];
    serde_urlencoded::to_string(fields).ok()
}
