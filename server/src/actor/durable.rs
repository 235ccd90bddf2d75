//! An actor's state in memory, kept equal to what the store holds: it is stored first, and
//! adopted afterwards.

use std::{mem, ops::Deref, sync::Arc};

use cuatro_protocol::ErrorCode;

use super::{
    events::{Events, is_record},
    ownership::Ownership,
    snapshot::{self, Snapshot, State},
};
use crate::{
    base::time::{self, Millis},
    store::{Db, Key, Save, Sql, StoreError, StoreResult, sql},
};

/// A damaged actor's deadline is put off by this much, or the sweep would load it every second.
const DAMAGED_RETRY: Millis = 60 * 60 * 1000;

/// What this node's actors are loaded from and saved to.
pub(super) struct Storage {
    pub db: Db,
    pub ownership: Arc<dyn Ownership>,
    pub events: Arc<Events>,
}

impl Storage {
    pub async fn decode<S: State>(&self, id: i64, json: &str) -> StoreResult<Snapshot<S>> {
        let mut snapshot = snapshot::decode::<S>(json)?;
        snapshot.state.read_rows(&self.db, id).await?;
        Ok(snapshot)
    }

    /// Makes this node the actor's owner, and reads it. Gives None if there is no such actor.
    async fn claim<S: State>(&self, key: Key) -> Result<Option<Snapshot<S>>, ErrorCode> {
        let Some(json) = self.ownership.claim(key).await? else { return Ok(None) };
        match self.decode(key.id, &json).await {
            Err(StoreError::Damaged(why)) => {
                let table = key.table.name();
                let text =
                    format!("UPDATE {table} SET wake_ms = $2 WHERE id = $1 AND wake_ms < $2");
                self.db.write(sql!(text, key.id, time::wall() + DAMAGED_RETRY)).await?;
                Err(StoreError::Damaged(format!("{why}; see cuatro check")).into())
            }
            decoded => Ok(Some(decoded?)),
        }
    }
}

/// It derefs to the state.
pub struct Durable<S> {
    storage: Arc<Storage>,
    key: Key,
    snapshot: Snapshot<S>,
    finished: bool,
}

impl<S: State> Durable<S> {
    pub(super) async fn claim(storage: Arc<Storage>, id: i64) -> Result<Option<Self>, ErrorCode> {
        let key = Key { table: S::TABLE, id };
        let snapshot = storage.claim(key).await?;
        Ok(snapshot.map(|snapshot| Self { storage, key, snapshot, finished: false }))
    }

    /// Loads a state with no host around it.
    #[cfg(test)]
    pub async fn unowned(db: &Db, id: i64) -> Self {
        let ownership = Arc::new(super::ownership::Alone(db.clone()));
        let events = Arc::new(Events::new(db.clone(), None));
        let storage = Arc::new(Storage { db: db.clone(), ownership, events });
        Self::claim(storage, id).await.unwrap().unwrap()
    }

    /// Reads the actor back from the store, which settles whether a failed write happened.
    pub async fn reread(&self) -> Result<Option<Self>, ErrorCode> {
        Self::claim(Arc::clone(&self.storage), self.key.id).await
    }

    /// Stores the next state, its deadline and `extra` (events, and rows of other tables) in one
    /// write. Only then does it adopt the state, and leave the one before in its place.
    pub async fn save(
        &mut self,
        state: &mut S,
        wake_ms: Option<Millis>,
        mut extra: Vec<Sql>,
    ) -> Result<(), ErrorCode> {
        let (key, seq) = (self.key, self.snapshot.seq + 1);
        let has_events = extra.iter().any(is_record);
        if wake_ms != self.snapshot.wake_ms {
            let text = format!("UPDATE {} SET wake_ms = $2 WHERE id = $1", key.table.name());
            extra.push(sql!(text, key.id, wake_ms));
        }
        let snapshot = snapshot::encode(&Snapshot { seq, wake_ms, state: &*state });
        let saved = self.storage.db.save(Save { key, seq, snapshot, extra }).await;
        saved.inspect_err(|_| self.finished = true)?;
        if has_events {
            self.storage.events.notify();
        }
        (self.snapshot.seq, self.snapshot.wake_ms) = (seq, wake_ms);
        mem::swap(&mut self.snapshot.state, state);
        Ok(())
    }

    pub async fn delete(&mut self, extra: Vec<Sql>) -> Result<(), ErrorCode> {
        self.finished = true;
        self.storage.db.delete(self.key, extra).await?;
        self.storage.events.notify();
        Ok(())
    }

    pub fn id(&self) -> i64 {
        self.key.id
    }

    pub fn wake_ms(&self) -> Option<Millis> {
        self.snapshot.wake_ms
    }

    /// For changing the parts of the state that are never stored.
    pub fn unstored_mut(&mut self) -> &mut S {
        &mut self.snapshot.state
    }

    /// Whether this node may still save the actor.
    pub fn is_owned(&self) -> bool {
        self.storage.ownership.holds(self.key)
    }

    /// It was deleted, or a write failed and may or may not have happened. Nothing more can be built
    /// on it: the actor must [reread](Self::reread) it, or leave memory.
    pub fn is_finished(&self) -> bool {
        self.finished
    }
}

impl<S> Deref for Durable<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.snapshot.state
    }
}
