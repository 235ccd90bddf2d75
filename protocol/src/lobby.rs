//! The messages of `/ws/lobby`: quick match, the live list and TV.

use crate::{
    Cause, Clock, Code, Failure,
    api::{LiveRoom, LiveRooms, RoomLink},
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
        /// What has changed in the first page of the live list. Only with `?changes=true`.
        LiveChanges(LiveChanges),
        /// What has changed in who is waiting. Only with `?changes=true`.
        SeekChanges(SeekChanges),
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

    /// Takes the last `seeks` to the present one.
    pub struct SeekChanges {
        /// The ids of the seeks that have left the list.
        pub gone: Vec<String>,
        /// The seeks that join it, at its end.
        pub added: Vec<OpenSeek>,
        /// As in `seeks`.
        pub online: u32,
    }

    /// Takes the last `live` to the present one.
    pub struct LiveChanges {
        /// The rooms that are new, or have changed in more than `progress` can say.
        pub rooms: Vec<LiveRoom>,
        /// The other rooms that have changed.
        pub progress: Vec<LiveProgress>,
        /// Every room's code, in order. Null if the rooms and their order are as they were.
        pub order: Option<Vec<Code>>,
        /// As in `live`.
        pub next: Option<String>,
    }

    /// The fields of a live room that change as its game goes on.
    pub struct LiveProgress {
        /// The room's code.
        pub code: Code,
        /// All the columns played.
        pub moves: String,
        /// How many watch.
        pub spectators: u32,
    }

    /// TV's choice: the most watched listed game, or else the exhibition.
    pub struct Tv {
        /// The room to watch.
        pub code: Code,
        /// Whether it is the machine against itself.
        pub exhibition: bool,
    }
}

impl Seeks {
    /// Brings the list up to date.
    pub fn apply(&mut self, changes: &SeekChanges) {
        self.seeks.retain(|seek| !changes.gone.contains(&seek.id));
        self.seeks.extend_from_slice(&changes.added);
        self.online = changes.online;
    }
}

impl LiveRooms {
    /// Brings the page up to date.
    pub fn apply(&mut self, changes: &LiveChanges) {
        let codes = || self.rooms.iter().map(|room| room.code).collect();
        let order: Vec<Code> = changes.order.clone().unwrap_or_else(codes);
        let updated = |code| {
            let mut room =
                changes.rooms.iter().chain(&self.rooms).find(|it| it.code == code)?.clone();
            if let Some(progress) = changes.progress.iter().find(|it| it.code == code) {
                (room.moves, room.spectators) = (progress.moves.clone(), progress.spectators);
            }
            Some(room)
        };
        self.rooms = order.into_iter().filter_map(updated).collect();
        self.next.clone_from(&changes.next);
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
