//! A queue for each address in front of something that all share, so that one address takes only its
//! share of it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Turns {
    at_once: usize,
    queues: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

impl Turns {
    pub fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    /// Waits until the address has fewer than `at_once` turns. The turn ends when it is dropped.
    pub async fn take(&self, client: IpAddr) -> OwnedSemaphorePermit {
        let queue = {
            let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
            queues.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
                let queue = Arc::new(Semaphore::new(self.at_once));
                queues.insert(client, Arc::downgrade(&queue));
                queue
            })
        };
        queue.acquire_owned().await.expect("the semaphore is never closed")
    }

    /// Forgets the addresses that have no turn and wait for none.
    pub fn tidy(&self) {
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.retain(|_, queue| queue.strong_count() > 0);
    }
}
