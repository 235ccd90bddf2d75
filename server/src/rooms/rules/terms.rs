//! What the host of an invitation or a challenge chooses.

use cuatro_protocol::{Board, Clock};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(skip_serializing_if = "is_default")]
    pub time: TimeControl,
    #[serde(skip_serializing_if = "is_default")]
    pub stakes: Stakes,
    /// Who starts the first game. After it they take turns.
    #[serde(skip_serializing_if = "is_default")]
    pub first: First,
    /// Shown on the live list.
    #[serde(skip_serializing_if = "is_default")]
    pub listed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub board: Board,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeControl {
    #[default]
    Unlimited,
    /// The host may also drop the first disc before the guest sits.
    UnlimitedWithEarlyDisc,
    Clock(Clock),
    DaysPerMove(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stakes {
    #[default]
    Casual,
    /// A casual game, played in pairs with the sides changed. On 7 × 6 each pair begins from a balanced opening, chosen
    /// at random.
    FairStart,
    /// The game counts for ratings. It has a fair start too.
    Rated,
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

impl TimeControl {
    pub fn clock(self) -> Option<Clock> {
        if let Self::Clock(clock) = self { Some(clock) } else { None }
    }

    pub fn days_per_move(self) -> Option<u32> {
        if let Self::DaysPerMove(days) = self { Some(days) } else { None }
    }
}

impl Stakes {
    pub fn of(fair: bool, rated: bool) -> Self {
        match (fair, rated) {
            (_, true) => Self::Rated,
            (true, false) => Self::FairStart,
            (false, false) => Self::Casual,
        }
    }
}

/// Lets serde leave out default values, which keeps the stored JSON short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
