//! Connections with a time limit on all that is done with them, so that a database that hangs is
//! as quickly survived as one that is down.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt, TryFutureExt, TryStreamExt};
use sqlx::any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::pool::PoolConnection;
use sqlx::{
    Any, AnyConnection, AnyPool, AssertSqlSafe, Connection, Either, Execute, Executor, SqlStr,
    Transaction,
};

use super::address::Address;
use super::idle::IdleConnections;
use super::{Error, Result};

/// Short enough for a move to go on in the URL within three seconds.
pub const TIME_LIMIT: Duration = Duration::from_secs(2);
/// Once one query has run out of time, until another succeeds.
const LIMIT_WHILE_STALLED: Duration = Duration::from_millis(150);

#[derive(Clone, Debug)]
pub struct Pool {
    connections: AnyPool,
    /// `None` for the usual limit, which shrinks while the database is stalled.
    time_limit: Option<Duration>,
    state: Arc<State>,
}

#[derive(Debug)]
struct State {
    address: Address,
    /// For SQLite.
    idle: Option<IdleConnections>,
    is_stalled: AtomicBool,
    is_probing: AtomicBool,
    /// SQLite needs disk space even to read, for the index of its log.
    may_lack_space_to_read: AtomicBool,
    operations: AtomicU64,
    failures: AtomicU64,
    microseconds: AtomicU64,
}

/// A pool's connections now, and its work since the start.
pub struct Usage {
    pub connections: usize,
    pub busy: usize,
    pub operations: u64,
    pub failures: u64,
    pub time: Duration,
}

/// The setting with which PostgreSQL itself gives a statement up. It does not notice a client that has
/// left while it waits for a lock.
pub fn server_time_limit(limit: Duration) -> String {
    format!("statement_timeout = {}", i32::try_from(limit.as_millis()).unwrap_or(0))
}

/// A connection to PostgreSQL that is at work, for no longer than the limit.
struct InUse(Option<PoolConnection<Any>>, Duration);

impl Drop for InUse {
    /// The connection keeps its place in the pool until the server has finished with it, or else each
    /// query that ran out of time would add a backend. Then it is closed, since it may be a dead server's.
    fn drop(&mut self) {
        let Some(mut connection) = self.0.take() else { return };
        let patience = self.1.saturating_add(Duration::from_secs(1));
        match tokio::runtime::Handle::try_current() {
            Ok(runtime) => drop(runtime.spawn(async move {
                let _ = tokio::time::timeout(patience, connection.ping()).await;
                drop(connection.detach());
            })),
            Err(_) => drop(connection.detach()),
        }
    }
}

impl Pool {
    pub fn new(connections: AnyPool, address: Address) -> Self {
        let [is_stalled, is_probing, may_lack_space_to_read] = Default::default();
        let [operations, failures, microseconds] = Default::default();
        let most = connections.options().get_max_connections();
        let state = State {
            idle: address.file().map(|_| IdleConnections::new(most)),
            address,
            is_stalled,
            is_probing,
            may_lack_space_to_read,
            operations,
            failures,
            microseconds,
        };
        Self { connections, time_limit: None, state: Arc::new(state) }
    }

