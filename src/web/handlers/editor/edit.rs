//! A POST to the editor.

use std::sync::Arc;

use axum::extract::{Path, State};

use super::view::{editor_page, repair};
use crate::play::Attempt;
use crate::puzzle::{Rng, code};
use crate::store::random_id;
use crate::templates::editors::{Edited, Editor};
use crate::web::http::error::Answer;
use crate::web::http::form::{Fields, number};
use crate::web::state::game::Hall;
use crate::web::state::open_draft::Bench;
use crate::web::state::prefs::is_word;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visit;
use crate::web::state::workers::Lane;

pub async fn edit<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
    form: Fields,
) -> Answer {
    const STALE: &str = "That came from an older page of this draft, so it changed nothing.";
    let mut bench = Bench::<G>::open(&visit, &id).await?;
    if number(&form, "rev")?.is_some_and(|seen| i64::from(seen) != bench.version) {
        return editor_page(&bench, &hall, &visit, Some((&form, STALE))).await;
    }
    let done = |said: &str| Edited { said: said.to_owned(), focus: "verdict".to_owned() };
    let change = match (form.get("action"), form.get("puzzle")) {
        (Some("undo"), _) => {
            bench.piece.undo();
            Ok((None, "undo".to_owned()))
        }
        (Some("redo"), _) => {
            bench.piece.redo();
            Ok((None, "redo".to_owned()))
        }
        (Some("unique"), _) => {
            return Ok(visit.redirect(&format!("{}?unique#proposal", bench.path)));
        }
        (Some("try"), _) => return play_test(&hall, &visit, &bench).await,
        (action, pasted) => {
            let edited = if action == Some("repair") {
                let repaired = repair(&visit, bench.checked(&hall, &visit).await?).await?;
                let repaired = repaired.ok_or_else(|| "There is no change to make.".to_owned());
                repaired.map(|(draft, _)| (draft, done("Changed.")))
            } else if let Some(text) = pasted {
                match spoilers::read_paste(&hall, &visit, text).await {
                    Ok(puzzle) => {
                        spoilers::count_editor(&hall, &visit, G::encode(&puzzle)).await?;
                        Ok((G::draft_of(&puzzle), done("Puzzle read.")))
                    }
                    Err(problem) => Err(problem.message),
                }
            } else {
                let (mut draft, form) = (bench.piece.draft().clone(), form.clone());
                let edit = move || {
                    G::edit(&mut draft, &form, &mut Rng::from_text(&random_id()))
                        .map(|edited| (draft, edited))
                };
                visit.site.workers.run(Lane::Playing, edit).await?
            };
            edited.map(|(draft, Edited { said, focus })| (Some((draft, said)), focus))
        }
    };
    let changed = change.and_then(|(change, focus)| match change {
        Some((draft, said)) => bench.piece.change(draft, said).map(|()| focus),
        None => Ok(focus),
    });
    let focus = match changed {
        Ok(focus) if is_word(&focus) => focus,
        Ok(_) => "verdict".to_owned(),
        Err(error) => return editor_page(&bench, &hall, &visit, Some((&form, &error))).await,
    };
    visit.renew().await;
    let (stored, now) = (bench.piece.to_stored(), visit.site.now());
    if !visit.site.store.save_draft(&bench.work, bench.version, &stored, now).await? {
        return editor_page(&Bench::open(&visit, &id).await?, &hall, &visit, Some((&form, STALE)))
            .await;
    }
    Ok(visit.redirect(&format!("{}?said={}#{focus}", bench.path, bench.version + 1)))
}

/// A puzzle with its author's own words has no code, so it is stored to be tried.
async fn play_test<G: Editor>(hall: &Hall<G>, visit: &Visit, bench: &Bench<G>) -> Answer {
    let puzzle = &bench.checked(hall, visit).await?.puzzle;
    let code = match G::encode(puzzle) {
        Some(code) => {
            let mark = |attempt: &mut Attempt| {
                // A solve that is on record stays one.
                let is_open = !attempt.is_finished();
                attempt.is_play_test |= is_open;
                attempt.help.saw_spoiler |= is_open;
                is_open
            };
            spoilers::amend_at(hall, visit, &code, mark).await?;
            code
        }
        None => {
            visit.site.store.edition_for(&bench.work, &G::to_json(puzzle).to_string(), true).await?
        }
    };
    Ok(visit.redirect(&code::path(G::SLUG, &code)))
}
