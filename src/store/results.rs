//! What players have solved, and their bests.

use std::collections::HashMap;

use sqlx::{AnyConnection, AssertSqlSafe};

use super::row::from_row;
use super::{AttemptKey, EDITION_PREFIX, PlayerId, Result, Store};
use crate::paths;
use crate::play::record::Aid;
use crate::play::record::{
    Best, FirstSolve, PuzzleResult, Record, SHORTEST_REAL_MS, Solve, Timing, Totals,
};

/// A page never reads more of one game's solves.
const LATEST_SOLVES: i64 = 60;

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
                              first_assisted, earned_at, best_ms, best_moves, first_aid, first_hints)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ",
        include_str!("keep_bests.sql"),
    ))
    .bind(key.player.0)
    .bind(key.game)
    .bind(key.board)
    .bind(class)
    .bind(solve.at)
    .bind(ms)
    .bind(moves)
    .bind(i64::from(Aid::of(solve) != Aid::Unaided))
    .bind(solve.keeps_a_streak().then_some(solve.at))
    .bind(solve.sets_a_best().then_some(ms))
    .bind(solve.sets_a_best().then_some(moves))
    .bind(Aid::of(solve) as i64)
    .bind(i64::from(solve.hints))
    .execute(&mut *db)
    .await?;
    if solve.keeps_a_streak() {
        // A shown solution was no solve, so this one takes its place as the first.
        let replace = sqlx::query(
            "UPDATE results SET first_at = $4, first_ms = $5, first_moves = $6, first_aid = 2, first_hints = $7
             WHERE player = $1 AND game = $2 AND board = $3 AND first_aid = 3",
        );
        let replace = replace.bind(key.player.0).bind(key.game).bind(key.board).bind(solve.at);
        replace.bind(ms).bind(moves).bind(i64::from(solve.hints)).execute(db).await?;
    }
    Ok(())
}

/// Gives `into` the earlier first solve and the better bests at each board that `from` has solved.
pub async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId) -> Result<()> {
    let earlier_firsts = "UPDATE results SET first_at = other.first_at, first_ms = other.first_ms,
             first_moves = other.first_moves, first_assisted = other.first_assisted,
             first_aid = other.first_aid, first_hints = other.first_hints
         FROM results other WHERE results.player = $2 AND other.player = $1
             AND other.game = results.game AND other.board = results.board
             AND (other.first_aid / 3, other.first_at) < (results.first_aid / 3, results.first_at)";
    let better_bests = concat!(
        "INSERT INTO results SELECT $2, game, board, class, first_at, first_ms, first_moves,
             first_assisted, earned_at, best_ms, best_moves, first_aid, first_hints
             FROM results WHERE player = $1 ",
        include_str!("keep_bests.sql"),
    );
    for sql in [earlier_firsts, better_bests] {
        sqlx::query(sql).bind(from.0).bind(into.0).execute(&mut *db).await?;
    }
    Ok(())
}

struct BestRow {
    best_ms: Option<i64>,
    best_moves: Option<i64>,
}
from_row!(BestRow: best_ms, best_moves);

impl From<BestRow> for Best {
    fn from(row: BestRow) -> Self {
        let ms = row.best_ms.map(i64::unsigned_abs).filter(|&ms| ms >= SHORTEST_REAL_MS);
        Self { ms, moves: row.best_moves.map(i64::unsigned_abs) }
    }
}

struct ResultRow {
    first_ms: i64,
    first_moves: usize,
    first_aid: usize,
    first_hints: usize,
    best: BestRow,
}
from_row!(ResultRow: first_ms, first_moves, first_aid, first_hints, best);

impl From<ResultRow> for PuzzleResult {
    fn from(row: ResultRow) -> Self {
        let (ms, moves, hints) = (row.first_ms.unsigned_abs(), row.first_moves, row.first_hints);
        let aid = Aid::ALL.get(row.first_aid).filter(|&&aid| aid != Aid::Revealed);
        Self { first: aid.map(|&aid| FirstSolve { ms, moves, aid, hints }), best: row.best.into() }
    }
}

struct LevelRow {
    board: String,
    has_result: i64,
    earned_at: Option<i64>,
    best: BestRow,
}
from_row!(LevelRow: board, has_result, earned_at, best);

struct TimingRow {
    board: String,
    first_at: i64,
    class: String,
    first_ms: i64,
    sets_a_best: bool,
    is_removed: bool,
}
from_row!(TimingRow: board, first_at, class, first_ms, sets_a_best, is_removed);

/// The results whose first solve can be a best. Format 1 also stored times that nobody could make,
/// and those of practice boards, whose key has an `@`. An index has the same condition.
macro_rules! sets_a_best {
    () => {
        "(first_assisted = 0 AND first_ms >= 1000 AND board NOT LIKE '%@%')"
    };
}

/// The results at a player's puzzle that has been deleted.
macro_rules! is_removed {
    () => {
        "(substr(board, 1, 1) = '_' AND NOT EXISTS (SELECT 1 FROM editions WHERE id = board))"
    };
}

