//! The messages of `/ws/lobby`: quick match, the live list and TV.

use crate::{
    Cause, Clock, Code, Failure,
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
        /// As `seek`, but the clock may be left open and the game may be rated.
        Find(Wish),
        /// Plays the owner of an open seek, on their terms. Needs a token.
        TakeSeek {
            /// As `seeks` gives it.
            id: String,
        },
        /// Asks for `seeks`, now and whenever it changes.
        FollowSeeks,
        /// Says that this client takes every board. Until then `seeks`, `take_seek`, `live` and
        /// `tv` know only of 7 × 6. Send it before `follow` and `follow_seeks`.
        AllBoards,
    }
}

messages! {
    /// What the lobby sends.
    pub enum LobbyMessage {
        /// The caller is in the queue.
        Seeking(Seeking),
        /// The caller is out of the queue.
        SeekEnded {
            /// `withdrawn`, `sought_elsewhere` or `game_started`.
            #[serde(default)]
            cause: Cause,
        },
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
        /// Who is waiting.
        Seeks(Seeks),
    }
}

record! {
    /// A place in the quick-match queue.
    pub struct Seeking {
        /// The clock that was asked for.
        pub clock: Clock,
        /// Whether any other would do. `clock` is then the one played if the rival does not mind either.
        #[serde(default)]
        pub any_clock: bool,
        /// Whether the game will be rated.
        #[serde(default)]
        pub rated: bool,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// The game that someone is looking for.
    #[derive(Copy)]
    pub struct Wish {
        /// Null for any clock.
        #[serde(default)]
        pub clock: Option<Clock>,
        /// Rated seeks meet only each other.
        #[serde(default)]
        pub rated: bool,
        /// `7x6` unless given. Only seeks for the same board meet.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// The open seeks, without those of anyone whom the caller blocks or who blocks them.
    pub struct Seeks {
        /// The oldest first, 50 at most.
        pub seeks: Vec<OpenSeek>,
        /// How many people have a client open. Bots do not count.
        pub online: u32,
    }

    /// Someone who is waiting for a game.
    pub struct OpenSeek {
        /// Names the seek, for `take_seek`.
        pub id: String,
        /// Its owner's name.
        pub name: String,
        /// Null for any clock.
        pub clock: Option<Clock>,
        /// Whether the game will be rated.
        pub rated: bool,
        /// For a rated seek: its owner's rating, if they have one.
        pub rating: Option<crate::rivals::Rating>,
        /// Whether it is the caller's own.
        pub you: bool,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// TV's choice: the most watched listed game, or else the exhibition.
    pub struct Tv {
        /// The room to watch.
        pub code: Code,
        /// Whether it is the machine against itself.
        pub exhibition: bool,
    }
}

impl Wish {
    /// What is played when both will take any clock.
    pub const USUAL_CLOCK: Clock = Clock::new(180, 2);

    /// A game with this clock, or with any.
    pub const fn new(clock: Option<Clock>, rated: bool) -> Self {
        Self { clock, rated, board: None }
    }
}
