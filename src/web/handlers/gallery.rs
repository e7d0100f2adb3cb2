//! What players have published.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use maud::Markup;

use crate::paths;
use crate::puzzle::Difficulty;
use crate::puzzle::draft::own_words;
use crate::store::{Browse, Work, random_id};
use crate::templates::pages::gallery::{self, REASON_LENGTH, WorkPage};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::{page, page_with};
use crate::web::state::game::Games;
use crate::web::state::open_draft::{find_work, id_for};
use crate::web::state::site::{GAMES, game_info};
use crate::web::state::visitor::Visitor;

const ON_A_PAGE: usize = 12;

async fn thumbnail(games: &Games, work: &Work) -> Markup {
    match GAMES.iter().position(|game| game.slug == work.game) {
        Some(game) => games[game]
            .puzzle(&work.edition)
            .await
            .ok()
            .map(|it| it.thumbnail())
            .unwrap_or_default(),
        None => Markup::default(),
    }
}

pub async fn list(State(games): State<Games>, visitor: Visitor) -> PageResult {
    if !visitor.site.has_gallery {
        return Err(PageError::not_found("This site has no gallery."));
    }
    let filter = |key, is_known: fn(&str) -> bool| match visitor.query.get(key).unwrap_or_default()
    {
        value if value.is_empty() || is_known(value) => Ok(value),
        _ => Err(PageError::bad_request(format!("The gallery has no such {key}."))
            .with_link("See it all", paths::GALLERY)),
    };
    let number = number(&visitor.query, "page")?.unwrap_or(1).max(1) as usize;
    let browse = Browse {
        game: filter("game", |slug| game_info(slug).is_some())?,
        grade: filter("grade", |name| Difficulty::ALL.iter().any(|grade| grade.name() == name))?,
        by_solves: filter("sort", |order| ["new", "solved"].contains(&order))? == "solved",
        skip: (number - 1) * ON_A_PAGE,
        // One more than is shown tells whether there is a next page.
        take: ON_A_PAGE + 1,
    };
    let works = visitor.site.store.gallery(&browse).await?;
    let mut cards = Vec::new();
    for work in works.iter().take(ON_A_PAGE) {
        cards.push((work, thumbnail(&games, work).await));
    }
    Ok(page(gallery::list(&visitor.context(), &browse, &cards, number, works.len() > ON_A_PAGE)))
}

async fn published(visitor: &Visitor, id: &str) -> Result<Work, PageError> {
    Some(find_work(visitor, id).await?)
        .filter(Work::is_published)
        .ok_or_else(PageError::no_such_puzzle)
}

async fn work_page(
    games: &Games,
    visitor: &Visitor,
    work: &Work,
    refusal: Option<(&str, &str)>,
) -> PageResult {
    let status = match visitor.query.get("done") {
        Some("published") if work.is_listed => Some("Published in the gallery."),
        Some("published") => Some("Published. Only people with the link can find it."),
        Some("unlisted") if !work.is_listed => {
            Some("Taken out of the gallery. Its link still works.")
        }
        Some("reported") => Some("Thank you. The site’s operator will see your report."),
        _ => None,
    };
    let is_own = visitor.known_player().await == Some(work.owner);
    let token = if is_own { Some(visitor.form_token().await) } else { None };
    let (thumbnail, nonce) = (thumbnail(games, work).await, random_id());
    let shown = WorkPage { work, thumbnail, status, token, nonce, refusal };
    let code = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(code, shown.render(&visitor.context())))
}

pub async fn show(
    State(games): State<Games>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> PageResult {
    work_page(&games, &visitor, &published(&visitor, &id).await?, None).await
}

pub async fn report(
    State(games): State<Games>,
    Path(id): Path<String>,
    visitor: Visitor,
    form: Fields,
) -> PageResult {
    let (work, typed) = (published(&visitor, &id).await?, form.get("reason").unwrap_or_default());
    let reason = match own_words(typed, "the reason", REASON_LENGTH) {
        Ok(reason) if reason.is_empty() => Err("Say what is wrong with the puzzle.".to_owned()),
        checked => checked,
    };
    match reason {
        Ok(reason) => {
            visitor.check_limit(RateLimit::Reporting)?;
            visitor
                .site
                .store
                .report(&id_for(&form, &id), &work, &reason, visitor.site.now())
                .await?;
            Ok(visitor.redirect(&(paths::work(&id) + "?done=reported")))
        }
        Err(error) => work_page(&games, &visitor, &work, Some((typed, &error))).await,
    }
}
