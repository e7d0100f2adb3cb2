//! Merging the games that two devices have both played, when a recovery code makes them one player.

use super::attempt_storage::MOST_ROUNDS;
use super::game::GameState;
use crate::play::saved;
use crate::store::{AttemptKey, AttemptWrite, Listing, PlayerId, SharedBoard, Written};
use crate::web::http::error::PageError;

/// Leaves the further of the two attempts as that of `into`. Says whether the other had moves that are gone.
pub async fn merge_games(
    game: &GameState,
    shared: &SharedBoard,
    from: PlayerId,
    into: PlayerId,
) -> Result<bool, PageError> {
    let (store, now) = (&game.site.store, game.site.now());
    let key = |player| AttemptKey { player, game: game.slug, board: &shared.board };
    // An exercise's key goes on after its code.
    let code = shared.board.split('@').next().unwrap_or_default();
    let puzzle = match game.puzzle(code).await {
        Ok(cached) => cached,
        Err(error) if error.status.is_server_error() => return Err(error),
        Err(_) => return Ok(store.set_aside(key(from)).await.map(|()| false)?),
    };
    let read = async |player| {
        let Some(row) = store.attempt(key(player)).await? else { return Ok((0, None)) };
        let attempt = puzzle.read_stored(&row.state);
        if attempt.is_none() {
            store.set_aside(key(player)).await?;
        }
        Ok::<_, PageError>((row.version, attempt))
    };
    for _ in 0..MOST_ROUNDS {
        let (replaces, attempt) = match (read(into).await?, read(from).await?.1) {
            (_, None) => return Ok(false),
            ((version, None), Some(only)) => (version, only),
            ((version, Some(first)), Some(second)) => (version, puzzle.further(&first, &second)),
        };
        let (path, title) = (shared.path.clone(), shared.title.clone());
        let write = AttemptWrite {
            player: into,
            game: game.slug,
            board: shared.board.clone(),
            replaces,
            state: saved::to_stored(&attempt.saved(true, now, rand::random())),
            listing: Some(Listing { path, title, played_at: shared.played_at }),
            in_progress: attempt.is_in_progress(),
            solve: None,
            help: None,
            encounter: None,
        };
        if store.save_attempt(write).await? != Written::Overtaken {
            return Ok(attempt.merged.is_some());
        }
    }
    Err(PageError::busy())
}
