//! Pages other than the board that give a puzzle away: its answer, its state tree, the editor.
//! Today's daily is withheld from them until it is solved, and elsewhere they count as help.

use axum::http::StatusCode;

use super::attempt_storage::{self, LoadedAttempt, SaveReason};
use super::board::Board;
use super::game::GameState;
use super::visitor::Visitor;
use crate::paths::BoardId;
use crate::play::Attempt;
use crate::templates::boards::Draw;
use crate::web::http::error::PageError;

pub async fn has_solved<G: Draw>(
    visitor: &Visitor,
    board: &Board<G>,
    loaded: &LoadedAttempt,
) -> bool {
    match loaded.player() {
        _ if loaded.attempt.is_finished() => true,
        Some(player) => visitor
            .or_default(visitor.site.store.best_at(attempt_storage::key(player, board)).await)
            .is_some(),
        None => false,
    }
}

/// Whether the puzzle is today's daily anywhere, in whatever form it has come, and the player has yet to solve it.
pub async fn is_withheld<G: Draw>(
    game: &GameState<G>,
    visitor: &Visitor,
    puzzle: &G::Puzzle,
) -> Result<bool, PageError> {
    let Some(code) = G::encode(puzzle) else { return Ok(false) };
    if !game.would_be_todays_daily(&code).await? {
        return Ok(false);
    }
    let daily = Board::find(game, visitor, BoardId::Code(code)).await?;
    let loaded = match LoadedAttempt::load(visitor, &daily, None).await {
        Ok(loaded) => loaded,
        Err(_) => LoadedAttempt::load_saved(visitor, &daily).await,
    };
    Ok(!has_solved(visitor, &daily, &loaded).await)
}

pub fn withheld(until: &str) -> PageError {
    let message = format!(
        "This is today’s daily, here or in another time zone, so {until} once you have solved it."
    );
    PageError::new(StatusCode::FORBIDDEN, message)
}

/// Says whether that was news.
pub fn mark_spoiled(attempt: &mut Attempt) -> bool {
    !attempt.is_finished() && !std::mem::replace(&mut attempt.help.saw_spoiler, true)
}

/// Counts a page as help at its board, and returns the attempt that its links must carry. Reading
/// sets no cookie, so a visitor gets one only by the board's own link, which says what it costs.
pub async fn count<G: Draw>(
    visitor: &Visitor,
    board: &Board<G>,
) -> Result<LoadedAttempt, PageError> {
    if visitor.is_head {
        return LoadedAttempt::load(visitor, board, None).await;
    } else if visitor.is_prefetch {
        // A browser drops a prefetch that fails, and asks again if the player follows the link.
        return Err(PageError::busy());
    }
    let was_chosen = visitor.query.get("help").is_some() && visitor.known_player().await.is_none();
    let reason =
        if was_chosen { SaveReason::Play { nonce: None } } else { SaveReason::Bookkeeping };
    LoadedAttempt::amend(visitor, board, reason, mark_spoiled).await?;
    let mut loaded = LoadedAttempt::load(visitor, board, None).await?;
    loaded.amend_url(visitor, mark_spoiled);
    Ok(loaded)
}

/// Changes the player's attempt at the puzzle that a code or an edition's id stands for.
pub async fn amend_at<G: Draw>(
    game: &GameState<G>,
    visitor: &Visitor,
    code: &str,
    change: impl Fn(&mut Attempt) -> bool,
) -> Result<(), PageError> {
    let board = Board::find(game, visitor, BoardId::Code(code.to_owned())).await?;
    LoadedAttempt::amend(visitor, &board, SaveReason::Bookkeeping, change).await.map(drop)
}

pub fn withheld_from_editor() -> PageError {
    withheld("the editor opens it")
}

/// The editor gives a puzzle's answer away.
pub async fn count_editor<G: Draw>(
    game: &GameState<G>,
    visitor: &Visitor,
    code: Option<String>,
) -> Result<(), PageError> {
    match code {
        Some(code) => amend_at(game, visitor, &code, mark_spoiled).await,
        None => Ok(()),
    }
}
