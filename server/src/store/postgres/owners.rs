//! Which node owns which actor. A claim raises the epoch in the actor's own row, and a save names
//! the epoch that it was made under, so of a claim and a late save exactly one comes first.

use tokio_postgres::Row;

use super::{NodeId, Postgres};
use crate::store::{Key, StoreError, StoreResult, Table};

/// A dead node's running clocks are shared out among the sweeps of those that are left.
const ORPHANS_A_SWEEP: i64 = 1000;

/// This node's claim on one actor.
#[derive(Clone, Copy)]
pub struct FenceToken {
    node: NodeId,
    epoch: i64,
}

/// A live node.
#[derive(Clone, Debug)]
pub struct Node {
    pub id: NodeId,
    /// `HOST:PORT`.
    pub address: String,
}

pub enum Claim {
    /// With the actor's snapshot.
    Granted(String),
    /// Another node has it.
    Refused,
    Missing,
}

fn node(row: &Row) -> StoreResult<Node> {
    Ok(Node { id: NodeId(row.try_get(0)?), address: row.try_get(1)? })
}

impl Postgres {
    pub async fn live_nodes(&self) -> StoreResult<Vec<Node>> {
        let sql = "SELECT id, address FROM nodes WHERE expires > now()";
        self.db.all(sql, &[]).await?.iter().map(node).collect()
    }

    pub async fn owner(&self, key: Key) -> StoreResult<Option<Node>> {
        let table = key.table.name();
        let sql = format!(
            "SELECT id, address FROM nodes
             WHERE id = (SELECT owner FROM {table} WHERE id = $1) AND expires > now()"
        );
        self.db.one(&sql, &[&key.id]).await?.as_ref().map(node).transpose()
    }

    /// Takes an actor that no other live node owns. An owner claims again after a save whose outcome
    /// is unknown: either the returned snapshot has that save, or the new epoch stops it.
    pub async fn claim(&self, key: Key) -> StoreResult<Claim> {
        let table = key.table.name();
        let sql = format!(
            "WITH taken AS (
                 UPDATE {table} SET owner = $2, epoch = epoch + 1
                 WHERE id = $1 AND $2 IN (SELECT id FROM live_nodes)
                     AND (owner = $2 OR owner NOT IN (SELECT id FROM live_nodes))
                 RETURNING epoch, snapshot)
             SELECT taken.epoch, taken.snapshot FROM {table} LEFT JOIN taken ON true WHERE id = $1"
        );
        let Some(node) = self.lease.node() else { return Ok(Claim::Refused) };
        let Some(row) = self.db.one(&sql, &[&key.id, &node.0]).await? else {
            return Ok(Claim::Missing);
        };
        match row.try_get(0)? {
            Some(epoch) if self.lease.node() == Some(node) => {
                self.fences.insert(key, FenceToken { node, epoch });
                Ok(Claim::Granted(row.try_get(1)?))
            }
            _ => {
                self.fences.remove(&key);
                Ok(Claim::Refused)
            }
        }
    }

    /// Whether this node believes that it owns the actor. Only a save proves it.
    pub fn holds(&self, key: Key) -> bool {
        self.fences.get(&key).is_some_and(|fence| self.lease.node() == Some(fence.node))
    }

    /// Lets the next visitor's node have the actor. If this fails, they are sent here instead.
    pub fn release(&self, key: Key) -> Option<impl Future<Output = ()> + use<>> {
        let (_, fence) = self.fences.remove(&key)?;
        let db = self.db.clone();
        let sql = format!("UPDATE {} SET owner = 0 WHERE id = $1 AND epoch = $2", key.table.name());
        (self.lease.node() == Some(fence.node))
            .then_some(async move { drop(db.run(&sql, &[&key.id, &fence.epoch]).await) })
    }

    /// The actors with a running clock that are this node's or nobody's. The query hops from owner to
    /// owner, and reads none of the other nodes' rows.
    pub async fn ticking(&self, table: Table) -> StoreResult<Vec<i64>> {
        let table = table.name();
        let sql = format!(
            "WITH RECURSIVE owners (node) AS (
                       SELECT min(owner) FROM {table} WHERE ticking
                       UNION ALL
                       SELECT (SELECT min(owner) FROM {table} WHERE ticking AND owner > node)
                       FROM owners WHERE node IS NOT NULL)
                   (SELECT id FROM {table} WHERE ticking AND owner = ANY (ARRAY (
                       SELECT node FROM owners WHERE node NOT IN (SELECT id FROM live_nodes)))
                    LIMIT $2)
                   UNION ALL
                   SELECT id FROM {table} WHERE ticking AND owner = $1"
        );
        let Some(node) = self.lease.node() else { return Ok(Vec::new()) };
        let rows = self.db.all(&sql, &[&node.0, &ORPHANS_A_SWEEP]).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    /// The epoch that a write to the actor must name. It is 0 for an actor that was never claimed.
    pub(super) fn epoch(&self, key: Key) -> StoreResult<i64> {
        let node = self.lease.held()?;
        match self.fences.get(&key).as_deref() {
            None => Ok(0),
            Some(fence) if fence.node == node => Ok(fence.epoch),
            // The database might still take the write, but the game's clock ran while we had no lease.
            Some(_) => Err(StoreError::NoLease),
        }
    }

    /// After a write that the fence stopped.
    pub(super) fn fenced_out(&self, key: Key) -> StoreError {
        self.fences.remove(&key);
        metrics::counter!("cuatro_fenced_writes_total").increment(1);
        StoreError::FencedOut
    }
}
