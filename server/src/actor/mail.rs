//! What reaches an actor's task. It is the same for every kind, so that a node can pass it on
//! without understanding it.

use std::marker::PhantomData;

use cuatro_protocol::{ErrorCode, Failure};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::net::socket::Outbox;

/// Names one socket among an actor's.
pub type MemberId = u64;

pub type Mailbox = mpsc::Sender<Mail>;
pub type Sender<T> = oneshot::Sender<Result<T, ErrorCode>>;

pub enum Mail {
    Join(Box<(Value, Outbox)>, Sender<MemberId>),
    From(MemberId, Input),
    Request(Box<Value>, Sender<Value>),
    Wake,
    Stop,
}

/// What comes from a member's socket.
pub enum Input {
    /// As the client wrote it.
    Text(Utf8Bytes),
    /// A frame that was refused on the way. The actor answers, so that answers keep their order.
    Unreadable(Box<Failure>),
    /// How long a ping's answer took, in milliseconds.
    RoundTrip(u32),
    Left,
    /// The node that held its socket is gone. `Left` follows.
    Stranded,
}

/// Where a request's answer goes. If it is dropped, the request is sent again.
pub struct Reply<T>(Sender<Value>, PhantomData<fn(T)>);

impl<T: Serialize> Reply<T> {
    pub(super) fn new(sender: Sender<Value>) -> Self {
        Self(sender, PhantomData)
    }

    pub fn send(self, answer: Result<T, ErrorCode>) {
        let _ = self.0.send(answer.map(|answer| json!(answer)));
    }
}

/// Lets one socket write to the actor that it has joined.
pub struct Membership {
    pub member: MemberId,
    pub mailbox: Mailbox,
}

impl Membership {
    /// Gives whether the actor was still there.
    pub async fn send(&self, input: Input) -> bool {
        self.mailbox.send(Mail::From(self.member, input)).await.is_ok()
    }
}

pub(super) fn from_json<T: DeserializeOwned>(value: Value) -> Result<T, ErrorCode> {
    serde_json::from_value(value).map_err(|error| {
        tracing::warn!(%error, "cannot read another node's message");
        ErrorCode::Unavailable
    })
}
