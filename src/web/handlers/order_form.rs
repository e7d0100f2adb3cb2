//! The form that asks for a new puzzle.

use crate::puzzle::generation::{self, Field, RequestError};
use crate::templates::boards::Draw;
use crate::templates::play::OrderForm;
use crate::web::http::form::Fields;
use crate::web::state::prefs::Prefs;

/// The order in a form or a query; what it leaves out is as last time.
pub fn read_order<G: Draw>(fields: &Fields, prefs: &Prefs) -> OrderForm {
    let mut order = prefs.last_order::<G>();
    let given = |key| {
        let text = fields.get(key)?.to_lowercase().replace('×', "x").replace(' ', "");
        Some(text).filter(|text| !text.is_empty())
    };
    order.size = given("custom").or(given("size")).or(order.size);
    order.mode = given("mode").or(order.mode);
    let error = match given("difficulty").map(|grade| grade.parse()).transpose() {
        Ok(grade) => {
            order.difficulty = grade.or(order.difficulty);
            generation::recipe::<G>(&order).err()
        }
        Err(message) => Some(RequestError::new(Field::Difficulty, message)),
    };
    OrderForm { order, error }
}
