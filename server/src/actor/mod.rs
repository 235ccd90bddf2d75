//! Actors: stored state that one task of one node owns, loaded when someone asks for it.
//!
//! A feature implements [`Actor`], registers it with the [`Host`], and reaches it from any node
//! through [`Actors`]. What it tells other features, it stores as [`events`].

mod durable;
pub mod events;
mod host;
mod mail;
mod ownership;
mod pauses;
mod registry;
mod run;
pub mod snapshot;
mod socket;

#[cfg(test)]
mod tests;

use std::{future::pending, sync::Arc};

use cuatro_protocol::ErrorCode;
use serde::{Serialize, de::DeserializeOwned};

pub use self::durable::Durable;
pub use self::{
    host::Host,
    mail::{Input, Mail, MemberId, Membership, Reply},
    ownership::{Alone, Ownership, Peer},
    registry::Actors,
};
use crate::{base::time::Millis, net::socket::Outbox, store::Table};

/// The host calls one of these at a time, so nothing inside an actor races.
pub trait Actor: Sized + Send + 'static {
    /// Its name between nodes, in the store and in the log. It never changes.
    const KIND: &'static str;
    const TABLE: Table = Table::Actors;
    /// The refusal for an id that the store does not have.
    const MISSING: ErrorCode;

    /// What all actors of this kind use.
    type Context: Send + Sync + 'static;
    /// Who is behind a socket. These three types cross between nodes as JSON: only add to them.
    type Visitor: Serialize + DeserializeOwned + Send + Sync;
    /// A request is sent again if its answer is lost, so a repeat must do no harm.
    type Request: Serialize + DeserializeOwned + Send + Sync;
    type Answer: Serialize + DeserializeOwned + Send;

    fn load(
        context: Arc<Self::Context>,
        id: i64,
        snapshot: String,
    ) -> impl Future<Output = Result<Self, ErrorCode>> + Send;

    /// Takes a socket in. Dropping its outbox closes it.
    fn join(
        &mut self,
        visitor: Self::Visitor,
        outbox: Outbox,
    ) -> impl Future<Output = Result<MemberId, ErrorCode>> + Send;

    fn receive(&mut self, member: MemberId, input: Input) -> impl Future<Output = ()> + Send;

    /// The reply may be kept and sent later, so that several requests share one save.
    fn request(
        &mut self,
        request: Self::Request,
        reply: Reply<Self::Answer>,
    ) -> impl Future<Output = ()> + Send;

    /// Runs after everything else: sends what is due, and says what the actor is waiting for.
    fn refresh(&mut self) -> Status;

    /// The alarm has rung, a stored deadline has passed, or [`Self::background`] has ended. It may
    /// also be called with nothing to do.
    fn wake(&mut self) -> impl Future<Output = ()> + Send;

    /// Waits for work that runs elsewhere. It is dropped and started again at each mail.
    fn background(&mut self) -> impl Future<Output = ()> + Send {
        pending()
    }
}

pub enum Status {
    Alive {
        /// When to [wake](Actor::wake), by the steady clock.
        alarm: Option<Millis>,
        /// An actor that is not needed leaves memory after a while.
        needed: bool,
    },
    /// Leave memory now. Sockets that are still here reconnect, which loads it again.
    Finished,
}
