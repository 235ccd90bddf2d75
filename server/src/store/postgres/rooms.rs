//! Rooms: one row each, rewritten whole at every step.

use async_trait::async_trait;
use cuatro_protocol::Code;
use tokio_postgres::Row;

use super::{
    Postgres,
    pool::{code, json},
};
use crate::{
    ids::{PlayerId, RoomId},
    room::Room,
    store::{Listing, Rooms, Save, Slot, Stored, snapshot},
};

/// A dead node's clocks are shared out among the sweeps of those that are left.
const ORPHANS_A_SWEEP: i64 = 1000;

#[async_trait]
impl Rooms for Postgres {
    async fn create_room(&self, room: &Room, slot: Option<&Slot>) -> Stored<Option<Code>> {
        let sql = "INSERT INTO rooms (seq, slot, code, watch_code, person1, person2, open, ticking,
                                      expires_ms, snapshot)
                   SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10
                   WHERE NOT EXISTS (SELECT FROM rooms WHERE code = $4 OR watch_code = $3)
                   ON CONFLICT DO NOTHING RETURNING id";
        let (listing, snapshot) = (Listing::of(room), snapshot(room)?);
        let [one, two] = listing.people.map(|person| person.map(|person| person.0));
        let made = self
            .db
            .one(
                sql,
                &[
                    &(room.seq as i64),
                    &slot.map(|slot| slot.0.as_str()),
                    &listing.code.as_str(),
                    &listing.watch_code.as_str(),
                    &one,
                    &two,
                    &listing.open,
                    &listing.ticking,
                    &listing.expires_ms.map(|ms| ms as i64),
                    &snapshot.as_str(),
                ],
            )
            .await?;
        match (made, slot) {
            (Some(_), _) => Ok(Some(room.code)),
            (None, Some(slot)) => self.room_in_slot(slot).await,
            (None, None) => Ok(None),
        }
    }

    async fn room_in_slot(&self, slot: &Slot) -> Stored<Option<Code>> {
        let row =
            self.db.one("SELECT code FROM rooms WHERE slot = $1", &[&slot.0.as_str()]).await?;
        row.map(|row| code(row.try_get(0)?)).transpose()
    }

    async fn find_room(&self, code: Code) -> Stored<Option<RoomId>> {
        let sql = "SELECT id FROM rooms WHERE code = $1 OR watch_code = $1";
        self.db.one(sql, &[&code.as_str()]).await?.as_ref().map(id).transpose()
    }

    async fn load_room(&self, id: RoomId) -> Stored<Option<Room>> {
        let row = self.db.one("SELECT snapshot FROM rooms WHERE id = $1", &[&id.0]).await?;
        row.map(|row| json(&row, 0)).transpose()
    }

    async fn save_room(&self, save: Save) -> Stored<()> {
        let id = save.id;
        let passed = self.saver.save(save, self.epoch(id)?).await?;
        passed.then_some(()).ok_or_else(|| self.fenced_out(id))
    }

    async fn delete_room(&self, id: RoomId) -> Stored<()> {
        let sql = "DELETE FROM rooms WHERE id = $1 AND epoch = $2 RETURNING id";
        let deleted = self.db.one(sql, &[&id.0, &self.epoch(id)?]).await?;
        deleted.map(drop).ok_or_else(|| self.fenced_out(id))
    }

    async fn seated_rooms(&self, player: PlayerId) -> Stored<Vec<RoomId>> {
        let sql = "SELECT id FROM rooms WHERE person1 = $1 OR person2 = $1";
        self.db.all(sql, &[&player.0]).await?.iter().map(id).collect()
    }

    async fn open_rooms(&self, player: PlayerId) -> Stored<Vec<(RoomId, Room)>> {
        let sql = "SELECT id, snapshot FROM rooms WHERE (person1 = $1 OR person2 = $1) AND open";
        let rows = self.db.all(sql, &[&player.0]).await?;
        rows.iter().map(|row| Ok((id(row)?, json(row, 1)?))).collect()
    }

    /// This node's and nobody's. It hops from owner to owner, and reads none of the other nodes'.
    async fn ticking_rooms(&self) -> Stored<Vec<RoomId>> {
        let sql = "WITH RECURSIVE owners (node) AS (
                       SELECT min(owner) FROM rooms WHERE ticking
                       UNION ALL
                       SELECT (SELECT min(owner) FROM rooms WHERE ticking AND owner > node)
                       FROM owners WHERE node IS NOT NULL)
                   (SELECT id FROM rooms WHERE ticking AND owner = ANY (ARRAY (
                       SELECT node FROM owners WHERE node NOT IN (SELECT id FROM live_nodes)))
                    LIMIT $2)
                   UNION ALL
                   SELECT id FROM rooms WHERE ticking AND owner = $1";
        let Some(node) = self.lease.node() else { return Ok(Vec::new()) };
        self.db.all(sql, &[&node.0, &ORPHANS_A_SWEEP]).await?.iter().map(id).collect()
    }
}

fn id(row: &Row) -> Stored<RoomId> {
    Ok(RoomId(row.try_get(0)?))
}
