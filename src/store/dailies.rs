//! Published dailies. The first code stored for a day is final.

use chrono::NaiveDate;

use super::{PlayerId, Result, Store};
use crate::paths;
use crate::play::daily::Solved;

impl Store {
    pub async fn daily(&self, game: &str, day: NaiveDate) -> Result<Option<String>> {
        let select = sqlx::query_scalar("SELECT code FROM dailies WHERE game = $1 AND day = $2");
        select.bind(game).bind(day.to_string()).fetch_optional(&self.reads).await
    }

    /// Returns the day's code: this one, unless another server published first.
    pub async fn publish_daily(&self, game: &str, day: NaiveDate, code: &str) -> Result<String> {
        let insert = sqlx::query(
            "INSERT INTO dailies (game, day, code) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        insert.bind(game).bind(day.to_string()).bind(code).execute(&self.writes).await?;
        self.daily(game, day).await?.ok_or(sqlx::Error::RowNotFound)
    }

    pub async fn solved_dailies(&self, player: PlayerId, game: &str) -> Result<Solved> {
        let rows: Vec<(String, i64)> = sqlx::query_as(
            "SELECT dailies.day, results.earned_at FROM results
             JOIN dailies ON dailies.game = results.game AND dailies.code = results.board
             WHERE results.player = $1 AND results.game = $2 AND results.earned_at IS NOT NULL",
        )
        .bind(player.0)
        .bind(game)
        .fetch_all(&self.reads)
        .await?;
        let mut solved = Solved::default();
        for (day, at) in rows.iter().filter_map(|(day, at)| Some((paths::parse_day(day)?, *at))) {
            solved.add(day, at);
        }
        Ok(solved)
    }
}
