//! What the host chose, checked and with the defaults filled in.

use std::ops::RangeInclusive;

use cuatro_protocol::{
    Board, Clock, ErrorCode, Failure, Start,
    tournament::{NamePolicy, NewTournament, TournamentFormat, TournamentSettings},
};
use serde::{Deserialize, Serialize};

use crate::base::{
    board,
    errors::refusal,
    time::{DAY, Millis},
};

const DEFAULT_ROUNDS: u32 = 5;
const DEFAULT_MINUTES: u32 = 15;
const DEFAULT_BREAK_S: u32 = 15;
const LATEST_START: Millis = 30 * DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub format: Format,
    pub clock: Option<Clock>,
    pub games: u32,
    pub fair_start: bool,
    pub break_s: u32,
    pub starts_ms: Option<Millis>,
    pub listed: bool,
    pub names: Names,
    pub bots: bool,
    #[serde(default)]
    pub board: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Arena { minutes: u32 },
    Swiss { rounds: u32 },
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Names {
    Filtered,
    Any,
    Generated,
}

impl Settings {
    pub fn new(asked: &NewTournament, now: Millis) -> Result<Self, Failure> {
        let rounds = within("rounds", asked.rounds, NewTournament::ROUNDS)?;
        let minutes = within("minutes", asked.minutes, NewTournament::MINUTES)?;
        let games = within("games", asked.games, NewTournament::GAMES)?;
        let break_s = within("break_s", asked.break_s, NewTournament::BREAK_S)?;
        let (format, usual_break_s) = match asked.format {
            TournamentFormat::Arena => {
                (Format::Arena { minutes: minutes.unwrap_or(DEFAULT_MINUTES) }, 0)
            }
            TournamentFormat::Swiss => {
                (Format::Swiss { rounds: rounds.unwrap_or(DEFAULT_ROUNDS) }, DEFAULT_BREAK_S)
            }
            TournamentFormat::Knockout => (Format::Knockout, DEFAULT_BREAK_S),
            _ => return Err(bad("format is arena, swiss or knockout.")),
        };
        if asked.clock.is_some_and(|clock| !clock.in_range()) {
            let why = "A clock has an initial_s from 1 to 10800 and an increment_s from 0 to 180.";
            return Err(Failure::new(ErrorCode::BadClock, why));
        }
        if asked.starts_ms.is_some_and(|at| !(now..=now + LATEST_START).contains(&at)) {
            return Err(bad(
                "starts_ms is a time in the next 30 days, in milliseconds since 1970.",
            ));
        }
        if asked.class.is_some() && (asked.listed || asked.bots) {
            return Err(bad("A class's tournament is not listed, and takes no bots."));
        }
        let board = board::asked(asked.board).map_err(refusal)?;
        Ok(Self {
            format,
            board,
            clock: asked.clock,
            games: games.unwrap_or(1),
            fair_start: match asked.start {
                None | Some(Start::Empty) => false,
                // The empty 6 × 5 board is a draw, so it is a fair start already.
                Some(Start::Fair) => board::check_fair_start(board).map(|()| board.is_classic())?,
                _ => return Err(bad("start is empty or fair.")),
            },
            break_s: break_s.unwrap_or(usual_break_s),
            starts_ms: asked.starts_ms,
            listed: asked.listed,
            bots: asked.bots,
            names: match asked.names {
                // The teacher has chosen the names.
                None if asked.class.is_some() => Names::Any,
                None | Some(NamePolicy::Filtered) => Names::Filtered,
                Some(NamePolicy::Any) => Names::Any,
                Some(NamePolicy::Generated) => Names::Generated,
                _ => return Err(bad("names is filtered, any or generated.")),
            },
        })
    }

    pub(super) fn break_ms(self) -> Millis {
        Millis::from(self.break_s) * 1000
    }

    pub fn view(self) -> TournamentSettings {
        let (format, rounds, minutes) = match self.format {
            Format::Arena { minutes } => (TournamentFormat::Arena, None, Some(minutes)),
            Format::Swiss { rounds } => (TournamentFormat::Swiss, Some(rounds), None),
            Format::Knockout => (TournamentFormat::Knockout, None, None),
        };
        TournamentSettings {
            format,
            clock: self.clock,
            rounds,
            minutes,
            games: self.games,
            start: if self.fair_start { Start::Fair } else { Start::Empty },
            break_s: self.break_s,
            starts_ms: self.starts_ms,
            listed: self.listed,
            bots: self.bots,
            board: self.board,
            names: match self.names {
                Names::Filtered => NamePolicy::Filtered,
                Names::Any => NamePolicy::Any,
                Names::Generated => NamePolicy::Generated,
            },
        }
    }
}

fn within(
    field: &str,
    value: Option<u32>,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, Failure> {
    if value.is_some_and(|value| !range.contains(&value)) {
        return Err(bad(format!("{field} is from {} to {}.", range.start(), range.end())));
    }
    Ok(value)
}

fn bad(why: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::BadSettings, why)
}
