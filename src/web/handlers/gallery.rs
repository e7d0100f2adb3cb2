//! What players have published.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use maud::Markup;

use super::dyn_game::Halls;
use crate::puzzle::Difficulty;
use crate::puzzle::draft::own_words;
use crate::store::{Browse, Work};
use crate::templates::pages::gallery::{self, REASON_LENGTH, WorkPage};
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::Costly;
use crate::web::http::response::{page, page_with};
use crate::web::state::open_draft::find_work;
use crate::web::state::site::{GAMES, listing};
use crate::web::state::visitor::Visit;

const ON_A_PAGE: usize = 12;

async fn thumbnail(halls: &Halls, work: &Work) -> Markup {
    match GAMES.iter().position(|game| game.slug == work.game) {
        Some(game) => halls[game].thumbnail(&work.edition).await.unwrap_or_default(),
        None => Markup::default(),
    }
}

pub async fn list(State(halls): State<Halls>, visit: Visit) -> Answer {
    if !visit.site.has_gallery {
        return Err(Problem::not_found("This site has no gallery."));
    }
    let filter = |key, is_known: fn(&str) -> bool| match visit.query.get(key).unwrap_or_default() {
        value if value.is_empty() || is_known(value) => Ok(value),
        _ => Err(Problem::bad_request(format!("The gallery has no such {key}."))
            .then("See it all", "/gallery")),
    };
    let number = number(&visit.query, "page")?.unwrap_or(1).max(1) as usize;
    let browse = Browse {
        game: filter("game", |slug| listing(slug).is_some())?,
        grade: filter("grade", |name| Difficulty::ALL.iter().any(|grade| grade.name() == name))?,
        by_solves: filter("sort", |order| ["new", "solved"].contains(&order))? == "solved",
        skip: (number - 1) * ON_A_PAGE,
        // One more than is shown tells whether there is a next page.
        take: ON_A_PAGE + 1,
    };
    let works = visit.site.store.gallery(&browse).await?;
    let mut cards = Vec::new();
    for work in works.iter().take(ON_A_PAGE) {
        cards.push((work, thumbnail(&halls, work).await));
    }
    Ok(page(gallery::list(&visit.chrome(), &browse, &cards, number, works.len() > ON_A_PAGE)))
}

async fn published(visit: &Visit, id: &str) -> Result<Work, Problem> {
    Some(find_work(visit, id).await?).filter(Work::is_published).ok_or_else(Problem::no_such_puzzle)
}

async fn work_page(
    halls: &Halls,
    visit: &Visit,
    work: &Work,
    refusal: Option<(&str, &str)>,
) -> Answer {
    let status = match visit.query.get("done") {
        Some("published") if work.is_listed => Some("Published in the gallery."),
        Some("published") => Some("Published. Only people with the link can find it."),
        Some("unlisted") if !work.is_listed => {
            Some("Taken out of the gallery. Its link still works.")
        }
        Some("reported") => Some("Thank you. The site’s operator will see your report."),
        _ => None,
    };
    let is_own = visit.known_player().await == Some(work.owner);
    let token = if is_own { Some(visit.form_token().await) } else { None };
    let shown = WorkPage { work, thumbnail: thumbnail(halls, work).await, status, token, refusal };
    let code = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(code, shown.render(&visit.chrome())))
}

pub async fn show(State(halls): State<Halls>, Path(id): Path<String>, visit: Visit) -> Answer {
    work_page(&halls, &visit, &published(&visit, &id).await?, None).await
}

pub async fn report(
    State(halls): State<Halls>,
    Path(id): Path<String>,
    visit: Visit,
    form: Fields,
) -> Answer {
    let (work, typed) = (published(&visit, &id).await?, form.get("reason").unwrap_or_default());
    let reason = match own_words(typed, "the reason", REASON_LENGTH) {
        Ok(reason) if reason.is_empty() => Err("Say what is wrong with the puzzle.".to_owned()),
        checked => checked,
    };
    match reason {
        Ok(reason) => {
            visit.admit(Costly::Reporting)?;
            visit.site.store.report(&work, &reason, visit.site.now()).await?;
            Ok(visit.redirect(&format!("/gallery/{id}?done=reported")))
        }
        Err(error) => work_page(&halls, &visit, &work, Some((typed, &error))).await,
    }
}
