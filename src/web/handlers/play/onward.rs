//! The board that follows one, for the solved panel and for a typed “next puzzle”.

use crate::paths::{self, BoardId, Tab};
use crate::play::Attempt;
use crate::puzzle::command::Onward;
use crate::web::handlers::order_form;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Visitor;

/// The error says why there is none.
pub fn next_board(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    attempt: &Attempt,
    onward: Onward,
) -> Result<String, &'static str> {
    match (onward, &board.id) {
        (Onward::Level | Onward::Puzzle, &BoardId::Level(number))
            if game.levels.level(number + 1).is_some() =>
        {
            Ok(paths::level(game.slug, number + 1))
        }
        (Onward::Level, BoardId::Level(_)) => {
            Err("This is the last level. Type “next puzzle” for a new one.")
        }
        (Onward::Level, _) => Ok(paths::tab(game.slug, Tab::Play)),
        (Onward::Puzzle, _) => Ok(next_puzzle(visitor, board, attempt)),
        (Onward::Drill, _) => match board.technique() {
            Some(technique) => Ok(paths::drills(game.slug, technique.slug)),
            None => {
                Err("This board is no drill. Each technique has drills on its page, under Tips.")
            }
        },
    }
}

/// After a puzzle at its own address, another like it: an order that came in a link is in no cookie.
pub fn next_puzzle(visitor: &Visitor, board: &Board, attempt: &Attempt) -> String {
    let grade = attempt.rating.or_else(|| board.rating()).and_then(|rating| rating.grade);
    let order = (grade.filter(|_| matches!(board.id, BoardId::Code(_))))
        .and_then(|grade| order_form::order_like(board.puzzle(), grade))
        .filter(|order| *order != visitor.prefs.last_order(board.game));
    match order.as_ref().and_then(order_form::parameters) {
        Some(asked) => paths::query_with(&paths::fresh_puzzle(board.game.slug), asked),
        None => paths::fresh_puzzle(board.game.slug),
    }
}
