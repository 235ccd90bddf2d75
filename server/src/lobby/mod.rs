//! What belongs to no room: quick match, who is waiting, the live list and TV.

mod changes;
pub mod exchange;
mod live;
mod quick;
mod seek;
mod socket;
mod waiting;

use std::{sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::{Cause, api::LiveRooms};
use tokio::time::{sleep, timeout};

pub use self::seek::Ratings;
use self::{exchange::Exchange, live::LiveList, quick::Seekers, waiting::WaitingList};
use crate::{
    base::{
        ids::PlayerId,
        tasks::Tasks,
        time::{self, Millis},
    },
    net::{
        Answer,
        extract::{Page, QueryString},
        socket::Outbox,
    },
    players::{Change, PlayerChanged, Players},
    rooms::{News, Rooms},
};

/// Followers hear of a change within this, however many moves it holds.
const BROADCAST: Duration = Duration::from_millis(500);
/// Between exchanges of the live list with a cluster's other nodes.
const SHARE: Duration = Duration::from_secs(2);

/// Between counts of who is online.
const RECOUNT: Duration = Duration::from_secs(3);
/// The least time between two lists of who is waiting.
const LIST_GAP: Duration = Duration::from_millis(100);

/// A connection that follows a list, and the form in which it takes it.
struct Subscriber {
    outbox: Outbox,
    all_boards: bool,
    takes_changes: bool,
}

pub struct Lobby {
    exchange: Box<dyn Exchange>,
    players: Arc<Players>,
    rooms: Arc<Rooms>,
    live: LiveList,
    seekers: Seekers,
    waiting: WaitingList,
    ratings: Arc<dyn Ratings>,
}

impl Lobby {
    pub fn new(
        exchange: Box<dyn Exchange>,
        players: Arc<Players>,
        rooms: Arc<Rooms>,
        ratings: Arc<dyn Ratings>,
    ) -> Arc<Self> {
        let live = LiveList::new(rooms.live_boards(), Arc::clone(&players.marks));
        Arc::new(Self {
            exchange,
            players,
            rooms,
            live,
            seekers: Seekers::default(),
            waiting: WaitingList::default(),
            ratings,
        })
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.spawn(quick::make_matches(Arc::clone(self), tasks.clone()));
        self.end_outdated_seeks(tasks);
        self.follow_players();
        let lobby = Arc::clone(self);
        tasks.spawn(async move {
            loop {
                let _ = timeout(BROADCAST, lobby.waiting.changed.notified()).await;
                let _ = waiting::send(&lobby).await;
                sleep(LIST_GAP).await;
            }
        });
        tasks.every(RECOUNT, Arc::clone(self), |lobby| async move {
            lobby.waiting.recount();
            Ok(())
        });
        tasks.every(BROADCAST, Arc::clone(self), |lobby| async move {
            lobby.live.broadcast(lobby.rooms.exhibition);
            Ok(())
        });
        tasks.every(SHARE, Arc::clone(self), |lobby| async move {
            Ok(lobby.live.share(&*lobby.exchange).await?)
        });
    }

    /// A block, an unblock, a ban or a deletion applies to the seeks that are already open.
    fn follow_players(self: &Arc<Self>) {
        let watcher = Arc::clone(self);
        self.players.watch(move |PlayerChanged { player, change }| {
            let lobby = Arc::clone(&watcher);
            async move {
                if matches!(change, Change::Banned | Change::Deleted) {
                    lobby.exchange.end_seek(player, Millis::MAX, Cause::PlayerGone).await?;
                }
                let Change::Block(other) = change else { return Ok(()) };
                let people = lobby.players.directory.people([player, other]).await?;
                for seeker in [player, other] {
                    lobby.exchange.set_avoided(seeker, people.kept_apart_from(seeker)).await?;
                }
                lobby.waiting.changed.notify_one();
                Ok(())
            }
        });
    }

    /// Nobody is to be paired while a clock of theirs runs.
    fn end_outdated_seeks(self: &Arc<Self>, tasks: &Tasks) {
        let (lobby, tasks) = (Arc::clone(self), tasks.clone());
        let end = move |player: PlayerId| {
            let (lobby, now) = (Arc::clone(&lobby), time::wall());
            tasks.spawn(async move {
                if let Err(error) = lobby.exchange.end_seek(player, now, Cause::GameStarted).await {
                    tracing::error!(%error, "cannot end a seek");
                }
            });
        };
        self.rooms.watch(move |news| {
            if let News::ClockStarted(player) = news {
                end(player);
            }
        });
    }
}

pub fn routes(lobby: Arc<Lobby>) -> Router {
    Router::new()
        .route("/api/rooms", get(live))
        .route("/ws/lobby", get(socket::open))
        .with_state(lobby)
}

#[derive(serde::Deserialize)]
struct Taken {
    #[serde(default)]
    all_boards: bool,
}

async fn live(
    State(lobby): State<Arc<Lobby>>,
    QueryString(page): QueryString<Page>,
    QueryString(taken): QueryString<Taken>,
) -> Answer<Json<LiveRooms>> {
    Ok(Json(lobby.live.page(page.after()?, page.limit() as usize, taken.all_boards)))
}
