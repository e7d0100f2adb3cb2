//! The pages that give a puzzle away, and who may see them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;

use super::board::{Board, Place};
use super::form::number;
use super::hall::Hall;
use super::keeping::{self, Kept};
use super::problem::{Answer, Problem};
use super::site::or_default;
use super::visit::{Visit, page};
use super::workers::Lane;
use crate::play::daily::{self, FIRST_DAY};
use crate::play::outcome::Highlight;
use crate::templates::boards::{Draw, View};
use crate::templates::walkthrough::{self, About};

async fn has_solved<G: Draw>(hall: &Hall<G>, board: &Board<G>, kept: &Kept) -> bool {
    match kept.player() {
        _ if kept.attempt.finished => true,
        Some(player) => {
            or_default(hall.site.store.best_at(keeping::key(player, board)).await).is_some()
        }
        None => false,
    }
}

/// Today's daily keeps its secrets, at whatever address, until the player has solved it.
pub async fn withholds_spoiler<G: Draw>(
    hall: &Hall<G>,
    board: &Board<G>,
    kept: &Kept,
) -> Result<bool, Problem> {
    let today = hall.site.today();
    let is_todays = match board.place {
        Place::Daily(day) => day == today,
        Place::Code(ref code) => today >= FIRST_DAY && hall.daily(today).await?.code == *code,
        Place::Level(_) | Place::Exercise(_) => false,
    };
    Ok(is_todays && !has_solved(hall, board, kept).await)
}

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
    let query = kept.query(&visit, &board, None);
    let (is_public, when) = match board.place {
        Place::Daily(day) => {
            (daily::answer_is_public(day, visit.site.today()), ", or two days after its date")
        }
        _ => (false, ""),
    };
    if !is_public && !has_solved(&hall, &board, &kept).await {
        let message = format!("The answer opens once you have solved the puzzle{when}.");
        return Err(board.back_from(Problem::not_found(message), &query));
    }
    let at = number(&visit.query, "at")?.map(|at| at as usize);
    let prepared = board.prepared.clone();
    visit.site.workers.run(Lane::Studying, move || prepared.walkthrough().len()).await?;
    let steps = board.prepared.walkthrough();
    Ok(page(walkthrough::render(
        &visit.chrome(),
        &about(&board, &query),
        &board.prepared,
        steps,
        at,
    )))
}

pub async fn spoiler<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    place: Place,
    visit: Visit,
) -> Answer {
    let spoiler = G::SPOILER.ok_or_else(|| Problem::of_status(StatusCode::NOT_FOUND))?;
    let board = Board::find(&hall, &visit, place).await?;
    let kept = Kept::load(&visit, &board, None).await?;
    let query = kept.query(&visit, &board, None);
    if withholds_spoiler(&hall, &board, &kept).await? {
        let message = "This is today’s daily, so the page opens once you have solved it.";
        return Err(board.back_from(Problem::new(StatusCode::FORBIDDEN, message), &query));
    }
    let at = number(&visit.query, "at")?.map(|at| at as usize);
    let joint = if query.is_empty() { '?' } else { '&' };
    let link = format!("{}/{}{query}{joint}at=", board.path, spoiler.slug);
    let (drawn, settings) = (board.clone(), visit.prefs.settings.clone());
    let draw = move || {
        let highlight = Highlight::default();
        (spoiler.draw)(
            &View::picture(&drawn.prepared, &drawn.start, &settings, &highlight),
            &link,
            at,
        )
    };
    let body = visit.site.workers.run(Lane::Studying, draw).await?;
    let body = body
        .ok_or_else(|| board.back_from(Problem::not_found("There is no such position."), &query))?;
    Ok(page(about(&board, &query).page::<G>(&visit.chrome(), spoiler.title, body)))
}
