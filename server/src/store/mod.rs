//! What the server keeps, behind one interface. Each method is atomic.

pub mod postgres;
mod records;
pub mod sqlite;

#[cfg(test)]
mod conformance;

use async_trait::async_trait;
use cuatro_protocol::{
    Code, ErrorCode, Failure, Level,
    api::{LevelStats, Review},
};

pub use self::records::*;
use crate::{
    ids::{Digest, PlayerId, RoomId},
    refusal::refusal,
    room::{Names, Room},
    time::Millis,
};

/// The store did not do it, or cannot say whether it did.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(pub String);

pub type Stored<T> = Result<T, StoreError>;

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "the store failed");
        crate::telemetry::store_errors().increment(1);
        refusal(ErrorCode::Unavailable)
    }
}

pub fn unavailable(error: StoreError) -> ErrorCode {
    Failure::from(error).code
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self(format!("a stored record is damaged: {error}"))
    }
}

#[async_trait]
pub trait Store: Players + Rooms + Games + Lobby + Send + Sync {
    /// Succeeds while the store takes writes.
    async fn check(&self) -> Stored<()>;

    /// Deletes a bounded batch of what has expired by `now`. Gives whether more may be left.
    async fn expire(&self, now: Millis) -> Stored<bool>;

    /// Finishes the writes under way and lets go of everything.
    async fn close(&self);
}

#[async_trait]
pub trait Players {
    /// Makes the player with their first token. If one was made with the same `once` within
    /// [`ONCE_LASTS`], gives that one instead and stores nothing.
    async fn create_player(&self, newcomer: Newcomer) -> Stored<Profile>;

    async fn player_by_token(&self, token: Digest) -> Stored<Option<Profile>>;

    async fn names(&self, players: Vec<PlayerId>) -> Stored<Names>;

    async fn update_player(&self, player: PlayerId, change: ProfileUpdate) -> Stored<()>;

    /// Deletes the player with their tokens, statistics, and the rooms and games that no other
    /// person has a part in.
    async fn delete_player(&self, player: PlayerId) -> Stored<()>;

    /// The player's tokens with when each was made, oldest first.
    async fn tokens(&self, player: PlayerId) -> Stored<Vec<(Digest, Millis)>>;

    /// Also ends the player's unused pairing, which that device may have made.
    async fn revoke_token(&self, token: Digest) -> Stored<()>;

    /// Replaces the player's unused pairing, if they have one.
    async fn create_pairing(
        &self,
        code: Digest,
        player: PlayerId,
        expires_ms: Millis,
    ) -> Stored<()>;

    /// Looks a pairing up. Given a `token`, also uses it up and gives its player that token.
    async fn pairing(&self, code: Digest, token: Option<Digest>, now: Millis) -> Stored<Pairing>;
}

#[async_trait]
pub trait Rooms {
    /// Stores a new room and gives its code. If `slot` already has a room, gives that one's code
    /// instead. None if one of the room's codes is taken.
    async fn create_room(&self, room: &Room, slot: Option<&Slot>) -> Stored<Option<Code>>;

    async fn room_in_slot(&self, slot: &Slot) -> Stored<Option<Code>>;

    /// The room that has this code, as its invitation or as its watch-only code.
    async fn find_room(&self, code: Code) -> Stored<Option<RoomId>>;

    /// The room as it was last stored.
    async fn load_room(&self, id: RoomId) -> Stored<Option<Room>>;

    /// Stores the next state of a room, with the game that it finished and that game's
    /// statistics. Fails, and stores none of it, unless the stored `seq` is the one before.
    async fn save_room(&self, save: Save) -> Stored<()>;

    async fn delete_room(&self, id: RoomId) -> Stored<()>;

    /// Every room where the player holds a seat.
    async fn seated_rooms(&self, player: PlayerId) -> Stored<Vec<RoomId>>;

    /// Those of them that are [open](Room::is_open).
    async fn open_rooms(&self, player: PlayerId) -> Stored<Vec<(RoomId, Room)>>;

    /// Rooms with a running clock, which must be in some process's memory.
    async fn ticking_rooms(&self) -> Stored<Vec<RoomId>>;
}

#[async_trait]
pub trait Games {
    async fn game(&self, id: &str) -> Stored<Option<GameRecord>>;

    /// A player's games but the aborted ones, newest first, each with the number to go on from.
    async fn games_of(
        &self,
        player: PlayerId,
        before: i64,
        limit: u32,
    ) -> Stored<Vec<(i64, GameRecord)>>;

    async fn review(&self, game: &str) -> Stored<Option<Review>>;

    async fn save_review(&self, game: &str, review: &Review) -> Stored<()>;

    /// The levels that the player has finished a game against. Ranks are left out.
    async fn stats(&self, player: PlayerId) -> Stored<Vec<(Level, LevelStats)>>;

    /// Those who opted in and have won at this level, best first.
    async fn leaders(
        &self,
        level: Level,
        after: Option<Standing>,
        limit: u32,
    ) -> Stored<Vec<(Standing, String)>>;
}

/// What the nodes of a cluster share only while they live.
#[async_trait]
pub trait Lobby {
    /// Puts a seeker in the quick-match queue, and ends that player's earlier seek.
    async fn join_queue(&self, seek: Seek) -> Stored<()>;

    /// Gives whether it was still waiting. If not, it has had its news or is about to.
    async fn leave_queue(&self, ticket: Ticket) -> Stored<bool>;

    /// Waits for news for this node. Each pair is given to one node, once.
    async fn queue_news(&self) -> Stored<Vec<QueueNews>>;

    /// Tells a pair's nodes their room, or with None that it could not be made.
    async fn settle(&self, pair: [Ticket; 2], room: Option<Code>) -> Stored<()>;

    /// Publishes this node's part of the live list, and gives the other nodes' parts.
    async fn share_live(&self, ours: &[Live]) -> Stored<Vec<Live>>;
}
