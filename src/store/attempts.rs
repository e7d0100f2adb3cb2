//! Saved attempts. Each is changed by one compare-and-swap statement.

use sqlx::AnyConnection;

use super::lookup::Key;
use super::{PlayerId, Result, Store, results, writer};
use crate::play::clock::Moment;
use crate::play::record::Solve;

#[derive(Clone, Copy)]
pub struct AttemptKey<'a> {
    pub player: PlayerId,
    pub game: &'a str,
    pub board: &'a str,
}

pub struct AttemptWrite {
    pub player: PlayerId,
    pub game: &'static str,
    pub board: String,
    /// The version that was read; 0 if there was no row.
    pub replaces: i64,
    pub state: String,
    pub path: String,
    pub title: String,
    pub in_progress: bool,
    pub now: Moment,
    /// A solve to record in the same transaction, with the puzzle's class.
    pub solve: Option<(Solve, String)>,
}

/// A line in a list of games.
pub struct Listed {
    pub game: String,
    pub board: String,
    pub path: String,
    pub title: String,
}

impl Store {
    /// The row's version and state.
    pub async fn attempt(&self, key: AttemptKey<'_>) -> Result<Option<(i64, String)>> {
        let sql =
            "SELECT version, state FROM attempts WHERE player = $1 AND game = $2 AND board = $3";
        let keys = [Key::Number(key.player.0), Key::Text(key.game), Key::Text(key.board)];
        self.look_up(sql, &keys).await
    }

    /// False if another request got there first.
    pub async fn save_attempt(&self, write: AttemptWrite) -> Result<bool> {
        match &self.writer {
            Some(writer) => writer.write(write).await,
            None if write.solve.is_some() => Ok(writer::commit(&self.writes, &[write]).await?[0]),
            None => write.run(&mut *self.writes.acquire().await?).await,
        }
    }

    /// Keeps a copy of an attempt that cannot be read, before it is replaced.
    pub async fn set_aside(&self, key: AttemptKey<'_>, version: i64) -> Result<()> {
        let copy = sqlx::query(
            "INSERT INTO unreadable_attempts (player, game, board, version, state)
             SELECT player, game, board, version, state FROM attempts
             WHERE player = $1 AND game = $2 AND board = $3 AND version = $4
             ON CONFLICT DO NOTHING",
        );
        let copy = copy.bind(key.player.0).bind(key.game).bind(key.board).bind(version);
        copy.execute(&self.writes).await.map(drop)
    }

    /// The player's unfinished games, latest first.
    pub async fn in_progress(&self, player: PlayerId) -> Result<Vec<Listed>> {
        let rows: Vec<(String, String, String, String)> = sqlx::query_as(
            "SELECT game, board, path, title FROM attempts WHERE player = $1 AND in_progress = 1
             ORDER BY updated_at DESC LIMIT 50",
        )
        .bind(player.0)
        .fetch_all(&self.reads)
        .await?;
        let listed = |(game, board, path, title)| Listed { game, board, path, title };
        Ok(rows.into_iter().map(listed).collect())
    }

    /// The board last played at a path that starts with `prefix`, and whether it is unfinished.
    pub async fn last_played(
        &self,
        player: PlayerId,
        game: &str,
        prefix: &str,
    ) -> Result<Option<(String, bool)>> {
        let row: Option<(String, i64)> = sqlx::query_as(
            "SELECT board, in_progress FROM attempts WHERE player = $1 AND game = $2 AND path LIKE $3
             ORDER BY updated_at DESC LIMIT 1",
        )
        .bind(player.0)
        .bind(game)
        .bind(format!("{prefix}%"))
        .fetch_optional(&self.reads)
        .await?;
        Ok(row.map(|(board, in_progress)| (board, in_progress == 1)))
    }
}

impl AttemptWrite {
    pub(super) async fn run(&self, db: &mut AnyConnection) -> Result<bool> {
        let done = sqlx::query(
            "INSERT INTO attempts (player, game, board, version, state, path, title, in_progress, updated_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT (player, game, board) DO UPDATE SET
                 version = excluded.version, state = excluded.state, path = excluded.path,
                 title = excluded.title, in_progress = excluded.in_progress,
                 updated_at = excluded.updated_at
             WHERE attempts.version = excluded.version - 1",
        )
        .bind(self.player.0)
        .bind(self.game)
        .bind(&self.board)
        .bind(self.replaces.saturating_add(1))
        .bind(&self.state)
        .bind(&self.path)
        .bind(&self.title)
        .bind(i64::from(self.in_progress))
        .bind(self.now)
        .execute(&mut *db)
        .await?;
        let swapped = done.rows_affected() == 1;
        if let Some((solve, class)) = self.solve.as_ref().filter(|_| swapped) {
            let key = AttemptKey { player: self.player, game: self.game, board: &self.board };
            results::record(db, key, class, *solve).await?;
        }
        Ok(swapped)
    }
}
