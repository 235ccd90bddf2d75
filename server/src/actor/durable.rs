//! The stored state of an actor in the `actors` table.

use std::{ops::Deref, sync::Arc};

use cuatro_protocol::ErrorCode;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Host, snapshot};
use crate::{
    base::time::Millis,
    store::{FORMAT, Key, Save, Sql, StoreResult, Table, sql},
};

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    seq: u64,
    wake_ms: Option<Millis>,
    state: S,
}

/// It derefs to the state, which is always what the store holds.
pub struct Durable<S> {
    host: Arc<Host>,
    key: Key,
    stored: Stored<S>,
    finished: bool,
}

impl<S: Serialize + DeserializeOwned> Durable<S> {
    /// Stores a new actor, together with `extra`. Gives false if the id is taken, by any kind.
    pub async fn create(
        host: &Host,
        kind: &str,
        id: i64,
        state: &S,
        wake_ms: Option<Millis>,
        mut extra: Vec<Sql>,
    ) -> Result<bool, ErrorCode> {
        let text =
            "INSERT INTO actors (id, kind, seq, wake_ms, snapshot) VALUES ($1, $2, 1, $3, $4)
                    ON CONFLICT DO NOTHING";
        let snapshot = snapshot::encode(&Stored { seq: 1, wake_ms, state }, FORMAT);
        extra.insert(0, sql!(text, id, kind, wake_ms, snapshot).required());
        let created = host.db.write_all(extra).await?;
        host.events.notify();
        Ok(created)
    }

    /// Reads a state without loading its actor, as for an export.
    pub async fn read(host: &Host, id: i64) -> StoreResult<Option<S>> {
        let found: Option<String> =
            host.db.one(sql!("SELECT snapshot FROM actors WHERE id = $1", id)).await?;
        found.as_deref().map(Self::parse).transpose()
    }

    pub fn parse(snapshot: &str) -> StoreResult<S> {
        Ok(snapshot::decode::<Stored<S>>(snapshot)?.state)
    }

    /// From what [`Actor::load`](super::Actor::load) is given.
    pub async fn load(host: Arc<Host>, id: i64, snapshot: &str) -> StoreResult<Self> {
        let key = Key { table: Table::Actors, id };
        let stored = host.decode(key, snapshot).await?;
        Ok(Self { host, key, stored, finished: false })
    }

    /// Stores the next state with its deadline and `extra`, its events among them, and only then
    /// adopts it. The actor is woken once the wall clock has passed `wake_ms`, loaded or not.
    pub async fn save(
        &mut self,
        state: S,
        wake_ms: Option<Millis>,
        mut extra: Vec<Sql>,
    ) -> Result<(), ErrorCode> {
        let next = Stored { seq: self.stored.seq + 1, wake_ms, state };
        if wake_ms != self.stored.wake_ms {
            extra.push(sql!("UPDATE actors SET wake_ms = $2 WHERE id = $1", self.key.id, wake_ms));
        }
        let snapshot = snapshot::encode(&next, FORMAT);
        let saved = self.host.db.save(Save { key: self.key, seq: next.seq, snapshot, extra }).await;
        self.host.events.notify();
        self.finished |= saved.is_err();
        saved?;
        self.stored = next;
        Ok(())
    }

    pub async fn delete(&mut self, extra: Vec<Sql>) -> Result<(), ErrorCode> {
        self.finished = true;
        self.host.db.delete(self.key, extra).await?;
        self.host.events.notify();
        Ok(())
    }

    pub fn wake_ms(&self) -> Option<Millis> {
        self.stored.wake_ms
    }

    /// It was deleted, or a save failed and may have happened or not. The actor must then leave
    /// memory, with [`Status::Finished`](super::Status::Finished).
    pub fn is_finished(&self) -> bool {
        self.finished
    }
}

impl<S> Deref for Durable<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.stored.state
    }
}
