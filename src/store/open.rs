//! Connecting, and bringing the schema up to date.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Connection, Executor};

use super::address::Address;
use super::pool::{Pool, TIME_LIMIT};
use super::schema::MIGRATIONS;
use super::sessions::Recent;
use super::writer::Writer;
use super::{Error, Result, Store, is_disk_trouble, is_from_pooler, is_outage};

/// A move that was answered must survive a power cut, hence FULL.
const SQLITE_SET_UP: &str = "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 8000;";
const LONGEST_FIRST_CONNECTION: Duration = Duration::from_secs(10);

/// What opening a database may do to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Create it if it is missing, and bring its schema up to date.
    Create,
    /// Bring its schema up to date.
    Change,
    /// Nothing.
    Read,
}

/// One line for the operator, which never holds a password.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("There is no Pawzles database at {0}. Name it with --database.")]
    Missing(Address),
    #[error("The database at {0} was written by a newer Pawzles. Upgrade this one.")]
    TooNew(Address),
    /// sqlx always sends that parameter.
    #[error(
        "PgBouncer refused the connection. Add `ignore_startup_parameters = extra_float_digits` to \
         its settings and, if it pools transactions, `pgbouncer=true` to the URL."
    )]
    PgBouncer,
    #[error("The database at {0} cannot be opened: {1}.")]
    Failed(Address, Error),
}

impl Store {
    pub async fn open(address: &Address, access: Access) -> std::result::Result<Self, OpenError> {
        sqlx::any::install_default_drivers();
        let failed = |error: Error| match is_from_pooler(&error)
            || error.to_string().contains("extra_float_digits")
        {
            true => OpenError::PgBouncer,
            false => OpenError::Failed(address.clone(), error),
        };
        if access != Access::Create && address.file().is_some_and(|file| !file.exists()) {
            return Err(OpenError::Missing(address.clone()));
        }
        let store = Self::new(address).map_err(failed)?;
        // A connection of its own, since the pool would hide the cause behind a time-out.
        let url = address.url(if access == Access::Create { "mode=rwc" } else { "mode=rw" });
        let connect = tokio::time::timeout(LONGEST_FIRST_CONNECTION, AnyConnection::connect(&url));
        let no_answer = |_| Error::Io(std::io::ErrorKind::TimedOut.into());
        let mut connection = connect.await.map_err(no_answer).flatten().map_err(failed)?;

        store.reads.allow_for_full_disk();
        let mut version = 0;
        if access != Access::Create {
            version = match store.schema_version().await {
                Err(error) if is_outage(&error) => return Err(failed(error)),
                Ok(0) | Err(_) => return Err(OpenError::Missing(address.clone())),
                Ok(version) => version,
            };
        }
        if access != Access::Read {
            version = store.prepare(&mut connection).await.map_err(failed)?;
        }
        let _ = connection.close().await;
        match version {
            0 => tracing::warn!("created a new database at {address}"),
            _ if version > MIGRATIONS.len() => return Err(OpenError::TooNew(address.clone())),
            _ => {}
        }
        Ok(store)
    }

    fn new(address: &Address) -> Result<Self> {
        let url = address.url("mode=rw");
        let options = |connections| {
            AnyPoolOptions::new().max_connections(connections).acquire_timeout(TIME_LIMIT)
        };
        let pool = |options: AnyPoolOptions| {
            options.connect_lazy(&url).map(|connections| Pool::new(connections, address.clone()))
        };
        let (reads, writes, writer) = if address.file().is_some() {
            let writes = pool(options(1).after_connect(|connection, _| {
                Box::pin(async move { connection.execute(SQLITE_SET_UP).await.map(drop) })
            }))?;
            let reads = pool(options(4))?;
            (reads.clone(), writes.clone(), Some(Writer::spawn(writes, reads)))
        } else {
            // Tested, so that connections that died in a restart fail no query.
            let shared = pool(options(8).test_before_acquire(true))?;
            (shared.clone(), shared, None)
        };
        Ok(Self {
            address: address.clone(),
            reads,
            writes,
            writer,
            recent_sessions: Arc::new(Recent::new(10_000)),
            health_check: Arc::default(),
        })
    }

    pub(super) async fn schema_version(&self) -> Result<usize> {
        let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM migrations");
        Ok(count.fetch_one(&self.reads.with_time_limit(TIME_LIMIT)).await? as usize)
    }

    /// Returns the version that the database had. One that is up to date opens on a full disk too.
    async fn prepare(&self, connection: &mut AnyConnection) -> Result<usize> {
        match migrate(connection, self.address.file().is_some()).await {
            Err(error) if is_disk_trouble(&error) => match self.schema_version().await {
                Ok(version) if version >= MIGRATIONS.len() => {
                    tracing::warn!(%error, "nothing can be saved until the disk has room");
                    Ok(version)
                }
                _ => Err(error),
            },
            migrated => migrated,
        }
    }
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
