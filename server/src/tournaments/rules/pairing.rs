//! A pairing: two entrants and the games between them, or one entrant and a bye.
//!
//! Scores are counted in half points.

use std::cmp::Ordering;

use cuatro_protocol::{
    Code, Seat,
    tournament::{GameOutcome, ResultMark},
};
use serde::{Deserialize, Serialize};

use super::{EntrantId, is_default};

pub(super) const WIN: u32 = 2;

/// Two games and a knockout's decider.
const MAX_LEGS: u32 = 3;

/// How many bits of a [`GameNumber`] identify the game. The bits above them count its replays.
const PLACE_BITS: u32 = 20;

/// Identifies a game within its tournament by its pairing's index, its index in that pairing, and how often it has been
/// begun again. So each replay has its own number and its own room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameNumber(pub u32);

impl GameNumber {
    pub(super) fn new(pairing: usize, leg: usize, replays: u8) -> Self {
        Self((pairing as u32 * MAX_LEGS + leg as u32) | u32::from(replays) << PLACE_BITS)
    }

    /// The number that clients know, which a replay keeps.
    pub(super) fn public(self) -> u32 {
        self.0 % (1 << PLACE_BITS)
    }

    pub(super) fn pairing(self) -> usize {
        (self.public() / MAX_LEGS) as usize
    }

    pub(super) fn leg(self) -> usize {
        (self.public() % MAX_LEGS) as usize
    }

    pub(super) fn replays(self) -> u32 {
        self.0 >> PLACE_BITS
    }
}

/// The JSON keys are short because a tournament stores thousands of pairings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pairing {
    #[serde(rename = "r", default, skip_serializing_if = "is_default")]
    pub round: u32,
    /// A bye has one empty side. In a knockout, a pairing that nobody reached has two.
    #[serde(rename = "s")]
    pub sides: [Option<EntrantId>; 2],
    #[serde(rename = "g", default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<Game>,
    /// A game of it is under way, or still to come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Game {
    #[serde(rename = "o", default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// The room's code, from when the room is made until its game has ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room: Option<Code>,
    /// The finished game's id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub corrected: bool,
    /// The outcome before the host corrected it, if it had one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub original: Option<Outcome>,
    /// How often it was called off and begun again, which happens only in a knockout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replays: u8,
}

/// How a game ended, in terms of its seats. Seat 1 starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won(Seat),
    Draw,
    Absent(Seat),
    BothAbsent,
    Void,
}

impl Outcome {
    pub(super) fn winner(self) -> Option<Seat> {
        match self {
            Self::Won(seat) => Some(seat),
            Self::Absent(seat) => Some(seat.other()),
            _ => None,
        }
    }

    pub(super) fn score(self, seat: Seat) -> u32 {
        if self.winner() == Some(seat) { WIN } else { u32::from(self == Self::Draw) }
    }

    pub(super) fn was_played(self) -> bool {
        matches!(self, Self::Won(_) | Self::Draw)
    }

    pub(super) fn was_absent(self, seat: Seat) -> bool {
        self == Self::Absent(seat) || self == Self::BothAbsent
    }

    pub(super) fn from_view(outcome: GameOutcome) -> Option<Self> {
        let by_seat = Seat::BOTH.into_iter().flat_map(|seat| [Self::Won(seat), Self::Absent(seat)]);
        by_seat.chain([Self::Draw, Self::BothAbsent, Self::Void]).find(|it| it.view() == outcome)
    }

    /// The outcome that gives each entrant the same result in a game where they have changed seats.
    pub(super) fn with_seats_changed(self) -> Self {
        match self {
            Self::Won(seat) => Self::Won(seat.other()),
            Self::Absent(seat) => Self::Absent(seat.other()),
            other => other,
        }
    }

    pub(super) fn mark(self, seat: Seat) -> Option<ResultMark> {
        Some(match self {
            Self::Won(winner) if winner == seat => ResultMark::Win,
            Self::Won(_) => ResultMark::Loss,
            Self::Draw => ResultMark::Draw,
            Self::Absent(absent) if absent != seat => ResultMark::ForfeitWin,
            Self::Absent(_) | Self::BothAbsent => ResultMark::ForfeitLoss,
            Self::Void => return None,
        })
    }

