//! Deleting a player or a puzzle, with every row that rests on it.

use sqlx::{AnyConnection, AssertSqlSafe};

use super::schema::{self, Owner, TABLES};
use super::{EDITION_PREFIX, PlayerId, Result, Store, daily_results, packs, players, random_id};

impl Store {
    pub async fn delete_player(&self, player: PlayerId) -> Result<()> {
        self.bulk_writes().transaction(async |db| erase_player(db, player).await).await?;
        self.recent_sessions.clear();
        self.empty_log().await;
        Ok(())
    }

    /// Takes back a player who was made for a browser that has refused their cookie.
    pub async fn delete_unreturned(&self, player: PlayerId) -> Result<()> {
        let erase = async |db: &mut AnyConnection| {
            players::lock(db, player).await?;
            let select = sqlx::query("SELECT 1 FROM players WHERE id = $1 AND has_returned = 0");
            match select.bind(player.0).fetch_optional(&mut *db).await? {
                Some(_) => erase_player(db, player).await,
                None => Ok(()),
            }
        };
        self.writes.transaction(erase).await
    }
}

pub(super) async fn erase_player(db: &mut AnyConnection, player: PlayerId) -> Result<()> {
    // The player's own row goes first, so that no row is added behind the deletions: see `players::lock`.
    sqlx::query("DELETE FROM players WHERE id = $1").bind(player.0).execute(&mut *db).await?;
    let select = sqlx::query_scalar("SELECT id FROM works WHERE player = $1");
    let own_works: Vec<String> = select.bind(player.0).fetch_all(&mut *db).await?;
    for work in own_works {
        erase_work(db, &work).await?;
    }
    packs::leave_all(db, player).await?;
    daily_results::tally(db, player, None, -1).await?;
    let tables: Vec<&str> = schema::owned_by(Owner::Player).map(|table| table.name).collect();
    for table in tables {
        let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {table} WHERE player = $1")));
        delete.bind(player.0).execute(&mut *db).await?;
    }
    Ok(())
}

/// Deletes a work's editions, and every player's games at them. Results stay, since they are the
/// solvers' own and hold none of the author's words. With `up_to_trial`, only the play-tests up to that number go.
pub(super) async fn erase_editions(
    db: &mut AnyConnection,
    work: &str,
    up_to_trial: Option<i64>,
) -> Result<()> {
    let delete = sqlx::query_scalar(
        "DELETE FROM editions WHERE work = $1 AND is_trial >= $2 AND trial_number <= $3 RETURNING id",
    );
    let delete = delete.bind(work).bind(i64::from(up_to_trial.is_some()));
    let ids: Vec<String> = delete.bind(up_to_trial.unwrap_or(i64::MAX)).fetch_all(&mut *db).await?;
    let tables: Vec<&str> =
        TABLES.iter().filter(|table| table.is_by_board()).map(|table| table.name).collect();
    for id in ids {
        // The id was the puzzle's link, and goes with it.
        let rename = sqlx::query(
            "UPDATE results SET board = $2 WHERE board = $1 AND substr(board, 1, 1) = '_'",
        );
        rename.bind(&id).bind(format!("{EDITION_PREFIX}{}", random_id())).execute(&mut *db).await?;
        for table in &tables {
            // The second condition lets the database use its index of games at editions.
            let sql = format!("DELETE FROM {table} WHERE board = $1 AND substr(board, 1, 1) = '_'");
            sqlx::query(AssertSqlSafe(sql)).bind(&id).execute(&mut *db).await?;
        }
    }
    Ok(())
}

pub(super) async fn erase_work(db: &mut AnyConnection, work: &str) -> Result<()> {
    sqlx::query("DELETE FROM works WHERE id = $1").bind(work).execute(&mut *db).await?;
    erase_editions(db, work, None).await?;
    let tables: Vec<&str> = schema::owned_by(Owner::Work).map(|table| table.name).collect();
    for table in tables {
        let delete = sqlx::query(AssertSqlSafe(format!("DELETE FROM {table} WHERE work = $1")));
        delete.bind(work).execute(&mut *db).await?;
    }
    Ok(())
}
