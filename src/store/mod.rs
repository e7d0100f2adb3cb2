//! All SQL. One set of queries serves SQLite and PostgreSQL, so it keeps to BIGINT and TEXT.

mod attempts;
mod copies;
mod dailies;
mod lookup;
mod open;
mod players;
mod results;
mod sessions;
mod works;
mod writer;

use std::sync::Arc;

pub use attempts::{AttemptKey, AttemptWrite};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
pub use players::PlayerId;
pub use sessions::PLAYER_KEY;
use sha2::{Digest, Sha256};
pub use works::{Browse, EDITION_PREFIX, Work};

pub type Error = sqlx::Error;
pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Store {
    reads: sqlx::AnyPool,
    /// For SQLite one connection, whose queue is fair; its own lock is not, and a stream of moves
    /// would starve every other write. For PostgreSQL the same pool as `reads`.
    writes: sqlx::AnyPool,
    /// For SQLite. PostgreSQL groups commits by itself.
    writer: Option<writer::Writer>,
    /// For SQLite.
    direct: Option<Arc<lookup::Direct>>,
    recent_sessions: Arc<sessions::Recent>,
}

impl Store {
    pub async fn ping(&self) -> Result<()> {
        sqlx::query("SELECT version FROM migrations").fetch_optional(&self.reads).await.map(drop)
    }

    pub async fn close(&self) {
        // The last to close folds SQLite's log into the file, which only a writer can do.
        self.direct.iter().for_each(|direct| direct.close());
        self.reads.close().await;
        self.writes.close().await;
    }
}

/// Twenty letters and digits that nobody can guess, with none that look alike: 100 bits.
pub fn random_id() -> String {
    const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    rand::random::<[u8; 20]>()
        .iter()
        .map(|&byte| char::from(LETTERS[usize::from(byte % 32)]))
        .collect()
}

/// Secrets are stored only like this, so that a copy of the database lets nobody in.
fn hashed(secret: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(Sha256::digest(secret))
}
