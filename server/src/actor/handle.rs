//! A feature's handle on its actors, which finds each on whichever node owns it.

use std::{marker::PhantomData, sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use serde_json::json;
use tokio::{sync::oneshot, time::timeout};

use super::{
    behaviour::Actor,
    mail::{Mail, Membership, from_json},
    ownership::Peer,
    registry::Registry,
    snapshot::{self, Snapshot, State},
};
use crate::{
    base::time::Millis,
    net::socket::Outbox,
    store::{Key, Sql, StoreResult, sql},
};

/// An actor that is being handed over is free in a moment. A dead node's is free when its lease ends.
const FIRST_RETRY: Duration = Duration::from_millis(20);
const LONGEST_RETRY: Duration = Duration::from_millis(640);

/// Reaches the actors of one kind, on whichever node they are, and loads them if need be.
pub struct Actors<A>(pub(super) Arc<Registry>, PhantomData<fn(A)>);

impl<A: Actor> Actors<A> {
    pub(super) fn new(registry: Arc<Registry>) -> Self {
        Self(registry, PhantomData)
    }

    /// Stores a new actor in the `actors` table, with `extra`. Gives false if the id is taken.
    pub async fn create(
        &self,
        id: i64,
        state: &A::State,
        wake_ms: Option<Millis>,
        mut extra: Vec<Sql>,
    ) -> Result<bool, ErrorCode> {
        let text =
            "INSERT INTO actors (id, kind, seq, wake_ms, snapshot) VALUES ($1, $2, 1, $3, $4)
                    ON CONFLICT DO NOTHING";
        let snapshot = snapshot::encode(&Snapshot { seq: 1, wake_ms, state });
        extra.insert(0, sql!(text, id, A::KIND, wake_ms, snapshot).required());
        let storage = &self.0.runner.storage;
        let created = storage.db.write_all(extra).await?;
        storage.events.notify();
        Ok(created)
    }

    /// Reads a state as it was last stored, without loading its actor. The rows beside its snapshot
    /// are read afterwards, and so may be newer.
    pub async fn read(&self, id: i64) -> StoreResult<Option<A::State>> {
        let storage = &self.0.runner.storage;
        let select = format!("SELECT snapshot FROM {} WHERE id = $1", A::State::TABLE.name());
        let Some(json) = storage.db.one::<String>(sql!(select, id)).await? else { return Ok(None) };
        Ok(Some(storage.decode(id, &json).await?.state))
    }

    /// How many are in this node's memory.
    pub fn loaded(&self) -> usize {
        self.0.mailboxes.len()
    }

    /// Brings one into this node's memory, unless another node has it.
    pub fn load(&self, id: i64) {
        self.0.mailbox(id);
    }

    pub async fn join(
        &self,
        id: i64,
        visitor: &A::Visitor,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        let visitor = &json!(visitor);
        let join = |owner: Option<Arc<dyn Peer>>| async move {
            match owner {
                Some(peer) => peer.join(A::KIND, id, visitor.clone(), outbox).await,
                None => self.0.join(id, visitor, outbox).await,
            }
        };
        self.at_owner(id, join).await
    }

    pub async fn request(&self, id: i64, request: &A::Request) -> Result<A::Answer, ErrorCode> {
        let request = &json!(request);
        let ask = |owner: Option<Arc<dyn Peer>>| async move {
            match owner {
                Some(peer) => peer.request(A::KIND, id, request.clone()).await,
                None => self.0.request(id, request).await,
            }
        };
        from_json(self.at_owner(id, ask).await?)
    }

    /// Passes on a change that is stored already. An actor that is not in memory reads it on loading.
    pub async fn tell_if_loaded(&self, id: i64, news: &A::Request) -> Result<(), ErrorCode> {
        let Some(mailbox) = self.0.mailboxes.get(&id).map(|mailbox| mailbox.clone()) else {
            return Ok(());
        };
        let (reply, answer) = oneshot::channel();
        let _ = mailbox.send(Mail::Request(Box::new(json!(news)), reply)).await;
        // No answer means that it has left memory.
        answer.await.map_or(Ok(()), |answer| answer.map(drop))
    }

    /// Keeps trying while the actor changes owner. A client then waits here until a dead node's lease
    /// ends, which is sooner than its own retries would bring it back.
    async fn at_owner<T, F: Future<Output = Result<T, ErrorCode>>>(
        &self,
        id: i64,
        ask: impl Fn(Option<Arc<dyn Peer>>) -> F,
    ) -> Result<T, ErrorCode> {
        let ownership = &self.0.runner.storage.ownership;
        let Some(lease) = ownership.lease() else { return ask(None).await };
        let tries = async {
            let (mut pause, mut departures) = (FIRST_RETRY, ownership.departures());
            loop {
                match ask(ownership.owner(Key { table: A::State::TABLE, id }).await?).await {
                    Err(ErrorCode::Unavailable) => drop(timeout(pause, departures.changed()).await),
                    answer => return answer,
                }
                pause = LONGEST_RETRY.min(pause * 2);
            }
        };
        let answer =
            timeout(2 * lease, self.0.runner.tasks.stopping.run_until_cancelled(tries)).await;
        answer.ok().flatten().unwrap_or(Err(ErrorCode::Unavailable))
    }
}
