//! The messages of `/ws/lobby`: quick match, the live list and TV.

use crate::{
    Clock, Code, Failure,
    api::{LiveRooms, RoomLink},
};

messages! {
    /// What a client sends to the lobby.
    pub enum LobbyRequest {
        /// Joins the quick-match queue, until matched, cancelled or disconnected. Needs a token.
        Seek {
            /// Only people who want the same clock are paired.
            clock: Clock,
        },
        /// Leaves the queue.
        CancelSeek,
        /// Asks for `live` and `tv`, now and whenever they change.
        Follow,
        /// Asks for a `pong`.
        Ping,
    }
}

messages! {
    /// What the lobby sends.
    pub enum LobbyMessage {
        /// The caller is in the queue.
        Seeking(Seeking),
        /// The caller is out of the queue: they cancelled, or seek from another connection.
        SeekEnded,
        /// A rival was found, and both are seated in this room.
        Matched(RoomLink),
        /// The first page of the live list.
        Live(LiveRooms),
        /// What TV shows.
        Tv(Tv),
        /// A refusal.
        Error(Failure),
        /// The answer to `ping`.
        Pong,
    }
}

record! {
    /// A place in the quick-match queue.
    pub struct Seeking {
        /// The clock that was asked for.
        pub clock: Clock,
    }

    /// TV's choice: the most watched listed game, or else the exhibition.
    pub struct Tv {
        /// The room to watch.
        pub code: Code,
        /// Whether it is the machine against itself.
        pub exhibition: bool,
    }
}
