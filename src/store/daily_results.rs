//! Each player's first solve of each daily, and the count of unaided solves by their time.

use std::ops::RangeInclusive;

use chrono::{Days, NaiveDate};
use sqlx::AnyConnection;

use super::row::from_row;
use super::{AttemptKey, PlayerId, Result, Store, packs};
use crate::paths;
use crate::play::progress::Crowd;
use crate::play::record::Aid;
use crate::play::record::Solve;
use crate::play::round::{self, DailyResult, Results};

/// Longer times share the last bucket. The migration and `tally` have the same figure.
const MOST_SECONDS: u64 = 10_800;

pub(super) struct Row {
    day: String,
    game: String,
    ms: i64,
    aid: i64,
    hints: i64,
    days_late: i64,
    run: i64,
}
from_row!(Row: day, game, ms, aid, hints, days_late, run);

impl Row {
    pub(super) fn read(self) -> Option<DailyResult> {
        Some(DailyResult {
            day: self.day.parse().ok()?,
            game: self.game,
            ms: self.ms.unsigned_abs(),
            aid: *Aid::ALL.get(self.aid as usize)?,
            hints: self.hints as usize,
            days_late: self.days_late,
            run: self.run as usize,
        })
    }
}

/// Does nothing for a board that is no daily.
pub(super) async fn record(
    db: &mut AnyConnection,
    key: AttemptKey<'_>,
    solve: Solve,
    solved_on: NaiveDate,
) -> Result<()> {
    let select = sqlx::query_scalar("SELECT day FROM dailies WHERE game = $1 AND code = $2");
    let days: Vec<String> = select.bind(key.game).bind(key.board).fetch_all(&mut *db).await?;
    for text in days {
        let Some(day) = paths::parse_day(&text) else { continue };
        let insert = sqlx::query(
            "INSERT INTO daily_results (player, day, game, solved_at, ms, aid, hints, days_late, run)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0)
             ON CONFLICT (player, day, game) DO UPDATE SET
                 solved_at = $4, ms = $5, aid = $6, hints = $7, days_late = $8
             WHERE daily_results.aid = 3",
        );
        let insert = (insert.bind(key.player.0).bind(&text).bind(key.game).bind(solve.at))
            .bind(i64::try_from(solve.ms).unwrap_or(i64::MAX))
            .bind(Aid::of(solve) as i64)
            .bind(i64::from(solve.hints))
            .bind((solved_on - day).num_days().max(0));
        if insert.execute(&mut *db).await?.rows_affected() == 1 {
            tally(db, key.player, Some((key.game, &text)), 1).await?;
            count_runs(db, key.player, key.game, day - Days::new(1)).await?;
            packs::touch(db, key.player).await?;
        }
    }
    Ok(())
}

/// Adds the player's unaided solves to `daily_times`, or with -1 takes them off: all, or one daily's.
pub(super) async fn tally(
    db: &mut AnyConnection,
    player: PlayerId,
    daily: Option<(&str, &str)>,
    sign: i64,
) -> Result<()> {
    macro_rules! upsert {
        ($only:literal) => {
            sqlx::query(concat!(
                "INSERT INTO daily_times (game, day, unit, bucket, solvers)
                 SELECT game, day, $2, CASE WHEN ms > 10800000 THEN 10800 ELSE ms / 1000 END / $2, $3
                 FROM daily_results WHERE player = $1 AND aid = 0",
                $only,
                " ORDER BY day, game ON CONFLICT (game, day, unit, bucket)
                 DO UPDATE SET solvers = daily_times.solvers + $3",
            ))
        };
    }
    // Always in this order, or PostgreSQL could find two writers waiting for each other.
    for unit in [60_i64, 1] {
        let query =
            if daily.is_some() { upsert!(" AND game = $4 AND day = $5") } else { upsert!("") };
        let mut query = query.bind(player.0).bind(unit).bind(sign);
        if let Some((game, day)) = daily {
            query = query.bind(game).bind(day);
        }
        query.execute(&mut *db).await?;
    }
    Ok(())
}

