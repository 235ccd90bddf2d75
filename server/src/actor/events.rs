//! Events: stored in the same write as their cause, and handed to every consumer at least once, in
//! no fixed order. A row is deleted when all its consumers have succeeded. A cursor would not do,
//! since on PostgreSQL it skips rows that commit late.

use std::{collections::HashSet, panic::AssertUnwindSafe, sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use futures::{FutureExt, future::BoxFuture};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{sync::Notify, task::JoinSet, time::sleep};

use crate::{
    base::{
        hooks::Hooks,
        time::{self, Millis, millis},
    },
    store::{Db, Sql, StoreError, StoreResult, sql},
};

/// Finds the events of a dead node, and those that are due again after a failure.
const POLL: Duration = Duration::from_secs(1);
/// The least time between two reads of the table, so that on a busy server one read finds many events.
const GAP: Duration = Duration::from_millis(25);
const MAX_RUNNING: usize = 512;
/// How long the dispatcher leaves an event to the caller of [`Events::publish`].
const PUBLISHER_FIRST: Millis = 5000;
/// The wait after a failure doubles from here, this many times at most.
const FIRST_RETRY: Millis = 500;
const DOUBLINGS: u32 = 7;

const INSERT: &str = "INSERT INTO events (id, kind, payload, due_ms) VALUES ($1, $2, $3, $4)";

/// Its JSON is stored: give a new field a default, and rename nothing.
pub trait Event: Serialize + DeserializeOwned {
    const KIND: &'static str;
}

/// The statement that stores an event. Once it is written, [`Events::notify`] spares it the wait
/// for the next poll.
pub fn record<E: Event>(event: &E) -> Sql {
    Pending::of(event).insert(0)
}

/// Whether [`record`] made this statement.
pub(super) fn is_record(statement: &Sql) -> bool {
    statement.text() == INSERT
}

/// One handing of an event to a consumer.
pub struct Delivery {
    event: i64,
    consumer: &'static str,
}

impl Delivery {
    /// Put this first in a [`Db::write_all`], and that write happens once for this event.
    pub fn once(&self) -> Sql {
        applied(self.event, self.consumer).required()
    }
}

fn applied(event: i64, consumer: &str) -> Sql {
    let text =
        "INSERT INTO events_applied SELECT id, $2 FROM events WHERE id = $1 ON CONFLICT DO NOTHING";
    sql!(text, event, consumer)
}

type Consume = dyn Fn(&str, i64) -> BoxFuture<'static, Result<(), ErrorCode>> + Send + Sync;

struct Consumer {
    kind: &'static str,
    name: &'static str,
    consume: Box<Consume>,
}

/// An event's row, which stays until every consumer has succeeded.
struct Pending {
    id: i64,
    kind: String,
    payload: String,
    failures: u32,
}

impl Pending {
    fn of<E: Event>(event: &E) -> Self {
        let payload = serde_json::to_string(event).expect("events are plain data");
        Self { id: rand::random(), kind: E::KIND.to_owned(), payload, failures: 0 }
    }

    fn insert(&self, due_ms: Millis) -> Sql {
        sql!(INSERT, self.id, &self.kind, &self.payload, due_ms)
    }
}

pub struct Events {
    db: Db,
    /// How long other nodes leave an event to the one that took it. None with no other nodes.
    lease: Option<Duration>,
    consumers: Hooks<Consumer>,
    written: Notify,
}

impl Events {
    pub(super) fn new(db: Db, lease: Option<Duration>) -> Self {
        Self { db, lease, consumers: Hooks::default(), written: Notify::new() }
    }

    /// `consume` runs on one node, but may run again, even at the same time on another. So it must
    /// be idempotent, by a key of its own or by [`Delivery::once`]. After an error it is retried.
    pub fn subscribe<E: Event, F>(
        &self,
        name: &'static str,
        consume: impl Fn(E, Delivery) -> F + Send + Sync + 'static,
    ) where
        F: Future<Output = Result<(), ErrorCode>> + Send + 'static,
    {
        let consume = move |payload: &str, event| -> BoxFuture<'static, _> {
            let delivery = Delivery { event, consumer: name };
            let work = serde_json::from_str(payload).map(|event| consume(event, delivery));
            Box::pin(async move { work.map_err(StoreError::damaged)?.await })
        };
        self.consumers.add(Arc::new(Consumer { kind: E::KIND, name, consume: Box::new(consume) }));
    }

    pub fn notify(&self) {
        self.written.notify_one();
    }

    /// Stores `statements` with the event, as [`Db::write_all`] does, and runs its consumers before
    /// returning. If one of them fails, it is retried in the background.
    pub async fn publish(&self, mut statements: Vec<Sql>, event: &impl Event) -> StoreResult<bool> {
        let event = Pending::of(event);
        statements.push(event.insert(time::wall() + PUBLISHER_FIRST));
        let stored = self.db.write_all(statements).await?;
        if stored && self.deliver(&event).await {
            let _ = self.delete(&[event.id]).await;
        }
        Ok(stored)
    }

    /// Each event gets a task, so that a slow one holds up no other.
    pub(super) async fn dispatch(self: Arc<Self>) {
        let (mut tasks, mut running) = (JoinSet::new(), HashSet::new());
        let mut ended: Vec<(i64, bool)> = Vec::new();
        loop {
            ended.extend(std::iter::from_fn(|| tasks.try_join_next()).flatten());
            let done: Vec<_> = ended.iter().filter(|(_, done)| *done).map(|(id, _)| *id).collect();
            let round = async {
                self.delete(&done).await?;
                for (id, _) in ended.drain(..) {
                    running.remove(&id);
                }
                self.take_due(&running).await
            };
            for event in round.await.map_err(ErrorCode::from).unwrap_or_default() {
                let events = Arc::clone(&self);
                running.insert(event.id);
                tasks.spawn(async move { (event.id, events.deliver(&event).await) });
            }
            sleep(GAP).await;
            tokio::select! {
                () = self.written.notified() => {}
                Some(Ok(outcome)) = tasks.join_next() => ended.push(outcome),
                () = sleep(POLL) => {}
            }
        }
    }

    async fn take_due(&self, running: &HashSet<i64>) -> StoreResult<Vec<Pending>> {
        let text = "SELECT id, kind, payload, failures FROM events WHERE due_ms <= $1 LIMIT $2";
        let now = time::wall();
        let rows = self.db.all(sql!(text, now, MAX_RUNNING as u32)).await?;
        let mut due: Vec<_> = (rows.into_iter())
            .map(|(id, kind, payload, failures)| Pending { id, kind, payload, failures })
            .filter(|event| !running.contains(&event.id))
            .take(MAX_RUNNING - running.len())
            .collect();
        if let Some(lease) = self.lease.filter(|_| !due.is_empty()) {
            let text =
                "UPDATE events SET due_ms = $2 WHERE due_ms <= $1 AND id IN ($list) RETURNING id";
            let take =
                sql!(text, now, now + millis(lease)).with_list(due.iter().map(|event| event.id));
            let taken: Vec<i64> = self.db.write_returning(take).await?;
            due.retain(|event| taken.contains(&event.id));
        }
        Ok(due)
    }

    /// Runs the consumers in the order of their subscribing. Gives whether all have succeeded.
    async fn deliver(&self, event: &Pending) -> bool {
        let mut done = Vec::new();
        if event.failures > 0 {
            let text = "SELECT consumer FROM events_applied WHERE event = $1";
            done = self.db.all::<String>(sql!(text, event.id)).await.unwrap_or_default();
        }
        let (mut all_done, mut statements) = (true, Vec::new());
        for consumer in self.consumers.all().into_iter().filter(|it| it.kind == event.kind) {
            // The bare name is `Delivery::once`'s mark, which says only that one write was made.
            let mark = format!("{} done", consumer.name);
            if done.contains(&mark) {
                continue;
            }
            let work = async { (consumer.consume)(&event.payload, event.id).await };
            let outcome = AssertUnwindSafe(work).catch_unwind().await;
            if let Err(code) = outcome.unwrap_or(Err(ErrorCode::Unknown)) {
                let (kind, id, consumer) = (consumer.kind, event.id, consumer.name);
                tracing::warn!(kind, id, consumer, %code, "an event will be tried again");
                all_done = false;
            } else {
                statements.push(applied(event.id, &mark));
            }
        }
        if !all_done {
            let due_ms = time::wall() + (FIRST_RETRY << event.failures.min(DOUBLINGS));
            let text = "UPDATE events SET due_ms = $2, failures = failures + 1 WHERE id = $1";
            statements.push(sql!(text, event.id, due_ms));
            if self.db.write_all(statements).await.is_err() {
                // It is still due, and must not be retried in a tight loop.
                sleep(POLL).await;
            }
        }
        all_done
    }

    async fn delete(&self, ids: &[i64]) -> StoreResult<()> {
        if ids.is_empty() {
            return Ok(());
        }
        self.db.write(sql!("DELETE FROM events WHERE id IN ($list)").with_list(ids.to_vec())).await
    }
}
