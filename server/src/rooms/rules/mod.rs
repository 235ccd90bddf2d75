//! A room, as a pure state machine: a room, a command and the moment go in, and the next room
//! comes out. Nothing here reads a clock, draws a number or waits.
//!
//! The JSON of [`Room`] is stored: give a new field a default, and rename nothing. Rooms that older
//! formats stored are read in `upgrade.rs`.

mod allowed;
mod clock;
mod command;
mod deadlines;
mod offers;
mod origin;
mod play;
mod seats;
mod sparring;
mod stopwatch;
mod terms;
mod tournament;
mod upgrade;
mod view;

#[cfg(any(test, feature = "fuzz"))]
pub mod simulation;
#[cfg(test)]
mod tests;

use cuatro_engine::{Position, internal::openings};
use cuatro_protocol::{
    Board, Cause, Clock, Code, Column, Mode, Seat,
    room::{Move, Tally},
};
use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};

use self::{clock::Timer, offers::Offers, origin::Rules, stopwatch::Stopwatch};
pub use self::{
    command::{Author, Command, Event, Moment, Timeouts, Transition},
    origin::{Arrangement, Origin, Sitter, Sparring, TournamentGame},
    sparring::SparringChoice,
    stopwatch::{Attendance, Gap},
    terms::{First, Stakes, Terms, TimeControl, is_default},
    view::{Awaited, DerivedState, Viewpoint, player},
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
    pub origin: Origin,
    /// A disc has been played with both seats taken, so the seats can no longer change hands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tally: Tally,
    pub game: Game,
    /// Games' ids, openings and the machine's seeds are derived from this, so no client can foresee them.
    secret: [u64; 2],
    pub created_ms: Millis,
    pub updated_ms: Millis,
    #[serde(skip)]
    stopwatch: Stopwatch,
}

/// The random values of a new room, and the time at which it is made.
#[derive(Clone, Copy)]
pub struct RoomSeed {
    pub code: Code,
    pub watch_code: Code,
    pub secret: [u64; 2],
    pub wall: Millis,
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
    /// A disc was taken back. `takebacks` also counts a change of who starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undone: bool,
    /// In sparring, the lowest strength that was in force before a change during the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_strength: Option<u8>,
    /// The player was given a hint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hinted: bool,
    /// It goes on from a game that had ended, after an undo.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resumed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    /// More detail than the ending's reason gives, such as why the game was called off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<Cause>,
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
    pub fn new(origin: Origin, seed: RoomSeed) -> Self {
        let terms = origin.terms();
        let mut room = Self {
            seq: 1,
            code: seed.code,
            watch_code: seed.watch_code,
            origin,
            started: false,
            tally: Tally::default(),
            game: Game { number: 1, timer: terms.time.clock().map(Timer::new), ..Game::default() },
            secret: seed.secret,
            created_ms: seed.wall,
            updated_ms: seed.wall,
            stopwatch: Stopwatch::default(),
        };
        let (given, first) = match &room.origin {
            Origin::Tournament(game) => (game.given.clone(), Seat::One),
            Origin::Practice { given, seat, .. } => (given.clone(), *seat),
            _ if room.has_fair_start() => (room.draw_opening(), room.draw_first(terms.first)),
            _ => (Moves::empty(terms.board), room.draw_first(terms.first)),
        };
        room.game.set_up(given, first);
        room
    }

    pub fn seats(&self) -> [Option<Sitter>; 2] {
        self.origin.seats()
    }

    pub fn rules(&self) -> Rules {
        self.origin.rules()
    }

    pub fn mode(&self) -> Mode {
        self.origin.mode()
    }

    pub fn board(&self) -> Board {
        self.origin.terms().board
    }

    pub fn clock(&self) -> Option<Clock> {
        self.origin.terms().time.clock()
    }

    pub fn days_per_move(&self) -> Option<u32> {
        self.origin.terms().time.days_per_move()
    }

    pub fn rated(&self) -> bool {
        self.origin.terms().stakes == Stakes::Rated
    }

    pub fn listed(&self) -> bool {
        self.origin.terms().listed
    }

    fn has_fair_start(&self) -> bool {
        self.origin.terms().stakes != Stakes::Casual
    }

    /// Whether a room on these terms would have the same time, stakes and board.
    pub fn plays_as(&self, terms: &Terms) -> bool {
        let played = |it: Terms| (it.time.clock(), it.time.days_per_move(), it.stakes, it.board);
        played(self.origin.terms()) == played(*terms)
    }

    pub fn person(&self, seat: Seat) -> Option<PlayerId> {
        self.seats()[seat.index()].and_then(Sitter::person)
    }

    /// Which of the two seats a player holds.
    pub fn seats_of(&self, player: Option<PlayerId>) -> [bool; 2] {
        Seat::BOTH.map(|seat| player.is_some() && self.person(seat) == player)
    }

    /// Who sits in each seat, or is expected in it.
    pub fn expected(&self) -> [Option<PlayerId>; 2] {
        [self.person(Seat::One), self.person(Seat::Two).or(self.origin.rival())]
    }

    fn is_full(&self) -> bool {
        self.seats().iter().all(Option::is_some)
    }

    pub fn turn(&self) -> Option<Seat> {
        (self.is_full() && self.game.ending.is_none()).then(|| self.game.side_to_move())
    }

    /// Whether "my games" shows it: an invitation, or a game that has begun and not ended.
    pub fn is_open(&self) -> bool {
        self.game.ending.is_none()
            && match self.mode() {
                Mode::Online => true,
                Mode::Ai | Mode::Local => self.game.moves.ply() > 0,
                _ => false,
            }
    }

    pub fn machine_turn(&self) -> Option<MachineTurn> {
        let seat = self.turn()?;
        Some(MachineTurn {
            seat,
            machine: self.seats()[seat.index()]?.machine()?,
            position: self.game.moves.position(),
            seed: self.derive("machine", self.game.moves.ply()),
            game: self.game.number,
        })
    }

    pub fn game_id(&self) -> String {
        hex::encode(&self.derive("game", 0)[..10])
    }

    fn draw_opening(&self) -> Moves {
        if !self.board().is_classic() {
            return Moves::empty(self.board());
        }
        let opening = openings::pick(&mut StdRng::from_seed(self.derive("opening", 0)));
        // This cannot fail: the engine's tests play every opening of the pool.
        Moves::try_from(opening).unwrap_or_default()
    }

    fn draw_first(&self, first: First) -> Seat {
        match first {
            First::Me => Seat::One,
            First::Rival => Seat::Two,
            First::Random => Seat::One.at_ply(self.derive("first", 0)[0]),
        }
    }

    /// Bytes that look random, and are the same each time for this game, purpose and ply.
    fn derive(&self, purpose: &str, ply: u8) -> ids::Digest {
        let [high, low] = self.secret.map(u64::to_le_bytes);
        ids::digest(purpose, &[&high, &low, &self.game.number.to_le_bytes(), &[ply]])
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

    /// Whether a side has yet to make its first move. Until both have, the clocks stand still.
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
