//! The bodies of the HTTP routes. A failed request has a [`Failure`](crate::Failure).
//!
//! Times are milliseconds since 1970, UTC. A paged route takes `?limit=`, and `?after=` with the
//! `next` of the page before.

mod games;
mod players;
mod rooms;

use crate::{Clock, Code};

pub use self::{games::*, players::*, rooms::*};

open_set! {
    /// What a code leads to.
    pub enum CodeKind {
        /// A room, to play in or to watch.
        Room = "room",
        /// A tournament.
        Tournament = "tournament",
        /// A place in a tournament, which its host is passing on.
        Place = "place",
        /// A player: it is a pairing code, for another of their devices.
        Device = "device",
    }
}

record! {
    /// The body of `POST /api/codes`.
    pub struct TypedCode {
        /// In any case, with or without spaces and hyphens.
        pub code: String,
    }

    /// `POST /api/codes`: what a code is for.
    pub struct FoundCode {
        /// The code, as it is written in links.
        pub code: Code,
        /// What it leads to.
        pub kind: CodeKind,
        /// For a `place`: its tournament.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<Code>,
    }

    /// `GET /api/server`.
    pub struct ServerInfo {
        /// The program's version.
        pub version: String,
        /// The protocol's version.
        pub protocol: u32,
        /// Identifies the web client's files, as `build` does in `state`.
        pub build: String,
        /// The server's address, as another device reaches it.
        pub url: String,
        /// False where the server listens on loopback alone: other devices cannot join.
        pub reachable: bool,
        /// Whether the analysis board is on.
        pub analysis: bool,
        /// The clocks to offer.
        pub clocks: Vec<Clock>,
    }
}