    pub(super) fn view(self) -> GameOutcome {
        match self {
            Self::Won(Seat::One) => GameOutcome::FirstWon,
            Self::Won(Seat::Two) => GameOutcome::SecondWon,
            Self::Draw => GameOutcome::Draw,
            Self::Absent(Seat::One) => GameOutcome::FirstAbsent,
            Self::Absent(Seat::Two) => GameOutcome::SecondAbsent,
            Self::BothAbsent => GameOutcome::BothAbsent,
            Self::Void => GameOutcome::Void,
        }
    }
}

/// The sides take turns to start, and side 0 starts the first game.
pub(super) fn seat_of(side: usize, leg: usize) -> Seat {
    Seat::BOTH[(side + leg) % 2]
}

impl Pairing {
    pub fn new(round: u32, sides: [Option<EntrantId>; 2]) -> Self {
        Self { round, sides, games: Vec::new(), open: sides.iter().all(Option::is_some) }
    }

    pub fn side_of(&self, entrant: EntrantId) -> Option<usize> {
        self.sides.iter().position(|&side| side == Some(entrant))
    }

    pub fn both(&self) -> Option<[EntrantId; 2]> {
        Some([self.sides[0]?, self.sides[1]?])
    }

    pub fn bye(&self) -> Option<EntrantId> {
        self.sides[0].xor(self.sides[1])
    }

    /// Who sits in seats 1 and 2 of a game.
    pub fn seated(&self, leg: usize) -> Option<[EntrantId; 2]> {
        let both = self.both()?;
        Some([both[leg % 2], both[(leg + 1) % 2]])
    }

    /// The game under way.
    pub fn live_leg(&self) -> Option<usize> {
        self.games.last().filter(|game| game.outcome.is_none()).map(|_| self.games.len() - 1)
    }

    /// Each finished game's outcome, with the seat that `side` had in it.
    pub fn outcomes(&self, side: usize) -> impl Iterator<Item = (Outcome, Seat)> {
        let games = self.games.iter().enumerate();
        games.filter_map(move |(leg, game)| Some((game.outcome?, seat_of(side, leg))))
    }

    pub fn score(&self, side: usize) -> u32 {
        self.outcomes(side).map(|(outcome, seat)| outcome.score(seat)).sum()
    }

    /// Who goes through from a knockout's pairing of `games` games: the higher score, or after a drawn decider, whoever
    /// did not start it. None while that is undecided, or if neither came.
    pub fn winner(&self, games: u32) -> Option<EntrantId> {
        let Some(both) = self.both() else { return self.bye() };
        let games = games as usize;
        let outcome = |leg: usize| self.games.get(leg)?.outcome;
        if outcome(games - 1)? == Outcome::Void && self.games.len() == games {
            return None;
        }
        let score = |side| -> u32 {
            self.outcomes(side).take(games).map(|(outcome, seat)| outcome.score(seat)).sum()
        };
        match score(0).cmp(&score(1)) {
            Ordering::Greater => Some(both[0]),
            Ordering::Less => Some(both[1]),
            Ordering::Equal => {
                let decider = outcome(games)?;
                let seat = decider.winner().or((decider == Outcome::Draw).then_some(Seat::Two))?;
                Some(self.seated(games)?[seat.index()])
            }
        }
    }

    pub fn last_outcome(&self) -> Option<Outcome> {
        self.games.last()?.outcome
    }

    /// Whether a knockout's pairing puts both of its entrants out, because neither came.
    pub fn neither_came(&self, games: u32) -> bool {
        let is_last_chance = match self.games.len().cmp(&(games as usize)) {
            Ordering::Less => false,
            Ordering::Equal => self.score(0) == 0,
            Ordering::Greater => true,
        };
        is_last_chance
            && self.last_outcome() == Some(Outcome::BothAbsent)
            && self.winner(games).is_none()
    }
}
