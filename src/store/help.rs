//! The help that a player has had with each puzzle, whichever page gave it.

use sqlx::AnyConnection;

use super::{AttemptKey, PlayerId, Result, Store, players};
use crate::play::record::{HelpGiven, Past};

/// The end of an INSERT, which keeps the later moment.
macro_rules! keep_latest {
    () => {
        " ON CONFLICT (player, game, board) DO UPDATE SET
             helped_at = CASE WHEN excluded.helped_at > help_given.helped_at
                              THEN excluded.helped_at ELSE help_given.helped_at END,
             revealed = help_given.revealed | excluded.revealed"
    };
}

/// The player must be locked.
pub(super) async fn note(
    db: &mut AnyConnection,
    key: AttemptKey<'_>,
    help: HelpGiven,
) -> Result<()> {
    let upsert =
        sqlx::query(concat!("INSERT INTO help_given VALUES ($1, $2, $3, $4, $5)", keep_latest!()));
    let upsert = upsert.bind(key.player.0).bind(key.game).bind(key.board);
    upsert.bind(help.at).bind(i64::from(help.revealed)).execute(db).await.map(drop)
}

pub(super) async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId) -> Result<()> {
    let upsert = sqlx::query(concat!(
        "INSERT INTO help_given SELECT $2, game, board, helped_at, revealed FROM help_given WHERE player = $1",
        keep_latest!(),
    ));
    upsert.bind(from.0).bind(into.0).execute(db).await.map(drop)
}

impl Store {
    /// For help that changes no attempt.
    pub async fn note_help(&self, key: AttemptKey<'_>, help: HelpGiven) -> Result<()> {
        let note = async |db: &mut AnyConnection| match players::lock(db, key.player).await? {
            true => note(db, key, help).await,
            false => Ok(()),
        };
        self.writes.transaction(note).await
    }

    pub async fn past(&self, key: AttemptKey<'_>) -> Result<Past> {
        let select = sqlx::query_as::<_, (i64, i64)>(
            "SELECT helped_at, revealed FROM help_given WHERE player = $1 AND game = $2 AND board = $3",
        );
        let select = select.bind(key.player.0).bind(key.game).bind(key.board);
        let row = select.fetch_optional(&self.reads).await?;
        let help = row.map(|(at, revealed)| HelpGiven { at, revealed: revealed == 1 });
        Ok(Past { help, result: self.result_at(key).await? })
    }
}
