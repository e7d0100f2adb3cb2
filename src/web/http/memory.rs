//! How much of the server's memory each address holds through its connections.
//!
//! An address that goes past its share loses the connections that have waited longest. Most of those are
//! idle or unread, but one may be a slow request of its own. A move is quick, so it still goes through.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

/// This leaves room under 64 MB for the address's turns at large pages.
const MOST_BYTES: usize = 40 << 20;

#[derive(Default)]
pub struct Memory(Mutex<HashMap<IpAddr, Account>>);

#[derive(Default)]
struct Account {
    total: usize,
    /// Oldest first: the bytes of each hold, and what closes its connection.
    holds: BTreeMap<u64, (usize, Arc<Notify>)>,
    last_number: u64,
}

/// Bytes that count against an address until this is dropped.
pub struct Hold {
    memory: Arc<Memory>,
    client: IpAddr,
    number: u64,
}

impl Memory {
    fn accounts(&self) -> MutexGuard<'_, HashMap<IpAddr, Account>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn hold(self: &Arc<Self>, client: IpAddr, bytes: usize, close: Arc<Notify>) -> Hold {
        let mut accounts = self.accounts();
        let account = accounts.entry(client).or_default();
        account.total += bytes;
        while account.total > MOST_BYTES
            && let Some((_, (freed, close))) = account.holds.pop_first()
        {
            account.total -= freed;
            close.notify_one();
        }
        account.last_number += 1;
        account.holds.insert(account.last_number, (bytes, close));
        Hold { memory: self.clone(), client, number: account.last_number }
    }

    /// Forgets the addresses that hold nothing.
    pub fn tidy(&self) {
        self.accounts().retain(|_, account| !account.holds.is_empty());
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(account) = self.memory.accounts().get_mut(&self.client) {
            account.total -= account.holds.remove(&self.number).map_or(0, |(bytes, _)| bytes);
        }
    }
}
