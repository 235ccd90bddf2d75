//! A connection's bounded queue, through which actors send it frames without ever waiting.

use serde::Serialize;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::shared::{DirectWriter, Written};

/// A client this many frames behind is better served by a fresh `state`.
const OUTBOX: usize = 128;

#[derive(Clone)]
pub enum Frame {
    Text(Utf8Bytes),
    /// Whatever is left of a text that the socket took only in part.
    Rest,
    /// Measures the round trip now, without waiting for the heartbeat.
    Ping,
    Close(u16),
}

impl Frame {
    pub fn of(message: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(message).expect("messages are plain data").into())
    }
}

/// The connection is gone, or too far behind.
pub struct Undelivered;

#[derive(Clone)]
pub struct Outbox {
    queue: mpsc::Sender<Frame>,
    /// None for a visitor whose socket is on another node.
    direct: Option<DirectWriter>,
}

impl Outbox {
    pub fn new(direct: Option<DirectWriter>) -> (Self, mpsc::Receiver<Frame>) {
        let (queue, frames) = mpsc::channel(OUTBOX);
        (Self { queue, direct }, frames)
    }

    /// Leaves the writing to the connection's own task.
    pub fn queue(&self, frame: Frame) -> Result<(), Undelivered> {
        let place = self.queue.try_reserve().map_err(|_| Undelivered)?;
        if let Some(direct) = &self.direct {
            direct.begin_write();
        }
        place.send(frame);
        Ok(())
    }

    /// Writes here and now if nothing is ahead of the frame, and otherwise queues it. That spares
    /// waking a task, but a crowd's writes are better spread over the cores.
    pub fn write_or_queue(&self, frame: Frame) -> Result<(), Undelivered> {
        match (&self.direct, frame) {
            (Some(direct), Frame::Text(text)) => match direct.write(text) {
                Written::All => Ok(()),
                Written::Part => self.queue(Frame::Rest),
                Written::Nothing(text) => self.queue(Frame::Text(text)),
            },
            (_, frame) => self.queue(frame),
        }
    }

    pub fn is_half_full(&self) -> bool {
        self.queue.capacity() <= OUTBOX / 2
    }
}
