//! Players: their making, recovery codes and settings.

use std::fmt;

use sha2::{Digest, Sha256};
use sqlx::AnyConnection;

use super::{PLAYER_KEY, Result, Store, hashed};
use crate::play::clock::Moment;
use crate::puzzle::short_hash;

/// How long requests with one key get one player.
const JOINING_MS: i64 = 2 * 60 * 1000;

/// Random, so that servers need not agree on a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PlayerId(pub(super) i64);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PlayerId {
    /// The id that `Store::new_player` gives for this key.
    pub fn of_key(key: &str) -> Self {
        Self(
            Sha256::digest(key)[..8].iter().fold(0, |id, &byte| id << 8 | i64::from(byte))
                & i64::MAX,
        )
    }

    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }

    /// How a URL of format 1 names the revision of this player's attempt that it went on from.
    pub fn stamp(self, revision: u32) -> u32 {
        short_hash([self.0.to_le_bytes().as_slice(), &revision.to_le_bytes()].concat())
    }
}

impl Store {
    /// A browser may send a second request before the first has brought it a cookie. Both carry the
    /// same random `key`, and get the same player.
    pub async fn new_player(&self, key: &str, now: Moment) -> Result<PlayerId> {
        for id in [PlayerId::of_key(key).0, rand::random::<i64>() & i64::MAX] {
            let insert = sqlx::query(
                "INSERT INTO players (id, created_at, has_returned) VALUES ($1, $2, 0)
                 ON CONFLICT (id) DO UPDATE SET created_at = players.created_at
                 WHERE players.created_at > $3",
            );
            let insert = insert.bind(id).bind(now).bind(now - JOINING_MS);
            if insert.execute(&self.writes).await?.rows_affected() == 1 {
                return Ok(PlayerId(id));
            }
        }
        Err(sqlx::Error::RowNotFound)
    }

    /// What tells the player's recovery code from any other, without giving it away.
    pub async fn recovery_mark(&self, player: PlayerId) -> Result<Option<String>> {
        let select = sqlx::query_scalar::<_, String>(
            "SELECT recovery_hash FROM players WHERE id = $1 AND recovery_hash IS NOT NULL",
        );
        let hash = select.bind(player.0).fetch_optional(&self.reads).await?;
        Ok(hash.map(|hash| hashed(hash)[..8].to_owned()))
    }

    /// Replaces the player's recovery code. It is long and random, so a fast hash will do.
    pub async fn set_recovery_code(&self, player: PlayerId, code: &str) -> Result<()> {
        let update = sqlx::query("UPDATE players SET recovery_hash = $2 WHERE id = $1");
        update.bind(player.0).bind(hashed(code)).execute(&self.writes).await.map(drop)
    }

    pub async fn player_with_code(&self, code: &str) -> Result<Option<PlayerId>> {
        let select = sqlx::query_scalar("SELECT id FROM players WHERE recovery_hash = $1");
        Ok(select.bind(hashed(code)).fetch_optional(&self.reads).await?.map(PlayerId))
    }

    pub async fn set_settings(&self, player: PlayerId, settings: &str) -> Result<()> {
        let update = sqlx::query("UPDATE players SET settings = $2 WHERE id = $1");
        update.bind(player.0).bind(settings).execute(&self.writes).await?;
        self.recent_sessions.retain(|_, (_, session)| {
            session.data.get(PLAYER_KEY).is_none_or(|id| *id != player.0)
        });
        Ok(())
    }

    pub async fn settings(&self, player: PlayerId) -> Result<String> {
        let select = sqlx::query_scalar("SELECT settings FROM players WHERE id = $1");
        Ok(select.bind(player.0).fetch_optional(&self.reads).await?.unwrap_or_default())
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
}

/// Keeps the player from being deleted until the transaction ends. False if they are gone already.
pub(super) async fn lock(db: &mut AnyConnection, player: PlayerId) -> Result<bool> {
    let update = sqlx::query("UPDATE players SET created_at = created_at WHERE id = $1");
    Ok(update.bind(player.0).execute(db).await?.rows_affected() == 1)
}
