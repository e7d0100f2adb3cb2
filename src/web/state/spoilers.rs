//! Pages other than the board that give a puzzle away: its answer, its state tree, the editor.
//! Today's daily is withheld from them until it is solved, and elsewhere they count as help.

use axum::http::StatusCode;

use super::attempt_storage::{self, LoadedAttempt, SaveReason};
use super::board::Board;
use super::game::GameState;
use super::visitor::Visitor;
use crate::paths::BoardId;
use crate::play::Attempt;
use crate::play::record::HelpGiven;
use crate::templates::dynamic::AnyPuzzle;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

pub async fn has_solved(visitor: &Visitor, board: &Board, loaded: &LoadedAttempt) -> bool {
    match loaded.player() {
        _ if loaded.attempt.is_finished() => true,
        Some(player) => visitor
            .or_default(visitor.site.store.result_at(attempt_storage::key(player, board)).await)
            .is_some(),
        None => false,
    }
}

/// Whether the puzzle is today's daily anywhere, in whatever form it has come, and the player has yet to solve it.
pub async fn is_withheld(
    game: &GameState,
    visitor: &Visitor,
    puzzle: &dyn AnyPuzzle,
) -> Result<bool, PageError> {
    let Some(code) = puzzle.encode() else { return Ok(false) };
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

/// Notes help that a known player has had with a board's puzzle, where no attempt changes.
pub async fn note_help(visitor: &Visitor, board: &Board) {
    let Some(player) = visitor.known_player().await else { return };
    let (store, key) = (&visitor.site.store, attempt_storage::key(player, board));
    let help = HelpGiven { at: visitor.site.now(), revealed: false };
    let is_noted = |last: HelpGiven| visitor.prefs.zone.today(last.at) == visitor.today();
    if !store.past(key).await.is_ok_and(|past| past.help.is_some_and(is_noted))
        && visitor.check_room(RateLimit::StoringMoves, 2 * board.key.len() + 100).is_ok()
    {
        visitor.or_default(store.note_help(key, help).await);
    }
}

/// Counts a page as help at its board, and returns the attempt that its links must carry. Reading
/// sets no cookie, so a visitor gets one only by the board's own link, which says what it costs.
pub async fn count(visitor: &Visitor, board: &Board) -> Result<LoadedAttempt, PageError> {
    if visitor.is_head {
        return LoadedAttempt::load(visitor, board, None).await;
    } else if visitor.is_prefetch {
        // A browser drops a prefetch that fails, and asks again if the player follows the link.
        return Err(PageError::busy());
    }
    let was_chosen = visitor.query.get("help").is_some() && visitor.known_player().await.is_none();
    let reason =
        if was_chosen { SaveReason::Play { nonce: None } } else { SaveReason::Bookkeeping };
    let saved = LoadedAttempt::amend(visitor, board, reason, mark_spoiled).await?;
    // A game that is finished only in the URL must not have its solve spoiled afterwards.
    let mut loaded = LoadedAttempt::load(visitor, board, None).await?;
    if saved.attempt.is_finished() || !loaded.attempt.is_finished() {
        note_help(visitor, board).await;
    }
    loaded.amend_url(visitor, mark_spoiled);
    Ok(loaded)
}

/// Changes the player's attempt at the puzzle that a code or an edition's id stands for.
pub async fn amend_at(
    game: &GameState,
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
pub async fn count_editor(
    game: &GameState,
    visitor: &Visitor,
    code: Option<String>,
) -> Result<(), PageError> {
    let Some(code) = code else { return Ok(()) };
    let board = Board::find(game, visitor, BoardId::Code(code)).await?;
    LoadedAttempt::amend(visitor, &board, SaveReason::Bookkeeping, mark_spoiled).await?;
    note_help(visitor, &board).await;
    Ok(())
}
