//! The list of games. A new game is registered here and nowhere else.

use crate::templates::editors::Editor;

/// Something to be done for each game in turn.
pub trait ForEachGame {
    fn run<G: Editor>(&mut self);
}

pub fn each_game(task: &mut impl ForEachGame) {
    task.run::<crate::games::cats::Cats>();
    task.run::<crate::games::network::Network>();
    task.run::<crate::games::logic::Logic>();
    task.run::<crate::games::dogbunny::Dogbunny>();
}
