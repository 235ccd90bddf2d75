//! Making a room.

use cuatro_engine::internal::openings;
use cuatro_protocol::{Clock, Code, Seat, room::Tally};
use rand::{SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};

use super::{
    Arranged, Arrangement, Game, Machine, Mode, Room,
    Sitter::{self, Person},
    SparringChoice, Stopwatch, Timer,
};
use crate::base::{board::Moves, ids::PlayerId, time::Millis};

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
    /// With a `rival`, a challenge.
    Invitation {
        host: PlayerId,
        rival: Option<PlayerId>,
        terms: Terms,
    },
    Quick {
        players: [PlayerId; 2],
        clock: Clock,
        rated: bool,
    },
    /// One game that something outside has set up. Seat 1 is first to move after `given`.
    Arranged {
        players: [PlayerId; 2],
        names: [String; 2],
        clock: Clock,
        given: Moves,
        arrangement: Arrangement,
    },
    Ai {
        player: PlayerId,
        machine: Machine,
    },
    Local {
        player: PlayerId,
    },
    /// The player sits in `seat`, and is first to move after `given`.
    Practice {
        player: PlayerId,
        seat: Seat,
        machine: Machine,
        given: Moves,
    },
    Sparring {
        player: PlayerId,
        choice: SparringChoice,
    },
    Exhibition,
}

/// What a host chooses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub time: TimeControl,
    pub listed: bool,
    pub fair: bool,
    /// Implies `fair`.
    pub rated: bool,
    pub first: First,
    /// Counts only with unlimited time.
    pub early_disc: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    Clock(Clock),
    DaysPerMove(u32),
}

/// Who makes the first move: the room's maker or their rival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum First {
    #[default]
    Me,
    Rival,
    Random,
}

impl Room {
    pub fn new(kind: Kind, seed: RoomSeed) -> Self {
        let mut room = Self::empty(seed);
        let against = |player, machine| [Some(Person(player)), Some(Sitter::Machine(machine))];
        let both = |players: [PlayerId; 2]| players.map(|player| Some(Person(player)));
        match kind {
            Kind::Invitation { host, rival, terms } => {
                (room.seats[0], room.rival) = (Some(Person(host)), rival);
                room.agree_to(terms);
            }
            Kind::Quick { players, clock, rated } => {
                (room.seats, room.quick) = (both(players), true);
                let time = TimeControl::Clock(clock);
                room.agree_to(Terms { time, rated, listed: true, ..Terms::default() });
            }
            Kind::Arranged { players, names, clock, given, arrangement } => {
                (room.seats, room.clock, room.fair) = (both(players), Some(clock), given.ply() > 0);
                room.arranged = Some(Box::new(Arranged { arrangement, names }));
                room.game.set_up(given, Seat::One);
            }
            Kind::Ai { player, machine } => {
                (room.mode, room.seats) = (Mode::Ai, against(player, machine));
            }
            Kind::Local { player } => (room.mode, room.seats) = (Mode::Local, both([player; 2])),
            Kind::Practice { player, seat, machine, given } => {
                (room.mode, room.seats) = (Mode::Practice, against(player, machine));
                room.seats.rotate_left(seat.index());
                room.game.set_up(given, seat);
            }
            Kind::Sparring { player, choice } => {
                (room.mode, room.seats[0]) = (Mode::Sparring, Some(Person(player)));
                room.spar_as(choice);
            }
            Kind::Exhibition => {
                room.mode = Mode::Exhibition;
                room.seats = [Some(Sitter::Machine(Machine::Hard)); 2];
            }
        }
        room.game.timer = room.clock.map(Timer::new);
        room
    }

    fn empty(seed: RoomSeed) -> Self {
        Self {
            seq: 1,
            code: seed.code,
            watch_code: seed.watch_code,
            mode: Mode::Online,
            seats: [None; 2],
            listed: false,
            quick: false,
            rival: None,
            arranged: None,
            sparring: None,
            started: false,
            clock: None,
            days_per_move: None,
            fair: false,
            rated: false,
            early_disc: false,
            tally: Tally::default(),
            game: Game { number: 1, ..Game::default() },
            secret: seed.secret,
            created_ms: seed.wall,
            updated_ms: seed.wall,
            stopwatch: Stopwatch::default(),
        }
    }

    fn agree_to(&mut self, terms: Terms) {
        match terms.time {
            TimeControl::Unlimited => self.early_disc = terms.early_disc,
            TimeControl::Clock(clock) => self.clock = Some(clock),
            TimeControl::DaysPerMove(days) => self.days_per_move = Some(days),
        }
        (self.listed, self.rated) = (terms.listed, terms.rated);
        self.fair = terms.fair || terms.rated;
        let given = if self.fair { self.draw_opening() } else { Moves::default() };
        self.game.set_up(given, self.draw_first(terms.first));
    }

    pub(super) fn draw_opening(&self) -> Moves {
        let opening = openings::pick(&mut StdRng::from_seed(self.derive("opening", 0)));
        // The engine's tests play every opening of the pool.
        Moves::try_from(opening).unwrap_or_default()
    }

    pub(super) fn draw_first(&self, first: First) -> Seat {
        match first {
            First::Me => Seat::One,
            First::Rival => Seat::Two,
            First::Random => Seat::One.at_ply(self.derive("first", 0)[0]),
        }
    }
}

impl Room {
    /// Whether a room on these terms would have the same time, start and stakes.
    pub fn plays_as(&self, terms: &Terms) -> bool {
        let time = match (self.clock, self.days_per_move) {
            (Some(clock), _) => TimeControl::Clock(clock),
            (_, Some(days)) => TimeControl::DaysPerMove(days),
            _ => TimeControl::Unlimited,
        };
        (time, self.fair, self.rated) == (terms.time, terms.fair || terms.rated, terms.rated)
    }
}
