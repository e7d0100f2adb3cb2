//! SQLite has one writer at a time, and each commit waits for the disk. So the moves that arrive
//! during one commit share the next; each is still on disk before it is answered.

use std::sync::Arc;

use sqlx::AnyPool;
use tokio::sync::{mpsc, oneshot};

use super::attempts::AttemptWrite;
use super::{Error, Result};

const MOST_IN_A_COMMIT: usize = 128;

type Job = (AttemptWrite, oneshot::Sender<std::result::Result<bool, Arc<Error>>>);

#[derive(Clone, Debug)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    /// Its task ends when the last clone is dropped.
    pub fn spawn(pool: AnyPool) -> Self {
        let (sender, mut queue) = mpsc::channel::<Job>(8 * MOST_IN_A_COMMIT);
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while queue.recv_many(&mut jobs, MOST_IN_A_COMMIT).await > 0 {
                let (writes, askers): (Vec<_>, Vec<_>) = jobs.drain(..).unzip();
                let outcomes = commit(&pool, &writes).await.map_err(Arc::new);
                for (nth, asker) in askers.into_iter().enumerate() {
                    // A request that has been dropped needs no answer.
                    let _ = asker
                        .send(outcomes.as_ref().map(|swapped| swapped[nth]).map_err(Arc::clone));
                }
            }
        });
        Self(sender)
    }

    pub async fn write(&self, write: AttemptWrite) -> Result<bool> {
        let (asker, answer) = oneshot::channel();
        self.0.send((write, asker)).await.map_err(|_| Error::WorkerCrashed)?;
        let outcome = answer.await.map_err(|_| Error::WorkerCrashed)?;
        outcome.map_err(|shared| Error::Io(std::io::Error::other(shared)))
    }
}

/// For each write, whether it won its compare-and-swap.
pub async fn commit(pool: &AnyPool, writes: &[AttemptWrite]) -> Result<Vec<bool>> {
    // It opens with a write: SQLite refuses to turn a reading transaction into a writing one.
    let mut transaction = pool.begin().await?;
    let mut swapped = Vec::new();
    for write in writes {
        swapped.push(write.run(&mut transaction).await?);
    }
    transaction.commit().await?;
    Ok(swapped)
}
