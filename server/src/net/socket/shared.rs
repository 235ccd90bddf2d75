//! A WebSocket with two writers: its own task, which can wait, and an actor, which never does.
//!
//! It counts the frames that the task has yet to write. An actor writes only when there are none,
//! so no frame overtakes another. The task holds the lock for one poll, which a client can make
//! long, so an actor never waits for the lock.

use std::{
    future::poll_fn,
    io,
    pin::Pin,
    sync::{
        Arc, Mutex, PoisonError, Weak,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    task::{Context, Poll, Waker, ready},
};

use futures::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, Utf8Bytes},
};

use super::fragments::FragmentLimit;

type Socket = WebSocketStream<FragmentLimit>;

struct Shared {
    socket: Mutex<Socket>,
    pending: AtomicUsize,
}

/// The task's end. Dropping it closes the socket.
pub struct SharedSocket(Arc<Shared>);

impl SharedSocket {
    pub fn new(socket: Socket) -> Self {
        Self(Arc::new(Shared { socket: Mutex::new(socket), pending: AtomicUsize::new(0) }))
    }

    pub fn direct_writer(&self) -> DirectWriter {
        DirectWriter(Arc::downgrade(&self.0))
    }

    /// Blocks direct writes until the matching [`Self::end_write`].
    pub fn begin_write(&self) {
        self.0.pending.fetch_add(1, SeqCst);
    }

    pub fn end_write(&self) {
        self.0.pending.fetch_sub(1, SeqCst);
    }

    fn poll<T>(
        &self,
        mut step: impl FnMut(&mut Socket, &mut Context) -> Poll<T>,
    ) -> impl Future<Output = T> {
        poll_fn(move |context| {
            step(&mut self.0.socket.lock().unwrap_or_else(PoisonError::into_inner), context)
        })
    }

    pub fn read(&self) -> impl Future<Output = Option<Result<Message, Error>>> {
        self.poll(Socket::poll_next_unpin)
    }

    /// Flushes what is buffered, and then writes `message`. Call [`Self::begin_write`] first.
    pub fn write(&self, mut message: Option<Message>) -> impl Future<Output = Result<(), Error>> {
        self.poll(move |socket, context| poll_write(socket, &mut message, context))
    }

    /// Hanging up on unread bytes resets the connection, which can destroy the close frame. So this
    /// reads on until the peer hangs up too.
    pub async fn hang_up(&self) -> io::Result<()> {
        self.poll(|socket, context| Pin::new(socket.get_mut()).poll_shutdown(context)).await?;
        self.poll(|socket, context| {
            let mut scrap = [0; 4096];
            loop {
                let mut unread = ReadBuf::new(&mut scrap);
                ready!(Pin::new(&mut socket.get_mut().stream).poll_read(context, &mut unread))?;
                if unread.filled().is_empty() {
                    return Poll::Ready(Ok(()));
                }
            }
        })
        .await
    }
}

/// Takes `message` once the socket has room for it.
fn poll_write(
    socket: &mut Socket,
    message: &mut Option<Message>,
    context: &mut Context,
) -> Poll<Result<(), Error>> {
    ready!(socket.poll_ready_unpin(context))?;
    if let Some(message) = message.take() {
        socket.start_send_unpin(message)?;
    }
    socket.poll_flush_unpin(context)
}

/// How much of a text a direct write sent.
pub enum Written {
    All,
    /// The rest is in the socket's buffer, which the task must flush.
    Part,
    Nothing(Utf8Bytes),
}

/// An actor's end, which does not keep the socket open.
#[derive(Clone)]
pub struct DirectWriter(Weak<Shared>);

impl DirectWriter {
    /// Blocks direct writes until the task has written the frame that is about to be queued.
    pub fn begin_write(&self) {
        if let Some(shared) = self.0.upgrade() {
            shared.pending.fetch_add(1, SeqCst);
        }
    }

    /// Never waits. An error is not reported here: the task gets it when it writes what is left.
    pub fn write(&self, text: Utf8Bytes) -> Written {
        let mut message = Some(Message::Text(text));
        if let Some(shared) = self.0.upgrade()
            && let Ok(mut socket) = shared.socket.try_lock()
            && shared.pending.load(SeqCst) == 0
            && let Poll::Ready(Ok(())) =
                poll_write(&mut socket, &mut message, &mut Context::from_waker(Waker::noop()))
        {
            return Written::All;
        }
        match message {
            Some(Message::Text(text)) => Written::Nothing(text),
            _ => Written::Part,
        }
    }
}
