//! This node's actors of every kind, and its messages to all nodes.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use futures::future::{BoxFuture, join_all};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::{
    behaviour::Actor,
    durable::Storage,
    events::Events,
    handle::Actors,
    mail::{Membership, from_json},
    ownership::Ownership,
    pauses::Pauses,
    registry::Registry,
    run::Runner,
};
use crate::{base::tasks::Tasks, net::socket::Outbox, store::Db};

type Listener = dyn Fn(Value) -> BoxFuture<'static, Result<Value, ErrorCode>> + Send + Sync;

pub struct Host {
    pub ownership: Arc<dyn Ownership>,
    pub events: Arc<Events>,
    pub pauses: Pauses,
    runner: Runner,
    registries: DashMap<&'static str, Arc<Registry>>,
    listeners: DashMap<&'static str, Arc<Listener>>,
    interruptions: Notify,
}

impl Host {
    pub fn new(db: Db, ownership: Arc<dyn Ownership>, tasks: Tasks, idle: Duration) -> Arc<Self> {
        let events = Arc::new(Events::new(db.clone(), ownership.lease()));
        let storage =
            Storage { db, ownership: Arc::clone(&ownership), events: Arc::clone(&events) };
        Arc::new(Self {
            ownership,
            events,
            pauses: Pauses::new(),
            runner: Runner { storage: Arc::new(storage), tasks, idle },
            registries: DashMap::new(),
            listeners: DashMap::new(),
            interruptions: Notify::new(),
        })
    }

    pub fn register<A: Actor>(&self, context: Arc<A::Context>) -> Actors<A> {
        let registry = Registry::new::<A>(self.runner.clone(), context);
        self.registries.insert(A::KIND, Arc::clone(&registry));
        Actors::new(registry)
    }

    /// Starts handing out events and deadlines. Every feature must have subscribed by now.
    pub fn start(self: &Arc<Self>) {
        let host = Arc::clone(self);
        self.runner.tasks.spawn(async move { host.pauses.watch().await });
        self.runner.tasks.spawn(Arc::clone(&self.events).dispatch());
        self.registries.iter().for_each(|registry| registry.sweep_deadlines());
    }

    /// Asks every actor to finish what it is doing and send its sockets away.
    pub async fn stop_actors(&self) {
        self.interruptions.notify_waiters();
        let registries: Vec<_> = self.registries.iter().map(|entry| entry.clone()).collect();
        join_all(registries.iter().map(|registry| registry.stop())).await;
    }

    /// Ends when this node may have missed broadcasts, because the others took it for dead.
    pub async fn interrupted(&self) {
        self.interruptions.notified().await;
    }

    /// Has `listen` answer the broadcasts on `topic`, which has one listener.
    pub fn listen<M, A, F>(
        &self,
        topic: &'static str,
        listen: impl Fn(M) -> F + Send + Sync + 'static,
    ) where
        M: DeserializeOwned,
        A: Serialize,
        F: Future<Output = Result<A, ErrorCode>> + Send + 'static,
    {
        let listener = move |message| -> BoxFuture<'static, _> {
            let answer = from_json(message).map(&listen);
            Box::pin(async move { Ok(json!(answer?.await?)) })
        };
        self.listeners.insert(topic, Arc::new(listener));
    }

    /// Gives the answer of every live node's listener, this one's too. If one fails, the others have
    /// still been told. Nothing is stored: to be sure of delivery, call this from an event's consumer.
    pub async fn broadcast<A: DeserializeOwned>(
        &self,
        topic: &str,
        message: &(impl Serialize + Sync),
    ) -> Result<Vec<A>, ErrorCode> {
        let message = json!(message);
        let elsewhere = async {
            let peers = self.ownership.peers().await?;
            let told: Vec<_> =
                peers.iter().map(|peer| peer.broadcast(topic, message.clone())).collect();
            Ok::<_, ErrorCode>(join_all(told).await)
        };
        let (here, elsewhere) =
            tokio::join!(self.broadcast_here(topic, message.clone()), elsewhere);
        elsewhere?.into_iter().chain([here]).map(|answer| from_json(answer?)).collect()
    }

    // For the cluster's links. None of these passes anything on to another node.

    pub async fn broadcast_here(&self, topic: &str, message: Value) -> Result<Value, ErrorCode> {
        let listener = self.listeners.get(topic).map(|listener| Arc::clone(&listener));
        listener.ok_or(ErrorCode::Unavailable)?(message).await
    }

    pub async fn join_here(
        &self,
        kind: &str,
        id: i64,
        visitor: Value,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        self.registry(kind)?.join(id, &visitor, outbox).await
    }

    pub async fn request_here(
        &self,
        kind: &str,
        id: i64,
        request: Value,
    ) -> Result<Value, ErrorCode> {
        self.registry(kind)?.request(id, &request).await
    }

    fn registry(&self, kind: &str) -> Result<Arc<Registry>, ErrorCode> {
        self.registries.get(kind).map(|registry| registry.clone()).ok_or(ErrorCode::Unavailable)
    }
}
