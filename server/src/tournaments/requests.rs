//! What reaches a tournament's actor, and what it answers. These cross between nodes as JSON.

use cuatro_protocol::{
    ErrorCode,
    tournament::{self as wire, Standing, TournamentGame, TournamentGames},
};
use serde::{Deserialize, Serialize};

use super::rules::{Command, EntrantId, GameNumber, Page, RoomOrder};
use crate::{
    base::ids::{DeviceId, PlayerId},
    net::address::Site,
};

/// Who is looking at a tournament, and at which page of its standings.
#[derive(Clone, Serialize, Deserialize)]
pub struct Viewer {
    pub player: Option<PlayerId>,
    pub device: Option<DeviceId>,
    /// Whether they teach the tournament's class, if it has one.
    pub teaches: Option<bool>,
    pub site: Site,
    pub page: Page,
    /// Whether their socket accepts `changes` in place of the whole tournament.
    pub takes_changes: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A command is answered once it is stored. With a viewer, the reply is their view of the tournament.
    Command(Command, Option<Viewer>),
    View(Viewer),
    /// The games of one entrant or of all, as this player sees them.
    Games(Option<EntrantId>, Page, Option<PlayerId>),
    /// All the results. Only the host and the teachers of its class may have them.
    Results {
        player: PlayerId,
        teaches: Option<bool>,
    },
    Orders(Vec<GameNumber>),
    /// This token is no longer good, and neither are the sockets opened with it.
    Revoke(DeviceId),
    /// One of its players may now be shown under another name.
    RefreshPeople,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Done,
    View(Box<wire::Tournament>),
    Games(TournamentGames),
    Results(Vec<Standing>, Vec<TournamentGame>),
    Orders(Vec<(GameNumber, RoomOrder)>),
}

/// The refusal for a reply of another kind than was asked for, which would be a bug.
pub const MISMATCH: ErrorCode = ErrorCode::Unavailable;
