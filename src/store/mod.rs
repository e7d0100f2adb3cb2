//! All SQL. One set of queries serves SQLite and PostgreSQL, so it keeps to BIGINT and TEXT.

mod address;
mod attempts;
mod copies;
mod dailies;
mod daily_results;
mod erase;
mod export;
mod health;
mod help;
mod idle;
mod merge;
mod open;
mod packs;
mod players;
mod pool;
mod postgres_url;
mod prune;
mod results;
mod row;
mod schema;
mod sessions;
mod sweep;
mod techniques;
mod works;
mod writer;

use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
pub use attempts::{AttemptWrite, Listed, Listing, NewSolve, Written};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
pub use export::Export;
pub use health::Health;
pub use merge::SharedBoard;
pub use open::{Access, OpenError};
pub use packs::{Membership, Pack, Refusal};
pub use players::PlayerId;
use pool::Pool;
pub use sessions::{LEFT_BEHIND_KEY, PLAYER_KEY, SETTINGS_KEY};
use sha2::{Digest, Sha256};
pub use works::{Browse, EDITION_PREFIX, Edition, Work};

pub type Error = sqlx::Error;
pub type Result<T> = std::result::Result<T, Error>;
type AnyQuery<'q> = sqlx::query::Query<'q, sqlx::Any, sqlx::any::AnyArguments>;

/// One player at one board: the key of an attempt, and of a result.
#[derive(Clone, Copy)]
pub struct AttemptKey<'a> {
    pub player: PlayerId,
    pub game: &'a str,
    pub board: &'a str,
}

/// For work on all that a player or a puzzle has.
const BULK_TIME_LIMIT: Duration = Duration::from_secs(25);

#[derive(Clone, Debug)]
pub struct Store {
    address: Address,
    reads: Pool,
    /// For SQLite one connection, whose queue is fair; its own lock is not, and a stream of moves
    /// would starve every other write. For PostgreSQL the same pool as `reads`.
    writes: Pool,
    /// For SQLite. PostgreSQL groups commits by itself.
    writer: Option<writer::Writer>,
    recent_sessions: Arc<sessions::Recent>,
    /// Held during a health check, so that a flood of them takes one place in the queue of writes.
    health_check: Arc<tokio::sync::Mutex<()>>,
}

impl Store {
    fn bulk_writes(&self) -> Pool {
        self.writes.with_time_limit(BULK_TIME_LIMIT)
    }

    /// Of each pool, by name.
    pub fn usage(&self) -> Vec<(&'static str, pool::Usage)> {
        match self.writer {
            Some(_) => vec![("reads", self.reads.usage()), ("writes", self.writes.usage())],
            None => vec![("all", self.reads.usage())],
        }
    }

    pub fn queued_moves(&self) -> usize {
        self.writer.as_ref().map_or(0, writer::Writer::queued)
    }

    /// Moves SQLite's log into the file, and with it drops the log's copies of deleted rows.
    async fn empty_log(&self) {
        if self.address.file().is_some() {
            let checkpoint = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)");
            if let Err(error) = checkpoint.execute(&self.bulk_writes()).await {
                tracing::warn!(%error, "the -wal file may hold moves: keep it with the database");
            }
        }
    }

    /// Leaves a SQLite site in one whole file.
    pub async fn close(&self) {
        self.empty_log().await;
        self.reads.close().await;
        self.writes.close().await;
    }
}

/// Whether an error says that the disk is full or failing.
fn is_disk_trouble(error: &Error) -> bool {
    const SQLITE_IOERR: u32 = 10;
    const SQLITE_FULL: u32 = 13;
    const POSTGRES_DISK_FULL: u32 = 53100;
    let code = error.as_database_error().and_then(|error| error.code()?.parse::<u32>().ok());
    // SQLite's extended codes have the primary one in their low byte.
    code.is_some_and(|code| {
        code == POSTGRES_DISK_FULL
            || (code < 10_000 && matches!(code & 0xff, SQLITE_IOERR | SQLITE_FULL))
    })
}

/// Whether an error shows a pooler that the URL does not mention: a prepared statement was missing,
/// or there twice.
pub fn is_from_pooler(error: &Error) -> bool {
    let code = error.as_database_error().and_then(|error| error.code());
    code.is_some_and(|code| code == "26000" || code == "42P05")
}

/// Whether an error is the database's trouble, and not a mistake in a query.
pub fn is_outage(error: &Error) -> bool {
    let Some(refusal) = error.as_database_error() else {
        return !matches!(
            error,
            Error::ColumnDecode { .. }
                | Error::ColumnNotFound(_)
                | Error::Decode(_)
                | Error::Encode(_)
        );
    };
    // SQLite's generic error, and PostgreSQL's class for bad syntax and unknown names.
    is_from_pooler(error)
        || !refusal
            .code()
            .is_some_and(|code| code == "1" || (code.len() == 5 && code.starts_with("42")))
}

/// Twenty letters and digits that nobody can guess, with none that look alike: 100 bits.
pub fn random_id() -> String {
    readable(&rand::random::<[u8; 20]>())
}

/// Five bits of each byte, as a letter or a digit.
pub fn readable(bytes: &[u8]) -> String {
    const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte % 32)])).collect()
}

/// Secrets are stored only like this, so that a copy of the database lets nobody in.
fn hashed(secret: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(Sha256::digest(secret))
}
