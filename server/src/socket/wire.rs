//! One WebSocket, with what tungstenite leaves to us: heartbeats, timeouts, a rate, and a close
//! frame that says why.

use std::{pin::Pin, time::Duration};

use cuatro_protocol::{ErrorCode, Failure, MAX_MESSAGE_BYTES, close, room::ServerMessage};
use governor::DefaultDirectRateLimiter;
use serde::de::DeserializeOwned;
use tokio::{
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

use super::{
    line::Line,
    outbox::{Frame, Outbox},
};
use crate::{app::App, refusal::refusal, telemetry::count_refusal};

/// Holds any usual message and grows for a longer one. The default, 128 KiB, is zero-filled at
/// every read.
const READ_BUFFER: usize = 512;
/// Pings that may go unanswered before the peer counts as dead.
const UNANSWERED_PINGS: u8 = 2;
/// Messages over the rate, between two heartbeats, before the socket is closed.
const STRIKES: u16 = 500;
/// For the close frame to be taken, and the peer to hang up.
const GOODBYE: Duration = Duration::from_secs(1);

/// Why a socket's conversation is over.
pub enum End {
    /// The peer hung up, or there is no way left to tell it anything.
    Gone,
    /// Whoever was filling the outbox has let go of it.
    Dropped,
    Close(u16),
}

pub struct Wire {
    line: Line,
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
        let socket =
            WebSocketStream::from_partially_read(stream, already_read, Role::Server, Some(config));
        Self {
            line: Line::new(socket.await),
            rate: app.limits.messages(),
            strikes: 0,
            heartbeat: Box::pin(sleep(timing.heartbeat)),
            beat: timing.heartbeat,
            stall: timing.stall,
            unanswered: 0,
        }
    }

    /// The outbox that leads here, and the frames to give to [`Self::next`].
    pub fn outbox(&self) -> (Outbox, mpsc::Receiver<Frame>) {
        Outbox::new(Some(self.line.shortcut()))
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
                received = self.line.read() => match self.receive(received)? {
                    Heard::Message(message) => return Ok(message),
                    Heard::TooFast => {
                        count_refusal(ErrorCode::RateLimited);
                        self.line.owe();
                        Frame::of(&ServerMessage::Error(refusal(ErrorCode::RateLimited)))
                    }
                    Heard::Nothing => continue,
                },
                () = &mut self.heartbeat => {
                    let ping = self.beat()?;
                    self.line.owe();
                    self.write(Some(ping)).await?;
                    continue;
                }
            };
            self.deliver(frame).await?;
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

    /// Sends a frame that did not come through the outbox.
    pub async fn send(&mut self, frame: Frame) -> Result<(), End> {
        self.line.owe();
        self.deliver(frame).await
    }

    async fn deliver(&mut self, owed: Frame) -> Result<(), End> {
        let message = match owed {
            Frame::Text(text) => Some(Message::Text(text)),
            Frame::Rest => None,
            Frame::Close(code) => return Err(End::Close(code)),
        };
        self.write(message).await
    }

    async fn write(&mut self, owed: Option<Message>) -> Result<(), End> {
        let Ok(Ok(())) = timeout(self.stall, self.line.write(owed)).await else {
            return Err(End::Gone);
        };
        self.line.settle();
        Ok(())
    }

    /// A browser cannot read a failed handshake, so the reason goes as a message, then a close.
    pub async fn refuse(mut self, failure: Failure, code: u16) {
        count_refusal(failure.code);
        if self.send(Frame::of(&ServerMessage::Error(failure))).await.is_ok() {
            self.close(code).await;
        }
    }

    pub async fn close(self, code: u16) {
        self.line.owe();
        let why = CloseFrame { code: code.into(), reason: Utf8Bytes::default() };
        let goodbye = async {
            // If the peer closed first, the first write is refused and the second sends the answer.
            let _ = self.line.write(Some(Message::Close(Some(why)))).await;
            let _ = self.line.write(None).await;
            self.line.hang_up().await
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
