//! Pages other than the board that give a puzzle away: its answer, its state tree, the editor.
//! Today's daily is withheld from them until it is solved, and elsewhere they count as help.

use axum::http::StatusCode;

use super::board::{Board, Place};
use super::hall::Hall;
use super::keeping::{self, Kept, Occasion};
use super::problem::Problem;
use super::visit::Visit;
use crate::play::Attempt;
use crate::play::daily::FIRST_DAY;
use crate::templates::boards::Draw;

pub async fn has_solved<G: Draw>(visit: &Visit, board: &Board<G>, kept: &Kept) -> bool {
    match kept.player() {
        _ if kept.attempt.is_finished() => true,
        Some(player) => {
            visit.or_default(visit.site.store.best_at(keeping::key(player, board)).await).is_some()
        }
        None => false,
    }
}

/// Whether the puzzle is today's daily, in whatever form it has come, and the player has yet to solve it.
pub async fn is_withheld<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    puzzle: &G::Puzzle,
) -> Result<bool, Problem> {
    let today = hall.site.today();
    if today < FIRST_DAY || G::encode(puzzle).as_ref() != Some(&hall.daily(today).await?.code) {
        return Ok(false);
    }
    let daily = Board::find(hall, visit, Place::Daily(today)).await?;
    let kept = match Kept::load(visit, &daily, None).await {
        Ok(kept) => kept,
        Err(_) => Kept::load_saved(visit, &daily).await,
    };
    Ok(!has_solved(visit, &daily, &kept).await)
}

pub fn withheld(until: &str) -> Problem {
    let message = format!("This is today’s daily, so {until} once you have solved it.");
    Problem::new(StatusCode::FORBIDDEN, message)
}

/// Says whether that was news.
pub fn mark_spoiled(attempt: &mut Attempt) -> bool {
    !attempt.is_finished() && !std::mem::replace(&mut attempt.help.saw_spoiler, true)
}

/// Counts a page as help at its board, and returns the attempt that its links must carry. Reading
/// sets no cookie, so a visitor gets one only by the board's own link, which says what it costs.
pub async fn count<G: Draw>(visit: &Visit, board: &Board<G>) -> Result<Kept, Problem> {
    if visit.is_prefetch {
        // A browser drops a prefetch that fails, and asks again if the player follows the link.
        return Err(Problem::busy());
    }
    let was_chosen = visit.query.get("help").is_some() && visit.known_player().await.is_none();
    let occasion = if was_chosen { Occasion::Play { nonce: None } } else { Occasion::Bookkeeping };
    Kept::amend(visit, board, occasion, mark_spoiled).await?;
    let mut kept = Kept::load(visit, board, None).await?;
    kept.amend_url(visit, mark_spoiled);
    Ok(kept)
}

/// Changes the player's attempt at the puzzle that a code or an edition's id stands for.
pub async fn amend_at<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    code: &str,
    change: impl Fn(&mut Attempt) -> bool,
) -> Result<(), Problem> {
    let board = Board::find(hall, visit, Place::Code(code.to_owned())).await?;
    Kept::amend(visit, &board, Occasion::Bookkeeping, change).await.map(drop)
}
