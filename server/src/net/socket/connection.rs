//! One WebSocket, with what tungstenite leaves to us: heartbeats, timeouts, a rate, and a close
//! frame that says why.

use std::{pin::Pin, time::Duration};

use cuatro_protocol::{ErrorCode, Failure, MAX_MESSAGE_BYTES, close};
use governor::DefaultDirectRateLimiter;
use serde::de::DeserializeOwned;
use tokio::{
    sync::mpsc,
    time::{Instant, Sleep, sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message, Utf8Bytes,
        error::ProtocolError,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use super::{
    fragments::{FragmentLimit, TOO_MANY_FRAGMENTS},
    messages::{error_frame, not_text, parse},
    outbox::{Frame, Outbox},
    shared::SharedSocket,
};
use crate::{
    base::errors::refusal,
    net::{Net, accept::Stream, limits::Permit},
};

/// Holds any usual message and grows for a longer one. The default, 128 KiB, is zero-filled at
/// every read.
const READ_BUFFER: usize = 512;
/// Pings that may go unanswered before the peer counts as dead.
const UNANSWERED_PINGS: u8 = 2;
/// Messages over the rate, between two heartbeats, before the socket is closed.
const STRIKES: u16 = 500;
/// For the close frame to be taken, and the peer to hang up.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a socket is done.
pub enum End {
    /// The peer hung up, or there is no way left to tell it anything.
    Gone,
    /// Whoever was filling the outbox has let go of it.
    Dropped,
    Close(u16),
}

/// What a client has sent.
pub enum Incoming {
    Text(Utf8Bytes),
    Binary,
    /// The answer to a ping, after this many milliseconds.
    RoundTrip(u32),
}

pub struct Connection {
    socket: SharedSocket,
    rate: Option<DefaultDirectRateLimiter>,
    strikes: u16,
    heartbeat: Pin<Box<Sleep>>,
    beat: Duration,
    stall: Duration,
    unanswered: u8,
    /// When the ping that awaits its pong was sent.
    pinged: Option<Instant>,
    permit: Option<Permit>,
}

impl Connection {
    pub async fn new(net: &Net, stream: Stream, already_read: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(1 << 20)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let stream = FragmentLimit::new(stream, &already_read);
        let socket =
            WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config));
        Self {
            socket: SharedSocket::new(socket.await),
            rate: net.limits.messages(),
            strikes: 0,
            heartbeat: Box::pin(sleep(net.heartbeat)),
            beat: net.heartbeat,
            stall: net.stall,
            unanswered: 0,
            pinged: None,
            permit: None,
        }
    }

    /// Keeps its place among the open sockets for as long as it lives.
    pub(super) fn hold(&mut self, permit: Permit) {
        self.permit = Some(permit);
    }

    /// The outbox that leads here, and the frames to give to [`Self::next`].
    pub fn outbox(&self) -> (Outbox, mpsc::Receiver<Frame>) {
        Outbox::new(Some(self.socket.direct_writer()))
    }

    /// As [`Self::next`], until there is a message that can be read. Gives its text too, for
    /// [`error_frame`].
    pub async fn next_message<M: DeserializeOwned>(
        &mut self,
        outbox: &mut mpsc::Receiver<Frame>,
    ) -> Result<(M, Utf8Bytes), End> {
        loop {
            let error = match self.next(outbox).await? {
                Incoming::Text(text) => match parse(&text) {
                    Ok(message) => return Ok((message, text)),
                    Err(failure) => error_frame(&failure, &text),
                },
                Incoming::Binary => error_frame(&not_text(), ""),
                Incoming::RoundTrip(_) => continue,
            };
            self.send(error).await?;
        }
    }

    /// Sends what arrives in the outbox until the client sends something. Dropping this future can
    /// lose a frame, so only a caller that is about to close may do that.
    pub async fn next(&mut self, outbox: &mut mpsc::Receiver<Frame>) -> Result<Incoming, End> {
        loop {
            // Sending comes first, so that a client which never stops talking still gets its answers.
            let frame = tokio::select! {
                biased;
                frame = outbox.recv() => frame.ok_or(End::Dropped)?,
                received = self.socket.read() => match self.receive(received)? {
                    Received::Incoming(incoming) => return Ok(incoming),
                    Received::TooFast(text) => {
                        self.socket.begin_write();
                        error_frame(&refusal(ErrorCode::RateLimited), &text)
                    }
                    Received::Nothing => continue,
                },
                () = &mut self.heartbeat => {
                    let ping = self.beat()?;
                    self.socket.begin_write();
                    self.write(Some(ping)).await?;
                    continue;
                }
            };
            self.deliver(frame).await?;
        }
    }

    fn receive(&mut self, received: Option<Result<Message, Error>>) -> Result<Received, End> {
        let message = received.ok_or(End::Gone)?.map_err(|error| match error {
            Error::Capacity(_) => End::Close(close::TOO_BIG),
            Error::Io(error) if error.kind() == TOO_MANY_FRAGMENTS => {
                End::Close(close::RATE_LIMITED)
            }
            Error::Utf8(_) => End::Close(CloseCode::Invalid.into()),
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => End::Gone,
            Error::Protocol(_) => End::Close(CloseCode::Protocol.into()),
            _ => End::Gone,
        })?;
        self.unanswered = 0;
        let too_fast = self.rate.as_ref().is_some_and(|rate| rate.check().is_err());
        self.strikes += u16::from(too_fast);
        if self.strikes > STRIKES {
            return Err(End::Close(close::RATE_LIMITED));
        }
        Ok(match message {
            Message::Text(text) if too_fast => Received::TooFast(text),
            Message::Binary(_) if too_fast => Received::TooFast(Utf8Bytes::default()),
            Message::Text(text) => Received::Incoming(Incoming::Text(text)),
            Message::Binary(_) => Received::Incoming(Incoming::Binary),
            Message::Pong(_) if let Some(sent) = self.pinged.take() => {
                let ms = sent.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
                Received::Incoming(Incoming::RoundTrip(ms))
            }
            Message::Close(_) => return Err(End::Close(CloseCode::Normal.into())),
            _ => Received::Nothing,
        })
    }

    fn beat(&mut self) -> Result<Message, End> {
        if self.unanswered >= UNANSWERED_PINGS {
            return Err(End::Close(close::TOO_SLOW));
        }
        (self.unanswered, self.strikes) = (self.unanswered + 1, 0);
        let now = *self.pinged.insert(Instant::now());
        self.heartbeat.as_mut().reset(now + self.beat);
        Ok(Message::Ping(Default::default()))
    }

    /// Sends a frame that did not come through the outbox.
    pub async fn send(&mut self, frame: Frame) -> Result<(), End> {
        self.socket.begin_write();
        self.deliver(frame).await
    }

    async fn deliver(&mut self, pending: Frame) -> Result<(), End> {
        let message = match pending {
            Frame::Text(text) => Some(Message::Text(text)),
            Frame::Rest => None,
            // One at a time, since a pong does not say which ping it answers.
            Frame::Ping if self.pinged.is_some() => None,
            Frame::Ping => {
                self.pinged = Some(Instant::now());
                Some(Message::Ping(Default::default()))
            }
            Frame::Close(code) => return Err(End::Close(code)),
        };
        self.write(message).await
    }

    async fn write(&mut self, pending: Option<Message>) -> Result<(), End> {
        let Ok(Ok(())) = timeout(self.stall, self.socket.write(pending)).await else {
            return Err(End::Gone);
        };
        self.socket.end_write();
        Ok(())
    }

    /// A browser cannot read a failed handshake, so the reason goes as a message, then a close.
    pub async fn refuse(self, failure: Failure) {
        let code = match failure.code {
            ErrorCode::NoIdentity => close::NO_IDENTITY,
            ErrorCode::RateLimited => close::RATE_LIMITED,
            _ => close::TRY_LATER,
        };
        self.refuse_with(failure, code).await;
    }

    pub async fn refuse_with(mut self, failure: Failure, code: u16) {
        if self.send(error_frame(&failure, "")).await.is_ok() {
            self.close(code).await;
        }
    }

    pub async fn close(self, code: u16) {
        self.socket.begin_write();
        let why = CloseFrame { code: code.into(), reason: Utf8Bytes::default() };
        let handshake = async {
            // If the peer closed first, the first write is refused and the second sends the answer.
            let _ = self.socket.write(Some(Message::Close(Some(why)))).await;
            let _ = self.socket.write(None).await;
            self.socket.hang_up().await
        };
        let _ = timeout(CLOSE_TIMEOUT, handshake).await;
    }
}

enum Received {
    Incoming(Incoming),
    /// With the message's text.
    TooFast(Utf8Bytes),
    Nothing,
}
