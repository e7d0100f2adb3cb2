//! The editor's pages, the same for every game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;

use crate::puzzle::StudiedPuzzle;
use crate::puzzle::draft::Export;
use crate::templates::editors::{Editor, EditorView};
use crate::templates::pages::editor::{EditorPage, Proposal};
use crate::web::handlers::walkthrough;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::{download, page_with};
use crate::web::state::game::GameState;
use crate::web::state::open_draft::OpenDraft;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

/// With `refusal`, a form that was refused and the reason.
pub async fn editor_page<G: Editor>(
    draft: &OpenDraft<G>,
    game: &GameState<G>,
    visitor: &Visitor,
    refusal: Option<(&Fields, &str)>,
) -> PageResult {
    let checked = draft.check(game, visitor).await?;
    let proposal = match &checked {
        Ok(studied) if G::REPAIR.is_some() && visitor.query.get("unique").is_some() => {
            repair(visitor, studied.clone())
                .await?
                .map_or(Proposal::NoneFound, |(_, said)| Proposal::Found(said))
        }
        _ => Proposal::NotAsked,
    };
    let spoiler = match &checked {
        Ok(studied) => walkthrough::draw_spoiler(visitor, &draft.about(), studied, None).await?,
        Err(_) => None,
    };
    let (nothing, revision) = (Fields::default(), draft.version as u32);
    let desk = EditorView {
        draft: draft.history.draft(),
        studied: checked.as_deref().ok(),
        settings: &visitor.prefs.settings,
        path: &draft.path,
        revision,
        refused: refusal.map_or(&nothing, |(form, _)| form),
    };
    let is_fresh = number(&visitor.query, "said")? == Some(revision);
    let editor = EditorPage {
        desk,
        work: &draft.work,
        flaw: checked.as_ref().err().map(String::as_str),
        said: is_fresh.then_some(&draft.history.said).map(String::as_str),
        error: refusal.map(|(_, error)| error),
        exports: checked.as_ref().map(|studied| exports::<G>(&studied.puzzle)).unwrap_or_default(),
        proposal,
        spoiler,
        token: &visitor.form_token().await,
        has_gallery: visitor.site.has_gallery,
    };
    let status = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(status, editor.render(&visitor.context())))
}

fn exports<G: Editor>(puzzle: &G::Puzzle) -> Vec<Export> {
    let mut exports = G::exports(puzzle);
    exports.push(Export { name: "JSON", text: G::to_json(puzzle).to_string() });
    exports
}

/// The draft that "Make it unique" proposes, and the change in words.
pub async fn repair<G: Editor>(
    visitor: &Visitor,
    studied: Arc<StudiedPuzzle<G>>,
) -> Result<Option<(G::Draft, String)>, PageError> {
    visitor.check_limit(RateLimit::Checking)?;
    let search = move || {
        let repair = G::REPAIR?(&studied.puzzle, &studied.study)?;
        Some((G::draft_of(&repair.puzzle), repair.said))
    };
    visitor.site.workers.run(Lane::Studying, search).await
}

pub async fn show<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    editor_page(&OpenDraft::open(&visitor, &id).await?, &game, &visitor, None).await
}

pub async fn walkthrough<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let draft = OpenDraft::<G>::open(&visitor, &id).await?;
    let studied = draft.checked(&game, &visitor).await?;
    spoilers::count_editor(&game, &visitor, G::encode(&studied.puzzle)).await?;
    walkthrough::walkthrough_page(&visitor, &draft.about(), &studied).await
}

pub async fn spoiler<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let draft = OpenDraft::<G>::open(&visitor, &id).await?;
    let studied = draft.checked(&game, &visitor).await?;
    spoilers::count_editor(&game, &visitor, G::encode(&studied.puzzle)).await?;
    walkthrough::spoiler_page(&visitor, &draft.about(), &studied).await
}

pub async fn export<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let studied = OpenDraft::<G>::open(&visitor, &id).await?.checked(&game, &visitor).await?;
    let nth = number(&visitor.query, "as")?.unwrap_or(0) as usize;
    let export = exports::<G>(&studied.puzzle).into_iter().nth(nth);
    let Export { name, text } =
        export.ok_or_else(|| PageError::not_found("This puzzle has no such form."))?;
    // The file's name holds nothing of the author's.
    let ending = if name == "JSON" { "json" } else { "txt" };
    Ok(download(&format!("pawzles-{}.{ending}", G::SLUG), text + "\n"))
}
