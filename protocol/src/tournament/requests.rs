//! What the host and the entrants ask of a tournament, and the settings that result.

use std::ops::RangeInclusive;

use super::GameOutcome;
use crate::{Clock, Start};

/// The longest name of a tournament, in characters as a reader counts them.
pub const MAX_TITLE_CHARS: usize = 60;

open_set! {
    /// How a tournament pairs its entrants.
    pub enum TournamentFormat {
        /// For a set time, whoever is free is paired at once.
        Arena = "arena",
        /// Rounds between entrants with like scores. With few entrants, a round robin.
        Swiss = "swiss",
        /// A bracket: whoever loses a pairing is out.
        Knockout = "knockout",
    }
}

open_set! {
    /// Which names a tournament's entrants may have.
    pub enum NamePolicy {
        /// Their own choice, unless it is rude in Spanish or English.
        Filtered = "filtered",
        /// Their own choice.
        Any = "any",
        /// The server names them.
        Generated = "generated",
    }
}

record! {
    /// The body of `POST /api/tournaments`.
    pub struct NewTournament {
        /// Its title, of at most 60 characters.
        pub name: String,
        /// How it pairs.
        pub format: TournamentFormat,
        /// Every game's clock, or null for none. It cannot be left out.
        pub clock: Option<Clock>,
        /// For `swiss`: 1 to 20, and 5 if left out. Fewer are played once everyone has met.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rounds: Option<u32>,
        /// For `arena`: 1 to 180, and 15 if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub minutes: Option<u32>,
        /// Games a pairing: 1, the default, or 2, of which each side starts one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub games: Option<u32>,
        /// What games begin from; `empty` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<Start>,
        /// Seconds between rounds, 0 to 600, and 15 if left out. In an arena: between an
        /// entrant's pairings, and 0 if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub break_s: Option<u32>,
        /// When it starts by itself, within 30 days. Left out, the host starts it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub starts_ms: Option<u64>,
        /// Whether `GET /api/tournaments` shows it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub listed: bool,
        /// Which names entrants may have; `filtered` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub names: Option<NamePolicy>,
        /// Whether players who are marked as bots may enter.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub bots: bool,
        /// The id of a class that the host teaches. Only it can enter, under the names of its roster.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub class: Option<String>,
        /// Every game's board; `7x6` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// The body of `POST /api/tournaments/CODE/join`, and of the host's renaming.
    pub struct EntrantName {
        /// Left out on joining, it is the player's own, with a number if that is taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
    }

    /// The body of `PUT /api/tournaments/CODE/games/NUMBER`: the host's correction.
    pub struct Correction {
        /// Any outcome. In a knockout, a game that is made `void` is played again.
        pub outcome: GameOutcome,
    }

    /// The body of `POST /api/tournaments/CODE/claim`.
    pub struct PlaceClaim {
        /// The host's one-use code, as it was typed.
        pub code: String,
        /// Needed if the caller has another place that has been paired and can still play. That
        /// place forfeits a game under way, keeps its points, and can be passed on in its turn.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub set_aside: bool,
    }

    /// A tournament's settings, with the defaults filled in.
    #[derive(Copy)]
    pub struct TournamentSettings {
        /// How it pairs.
        pub format: TournamentFormat,
        /// Every game's clock. With none, nobody loses on time or by missing a first move.
        pub clock: Option<Clock>,
        /// The most rounds of a Swiss.
        pub rounds: Option<u32>,
        /// The length of an arena.
        pub minutes: Option<u32>,
        /// Games a pairing.
        pub games: u32,
        /// What games begin from.
        pub start: Start,
        /// Seconds between rounds.
        pub break_s: u32,
        /// When it starts by itself.
        pub starts_ms: Option<u64>,
        /// Whether it is on the public list.
        pub listed: bool,
        /// Which names entrants may have.
        pub names: NamePolicy,
        /// Whether bots may enter.
        pub bots: bool,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }
}

impl NewTournament {
    /// The rounds that a Swiss may have.
    pub const ROUNDS: RangeInclusive<u32> = 1..=20;
    /// The minutes that an arena may last.
    pub const MINUTES: RangeInclusive<u32> = 1..=180;
    /// The games that a pairing may have.
    pub const GAMES: RangeInclusive<u32> = 1..=2;
    /// The seconds that a break may last.
    pub const BREAK_S: RangeInclusive<u32> = 0..=600;

    /// A tournament with every other setting at its default.
    pub fn new(name: impl Into<String>, format: TournamentFormat, clock: Clock) -> Self {
        Self { name: name.into(), format, clock: Some(clock), ..Self::default() }
    }
}

impl EntrantName {
    /// A request for this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()) }
    }
}
