//! The store behind tower-sessions. Its expiry runs on the system's clock, as the cookie's does.

use std::time::{Duration, Instant};

use async_trait::async_trait;
use quick_cache::sync::Cache;
use tower_sessions::SessionStore;
use tower_sessions::cookie::time::OffsetDateTime;
use tower_sessions::session::{Id, Record};
use tower_sessions::session_store::{Error, Result};

use super::lookup::Key;
use super::{Store, hashed};

/// The key under which a session holds its player's id.
pub const PLAYER_KEY: &str = "player";

/// Sessions read just now, which saves a query on most requests. It is also how long another
/// server may go on honouring a session that has ended.
pub type Recent = Cache<Id, (Instant, Record)>;
const TRUSTED_FOR: Duration = Duration::from_secs(5);

fn row_id(id: &Id) -> String {
    hashed(id.0.to_le_bytes())
}

fn millis(time: OffsetDateTime) -> i64 {
    time.unix_timestamp() * 1000
}

fn backend(error: impl ToString) -> Error {
    Error::Backend(error.to_string())
}

impl Store {
    async fn write_session(&self, sql: &'static str, record: &Record) -> Result<()> {
        let data = serde_json::to_string(&record.data).map_err(backend)?;
        let player = record.data.get(PLAYER_KEY).and_then(|id| id.as_i64()).unwrap_or(0);
        let write = sqlx::query(sql).bind(row_id(&record.id)).bind(player).bind(data);
        let written = write.bind(millis(record.expiry_date)).execute(&self.writes).await;
        self.recent_sessions.remove(&record.id);
        written.map(drop).map_err(backend)
    }
}

#[async_trait]
impl SessionStore for Store {
    async fn create(&self, record: &mut Record) -> Result<()> {
        let sql = "INSERT INTO sessions (id, player, data, expires_at) VALUES ($1, $2, $3, $4)";
        self.write_session(sql, record).await
    }

    /// Only ever renews a session. A failure is not passed on, because the layer would answer an
    /// empty 500 in place of a page that is ready.
    async fn save(&self, record: &Record) -> Result<()> {
        let sql = "UPDATE sessions SET player = $2, data = $3, expires_at = $4 WHERE id = $1";
        if let Err(error) = self.write_session(sql, record).await {
            tracing::warn!(%error, "a session was not renewed");
        }
        Ok(())
    }

    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        if let Some((read_at, record)) = self.recent_sessions.get(id)
            && read_at.elapsed() < TRUSTED_FOR
        {
            return Ok(Some(record));
        }
        let sql = "SELECT expires_at, data FROM sessions WHERE id = $1 AND expires_at > $2";
        let keys = [Key::Text(&row_id(id)), Key::Number(millis(OffsetDateTime::now_utc()))];
        let row = self.look_up(sql, &keys).await.map_err(backend)?;
        // A row that cannot be read is no session, and the visitor starts a new one.
        let record = row.and_then(|(expires_at, data)| {
            let expiry_date = OffsetDateTime::from_unix_timestamp(expires_at / 1000).ok()?;
            Some(Record { id: *id, data: serde_json::from_str(&data).ok()?, expiry_date })
        });
        Ok(record
            .inspect(|record| self.recent_sessions.insert(*id, (Instant::now(), record.clone()))))
    }

    async fn delete(&self, id: &Id) -> Result<()> {
        let delete = sqlx::query("DELETE FROM sessions WHERE id = $1").bind(row_id(id));
        let deleted = delete.execute(&self.writes).await;
        self.recent_sessions.remove(id);
        deleted.map(drop).map_err(backend)
    }
}