impl Store {
    /// The player's record at those of a game's levels that they have finished, by code; and the
    /// code of the level that they played last.
    pub async fn level_records(
        &self,
        player: PlayerId,
        game: &str,
        codes: impl Iterator<Item = &'static str>,
    ) -> Result<(HashMap<String, Record>, Option<String>)> {
        // The codes are the site's own, and hold no quotes.
        let codes = codes.collect::<Vec<_>>().join("', '");
        let select = sqlx::query_as::<_, LevelRow>(AssertSqlSafe(format!(
            "SELECT board, CAST(1 AS BIGINT) AS has_result, earned_at, best_ms, best_moves
             FROM results WHERE player = $1 AND game = $2 AND board IN ('{codes}')
             UNION ALL SELECT * FROM (
                 SELECT board, 0, CAST(NULL AS BIGINT) AS a, CAST(NULL AS BIGINT) AS b,
                     CAST(NULL AS BIGINT) AS c
                 FROM attempts WHERE player = $1 AND game = $2 AND board IN ('{codes}') AND path LIKE $3
                 ORDER BY updated_at DESC LIMIT 1) latest",
        )));
        let select = select.bind(player.0).bind(game).bind(paths::level(game, "%"));
        let (mut records, mut last) = (HashMap::new(), None);
        for row in select.fetch_all(&self.reads).await? {
            if row.has_result == 1 {
                records
                    .insert(row.board, Record { earned_at: row.earned_at, best: row.best.into() });
            } else {
                last = Some(row.board);
            }
        }
        Ok((records, last))
    }

    /// The player's latest first solves in a game, oldest first.
    pub async fn times(&self, player: PlayerId, game: &str) -> Result<Vec<Timing>> {
        let select = sqlx::query_as::<_, TimingRow>(concat!(
            "SELECT board, first_at, class, first_ms, CAST(CASE WHEN ",
            sets_a_best!(),
            " THEN 1 ELSE 0 END AS BIGINT) AS sets_a_best, CAST(CASE WHEN ",
            is_removed!(),
            " THEN 1 ELSE 0 END AS BIGINT) AS is_removed FROM results
             WHERE player = $1 AND game = $2 AND earned_at IS NOT NULL ORDER BY first_at DESC LIMIT $3",
        ));
        let rows =
            select.bind(player.0).bind(game).bind(LATEST_SOLVES).fetch_all(&self.reads).await?;
        let timing = |row: TimingRow| Timing {
            board: row.board,
            at: row.first_at,
            class: row.class,
            ms: row.first_ms.unsigned_abs(),
            sets_a_best: row.sets_a_best,
            is_removed: row.is_removed,
        };
        Ok(rows.into_iter().rev().map(timing).collect())
    }

    /// Times are compared only within a class, so the first and the best are those of `class`.
    pub async fn totals(&self, player: PlayerId, game: &str, class: &str) -> Result<Totals> {
        let select = sqlx::query_as(concat!(
            "SELECT (SELECT COUNT(*) FROM results WHERE player = $1 AND game = $2 AND earned_at IS NOT NULL),
                 (SELECT first_ms FROM results WHERE player = $1 AND game = $2 AND earned_at IS NOT NULL
                  AND class || '' = $3 ORDER BY first_at LIMIT 1),
                 (SELECT COUNT(*) FROM results WHERE player = $1 AND game = $2 AND first_aid < 3 AND ",
            is_removed!(),
            ")",
        ));
        let (solves, first, removed): (i64, Option<i64>, i64) =
            select.bind(player.0).bind(game).bind(class).fetch_one(&self.reads).await?;
        Ok(Totals {
            solves: solves as usize,
            removed: removed as usize,
            first_ms: first.map(i64::unsigned_abs),
            best_ms: self.best_in_class(player, game, class).await?.ms,
            longest_streak: self.longest_streak(player, game).await?,
        })
    }

    /// `None` unless the player has finished the puzzle, if only by having its solution shown.
    pub async fn result_at(&self, key: AttemptKey<'_>) -> Result<Option<PuzzleResult>> {
        let select = sqlx::query_as::<_, ResultRow>(
            "SELECT first_ms, first_moves, first_aid, first_hints, best_ms, best_moves FROM results
             WHERE player = $1 AND game = $2 AND board = $3",
        );
        let select = select.bind(key.player.0).bind(key.game).bind(key.board);
        Ok(select.fetch_optional(&self.reads).await?.map(PuzzleResult::from))
    }

    /// The player's best over first solves of one size and grade; a replay knows the answer.
    pub async fn best_in_class(&self, player: PlayerId, game: &str, class: &str) -> Result<Best> {
        let select = sqlx::query_as::<_, BestRow>(concat!(
            "SELECT MIN(first_ms) AS best_ms, MIN(first_moves) AS best_moves FROM results
             WHERE player = $1 AND game = $2 AND class = $3 AND ",
            sets_a_best!(),
        ));
        Ok(select.bind(player.0).bind(game).bind(class).fetch_one(&self.reads).await?.into())
    }

    /// For a solve that was recorded before its puzzle had been graded.
    pub async fn set_class(&self, key: AttemptKey<'_>, class: &str) -> Result<()> {
        let update = sqlx::query(
            "UPDATE results SET class = $4 WHERE player = $1 AND game = $2 AND board = $3",
        );
        let update = update.bind(key.player.0).bind(key.game).bind(key.board).bind(class);
        update.execute(&self.writes).await.map(drop)
    }
}
