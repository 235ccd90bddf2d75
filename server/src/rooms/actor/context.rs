//! What all the rooms of one node share.

use std::sync::Arc;

use cuatro_protocol::api::LiveRoom;
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

use crate::{
    actor::Host,
    ai::Ai,
    base::{
        hooks::Hooks,
        ids::{PlayerId, RoomId},
        time::Millis,
    },
    players::{Directory, People},
    rooms::{
        News,
        endings::MissedEnding,
        games::GameRecord,
        rules::{Room, Timeouts},
    },
    store::{Db, Sql},
};

/// What the operator has chosen for rooms.
pub struct Settings {
    pub timeouts: Timeouts,
    /// Between an exhibition's moves.
    pub exhibition_pace: Millis,
    pub rate_limits: bool,
    /// Whether a player may have a position of their choosing solved.
    pub analysis: bool,
    /// The hash of the page's files, by which a page knows that it is outdated.
    pub build: String,
}

/// A listed game with a player connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Live {
    pub room: LiveRoom,
    pub moved_ms: Millis,
}

/// This node's part of the live list, which its rooms keep up to date.
pub type LiveBoards = Arc<DashMap<RoomId, Live>>;

/// Gives a feature's statements for a game that has just ended between these people.
type GameRows = dyn Fn(&GameRecord, &People) -> Vec<Sql> + Send + Sync;

pub struct Context {
    pub db: Db,
    pub host: Arc<Host>,
    pub ai: Arc<Ai>,
    pub directory: Arc<Directory>,
    pub settings: Settings,
    pub live: LiveBoards,
    pub seated: Seated,
    /// The rooms to which a player is connected, with those players by seat.
    pub attended: DashMap<RoomId, [Option<PlayerId>; 2]>,
    pub watchers: Hooks<dyn Fn(News) + Send + Sync>,
    pub stored_with_games: Hooks<GameRows>,
    pub moves: metrics::Counter,
}

impl Context {
    /// Tells other features of a change that has been stored. None is no room.
    pub fn announce(&self, before: Option<&Room>, after: Option<&Room>) {
        News::between(before, after, |news| self.tell(news));
    }

    pub fn announce_endings(&self, missed: &[MissedEnding]) {
        missed.iter().for_each(|missed| self.tell(News::Awaited(missed.player)));
    }

    fn tell(&self, news: News) {
        self.watchers.each(|watch| watch(news));
    }

    pub fn new(
        db: Db,
        host: Arc<Host>,
        ai: Arc<Ai>,
        directory: Arc<Directory>,
        settings: Settings,
    ) -> Self {
        let (live, seated, attended, watchers, stored_with_games) = Default::default();
        Self {
            db,
            host,
            ai,
            directory,
            settings,
            live,
            seated,
            attended,
            watchers,
            stored_with_games,
            moves: metrics::counter!("cuatro_moves_total"),
        }
    }
}

/// The rooms in this node's memory where each player sits, so that news of a player goes to those
/// alone.
#[derive(Default)]
pub struct Seated(DashMap<PlayerId, Vec<RoomId>>);

impl Seated {
    pub fn rooms_of(&self, player: PlayerId) -> Vec<RoomId> {
        self.0.get(&player).map(|rooms| rooms.clone()).unwrap_or_default()
    }

    pub fn add(&self, player: PlayerId, room: RoomId) {
        self.0.entry(player).or_default().push(room);
    }

    pub fn remove(&self, player: PlayerId, room: RoomId) {
        self.0.remove_if_mut(&player, |_, rooms| {
            rooms.retain(|&other| other != room);
            rooms.is_empty()
        });
    }
}
