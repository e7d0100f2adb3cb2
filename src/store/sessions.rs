//! The store behind tower-sessions. Its expiry runs on the system's clock, as the cookie's does.

use std::time::{Duration, Instant};

use async_trait::async_trait;
use quick_cache::sync::Cache;
use tower_sessions::SessionStore;
use tower_sessions::cookie::time::OffsetDateTime;
use tower_sessions::session::{Id, Record};
use tower_sessions::session_store::{Error, Result};

use super::row::from_row;
use super::{PlayerId, Store, hashed, players};

/// The key under which a session holds its player's id.
pub const PLAYER_KEY: &str = "player";
/// The key under which a loaded session holds its player's settings. They are stored with the player.
pub const SETTINGS_KEY: &str = "settings";
/// The only key of a session whose player has become another, by a recovery code entered elsewhere.
pub const LEFT_BEHIND_KEY: &str = "left-behind";

/// Sessions read just now, which saves a query on most requests. It is also how long another
/// server may go on honouring a session that has ended.
pub type Recent = Cache<Id, (Instant, Record)>;
const TRUSTED_FOR: Duration = Duration::from_secs(5);

struct SessionRow {
    player: i64,
    data: String,
    has_returned: i64,
    settings: String,
}
from_row!(SessionRow: player, data, has_returned, settings);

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
    /// Gives a session its row. A cookie can be sent before that, and during an outage it is.
    pub async fn start_session(
        &self,
        id: Id,
        player: PlayerId,
        data: &serde_json::Value,
        expires: OffsetDateTime,
    ) -> super::Result<()> {
        let insert = sqlx::query(
            "INSERT INTO sessions (id, player, data, expires_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (id) DO UPDATE SET
                 player = excluded.player, data = excluded.data, expires_at = excluded.expires_at",
        );
        let insert =
            insert.bind(row_id(&id)).bind(player.0).bind(data.to_string()).bind(millis(expires));
        let start = async |db: &mut sqlx::AnyConnection| match players::lock(db, player).await? {
            true => insert.execute(db).await.map(drop),
            false => Err(sqlx::Error::RowNotFound),
        };
        self.writes.transaction(start).await?;
        self.recent_sessions.remove(&id);
        Ok(())
    }

    /// A failure is left for the next request to try again.
    async fn note_return(&self, player: i64) {
        let update = sqlx::query("UPDATE players SET has_returned = 1 WHERE id = $1");
        let _ = update.bind(player).execute(&self.writes).await;
    }
}

#[async_trait]
impl SessionStore for Store {
    /// Stores nothing: see `start_session`.
    async fn create(&self, _: &mut Record) -> Result<()> {
        Ok(())
    }

    /// Only ever renews a session. A failure is not passed on, because the layer would answer an
    /// empty 500 in place of a page that is ready.
    async fn save(&self, record: &Record) -> Result<()> {
        let Some(player) = record.data.get(PLAYER_KEY).and_then(|id| id.as_i64()) else {
            return Ok(());
        };
        let mut data = record.data.clone();
        data.remove(SETTINGS_KEY);
        let data = serde_json::to_string(&data).map_err(backend)?;
        let update = sqlx::query(
            "UPDATE sessions SET data = $3, expires_at = $4 WHERE id = $1 AND player = $2",
        );
        let update = update.bind(row_id(&record.id)).bind(player).bind(data);
        if let Err(error) = update.bind(millis(record.expiry_date)).execute(&self.writes).await {
            tracing::warn!(%error, "a session was not renewed");
        }
        self.recent_sessions.remove(&record.id);
        Ok(())
    }

    /// An unknown id gets an empty session, and not `None`, for which the layer would delete the
    /// cookie. This may be the wrong database, and the cookie is the player's only key to the right one.
    async fn load(&self, id: &Id) -> Result<Option<Record>> {
        if let Some((read_at, record)) = self.recent_sessions.get(id)
            && read_at.elapsed() < TRUSTED_FOR
        {
            return Ok(Some(record));
        }
        let now = OffsetDateTime::now_utc();
        let select = sqlx::query_as::<_, SessionRow>(
            "SELECT player, data, has_returned, settings FROM sessions JOIN players ON players.id = player
             WHERE sessions.id = $1 AND expires_at > $2",
        );
        let select = select.bind(row_id(id)).bind(millis(now));
        let mut record = Record { id: *id, data: Default::default(), expiry_date: now };
        if let Some(row) = select.fetch_optional(&self.reads).await.map_err(backend)? {
            record.data = serde_json::from_str(&row.data).unwrap_or_default();
            record.data.insert(SETTINGS_KEY.to_owned(), row.settings.into());
            if row.has_returned == 0 {
                self.note_return(row.player).await;
            }
            self.recent_sessions.insert(*id, (Instant::now(), record.clone()));
        }
        Ok(Some(record))
    }

    /// A session that was left behind stays, to tell any other holder of its cookie what happened.
    async fn delete(&self, id: &Id) -> Result<()> {
        let delete = sqlx::query("DELETE FROM sessions WHERE id = $1 AND data NOT LIKE $2");
        let delete = delete.bind(row_id(id)).bind(format!("%{LEFT_BEHIND_KEY}%"));
        let deleted = delete.execute(&self.writes).await;
        self.recent_sessions.remove(id);
        deleted.map(drop).map_err(backend)
    }
}
