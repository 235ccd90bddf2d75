//! Reads a room as formats 1 and 2 stored it, with its origin spread over a dozen fields. Format 1
//! had fewer of them, and is otherwise the same. Nothing else knows of this shape.

use cuatro_protocol::{Board, Clock, Code, Mode, Seat, room::Tally};
use serde::{Deserialize, de::Error};

use super::{
    Arrangement, First, Game, Machine, Origin, Room, Sitter, Sparring, Stakes, Terms, TimeControl,
    TournamentGame,
};
use crate::base::{ids::PlayerId, time::Millis};

#[derive(Deserialize)]
struct OldRoom {
    seq: u64,
    code: Code,
    watch_code: Code,
    mode: Mode,
    seats: [Option<Sitter>; 2],
    #[serde(flatten)]
    options: OldOptions,
    game: Game,
    secret: [u64; 2],
    created_ms: Millis,
    updated_ms: Millis,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldOptions {
    listed: bool,
    quick: bool,
    rival: Option<PlayerId>,
    arranged: Option<OldArranged>,
    sparring: Option<OldSparring>,
    started: bool,
    clock: Option<Clock>,
    days_per_move: Option<u32>,
    fair: bool,
    rated: bool,
    early_disc: bool,
    tally: Tally,
}

#[derive(Deserialize)]
struct OldArranged {
    arrangement: Arrangement,
    names: [String; 2],
}

#[derive(Clone, Copy, Deserialize)]
struct OldSparring {
    adapts: bool,
    first: First,
}

impl Room {
    pub fn from_format_1_or_2(json: &str) -> serde_json::Result<Self> {
        let old: OldRoom = serde_json::from_str(json)?;
        Ok(Self {
            origin: old.origin().ok_or_else(|| Error::custom("its seats do not fit its mode"))?,
            seq: old.seq,
            code: old.code,
            watch_code: old.watch_code,
            started: old.options.started,
            tally: old.options.tally,
            game: old.game,
            secret: old.secret,
            created_ms: old.created_ms,
            updated_ms: old.updated_ms,
            stopwatch: Default::default(),
        })
    }
}

impl OldRoom {
    fn origin(&self) -> Option<Origin> {
        let (options, board) = (&self.options, Board::CLASSIC);
        let [one, two] = self.seats.map(|sitter| sitter?.person());
        let machine = self.seats.iter().find_map(|&sitter| sitter?.machine());
        let given = self.game.moves.up_to(self.game.given);
        Some(match (self.mode, &options.arranged, options.rival) {
            (Mode::Online, Some(arranged), _) => Origin::Tournament(Box::new(TournamentGame {
                arrangement: arranged.arrangement,
                players: [one?, two?],
                names: arranged.names.clone(),
                paused: false,
                ruling: None,
                clock: options.clock,
                given,
            })),
            (Mode::Online, None, Some(rival)) => {
                let (accepted, terms) = (two.is_some(), options.terms());
                Origin::Challenge { host: one?, rival, accepted, terms }
            }
            (Mode::Online, ..) if options.quick => Origin::Quick {
                players: [one?, two?],
                clock: options.clock?,
                rated: options.rated,
                board,
            },
            (Mode::Online, ..) => {
                Origin::Invitation { host: one?, guest: two, terms: options.terms() }
            }
            (Mode::Ai, ..) => Origin::Level { player: one?, machine: machine? },
            (Mode::Sparring, ..) => {
                let OldSparring { adapts, first } = options.sparring?;
                let strength = machine.and_then(Machine::strength)?;
                Origin::Sparring {
                    player: one?,
                    settings: Sparring { strength, adapts, first, board },
                }
            }
            (Mode::Practice, ..) => {
                let seat = if one.is_some() { Seat::One } else { Seat::Two };
                Origin::Practice { player: one.or(two)?, seat, machine: machine?, given }
            }
            (Mode::Local, ..) => Origin::OneScreen { player: one?, board },
            (Mode::Exhibition, ..) => Origin::Exhibition,
            _ => return None,
        })
    }
}

impl OldOptions {
    fn terms(&self) -> Terms {
        let time = match (self.clock, self.days_per_move) {
            (Some(clock), _) => TimeControl::Clock(clock),
            (_, Some(days)) => TimeControl::DaysPerMove(days),
            _ if self.early_disc => TimeControl::UnlimitedWithEarlyDisc,
            _ => TimeControl::Unlimited,
        };
        // `first` was not stored, and no longer matters: the first game has been set up.
        let stakes = Stakes::of(self.fair, self.rated);
        Terms { time, stakes, first: First::Me, listed: self.listed, board: Board::CLASSIC }
    }
}
