//! The rooms in memory: one task each, reached through its mailbox.
//!
//! A room loads when someone asks for it and leaves when idle. Its mailbox enters the map first
//! and the task loads afterwards, so two callers never make two tasks, and nobody holds the map
//! across an await.

mod audience;
mod keeper;
mod mail;
mod pacing;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use cuatro_protocol::{Code, ErrorCode};
use dashmap::DashMap;
use tokio::sync::{mpsc, oneshot};
use tracing::Instrument;

pub use self::mail::{Mail, Membership, Order, Visitor};
use crate::{
    app::App,
    ids::{RoomId, random_code},
    room::{Birth, Kind, Room},
    socket::Outbox,
    store::{Slot, Store, Stored},
    time,
};

/// A full mailbox makes its senders wait, and with them their sockets.
const MAILBOX: usize = 32;

type Mailbox = mpsc::Sender<Mail>;

pub struct Registry {
    mailboxes: DashMap<RoomId, Mailbox>,
    moves: metrics::Counter,
}

impl Registry {
    pub fn new() -> Self {
        Self { mailboxes: DashMap::new(), moves: metrics::counter!("cuatro_moves_total") }
    }

    pub fn len(&self) -> usize {
        self.mailboxes.len()
    }

    /// Asks every room to finish what it is doing and send its sockets away.
    pub async fn stop(&self) {
        let mailboxes: Vec<_> = self.mailboxes.iter().map(|entry| entry.value().clone()).collect();
        futures::future::join_all(mailboxes.iter().map(|mailbox| mailbox.send(Mail::Stop))).await;
    }

    /// Only a closed mailbox is removed, so a room that has come back since is never touched.
    fn forget(&self, id: RoomId) {
        self.mailboxes.remove_if(&id, |_, mailbox| mailbox.is_closed());
    }
}

/// Stores a new room, or finds the lasting one of that kind.
pub async fn create(store: &dyn Store, kind: Kind) -> Stored<Code> {
    let slot = Slot::of(&kind);
    loop {
        let birth = Birth {
            code: random_code(),
            watch_code: random_code(),
            secret: rand::random(),
            wall: time::wall(),
        };
        if let Some(code) =
            store.create_room(&Room::new(kind.clone(), birth), slot.as_ref()).await?
        {
            return Ok(code);
        }
    }
}

/// Makes sure that the room is in memory.
pub fn wake(app: &Arc<App>, id: RoomId) {
    mailbox(app, id);
}

/// Subscribes a connection. Its outbox gets `state`, and then everything that happens after it.
pub async fn join(
    app: &Arc<App>,
    id: RoomId,
    visitor: &Visitor,
    outbox: &Outbox,
) -> Result<Membership, ErrorCode> {
    match &app.cluster {
        None => join_here(app, id, visitor, outbox).await,
        Some(cluster) => Box::pin(cluster.enter(app, id, visitor, outbox)).await,
    }
}

/// Fails for a room that another node owns, as does [`order_here`].
pub async fn join_here(
    app: &Arc<App>,
    id: RoomId,
    visitor: &Visitor,
    outbox: &Outbox,
) -> Result<Membership, ErrorCode> {
    let (member, mailbox) =
        ask(app, id, |reply| Mail::Join(Box::new((visitor.clone(), outbox.clone())), reply))
            .await?;
    Ok(Membership { member, mailbox })
}

/// Carries out an order, loading the room if need be.
pub async fn order(app: &Arc<App>, id: RoomId, order: Order) -> Result<(), ErrorCode> {
    match &app.cluster {
        None => order_here(app, id, order).await,
        Some(cluster) => Box::pin(cluster.order(app, id, order, true)).await,
    }
}

pub async fn order_here(app: &Arc<App>, id: RoomId, order: Order) -> Result<(), ErrorCode> {
    ask(app, id, |reply| Mail::Order(order, reply)).await.map(drop)
}

/// Passes on news that is already in the store, so that only a room in memory needs it.
pub async fn notify(app: &Arc<App>, id: RoomId, news: Order) {
    if let Some(cluster) = &app.cluster {
        Box::pin(cluster.notify(app, id, news)).await;
    } else if app.rooms.mailboxes.contains_key(&id) {
        let _ = order(app, id, news).await;
    }
}

async fn ask<T>(
    app: &Arc<App>,
    id: RoomId,
    mail: impl Fn(mail::Reply<T>) -> Mail,
) -> Result<(T, Mailbox), ErrorCode> {
    /// A room that was leaving memory is asked again. One that dies each time is not asked for ever.
    const TRIES: usize = 3;
    for _ in 0..TRIES {
        if app.stopping.is_cancelled() {
            break;
        }
        let (reply, answer) = oneshot::channel();
        let mailbox = mailbox(app, id);
        if mailbox.send(mail(reply)).await.is_ok()
            && let Ok(answer) = answer.await
        {
            return Ok((answer?, mailbox));
        }
    }
    Err(ErrorCode::Unavailable)
}

fn mailbox(app: &Arc<App>, id: RoomId) -> Mailbox {
    app.rooms.forget(id);
    let entry = app.rooms.mailboxes.entry(id).or_insert_with(|| {
        let (mailbox, mail) = mpsc::channel(MAILBOX);
        let span = tracing::error_span!(parent: None, "room", code = tracing::field::Empty);
        app.tasks.spawn(keeper::keep(Arc::clone(app), id, mail).instrument(span));
        mailbox
    });
    entry.value().clone()
}
