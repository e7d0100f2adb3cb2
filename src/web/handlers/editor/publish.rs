//! What only a puzzle's owner may do: publish, unlist and delete it.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use chrono::Datelike;

use super::view::editor_page;
use crate::play::daily;
use crate::puzzle::Prepared;
use crate::puzzle::draft::own_words;
use crate::store::Work;
use crate::templates::editors::Editor;
use crate::templates::pages::confirm::Confirm;
use crate::templates::pages::editor::{AUTHOR_LENGTH, TITLE_LENGTH};
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::Costly;
use crate::web::http::response::page;
use crate::web::state::game::Hall;
use crate::web::state::open_draft::{Bench, own_work};
use crate::web::state::visitor::Visit;

const PUBLICATIONS_A_DAY: i64 = 20;

/// The work as the form would publish it, or why it cannot be.
fn described<G: Editor>(
    work: &Work,
    prepared: &Prepared<G>,
    form: &Fields,
    has_gallery: bool,
) -> Result<Work, String> {
    let report = prepared.report();
    if !report.is_solvable() {
        return Err("Only a puzzle that can be solved can be published.".to_owned());
    }
    if G::is_solved(&prepared.puzzle, &G::start(&prepared.puzzle)) {
        return Err("This puzzle starts out solved, so there is nothing to play.".to_owned());
    }
    let title = own_words(form.get("title").unwrap_or_default(), "the title", TITLE_LENGTH)?;
    let author = own_words(form.get("author").unwrap_or_default(), "the name", AUTHOR_LENGTH)?;
    let is_listed = form.get("where") == Some("gallery");
    if is_listed && !has_gallery {
        return Err("This site has no gallery. You can share the puzzle by its link.".to_owned());
    } else if is_listed && title.is_empty() {
        return Err("A puzzle in the gallery needs a title.".to_owned());
    }
    let (class, has_several_solutions) = (prepared.class(), report.has_several_solutions());
    Ok(Work { title, author, class, has_several_solutions, is_listed, ..work.clone() })
}

/// Counts a publication against its address and its player.
async fn take_allowance(visit: &Visit, work: &Work) -> Result<(), Problem> {
    visit.admit(Costly::Publishing)?;
    let today = visit.site.today().num_days_from_ce().into();
    if visit.site.store.spend_publication(work.owner, today, PUBLICATIONS_A_DAY).await? {
        return Ok(());
    }
    let message = format!(
        "You can publish {PUBLICATIONS_A_DAY} times a day. Your draft is saved for tomorrow."
    );
    let wait = 60 * daily::minutes_to_midnight(visit.site.now()).unsigned_abs();
    Err(Problem::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait))
}

pub async fn publish<G: Editor>(
    State(hall): State<Arc<Hall<G>>>,
    Path(id): Path<String>,
    visit: Visit,
    form: Fields,
) -> Answer {
    let (site, bench) = (&visit.site, Bench::<G>::open(&visit, &id).await?);
    visit.require_form_token(&form).await?;
    let checked = bench.check(&hall, &visit).await?;
    let described = checked.and_then(|prepared| {
        Ok((described(&bench.work, &prepared, &form, site.has_gallery)?, prepared))
    });
    let (mut work, prepared) = match described {
        Ok(described) => described,
        Err(error) => return editor_page(&bench, &hall, &visit, Some((&form, &error))).await,
    };
    if let Err(problem) = take_allowance(&visit, &work).await {
        let page = editor_page(&bench, &hall, &visit, Some((&form, &problem.message))).await?;
        return Ok(problem.on_page(page));
    }
    work.edition =
        site.store.edition_for(&work, &G::to_json(&prepared.puzzle).to_string(), false).await?;
    let grade = G::grade(&prepared.study).map_or("", |grade| grade.name());
    site.store.publish(&work, grade, site.now()).await?;
    Ok(visit.redirect(&format!("/gallery/{id}?done=published")))
}

pub async fn unlist(Path(id): Path<String>, visit: Visit, form: Fields) -> Answer {
    let work = own_work(&visit, &id).await?;
    visit.require_form_token(&form).await?;
    visit.site.store.unlist(&work).await?;
    Ok(visit.redirect(&format!("/gallery/{id}?done=unlisted")))
}

pub async fn ask_to_delete(Path(id): Path<String>, visit: Visit) -> Answer {
    let work = own_work(&visit, &id).await?;
    let name = if work.title.is_empty() {
        "this puzzle".to_owned()
    } else {
        format!("“{}”", work.title)
    };
    let confirm = Confirm {
        question: &format!("Delete {name}?"),
        consequence: "Its draft and every published version go for good, and its link stops working for everyone.",
        action: &format!("/gallery/{id}/delete"),
        yes: "Delete it",
        way_back: &format!("/{}/make/{id}", work.game),
    };
    Ok(page(confirm.render(&visit.chrome(), &visit.form_token().await)))
}

pub async fn delete(Path(id): Path<String>, visit: Visit, form: Fields) -> Answer {
    let work = own_work(&visit, &id).await?;
    visit.require_form_token(&form).await?;
    visit.site.store.delete_work(&work).await?;
    Ok(visit.redirect("/me?done=deleted"))
}
