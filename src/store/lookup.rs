//! The look-ups by key that nearly every request makes. SQLite answers one in a few microseconds,
//! and sqlx spends ten times that passing it to a thread and back, so they are made on the spot.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, OptionalExtension, params_from_iter};

use super::{Result, Store};

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Number(i64),
    Text(&'a str),
}

type Found = Option<(i64, String)>;

/// Read-only connections to a SQLite file: at most one for each async thread.
#[derive(Debug)]
pub struct Direct {
    file: String,
    idle: Mutex<Vec<Connection>>,
}

impl Direct {
    pub fn new(file: String) -> Self {
        Self { file, idle: Mutex::default() }
    }

    pub fn close(&self) {
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&self.file, flags)?;
        // An async thread must not wait for a lock.
        connection.busy_timeout(Duration::ZERO)?;
        Ok(connection)
    }

    fn find(&self, sql: &str, keys: &[Key<'_>]) -> rusqlite::Result<Found> {
        let idle = self.idle().pop();
        let connection = idle.map_or_else(|| self.connect(), Ok)?;
        let keys = keys.iter().map(|&key| {
            rusqlite::types::ToSqlOutput::Borrowed(match key {
                Key::Number(number) => ValueRef::Integer(number),
                Key::Text(text) => text.into(),
            })
        });
        let found = (connection.prepare_cached(sql)?)
            .query_row(params_from_iter(keys), |row| Ok((row.get(0)?, row.get(1)?)))
            .optional()?;
        self.idle().push(connection);
        Ok(found)
    }
}

impl Store {
    /// A number and a text from one row. `sql` must name its keys in order: `$1`, `$2` and so on.
    pub(super) async fn look_up(&self, sql: &'static str, keys: &[Key<'_>]) -> Result<Found> {
        match self.direct.as_ref().map(|direct| direct.find(sql, keys)) {
            Some(Ok(found)) => return Ok(found),
            Some(Err(error)) => {
                tracing::debug!(%error, "a look-up goes to the pool, which can wait")
            }
            None => {}
        }
        let query = keys.iter().fold(sqlx::query_as(sql), |query, &key| match key {
            Key::Number(number) => query.bind(number),
            Key::Text(text) => query.bind(text),
        });
        query.fetch_optional(&self.reads).await
    }
}
