//! What a feature implements in order to be an actor.

use std::{future::pending, sync::Arc};

use cuatro_protocol::ErrorCode;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    durable::Durable,
    mail::{Input, MemberId, Reply},
    snapshot::State,
};
use crate::{base::time::Millis, net::socket::Outbox};

/// Only one of these methods runs at a time, so nothing inside an actor races.
pub trait Actor: Sized + Send + 'static {
    /// Its name between nodes, in the store and in the log. It never changes.
    const KIND: &'static str;
    /// The refusal for an id that the store does not have.
    const MISSING: ErrorCode;

    type State: State;
    /// What all actors of this kind use.
    type Context: Send + Sync + 'static;
    /// Who is behind a socket. These three types cross between nodes as JSON.
    type Visitor: Serialize + DeserializeOwned + Send + Sync;
    /// A request is sent again if its answer is lost, so a repeat must do no harm.
    type Request: Serialize + DeserializeOwned + Send + Sync;
    type Answer: Serialize + DeserializeOwned + Send;

    fn load(
        context: Arc<Self::Context>,
        state: Durable<Self::State>,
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
