//! The mailboxes of one kind of actor, and the way to an actor from any node.
//!
//! A mailbox enters the map first and its task loads afterwards, so two callers never make two
//! tasks, and nobody holds the map across an await.

use std::{marker::PhantomData, sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};

use super::{
    Actor, Host, Mail, Membership, Peer,
    host::from_json,
    mail::{Mailbox, Sender},
    run,
};
use crate::{
    base::time,
    net::socket::Outbox,
    store::{Key, Table, sql},
};

/// A full mailbox makes its senders wait, and with them their sockets.
const MAILBOX: usize = 32;

const DEADLINE_SWEEP: Duration = Duration::from_secs(1);
/// After a long outage, the rest wait for the next sweep.
const DEADLINES_A_SWEEP: u32 = 1000;

/// An actor that is being handed over is free in a moment, and a dead node's only with its lease.
const FIRST_RETRY: Duration = Duration::from_millis(20);
const LONGEST_RETRY: Duration = Duration::from_millis(640);

type Spawn = dyn Fn(Arc<Registry>, i64, mpsc::Receiver<Mail>) + Send + Sync;

pub struct Registry {
    pub host: Arc<Host>,
    kind: &'static str,
    table: Table,
    mailboxes: DashMap<i64, Mailbox>,
    spawn: Box<Spawn>,
}

impl Registry {
    pub fn new<A: Actor>(host: Arc<Host>, context: Arc<A::Context>) -> Arc<Self> {
        let spawn = move |registry, id, mail| run::spawn::<A>(registry, &context, id, mail);
        let mailboxes = DashMap::new();
        Arc::new(Self { host, kind: A::KIND, table: A::TABLE, mailboxes, spawn: Box::new(spawn) })
    }

    pub fn key(&self, id: i64) -> Key {
        Key { table: self.table, id }
    }

    /// Only a closed mailbox is removed, so an actor that has come back since is never touched.
    pub fn forget(&self, id: i64) {
        self.mailboxes.remove_if(&id, |_, mailbox| mailbox.is_closed());
    }

    pub async fn stop(&self) {
        let mailboxes: Vec<_> = self.mailboxes.iter().map(|entry| entry.value().clone()).collect();
        futures::future::join_all(mailboxes.iter().map(|mailbox| mailbox.send(Mail::Stop))).await;
    }

    /// Every node sweeps. One that wakes another's actor has its claim refused, and nothing more.
    pub fn sweep_deadlines(self: &Arc<Self>) {
        self.host.tasks.every(DEADLINE_SWEEP, Arc::clone(self), |registry| async move {
            let due = "wake_ms <= $1 ORDER BY wake_ms LIMIT $2";
            let (now, most) = (time::wall(), DEADLINES_A_SWEEP);
            let select = match registry.table {
                Table::Rooms => sql!(format!("SELECT id FROM rooms WHERE {due}"), now, most),
                Table::Actors => {
                    let text = format!("SELECT id FROM actors WHERE kind = $3 AND {due}");
                    sql!(text, now, most, registry.kind)
                }
            };
            for id in registry.host.db.all(select).await? {
                let _ = registry.mailbox(id).try_send(Mail::Wake);
            }
            Ok(())
        });
    }

    pub async fn join(
        self: &Arc<Self>,
        id: i64,
        visitor: &Value,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        let join = |reply| Mail::Join(Box::new((visitor.clone(), outbox.clone())), reply);
        self.ask(id, join).await.map(|(member, mailbox)| Membership { member, mailbox })
    }

    pub async fn request(self: &Arc<Self>, id: i64, request: &Value) -> Result<Value, ErrorCode> {
        Ok(self.ask(id, |reply| Mail::Request(Box::new(request.clone()), reply)).await?.0)
    }

