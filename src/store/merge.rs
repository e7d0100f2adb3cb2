//! Making one player of two, when a recovery code is entered on a device that has played.

use sqlx::AssertSqlSafe;

use super::erase::erase_player;
use super::row::from_row;
use super::schema::{self, Owner, Table};
use super::sessions::LEFT_BEHIND_KEY;
use super::{PlayerId, Result, Store, daily_results, help, packs, players, results, techniques};

/// A board at which both players have an attempt.
pub struct SharedBoard {
    pub game: String,
    pub board: String,
    pub path: String,
    pub title: String,
    pub played_at: i64,
}
from_row!(SharedBoard: game, board, path, title, played_at);

/// The statement that gives `$2` those of `$1`'s rows whose key it does not have yet.
fn hand_over(table: &Table) -> String {
    let name = table.name;
    let same_key = table.key.iter().filter(|&&column| column != "player");
    let same_key: String =
        same_key.map(|column| format!(" AND other.{column} = {name}.{column}")).collect();
    format!(
        "UPDATE {name} SET player = $2 WHERE player = $1
         AND NOT EXISTS (SELECT 1 FROM {name} other WHERE other.player = $2{same_key})"
    )
}

impl Store {
    /// Each is listed as whichever of its attempts was played last.
    pub async fn shared_boards(&self, one: PlayerId, other: PlayerId) -> Result<Vec<SharedBoard>> {
        let select = sqlx::query_as(
            "SELECT a.game, a.board,
                 CASE WHEN a.updated_at > b.updated_at THEN a.path ELSE b.path END AS path,
                 CASE WHEN a.updated_at > b.updated_at THEN a.title ELSE b.title END AS title,
                 CASE WHEN a.updated_at > b.updated_at THEN a.updated_at ELSE b.updated_at END AS played_at
             FROM attempts a JOIN attempts b ON a.game = b.game AND a.board = b.board
             WHERE a.player = $1 AND b.player = $2",
        );
        select.bind(one.0).bind(other.0).fetch_all(&self.reads).await
    }

    /// Moves all that `from` has to `into`, with the better of each result. At a shared board the
    /// attempt of `into` stays, so the caller must have merged the two there first.
    pub async fn merge_players(&self, from: PlayerId, into: PlayerId) -> Result<()> {
        let hand_overs: Vec<String> = schema::owned_by(Owner::Player).map(hand_over).collect();
        let merge = async |db: &mut sqlx::AnyConnection| {
            // In one order, or two merges could wait for each other.
            for player in [from.0.min(into.0), from.0.max(into.0)] {
                players::lock(db, PlayerId(player)).await?;
            }
            // Whoever else holds a session of `from` must not be let in, but can be told why not.
            let end_sessions = sqlx::query("UPDATE sessions SET data = $2 WHERE player = $1");
            let data = serde_json::json!({ LEFT_BEHIND_KEY: true }).to_string();
            end_sessions.bind(from.0).bind(data).execute(&mut *db).await?;
            results::merge(db, from, into).await?;
            daily_results::merge(db, from, into).await?;
            packs::merge(db, from, into).await?;
            help::merge(db, from, into).await?;
            techniques::merge(db, from, into).await?;
            for sql in hand_overs {
                sqlx::query(AssertSqlSafe(sql)).bind(from.0).bind(into.0).execute(&mut *db).await?;
            }
            erase_player(db, from).await
        };
        self.bulk_writes().transaction(merge).await?;
        self.recent_sessions.clear();
        Ok(())
    }
}
