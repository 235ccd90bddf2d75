//! The machine as a player. The JSON of [`Machine`] is stored, so rename nothing.

use cuatro_protocol::Level;
use serde::{Deserialize, Serialize};

/// How the machine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Machine {
    Easy,
    Medium,
    Hard,
    Perfect,
    /// At a strength from 1 to 10.
    Sparring(u8),
}

impl Machine {
    /// None for a level that this version of the server does not know.
    pub fn of(level: Level) -> Option<Self> {
        [Self::Easy, Self::Medium, Self::Hard, Self::Perfect]
            .into_iter()
            .find(|machine| machine.level() == level)
    }

    /// The level that clients are shown. A sparring strength is shown as the nearest level.
    pub fn level(self) -> Level {
        match self {
            Self::Easy | Self::Sparring(..=4) => Level::Easy,
            Self::Medium | Self::Sparring(5..=8) => Level::Medium,
            Self::Hard | Self::Sparring(9..) => Level::Hard,
            Self::Perfect => Level::Perfect,
        }
    }

    pub fn strength(self) -> Option<u8> {
        match self {
            Self::Sparring(strength) => Some(strength),
            Self::Easy | Self::Medium | Self::Hard | Self::Perfect => None,
        }
    }
}
