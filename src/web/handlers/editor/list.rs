//! A player's works, with pictures.

use maud::Markup;

use crate::store::Work;
use crate::templates::editors::works::WorkCard;
use crate::web::handlers::dyn_game::DynGame;
use crate::web::state::visitor::Visitor;

/// Each picture costs a query and some kilobytes, so older works go without.
const MOST_PICTURES: usize = 24;

/// `game_of` finds a game by its slug.
pub async fn cards<'a>(
    visitor: &Visitor,
    works: Vec<Work>,
    game_of: impl Fn(&str) -> Option<&'a dyn DynGame>,
) -> Vec<WorkCard> {
    let mut cards = Vec::new();
    for work in works {
        let mut picture: Option<Markup> = None;
        if let Some(game) = game_of(&work.game).filter(|_| cards.len() < MOST_PICTURES) {
            let stored = visitor.site.store.draft(&work).await;
            picture = stored.ok().and_then(|(_, stored)| game.draft_thumbnail(&stored));
        }
        cards.push(WorkCard { work, picture });
    }
    cards
}
