//! The list of games. A new game is registered here and nowhere else.

use crate::templates::boards::Draw;

/// Something to be done for each game in turn.
pub trait Visitor {
    fn visit<G: Draw>(&mut self);
}

pub fn each_game(visitor: &mut impl Visitor) {
    visitor.visit::<crate::games::cats::Cats>();
    visitor.visit::<crate::games::network::Network>();
    visitor.visit::<crate::games::dogbunny::Dogbunny>();
}
