//! Starting a draft: blank, pasted, copied or generated.

use std::sync::Arc;

use axum::extract::State;

use crate::play::draft_history::Workpiece;
use crate::templates::editors::Editor;
use crate::templates::pages::editor::StartPage;
use crate::web::handlers::order_form::read_order;
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::Costly;
use crate::web::http::response::page;
use crate::web::state::game::Hall;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visit;

/// Drafts and published puzzles together.
const MOST_WORKS: usize = 200;

async fn start_page<G: Editor>(visit: &Visit, form: &Fields, error: Option<&str>) -> Answer {
    let mut works = match visit.known_player().await {
        Some(player) => visit.or_default(visit.site.store.works_of(player).await),
        None => Vec::new(),
    };
    works.retain(|work| work.game == G::SLUG);
    let order = read_order::<G>(form, &visit.prefs);
    let start = StartPage {
        works: &works,
        copy: visit.query.get("copy"),
        pasted: form.get("puzzle"),
        order,
        error,
    };
    Ok(page(start.render::<G>(&visit.chrome())))
}

pub async fn start<G: Editor>(visit: Visit) -> Answer {
    start_page::<G>(&visit, &Fields::default(), None).await
}

pub async fn create<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    visit: Visit,
    form: Fields,
) -> Answer {
    match begin(&hall, &visit, &form).await {
        Ok(id) => Ok(visit.redirect(&format!("/{}/make/{id}?said=1#main", G::SLUG))),
        Err(problem) => {
            let page = start_page::<G>(&visit, &form, Some(&problem.message)).await?;
            Ok(problem.on_page(page))
        }
    }
}

/// Saves a new draft, and returns its id.
async fn begin<G: Editor>(
    hall: &Arc<Hall<G>>,
    visit: &Visit,
    form: &Fields,
) -> Result<String, Problem> {
    visit.admit(Costly::Checking)?;
    // With the codes under which the same puzzle can be played.
    let (draft, said, codes) = if let Some(text) = form.get("puzzle") {
        let puzzle = spoilers::read_paste(hall, visit, text).await?;
        (G::draft_of(&puzzle), "Puzzle read.", [G::encode(&puzzle), None])
    } else if let Some(code) = form.get("copy") {
        let original = hall.puzzle(code).await?;
        hall.edition(code).await?;
        if spoilers::is_withheld(hall, visit, &original.puzzle).await? {
            return Err(spoilers::withheld_from_editor());
        }
        let codes = [G::encode(&original.puzzle), Some(code.to_owned())];
        (G::draft_of(&original.puzzle), "This is your own copy.", codes)
    } else if form.get("action") == Some("generate") {
        let order = read_order::<G>(form, &visit.prefs);
        if let Some(error) = order.error {
            return Err(Problem::unreadable(error.message));
        }
        let generated = hall.new_puzzle(visit, &order.order).await?;
        (G::draft_of(&generated.puzzle), "Generated.", [None, None])
    } else {
        (G::blank(), "A blank draft.", [None, None])
    };
    let stored = Workpiece::<G>::new(draft, said).map_err(Problem::unreadable)?.to_stored();
    let id = save_new::<G>(visit, &stored).await?;
    for code in codes {
        spoilers::count_editor(hall, visit, code).await?;
    }
    Ok(id)
}

async fn save_new<G: Editor>(visit: &Visit, draft: &str) -> Result<String, Problem> {
    let store = &visit.site.store;
    // Twice, in case the session's player has just been deleted.
    for _ in 0..2 {
        let player = visit.player_or_new().await?;
        if store.works_of(player).await?.len() >= MOST_WORKS {
            let error =
                format!("You have {MOST_WORKS} puzzles, which is the limit. Delete one first.");
            return Err(Problem::unreadable(error));
        }
        match store.new_work(player, G::SLUG, draft, visit.site.now()).await? {
            Some(id) => return Ok(id),
            None => visit.forget_player(),
        }
    }
    Err(Problem::busy())
}
