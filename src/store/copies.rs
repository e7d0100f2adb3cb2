//! Rows taken out of the database: backups, and a move to another database.

use std::path::Path;
use std::time::Duration;

use serde_json::{Map, Value};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Row};

use super::schema::{TABLES, Table};
use super::{AnyQuery, Result, Store};

/// A copy of a whole site takes as long as it takes.
const NO_TIME_LIMIT: Duration = Duration::MAX;
const ROWS_AT_A_TIME: usize = 500;

/// Every column is BIGINT or TEXT, or is null.
pub(super) fn to_json(row: &AnyRow) -> Map<String, Value> {
    let value = |at: usize| match row.try_get::<Option<i64>, _>(at) {
        Ok(number) => number.into(),
        Err(_) => row.try_get::<String, _>(at).ok().into(),
    };
    row.columns().iter().map(|column| (column.name().to_owned(), value(column.ordinal()))).collect()
}

/// Runs `sql` with `values` in the places of its `?`s. A null is written out, since a bound one
/// would need a type.
pub(super) fn bound<'a>(sql: &str, values: &'a [Value]) -> AnyQuery<'a> {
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

pub(super) fn places(count: usize) -> String {
    format!("({})", vec!["?"; count].join(", "))
}

impl Store {
    /// For SQLite: a consistent copy in a new file, taken while the site runs. The file gets its
    /// name only once it is whole and on disk.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        let partial = std::path::absolute(file)?.with_added_extension(super::random_id());
        let copy = async {
            let vacuum = sqlx::query("VACUUM INTO $1").bind(partial.to_string_lossy().into_owned());
            vacuum.execute(&self.reads.with_time_limit(NO_TIME_LIMIT)).await?;
            std::fs::File::options().write(true).open(&partial)?.sync_all()?;
            Ok(std::fs::rename(&partial, file)?)
        };
        copy.await.inspect_err(|_| drop(std::fs::remove_file(&partial)))
    }

    /// Whether nobody has played here. A server that has only shown pages has stored just dailies.
    pub async fn is_empty(&self) -> Result<bool> {
        let any = sqlx::query("SELECT 1 FROM players LIMIT 1");
        Ok(any.fetch_optional(&self.reads).await?.is_none())
    }

    /// Copies one moment of this database into an empty one, all or nothing. Returns the rows copied.
    pub async fn copy_into(&self, other: &Self) -> Result<usize> {
        let [reads, writes] =
            [&self.reads, &other.writes].map(|pool| pool.with_time_limit(NO_TIME_LIMIT));
        let copy = async |from: &mut AnyConnection, into: &mut AnyConnection| {
            let mut copied = 0;
            // No player there has a game at these, and this site's are the ones that were published.
            for sql in ["DELETE FROM dailies", "DELETE FROM daily_times"] {
                sqlx::query(sql).execute(&mut *into).await?;
            }
            for table in &TABLES {
                copied += copy_table(table, from, into).await?;
            }
            Ok(copied)
        };
        reads
            .transaction(async |from| writes.transaction(async |into| copy(from, into).await).await)
            .await
    }
}

async fn copy_table(
    table: &Table,
    from: &mut AnyConnection,
    into: &mut AnyConnection,
) -> Result<usize> {
    let (name, key) = (table.name, table.key.join(", "));
    let (mut copied, mut last_key) = (0, Vec::<Value>::new());
    loop {
        let after = match last_key.len() {
            0 => String::new(),
            columns => format!("WHERE ({key}) > {}", places(columns)),
        };
        let select = format!("SELECT * FROM {name} {after} ORDER BY {key} LIMIT {ROWS_AT_A_TIME}");
        let rows = bound(&select, &last_key).fetch_all(&mut *from).await?;
        let rows: Vec<_> = rows.iter().map(to_json).collect();
        let Some(last) = rows.last() else { return Ok(copied) };
        let columns = last.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        let tuples = vec![places(last.len()); rows.len()].join(", ");
        let values: Vec<Value> = rows.iter().flat_map(|row| row.values().cloned()).collect();
        let insert = format!("INSERT INTO {name} ({columns}) VALUES {tuples}");
        bound(&insert, &values).persistent(false).execute(&mut *into).await?;
        last_key = table.key.iter().map(|&column| last[column].clone()).collect();
        copied += rows.len();
    }
}
