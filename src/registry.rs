//! The list of games. A new game is registered here and nowhere else.

use crate::templates::editors::Editor;

/// Something to be done for each game in turn.
pub trait Visitor {
    fn visit<G: Editor>(&mut self);
}

pub fn each_game(visitor: &mut impl Visitor) {
    visitor.visit::<crate::games::cats::Cats>();
    visitor.visit::<crate::games::network::Network>();
    visitor.visit::<crate::games::logic::Logic>();
    visitor.visit::<crate::games::dogbunny::Dogbunny>();
}
