//! Rows taken out of the database: a player's own data, backups, and a move to another database.

use serde_json::{Map, Value};
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Column, Row};

use super::{PlayerId, Result, Store};

/// Every table but `migrations`, with the columns of its key.
const TABLES: [(&str, &str); 9] = [
    ("players", "id"),
    ("sessions", "id"),
    ("attempts", "player, game, board"),
    ("unreadable_attempts", "player, game, board, version"),
    ("results", "player, game, board"),
    ("dailies", "game, day"),
    ("works", "id"),
    ("editions", "id"),
    ("reports", "id"),
];
const ROWS_AT_A_TIME: usize = 500;

/// Every column is BIGINT or TEXT, or is null.
fn to_json(row: &AnyRow) -> Map<String, Value> {
    let value = |at: usize| match row.try_get::<Option<i64>, _>(at) {
        Ok(number) => number.into(),
        Err(_) => row.try_get::<String, _>(at).ok().into(),
    };
    row.columns().iter().map(|column| (column.name().to_owned(), value(column.ordinal()))).collect()
}

/// Runs `sql` with `values` in the places of its `?`s. A null is written out, since a bound one
/// would need a type.
fn bound<'a>(
    sql: &str,
    values: &'a [Value],
) -> sqlx::query::Query<'a, sqlx::Any, sqlx::any::AnyArguments> {
    let (mut parts, mut bound) = (sql.split('?'), 0);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (value, part) in values.iter().zip(parts) {
        bound += usize::from(!value.is_null());
        text += &if value.is_null() { format!("NULL{part}") } else { format!("${bound}{part}") };
    }
    values.iter().fold(sqlx::query(AssertSqlSafe(text)), |query, value| match value {
        Value::Null => query,
        Value::String(text) => query.bind(text.as_str()),
        number => query.bind(number.as_i64()),
    })
}

fn places(count: usize) -> String {
    format!("({})", vec!["?"; count].join(", "))
}

impl Store {
    /// All that is stored of a player, but for keys and their hashes.
    pub async fn data_of(&self, player: PlayerId) -> Result<Map<String, Value>> {
        let mut data = Map::new();
        for (name, sql) in [
            (
                "player",
                "SELECT created_at, publishing_day, published_that_day FROM players WHERE id = $1",
            ),
            ("attempts", "SELECT * FROM attempts WHERE player = $1"),
            ("unreadable_attempts", "SELECT * FROM unreadable_attempts WHERE player = $1"),
            ("results", "SELECT * FROM results WHERE player = $1"),
            ("works", "SELECT * FROM works WHERE player = $1"),
            (
                "editions",
                "SELECT * FROM editions WHERE work IN (SELECT id FROM works WHERE player = $1)",
            ),
        ] {
            let rows = sqlx::query(sql).bind(player.0).fetch_all(&self.reads).await?;
            let rows = rows
                .iter()
                .map(to_json)
                .map(|row| row.into_iter().filter(|(key, _)| key != "player"));
            data.insert(name.to_owned(), rows.map(|row| Value::Object(row.collect())).collect());
        }
        Ok(data)
    }

    /// For SQLite: a consistent copy in a new file, taken while the site runs.
    pub async fn back_up(&self, file: &str) -> Result<()> {
        sqlx::query("VACUUM INTO $1").bind(file).execute(&self.reads).await.map(drop)
    }

    pub async fn is_empty(&self) -> Result<bool> {
        let any = sqlx::query("SELECT 1 FROM players UNION ALL SELECT 1 FROM dailies LIMIT 1");
        Ok(any.fetch_optional(&self.reads).await?.is_none())
    }

    /// Copies one moment of this database into an empty one, all or nothing. Returns the rows copied.
    pub async fn copy_into(&self, other: &Self) -> Result<usize> {
        let (mut from, mut into) = (self.reads.begin().await?, other.writes.begin().await?);
        let mut copied = 0;
        for (table, key) in TABLES {
            let mut last: Vec<Value> = Vec::new();
            loop {
                let after = if last.is_empty() {
                    String::new()
                } else {
                    format!("WHERE ({key}) > {}", places(last.len()))
                };
                let select =
                    format!("SELECT * FROM {table} {after} ORDER BY {key} LIMIT {ROWS_AT_A_TIME}");
                let rows: Vec<_> = bound(&select, &last)
                    .fetch_all(&mut *from)
                    .await?
                    .iter()
                    .map(to_json)
                    .collect();
                let Some(end) = rows.last() else { break };
                let columns = end.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                let tuples = vec![places(end.len()); rows.len()].join(", ");
                let values: Vec<Value> =
                    rows.iter().flat_map(|row| row.values().cloned()).collect();
                let insert = format!("INSERT INTO {table} ({columns}) VALUES {tuples}");
                bound(&insert, &values).persistent(false).execute(&mut *into).await?;
                last = key.split(", ").map(|column| end[column].clone()).collect();
                copied += rows.len();
            }
        }
        into.commit().await?;
        Ok(copied)
    }
}
