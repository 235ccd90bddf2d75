//! A tournament, as a pure state machine: a tournament, a command and the moment go in, and the
//! next tournament comes out, with its events and its next deadline. Nothing here reads a clock,
//! draws a number or waits.
//!
//! The JSON of a [`Tournament`] and of its pairings is stored: give a new field a default, and
//! rename nothing.

mod arena;
mod command;
mod corrections;
mod entrants;
mod games;
mod knockout;
mod matching;
mod pairing;
mod pairings;
mod places;
mod ranking;
mod rooms;
mod schedule;
mod settings;
mod standings;
mod stored;
mod swiss;
mod tie_breaks;
mod view;

#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

use cuatro_protocol::{
    Code,
    tournament::{TournamentEnding, TournamentStatus},
};
use serde::{Deserialize, Serialize};

pub use self::{
    command::{Applicant, Command, EntrantAction, Event, HostAction, Moment, Presence},
    entrants::EntrantId,
    pairing::{GameNumber, Outcome},
    places::{PLACE_CODE_LASTS, place_digest},
    ranking::Table,
    rooms::{RoomOrder, RoomReport},
    schedule::GRACE,
    settings::Settings,
    view::Page,
};
use self::{entrants::Entrant, pairings::Pairings};
use crate::base::{
    ids::{self, PlayerId},
    time::Millis,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    pub seq: u64,
    pub code: Code,
    pub name: String,
    /// None once the host has deleted their data.
    pub host: Option<PlayerId>,
    pub settings: Settings,
    pub created_ms: Millis,
    /// Every random choice is derived from this, so no client can foresee one.
    secret: u64,
    phase: Phase,
    /// Indexed by [`EntrantId`]. Nobody is ever taken out.
    entrants: Vec<Entrant>,
    /// The pairings, in the order in which they were made. Each is stored as a row of its own, except in format 2.
    #[serde(default, skip_serializing)]
    pairings: Pairings,
    /// How many of the pairings have a row.
    #[serde(default)]
    pairing_rows: usize,
    /// What the tournament's own clock read at the last save. See [`Moment::now`].
    #[serde(default)]
    pub clock_ms: Millis,
    /// The date of its start, or of its latest pause, resumption or result.
    #[serde(default)]
    active_ms: Millis,
    /// The host has asked it to end once the pairings under way have.
    #[serde(default, skip_serializing_if = "is_default")]
    finishing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    ending: Option<TournamentEnding>,
    /// The round under way or last played, from 1. An arena has none.
    round: u32,
    /// When the next round is paired. None while one is under way.
    next_round_at: Option<Millis>,
    /// When an arena stops pairing.
    ends_at: Option<Millis>,
    /// When the rooms of the games under way are next checked.
    check_rooms_at: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Open,
    Running,
    Paused {
        since: Millis,
    },
    Finished,
    /// It is about to be deleted, so this is never stored.
    Deleted,
}

/// The random values of a new tournament, and the date on which it is made.
#[derive(Clone, Copy)]
pub struct TournamentSeed {
    pub code: Code,
    pub secret: u64,
    pub now: Millis,
}

impl Tournament {
    pub fn new(host: PlayerId, name: String, settings: Settings, seed: TournamentSeed) -> Self {
        Self {
            seq: 1,
            code: seed.code,
            name,
            host: Some(host),
            settings,
            created_ms: seed.now,
            secret: seed.secret,
            phase: Phase::Open,
            entrants: Vec::new(),
            pairings: Pairings::default(),
            pairing_rows: 0,
            clock_ms: 0,
            active_ms: seed.now,
            finishing: false,
            ending: None,
            round: 0,
            next_round_at: None,
            ends_at: None,
            check_rooms_at: None,
        }
    }

    pub fn status(&self) -> TournamentStatus {
        match self.phase {
            Phase::Open => TournamentStatus::Open,
            Phase::Running => TournamentStatus::Running,
            Phase::Paused { .. } => TournamentStatus::Paused,
            Phase::Finished | Phase::Deleted => TournamentStatus::Finished,
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.phase == Phase::Deleted
    }

    fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused { .. })
    }

    fn is_knockout(&self) -> bool {
        self.settings.format == settings::Format::Knockout
    }

    fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Paused { .. })
    }

    /// A number that looks random, and is the same whenever it is drawn again.
    fn lot(&self, purpose: &str, of: [u32; 2]) -> u64 {
        let [first, second] = of.map(u32::to_le_bytes);
        let digest = ids::digest(purpose, &[&self.secret.to_le_bytes(), &first, &second]);
        u64::from_le_bytes(std::array::from_fn(|i| digest[i]))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
