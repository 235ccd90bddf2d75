//! The standings, and each entrant's place in them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Code;

open_set! {
    /// Why an entrant is out of a knockout.
    pub enum Elimination {
        /// They lost a pairing.
        Lost = "lost",
        /// They started a decider that was drawn.
        DrawnDecider = "drawn_decider",
        /// They forfeited.
        Forfeit = "forfeit",
        /// The bracket was drawn without them, and has no free place.
        NoPlace = "no_place",
    }
}

open_set! {
    /// One of an entrant's results.
    pub enum ResultMark {
        /// A game won: 1 point.
        Win = "win",
        /// A game drawn: half a point.
        Draw = "draw",
        /// A game lost.
        Loss = "loss",
        /// The rival forfeited: 1 point.
        ForfeitWin = "forfeit_win",
        /// The entrant forfeited.
        ForfeitLoss = "forfeit_loss",
        /// A round without a rival. In a Swiss it scores as a pairing won, once.
        Bye = "bye",
        /// A round without a rival after the entrant's one bye: no points.
        Unpaired = "unpaired",
        /// A round missed by being away, resting or gone: no points.
        Absent = "absent",
        /// A round played before the entrant came: no points.
        Late = "late",
    }
}

open_set! {
    /// What an entrant is doing.
    pub enum EntrantState {
        /// Here, and can be paired.
        Present = "present",
        /// Not connected, so not paired.
        Away = "away",
        /// In a pairing.
        Playing = "playing",
        /// Taking a pause, by choice or after two no-shows in a row.
        Resting = "resting",
        /// Knocked out, or not in the bracket.
        Out = "out",
        /// Has left, and may enter again.
        Left = "left",
        /// Removed by the host. Only the entrant is told.
        Removed = "removed",
    }
}

open_set! {
    /// What an entrant is waiting for.
    pub enum Waiting {
        /// The tournament's start.
        Start = "start",
        /// Their game's room, which is being made.
        Room = "room",
        /// A free rival.
        Rival = "rival",
        /// The round's other games.
        OtherGames = "other_games",
        /// The round's other games, while the entrant has the bye.
        Bye = "bye",
        /// The end of the break between rounds.
        NextRound = "next_round",
        /// The end of the host's pause.
        Resume = "resume",
        /// The tournament's last games.
        End = "end",
    }
}

/// A score, in steps of a quarter. On the wire it is a plain number, such as `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(u32);

impl Points {
    /// A score of this many half points.
    pub const fn from_halves(halves: u32) -> Self {
        Self(halves.saturating_mul(2))
    }

    /// A score of this many quarter points.
    pub const fn from_quarters(quarters: u32) -> Self {
        Self(quarters)
    }

    /// The score as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 4.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.get())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(|points| Self((points * 4.0).round() as u32))
    }
}

described_as!(Points, "number", { "type": "number", "minimum": 0, "multipleOf": 0.25 });

record! {
    /// A line of the standings.
    pub struct Standing {
        /// An id for blocking or reporting them, which belongs to this tournament. On the caller's own
        /// line it is their player's id. Empty for someone who has deleted their data.
        pub id: String,
        /// Names the place within this tournament, whoever holds it.
        pub entrant: u32,
        /// Their name in this tournament. Empty for someone who has deleted their data.
        pub name: String,
        /// Whether they are a program.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub bot: bool,
        /// The place, from 1. No two share one, unless they are `tied`.
        pub rank: u32,
        /// The tournament ended before it could separate them from others, who share this rank.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub tied: bool,
        /// 1 for each game won, and a half for each drawn.
        pub points: Points,
        /// In a Swiss, the first tie-break: the points of every rival together.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub buchholz: Option<Points>,
        /// In a Swiss, the second: each rival's points, times the points taken from that rival.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sonneborn_berger: Option<Points>,
        /// Their results in order. In an arena, the last 10.
        pub results: Vec<ResultMark>,
        /// What they are doing.
        pub state: EntrantState,
        /// They are `playing`, but are not connected.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub offline: bool,
    }

    /// The caller's own place.
    pub struct You {
        /// Their line of the standings. Its `rank` is 0 if they are not in them.
        #[serde(flatten)]
        pub standing: Standing,
        /// The room of their game under way.
        pub room: Option<Code>,
        /// Which game of the pairing that is, from 1. One past `games` is a knockout's decider.
        pub leg: Option<u32>,
        /// What they are waiting for; null while they play, and when nothing more is coming.
        pub waiting: Option<Waiting>,
        /// Why they are out of a knockout.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub out: Option<Elimination>,
    }
}
