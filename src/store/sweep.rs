//! Deleting what nobody can come back to.

use super::erase::erase_player;
use super::{BULK_TIME_LIMIT, PlayerId, Result, Store, players};
use crate::play::clock::Moment;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// Small transactions, so that moves get their turn in between.
const SWEPT_AT_A_TIME: usize = 50;

/// Each kind of abandoned player, with the age in days at which they go. Whoever has a recovery
/// code or anything published stays.
const ABANDONED: [(&str, i64); 3] = [
    // Their cookie never came back.
    ("has_returned = 0", 28),
    // They never got under way.
    (
        "NOT EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND (in_progress = 1 OR version > 1))
         AND NOT EXISTS (SELECT 1 FROM results WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM members WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM techniques WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM works WHERE player = players.id)",
        30,
    ),
    // Their last session has expired.
    ("NOT EXISTS (SELECT 1 FROM sessions WHERE player = players.id)", 1),
];

fn abandoned(condition: &str, ending: &str) -> sqlx::AssertSqlSafe<String> {
    sqlx::AssertSqlSafe(format!(
        "SELECT id FROM players WHERE created_at < $1 AND recovery_hash IS NULL AND {condition}
         AND NOT EXISTS (SELECT 1 FROM works WHERE player = players.id AND edition <> '') {ending}"
    ))
}

impl Store {
    /// Deletes expired sessions and abandoned players. Returns how many players went.
    pub async fn sweep(&self, now: Moment) -> Result<usize> {
        let (reads, writes) = (self.reads.with_time_limit(BULK_TIME_LIMIT), self.bulk_writes());
        sqlx::query("DELETE FROM sessions WHERE expires_at < $1")
            .bind(now)
            .execute(&writes)
            .await?;
        let mut swept = 0;
        for (condition, days) in ABANDONED {
            let made_before = now - days * DAY_MS;
            loop {
                // Found by a read, since a write that looked at every player would hold up the moves.
                let select = sqlx::query_scalar(abandoned(condition, "LIMIT 10000"));
                let found: Vec<i64> = select.bind(made_before).fetch_all(&reads).await?;
                if found.is_empty() {
                    break;
                }
                for start in (0..found.len()).step_by(SWEPT_AT_A_TIME) {
                    let batch = found[start..found.len().min(start + SWEPT_AT_A_TIME)].to_vec();
                    let erase = async |db: &mut sqlx::AnyConnection| {
                        erase_unless_back(db, batch, condition, made_before).await
                    };
                    swept += writes.transaction(erase).await?;
                }
            }
        }
        Ok(swept)
    }
}

/// Erases those of the players who still meet the condition, and counts them.
async fn erase_unless_back(
    db: &mut sqlx::AnyConnection,
    batch: Vec<i64>,
    condition: &str,
    made_before: Moment,
) -> Result<usize> {
    let mut erased = 0;
    for player in batch {
        players::lock(db, PlayerId(player)).await?;
        let select =
            sqlx::query(abandoned(condition, "AND id = $2")).bind(made_before).bind(player);
        if select.fetch_optional(&mut *db).await?.is_some() {
            erase_player(db, PlayerId(player)).await?;
            erased += 1;
        }
    }
    Ok(erased)
}
