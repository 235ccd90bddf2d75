//! Several nodes on one database. Each actor is in the memory of one of them, its owner, and the
//! others pass their visitors on to it, one hop, over a link that each pair keeps.
//!
//! Who owns what is decided in `store::postgres`. Nothing here is needed for safety: a node that
//! is wrong about owning an actor has its writes refused.

mod advertised;
mod eviction;
mod inbound;
mod messages;
mod outbound;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use tokio::sync::watch;

use self::outbound::Link;
pub use self::{advertised::Advertised, inbound::routes};
use crate::{
    actor::{Host, Ownership, Peer},
    base::{ids::digest, tasks::Tasks},
    store::{
        Key, StoreResult, Table,
        postgres::{Claim, Node, NodeId, Postgres},
    },
};

pub struct Cluster {
    pub store: Arc<Postgres>,
    tasks: Tasks,
    secret: Vec<u8>,
    links: DashMap<NodeId, Link>,
    departures: watch::Sender<()>,
}

impl Cluster {
    /// `address` is where the other nodes reach this one.
    pub async fn join(
        url: &str,
        address: String,
        lease: Duration,
        tasks: Tasks,
    ) -> StoreResult<Self> {
        let store = Postgres::open(url, address.clone(), lease).await?;
        tracing::info!(%address, "joined the cluster");
        Ok(Self {
            secret: store.secret().await?,
            store: Arc::new(store),
            tasks,
            links: DashMap::new(),
            departures: watch::Sender::new(()),
        })
    }

    /// Stops this node's actors whenever it loses its lease, and ends the leases of dead nodes.
    pub fn watch_lease(self: &Arc<Self>, host: Arc<Host>) {
        self.tasks.spawn(Arc::clone(self).watch_others());
        let lease = Arc::clone(&self.store.lease);
        self.tasks.spawn(async move {
            let mut node = lease.node();
            loop {
                let had_one = node.is_some();
                node = lease.changed_from(node).await;
                if had_one {
                    host.stop_actors().await;
                }
            }
        });
    }

    /// Frees this node's actors without waiting for them: a save under way is fenced like any other.
    pub async fn leave(&self) {
        self.store.lease.give_up().await;
    }

    /// Proves to `node` that we know the cluster's secret, without sending it. It is valid only for
    /// that node's current lease.
    fn proof_for(&self, node: NodeId) -> String {
        hex::encode(digest("link", &[&self.secret, &node.0.to_le_bytes()]))
    }

    /// None for this node itself.
    fn peer(&self, node: Node) -> Option<Arc<dyn Peer>> {
        if Some(node.id) == self.store.lease.node() {
            return None;
        }
        self.links.retain(|_, link| link.is_open());
        let link = self.links.entry(node.id).or_insert_with(|| {
            let proof = self.proof_for(node.id);
            Link::open(&self.tasks, node, proof, self.store.lease.length)
        });
        Some(Arc::new(link.clone()))
    }
}

#[async_trait]
impl Ownership for Cluster {
    async fn claim(&self, key: Key) -> Result<Option<String>, ErrorCode> {
        match self.store.claim(key).await? {
            Claim::Granted(snapshot) => Ok(Some(snapshot)),
            Claim::Missing => Ok(None),
            Claim::Refused => Err(ErrorCode::Unavailable),
        }
    }

    fn holds(&self, key: Key) -> bool {
        self.store.holds(key)
    }

    fn release(&self, key: Key) {
        if let Some(release) = self.store.release(key) {
            self.tasks.spawn(release);
        }
    }

    async fn owner(&self, key: Key) -> Result<Option<Arc<dyn Peer>>, ErrorCode> {
        if self.store.holds(key) {
            return Ok(None);
        }
        Ok(self.store.owner(key).await?.and_then(|node| self.peer(node)))
    }

    async fn peers(&self) -> Result<Vec<Arc<dyn Peer>>, ErrorCode> {
        Ok(self.store.live_nodes().await?.into_iter().filter_map(|node| self.peer(node)).collect())
    }

    fn lease(&self) -> Option<Duration> {
        Some(self.store.lease.length)
    }

    fn departures(&self) -> watch::Receiver<()> {
        self.departures.subscribe()
    }

    async fn ticking(&self, table: Table) -> Result<Vec<i64>, ErrorCode> {
        Ok(self.store.ticking(table).await?)
    }
}
