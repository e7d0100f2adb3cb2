//! The list of games. A new game is registered here and nowhere else.

use crate::puzzle::Game;

/// Something to be done for each game in turn.
pub trait Visitor {
    fn visit<G: Game>(&mut self);
}

pub fn each_game(visitor: &mut impl Visitor) {
    visitor.visit::<crate::games::cats::Cats>();
}
