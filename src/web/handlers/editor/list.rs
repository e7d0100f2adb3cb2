//! A player's works, with pictures.

use maud::Markup;

use crate::play::draft_history::DraftHistory;
use crate::store::Work;
use crate::templates::editors::works::WorkCard;
use crate::web::state::site::game_info;
use crate::web::state::visitor::Visitor;

/// Each picture costs a query and some kilobytes, so older works go without.
const MOST_PICTURES: usize = 24;

pub async fn cards(visitor: &Visitor, works: Vec<Work>) -> Vec<WorkCard> {
    let mut cards = Vec::new();
    for work in works {
        let mut picture: Option<Markup> = None;
        if let Some(game) = game_info(&work.game).filter(|_| cards.len() < MOST_PICTURES) {
            let stored = visitor.site.store.draft(&work).await.ok();
            let history =
                stored.and_then(|(_, it)| DraftHistory::from_stored(&it, |it| game.rewritten(it)));
            picture = history.and_then(|history| game.draft_picture(history.draft()));
        }
        cards.push(WorkCard { work, picture });
    }
    cards
}
