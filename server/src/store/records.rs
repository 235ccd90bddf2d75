//! What goes into a store and comes out of it.

use cuatro_protocol::{
    Clock, Code, Level, Mode, Seat,
    api::{FinishedGame, LiveRoom},
    build,
};
use serde::{Deserialize, Serialize};

use super::Stored;
use crate::{
    board::{Ending, Moves},
    ids::{Digest, PlayerId, RoomId},
    room::{self, Event, Kind, Names, Room, Sitter},
    time::{DAY, Millis},
};

/// How long two requests with one `once` count as the same first visit.
pub const ONCE_LASTS: Millis = 60_000;
/// A room where no disc was ever played, and a practice room, last this long from their making.
pub const UNPLAYED_ROOM_LASTS: Millis = 30 * DAY;
/// A guest who never played lasts this long from their last visit.
pub const IDLE_GUEST_LASTS: Millis = 90 * DAY;
/// A pairing is remembered this long past its end, to tell an old code from a wrong one.
pub const OLD_PAIRING_LASTS: Millis = DAY;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub id: PlayerId,
    pub name: String,
    pub leaderboard: bool,
    pub seen_ms: Millis,
}

#[derive(Clone)]
pub struct Newcomer {
    pub id: PlayerId,
    pub name: String,
    pub token: Digest,
    pub once: Option<Digest>,
    pub now: Millis,
}

/// What is None stays.
#[derive(Clone, Default)]
pub struct ProfileUpdate {
    pub name: Option<String>,
    pub leaderboard: Option<bool>,
    pub seen_ms: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pairing {
    Good(Profile),
    Wrong,
    Used,
    Expired,
}

/// Names a room of which there is only one: a player's saved game, or the exhibition.
#[derive(Clone)]
pub struct Slot(pub String);

impl Slot {
    pub fn of(kind: &Kind) -> Option<Self> {
        match kind {
            Kind::Ai { player, level } => Some(Self(format!("{player}/{level}"))),
            Kind::Local { player } => Some(Self(format!("{player}/local"))),
            Kind::Exhibition => Some(Self("exhibition".to_owned())),
            _ => None,
        }
    }
}

/// The facts that rooms are looked up by. Most moves change none, and so touch no index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Listing {
    pub code: Code,
    pub watch_code: Code,
    pub people: [Option<PlayerId>; 2],
    pub open: bool,
    pub ticking: bool,
    pub expires_ms: Option<Millis>,
}

impl Listing {
    pub fn of(room: &Room) -> Self {
        let expires =
            room.mode == Mode::Practice || (!room.started && room.mode != Mode::Exhibition);
        Self {
            code: room.code,
            watch_code: room.watch_code,
            people: Seat::BOTH.map(|seat| room.person(seat)),
            open: room.is_open(),
            ticking: room.ticking().is_some(),
            expires_ms: expires.then_some(room.created_ms + UNPLAYED_ROOM_LASTS),
        }
    }
}

/// One step of a room.
pub struct Save {
    pub id: RoomId,
    /// The new one.
    pub seq: u64,
    pub snapshot: String,
    /// Only if it has changed.
    pub listing: Option<Box<Listing>>,
    pub finished: Option<Box<GameRecord>>,
}

impl Save {
    pub fn between(id: RoomId, before: &Room, after: &Room, event: Event) -> Stored<Self> {
        let finished = match (before.game.ending, after.game.ending) {
            _ if event == Event::Restarted => {
                GameRecord::of(before, Ending::ABORTED, after.updated_ms)
            }
            (None, Some(ending)) => GameRecord::of(after, ending, after.updated_ms),
            _ => None,
        };
        let listing = Listing::of(after);
        Ok(Self {
            id,
            seq: after.seq,
            snapshot: snapshot(after)?,
            listing: (listing != Listing::of(before)).then(|| Box::new(listing)),
            finished: finished.map(Box::new),
        })
    }
}

pub fn snapshot(room: &Room) -> Stored<String> {
    // Enough for most rooms, so the buffer seldom grows.
    let mut json = Vec::with_capacity(512);
    serde_json::to_writer(&mut json, room)?;
    String::from_utf8(json).map_err(|error| super::StoreError(error.to_string()))
}

/// A finished game. Its JSON is stored: give a new field a default, and rename nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub mode: Mode,
    pub sitters: [Sitter; 2],
    pub starter: Seat,
    pub moves: Moves,
    /// The discs that a practice game started with, which nobody played in it.
    #[serde(default, skip_serializing_if = "room::is_default")]
    pub given: u8,
    pub ending: Ending,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    pub ended_ms: Millis,
}

/// What a game adds to a player's statistics.
pub struct Scored {
    pub player: PlayerId,
    pub level: Level,
    pub won: bool,
    pub drew: bool,
    pub score: u32,
}

impl GameRecord {
    fn of(room: &Room, ending: Ending, ended_ms: Millis) -> Option<Self> {
        Some(Self {
            id: room.game_id(),
            mode: room.mode,
            sitters: [room.seats[0]?, room.seats[1]?],
            starter: room.game.starter,
            moves: room.game.moves.clone(),
            given: room.game.given,
            ending,
            clock: room.clock,
            ended_ms,
        })
    }

    pub fn people(&self) -> [Option<PlayerId>; 2] {
        self.sitters.map(Sitter::person)
    }

    pub fn is_aborted(&self) -> bool {
        self.ending == Ending::ABORTED
    }

    pub fn scored(&self) -> Option<Scored> {
        let score =
            self.ending.score(self.mode, self.moves.position()).filter(|_| !self.is_aborted())?;
        Some(Scored {
            player: self.sitters[0].person()?,
            level: self.sitters[1].level()?,
            won: self.ending.winner == Some(Seat::One),
            drew: self.ending.winner.is_none(),
            score,
        })
    }

    pub fn shown(&self, names: &Names) -> FinishedGame {
        build!(FinishedGame {
            id: self.id.clone(),
            starter: self.starter,
            moves: self.moves.as_str().to_owned(),
            result: self.ending.result(self.mode, self.moves.position()),
            players: room::players(self.sitters, names),
            mode: self.mode,
            clock: self.clock,
            ended_ms: self.ended_ms,
        })
    }
}

/// A place on a leaderboard, and so also where its next page starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best_score: u32,
    pub best_streak: u32,
    /// When the later of those two was set.
    pub reached_ms: Millis,
    pub player: PlayerId,
}

impl Standing {
    /// The rising columns that a page starts after.
    pub fn sort_key(after: Option<Self>) -> (i64, i64, i64) {
        after.map_or((i64::MIN, 0, 0), |after| {
            let merit = i64::from(after.best_score) << 32 | i64::from(after.best_streak);
            (merit.wrapping_neg(), after.reached_ms as i64, after.player.0)
        })
    }
}

/// One connection's place in the quick-match queue. Random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seek {
    pub ticket: Ticket,
    pub player: PlayerId,
    pub clock: Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueNews {
    /// These two have left the queue together: make their room, then settle them.
    Paired([Seek; 2]),
    /// One of this node's seekers has a room.
    Matched(Ticket, Code),
    /// One of this node's seekers has given way to a newer seek by the same player.
    Ended(Ticket),
    /// One of them is out of the queue through no wish of theirs: an outage, or a rival who vanished.
    Dropped(Ticket),
}

/// A listed game with a player connected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Live {
    pub room: LiveRoom,
    pub moved_ms: Millis,
}
