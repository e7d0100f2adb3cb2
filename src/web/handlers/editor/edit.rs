//! A POST to the editor.

use std::sync::Arc;

use axum::extract::{Path, State};

use super::view::{editor_page, repair};
use crate::paths;
use crate::play::Attempt;
use crate::puzzle::Rng;
use crate::store::random_id;
use crate::templates::editors::{Edited, Editor};
use crate::templates::focus::{Button, Focus};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::state::game::GameState;
use crate::web::state::open_draft::{OpenDraft, draft_of};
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
    let changed = match form.get("action") {
        Some("undo") => {
            draft.history.undo();
            Ok(Focus::Button(Button::Undo))
        }
        Some("redo") => {
            draft.history.redo();
            Ok(Focus::Button(Button::Redo))
        }
        Some("unique") => {
            return Ok(visitor.redirect(&Focus::Proposal.at(&format!("{}?unique", draft.path))));
        }
        Some("try") => return play_test(&game, &visitor, &draft).await,
        _ => next_draft(&game, &visitor, &draft, &form).await?.and_then(
            |(next, Edited { said, focus })| {
                draft.history.change(next, said)?;
                Ok(Focus::element(&focus).unwrap_or(Focus::Verdict))
            },
        ),
    };
    let focus = match changed {
        Ok(focus) => focus,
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
    Ok(visitor.redirect(&focus.at(&format!("{}?said={}", draft.path, draft.version + 1))))
}

/// The draft that a repair, a paste or one of the game's own forms leads to. The inner error is a
/// refusal, which is shown in the editor.
async fn next_draft<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    draft: &OpenDraft<G>,
    form: &Fields,
) -> Result<Result<(G::Draft, Edited), String>, PageError> {
    let edited = |said: &str| Edited { said: said.to_owned(), focus: Focus::Verdict.to_string() };
    if form.get("action") == Some("repair") {
        let repaired = repair(visitor, draft.checked(game, visitor).await?).await?;
        let repaired = repaired.ok_or_else(|| "There is no change to make.".to_owned());
        Ok(repaired.map(|(next, _)| (next, edited("Changed."))))
    } else if let Some(text) = form.get("puzzle") {
        let puzzle = match spoilers::read_paste(game, visitor, text).await {
            Ok(puzzle) => puzzle,
            Err(error) => return Ok(Err(error.message)),
        };
        spoilers::count_editor(game, visitor, G::encode(&puzzle)).await?;
        Ok(Ok((draft_of::<G>(visitor, &puzzle).await?, edited("Puzzle read."))))
    } else {
        let (mut next, form) = (draft.history.draft().clone(), form.clone());
        let edit = move || {
            let edited = G::edit(&mut next, &form, &mut Rng::from_text(&random_id()))?;
            Ok((next, edited))
        };
        visitor.site.workers.run(Lane::Playing, edit).await
    }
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
    Ok(visitor.redirect(&paths::puzzle(G::SLUG, &code)))
}
