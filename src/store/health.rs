//! Whether a move could be saved just now.

use super::pool::TIME_LIMIT;
use super::{Result, Store};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Ok,
    Unwritable,
    Unreachable,
}

impl Store {
    pub async fn health(&self) -> Health {
        // SQLite goes on writing to a file that has been deleted.
        let is_gone = self.address.file().is_some_and(|file| !file.exists());
        if is_gone || self.schema_version().await.is_err() {
            return Health::Unreachable;
        }
        let _only_check = self.health_check.lock().await;
        match self.write_and_delete_a_game().await {
            Ok(()) => Health::Ok,
            Err(error) => {
                tracing::warn!(%error, "the database cannot be written");
                Health::Unwritable
            }
        }
    }

    /// The game is larger than a page, so that it needs new space as a real one may.
    async fn write_and_delete_a_game(&self) -> Result<()> {
        // No real player's id is negative.
        let (player, state) = (rand::random::<i64>() | i64::MIN, "-".repeat(10_000));
        let writes = self.writes.with_time_limit(TIME_LIMIT);
        writes
            .transaction(async |db| {
                let insert = sqlx::query("INSERT INTO players (id, created_at) VALUES ($1, 0)");
                insert.bind(player).execute(&mut *db).await?;
                let insert =
                    sqlx::query("INSERT INTO attempts VALUES ($1, '', '', 1, $2, '', '', 0, 0)");
                insert.bind(player).bind(state).execute(&mut *db).await?;
                sqlx::query("DELETE FROM attempts WHERE player = $1")
                    .bind(player)
                    .execute(&mut *db)
                    .await?;
                sqlx::query("DELETE FROM players WHERE id = $1")
                    .bind(player)
                    .execute(db)
                    .await
                    .map(drop)
            })
            .await
    }
}
