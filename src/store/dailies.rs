//! Published dailies. The first code stored for a day is final.

use chrono::NaiveDate;

use super::{Result, Store};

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
}
