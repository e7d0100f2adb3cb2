//! Pages other than the board that give a puzzle away: its answer, its state tree, the editor.
//! Today's daily is withheld from them until it is solved, and elsewhere they count as help.

use axum::http::StatusCode;

use super::attempt_storage::{self, Kept, Occasion};
use super::board::{Board, Place};
use super::game::Hall;
use super::visitor::Visit;
use super::workers::Lane;
use crate::play::Attempt;
use crate::play::daily::FIRST_DAY;
use crate::puzzle::input;
use crate::templates::boards::Draw;
use crate::web::http::error::Problem;

pub async fn has_solved<G: Draw>(visit: &Visit, board: &Board<G>, kept: &Kept) -> bool {
    match kept.player() {
        _ if kept.attempt.is_finished() => true,
        Some(player) => visit
            .or_default(visit.site.store.best_at(attempt_storage::key(player, board)).await)
            .is_some(),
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

pub fn withheld_from_editor() -> Problem {
    withheld("the editor opens it")
}

/// Reads a puzzle for the editor.
pub async fn read_paste<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    text: &str,
) -> Result<G::Puzzle, Problem> {
    let text = text.to_owned();
    let read = visit.site.workers.run(Lane::Playing, move || input::read::<G>(&text));
    let puzzle = read.await?.map_err(Problem::unreadable)?;
    if is_withheld(hall, visit, &puzzle).await? { Err(withheld_from_editor()) } else { Ok(puzzle) }
}

/// The editor gives a puzzle's answer away.
pub async fn count_editor<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    code: Option<String>,
) -> Result<(), Problem> {
    match code {
        Some(code) => amend_at(hall, visit, &code, mark_spoiled).await,
        None => Ok(()),
    }
}