/// Works out `run` anew for the days after `settled`.
async fn count_runs(
    db: &mut AnyConnection,
    player: PlayerId,
    game: &str,
    settled: NaiveDate,
) -> Result<()> {
    // The `||` keeps SQLite from the index by game, with which it would read every day.
    let select = sqlx::query_as(
        "SELECT * FROM daily_results WHERE player = $1 AND day >= $2 AND game || '' = $3 ORDER BY day",
    );
    let rows: Vec<Row> =
        select.bind(player.0).bind(settled.to_string()).bind(game).fetch_all(&mut *db).await?;
    let results: Vec<DailyResult> = rows.into_iter().filter_map(Row::read).collect();
    for (nth, run) in round::runs(&results, settled).into_iter().enumerate() {
        if run != results[nth].run {
            let update = sqlx::query(
                "UPDATE daily_results SET run = $4 WHERE player = $1 AND day = $2 AND game = $3",
            );
            let update = update.bind(player.0).bind(results[nth].day.to_string()).bind(game);
            update.bind(run as i64).execute(&mut *db).await?;
        }
    }
    Ok(())
}

/// Gives `into` all of `from`'s results, and of two at one daily the earlier solve.
pub(super) async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId) -> Result<()> {
    for player in [from, into] {
        tally(db, player, None, -1).await?;
    }
    let drop_later = "DELETE FROM daily_results WHERE player IN ($1, $2) AND EXISTS (
         SELECT 1 FROM daily_results other WHERE other.player IN ($1, $2)
         AND other.day = daily_results.day AND other.game = daily_results.game
         AND (other.aid / 3, other.solved_at, other.player)
             < (daily_results.aid / 3, daily_results.solved_at, daily_results.player))";
    for sql in [drop_later, "UPDATE daily_results SET player = $2 WHERE player = $1"] {
        sqlx::query(sql).bind(from.0).bind(into.0).execute(&mut *db).await?;
    }
    tally(db, into, None, 1).await?;
    let select = sqlx::query_scalar("SELECT DISTINCT game FROM daily_results WHERE player = $1");
    let games: Vec<String> = select.bind(into.0).fetch_all(&mut *db).await?;
    for game in games {
        count_runs(db, into, &game, NaiveDate::default()).await?;
    }
    Ok(())
}

impl Store {
    pub async fn daily_results(
        &self,
        player: PlayerId,
        days: RangeInclusive<NaiveDate>,
    ) -> Result<Results> {
        let select = sqlx::query_as::<_, Row>(
            "SELECT day, game, ms, aid, hints, days_late, run FROM daily_results
             WHERE player = $1 AND day >= $2 AND day <= $3",
        );
        let select = select.bind(player.0).bind(days.start().to_string());
        let rows = select.bind(days.end().to_string()).fetch_all(&self.reads).await?;
        Ok(Results(rows.into_iter().filter_map(Row::read).collect()))
    }

    pub async fn longest_streak(&self, player: PlayerId, game: &str) -> Result<usize> {
        let select = sqlx::query_scalar::<_, i64>(
            "SELECT run FROM daily_results WHERE player = $1 AND game = $2 ORDER BY run DESC LIMIT 1",
        );
        let run = select.bind(player.0).bind(game).fetch_optional(&self.reads).await?;
        Ok(run.unwrap_or(0) as usize)
    }

    /// The others beside a result, which must be an unaided one.
    pub async fn crowd(&self, own: &DailyResult) -> Result<Crowd> {
        let second = (own.ms / 1000).min(MOST_SECONDS) as i64;
        let select = sqlx::query_as::<_, (i64, i64)>(
            "SELECT CAST(COALESCE(SUM(solvers), 0) AS BIGINT),
                 CAST(COALESCE(SUM(CASE WHEN bucket > $3 THEN solvers ELSE 0 END), 0) + (
                     SELECT COALESCE(SUM(solvers), 0) FROM daily_times WHERE game = $1 AND day = $2
                     AND unit = 1 AND bucket > $4 AND bucket < $3 * 60 + 60) AS BIGINT)
             FROM daily_times WHERE game = $1 AND day = $2 AND unit = 60",
        );
        let select = select.bind(&own.game).bind(own.day.to_string()).bind(second / 60);
        let (all, slower) = select.bind(second).fetch_one(&self.reads).await?;
        Ok(Crowd { others: (all - 1).max(0).unsigned_abs(), slower: slower.unsigned_abs() })
    }
}
