//! Going through the old attempts, to shorten or delete them while the site runs.

use sqlx::AnyConnection;

use super::row::from_row;
use super::{BULK_TIME_LIMIT, Result, Store};
use crate::play::clock::Moment;
use crate::play::pruning::{Pruning, Stored};

struct Row {
    player: i64,
    game: String,
    board: String,
    version: i64,
    state: String,
    updated_at: Moment,
    edition: Option<String>,
}
from_row!(Row: player, game, board, version, state, updated_at, edition);

#[derive(Default)]
pub struct Pruned {
    pub shortened: usize,
    pub deleted: usize,
    /// Of saved states.
    pub bytes: usize,
}

impl Store {
    /// `judge` is given each attempt's game. With `is_dry_run` it only counts.
    pub async fn prune(
        &self,
        judge: impl Fn(&str, &Stored<'_>) -> Option<Pruning>,
        is_dry_run: bool,
    ) -> Result<Pruned> {
        let (mut pruned, mut last) = (Pruned::default(), (i64::MIN, String::new(), String::new()));
        loop {
            // Small transactions, so that moves get their turn in between.
            let select = sqlx::query_as::<_, Row>(
                "SELECT player, game, board, version, state, updated_at, editions.puzzle AS edition
                 FROM attempts LEFT JOIN editions ON editions.id = board
                 WHERE (player, game, board) > ($1, $2, $3) ORDER BY player, game, board LIMIT 200",
            );
            let select = select.bind(last.0).bind(&last.1).bind(&last.2);
            let rows = select.fetch_all(&self.reads.with_time_limit(BULK_TIME_LIMIT)).await?;
            let Some(end) = rows.last() else { return Ok(pruned) };
            last = (end.player, end.game.clone(), end.board.clone());
            let judged = rows.into_iter().filter_map(|row| {
                let Row { board, state, updated_at, .. } = &row;
                let stored = Stored {
                    board,
                    edition: row.edition.as_deref(),
                    state,
                    updated_at: *updated_at,
                };
                judge(&row.game, &stored).map(|pruning| (row, pruning))
            });
            let judged: Vec<(Row, Pruning)> = judged.collect();
            let carry_out = async |db: &mut AnyConnection| {
                for (row, pruning) in &judged {
                    if is_dry_run || apply(db, row, pruning).await? {
                        pruned.note(row, pruning);
                    }
                }
                Ok(())
            };
            self.bulk_writes().transaction(carry_out).await?;
        }
    }
}

impl Pruned {
    fn note(&mut self, row: &Row, pruning: &Pruning) {
        let (count, left) = match pruning {
            Pruning::Shorten(state) => (&mut self.shortened, state.len()),
            Pruning::Delete => (&mut self.deleted, 0),
        };
        *count += 1;
        self.bytes += row.state.len() - left;
    }
}

/// False if the player has come back to the game meanwhile.
async fn apply(db: &mut AnyConnection, row: &Row, pruning: &Pruning) -> Result<bool> {
    let sql = match pruning {
        Pruning::Shorten(_) => {
            "UPDATE attempts SET state = $5, version = $4 + 1
             WHERE player = $1 AND game = $2 AND board = $3 AND version = $4"
        }
        Pruning::Delete => {
            "DELETE FROM attempts WHERE player = $1 AND game = $2 AND board = $3 AND version = $4"
        }
    };
    let mut query =
        sqlx::query(sql).bind(row.player).bind(&row.game).bind(&row.board).bind(row.version);
    if let Pruning::Shorten(state) = pruning {
        query = query.bind(state);
    }
    let is_done = query.execute(&mut *db).await?.rows_affected() == 1;
    if is_done && matches!(pruning, Pruning::Delete) {
        let forget = sqlx::query(
            "DELETE FROM latest_attempts WHERE player = $1 AND game = $2 AND board = $3",
        );
        forget.bind(row.player).bind(&row.game).bind(&row.board).execute(db).await?;
    }
    Ok(is_done)
}
