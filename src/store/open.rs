//! Connecting, and bringing the schema up to date.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Connection, Executor};

use super::lookup::Direct;
use super::sessions::Recent;
use super::writer::Writer;
use super::{Result, Store};

/// Only ever added to.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

/// A move that was answered must survive a power cut, hence FULL.
const SQLITE_SET_UP: &str =
    "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;";

impl Store {
    /// The error is one line for the operator, and never holds the URL's password.
    pub async fn open(url: &str) -> std::result::Result<Self, String> {
        sqlx::any::install_default_drivers();
        let file = url.strip_prefix("sqlite://");
        let (url, name) = match file {
            Some(file) if !file.is_empty() && !file.contains(":memory:") => {
                let joint = if file.contains('?') { '&' } else { '?' };
                (format!("{url}{joint}mode=rwc"), format!("The database {file}"))
            }
            None if url.starts_with("postgres://") || url.starts_with("postgresql://") => {
                (url.to_owned(), "The PostgreSQL database".to_owned())
            }
            _ => return Err("--database takes sqlite://FILE or postgres://….".to_owned()),
        };
        let is_sqlite = file.is_some();
        let pool = |connections| {
            AnyPoolOptions::new()
                .max_connections(connections)
                // Soon enough for a move to go on in the URL while the database is down.
                .acquire_timeout(Duration::from_secs(2))
                .test_before_acquire(false)
                .after_connect(move |connection, _| {
                    Box::pin(async move {
                        if is_sqlite {
                            connection.execute(SQLITE_SET_UP).await?;
                        }
                        Ok(())
                    })
                })
                .connect_lazy(&url)
                .map_err(|error| format!("{name} has a bad address: {error}."))
        };
        let reads = pool(if is_sqlite { 4 } else { 8 })?;
        let writes = if is_sqlite { pool(1)? } else { reads.clone() };
        // A connection of its own, since the pool would hide the cause behind a time-out.
        let opened = async {
            let mut connection = AnyConnection::connect(&url).await?;
            let version = migrate(&mut connection, is_sqlite).await?;
            let file = if is_sqlite { Some(file_of(&mut connection).await?) } else { None };
            Ok::<_, super::Error>((version, file))
        };
        match opened.await {
            Ok((version, file)) if version <= MIGRATIONS.len() => Ok(Self {
                writer: is_sqlite.then(|| Writer::spawn(writes.clone())),
                direct: file.map(|file| Arc::new(Direct::new(file))),
                reads,
                writes,
                recent_sessions: Arc::new(Recent::new(10_000)),
            }),
            Ok(_) => Err(format!("{name} was written by a newer Pawzles. Upgrade this one.")),
            Err(error) => Err(format!("{name} cannot be opened for writing: {error}.")),
        }
    }
}

/// The file that SQLite made of the URL.
async fn file_of(connection: &mut AnyConnection) -> Result<String> {
    let select = sqlx::query_scalar("SELECT file FROM pragma_database_list WHERE name = 'main'");
    select.fetch_one(connection).await
}

/// The switch to WAL ignores the busy timeout, so a server that meets another at it waits here.
async fn set_up_new_file(connection: &mut AnyConnection) -> Result<()> {
    const BUSY: &str = "5";
    let deadline = Instant::now() + Duration::from_secs(10);
    loop {
        match connection.execute(SQLITE_SET_UP).await {
            Err(sqlx::Error::Database(error))
                if error.code().is_some_and(|code| code == BUSY) && Instant::now() < deadline =>
            {
                tokio::time::sleep(Duration::from_millis(rand::random_range(50..250))).await;
            }
            done => return done.map(drop),
        }
    }
}

/// Returns the version that the database had. Servers that start together take turns.
async fn migrate(connection: &mut AnyConnection, is_sqlite: bool) -> Result<usize> {
    if is_sqlite {
        set_up_new_file(connection).await?;
    }
    let begin =
        if is_sqlite { "BEGIN IMMEDIATE" } else { "BEGIN; SELECT pg_advisory_xact_lock(7297953)" };
    connection.execute(begin).await?;
    connection
        .execute("CREATE TABLE IF NOT EXISTS migrations (version BIGINT PRIMARY KEY)")
        .await?;
    // A write that changes nothing, so that a read-only database fails here and not at a move.
    connection.execute("UPDATE migrations SET version = version").await?;
    let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM migrations");
    let applied = count.fetch_one(&mut *connection).await? as usize;
    for (version, &sql) in (1_i64..).zip(MIGRATIONS).skip(applied) {
        connection.execute(sql).await?;
        let insert = sqlx::query("INSERT INTO migrations (version) VALUES ($1)");
        insert.bind(version).execute(&mut *connection).await?;
    }
    connection.execute("COMMIT").await?;
    Ok(applied)
}