    /// The same connections, for work that may take longer than a move can wait.
    pub fn with_time_limit(&self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self.clone() }
    }

    /// From now on, and until SQLite can read in the usual way, reads the file as it stands.
    pub fn allow_for_full_disk(&self) {
        self.state.may_lack_space_to_read.store(self.state.address.file().is_some(), Relaxed);
    }

    pub async fn run<T>(
        &self,
        work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T> {
        let started = Instant::now();
        let done = self.in_time(async {
            if let Some(idle) = &self.state.idle {
                let work = async |connection: &mut AnyConnection| {
                    let mut stand_in = self.read_only_stand_in(connection).await?;
                    work(stand_in.as_mut().unwrap_or(connection)).await
                };
                return idle.lend(&self.connections, work).await;
            }
            let limit = self.time_limit.unwrap_or(TIME_LIMIT);
            let mut in_use = InUse(None, limit);
            let connection = in_use.0.insert(self.connections.acquire().await?);
            // Behind a pooler, only a transaction keeps a setting and the two exchanges of a query on
            // one server connection.
            let done = match self.state.address.is_pooled() || limit != TIME_LIMIT {
                true => {
                    let begin =
                        AssertSqlSafe(format!("BEGIN; SET LOCAL {}", server_time_limit(limit)));
                    commit_after(connection.begin_with(begin).await?, work).await
                }
                false => work(connection).await,
            };
            drop(in_use.0.take());
            done
        });
        let done = done.await;
        self.state.operations.fetch_add(1, Relaxed);
        self.state.failures.fetch_add(done.is_err().into(), Relaxed);
        self.state.microseconds.fetch_add(started.elapsed().as_micros() as u64, Relaxed);
        done
    }

    pub fn usage(&self) -> Usage {
        let (size, idle) = (self.connections.size() as usize, self.connections.num_idle());
        let own = self.state.idle.as_ref().map(IdleConnections::counts);
        let [idle, busy] = own.unwrap_or([idle, size.saturating_sub(idle)]);
        Usage {
            connections: idle + busy,
            busy,
            operations: self.state.operations.load(Relaxed),
            failures: self.state.failures.load(Relaxed),
            time: Duration::from_micros(self.state.microseconds.load(Relaxed)),
        }
    }

    /// All or nothing. For SQLite `work` must open with a write: it cannot reliably turn a reading
    /// transaction into a writing one.
    pub async fn transaction<T>(
        &self,
        work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T> {
        self.run(async |connection| commit_after(connection.begin().await?, work).await).await
    }

    /// Applies the time limit to anything that waits for these connections.
    pub async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let usual =
            if self.state.is_stalled.load(Relaxed) { LIMIT_WHILE_STALLED } else { TIME_LIMIT };
        let done = tokio::time::timeout(self.time_limit.unwrap_or(usual), work).await;
        let done = done.unwrap_or(Err(Error::PoolTimedOut));
        let is_stalled = matches!(done, Err(Error::PoolTimedOut));
        self.state.is_stalled.store(is_stalled, Relaxed);
        if is_stalled {
            self.probe();
        }
        done
    }

    /// Gives one query the full limit, since a distant server may need more than the short one.
    fn probe(&self) {
        if self.state.is_probing.swap(true, Relaxed) {
            return;
        }
        let pool = self.with_time_limit(TIME_LIMIT);
        tokio::spawn(async move {
            let _ = pool.execute("SELECT 1").await;
            pool.state.is_probing.store(false, Relaxed);
        });
    }

    /// A connection that needs no disk space, if `connection` cannot read for lack of it. Such a
    /// one ignores the log, so it is used only while that is empty.
    async fn read_only_stand_in(
        &self,
        connection: &mut AnyConnection,
    ) -> Result<Option<AnyConnection>> {
        let State { address, may_lack_space_to_read, .. } = &*self.state;
        let Some(file) = address.file().filter(|_| may_lack_space_to_read.load(Relaxed)) else {
            return Ok(None);
        };
        let mut log = file.as_os_str().to_owned();
        log.push("-wal");
        match connection.execute("SELECT 1 FROM sqlite_schema LIMIT 1").await {
            Ok(_) => {
                may_lack_space_to_read.store(false, Relaxed);
                Ok(None)
            }
            Err(error) if std::fs::metadata(log).is_ok_and(|log| log.len() > 0) => Err(error),
            Err(_) => AnyConnection::connect(&address.url("mode=ro&immutable=1")).await.map(Some),
        }
    }

    pub async fn close(&self) {
        if let Some(idle) = &self.state.idle {
            let _ = tokio::time::timeout(TIME_LIMIT, idle.close()).await;
        }
        let _ = tokio::time::timeout(TIME_LIMIT, self.connections.close()).await;
    }
}

async fn commit_after<T>(
    mut transaction: Transaction<'_, Any>,
    work: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
) -> Result<T> {
    let done = work(&mut transaction).await?;
    transaction.commit().await.map(|()| done)
}

/// So that a single query runs on a `&Pool` as it would on sqlx's own.
impl<'p> Executor<'p> for &Pool {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxStream<'e, Result<Either<AnyQueryResult, AnyRow>>> {
        let pool = self.clone();
        let all =
            async move { pool.run(async |db| db.fetch_many(query).try_collect().await).await };
        all.map_ok(|all: Vec<_>| stream::iter(all).map(Ok)).try_flatten_stream().boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, Result<Option<AnyRow>>> {
        let pool = self.clone();
        async move { pool.run(async |db| db.fetch_optional(query).await).await }.boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, Result<AnyStatement>>
    where
        'p: 'e,
    {
        let pool = self.clone();
        async move { pool.run(async |db| db.prepare_with(sql, parameters).await).await }.boxed()
    }
}
