//! This node's right to own rooms: a row that it keeps renewing, over a connection of its own.
//!
//! The row expires by the database's clock. The node gives the lease up a little sooner, by its
//! own, and then takes a new one under a new id. So an id that was once seen dead stays dead.
//! Each renewal is a heartbeat, which also reads the other nodes' rows.

use std::{sync::Arc, time::Duration};

use rand::Rng;
use tokio::{
    sync::watch,
    time::{Instant, sleep, sleep_until, timeout_at},
};
use tokio_util::sync::CancellationToken;

use super::{Sighting, pool::Pool};
use crate::{
    base::time::millis,
    store::{FORMAT, StoreError, StoreResult},
};

/// Far more than a lease needs, so that the other nodes soon notice when they stop.
const RENEWALS_PER_LEASE: u32 = 20;
/// A renewal is given up after this part of a lease, which leaves time to try another connection.
const RENEWAL_TIMEOUT: f64 = 0.4;
/// The part of a lease that its node uses. The rest allows for clocks that run at different rates.
const USABLE_PART: f64 = 0.9;
const AFTER_FAILURE: Duration = Duration::from_millis(250);

/// Names one lease of one node. It is random, and never 0: in a room's row, 0 means no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

#[derive(Clone, Copy)]
struct Term {
    node: NodeId,
    until: Instant,
}

pub struct Lease {
    db: Pool,
    address: String,
    pub length: Duration,
    term: watch::Sender<Option<Term>>,
    others: watch::Sender<Vec<Sighting>>,
    ended: CancellationToken,
}

impl Lease {
    pub async fn take(db: Pool, address: String, length: Duration) -> StoreResult<Arc<Self>> {
        let (term, others, ended) = Default::default();
        let lease = Arc::new(Self { db, address, length, term, others, ended });
        let first = lease.register(None).await?;
        let kept = Arc::clone(&lease);
        tokio::spawn(async move { kept.ended.run_until_cancelled(kept.keep(first)).await });
        Ok(lease)
    }

    /// This node's id, while it has a lease. It checks the clock itself, so a node that wakes from a
    /// freeze sees that the lease is over before the renewing task has run.
    pub fn node(&self) -> Option<NodeId> {
        self.term.borrow().filter(|term| Instant::now() < term.until).map(|term| term.node)
    }

    pub fn held(&self) -> StoreResult<NodeId> {
        self.node().ok_or(StoreError::NoLease)
    }

    /// Waits until `node` is no longer this node's id, and gives the next one if it has it yet.
    pub async fn changed_from(&self, node: Option<NodeId>) -> Option<NodeId> {
        let id = |term: &Option<Term>| term.map(|term| term.node);
        id(&*self.term.subscribe().wait_for(|term| id(term) != node).await.ok()?)
    }

    /// The other live nodes. It changes at each heartbeat.
    pub fn others(&self) -> watch::Receiver<Vec<Sighting>> {
        self.others.subscribe()
    }

    /// Frees all this node's rooms at once. Each still takes saves until another node claims it.
    pub async fn give_up(&self) {
        let node = self.node().filter(|_| !self.ended.is_cancelled());
        self.ended.cancel();
        if let Some(node) = node
            && let Err(error) = self.db.run("DELETE FROM nodes WHERE id = $1", &[&node.0]).await
        {
            tracing::warn!(%error, "cannot hand the rooms over; they are free once the lease ends");
        }
    }

    async fn keep(&self, mut term: Term) {
        loop {
            let why = self.renew_while_possible(term).await;
            self.term.send_replace(None);
            tracing::warn!(%why, "this node has lost its lease, and closes its rooms");
            metrics::counter!("cuatro_leases_lost_total").increment(1);
            term = loop {
                match self.register(Some(term.node)).await {
                    Ok(term) => break term,
                    Err(_) => sleep(AFTER_FAILURE).await,
                }
            };
            tracing::info!("this node has a new lease");
        }
    }

    /// Takes a new lease. Also deletes expired ones, and this node's `last`, which the database may
    /// still count as live for a moment.
    async fn register(&self, last: Option<NodeId>) -> StoreResult<Term> {
        let node = NodeId(rand::rng().random_range(1..i64::MAX));
        let sql = "WITH dead AS (SELECT id FROM nodes WHERE expires < now() OR id = $4
                                 FOR UPDATE SKIP LOCKED),
                       cleared AS (DELETE FROM nodes WHERE id IN (SELECT id FROM dead))
                   INSERT INTO nodes (id, address, expires, format)
                   VALUES ($1, $2, now() + $3 * interval '1 ms', $5)";
        let term = self.term_from_now(node);
        let last = last.map(|last| last.0);
        let (length, format) = (self.length_ms(), i64::from(FORMAT));
        self.db.run(sql, &[&node.0, &self.address, &length, &last, &format]).await?;
        self.term.send_replace(Some(term));
        Ok(term)
    }

    async fn renew_while_possible(&self, mut term: Term) -> StoreError {
        let late = || StoreError::Other("it was not renewed in time".into());
        let (beat, mut why) = (self.length / RENEWALS_PER_LEASE, late());
        let mut due = Instant::now() + beat;
        let mut earlier = Vec::new();
        loop {
            sleep_until(due.min(term.until)).await;
            if self.node().is_none() {
                return why;
            }
            let next = self.term_from_now(term.node);
            due = Instant::now() + beat;
            match timeout_at(term.until, self.renew(term.node)).await {
                // A renewal that is confirmed too late may have come after a takeover.
                Ok(Ok(Some(mut others))) if self.node().is_some() => {
                    (term, why) = (next, late());
                    self.term.send_replace(Some(term));
                    let prompt = Instant::now() < due;
                    others.iter_mut().for_each(|seen| seen.count_from(&earlier, prompt));
                    earlier.clone_from(&others);
                    self.others.send_replace(others);
                }
                Ok(Ok(None)) => {
                    return StoreError::Other("it has expired, or another node ended it".into());
                }
                Ok(Err(error)) => {
                    (why, due) = (error, Instant::now() + AFTER_FAILURE);
                    earlier.clear();
                }
                _ => return late(),
            }
        }
    }

    /// Gives the other live nodes, or None if the lease is over.
    async fn renew(&self, node: NodeId) -> StoreResult<Option<Vec<Sighting>>> {
        let sql = "WITH renewed AS (UPDATE nodes SET expires = now() + $2 * interval '1 ms'
                                    WHERE id = $1 AND expires > now() RETURNING id)
                   SELECT id, address, expires FROM nodes
                   WHERE expires > now() AND EXISTS (SELECT FROM renewed)";
        let db = self.db.with_timeout(self.length.mul_f64(RENEWAL_TIMEOUT));
        let rows = db.all(sql, &[&node.0, &self.length_ms()]).await?;
        let mut live = rows.iter().map(Sighting::read).collect::<StoreResult<Vec<_>>>()?;
        live.retain(|seen| seen.node.id != node);
        Ok((!rows.is_empty()).then_some(live))
    }

    /// Counted from before the statement is sent, so that it ends before the database's does.
    fn term_from_now(&self, node: NodeId) -> Term {
        Term { node, until: Instant::now() + self.length.mul_f64(USABLE_PART) }
    }

    pub fn length_ms(&self) -> i64 {
        millis(self.length) as i64
    }
}
