//! A class: its pupils and their cards, homework, a question for everyone, progress and a league.
//!
//! Routes under `/api/classes/ID` are its teachers'. A pupil reads `/api/me/class` and
//! `/api/me/assignments`. Every position here is on the 7 × 6 board.

mod homework;
mod progress;
mod question;
mod roster;

use crate::tournament::TournamentSummary;

pub use self::{homework::*, progress::*, question::*, roster::*};

/// The most pupils in a class.
pub const MAX_PUPILS: usize = 100;

open_set! {
    /// Whether a classmate can play now.
    pub enum Availability {
        /// Connected, and in no game with a person.
        Free = "free",
        /// In a game with a person.
        Playing = "playing",
        /// Not connected.
        Away = "away",
    }
}

record! {
    /// The body of `POST /api/classes`.
    pub struct NewClass {
        /// Up to 60 characters.
        pub name: String,
    }

    /// The body of `PATCH /api/classes/ID`. What is left out stays as it is.
    pub struct ClassChange {
        /// A new name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Whether its pupils are kept from strangers.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fenced: Option<bool>,
    }

    /// A class, in a list or in a pupil's profile. `class` on `/ws/me` says that it has news.
    pub struct ClassSummary {
        /// Its id.
        pub id: String,
        /// Its name.
        pub name: String,
        /// Whether its pupils are kept from strangers.
        pub fenced: bool,
        /// How many pupils it has.
        pub pupils: u32,
        /// How many teachers it has. When the last deletes their data, the class goes too.
        pub teachers: u32,
    }

    /// `GET /api/me/classes`.
    pub struct Classes {
        /// Those that the caller teaches, oldest first.
        pub classes: Vec<ClassSummary>,
    }

    /// `GET /api/classes/ID`.
    pub struct Class {
        /// Its id.
        pub id: String,
        /// Its name.
        pub name: String,
        /// Whether its pupils are kept from strangers.
        pub fenced: bool,
        /// Where pupils type their cards today.
        pub url: String,
        /// False if other devices cannot reach that address.
        pub reachable: bool,
        /// In the order in which they were added.
        pub pupils: Vec<Pupil>,
        /// Its teachers.
        pub teachers: Vec<Classmate>,
        /// Newest first.
        pub assignments: Vec<Assignment>,
    }

    /// A pupil, as their teacher sees them.
    pub struct Pupil {
        /// Their id as a player.
        pub id: String,
        /// Their name in the class.
        pub name: String,
        /// Their card's key, for `POST /api/keys`.
        pub key: String,
    }

    /// A pupil or a teacher, as others in the class see them.
    pub struct Classmate {
        /// Their id as a player, by which they can be challenged.
        pub id: String,
        /// Their name.
        pub name: String,
        /// Whether they teach the class.
        pub teacher: bool,
        /// Whether they can play now.
        pub availability: Availability,
    }

    /// `GET /api/me/classmates`.
    pub struct Classmates {
        /// Everyone else in the pupil's class, apart from those behind a block.
        pub classmates: Vec<Classmate>,
    }

    /// `POST /api/classes/ID/invitation`. It works once, for a week, and replaces the one before.
    pub struct TeacherInvitation {
        /// The link for the other teacher. Its fragment is the secret.
        pub url: String,
    }

    /// The body of `POST /api/me/classes`, which makes the caller a teacher of that class.
    pub struct InvitationSecret {
        /// The fragment of the invitation's link.
        pub secret: String,
    }

    /// `GET /api/me/class`: what a pupil's class is doing now.
    pub struct ClassNow {
        /// The question before the class.
        pub question: Option<PupilQuestion>,
        /// Its unfinished tournaments, newest first.
        pub tournaments: Vec<TournamentSummary>,
    }
}
