//! Starting a draft: blank, pasted, copied or generated.

use std::sync::Arc;

use axum::extract::State;

use crate::paths;
use crate::play::draft_history::DraftHistory;
use crate::templates::editors::Editor;
use crate::templates::focus::Focus;
use crate::templates::pages::editor::StartPage;
use crate::web::handlers::order_form::read_order;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::draft_of;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;

/// Drafts and published puzzles together.
const MOST_WORKS: usize = 200;

async fn start_page<G: Editor>(
    visitor: &Visitor,
    form: &Fields,
    error: Option<&str>,
) -> PageResult {
    let mut works = match visitor.known_player().await {
        Some(player) => visitor.or_default(visitor.site.store.works_of(player).await),
        None => Vec::new(),
    };
    works.retain(|work| work.game == G::SLUG);
    let order = read_order::<G>(form, &visitor.prefs);
    let start = StartPage {
        works: &works,
        copy: visitor.query.get("copy"),
        pasted: form.get("puzzle"),
        order,
        error,
    };
    Ok(page(start.render::<G>(&visitor.context())))
}

pub async fn start<G: Editor>(visitor: Visitor) -> PageResult {
    start_page::<G>(&visitor, &Fields::default(), None).await
}

pub async fn create<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    visitor: Visitor,
    form: Fields,
) -> PageResult {
    match begin(&game, &visitor, &form).await {
        Ok(id) => Ok(visitor.redirect(&Focus::Main.at(&(paths::draft(G::SLUG, &id) + "?said=1")))),
        Err(error) => {
            let page = start_page::<G>(&visitor, &form, Some(&error.message)).await?;
            Ok(error.on_page(page))
        }
    }
}

/// Saves a new draft, and returns its id.
async fn begin<G: Editor>(
    game: &Arc<GameState<G>>,
    visitor: &Visitor,
    form: &Fields,
) -> Result<String, PageError> {
    visitor.check_limit(RateLimit::Checking)?;
    // With the codes under which the same puzzle can be played.
    let (draft, said, codes) = if let Some(text) = form.get("puzzle") {
        let puzzle = spoilers::read_paste(game, visitor, text).await?;
        (draft_of::<G>(visitor, &puzzle).await?, "Puzzle read.", [G::encode(&puzzle), None])
    } else if let Some(code) = form.get("copy") {
        let original = game.puzzle(code).await?;
        game.edition(code).await?;
        if spoilers::is_withheld(game, visitor, &original.puzzle).await? {
            return Err(spoilers::withheld_from_editor());
        }
        let codes = [G::encode(&original.puzzle), Some(code.to_owned())];
        (draft_of::<G>(visitor, &original.puzzle).await?, "This is your own copy.", codes)
    } else if form.get("action") == Some("generate") {
        let order = read_order::<G>(form, &visitor.prefs);
        if let Some(error) = order.error {
            return Err(PageError::unreadable(error.message));
        }
        let generated = game.new_puzzle(visitor, &order.order).await?;
        (draft_of::<G>(visitor, &generated.puzzle).await?, "Generated.", [None, None])
    } else {
        (G::blank(), "A blank draft.", [None, None])
    };
    let stored = DraftHistory::<G>::new(draft, said).map_err(PageError::unreadable)?.to_stored();
    let id = save_new::<G>(visitor, &stored).await?;
    for code in codes {
        spoilers::count_editor(game, visitor, code).await?;
    }
    Ok(id)
}

async fn save_new<G: Editor>(visitor: &Visitor, draft: &str) -> Result<String, PageError> {
    let store = &visitor.site.store;
    // Twice, in case the session's player has just been deleted.
    for _ in 0..2 {
        let player = visitor.player_or_new().await?;
        if store.works_of(player).await?.len() >= MOST_WORKS {
            let error =
                format!("You have {MOST_WORKS} puzzles, which is the limit. Delete one first.");
            return Err(PageError::unreadable(error));
        }
        match store.new_work(player, G::SLUG, draft, visitor.site.now()).await? {
            Some(id) => return Ok(id),
            None => visitor.forget_player(),
        }
    }
    Err(PageError::busy())
}
