//! What players have solved, and their bests.

use std::collections::HashMap;

use sqlx::AnyConnection;

use super::{AttemptKey, EDITION_PREFIX, PlayerId, Result, Store};
use crate::play::record::{Best, Record, Solve, Timing};

pub async fn record(
    db: &mut AnyConnection,
    key: AttemptKey<'_>,
    class: &str,
    solve: Solve,
) -> Result<()> {
    let (ms, moves) = (i64::try_from(solve.ms).unwrap_or(i64::MAX), i64::from(solve.moves));
    if key.board.starts_with(EDITION_PREFIX) && solve.keeps_a_streak() {
        // Each player but the author counts once toward "most solved", whichever edition they play.
        let count = sqlx::query(
            "UPDATE works SET solves = solves + 1
             WHERE id = (SELECT work FROM editions WHERE id = $3) AND player <> $1 AND NOT EXISTS (
                 SELECT 1 FROM editions JOIN results ON results.board = editions.id
                 WHERE work = works.id AND results.player = $1 AND results.game = $2
                 AND earned_at IS NOT NULL)",
        );
        count.bind(key.player.0).bind(key.game).bind(key.board).execute(&mut *db).await?;
    }
    sqlx::query(concat!(
        "INSERT INTO results (player, game, board, class, first_at, first_ms, first_moves,
                              first_assisted, earned_at, best_ms, best_moves)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ",
        include_str!("keep_bests.sql"),
    ))
    .bind(key.player.0)
    .bind(key.game)
    .bind(key.board)
    .bind(class)
    .bind(solve.at)
    .bind(ms)
    .bind(moves)
    .bind(i64::from(!solve.sets_a_best()))
    .bind(solve.keeps_a_streak().then_some(solve.at))
    .bind(solve.sets_a_best().then_some(ms))
    .bind(solve.sets_a_best().then_some(moves))
    .execute(db)
    .await
    .map(drop)
}

type RecordColumns = (String, Option<i64>, Option<i64>, Option<i64>);
type BestColumns = (Option<i64>, Option<i64>);

fn best((ms, moves): BestColumns) -> Best {
    Best { ms: ms.map(i64::unsigned_abs), moves: moves.map(i64::unsigned_abs) }
}

impl Store {
    /// The player's record at every puzzle of a game that they have finished, by board.
    pub async fn records(&self, player: PlayerId, game: &str) -> Result<HashMap<String, Record>> {
        let rows: Vec<RecordColumns> = sqlx::query_as(
            "SELECT board, earned_at, best_ms, best_moves FROM results WHERE player = $1 AND game = $2",
        )
        .bind(player.0)
        .bind(game)
        .fetch_all(&self.reads)
        .await?;
        let record =
            |(board, earned_at, ms, moves)| (board, Record { earned_at, best: best((ms, moves)) });
        Ok(rows.into_iter().map(record).collect())
    }

    /// The player's first solves in a game, oldest first.
    pub async fn times(&self, player: PlayerId, game: &str) -> Result<Vec<Timing>> {
        let select = sqlx::query_as(
            "SELECT class, first_ms, first_assisted FROM results
             WHERE player = $1 AND game = $2 AND earned_at IS NOT NULL ORDER BY first_at",
        );
        let rows: Vec<(String, i64, i64)> =
            select.bind(player.0).bind(game).fetch_all(&self.reads).await?;
        let timing = |(class, ms, assisted): (String, i64, i64)| Timing {
            class,
            ms: ms.unsigned_abs(),
            assisted: assisted == 1,
        };
        Ok(rows.into_iter().map(timing).collect())
    }

    /// The player's best at one puzzle, if they have ever finished it.
    pub async fn best_at(&self, key: AttemptKey<'_>) -> Result<Option<Best>> {
        let row = sqlx::query_as(
            "SELECT best_ms, best_moves FROM results WHERE player = $1 AND game = $2 AND board = $3",
        );
        let row = row.bind(key.player.0).bind(key.game).bind(key.board);
        Ok(row.fetch_optional(&self.reads).await?.map(best))
    }

    /// The player's best over first solves of one size and grade; a replay knows the answer.
    pub async fn best_in_class(&self, player: PlayerId, game: &str, class: &str) -> Result<Best> {
        let row = sqlx::query_as(
            "SELECT MIN(first_ms), MIN(first_moves) FROM results
             WHERE player = $1 AND game = $2 AND class = $3 AND first_assisted = 0",
        );
        Ok(best(row.bind(player.0).bind(game).bind(class).fetch_one(&self.reads).await?))
    }
}
