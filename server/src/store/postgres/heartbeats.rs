//! What this node has seen of the other nodes' heartbeats, and ending the lease of a dead one.
//!
//! Missed heartbeats are counted against this node's own, and never by a clock. So a database that
//! stalls or restarts, or a pause of this node, makes no other node look dead.

use std::time::SystemTime;

use tokio_postgres::Row;

use super::{Node, NodeId, Postgres};
use crate::store::StoreResult;

/// A live node, as of this node's last heartbeat.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub node: Node,
    /// How many of this node's heartbeats have been stored since that node's last.
    pub missed: u32,
    expires: SystemTime,
}

impl Sighting {
    pub(super) fn read(row: &Row) -> StoreResult<Self> {
        let node = Node { id: NodeId(row.try_get(0)?), address: row.try_get(1)? };
        Ok(Self { node, missed: 0, expires: row.try_get(2)? })
    }

    /// A heartbeat of ours that was not `prompt` proves nothing: theirs may be held up too.
    pub(super) fn count_from(&mut self, earlier: &[Self], prompt: bool) {
        let unchanged = |it: &&Self| (it.node.id, it.expires) == (self.node.id, self.expires);
        if let Some(earlier) = earlier.iter().find(unchanged) {
            self.missed = earlier.missed + u32::from(prompt);
        }
    }
}

impl Postgres {
    /// Ends that node's lease, which frees its actors. Gives false if it has renewed the lease since
    /// it was `seen`, or is renewing it now.
    pub async fn evict(&self, seen: &Sighting) -> StoreResult<bool> {
        let sql = "DELETE FROM nodes WHERE id IN (
                       SELECT id FROM nodes WHERE id = $1 AND expires = $2 FOR UPDATE SKIP LOCKED)
                   RETURNING id";
        Ok(self.db.one(sql, &[&seen.node.id.0, &seen.expires]).await?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_prompt_heartbeats_since_a_nodes_last_one_count_against_it() {
        let mut earlier = Vec::new();
        let beats = [(1, true), (1, true), (1, false), (1, true), (2, true), (2, true)];
        let missed = beats.map(|(second, prompt)| {
            let node = Node { id: NodeId(7), address: String::new() };
            let expires = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            let mut seen = Sighting { node, missed: 0, expires };
            seen.count_from(&earlier, prompt);
            earlier = vec![seen];
            earlier[0].missed
        });
        assert_eq!(missed, [0, 1, 1, 2, 0, 1]);
    }
}
