//! The pages that give a puzzle away, and who may see them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use maud::Markup;

use crate::play::daily;
use crate::play::outcome::Highlight;
use crate::puzzle::Prepared;
use crate::templates::boards::{Draw, View};
use crate::templates::pages::walkthrough::{self, About};
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::number;
use crate::web::http::response::page;
use crate::web::state::attempt_storage::Kept;
use crate::web::state::board::{Board, Place};
use crate::web::state::game::Hall;
use crate::web::state::spoilers::{self, has_solved};
use crate::web::state::visitor::Visit;
use crate::web::state::workers::Lane;

fn about<'a, G: Draw>(board: &'a Board<G>, query: &'a str) -> About<'a> {
    About { heading: &board.heading, tab: board.tab, path: &board.path, query }
}

pub async fn answer<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    place: Place,
    visit: Visit,
) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let kept = Kept::load(&visit, &board, None).await?;
    let query = kept.query(&visit, None);
    let (is_public, when) = match board.place {
        Place::Daily(day) => {
            (daily::answer_is_public(day, visit.site.today()), ", or two days after its date")
        }
        _ => (false, ""),
    };
    if !is_public && !has_solved(&visit, &board, &kept).await {
        let message = format!("The answer opens once you have solved the puzzle{when}.");
        return Err(board.back_from(Problem::not_found(message), &query));
    }
    let prepared = board.study(&visit).await?;
    let query = spoilers::count(&visit, &board).await?.query(&visit, None);
    answer_page(&visit, &about(&board, &query), &prepared).await
}

pub async fn answer_page<G: Draw>(
    visit: &Visit,
    about: &About<'_>,
    prepared: &Arc<Prepared<G>>,
) -> Answer {
    let (at, walked) = (number(&visit.query, "at")?.map(|at| at as usize), prepared.clone());
    visit.site.workers.run(Lane::Studying, move || walked.walkthrough().len()).await?;
    Ok(page(walkthrough::render(&visit.chrome(), about, prepared, prepared.walkthrough(), at)))
}

pub async fn spoiler<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    place: Place,
    visit: Visit,
) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let kept = Kept::load(&visit, &board, None).await?;
    let query = kept.query(&visit, None);
    if spoilers::is_withheld(&hall, &visit, board.puzzle()).await? {
        return Err(board.back_from(spoilers::withheld("the page opens"), &query));
    }
    let prepared = board.study(&visit).await?;
    let query = spoilers::count(&visit, &board).await?.query(&visit, None);
    spoiler_page(&visit, &about(&board, &query), &prepared).await
}

pub async fn spoiler_page<G: Draw>(
    visit: &Visit,
    about: &About<'_>,
    prepared: &Arc<Prepared<G>>,
) -> Answer {
    let spoiler = G::SPOILER.ok_or_else(|| Problem::of_status(StatusCode::NOT_FOUND))?;
    let at = number(&visit.query, "at")?.map(|at| at as usize);
    let body = draw_spoiler(visit, about, prepared, at).await?.ok_or_else(|| {
        Problem::not_found("There is no such position.")
            .then("Back to the puzzle", [about.path, about.query].concat())
    })?;
    Ok(page(about.page::<G>(&visit.chrome(), spoiler.title, body)))
}

/// `None` if the game has no spoiler, or nothing at that number.
pub async fn draw_spoiler<G: Draw>(
    visit: &Visit,
    &About { path, query, .. }: &About<'_>,
    prepared: &Arc<Prepared<G>>,
    at: Option<usize>,
) -> Result<Option<Markup>, Problem> {
    let Some(spoiler) = G::SPOILER else { return Ok(None) };
    let (prepared, settings) = (prepared.clone(), visit.prefs.settings.clone());
    let link =
        format!("{path}/{}{query}{}at=", spoiler.slug, if query.is_empty() { '?' } else { '&' });
    let draw = move || {
        let (start, highlight) = (G::start(&prepared.puzzle), Highlight::default());
        (spoiler.draw)(&View::picture(&prepared, &start, &settings, &highlight), &link, at)
    };
    visit.site.workers.run(Lane::Studying, draw).await
}
