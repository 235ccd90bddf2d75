//! Which node runs an actor. A server that is alone owns everything, and a cluster's nodes hold
//! leases. Features see no difference.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use cuatro_protocol::ErrorCode;
use serde_json::Value;
use tokio::sync::watch;

use super::mail::Membership;
use crate::{
    net::socket::Outbox,
    store::{Db, Key, Table, sql},
};

#[async_trait]
pub trait Ownership: Send + Sync {
    /// Makes this node the actor's owner, and reads its snapshot. None if there is no such actor,
    /// and `Unavailable` if another node has it.
    async fn claim(&self, key: Key) -> Result<Option<String>, ErrorCode>;

    /// Whether this node may still save an actor that it has claimed.
    fn holds(&self, key: Key) -> bool;

    fn release(&self, key: Key);

    /// The other node that owns the actor, if one does.
    async fn owner(&self, key: Key) -> Result<Option<Arc<dyn Peer>>, ErrorCode>;

    /// The other live nodes.
    async fn peers(&self) -> Result<Vec<Arc<dyn Peer>>, ErrorCode>;

    /// The longest that a dead node keeps what it owns. None where there are no other nodes.
    fn lease(&self) -> Option<Duration>;

    /// Changes when another node's lease has ended, and its actors are free.
    fn departures(&self) -> watch::Receiver<()>;

    /// The actors that must be in memory and that no other node has. `table` marks them `ticking`.
    async fn ticking(&self, table: Table) -> Result<Vec<i64>, ErrorCode>;
}

/// Another node.
#[async_trait]
pub trait Peer: Send + Sync {
    async fn join(
        &self,
        kind: &str,
        id: i64,
        visitor: Value,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode>;

    async fn request(&self, kind: &str, id: i64, request: Value) -> Result<Value, ErrorCode>;

    async fn broadcast(&self, topic: &str, message: Value) -> Result<Value, ErrorCode>;
}

/// The ownership of a server that is alone with its database.
pub struct Alone(pub Db);

#[async_trait]
impl Ownership for Alone {
    async fn claim(&self, key: Key) -> Result<Option<String>, ErrorCode> {
        let text = format!("SELECT snapshot FROM {} WHERE id = $1", key.table.name());
        Ok(self.0.one(sql!(text, key.id)).await?)
    }

    fn holds(&self, _: Key) -> bool {
        true
    }

    fn release(&self, _: Key) {}

    async fn owner(&self, _: Key) -> Result<Option<Arc<dyn Peer>>, ErrorCode> {
        Ok(None)
    }

    async fn peers(&self) -> Result<Vec<Arc<dyn Peer>>, ErrorCode> {
        Ok(Vec::new())
    }

    fn lease(&self) -> Option<Duration> {
        None
    }

    fn departures(&self) -> watch::Receiver<()> {
        watch::channel(()).1
    }

    async fn ticking(&self, table: Table) -> Result<Vec<i64>, ErrorCode> {
        Ok(self.0.all(sql!(format!("SELECT id FROM {} WHERE ticking", table.name()))).await?)
    }
}
