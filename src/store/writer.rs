//! SQLite has one writer at a time, and each commit waits for the disk. So the moves that arrive
//! during one commit share the next; each is still on disk before it is answered.

use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use super::attempts::{AttemptWrite, Written};
use super::{BULK_TIME_LIMIT, Error, Pool, Result};

const MOST_IN_A_COMMIT: usize = 128;
/// Each adds about a page to the log. SQLite's own checkpoint is set to come much later.
const MOVES_TO_A_CHECKPOINT: usize = 1000;

type Job = (AttemptWrite, oneshot::Sender<std::result::Result<Written, Arc<Error>>>);

#[derive(Clone, Debug)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// Its task ends when the last clone is dropped.
    pub fn spawn(pool: Pool, reads: Pool) -> Self {
        // Each request has a time limit of its own, and a slow commit is better finished than cut off.
        let pool = pool.with_time_limit(BULK_TIME_LIMIT);
        let (sender, mut queue) = mpsc::channel::<Job>(8 * MOST_IN_A_COMMIT);
        tokio::spawn(async move {
            let (mut jobs, mut in_log) = (Vec::new(), 0);
            let mut last_checkpoint: Option<JoinHandle<Result<()>>> = None;
            while queue.recv_many(&mut jobs, MOST_IN_A_COMMIT).await > 0 {
                in_log += jobs.len();
                if in_log >= MOVES_TO_A_CHECKPOINT
                    && last_checkpoint.as_ref().is_none_or(JoinHandle::is_finished)
                {
                    last_checkpoint = Some(tokio::spawn(checkpoint(
                        reads.with_time_limit(BULK_TIME_LIMIT),
                        pool.clone(),
                    )));
                    in_log = 0;
                }
                let (writes, askers): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
                let outcomes = commit(&pool, writes).await.map_err(Arc::new);
                for (nth, asker) in askers.into_iter().enumerate() {
                    // A request that has been dropped needs no answer.
                    let _ = asker.send(outcomes.as_ref().map(|all| all[nth]).map_err(Arc::clone));
                }
            }
        });
        Self(sender)
    }

    pub fn queued(&self) -> usize {
        self.0.max_capacity() - self.0.capacity()
    }

    pub async fn write(&self, write: AttemptWrite) -> Result<Written> {
        let (asker, reply) = oneshot::channel();
        self.0.send((write, asker)).await.map_err(|_| Error::WorkerCrashed)?;
        let outcome = reply.await.map_err(|_| Error::WorkerCrashed)?;
        outcome.map_err(|shared| match *shared {
            Error::PoolTimedOut => Error::PoolTimedOut,
            _ => Error::Io(std::io::Error::other(shared)),
        })
    }
}

/// Copies the log into the database. SQLite would do that inside a commit, while every move waits.
/// Here a reader does it, and then what came meanwhile. The log starts again only once all of it is
/// copied, so the writer does the last few pages. A failure leaves it to the next checkpoint.
async fn checkpoint(reads: Pool, writes: Pool) -> Result<()> {
    for pool in [&reads, &reads, &writes] {
        sqlx::query("PRAGMA wal_checkpoint(PASSIVE)").execute(pool).await?;
    }
    Ok(())
}

async fn commit(pool: &Pool, writes: Vec<AttemptWrite>) -> Result<Vec<Written>> {
    pool.transaction(async |db| {
        let mut outcomes = Vec::new();
        for write in writes {
            outcomes.push(write.run(db).await?);
        }
        Ok(outcomes)
    })
    .await
}
