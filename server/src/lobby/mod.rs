//! What belongs to no room: quick match, the live list and TV.

pub mod exchange;
mod live;
mod quick;
mod socket;

use std::{sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::api::LiveRooms;

use self::{exchange::Exchange, live::LiveList, quick::Seekers};
use crate::{
    base::tasks::Tasks,
    net::{
        Answer,
        extract::{Page, QueryString},
    },
    players::Players,
    rooms::Rooms,
    store::Db,
};

/// Followers hear of a change within this, however many moves it holds.
const BROADCAST: Duration = Duration::from_millis(500);
/// Between exchanges of the live list with a cluster's other nodes.
const SHARE: Duration = Duration::from_secs(2);

pub struct Lobby {
    db: Db,
    exchange: Box<dyn Exchange>,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    live: LiveList,
    seekers: Seekers,
}

impl Lobby {
    pub fn new(
        db: Db,
        exchange: Box<dyn Exchange>,
        players: Arc<Players>,
        rooms: Arc<Rooms>,
    ) -> Arc<Self> {
        let live = LiveList::new(rooms.live_boards());
        Arc::new(Self { db, exchange, players, rooms, live, seekers: Seekers::default() })
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.spawn(quick::make_matches(Arc::clone(self), tasks.clone()));
        tasks.every(BROADCAST, Arc::clone(self), |lobby| async move {
            lobby.live.broadcast(lobby.rooms.exhibition);
            Ok(())
        });
        tasks.every(SHARE, Arc::clone(self), |lobby| async move {
            Ok(lobby.live.share(&*lobby.exchange).await?)
        });
    }
}

pub fn routes(lobby: Arc<Lobby>) -> Router {
    Router::new()
        .route("/api/rooms", get(live))
        .route("/ws/lobby", get(socket::open))
        .with_state(lobby)
}

async fn live(
    State(lobby): State<Arc<Lobby>>,
    QueryString(page): QueryString<Page>,
) -> Answer<Json<LiveRooms>> {
    Ok(Json(lobby.live.page(page.after()?, page.limit() as usize)))
}
