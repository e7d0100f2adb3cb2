//! All SQL. One set of queries serves SQLite and PostgreSQL, so it keeps to BIGINT and TEXT.

mod attempts;
mod dailies;
mod open;
mod results;
mod sessions;

pub use attempts::{AttemptKey, AttemptRow};

pub type Error = sqlx::Error;
pub type Result<T> = std::result::Result<T, Error>;

/// Random, so that servers need not agree on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PlayerId(i64);

#[derive(Clone, Debug)]
pub struct Store {
    pool: sqlx::AnyPool,
}

impl Store {
    pub async fn new_player(&self, now: crate::play::clock::Moment) -> Result<PlayerId> {
        let id = rand::random::<i64>() & i64::MAX;
        let insert = sqlx::query("INSERT INTO players (id, created_at) VALUES ($1, $2)");
        insert.bind(id).bind(now).execute(&self.pool).await?;
        Ok(PlayerId(id))
    }

    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT version FROM migrations").fetch_optional(&self.pool).await.map(drop)
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}
