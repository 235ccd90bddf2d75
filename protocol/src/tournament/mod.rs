//! Tournaments: the bodies under `/api/tournaments`, and the WebSocket `/ws/t/CODE`.
//!
//! To play in one: join it, hold its socket, and whenever [`You::room`] names a room that you are
//! not in, play the game at `/ws/ROOM`. Each game has a room of its own.

mod games;
mod requests;
mod standings;

use crate::{Code, Failure};

pub use self::{games::*, requests::*, standings::*};

/// The most entrants that a tournament takes.
pub const MAX_ENTRANTS: usize = 1000;

open_set! {
    /// Where a tournament stands.
    pub enum TournamentStatus {
        /// It has not started.
        Open = "open",
        /// It is being played.
        Running = "running",
        /// Games under way go on, and no new one starts.
        Paused = "paused",
        /// It is over.
        Finished = "finished",
    }
}

open_set! {
    /// Why a tournament is over.
    pub enum TournamentEnding {
        /// It was played to its end.
        Completed = "completed",
        /// Its host ended it early.
        EndedByHost = "ended_by_host",
        /// The server's owner ended it.
        ClosedByOwner = "closed_by_owner",
        /// Too few were left to go on, or nothing happened in it for 14 days.
        Abandoned = "abandoned",
    }
}

record! {
    /// The way into a tournament.
    pub struct TournamentLink {
        /// For `/ws/t/CODE`, and to read aloud.
        pub code: Code,
        /// The entrants' page, as another device reaches it.
        pub url: String,
    }

    /// `GET /api/tournaments/CODE`, and the answer to every action on a tournament.
    pub struct Tournament {
        /// Its code.
        pub code: Code,
        /// The entrants' page, as another device reaches it.
        pub url: String,
        /// False where the server listens on loopback alone: other devices cannot enter.
        pub reachable: bool,
        /// Its title.
        pub name: String,
        /// Rises with every stored change. Drop a message whose `seq` is below the one you hold.
        pub seq: u64,
        /// Where it stands.
        pub status: TournamentStatus,
        /// Whether the host has asked it to end once the pairings under way have.
        #[serde(default)]
        pub finishing: bool,
        /// Null until it has finished.
        #[serde(default)]
        pub ending: Option<TournamentEnding>,
        /// The `entrant` who won it. Null until it has finished, and if that left no winner.
        #[serde(default)]
        pub winner: Option<u32>,
        /// What the host chose.
        pub settings: TournamentSettings,
        /// The round under way or last played, from 1; 0 before the first, and in an arena.
        pub round: u32,
        /// How many rounds there will be, with the entrants that it has; null in an arena.
        pub rounds: Option<u32>,
        /// Milliseconds until it starts by itself, or until the next round; null if not known.
        pub next_in_ms: Option<u64>,
        /// Milliseconds left in an arena. They run down only while it is `running`.
        pub ends_in_ms: Option<u64>,
        /// Whether a newcomer can still enter.
        pub can_enter: bool,
        /// How many are in the standings.
        pub entrants: u32,
        /// How many pairings are under way.
        pub playing: u32,
        /// A page of the standings: `?limit=` and `?after=`, on the socket too.
        pub standings: Vec<Standing>,
        /// Null on the last page.
        pub next: Option<String>,
        /// Up to 12 games under way, the best ranked first.
        pub boards: Vec<TournamentGame>,
        /// A knockout's rounds of 16 pairings or fewer, those to come included.
        pub bracket: Vec<BracketRound>,
        /// Null unless the caller has entered.
        pub you: Option<You>,
        /// Whether `you` is null because the caller's place has passed to another player.
        #[serde(default)]
        pub passed_on: bool,
        /// An id for reporting its title. Empty if its host has deleted their data.
        #[serde(default)]
        pub title_id: String,
        /// Whether the caller is the host.
        pub host: bool,
    }

    /// What differs from the last message. A field that is not here has not changed.
    pub struct TournamentChanges {
        /// As in [`Tournament`].
        pub seq: u64,
        /// As in [`Tournament`].
        pub next_in_ms: Option<u64>,
        /// As in [`Tournament`].
        pub ends_in_ms: Option<u64>,
        /// As in [`Tournament`].
        pub entrants: u32,
        /// As in [`Tournament`].
        pub playing: u32,
        /// The lines that are new, or have changed in more than their rank.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub standings: Vec<Standing>,
        /// The `entrant` of each line of the page, best first. Ranks count up from the first line's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub order: Option<Vec<u32>>,
        /// The boards that are new, or have changed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub boards: Vec<TournamentGame>,
        /// The `number` of each board, in order.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board_order: Option<Vec<u32>>,
        /// The caller's own place.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub you: Option<You>,
    }

    /// `POST /api/tournaments/CODE/entrants/ENTRANT/transfer`: a one-use code for that place.
    pub struct PlaceCode {
        /// To type on the other device.
        pub code: Code,
        /// A link to open on the other device instead. The code is in the fragment, which browsers
        /// do not send.
        pub url: String,
        /// That link's QR code, as an SVG document.
        pub qr_svg: String,
        /// How long the code lasts.
        pub expires_in_s: u32,
    }

    /// `GET /api/tournaments`: listed ones that have not finished. `GET /api/me/tournaments`:
    /// those that the caller hosts or has entered. Newest first.
    pub struct Tournaments {
        /// This page's tournaments.
        pub tournaments: Vec<TournamentSummary>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A tournament on a list, or in a player's export.
    pub struct TournamentSummary {
        /// Its code.
        pub code: Code,
        /// Its title.
        pub name: String,
        /// Where it stands.
        pub status: TournamentStatus,
        /// What the host chose.
        pub settings: TournamentSettings,
        /// When it was made.
        pub created_ms: u64,
        /// How many are in the standings.
        pub entrants: u32,
        /// Whether the caller is the host.
        pub host: bool,
        /// The caller's line of the standings.
        pub you: Option<Standing>,
    }
}

messages! {
    /// What a client sends to a tournament. Every action is an HTTP route.
    pub enum TournamentRequest {
        /// Asks for a `pong`.
        Ping,
    }
}

messages! {
    /// What a tournament sends.
    pub enum TournamentMessage {
        /// The whole tournament, sent at once and after each change.
        Tournament(Box<Tournament>),
        /// Replaces most `tournament` messages, on a socket that was opened with `?changes=true`.
        Changes(Box<TournamentChanges>),
        /// A refusal.
        Error(Failure),
        /// The answer to `ping`.
        Pong,
    }
}
