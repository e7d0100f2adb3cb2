//! Players: their making, recovery, merging and removal.

use sha2::{Digest, Sha256};
use sqlx::{AnyConnection, AssertSqlSafe};

use super::{Result, Store, hashed};
use crate::play::clock::Moment;

/// The tables with a `player` column, whose rows are that player's.
pub const OWNED: [&str; 5] = ["attempts", "unreadable_attempts", "results", "works", "sessions"];

/// Random, so that servers need not agree on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PlayerId(pub(super) i64);

impl PlayerId {
    /// Tells one revision of this player's attempt from any other's, without giving the id away.
    pub fn stamp(self, revision: u32) -> u32 {
        let hash =
            Sha256::new().chain_update(self.0.to_le_bytes()).chain_update(revision.to_le_bytes());
        hash.finalize()[..4].iter().fold(0, |stamp, &byte| stamp << 8 | u32::from(byte))
    }
}

/// Moves all that `$1` has to `$2`. Where both have played a board, the attempt with more actions
/// stays, and the better of each result.
const MERGE: [&str; 6] = [
    "DELETE FROM attempts WHERE player = $2 AND EXISTS (
         SELECT 1 FROM attempts other WHERE other.player = $1 AND other.game = attempts.game
         AND other.board = attempts.board AND (other.version, other.updated_at) > (attempts.version, attempts.updated_at))",
    "UPDATE attempts SET player = $2 WHERE player = $1 AND NOT EXISTS (
         SELECT 1 FROM attempts other WHERE other.player = $2 AND other.game = attempts.game
         AND other.board = attempts.board)",
    "INSERT INTO unreadable_attempts SELECT $2, game, board, version, state
     FROM unreadable_attempts WHERE player = $1 ON CONFLICT DO NOTHING",
    "UPDATE results SET first_at = other.first_at, first_ms = other.first_ms,
         first_moves = other.first_moves, first_assisted = other.first_assisted
     FROM results other WHERE results.player = $2 AND other.player = $1
         AND other.game = results.game AND other.board = results.board
         AND other.first_at < results.first_at",
    "UPDATE works SET player = $2 WHERE player = $1",
    concat!(
        "INSERT INTO results SELECT $2, game, board, class, first_at, first_ms, first_moves,
             first_assisted, earned_at, best_ms, best_moves FROM results WHERE player = $1 ",
        include_str!("keep_bests.sql"),
    ),
];

/// Small transactions, so that moves get their turn in between.
const SWEPT_AT_A_TIME: usize = 50;

/// The players made before `$1` who have a session, but nothing to come back to.
macro_rules! idle_players {
    () => {
        "SELECT id FROM players WHERE created_at < $1 AND recovery_hash IS NULL
         AND NOT EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND (in_progress = 1 OR version > 1))
         AND NOT EXISTS (SELECT 1 FROM results WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM works WHERE player = players.id)
         AND EXISTS (SELECT 1 FROM sessions WHERE player = players.id)"
    };
}

impl Store {
    pub async fn new_player(&self, now: Moment) -> Result<PlayerId> {
        let id = rand::random::<i64>() & i64::MAX;
        let insert = sqlx::query("INSERT INTO players (id, created_at) VALUES ($1, $2)");
        insert.bind(id).bind(now).execute(&self.writes).await?;
        Ok(PlayerId(id))
    }

    /// Replaces the player's recovery code. It is long and random, so a fast hash will do.
    pub async fn set_recovery_code(&self, player: PlayerId, code: &str) -> Result<()> {
        let update = sqlx::query("UPDATE players SET recovery_hash = $2 WHERE id = $1");
        update.bind(player.0).bind(hashed(code)).execute(&self.writes).await.map(drop)
    }

    pub async fn has_recovery_code(&self, player: PlayerId) -> Result<bool> {
        let select =
            sqlx::query("SELECT id FROM players WHERE id = $1 AND recovery_hash IS NOT NULL");
        Ok(select.bind(player.0).fetch_optional(&self.reads).await?.is_some())
    }

