//! The player's channel: one call reaches every `/ws/me` socket of a player, on any node.
//!
//! Most of what it carries is a *section*, a message that a feature makes from the store. A socket
//! is sent each section when it opens and again after a refresh, so one that reconnects lacks nothing.

use std::{
    collections::HashSet,
    future::ready,
    mem,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use cuatro_protocol::{ErrorCode, Failure, me::MeMessage};
use dashmap::DashMap;
use futures::future::BoxFuture;
use tokio::sync::Notify;

use crate::{
    actor::Host,
    base::{hooks::Hooks, ids::PlayerId},
    net::socket::{Frame, Outbox},
};

/// The section that holds the player's own profile.
pub const PROFILE: &str = "me";

const REFRESH: &str = "refresh_players";
const LOOKING: &str = "player_looking";
const ONLINE: &str = "players_online";

type Make = dyn Fn(PlayerId) -> BoxFuture<'static, Result<MeMessage, Failure>> + Send + Sync;

pub(super) struct Section {
    pub name: &'static str,
    pub make: Box<Make>,
}

/// One open socket.
pub(super) struct Listener {
    pub outbox: Outbox,
    /// Whether the client has said that its page is hidden.
    pub hidden: AtomicBool,
    outdated: Mutex<HashSet<String>>,
    refreshed: Notify,
}

pub struct Channel {
    host: Arc<Host>,
    pub(super) sections: Hooks<Section>,
    listeners: DashMap<PlayerId, Vec<Arc<Listener>>>,
}

impl Channel {
    pub(super) fn new(host: &Arc<Host>) -> Arc<Self> {
        let (sections, listeners) = Default::default();
        let channel = Arc::new(Self { host: Arc::clone(host), sections, listeners });
        let here = Arc::clone(&channel);
        host.listen(REFRESH, move |(players, section): (Option<Vec<PlayerId>>, String)| {
            for player in players.unwrap_or_else(|| here.online_here()) {
                here.refresh_here(player, &section);
            }
            ready(Ok(()))
        });
        let here = Arc::clone(&channel);
        host.listen(ONLINE, move |players: Option<Vec<PlayerId>>| {
            let mut players = players.unwrap_or_else(|| here.online_here());
            players.retain(|player| here.listeners.contains_key(player));
            ready(Ok(players))
        });
        let here = Arc::clone(&channel);
        host.listen(LOOKING, move |player: PlayerId| {
            let sockets = here.listeners.get(&player);
            ready(Ok(sockets.map(|sockets| sockets.iter().any(|it| !it.hidden.load(Relaxed)))))
        });
        channel
    }

    /// Sections are sent in the order in which they were added, and the profile last.
    pub fn add_section<F>(
        &self,
        name: &'static str,
        make: impl Fn(PlayerId) -> F + Send + Sync + 'static,
    ) where
        F: Future<Output = Result<MeMessage, Failure>> + Send + 'static,
    {
        self.sections.add(Arc::new(Section { name, make: Box::new(move |id| Box::pin(make(id))) }));
    }

    /// Has these players' sockets make a section again, and send it if it has changed. None is for
    /// everyone. Call it from an event's consumer, which is retried if a node cannot be told.
    pub async fn refresh(
        &self,
        players: Option<&[PlayerId]>,
        section: &str,
    ) -> Result<(), ErrorCode> {
        self.host.broadcast::<()>(REFRESH, &(players, section)).await.map(drop)
    }

    /// Those of `players`, or of everyone, who have the channel open on some node.
    pub async fn online(
        &self,
        players: Option<&[PlayerId]>,
    ) -> Result<HashSet<PlayerId>, ErrorCode> {
        let by_node: Vec<Vec<PlayerId>> = self.host.broadcast(ONLINE, &players).await?;
        Ok(by_node.into_iter().flatten().collect())
    }

    /// Whether one of the player's sockets belongs to a visible page. None if they have no socket.
    pub async fn is_looking(&self, player: PlayerId) -> Result<Option<bool>, ErrorCode> {
        let by_node: Vec<Option<bool>> = self.host.broadcast(LOOKING, &player).await?;
        Ok(by_node.into_iter().flatten().max())
    }

    /// Sends a message to every socket on this node. Use it for news that each node learns by itself.
    pub fn send_to_all_here(&self, message: &MeMessage) {
        self.send_here(&self.online_here(), message);
    }

    /// Sends a message that is not a section, so a socket that opens later does not get it.
    pub fn send_here(&self, players: &[PlayerId], message: &MeMessage) {
        let text = serde_json::json!(message).to_string();
        for entry in players.iter().filter_map(|player| self.listeners.get(player)) {
            for listener in entry.value() {
                // A socket whose outbox is full has stalled, and is about to time out.
                let _ = listener.outbox.queue(Frame::Text(text.as_str().into()));
            }
        }
    }

    /// False only if the player is sure to have no socket.
    pub fn may_be_online(&self, player: PlayerId) -> bool {
        self.host.ownership.lease().is_some() || self.listeners.contains_key(&player)
    }

    pub fn online_here(&self) -> Vec<PlayerId> {
        self.listeners.iter().map(|entry| *entry.key()).collect()
    }

    pub(super) fn refresh_here(&self, player: PlayerId, section: &str) {
        for listener in self.listeners.get(&player).iter().flat_map(|entry| entry.value()) {
            listener.mark_outdated(section);
        }
    }

    pub(super) fn add(&self, player: PlayerId, outbox: Outbox) -> Arc<Listener> {
        let (hidden, outdated, refreshed) = Default::default();
        let listener = Arc::new(Listener { outbox, hidden, outdated, refreshed });
        self.listeners.entry(player).or_default().push(Arc::clone(&listener));
        listener
    }

    pub(super) fn remove(&self, player: PlayerId, listener: &Arc<Listener>) {
        self.listeners.remove_if_mut(&player, |_, listeners| {
            listeners.retain(|other| !Arc::ptr_eq(other, listener));
            listeners.is_empty()
        });
    }
}

impl Listener {
    fn mark_outdated(&self, section: &str) {
        self.outdated.lock().unwrap_or_else(PoisonError::into_inner).insert(section.to_owned());
        self.refreshed.notify_one();
    }

    /// Waits for a refresh, and gives the names of all the sections refreshed since the last call.
    pub async fn outdated(&self) -> HashSet<String> {
        self.refreshed.notified().await;
        mem::take(&mut self.outdated.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
