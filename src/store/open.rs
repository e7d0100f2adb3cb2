//! Connecting, and bringing the schema up to date.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use super::address::Address;
use super::pool::{Pool, TIME_LIMIT, server_time_limit};
use super::schema::MIGRATIONS;
use super::sessions::Recent;
use super::writer::Writer;
use super::{Error, Result, Store, is_disk_trouble, is_from_pooler, is_outage};

/// A move that was answered must survive a power cut, hence FULL. What a player deletes must not stay
/// in the file's free pages, hence `secure_delete`.
const SQLITE_SET_UP: &str = "PRAGMA busy_timeout = 3000; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 8000; PRAGMA secure_delete = ON;";
/// Databases of earlier versions were written without `secure_delete`.
const FIRST_VERSION_THAT_OVERWRITES: usize = 5;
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
    #[error(
        "To trust only the authorities in sslrootcert, as psql does, set SSL_CERT_FILE to that file and unset SSL_CERT_DIR."
    )]
    OtherAuthorities,
    #[error("The database at {0} cannot be opened: {1}.")]
    Failed(Address, Error),
}

impl OpenError {
    /// Whether PostgreSQL is not listening yet, or is still starting up.
    fn may_pass(&self) -> bool {
        use std::io::ErrorKind::{InvalidData, NotFound, PermissionDenied};
        match self {
            // A missing socket is a server that is down, where a missing certificate is a mistake.
            Self::Failed(Address::Postgres(url), Error::Io(error)) if error.kind() == NotFound => {
                url.authorities.is_none()
            }
            Self::Failed(Address::Postgres(_), Error::Io(error)) => {
                ![InvalidData, PermissionDenied].contains(&error.kind())
            }
            Self::Failed(_, Error::Database(error)) => error.code().is_some_and(|it| it == "57P03"),
            _ => false,
        }
    }
}

impl Store {
    /// Opens a site's database for serving, and waits up to `patience` for PostgreSQL to come up.
    pub async fn open_when_up(
        address: &Address,
        patience: Duration,
    ) -> std::result::Result<Self, OpenError> {
        let (started, mut has_warned) = (Instant::now(), false);
        loop {
            match Self::open(address, Access::Create).await {
                Err(error) if error.may_pass() && started.elapsed() < patience => {
                    if !std::mem::replace(&mut has_warned, true) {
                        tracing::warn!("{error} Trying again for {} seconds.", patience.as_secs());
                    }
                    tokio::time::sleep(Duration::from_millis(250)).await;
                }
                opened => return opened,
            }
        }
    }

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
        if address.unconfined_authorities().is_some() {
            return Err(OpenError::OtherAuthorities);
        }
        let mut store = Self::new(address).map_err(failed)?;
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
        if access != Access::Read && (1..MIGRATIONS.len()).contains(&version) {
            // A connection that has read the old schema would describe its rows by that.
            store.reads.close().await;
            store = Self::new(address).map_err(failed)?;
            if address.file().is_some()
                && version < FIRST_VERSION_THAT_OVERWRITES
                && let Err(error) =
                    connection.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").await
            {
                tracing::warn!(%error, "deleted rows may stay in the file: serve a backup of it instead");
            }
        }
        let _ = connection.close().await;
        match version {
            0 => tracing::warn!("created a new database at {address}"),
            _ if version > MIGRATIONS.len() => return Err(OpenError::TooNew(address.clone())),
            _ => {}
        }
        Ok(store)
    }

    /// This SQLite site with the present schema. An older one is copied into `folder` and upgraded
    /// there, so that it stays as it is.
    pub async fn up_to_date(self, folder: &Path) -> std::result::Result<Self, OpenError> {
        let (failed, copy) =
            (|error| OpenError::Failed(self.address.clone(), error), folder.join("site.db"));
        if self.schema_version().await.map_err(failed)? == MIGRATIONS.len() {
            return Ok(self);
        }
        self.back_up(&copy).await.map_err(failed)?;
        Self::open(&Address::Sqlite(copy), Access::Change).await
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
            let mut options = options(8).test_before_acquire(true);
            if !address.is_pooled() {
                options = options.after_connect(|connection, _| {
                    let set = AssertSqlSafe(format!("SET {}", server_time_limit(TIME_LIMIT)));
                    Box::pin(async move { connection.execute(set).await.map(drop) })
                });
            }
            let shared = pool(options)?;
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
