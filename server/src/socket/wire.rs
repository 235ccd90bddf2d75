//! One WebSocket, with what tungstenite leaves to us: heartbeats, timeouts, a rate, and a close
//! frame that says why.

use std::{pin::Pin, time::Duration};

use cuatro_protocol::{ErrorCode, Failure, MAX_MESSAGE_BYTES, close, room::ServerMessage};
use futures::{SinkExt, StreamExt};
use governor::DefaultDirectRateLimiter;
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    io::{AsyncWriteExt, copy, sink},
    net::TcpStream,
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

use crate::{app::App, refusal::refusal, telemetry::count_refusal};

/// Holds any usual message and grows for a longer one. The default, 128 KiB, is zero-filled at
/// every read.
const READ_BUFFER: usize = 512;
/// A client this many frames behind is better served by a fresh `state`.
const OUTBOX: usize = 128;
/// Pings that may go unanswered before the peer counts as dead.
const UNANSWERED_PINGS: u8 = 2;
/// Messages over the rate, between two heartbeats, before the socket is closed.
const STRIKES: u16 = 500;
/// For the close frame to be taken, and the peer to hang up.
const GOODBYE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub enum Frame {
    Text(Utf8Bytes),
    Close(u16),
}

impl Frame {
    pub fn of(message: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(message).expect("messages are plain data").into())
    }
}

pub type Outbox = mpsc::Sender<Frame>;

pub fn outbox() -> (Outbox, mpsc::Receiver<Frame>) {
    mpsc::channel(OUTBOX)
}

/// Why a socket's conversation is over.
pub enum End {
    /// The peer hung up, or there is no way left to tell it anything.
    Gone,
    /// Whoever was filling the outbox has let go of it.
    Dropped,
    Close(u16),
}

pub struct Wire {
    socket: WebSocketStream<TcpStream>,
    rate: Option<DefaultDirectRateLimiter>,
    strikes: u16,
    heartbeat: Pin<Box<Sleep>>,
    beat: Duration,
    stall: Duration,
    unanswered: u8,
}

impl Wire {
    pub async fn new(app: &App, stream: TcpStream, already_read: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_write_buffer_size(1 << 20)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let timing = &app.config.timing;
        Self {
            socket: WebSocketStream::from_partially_read(
                stream,
                already_read,
                Role::Server,
                Some(config),
            )
            .await,
            rate: app.limits.messages(),
            strikes: 0,
            heartbeat: Box::pin(sleep(timing.heartbeat)),
            beat: timing.heartbeat,
            stall: timing.stall,
            unanswered: 0,
        }
    }

    /// Sends what arrives in the outbox until the client says something.
    pub async fn next<M: DeserializeOwned>(
        &mut self,
        outbox: &mut mpsc::Receiver<Frame>,
    ) -> Result<Result<M, Failure>, End> {
        loop {
            // Sending comes first, so that a client which never stops talking still gets its answers.
            let frame = tokio::select! {
                biased;
                frame = outbox.recv() => frame.ok_or(End::Dropped)?,
                received = self.socket.next() => match self.receive(received)? {
                    Heard::Message(message) => return Ok(message),
                    Heard::TooFast => {
                        count_refusal(ErrorCode::RateLimited);
                        Frame::of(&ServerMessage::Error(refusal(ErrorCode::RateLimited)))
                    }
                    Heard::Nothing => continue,
                },
                () = &mut self.heartbeat => {
                    let ping = self.beat()?;
                    self.write(ping).await?;
                    continue;
                }
            };
            self.send(frame).await?;
        }
    }

    fn receive<M: DeserializeOwned>(
        &mut self,
        received: Option<Result<Message, Error>>,
    ) -> Result<Heard<M>, End> {
        let message = received.ok_or(End::Gone)?.map_err(|error| match error {
            Error::Capacity(_) => End::Close(close::TOO_BIG),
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
            Message::Text(_) | Message::Binary(_) if too_fast => Heard::TooFast,
            Message::Text(text) => Heard::Message(parse(&text)),
            Message::Binary(_) => Heard::Message(Err(garbled("it is a binary frame"))),
            Message::Close(_) => return Err(End::Close(CloseCode::Normal.into())),
            _ => Heard::Nothing,
        })
    }

    fn beat(&mut self) -> Result<Message, End> {
        if self.unanswered >= UNANSWERED_PINGS {
            return Err(End::Close(close::TOO_SLOW));
        }
        (self.unanswered, self.strikes) = (self.unanswered + 1, 0);
        self.heartbeat.as_mut().reset(Instant::now() + self.beat);
        Ok(Message::Ping(Default::default()))
    }

    pub async fn send(&mut self, frame: Frame) -> Result<(), End> {
        match frame {
            Frame::Text(text) => self.write(Message::Text(text)).await,
            Frame::Close(code) => Err(End::Close(code)),
        }
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        match timeout(self.stall, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(End::Gone),
        }
    }

    /// A browser cannot read a failed handshake, so the reason goes as a message, then a close.
    pub async fn refuse(mut self, failure: Failure, code: u16) {
        count_refusal(failure.code);
        if self.send(Frame::of(&ServerMessage::Error(failure))).await.is_ok() {
            self.close(code).await;
        }
    }

    pub async fn close(mut self, code: u16) {
        let goodbye = async {
            // If the peer closed first, this is refused and the flush sends the answer instead.
            let _ = self
                .socket
                .close(Some(CloseFrame { code: code.into(), reason: Utf8Bytes::default() }))
                .await;
            let _ = self.socket.flush().await;
            // Hanging up on unread bytes resets the connection, which can destroy the close frame.
            let stream = self.socket.get_mut();
            stream.shutdown().await?;
            copy(stream, &mut sink()).await
        };
        let _ = timeout(GOODBYE, goodbye).await;
    }
}

enum Heard<M> {
    Message(Result<M, Failure>),
    TooFast,
    Nothing,
}

fn parse<M: DeserializeOwned>(text: &str) -> Result<M, Failure> {
    // serde would read an array as the object's values in order.
    if !text.trim_start().starts_with('{') {
        return Err(garbled("it is not a JSON object"));
    }
    serde_json::from_str(text).map_err(garbled)
}

fn garbled(why: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorCode::BadMessage, format!("That message cannot be read: {why}."))
}
