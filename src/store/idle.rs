//! SQLite's connections between uses. sqlx's pool would ping each one that comes back, and waking
//! the connection's thread for that costs as much as a small query does. They stay open, since a new
//! one may need disk space that has gone meanwhile.

use std::sync::{Mutex, MutexGuard, PoisonError};

use sqlx::{AnyConnection, AnyPool, Connection};
use tokio::sync::Semaphore;

use super::{Error, Result};

#[derive(Debug)]
pub struct IdleConnections {
    most: u32,
    turns: Semaphore,
    idle: Mutex<Vec<AnyConnection>>,
}

impl IdleConnections {
    pub fn new(most: u32) -> Self {
        Self { most, turns: Semaphore::new(most as usize), idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<AnyConnection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `pool` only opens connections. One that is dropped in the middle of its work is closed.
    pub async fn lend<T>(
        &self,
        pool: &AnyPool,
        work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T> {
        let _turn = self.turns.acquire().await.map_err(|_| Error::PoolClosed)?;
        let kept = self.idle().pop();
        let mut connection = match kept {
            Some(connection) => connection,
            None => pool.acquire().await?.detach(),
        };
        let done = work(&mut connection).await;
        if !matches!(done, Err(Error::WorkerCrashed)) {
            self.idle().push(connection);
        }
        done
    }

    /// How many are idle, and how many busy.
    pub fn counts(&self) -> [usize; 2] {
        [self.idle().len(), self.most as usize - self.turns.available_permits()]
    }

    /// Waits for those that are busy.
    pub async fn close(&self) {
        let _turns = self.turns.acquire_many(self.most).await;
        self.turns.close();
        let idle = std::mem::take(&mut *self.idle());
        for connection in idle {
            let _ = connection.close().await;
        }
    }
}
