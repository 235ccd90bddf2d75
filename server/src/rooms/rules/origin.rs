//! What made a room. The seats, the time control and the rules all follow from that, so a room
//! cannot hold a combination that does not exist, such as a rated game against the machine.

use cuatro_protocol::{Board, Clock, Code, Mode, Seat};
use serde::{Deserialize, Serialize};

use super::{
    is_default,
    terms::{First, Stakes, Terms, TimeControl},
};
use crate::base::{
    board::{Ending, Moves},
    ids::PlayerId,
    machine::Machine,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// Anyone who has the link may become the guest.
    Invitation {
        host: PlayerId,
        guest: Option<PlayerId>,
        terms: Terms,
    },
    /// Only `rival` may take the second seat.
    Challenge {
        host: PlayerId,
        rival: PlayerId,
        accepted: bool,
        terms: Terms,
    },
    Quick {
        players: [PlayerId; 2],
        clock: Clock,
        rated: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        board: Board,
    },
    Tournament(Box<TournamentGame>),
    /// A player's saved, scored game against one level of the machine.
    Level {
        player: PlayerId,
        machine: Machine,
    },
    Sparring {
        player: PlayerId,
        settings: Sparring,
    },
    /// The player sits in `seat`, and is first to move after `given`.
    Practice {
        player: PlayerId,
        seat: Seat,
        machine: Machine,
        given: Moves,
    },
    /// Two people at one player's device.
    OneScreen {
        player: PlayerId,
        #[serde(default, skip_serializing_if = "is_default")]
        board: Board,
    },
    /// The machine against itself.
    Exhibition,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentGame {
    pub arrangement: Arrangement,
    pub players: [PlayerId; 2],
    /// Shown in place of the players' own names.
    pub names: [String; 2],
    pub clock: Option<Clock>,
    /// Seat 1 is first to move after these discs.
    pub given: Moves,
    /// The tournament is paused, so the time for a first move does not run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paused: bool,
    /// The result that the tournament has put in place of the game's own, if any. Clients are shown this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ruling: Option<Ending>,
}

/// Which game of which tournament a room holds. Rooms only pass it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    pub by: Code,
    pub game: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sparring {
    pub strength: u8,
    /// The strength follows the player's results.
    pub adapts: bool,
    pub first: First,
    #[serde(default, skip_serializing_if = "is_default")]
    pub board: Board,
}

/// Who holds a seat. It holds an id and never a name, so that renaming a player is one write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sitter {
    Person(PlayerId),
    Machine(Machine),
}

/// How a draw, a takeback or a rematch comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    Never,
    Agreed,
    /// Asking is enough.
    Free,
}

/// What it costs to miss the first move, or to leave before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoShow {
    /// The game is aborted, at no cost. The time for a first move runs only while both players are there.
    Abort,
    /// The game is lost. The time for a first move runs even if a player is absent, and an empty board can be resigned.
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub draws: Consent,
    pub takebacks: Consent,
    pub rematch: Consent,
    /// Whether a game under way can be given up for a new one at no cost.
    pub restart: bool,
    /// Whether the next game is started by whoever went second in this one.
    pub alternates: bool,
    pub hints: bool,
    /// Whether a game with a clock can be claimed from a rival who has been gone for a while.
    pub claims: bool,
    pub no_show: NoShow,
}

impl Rules {
    const SOLO: Self = Self {
        draws: Consent::Never,
        takebacks: Consent::Never,
        rematch: Consent::Free,
        restart: false,
        alternates: false,
        hints: false,
        claims: true,
        no_show: NoShow::Abort,
    };

    const ONLINE: Self = Self {
        draws: Consent::Agreed,
        takebacks: Consent::Agreed,
        rematch: Consent::Agreed,
        alternates: true,
        ..Self::SOLO
    };
}

impl Origin {
    pub fn invitation(host: PlayerId, terms: Terms) -> Self {
        Self::Invitation { host, guest: None, terms }
    }

    pub fn challenge(host: PlayerId, rival: PlayerId, terms: Terms) -> Self {
        Self::Challenge { host, rival, accepted: false, terms }
    }

