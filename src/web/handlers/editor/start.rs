//! Starting a draft: blank, pasted, copied or generated.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};

use super::brought::{self, Outcome};
use super::list;
use super::paste::{self, Pasted};
use crate::paths::{self, BoardId};
use crate::play::draft_history::DraftHistory;
use crate::puzzle::short_hash;
use crate::store::{Work, random_id};
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::start::StartPage;
use crate::templates::focus::Focus;
use crate::web::handlers::order_form::read_order;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::http::upload::Upload;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::{OpenDraft, draft_of, id_for};
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;

/// Drafts and published puzzles together.
const MOST_WORKS: usize = 200;
/// How many of the latest drafts are searched for the one that a play-test came from.
const MOST_SEARCHED: usize = 12;

async fn own_works(game: &GameInfo, visitor: &Visitor) -> Vec<Work> {
    let mut works = match visitor.known_player().await {
        Some(player) => visitor.or_default(visitor.site.store.works_of(player).await),
        None => Vec::new(),
    };
    works.retain(|work| work.game == game.slug);
    works
}

async fn start_page(
    game: &GameState,
    visitor: &Visitor,
    form: &Fields,
    error: Option<&str>,
) -> PageResult {
    let is_for_play = visitor.query.get("stuck").or(form.get("stuck")).is_some();
    let works = if is_for_play { Vec::new() } else { own_works(game, visitor).await };
    let start = StartPage {
        works: &list::cards(visitor, works).await,
        copy: visitor.query.get("copy"),
        pasted: form.get("puzzle"),
        order: read_order(game, form, &visitor.prefs),
        is_for_play,
        nonce: &random_id(),
        error,
    };
    Ok(page(start.render(game, &visitor.context())))
}

pub async fn start(State(game): State<Arc<GameState>>, visitor: Visitor) -> PageResult {
    if let Some(code) = visitor.query.get("tested")
        && let Some(id) = tested_draft(&game, &visitor, code).await
    {
        return Ok(Redirect::to(&paths::draft(game.slug, &id)).into_response());
    }
    start_page(&game, &visitor, &Fields::default(), None).await
}

/// The visitor's draft whose play-test has this code, or this edition's id.
async fn tested_draft(game: &GameState, visitor: &Visitor, code: &str) -> Option<String> {
    let edition = game.edition(code).await.ok()?;
    let works = own_works(game, visitor).await;
    if let Some(edition) = edition {
        return works.into_iter().map(|work| work.id).find(|id| *id == edition.work.id);
    }
    for work in works.into_iter().take(MOST_SEARCHED) {
        let draft = OpenDraft::open(game.info, visitor, &work.id).await.ok();
        let puzzle = draft.and_then(|draft| game.finish(draft.history.draft()).ok());
        if puzzle.and_then(|puzzle| puzzle.encode()).as_deref() == Some(code) {
            return Some(work.id);
        }
    }
    None
}

pub async fn create(
    State(game): State<Arc<GameState>>,
    visitor: Visitor,
    Upload { fields: mut form, picture }: Upload,
) -> PageResult {
    if picture.is_some() {
        form.set("stuck", Some("1"));
    }
    match begin(&game, &visitor, &form, picture).await {
        Ok(next) => Ok(next),
        Err(error) => {
            let page = start_page(&game, &visitor, &form, Some(&error.message)).await?;
            Ok(error.on_page(page))
        }
    }
}

/// Saves a new draft and leads to it, unless a picture can be played at once.
async fn begin(
    game: &Arc<GameState>,
    visitor: &Visitor,
    form: &Fields,
    picture: Option<Result<Vec<u8>, PageError>>,
) -> PageResult {
    visitor.check_limit(RateLimit::Checking)?;
    let (is_for_play, mut form) = (form.get("stuck").is_some(), form.clone());
    let fresh = |draft| Pasted { draft, warnings: Vec::new(), codes: [None, None] };
    let (pasted, said) = if let Some(bytes) = picture.transpose()? {
        // After Back, the same form may come with another picture, and that is another draft.
        form.set("picture", Some(&short_hash(&bytes).to_string()));
        match brought::read_picture(game, visitor, bytes, form.get("nonce")).await? {
            Outcome::InPlay(next) => return Ok(next),
            Outcome::ToConfirm(pasted) => (pasted, "The picture needs a look."),
        }
    } else if let Some(text) = form.get("puzzle") {
        (paste::read(game, visitor, text, is_for_play).await?, "Puzzle read.")
    } else if let Some(code) = form.get("copy") {
        (
            paste::copy(game, visitor, BoardId::Code(code.to_owned())).await?,
            "This is your own copy.",
        )
    } else if form.get("action") == Some("generate") {
        let order = read_order(game, &form, &visitor.prefs);
        if let Some(error) = order.error {
            return Err(PageError::unreadable(error.message));
        }
        let generated = game.new_puzzle(visitor, &order.order).await?;
        (fresh(draft_of(visitor, &generated.puzzle).await?), "Generated.")
    } else {
        (fresh(game.blank_draft()), "A blank draft.")
    };
    let mut history = DraftHistory::new(pasted.draft, said).map_err(PageError::unreadable)?;
    history.notes.warnings = pasted.warnings;
    history.notes.is_for_play = is_for_play;
    let id = save_new(game, visitor, history, &form).await?;
    for code in pasted.codes {
        spoilers::count_editor(game, visitor, code).await?;
    }
    Ok(visitor.redirect(&Focus::Main.at(&(paths::draft(game.slug, &id) + "?said=1"))))
}

async fn save_new(
    game: &GameInfo,
    visitor: &Visitor,
    mut history: DraftHistory,
    form: &Fields,
) -> Result<String, PageError> {
    let store = &visitor.site.store;
    // Twice, in case the session's player has just been deleted.
    for _ in 0..2 {
        let player = visitor.player_or_new(form.get("nonce")).await?;
        let (works, id) = (store.works_of(player).await?, id_for(form, &player.to_string()));
        if works.len() >= MOST_WORKS {
            let error =
                format!("You have {MOST_WORKS} puzzles, which is the limit. Delete one first.");
            return Err(PageError::unreadable(error));
        }
        let stem =
            format!("{} {} ", game.name, if history.notes.is_for_play { "paste" } else { "draft" });
        let numbers =
            works.iter().filter_map(|work| work.title.strip_prefix(&stem)?.parse::<u16>().ok());
        history.notes.name = format!("{stem}{}", 1 + numbers.max().map_or(0, u32::from));
        let (name, stored) = (&history.notes.name, history.to_stored());
        visitor.check_room(RateLimit::Storing, stored.len() + 1000)?;
        if store.new_work(&id, player, game.slug, name, &stored, visitor.site.now()).await? {
            return Ok(id);
        }
        visitor.forget_player();
    }
    Err(PageError::busy())
}
