//! A POST to the editor.

use std::sync::Arc;

use axum::extract::{Path, State};

use super::view::{editor_page, repair};
use crate::play::Attempt;
use crate::puzzle::{Rng, code};
use crate::store::random_id;
use crate::templates::editors::{Edited, Editor};
use crate::web::http::error::PageResult;
use crate::web::http::form::{Fields, number};
use crate::web::state::game::GameState;
use crate::web::state::open_draft::OpenDraft;
use crate::web::state::prefs::is_word;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub async fn edit<G: Editor>(
    State(game): State<Arc<GameState<G>>>,
    Path(id): Path<String>,
    visitor: Visitor,
    form: Fields,
) -> PageResult {
    const STALE: &str = "That came from an older page of this draft, so it changed nothing.";
    let mut draft = OpenDraft::<G>::open(&visitor, &id).await?;
    if number(&form, "rev")?.is_some_and(|seen| i64::from(seen) != draft.version) {
        return editor_page(&draft, &game, &visitor, Some((&form, STALE))).await;
    }
    let done = |said: &str| Edited { said: said.to_owned(), focus: "verdict".to_owned() };
    let change = match (form.get("action"), form.get("puzzle")) {
        (Some("undo"), _) => {
            draft.history.undo();
            Ok((None, "undo".to_owned()))
        }
        (Some("redo"), _) => {
            draft.history.redo();
            Ok((None, "redo".to_owned()))
        }
        (Some("unique"), _) => {
            return Ok(visitor.redirect(&format!("{}?unique#proposal", draft.path)));
        }
        (Some("try"), _) => return play_test(&game, &visitor, &draft).await,
        (action, pasted) => {
            let edited = if action == Some("repair") {
                let repaired = repair(&visitor, draft.checked(&game, &visitor).await?).await?;
                let repaired = repaired.ok_or_else(|| "There is no change to make.".to_owned());
                repaired.map(|(draft, _)| (draft, done("Changed.")))
            } else if let Some(text) = pasted {
                match spoilers::read_paste(&game, &visitor, text).await {
                    Ok(puzzle) => {
                        spoilers::count_editor(&game, &visitor, G::encode(&puzzle)).await?;
                        Ok((G::draft_of(&puzzle), done("Puzzle read.")))
                    }
                    Err(error) => Err(error.message),
                }
            } else {
                let (mut next, form) = (draft.history.draft().clone(), form.clone());
                let edit = move || {
                    G::edit(&mut next, &form, &mut Rng::from_text(&random_id()))
                        .map(|edited| (next, edited))
                };
                visitor.site.workers.run(Lane::Playing, edit).await?
            };
            edited.map(|(draft, Edited { said, focus })| (Some((draft, said)), focus))
        }
    };
    let changed = change.and_then(|(change, focus)| match change {
        Some((next, said)) => draft.history.change(next, said).map(|()| focus),
        None => Ok(focus),
    });
    let focus = match changed {
        Ok(focus) if is_word(&focus) => focus,
        Ok(_) => "verdict".to_owned(),
        Err(error) => return editor_page(&draft, &game, &visitor, Some((&form, &error))).await,
    };
    visitor.renew().await;
    let (stored, now) = (draft.history.to_stored(), visitor.site.now());
    if !visitor.site.store.save_draft(&draft.work, draft.version, &stored, now).await? {
        return editor_page(
            &OpenDraft::open(&visitor, &id).await?,
            &game,
            &visitor,
            Some((&form, STALE)),
        )
        .await;
    }
    Ok(visitor.redirect(&format!("{}?said={}#{focus}", draft.path, draft.version + 1)))
}

/// A puzzle with its author's own words has no code, so it is stored to be tried.
async fn play_test<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    draft: &OpenDraft<G>,
) -> PageResult {
    let puzzle = &draft.checked(game, visitor).await?.puzzle;
    let code = match G::encode(puzzle) {
        Some(code) => {
            let mark = |attempt: &mut Attempt| {
                // A solve that is on record stays one.
                let is_open = !attempt.is_finished();
                attempt.is_play_test |= is_open;
                attempt.help.saw_spoiler |= is_open;
                is_open
            };
            spoilers::amend_at(game, visitor, &code, mark).await?;
            code
        }
        None => {
            visitor
                .site
                .store
                .edition_for(&draft.work, &G::to_json(puzzle).to_string(), true)
                .await?
        }
    };
    Ok(visitor.redirect(&code::path(G::SLUG, &code)))
}
