//! Where a room comes from, and the rules that follow from that. The rest of the code asks
//! [`Room::rules`], so a new kind of room is a new row here.

use serde::{Deserialize, Serialize};

use super::{Arrangement, Room};
use crate::base::ids::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    Online,
    Ai,
    Local,
    Practice,
    Sparring,
    Exhibition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Invitation,
    Challenge(PlayerId),
    Quick,
    Arranged(Arrangement),
    Ai,
    Local,
    Practice,
    Sparring,
    Exhibition,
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
    /// Nothing. The wait counts only while both players are there.
    Abort,
    /// The game. The wait counts whoever is there, and an empty board can be resigned.
    Forfeit,
}

/// Who decides who sits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// The room is one player's own. They can replace its codes, and it goes when they do.
    Owned,
    /// Anyone may take the guest's seat. Until the first disc the guest may leave it, and the
    /// host may free it or close the room.
    Open,
    /// One player may take the guest's seat. Until the first disc either may close the room.
    Reserved(PlayerId),
    /// Both seats were given, and nobody is the host.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub seating: Seating,
    pub draws: Consent,
    pub takebacks: Consent,
    pub rematch: Consent,
    /// Whether a game under way can be given up for a new one at no cost.
    pub restart: bool,
    /// Whether the next game is started by whoever went second in this one.
    pub alternates: bool,
    pub hints: bool,
    pub no_show: NoShow,
}

impl Rules {
    const SOLO: Self = Self {
        seating: Seating::Owned,
        draws: Consent::Never,
        takebacks: Consent::Never,
        rematch: Consent::Free,
        restart: false,
        alternates: false,
        hints: false,
        no_show: NoShow::Abort,
    };

    const ONLINE: Self = Self {
        seating: Seating::Given,
        draws: Consent::Agreed,
        takebacks: Consent::Agreed,
        rematch: Consent::Agreed,
        alternates: true,
        ..Self::SOLO
    };
}

impl Room {
    pub fn origin(&self) -> Origin {
        match (self.mode, &self.arranged, self.rival) {
            (Mode::Online, Some(arranged), _) => Origin::Arranged(arranged.arrangement),
            (Mode::Online, None, Some(rival)) => Origin::Challenge(rival),
            (Mode::Online, None, None) if self.quick => Origin::Quick,
            (Mode::Online, None, None) => Origin::Invitation,
            (Mode::Ai, ..) => Origin::Ai,
            (Mode::Local, ..) => Origin::Local,
            (Mode::Practice, ..) => Origin::Practice,
            (Mode::Sparring, ..) => Origin::Sparring,
            (Mode::Exhibition, ..) => Origin::Exhibition,
        }
    }

    pub fn rules(&self) -> Rules {
        use Consent::{Free, Never};
        let rules = match self.origin() {
            Origin::Invitation => Rules { seating: Seating::Open, ..Rules::ONLINE },
            Origin::Challenge(rival) => {
                Rules { seating: Seating::Reserved(rival), ..Rules::ONLINE }
            }
            Origin::Quick => Rules::ONLINE,
            Origin::Arranged(_) => Rules {
                takebacks: Never,
                rematch: Never,
                no_show: NoShow::Forfeit,
                ..Rules::ONLINE
            },
            Origin::Ai => Rules::SOLO,
            Origin::Local => Rules { restart: true, alternates: true, ..Rules::SOLO },
            Origin::Practice | Origin::Sparring => {
                Rules { takebacks: Free, hints: true, ..Rules::SOLO }
            }
            Origin::Exhibition => Rules { alternates: true, ..Rules::SOLO },
        };
        if self.rated { Rules { takebacks: Never, ..rules } } else { rules }
    }

    /// The mode as the protocol and finished games name it.
    pub fn mode(&self) -> cuatro_protocol::Mode {
        use cuatro_protocol::Mode as Wire;
        match self.mode {
            Mode::Online => Wire::Online,
            Mode::Ai => Wire::Ai,
            Mode::Local => Wire::Local,
            Mode::Practice => Wire::Practice,
            Mode::Sparring => Wire::Sparring,
            Mode::Exhibition => Wire::Exhibition,
        }
    }
}
