//! What reaches a room's task.

use cuatro_protocol::{Code, ErrorCode, Failure, room::ClientMessage};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::Mailbox;
use crate::{
    address::Site,
    ids::{DeviceId, PlayerId},
    socket::Outbox,
};

pub type Reply<T> = oneshot::Sender<Result<T, ErrorCode>>;

/// Counts a room's connections, in the order of their coming.
pub type MemberId = u64;

pub enum Mail {
    Join(Box<(Visitor, Outbox)>, Reply<MemberId>),
    Said(MemberId, ClientMessage),
    /// Goes by the room, so that its answer keeps its place among the others.
    Garbled(MemberId, Box<Failure>),
    Left(MemberId),
    /// The node that passed this member on is gone.
    Stranded(MemberId),
    Order(Order, Reply<()>),
    Stop,
    #[cfg(test)]
    Panic,
}

/// Who is behind a connection, and how they came.
#[derive(Clone, Serialize, Deserialize)]
pub struct Visitor {
    pub code: Code,
    pub player: Option<(PlayerId, DeviceId)>,
    pub site: Site,
}

/// What the HTTP routes ask of a room.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Order {
    /// A player has changed their name, or deleted it.
    RefreshNames,
    /// This token is no longer good, and neither are the sockets opened with it.
    Revoke(DeviceId),
    ReplaceCodes {
        owner: PlayerId,
        code: Code,
        watch_code: Code,
    },
    Forget(PlayerId),
}

/// A connection's place in a room.
pub struct Membership {
    pub member: MemberId,
    pub mailbox: Mailbox,
}

impl Membership {
    /// If the room is gone, its closing the outbox says so.
    pub async fn say(&self, message: Result<ClientMessage, Failure>) {
        let mail = match message {
            Ok(message) => Mail::Said(self.member, message),
            Err(failure) => Mail::Garbled(self.member, Box::new(failure)),
        };
        let _ = self.mailbox.send(mail).await;
    }

    /// Gives whether the room was still there.
    pub async fn leave(self) -> bool {
        self.mailbox.send(Mail::Left(self.member)).await.is_ok()
    }
}
