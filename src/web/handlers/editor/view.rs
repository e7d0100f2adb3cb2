//! The editor's pages, the same for every game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;

use crate::puzzle::Prepared;
use crate::puzzle::draft::Export;
use crate::templates::editors::{Desk, Editor};
use crate::templates::pages::editor::{EditorPage, Proposal};
use crate::web::handlers::walkthrough;
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::Costly;
use crate::web::http::response::{download, page_with};
use crate::web::state::game::Hall;
use crate::web::state::open_draft::Bench;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visit;
use crate::web::state::workers::Lane;

/// With `refusal`, a form that was refused and the reason.
pub async fn editor_page<G: Editor>(
    bench: &Bench<G>,
    hall: &Hall<G>,
    visit: &Visit,
    refusal: Option<(&Fields, &str)>,
) -> Answer {
    let checked = bench.check(hall, visit).await?;
    let proposal = match &checked {
        Ok(prepared) if G::REPAIRS && visit.query.get("unique").is_some() => {
            repair(visit, prepared.clone())
                .await?
                .map_or(Proposal::NoneFound, |(_, said)| Proposal::Found(said))
        }
        _ => Proposal::NotAsked,
    };
    let spoiler = match &checked {
        Ok(prepared) => walkthrough::draw_spoiler(visit, &bench.about(), prepared, None).await?,
        Err(_) => None,
    };
    let (nothing, revision) = (Fields::default(), bench.version as u32);
    let desk = Desk {
        draft: bench.piece.draft(),
        prepared: checked.as_deref().ok(),
        settings: &visit.prefs.settings,
        path: &bench.path,
        revision,
        refused: refusal.map_or(&nothing, |(form, _)| form),
    };
    let is_fresh = number(&visit.query, "said")? == Some(revision);
    let editor = EditorPage {
        desk,
        work: &bench.work,
        flaw: checked.as_ref().err().map(String::as_str),
        said: is_fresh.then_some(&bench.piece.said).map(String::as_str),
        error: refusal.map(|(_, error)| error),
        exports: checked
            .as_ref()
            .map(|prepared| exports::<G>(&prepared.puzzle))
            .unwrap_or_default(),
        proposal,
        spoiler,
        token: &visit.form_token().await,
        has_gallery: visit.site.has_gallery,
    };
    let status = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(status, editor.render(&visit.chrome())))
}

fn exports<G: Editor>(puzzle: &G::Puzzle) -> Vec<Export> {
    let mut exports = G::exports(puzzle);
    exports.push(Export { name: "JSON", text: G::to_json(puzzle).to_string() });
    exports
}

/// The draft that "Make it unique" proposes, and the change in words.
pub async fn repair<G: Editor>(
    visit: &Visit,
    prepared: Arc<Prepared<G>>,
) -> Result<Option<(G::Draft, String)>, Problem> {
    visit.admit(Costly::Checking)?;
    let search = move || G::repair(&prepared.puzzle, &prepared.study);
    let found = visit.site.workers.run(Lane::Studying, search).await?;
    Ok(found.map(|repair| (G::draft_of(&repair.puzzle), repair.said)))
}

pub async fn show<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    editor_page(&Bench::open(&visit, &id).await?, &hall, &visit, None).await
}

pub async fn answer<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let bench = Bench::<G>::open(&visit, &id).await?;
    let prepared = bench.checked(&hall, &visit).await?;
    spoilers::count_editor(&hall, &visit, G::encode(&prepared.puzzle)).await?;
    walkthrough::answer_page(&visit, &bench.about(), &prepared).await
}

pub async fn spoiler<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let bench = Bench::<G>::open(&visit, &id).await?;
    let prepared = bench.checked(&hall, &visit).await?;
    spoilers::count_editor(&hall, &visit, G::encode(&prepared.puzzle)).await?;
    walkthrough::spoiler_page(&visit, &bench.about(), &prepared).await
}

pub async fn export<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let prepared = Bench::<G>::open(&visit, &id).await?.checked(&hall, &visit).await?;
    let nth = number(&visit.query, "as")?.unwrap_or(0) as usize;
    let export = exports::<G>(&prepared.puzzle).into_iter().nth(nth);
    let Export { name, text } =
        export.ok_or_else(|| Problem::not_found("This puzzle has no such form."))?;
    // The file's name holds nothing of the author's.
    let ending = if name == "JSON" { "json" } else { "txt" };
    Ok(download(&format!("pawzles-{}.{ending}", G::SLUG), text + "\n"))
}
