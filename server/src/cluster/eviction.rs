//! Ends the lease of a node that is dead or frozen, so that its rooms need not wait for it to expire.
//!
//! It takes two signs together: the node has missed heartbeats while the database took ours, and
//! it does not answer when we dial it. A fault of the database gives only the first, and a fault of
//! the network between two nodes only the second. A mistake costs a reconnection, and never a move.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use tokio_util::task::AbortOnDropHandle;

use super::{
    Cluster,
    outbound::{Presence, probe},
};
use crate::store::postgres::{NodeId, Sighting};

/// A node is dialled once it has missed this many heartbeats, of which there are four a second.
const SUSPECTED: u32 = 2;
/// It is dead if its address refuses us, and it misses this many more.
const AFTER_REFUSAL: u32 = 1;
/// It is frozen, or its machine is down, if it gives no answer while it misses this many more.
const AFTER_SILENCE: u32 = 7;

struct Suspect {
    /// The heartbeats that it had missed when it was dialled.
    missed_before: u32,
    presence: Arc<OnceLock<Presence>>,
    _probe: AbortOnDropHandle<()>,
}

impl Cluster {
    /// Looks at the other nodes after each of this node's heartbeats.
    pub(super) async fn watch_others(self: Arc<Self>) {
        let mut heartbeats = self.store.lease.others();
        let (mut known, mut suspects) = (Vec::new(), HashMap::new());
        while heartbeats.changed().await.is_ok() {
            let others = heartbeats.borrow_and_update().clone();
            let live: Vec<_> = others.iter().map(|seen| seen.node.id).collect();
            known.into_iter().filter(|id| !live.contains(id)).for_each(|id| self.forget(id));
            known = live;

            let mut earlier = std::mem::take(&mut suspects);
            for seen in others.iter().filter(|seen| seen.missed >= SUSPECTED) {
                let suspect = earlier.remove(&seen.node.id).unwrap_or_else(|| self.suspect(seen));
                let missed = seen.missed.saturating_sub(suspect.missed_before);
                match suspect.presence.get() {
                    // If it misses the next heartbeat too, it is dialled again.
                    Some(Presence::Alive) => continue,
                    Some(Presence::Gone) if missed >= AFTER_REFUSAL => {
                        self.evict(seen, "gone").await;
                    }
                    None if missed >= AFTER_SILENCE => self.evict(seen, "silent").await,
                    _ => {}
                }
                suspects.insert(seen.node.id, suspect);
            }
        }
    }

    fn suspect(&self, seen: &Sighting) -> Suspect {
        let presence = Arc::new(OnceLock::new());
        let (address, proof) = (seen.node.address.clone(), self.proof_for(seen.node.id));
        let found = Arc::clone(&presence);
        let probe = tokio::spawn(async move {
            let _ = found.set(probe(&address, &proof).await);
        });
        Suspect { missed_before: seen.missed, presence, _probe: AbortOnDropHandle::new(probe) }
    }

    async fn evict(&self, seen: &Sighting, why: &'static str) {
        let node = &seen.node.address;
        match self.store.evict(seen).await {
            Ok(true) => {
                tracing::warn!(node, why, "evicted another node; its rooms are free");
                metrics::counter!("cuatro_evictions_total", "why" => why).increment(1);
                self.forget(seen.node.id);
            }
            Ok(false) => {}
            Err(error) => tracing::warn!(node, %error, "cannot evict another node"),
        }
    }

    /// Sends away the visitors of a node whose lease has ended, and wakes those who wait for its actors.
    fn forget(&self, node: NodeId) {
        if let Some((_, link)) = self.links.remove(&node) {
            link.close();
        }
        self.departures.send_replace(());
    }
}
