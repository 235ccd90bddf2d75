//! Rooms: one row each, rewritten whole at every step.

use async_trait::async_trait;
use cuatro_protocol::Code;
use rusqlite::{Connection, Error, Result, Row};

use super::{
    Sqlite, games,
    sql::{Sql, code, json},
};
use crate::{
    ids::{PlayerId, RoomId},
    room::Room,
    store::{Listing, Rooms, Save, Slot, Stored, snapshot},
};

#[async_trait]
impl Rooms for Sqlite {
    async fn create_room(&self, room: &Room, slot: Option<&Slot>) -> Stored<Option<Code>> {
        let (seq, listing, snapshot) = (room.seq, Listing::of(room), snapshot(room)?);
        let slot = slot.map(|slot| slot.0.clone());
        self.writer
            .write(move |db| {
                if let Some(code) = in_slot(db, slot.as_deref())? {
                    return Ok(Some(code));
                }
                if find(db, listing.code)?.is_some() || find(db, listing.watch_code)?.is_some() {
                    return Ok(None);
                }
                db.run(
                    "INSERT INTO rooms (seq, slot, code, watch_code, open, ticking, snapshot)
                     VALUES (?1, ?2, ?3, ?4, 0, 0, ?5)",
                    (
                        seq as i64,
                        &slot,
                        listing.code.as_str(),
                        listing.watch_code.as_str(),
                        &snapshot,
                    ),
                )?;
                list(db, RoomId(db.last_insert_rowid()), &listing)?;
                Ok(Some(listing.code))
            })
            .await
    }

    async fn room_in_slot(&self, slot: &Slot) -> Stored<Option<Code>> {
        let slot = slot.0.clone();
        self.readers.read(move |db| in_slot(db, Some(&slot))).await
    }

    async fn find_room(&self, code: Code) -> Stored<Option<RoomId>> {
        self.readers.read(move |db| find(db, code)).await
    }

    async fn load_room(&self, id: RoomId) -> Stored<Option<Room>> {
        let sql = "SELECT snapshot FROM rooms WHERE id = ?1";
        self.readers.read(move |db| db.one(sql, [id.0], |row| json(row, 0))).await
    }

    async fn save_room(&self, step: Save) -> Stored<()> {
        self.writer.write(move |db| save(db, &step)).await
    }

    async fn delete_room(&self, id: RoomId) -> Stored<()> {
        self.writer
            .write(move |db| db.run("DELETE FROM rooms WHERE id = ?1", [id.0]).map(drop))
            .await
    }

    async fn seated_rooms(&self, player: PlayerId) -> Stored<Vec<RoomId>> {
        let sql = "SELECT id FROM rooms WHERE person1 = ?1 OR person2 = ?1";
        self.readers.read(move |db| db.all(sql, [player.0], id)).await
    }

    async fn open_rooms(&self, player: PlayerId) -> Stored<Vec<(RoomId, Room)>> {
        let sql = "SELECT id, snapshot FROM rooms WHERE (person1 = ?1 OR person2 = ?1) AND open";
        self.readers
            .read(move |db| db.all(sql, [player.0], |row| Ok((id(row)?, json(row, 1)?))))
            .await
    }

    async fn ticking_rooms(&self) -> Stored<Vec<RoomId>> {
        self.readers.read(|db| db.all("SELECT id FROM rooms WHERE ticking", (), id)).await
    }
}

fn id(row: &Row) -> Result<RoomId> {
    row.get(0).map(RoomId)
}

fn find(db: &Connection, code: Code) -> Result<Option<RoomId>> {
    db.one("SELECT id FROM rooms WHERE code = ?1 OR watch_code = ?1", [code.as_str()], id)
}

fn in_slot(db: &Connection, slot: Option<&str>) -> Result<Option<Code>> {
    db.one("SELECT code FROM rooms WHERE slot = ?1", [slot], code)
}

fn save(db: &Connection, step: &Save) -> Result<()> {
    let sql = "UPDATE rooms SET seq = ?2, snapshot = ?3 WHERE id = ?1 AND seq = ?2 - 1";
    if db.run(sql, (step.id.0, step.seq as i64, &step.snapshot))? == 0 {
        return Err(Error::StatementChangedRows(0));
    }
    if let Some(listing) = &step.listing {
        list(db, step.id, listing)?;
    }
    step.finished.as_ref().map_or(Ok(()), |game| games::add(db, game))
}

fn list(db: &Connection, id: RoomId, listing: &Listing) -> Result<()> {
    db.run(
        "UPDATE rooms SET open = ?2, ticking = ?3 WHERE id = ?1",
        (id.0, listing.open, listing.ticking),
    )?;
    // Setting a column rewrites its index even with the same value, and these seldom change.
    let [one, two] = listing.people.map(|person| person.map(|person| person.0));
    let expires_ms = listing.expires_ms.map(|ms| ms as i64);
    db.run(
        "UPDATE rooms SET (code, watch_code, person1, person2, expires_ms) = (?2, ?3, ?4, ?5, ?6)
         WHERE id = ?1 AND (code, watch_code, person1, person2, expires_ms) IS NOT (?2, ?3, ?4, ?5, ?6)",
        (id.0, listing.code.as_str(), listing.watch_code.as_str(), one, two, expires_ms),
    )?;
    Ok(())
}
