//! The editor's pages, the same for every game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;

use crate::play::draft_history::Draft;
use crate::puzzle::draft::Export;
use crate::puzzle::edit::typed_line;
use crate::templates::dynamic::Puzzle;
use crate::templates::editors::EditorState;
use crate::templates::editors::fields::PageFields;
use crate::templates::focus::Focus;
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

/// Why the editor is being shown.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    Visit,
    /// A form has just changed the draft.
    Change,
    /// "Make it unique" was pressed.
    Proposal,
    /// A form, and why it was refused.
    Refused(&'a Fields, &'a str),
}

pub async fn editor_page(
    draft: &OpenDraft,
    game: &GameState,
    visitor: &Visitor,
    occasion: Occasion<'_>,
) -> PageResult {
    let (checked, notes) = (draft.check(game, visitor).await?, &draft.history.notes);
    let proposal = match (&checked, occasion) {
        (Ok(studied), Occasion::Proposal) if game.can_repair => {
            let repaired = repair(visitor, draft.history.draft(), studied.clone()).await?;
            repaired.map_or(Proposal::NoneFound, |(_, said)| Proposal::Found(said))
        }
        _ => Proposal::NotAsked,
    };
    let spoiler = match &checked {
        Ok(studied) if !notes.is_for_play => {
            walkthrough::draw_spoiler(visitor, &draft.about(), studied, None).await?
        }
        _ => None,
    };
    let nothing = Fields::default();
    let (refused, error) = match occasion {
        Occasion::Refused(form, error) => (form, Some(error)),
        _ => (&nothing, None),
    };
    let is_from_older_page =
        number(refused, "rev")?.is_some_and(|seen| i64::from(seen) != draft.version);
    let said = matches!(occasion, Occasion::Change).then_some(draft.history.said.as_str());
    let reply = match error {
        Some(error) => Some(error).filter(|_| typed_line(refused).is_some()),
        None => said.filter(|_| notes.focus == Focus::CommandBox.to_string()),
    };
    let state = EditorState {
        settings: &visitor.prefs.settings,
        path: &draft.path,
        revision: draft.version as u32,
        notes,
        refused,
        error,
        fields: PageFields::new(&notes.typed, refused, is_from_older_page),
        reply,
    };
    let editor = EditorPage {
        game,
        draft: draft.history.draft(),
        puzzle: checked.as_deref().ok(),
        state,
        work: &draft.work,
        flaw: checked.as_ref().err().map(String::as_str),
        said,
        exports: checked.as_ref().map(|studied| studied.exports()).unwrap_or_default(),
        proposal,
        spoiler,
        token: &visitor.form_token().await,
        has_gallery: visitor.site.has_gallery,
    };
    let status = if error.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(status, editor.render(&visitor.context())))
}

/// The draft that "Make it unique" proposes, and the change in words.
pub async fn repair(
    visitor: &Visitor,
    old: &Draft,
    studied: Puzzle,
) -> Result<Option<(Draft, String)>, PageError> {
    visitor.check_limit(RateLimit::Checking)?;
    let old = old.clone();
    visitor.site.workers.run(Lane::Studying, move || studied.repair(&old)).await
}

pub async fn show(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let draft = OpenDraft::open(game.info, &visitor, &id).await?;
    let occasion = match number(&visitor.query, "said")? {
        _ if visitor.query.get("unique").is_some() => Occasion::Proposal,
        Some(version) if i64::from(version) == draft.version => Occasion::Change,
        _ => Occasion::Visit,
    };
    editor_page(&draft, &game, &visitor, occasion).await
}

pub async fn walkthrough(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let draft = OpenDraft::open(game.info, &visitor, &id).await?;
    let studied = draft.checked(&game, &visitor).await?;
    spoilers::count_editor(&game, &visitor, studied.encode()).await?;
    walkthrough::walkthrough_page(&visitor, &draft.about(), &studied).await
}

pub async fn spoiler(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let draft = OpenDraft::open(game.info, &visitor, &id).await?;
    let studied = draft.checked(&game, &visitor).await?;
    spoilers::count_editor(&game, &visitor, studied.encode()).await?;
    walkthrough::spoiler_page(&visitor, &draft.about(), &studied).await
}

pub async fn export(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let studied = OpenDraft::open(game.info, &visitor, &id).await?.checked(&game, &visitor).await?;
    let nth = number(&visitor.query, "as")?.unwrap_or(0) as usize;
    let export = studied.exports().into_iter().nth(nth);
    let Export { name, text } =
        export.ok_or_else(|| PageError::not_found("This puzzle has no such form."))?;
    // The file's name holds nothing of the author's.
    let ending = if name == "JSON" { "json" } else { "txt" };
    Ok(download(&format!("pawzles-{}.{ending}", game.slug), text + "\n"))
}
