//! Making rooms, and listing them.

use crate::{Clock, Code, First, Level, Mode, Player, Seat, Start};

record! {
    /// The body of `POST /api/rooms`.
    pub struct NewRoom {
        /// `ai`, `local` and `sparring` give the caller's one room of that kind, and `exhibition` the server's.
        pub mode: Mode,
        /// The machine's level, for `ai` and `practice`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub level: Option<Level>,
        /// For `online`: whether the live list and TV may show it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub listed: bool,
        /// For `online`: the clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub clock: Option<Clock>,
        /// For `practice`: the position to play from. The caller has the side to move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub moves: Option<String>,
        /// For `practice`: the caller's seat, 1 unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub seat: Option<Seat>,
        /// For `online`: `empty` unless given, or `fair`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<Start>,
        /// For `online`: needs a clock or `days_per_move`, and implies a fair start.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub rated: bool,
        /// For `online`: 1 to 14, in place of `clock`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub days_per_move: Option<u32>,
        /// For `online`: makes it a challenge, in which only the player with this id can sit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rival: Option<String>,
        /// Who starts: in `online` the first game, in `sparring` each. `me` unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub first: Option<First>,
        /// For `online` with no clock: the host, if they start, may move before the guest sits.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub early_disc: bool,
        /// For `sparring`: 1 to 10. Left out, it stays as it was. A new rival adapts.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub strength: Option<u32>,
        /// For `sparring`: true makes the strength follow the player's results from now on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub adapts: bool,
        /// For every mode but `ai` and `exhibition`: `7x6` unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// The way into a room.
    pub struct RoomLink {
        /// For `/ws/CODE`, and to read aloud.
        pub code: Code,
        /// The room's page, as another device reaches it.
        pub url: String,
    }

    /// `GET /api/rooms`: listed games under way, the most watched first.
    pub struct LiveRooms {
        /// This page's rooms.
        pub rooms: Vec<LiveRoom>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A game on the live list.
    pub struct LiveRoom {
        /// The room's code.
        pub code: Code,
        /// Who plays.
        pub players: [Player; 2],
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played.
        pub moves: String,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// How many watch.
        pub spectators: u32,
        /// How many of `moves` stood on the board at the start.
        #[serde(default)]
        pub given: u8,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// `GET /api/me/rooms`: the caller's open invitations and games under way.
    pub struct MyRooms {
        /// Those where it is the caller's turn first, then the latest first.
        pub rooms: Vec<MyRoom>,
    }

    /// One of the caller's games under way.
    pub struct MyRoom {
        /// The room's code.
        pub code: Code,
        /// The kind of room.
        pub mode: Mode,
        /// The caller's seats.
        pub you: Vec<Seat>,
        /// Who plays; null for a free seat.
        pub players: [Option<Player>; 2],
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played.
        pub moves: String,
        /// Whether it waits for the caller's move.
        pub your_turn: bool,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// When it last changed.
        pub updated_ms: u64,
        /// How many of `moves` stood on the board at the start.
        #[serde(default)]
        pub given: u8,
        /// Whether it counts for ratings.
        #[serde(default)]
        pub rated: bool,
        /// The days a move, in place of a clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub days_per_move: Option<u32>,
        /// With days a move: when the side to move runs out of time.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub deadline_ms: Option<u64>,
        /// What made the room.
        #[serde(default)]
        pub origin: crate::Origin,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }
}

impl NewRoom {
    /// A room of this mode, with no option set.
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// The caller's room against a level.
    pub fn against(level: Level) -> Self {
        Self { level: Some(level), ..Self::new(Mode::Ai) }
    }
}
