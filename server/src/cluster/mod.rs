//! Several nodes on one database. Each room is in the memory of one of them, its owner, and the
//! others pass their visitors on to it, one hop, over a link that each pair keeps.
//!
//! Who owns what is settled in `store::postgres`. Nothing here is needed for safety: a node that
//! is wrong about owning a room has its writes refused.

mod advertised;
mod gate;
mod link;
mod pauses;
mod talk;

use std::{sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use dashmap::DashMap;
use tokio::time::{Instant, sleep, timeout_at};

pub use self::{advertised::Advertised, gate::admit, talk::PATH};
use self::{link::Link, pauses::Pauses};
use crate::{
    Config, StartError,
    app::App,
    ids::{RoomId, digest},
    room::Room,
    rooms::{self, Membership, Order, Visitor},
    socket::Outbox,
    store::{
        postgres::{Claim, NodeId, Owner, Postgres},
        unavailable,
    },
};

/// A room that is being handed over is free in a moment, and a dead node's only with its lease.
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(640);

pub struct Cluster {
    pub store: Arc<Postgres>,
    pub pauses: Arc<Pauses>,
    secret: Vec<u8>,
    links: DashMap<NodeId, Link>,
}

impl Cluster {
    /// `config` holds the port that was really bound.
    pub async fn join(url: &str, config: &Config) -> Result<Self, StartError> {
        let address = Advertised::resolve(config.advertise.as_ref(), config.listen)
            .ok_or(StartError::Advertise(config.listen))?;
        let store = Postgres::open(url, address.clone(), config.timing.lease).await?;
        tracing::info!(%address, "joined the cluster");
        Ok(Self {
            secret: store.secret().await?,
            store: Arc::new(store),
            links: DashMap::new(),
            pauses: Arc::new(Pauses::new()),
        })
    }

    /// Makes this node the room's owner, and reads it.
    pub async fn claim(&self, id: RoomId) -> Result<Room, ErrorCode> {
        match self.store.claim(id).await.map_err(unavailable)? {
            Claim::Granted(room) => Ok(*room),
            Claim::Refused => Err(ErrorCode::Unavailable),
            Claim::NoSuchRoom => Err(ErrorCode::NoSuchRoom),
        }
    }

    /// Shows a node that one knows the secret, without sending it. Good for that lease alone.
    fn proof_for(&self, node: NodeId) -> String {
        hex::encode(digest("link", &[&self.secret, &node.0.to_le_bytes()]))
    }

    pub async fn enter(
        &self,
        app: &Arc<App>,
        id: RoomId,
        visitor: &Visitor,
        outbox: &Outbox,
    ) -> Result<Membership, ErrorCode> {
        self.with_owner(app, id, |place| async move {
            match place {
                Place::There(link) => link.join(id, visitor, outbox).await,
                Place::Here | Place::Nowhere => rooms::join_here(app, id, visitor, outbox).await,
            }
        })
        .await
    }

    /// News that cannot be delivered is tried again behind the caller's back: a socket whose token
    /// was revoked must not play on because a query or a link failed once.
    pub async fn notify(&self, app: &Arc<App>, id: RoomId, news: Order) {
        const TRIES: usize = 30;
        if self.order(app, id, news, false).await != Err(ErrorCode::Unavailable) {
            return;
        }
        let shared = Arc::clone(app);
        app.spawn(async move {
            let Some(cluster) = &shared.cluster else { return };
            for _ in 0..TRIES {
                sleep(LONGEST_PAUSE).await;
                if cluster.order(&shared, id, news, false).await != Err(ErrorCode::Unavailable) {
                    break;
                }
            }
        });
    }

    /// Unless it is to `load` the room, an order for one that has no owner is dropped.
    pub async fn order(
        &self,
        app: &Arc<App>,
        id: RoomId,
        order: Order,
        load: bool,
    ) -> Result<(), ErrorCode> {
        self.with_owner(app, id, |place| async move {
            match place {
                Place::There(link) => link.order(id, order).await,
                Place::Nowhere if !load => Ok(()),
                Place::Here | Place::Nowhere => rooms::order_here(app, id, order).await,
            }
        })
        .await
    }

    /// Keeps trying while the room changes hands, so that a client waits for a dead node's lease to
    /// end and does not back off beyond it.
    async fn with_owner<T, F: Future<Output = Result<T, ErrorCode>>>(
        &self,
        app: &Arc<App>,
        id: RoomId,
        ask: impl Fn(Place) -> F,
    ) -> Result<T, ErrorCode> {
        let tries = async {
            let mut pause = FIRST_PAUSE;
            loop {
                match ask(self.place(app, id).await?).await {
                    Err(ErrorCode::Unavailable) => sleep(pause).await,
                    answer => return answer,
                }
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        };
        let deadline = Instant::now() + 2 * self.store.lease.length;
        let answer = timeout_at(deadline, app.stopping.run_until_cancelled(tries)).await;
        answer.ok().flatten().unwrap_or(Err(ErrorCode::Unavailable))
    }

    async fn place(&self, app: &Arc<App>, id: RoomId) -> Result<Place, ErrorCode> {
        if self.store.holds(id) {
            return Ok(Place::Here);
        }
        Ok(match self.store.owner(id).await.map_err(unavailable)? {
            None => Place::Nowhere,
            Some(owner) if Some(owner.node) == self.store.lease.node() => Place::Here,
            Some(owner) => Place::There(self.link(app, owner)),
        })
    }

    fn link(&self, app: &Arc<App>, owner: Owner) -> Link {
        self.links.retain(|_, link| link.is_open());
        let link = self.links.entry(owner.node).or_insert_with(|| {
            let proof = self.proof_for(owner.node);
            Link::open(app, owner.address, proof)
        });
        link.clone()
    }
}

/// Where a room is.
enum Place {
    Here,
    There(Link),
    Nowhere,
}

/// Watches for this node's pauses, and closes its rooms whenever it loses its lease.
pub fn start(app: &Arc<App>) {
    let Some(cluster) = &app.cluster else { return };
    let pauses = Arc::clone(&cluster.pauses);
    app.spawn(async move { pauses.watch().await });
    let (shared, lease) = (Arc::clone(app), Arc::clone(&cluster.store.lease));
    app.spawn(async move {
        let mut node = lease.node();
        loop {
            let had_one = node.is_some();
            node = lease.changed_from(node).await;
            if had_one {
                shared.rooms.stop().await;
            }
        }
    });
}

/// Frees this node's rooms, without waiting for them: a save under way is fenced like any other.
pub async fn leave(app: &App) {
    if let Some(cluster) = &app.cluster {
        cluster.store.lease.give_up().await;
    }
}

/// Gives a room up when its task ends, however it ends.
pub struct Tenure(Arc<App>, RoomId);

impl Tenure {
    pub fn of(app: &Arc<App>, id: RoomId) -> Option<Self> {
        app.cluster.is_some().then(|| Self(Arc::clone(app), id))
    }
}

impl Drop for Tenure {
    fn drop(&mut self) {
        let Self(app, id) = self;
        if let Some(release) = app.cluster.as_ref().and_then(|cluster| cluster.store.release(*id)) {
            app.spawn(release);
        }
    }
}
