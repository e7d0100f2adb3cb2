//! The store behind tower-sessions. Its expiry runs on the system's clock, as the cookie's does.

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use tower_sessions::SessionStore;
use tower_sessions::cookie::time::OffsetDateTime;
use tower_sessions::session::{Id, Record};
use tower_sessions::session_store::{Error, Result};

use super::Store;

fn hashed(id: &Id) -> String {
    URL_SAFE_NO_PAD.encode(Sha256::digest(id.0.to_le_bytes()))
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
        let write =
            sqlx::query(sql).bind(hashed(&record.id)).bind(data).bind(millis(record.expiry_date));
        write.execute(&self.pool).await.map(drop).map_err(backend)
    }
}

#[async_trait]
impl SessionStore for Store {
    async fn create(&self, record: &mut Record) -> Result<()> {
        self.write_session(
            "INSERT INTO sessions (id, data, expires_at) VALUES ($1, $2, $3)",
            record,
        )
        .await
    }

    /// Only ever renews a session. A failure is not passed on, because the layer would answer an
    /// empty 500 in place of a page that is ready.
    async fn save(&self, record: &Record) -> Result<()> {
        let sql = "UPDATE sessions SET data = $2, expires_at = $3 WHERE id = $1";
        if let Err(error) = self.write_session(sql, record).await {
            tracing::warn!(%error, "a session was not renewed");
        }
        Ok(())
    }

    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        let row: Option<(String, i64)> = sqlx::query_as(
            "SELECT data, expires_at FROM sessions WHERE id = $1 AND expires_at > $2",
        )
        .bind(hashed(id))
        .bind(millis(OffsetDateTime::now_utc()))
        .fetch_optional(&self.pool)
        .await
        .map_err(backend)?;
        // A row that cannot be read is no session, and the visitor starts a new one.
        Ok(row.and_then(|(data, expires_at)| {
            let expiry_date = OffsetDateTime::from_unix_timestamp(expires_at / 1000).ok()?;
            Some(Record { id: *id, data: serde_json::from_str(&data).ok()?, expiry_date })
        }))
    }

    async fn delete(&self, id: &Id) -> Result<()> {
        let delete = sqlx::query("DELETE FROM sessions WHERE id = $1").bind(hashed(id));
        delete.execute(&self.pool).await.map(drop).map_err(backend)
    }
}