    pub fn seats(&self) -> [Option<Sitter>; 2] {
        let person = |player| Some(Sitter::Person(player));
        let computer = |machine| Some(Sitter::Machine(machine));
        match *self {
            Self::Invitation { host, guest, .. } => [person(host), guest.and_then(person)],
            Self::Challenge { host, rival, accepted, .. } => {
                [person(host), person(rival).filter(|_| accepted)]
            }
            Self::Quick { players, .. } => players.map(person),
            Self::Tournament(ref game) => game.players.map(person),
            Self::Level { player, machine }
            | Self::Practice { player, machine, seat: Seat::One, .. } => {
                [person(player), computer(machine)]
            }
            Self::Practice { player, machine, seat: Seat::Two, .. } => {
                [computer(machine), person(player)]
            }
            Self::Sparring { player, settings } => {
                [person(player), computer(Machine::Sparring(settings.strength))]
            }
            Self::OneScreen { player, .. } => [person(player); 2],
            Self::Exhibition => [computer(Machine::Hard); 2],
        }
    }

    pub fn terms(&self) -> Terms {
        match *self {
            Self::Invitation { terms, .. } | Self::Challenge { terms, .. } => terms,
            Self::Quick { clock, rated, board, .. } => Terms {
                time: TimeControl::Clock(clock),
                stakes: Stakes::of(false, rated),
                first: First::Me,
                listed: true,
                board,
            },
            Self::Tournament(ref game) => Terms {
                time: game.clock.map_or(TimeControl::Unlimited, TimeControl::Clock),
                stakes: Stakes::of(game.given.ply() > 0, false),
                board: game.given.board(),
                ..Terms::default()
            },
            Self::Sparring { settings, .. } => {
                Terms { first: settings.first, board: settings.board, ..Terms::default() }
            }
            Self::Practice { ref given, .. } => Terms { board: given.board(), ..Terms::default() },
            Self::OneScreen { board, .. } => Terms { board, ..Terms::default() },
            Self::Level { .. } | Self::Exhibition => Terms::default(),
        }
    }

    pub fn rules(&self) -> Rules {
        use Consent::{Free, Never};
        match self {
            Self::Invitation { .. } | Self::Challenge { .. } | Self::Quick { .. } => {
                let rated = self.terms().stakes == Stakes::Rated;
                if rated { Rules { takebacks: Never, ..Rules::ONLINE } } else { Rules::ONLINE }
            }
            Self::Tournament(_) => Rules {
                takebacks: Never,
                rematch: Never,
                // No claims, because the host may be passing the missing player's place to another device.
                claims: false,
                no_show: NoShow::Forfeit,
                ..Rules::ONLINE
            },
            Self::Level { .. } => Rules::SOLO,
            Self::Sparring { .. } | Self::Practice { .. } => {
                Rules { takebacks: Free, hints: true, ..Rules::SOLO }
            }
            Self::OneScreen { .. } => {
                Rules { takebacks: Free, restart: true, alternates: true, ..Rules::SOLO }
            }
            Self::Exhibition => Rules { alternates: true, ..Rules::SOLO },
        }
    }

    /// The mode as the protocol and finished games name it.
    pub fn mode(&self) -> Mode {
        match self {
            Self::Invitation { .. }
            | Self::Challenge { .. }
            | Self::Quick { .. }
            | Self::Tournament(_) => Mode::Online,
            Self::Level { .. } => Mode::Ai,
            Self::Sparring { .. } => Mode::Sparring,
            Self::Practice { .. } => Mode::Practice,
            Self::OneScreen { .. } => Mode::Local,
            Self::Exhibition => Mode::Exhibition,
        }
    }

    /// The player to whom a challenge was sent.
    pub fn rival(&self) -> Option<PlayerId> {
        if let Self::Challenge { rival, .. } = *self { Some(rival) } else { None }
    }

    pub fn tournament(&self) -> Option<&TournamentGame> {
        if let Self::Tournament(game) = self { Some(game) } else { None }
    }
}

impl Sitter {
    pub fn person(self) -> Option<PlayerId> {
        if let Self::Person(player) = self { Some(player) } else { None }
    }

    pub fn machine(self) -> Option<Machine> {
        if let Self::Machine(machine) = self { Some(machine) } else { None }
    }
}
