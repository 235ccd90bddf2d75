//! Who owns which room. A claim raises the epoch in the room's own row, and a save names the epoch
//! that it was made under, so of a claim and a late save exactly one comes first.

use super::{NodeId, Postgres, pool::json};
use crate::{
    ids::RoomId,
    room::Room,
    store::{StoreError, Stored},
};

/// This node's claim on one room.
#[derive(Clone, Copy)]
pub struct Deed {
    node: NodeId,
    epoch: i64,
}

/// A live node.
#[derive(Clone, Debug)]
pub struct Owner {
    pub node: NodeId,
    /// `HOST:PORT`.
    pub address: String,
}

pub enum Claim {
    Granted(Box<Room>),
    /// Another node has it.
    Refused,
    NoSuchRoom,
}

impl Postgres {
    pub async fn owner(&self, id: RoomId) -> Stored<Option<Owner>> {
        let sql = "SELECT owner, address FROM rooms JOIN live_nodes ON live_nodes.id = owner
                   WHERE rooms.id = $1";
        let Some(row) = self.db.one(sql, &[&id.0]).await? else { return Ok(None) };
        Ok(Some(Owner { node: NodeId(row.try_get(0)?), address: row.try_get(1)? }))
    }

    /// Takes a room that no other live node owns. Claiming one's own room again settles a save
    /// whose outcome is unknown: it is in what comes back, or can no longer happen.
    pub async fn claim(&self, id: RoomId) -> Stored<Claim> {
        let sql = "WITH taken AS (
                       UPDATE rooms SET owner = $2, epoch = epoch + 1
                       WHERE id = $1 AND $2 IN (SELECT id FROM live_nodes)
                           AND (owner = $2 OR owner NOT IN (SELECT id FROM live_nodes))
                       RETURNING epoch, snapshot)
                   SELECT taken.epoch, taken.snapshot FROM rooms LEFT JOIN taken ON true WHERE id = $1";
        let Some(node) = self.lease.node() else { return Ok(Claim::Refused) };
        let Some(row) = self.db.one(sql, &[&id.0, &node.0]).await? else {
            return Ok(Claim::NoSuchRoom);
        };
        match row.try_get(0)? {
            Some(epoch) if self.lease.node() == Some(node) => {
                self.deeds.insert(id, Deed { node, epoch });
                Ok(Claim::Granted(json(&row, 1)?))
            }
            _ => {
                self.deeds.remove(&id);
                Ok(Claim::Refused)
            }
        }
    }

    /// As far as this node knows.
    pub fn holds(&self, id: RoomId) -> bool {
        self.deeds.get(&id).is_some_and(|deed| self.lease.node() == Some(deed.node))
    }

    /// Lets the next visitor's node have the room. If this fails, they are sent here instead.
    pub fn release(&self, id: RoomId) -> Option<impl Future<Output = ()> + use<>> {
        let (_, deed) = self.deeds.remove(&id)?;
        let db = self.db.clone();
        let sql = "UPDATE rooms SET owner = 0 WHERE id = $1 AND epoch = $2";
        (self.lease.node() == Some(deed.node))
            .then_some(async move { drop(db.run(sql, &[&id.0, &deed.epoch]).await) })
    }

    /// What a write to the room must name. One that nobody has ever claimed is at 0.
    pub(super) fn epoch(&self, id: RoomId) -> Stored<i64> {
        match self.deeds.get(&id).as_deref() {
            None => Ok(0),
            Some(deed) if self.lease.node() == Some(deed.node) => Ok(deed.epoch),
            // The fence might still let it through, but with a clock that ran through the gap.
            Some(_) => Err(StoreError("the room's lease has ended".into())),
        }
    }

    /// After a write that the fence stopped.
    pub(super) fn fenced_out(&self, id: RoomId) -> StoreError {
        self.deeds.remove(&id);
        metrics::counter!("cuatro_fenced_writes_total").increment(1);
        StoreError("the room has changed hands".into())
    }
}