    pub async fn player_with_code(&self, code: &str) -> Result<Option<PlayerId>> {
        let select = sqlx::query_scalar("SELECT id FROM players WHERE recovery_hash = $1");
        Ok(select.bind(hashed(code)).fetch_optional(&self.reads).await?.map(PlayerId))
    }

    /// Takes one of the day's publications; false if `quota` are used up. Deleting gives none back.
    pub async fn spend_publication(&self, player: PlayerId, day: i64, quota: i64) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE players SET publishing_day = $2,
                 published_that_day = CASE WHEN publishing_day = $2 THEN published_that_day + 1 ELSE 1 END
             WHERE id = $1 AND (publishing_day <> $2 OR published_that_day < $3)",
        );
        Ok(update.bind(player.0).bind(day).bind(quota).execute(&self.writes).await?.rows_affected()
            == 1)
    }

    /// `from`'s sessions end rather than move: whoever else holds one must not be let in.
    pub async fn merge_players(&self, from: PlayerId, into: PlayerId) -> Result<()> {
        let mut transaction = self.writes.begin().await?;
        for sql in MERGE {
            sqlx::query(sql).bind(from.0).bind(into.0).execute(&mut *transaction).await?;
        }
        erase(&mut transaction, from).await?;
        transaction.commit().await.inspect(|()| self.recent_sessions.clear())
    }

    pub async fn delete_player(&self, player: PlayerId) -> Result<()> {
        let mut transaction = self.writes.begin().await?;
        erase(&mut transaction, player).await?;
        transaction.commit().await.inspect(|()| self.recent_sessions.clear())
    }

    /// Deletes expired sessions, and players whom nobody can come back as and who leave nothing
    /// that others see. Returns how many players went.
    pub async fn sweep(&self, now: Moment) -> Result<usize> {
        const DAY_MS: i64 = 24 * 60 * 60 * 1000;
        let expired = sqlx::query("DELETE FROM sessions WHERE expires_at < $1");
        expired.bind(now).execute(&self.writes).await?;
        // A month-old player with nothing to come back to loses the session too. They are found
        // by a read, since a write that looked at every player would hold up the moves.
        let idle = sqlx::query_scalar(concat!(idle_players!(), " LIMIT 10000"));
        let idle: Vec<i64> = idle.bind(now - 30 * DAY_MS).fetch_all(&self.reads).await?;
        for players in idle.chunks(SWEPT_AT_A_TIME) {
            let mut transaction = self.writes.begin().await?;
            for &player in players {
                // Unless they have come back just now.
                let sql = concat!(
                    "DELETE FROM sessions WHERE player = (",
                    idle_players!(),
                    " AND id = $2)"
                );
                let delete = sqlx::query(sql).bind(now - 30 * DAY_MS).bind(player);
                delete.execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
        }
        let lost = sqlx::query_scalar(
            "SELECT id FROM players WHERE created_at < $1 AND recovery_hash IS NULL
             AND NOT EXISTS (SELECT 1 FROM sessions WHERE player = players.id)
             AND NOT EXISTS (SELECT 1 FROM works WHERE player = players.id AND edition <> '')
             LIMIT 10000",
        );
        let lost: Vec<i64> = lost.bind(now - DAY_MS).fetch_all(&self.reads).await?;
        for players in lost.chunks(SWEPT_AT_A_TIME) {
            let mut transaction = self.writes.begin().await?;
            for &player in players {
                erase(&mut transaction, PlayerId(player)).await?;
            }
            transaction.commit().await?;
        }
        Ok(lost.len())
    }
}

async fn erase(db: &mut AnyConnection, player: PlayerId) -> Result<()> {
    let of_works = ["editions", "reports"].map(|table| {
        format!("DELETE FROM {table} WHERE work IN (SELECT id FROM works WHERE player = $1)")
    });
    let owned = OWNED.map(|table| format!("DELETE FROM {table} WHERE player = $1"));
    for sql in
        of_works.into_iter().chain(owned).chain(["DELETE FROM players WHERE id = $1".to_owned()])
    {
        sqlx::query(AssertSqlSafe(sql)).bind(player.0).execute(&mut *db).await?;
    }
    Ok(())
}
