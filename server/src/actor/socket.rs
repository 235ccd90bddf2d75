//! A socket on an actor: what the client sends goes to the mailbox, and its outbox comes back.

use cuatro_protocol::{Failure, close};
use tokio::sync::mpsc;

use super::{
    behaviour::Actor,
    handle::Actors,
    mail::{Input, Membership},
};
use crate::{
    base::errors::refusal,
    net::socket::{Connection, End, Frame, Incoming, not_text},
};

impl<A: Actor> Actors<A> {
    /// Joins `connection` to the actor that was `found`, or tells it why not.
    pub async fn serve(&self, connection: Connection, found: Result<(i64, A::Visitor), Failure>) {
        let (outbox, frames) = connection.outbox();
        let joined = async {
            let (id, visitor) = found?;
            self.join(id, &visitor, &outbox).await.map_err(refusal)
        };
        let tasks = &self.0.runner.tasks;
        match joined.await {
            // In a task of its own, which is far smaller than all that leads up to it.
            Ok(membership) => {
                tasks.tracker.spawn(relay(Box::new(connection), membership, frames));
            }
            Err(_) if tasks.stopping.is_cancelled() => connection.close(close::RESTARTING).await,
            Err(failure) if failure.code == A::MISSING => {
                connection.refuse_with(failure, close::NO_SUCH_ROOM).await;
            }
            Err(failure) => connection.refuse(failure).await,
        }
    }
}

async fn relay(
    mut connection: Box<Connection>,
    membership: Membership,
    mut frames: mpsc::Receiver<Frame>,
) {
    let end = loop {
        let input = match connection.next(&mut frames).await {
            Ok(Incoming::Text(text)) => Input::Text(text),
            Ok(Incoming::Binary) => Input::Unreadable(Box::new(not_text())),
            Ok(Incoming::RoundTrip(ms)) => Input::RoundTrip(ms),
            Err(end) => break end,
        };
        // If the actor is gone, its dropping the outbox ends the loop.
        membership.send(input).await;
    };
    let actor_is_there = membership.send(Input::Left).await;
    drop(membership);
    let code = match end {
        End::Gone => return,
        End::Close(code) => code,
        End::Dropped if actor_is_there => close::TOO_SLOW,
        End::Dropped => close::RESTARTING,
    };
    Box::pin(connection.close(code)).await;
}
