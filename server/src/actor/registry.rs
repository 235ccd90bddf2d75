//! The mailboxes of this node's actors of one kind.
//!
//! A mailbox enters the map first and its task loads afterwards, so two callers never make two
//! tasks, and nobody holds the map across an await.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::{
    behaviour::Actor,
    mail::{Mail, Mailbox, Membership, Sender},
    run::Runner,
    snapshot::State,
};
use crate::{
    base::time::{self, Millis},
    net::socket::Outbox,
    store::{Sql, Table, sql},
};

/// A full mailbox makes its senders wait, and with them their sockets.
const MAILBOX: usize = 32;

const DEADLINE_SWEEP: Duration = Duration::from_secs(1);
/// After a long outage, the rest wait for the next sweep.
const DEADLINES_A_SWEEP: u32 = 1000;

type Spawn = dyn Fn(Arc<Registry>, i64, mpsc::Receiver<Mail>) + Send + Sync;

pub(super) struct Registry {
    pub runner: Runner,
    kind: &'static str,
    table: Table,
    pub mailboxes: DashMap<i64, Mailbox>,
    spawn: Box<Spawn>,
}

impl Registry {
    pub fn new<A: Actor>(runner: Runner, context: Arc<A::Context>) -> Arc<Self> {
        let spawn = Box::new(move |registry: Arc<Self>, id, mail| {
            let runner = registry.runner.clone();
            runner.spawn::<A>(Arc::clone(&context), id, mail, move || registry.forget(id));
        });
        let (table, mailboxes) = (A::State::TABLE, DashMap::new());
        Arc::new(Self { runner, kind: A::KIND, table, mailboxes, spawn })
    }

    /// Only a closed mailbox is removed, so an actor that has come back since is never touched.
    fn forget(&self, id: i64) {
        self.mailboxes.remove_if(&id, |_, mailbox| mailbox.is_closed());
    }

    pub async fn stop(&self) {
        let mailboxes: Vec<_> = self.mailboxes.iter().map(|entry| entry.value().clone()).collect();
        futures::future::join_all(mailboxes.iter().map(|mailbox| mailbox.send(Mail::Stop))).await;
    }

    /// Every node sweeps. One that wakes another's actor has its claim refused, and nothing more.
    pub fn sweep_deadlines(self: &Arc<Self>) {
        self.runner.tasks.every(DEADLINE_SWEEP, Arc::clone(self), |registry| async move {
            let due = registry.select_due(time::wall());
            for id in registry.runner.storage.db.all(due).await? {
                let _ = registry.mailbox(id).try_send(Mail::Wake);
            }
            Ok(())
        });
    }

    fn select_due(&self, now: Millis) -> Sql {
        let due = "wake_ms <= $1 ORDER BY wake_ms LIMIT $2";
        if self.table == Table::Actors {
            // All kinds that have no table of their own share this one.
            let text = format!("SELECT id FROM actors WHERE kind = $3 AND {due}");
            sql!(text, now, DEADLINES_A_SWEEP, self.kind)
        } else {
            sql!(
                format!("SELECT id FROM {} WHERE {due}", self.table.name()),
                now,
                DEADLINES_A_SWEEP
            )
        }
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
            if self.runner.tasks.stopping.is_cancelled() {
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

    pub fn mailbox(self: &Arc<Self>, id: i64) -> Mailbox {
        self.forget(id);
        let entry = self.mailboxes.entry(id).or_insert_with(|| {
            let (mailbox, mail) = mpsc::channel(MAILBOX);
            (self.spawn)(Arc::clone(self), id, mail);
            mailbox
        });
        entry.value().clone()
    }
}
