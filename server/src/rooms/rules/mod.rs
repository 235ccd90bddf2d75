//! A room, as a pure state machine: a room, a command and the moment go in, and the next room
//! comes out. Nothing here reads a clock, draws a number or waits.
//!
//! The JSON of [`Room`] is the stored snapshot: give a new field a default, and rename nothing.

mod allowed;
mod arranged;
mod clock;
mod command;
mod deadlines;
mod kind;
mod offers;
mod origin;
mod play;
mod seats;
mod sparring;
mod stopwatch;
mod view;

#[cfg(any(test, feature = "fuzz"))]
pub mod simulation;
#[cfg(test)]
mod tests;

use cuatro_engine::Position;
use cuatro_protocol::{
    Clock, Code, Column, Level, Seat,
    room::{Move, Tally},
};
use serde::{Deserialize, Serialize};

use self::{
    arranged::Arranged, clock::Timer, offers::Offers, origin::Mode, sparring::Sparring,
    stopwatch::Stopwatch,
};
pub use self::{
    arranged::Arrangement,
    command::{Author, Command, Event, Moment, Outcome, Timeouts},
    kind::{First, Kind, RoomSeed, Terms, TimeControl},
    origin::Origin,
    sparring::SparringChoice,
    stopwatch::{Attendance, Gap},
    view::{Awaited, DerivedState, Viewpoint, players},
};
pub use crate::base::machine::Machine;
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
    /// With `quick`, `rival` and `arranged`, how the origin is stored. See [`Room::origin`].
    mode: Mode,
    pub seats: [Option<Sitter>; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    quick: bool,
    /// The only player who can take the guest's seat.
    #[serde(default, skip_serializing_if = "is_default")]
    rival: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "is_default")]
    arranged: Option<Box<Arranged>>,
    #[serde(default, skip_serializing_if = "is_default")]
    sparring: Option<Sparring>,
    /// A disc has been played here with both seats taken, which fixes them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub days_per_move: Option<u32>,
    /// Games begin from a drawn opening.
    #[serde(default, skip_serializing_if = "is_default")]
    fair: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rated: bool,
    /// The host may move before the guest sits.
    #[serde(default, skip_serializing_if = "is_default")]
    early_disc: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tally: Tally,
    pub game: Game,
    /// Games' ids, openings and the machine's seeds derive from this, so no client can foresee them.
    secret: [u64; 2],
    pub created_ms: Millis,
    pub updated_ms: Millis,
    #[serde(skip)]
    stopwatch: Stopwatch,
}

/// Who holds a seat. Never a name, so that renaming a player is one write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sitter {
    Person(PlayerId),
    Machine(Machine),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub number: u32,
    /// Whose disc is the first on the board, given or played.
    pub starter: Seat,
    pub moves: Moves,
    /// The discs that the game starts with: a fair opening, or a position to practise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub given: u8,
    /// The second game from a fair opening, with sides changed.
    #[serde(default, skip_serializing_if = "is_default")]
    return_game: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    takebacks: u32,
    /// It goes on from a game that had ended, after an undo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resumed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "is_default")]
    offers: Offers,
    #[serde(default, skip_serializing_if = "is_default")]
    timer: Option<Timer>,
    /// With days a move: when the side to move runs out of time, by the wall clock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub due_ms: Option<Millis>,
    /// The side to move has been warned of `due_ms`.
    #[serde(default, skip_serializing_if = "is_default")]
    reminded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved_ms: Millis,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What the machine needs to choose its move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MachineTurn {
    pub seat: Seat,
    pub machine: Machine,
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
    /// The oldest format whose nodes play this room rightly. A node of format 1 drops `early_disc`
    /// and the clocks' history too, but then only refuses an early disc or refunds less.
    pub fn format(&self) -> u32 {
        let new_origin = self.rival.is_some() || self.arranged.is_some() || self.sparring.is_some();
        let new_terms = self.fair || self.rated || self.days_per_move.is_some();
        if new_origin || new_terms { 2 } else { 1 }
    }

    pub fn person(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat.index()].and_then(Sitter::person)
    }

    /// Which of the two seats a player holds.
    pub fn seats_of(&self, player: Option<PlayerId>) -> [bool; 2] {
        Seat::BOTH.map(|seat| player.is_some() && self.person(seat) == player)
    }

    /// Who sits in each seat, or is expected in it.
    pub fn expected(&self) -> [Option<PlayerId>; 2] {
        [self.person(Seat::One), self.person(Seat::Two).or(self.rival)]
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
                Mode::Practice | Mode::Sparring | Mode::Exhibition => false,
            }
    }

    pub fn machine_turn(&self) -> Option<MachineTurn> {
        let seat = self.turn()?;
        Some(MachineTurn {
            seat,
            machine: self.seats[seat.index()]?.machine()?,
            position: self.game.moves.position(),
            seed: self.derive("machine", self.game.moves.ply()),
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

    pub fn machine(self) -> Option<Machine> {
        match self {
            Self::Person(_) => None,
            Self::Machine(machine) => Some(machine),
        }
    }

    pub fn level(self) -> Option<Level> {
        self.machine().map(Machine::level)
    }
}

impl Game {
    fn side_to_move(&self) -> Seat {
        self.starter.at_ply(self.moves.ply())
    }

    /// The discs that were played, not given.
    fn played(&self) -> u8 {
        self.moves.ply().saturating_sub(self.given)
    }

    fn is_untouched(&self) -> bool {
        self.played() == 0
    }

    /// Until each side has made a move, clocks stand still.
    fn is_opening(&self) -> bool {
        self.played() < 2
    }

    /// Begins from `given`, with `first` to move.
    fn set_up(&mut self, given: Moves, first: Seat) {
        (self.starter, self.given) = (first.at_ply(given.ply()), given.ply());
        self.moves = given;
    }

    /// Who made, or is to make, the first move after the given discs.
    fn first_mover(&self) -> Seat {
        self.starter.at_ply(self.given)
    }
}
