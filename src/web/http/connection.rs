//! One connection: its time limits, and the memory that it holds.

use std::io::{self, IoSlice};
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, Sleep, sleep_until};

use super::memory::{Hold, Memory};

/// For a request's line and headers, which may hold a game in the URL.
pub const LARGEST_HEAD: usize = 96 * 1024;
/// From the first byte of a request to the end of its headers.
const HEAD_TIME_LIMIT: Duration = Duration::from_secs(10);
/// For a client to take any more of a response.
const WRITE_TIME_LIMIT: Duration = Duration::from_secs(20);

/// What a connection's requests know of it.
pub struct Connection {
    /// The address at the other end, which may be a proxy's.
    pub peer: IpAddr,
    /// `None` when the limits are switched off.
    memory: Option<Arc<Memory>>,
    hold: Mutex<Option<Hold>>,
    close: Arc<Notify>,
    /// Raised when a request begins and when it is answered, so it is even between requests.
    phase: AtomicU64,
}

impl Connection {
    pub fn new(peer: IpAddr, memory: Option<Arc<Memory>>) -> Arc<Self> {
        let (hold, close, phase) = Default::default();
        Arc::new(Self { peer, memory, hold, close, phase })
    }

    /// Counts the connection and `bytes` more against an address, in place of what it held before.
    pub fn hold(&self, client: IpAddr, bytes: usize) {
        let Some(memory) = &self.memory else { return };
        let mut hold = self.hold.lock().unwrap_or_else(PoisonError::into_inner);
        *hold = None;
        *hold = Some(memory.hold(client, LARGEST_HEAD + bytes, self.close.clone()));
    }

    /// Marks the beginning of a request or its answer, and holds the bytes of its body.
    pub fn advance(&self, client: IpAddr, bytes: usize) {
        self.phase.fetch_add(1, Ordering::Relaxed);
        self.hold(client, bytes);
    }

    /// Resolves if the connection must close to free its memory.
    pub async fn evicted(&self) {
        self.close.notified().await;
    }
}

/// A moment by which something must have happened. It needs a timer only once it is waited for.
struct Deadline(Instant, Option<Pin<Box<Sleep>>>);

impl Deadline {
    fn after(limit: Duration) -> Self {
        Self(Instant::now() + limit, None)
    }

    fn poll<T>(&mut self, context: &mut Context<'_>) -> Poll<io::Result<T>> {
        let timer = self.1.get_or_insert_with(|| Box::pin(sleep_until(self.0)));
        timer.as_mut().poll(context).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }
}

/// A socket that fails when its client stalls. hyper has no limit for writing, and only one for both
/// an idle connection and half-sent headers.
pub struct TimedStream {
    stream: TcpStream,
    connection: Arc<Connection>,
    /// The connection's phase at the last read.
    phase: u64,
    head: Option<Deadline>,
    write: Option<Deadline>,
}

impl TimedStream {
    pub fn new(stream: TcpStream, connection: Arc<Connection>) -> Self {
        // Without this a compressed page can wait 40 ms for its last piece.
        let _ = stream.set_nodelay(true);
        // The kernel would otherwise take megabytes for a client that does not read.
        #[cfg(target_os = "linux")]
        let _ = rustix::net::sockopt::set_socket_send_buffer_size(&stream, 64 * 1024);
        Self {
            stream,
            connection,
            phase: 0,
            head: Some(Deadline::after(HEAD_TIME_LIMIT)),
            write: None,
        }
    }
}

impl AsyncRead for TimedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let phase = self.connection.phase.load(Ordering::Relaxed);
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.head = None;
        }
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        match &mut self.head {
            Some(deadline) if read.is_pending() => return deadline.poll(context),
            None if read.is_ready() && phase.is_multiple_of(2) => {
                self.head = Some(Deadline::after(HEAD_TIME_LIMIT));
            }
            _ => {}
        }
        read
    }
}

impl AsyncWrite for TimedStream {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        if written.is_pending() {
            return self
                .write
                .get_or_insert_with(|| Deadline::after(WRITE_TIME_LIMIT))
                .poll(context);
        }
        self.write = None;
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
