//! A room, as a pure state machine: a room, a command and the moment go in, and the next room
//! comes out. Nothing here reads a clock, draws a number or waits.
//!
//! The JSON of [`Room`] is the stored snapshot: give a new field a default, and rename nothing.

mod clock;
mod command;
mod offers;
mod play;
mod seats;
mod view;

#[cfg(any(test, feature = "fuzz"))]
pub mod simulation;
#[cfg(test)]
mod tests;

use cuatro_engine::Position;
use cuatro_protocol::{
    Clock, Code, Column, Level, Mode, Seat,
    room::{Move, Tally},
};
use serde::{Deserialize, Serialize};

use self::{clock::Timer, offers::Offers};
pub use self::{
    clock::{Attendance, Moment, Timeouts},
    command::{Author, Command, Event, Outcome},
    view::{Viewpoint, players},
};
use crate::base::{
    board::{Ending, Moves},
    ids::{self, PlayerId},
    time::Millis,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub seq: u64,
    pub code: Code,
    pub watch_code: Code,
    pub mode: Mode,
    pub seats: [Option<Sitter>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: bool,
    /// Made by quick match, so nobody is its host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quick: bool,
    /// A disc has been played here, which fixes the seats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "is_default")]
    tally: Tally,
    pub game: Game,
    /// Games' ids and the machine's seeds derive from this, so no client can foresee them.
    secret: [u64; 2],
    pub created_ms: Millis,
    pub updated_ms: Millis,
}

/// Who holds a seat. Never a name, so that renaming a player is one write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sitter {
    Person(PlayerId),
    Machine(Level),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub number: u32,
    pub starter: Seat,
    pub moves: Moves,
    /// The discs that a practice game starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    takebacks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "is_default")]
    offers: Offers,
    #[serde(default, skip_serializing_if = "is_default")]
    timer: Option<Timer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved_ms: Millis,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What chance and the calendar give a new room.
#[derive(Clone, Copy)]
pub struct RoomSeed {
    pub code: Code,
    pub watch_code: Code,
    pub secret: [u64; 2],
    pub wall: Millis,
}

/// The kinds of room, with what each is made from.
#[derive(Clone)]
pub enum Kind {
    Invitation { host: PlayerId, clock: Option<Clock>, listed: bool },
    Quick { players: [PlayerId; 2], clock: Clock },
    Ai { player: PlayerId, level: Level },
    Local { player: PlayerId },
    Practice { player: PlayerId, level: Level, given: Moves },
    Exhibition,
}

/// What the machine needs to choose its move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MachineTurn {
    pub seat: Seat,
    pub level: Level,
    pub position: Position,
    pub seed: [u8; 32],
    game: u32,
}

impl MachineTurn {
    pub fn dropping(&self, column: Column) -> Move {
        Move::new(self.game, self.position.ply().into(), column)
    }
}

impl Room {
    pub fn new(kind: Kind, seed: RoomSeed) -> Self {
        use Sitter::{Machine, Person};
        let mut room = Self {
            seq: 1,
            code: seed.code,
            watch_code: seed.watch_code,
            mode: Mode::Online,
            seats: [None; 2],
            listed: false,
            quick: false,
            started: false,
            clock: None,
            tally: Tally::default(),
            game: Game { number: 1, ..Game::default() },
            secret: seed.secret,
            created_ms: seed.wall,
            updated_ms: seed.wall,
        };
        (room.mode, room.seats) = match kind {
            Kind::Invitation { host, clock, listed } => {
                (room.clock, room.listed) = (clock, listed);
                (Mode::Online, [Some(Person(host)), None])
            }
            Kind::Quick { players, clock } => {
                (room.clock, room.listed, room.quick) = (Some(clock), true, true);
                (Mode::Online, players.map(|player| Some(Person(player))))
            }
            Kind::Ai { player, level } => (Mode::Ai, [Some(Person(player)), Some(Machine(level))]),
            Kind::Local { player } => (Mode::Local, [Some(Person(player)); 2]),
            Kind::Practice { player, level, given } => {
                // Whoever "started" is chosen so that the person has the move.
                room.game.starter = Seat::One.at_ply(given.ply());
                room.game.given = given.ply();
                room.game.moves = given;
                (Mode::Practice, [Some(Person(player)), Some(Machine(level))])
            }
            Kind::Exhibition => (Mode::Exhibition, [Some(Machine(Level::Hard)); 2]),
        };
        room.game.timer = room.clock.map(|clock| Timer::new(clock, 0));
        room
    }

    pub fn person(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat.index()].and_then(Sitter::person)
    }

    /// Which of the two seats a player holds.
    pub fn seats_of(&self, player: Option<PlayerId>) -> [bool; 2] {
        Seat::BOTH.map(|seat| player.is_some() && self.person(seat) == player)
    }

    fn is_full(&self) -> bool {
        self.seats.iter().all(Option::is_some)
    }

    pub fn turn(&self) -> Option<Seat> {
        (self.is_full() && self.game.ending.is_none()).then(|| self.game.side_to_move())
    }

    /// Whether "my games" shows it: an invitation, or a game that has begun and not ended.
    pub fn is_open(&self) -> bool {
        self.game.ending.is_none()
            && match self.mode {
                Mode::Online => true,
                Mode::Ai | Mode::Local => self.game.moves.ply() > 0,
                _ => false,
            }
    }

    pub fn machine_turn(&self) -> Option<MachineTurn> {
        let seat = self.turn()?;
        let level = self.seats[seat.index()]?.level()?;
        let seed = self.derive("machine", self.game.moves.ply());
        Some(MachineTurn {
            seat,
            level,
            position: self.game.moves.position(),
            seed,
            game: self.game.number,
        })
    }

    pub fn game_id(&self) -> String {
        hex::encode(&self.derive("game", 0)[..10])
    }

    fn derive(&self, purpose: &str, ply: u8) -> ids::Digest {
        let [high, low] = self.secret.map(u64::to_le_bytes);
        ids::digest(purpose, &[&high, &low, &self.game.number.to_le_bytes(), &[ply]])
    }
}

impl Sitter {
    pub fn person(self) -> Option<PlayerId> {
        match self {
            Self::Person(player) => Some(player),
            Self::Machine(_) => None,
        }
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Person(_) => None,
            Self::Machine(level) => Some(level),
        }
    }
}

impl Game {
    fn side_to_move(&self) -> Seat {
        self.starter.at_ply(self.moves.ply())
    }

    /// Nobody has played in it yet.
    fn is_untouched(&self) -> bool {
        self.moves.ply() == self.given
    }
}
