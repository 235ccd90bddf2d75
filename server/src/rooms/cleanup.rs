//! What follows for rooms and games when a player changes, leaves, or never plays.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{Cause, ErrorCode};
use futures::future::join_all;

use super::{Request, Rooms, endings, queries};
use crate::{
    base::{
        ids::{PlayerId, RoomId},
        tasks::Tasks,
        time::{self, DAY, Millis},
    },
    players::{self, Change, PlayerChanged},
    store::{Db, ROWS_A_WRITE, StoreResult, sql},
};

const EXPIRY_SWEEP: Duration = Duration::from_secs(60 * 60);
/// A guest with nothing stored is deleted this long after their last visit.
const IDLE_GUEST_LASTS: Millis = 90 * DAY;

pub fn follow_players(rooms: &Arc<Rooms>) {
    let watcher = Arc::clone(rooms);
    rooms.players.watch(move |changed| tell_loaded(Arc::clone(&watcher), changed));
    let consumer = Arc::clone(rooms);
    let events = &rooms.context.host.events;
    events.subscribe("rooms", move |changed, _| consume(Arc::clone(&consumer), changed));
}

fn requests_for(PlayerChanged { player, change }: PlayerChanged) -> Vec<Request> {
    match change {
        Change::Renamed | Change::Marked => vec![Request::RefreshPeople],
        Change::Block(_) => vec![Request::RefreshBlocks],
        Change::Profile => Vec::new(),
        Change::Banned => vec![Request::Expel(player), Request::RefreshPeople],
        Change::Revoked(device) => vec![Request::Revoke(device)],
        Change::Deleted => vec![Request::Forget(player), Request::RefreshPeople],
    }
}

/// Runs on every node. A room that is in nobody's memory reads the change when it is loaded.
async fn tell_loaded(rooms: Arc<Rooms>, changed: PlayerChanged) -> Result<(), ErrorCode> {
    let loaded = rooms.context.seated.rooms_of(changed.player);
    for request in requests_for(changed) {
        let told: Vec<_> =
            loaded.iter().map(|id| rooms.actors.tell_if_loaded(id.0, &request)).collect();
        join_all(told).await.into_iter().try_for_each(unless_gone)?;
    }
    Ok(())
}

async fn consume(rooms: Arc<Rooms>, changed: PlayerChanged) -> Result<(), ErrorCode> {
    let PlayerChanged { player, change } = changed;
    // The event may be delivered again after the ban was lifted.
    if change == Change::Banned && !players::marks::is_banned(&rooms.db, player).await? {
        return Ok(());
    }
    if change == Change::Banned {
        for (id, _) in queries::awaiting(&rooms.db, player).await? {
            unless_gone(rooms.request(id, Request::Expel(player)).await)?;
        }
    }
    if change == Change::Deleted {
        // The player leaves their rooms, so that no rival waits for someone who will never come back.
        for (id, _) in queries::awaiting(&rooms.db, player).await? {
            unless_gone(rooms.request(id, Request::Forget(player)).await)?;
        }
        delete_unshared(&rooms.db, player).await?;
    }
    Ok(())
}

fn unless_gone(told: Result<(), ErrorCode>) -> Result<(), ErrorCode> {
    told.or_else(|code| if code == ErrorCode::NoSuchRoom { Ok(()) } else { Err(code) })
}

/// Deletes a deleted player's rooms and games in which no remaining player has a part.
pub async fn delete_unshared(db: &Db, player: PlayerId) -> StoreResult<()> {
    let unshared = "NOT EXISTS (SELECT 1 FROM players WHERE players.id IN (person1, person2))";
    for (table, key) in [("rooms", "id"), ("games", "number")] {
        let select = format!(
            "SELECT {key} FROM {table} WHERE (person1 = $1 OR person2 = $1) AND {unshared}"
        );
        let mut keys: Vec<i64> = db.all(sql!(select, player)).await?;
        keys.sort_unstable();
        for some in keys.chunks(ROWS_A_WRITE as usize) {
            // SQLite may have given a deleted game's number to a new one, so the player is checked again.
            let delete = format!(
                "DELETE FROM {table} WHERE {key} IN ($list) AND $1 IN (person1, coalesce(person2, 0))"
            );
            db.write(sql!(delete, player).with_list(some.to_vec())).await?;
        }
    }
    Ok(())
}

pub fn sweep_expired(rooms: Arc<Rooms>, tasks: &Tasks) {
    tasks.every(EXPIRY_SWEEP, rooms, |rooms| async move {
        let now = time::wall();
        // Someone waits in an open room, so it closes itself and tells them. If it cannot, it is
        // deleted with the rest.
        let select = sql!("SELECT id FROM rooms WHERE expires_ms < $1 AND open", now);
        for id in rooms.db.all::<RoomId>(select).await? {
            let _ = rooms.request(id, Request::Expire).await;
        }
        Ok(expire(&rooms.db, now).await?)
    });
}

/// Deletes the rooms that nobody played in, and the idle guests who have nothing stored.
pub async fn expire(db: &Db, now: Millis) -> StoreResult<()> {
    db.write(players::queries::expire_links(now)).await?;
    endings::expire(db, now).await?;
    loop {
        let select = "SELECT id FROM rooms WHERE expires_ms < $1 LIMIT $2";
        let rooms: Vec<RoomId> = db.all(sql!(select, now, ROWS_A_WRITE)).await?;
        if rooms.is_empty() {
            break;
        }
        let delete = sql!("DELETE FROM rooms WHERE expires_ms < $1 AND id IN ($list)", now);
        let note = endings::note_closed(rooms.clone(), Cause::Expired, now);
        db.write_all(vec![note, delete.with_list(rooms)]).await?;
    }

    let select = "SELECT id FROM players WHERE NOT kept AND seen_ms < $1 LIMIT $2";
    let seat = "(person1 = players.id OR person2 = players.id)";
    let idle = "id IN ($list) AND NOT kept AND seen_ms < $1";
    let before = now.saturating_sub(IDLE_GUEST_LASTS);
    loop {
        let guests: Vec<PlayerId> = db.all(sql!(select, before, ROWS_A_WRITE)).await?;
        if guests.is_empty() {
            return Ok(());
        }
        let has_rows = players::expiry::has_rows()?;
        let keep = format!(
            "UPDATE players SET kept = true WHERE {idle} AND ({has_rows}
                 OR EXISTS (SELECT 1 FROM games WHERE {seat})
                 OR EXISTS (SELECT 1 FROM rooms WHERE {seat} AND expires_ms IS NULL))"
        );
        // Someone who still has an unplayed room is looked at again once that has expired.
        let postpone = format!(
            "UPDATE players SET seen_ms = $2 WHERE {idle} AND EXISTS (SELECT 1 FROM rooms WHERE {seat})"
        );
        let delete = format!("DELETE FROM players WHERE {idle}");
        let statements = [sql!(keep, before), sql!(postpone, before, now), sql!(delete, before)];
        db.write_all(statements.map(|sql| sql.with_list(guests.clone())).into()).await?;
    }
}