    async fn ask<T>(
        self: &Arc<Self>,
        id: i64,
        mail: impl Fn(Sender<T>) -> Mail,
    ) -> Result<(T, Mailbox), ErrorCode> {
        /// An actor that was leaving memory is asked again. One that dies each time is given up on.
        const TRIES: usize = 3;
        for _ in 0..TRIES {
            if self.host.tasks.stopping.is_cancelled() {
                break;
            }
            let (reply, answer) = oneshot::channel();
            let mailbox = self.mailbox(id);
            if mailbox.send(mail(reply)).await.is_ok()
                && let Ok(answer) = answer.await
            {
                return Ok((answer?, mailbox));
            }
        }
        Err(ErrorCode::Unavailable)
    }

    fn mailbox(self: &Arc<Self>, id: i64) -> Mailbox {
        self.forget(id);
        let entry = self.mailboxes.entry(id).or_insert_with(|| {
            let (mailbox, mail) = mpsc::channel(MAILBOX);
            (self.spawn)(Arc::clone(self), id, mail);
            mailbox
        });
        entry.value().clone()
    }

    /// Keeps trying while the actor changes hands, so that a client waits for a dead node's lease to
    /// end and does not back off beyond it.
    async fn at_owner<T, F: Future<Output = Result<T, ErrorCode>>>(
        &self,
        id: i64,
        ask: impl Fn(Option<Arc<dyn Peer>>) -> F,
    ) -> Result<T, ErrorCode> {
        let ownership = &self.host.ownership;
        let Some(lease) = ownership.lease() else { return ask(None).await };
        let tries = async {
            let mut pause = FIRST_RETRY;
            loop {
                match ask(ownership.owner(self.key(id)).await?).await {
                    Err(ErrorCode::Unavailable) => sleep(pause).await,
                    answer => return answer,
                }
                pause = LONGEST_RETRY.min(pause * 2);
            }
        };
        let answer = timeout(2 * lease, self.host.tasks.stopping.run_until_cancelled(tries)).await;
        answer.ok().flatten().unwrap_or(Err(ErrorCode::Unavailable))
    }
}

/// Reaches the actors of one kind, on whichever node they are, and loads them if need be.
pub struct Actors<A>(pub(super) Arc<Registry>, PhantomData<fn(A)>);

impl<A: Actor> Actors<A> {
    pub(super) fn new(registry: Arc<Registry>) -> Self {
        Self(registry, PhantomData)
    }

    /// How many are in this node's memory.
    pub fn loaded(&self) -> usize {
        self.0.mailboxes.len()
    }

    /// Brings one into this node's memory, unless another node has it.
    pub fn load(&self, id: i64) {
        self.0.mailbox(id);
    }

    pub async fn join(
        &self,
        id: i64,
        visitor: &A::Visitor,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        let visitor = &json!(visitor);
        let join = |owner: Option<Arc<dyn Peer>>| async move {
            match owner {
                Some(peer) => peer.join(A::KIND, id, visitor.clone(), outbox).await,
                None => self.0.join(id, visitor, outbox).await,
            }
        };
        self.0.at_owner(id, join).await
    }

    pub async fn request(&self, id: i64, request: &A::Request) -> Result<A::Answer, ErrorCode> {
        let request = &json!(request);
        let ask = |owner: Option<Arc<dyn Peer>>| async move {
            match owner {
                Some(peer) => peer.request(A::KIND, id, request.clone()).await,
                None => self.0.request(id, request).await,
            }
        };
        from_json(self.0.at_owner(id, ask).await?)
    }

    /// For news that the store has already, and that only an actor in this node's memory can lack.
    pub async fn tell_if_loaded(&self, id: i64, news: &A::Request) -> Result<(), ErrorCode> {
        let Some(mailbox) = self.0.mailboxes.get(&id).map(|mailbox| mailbox.clone()) else {
            return Ok(());
        };
        let (reply, answer) = oneshot::channel();
        let _ = mailbox.send(Mail::Request(Box::new(json!(news)), reply)).await;
        // No answer means that it has left memory.
        answer.await.map_or(Ok(()), |answer| answer.map(drop))
    }
}
