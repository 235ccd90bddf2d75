//! Progress and the league. Both take `from_ms` and `to_ms`, as the reports do.

use crate::{
    coach::Mistake,
    tournament::{Points, TournamentSummary},
};

open_set! {
    /// Why a pupil may need help.
    pub enum Stuck {
        /// They have failed one task three times or given it up, and have not solved it.
        Task = "task",
        /// An assignment is past its date and unfinished.
        Overdue = "overdue",
        /// They lost their last five games.
        Losing = "losing",
    }
}

record! {
    /// `GET /api/classes/ID/progress`.
    pub struct ClassProgress {
        /// One for each pupil.
        pub rows: Vec<PupilProgress>,
        /// The mistake that the class makes most.
        pub mistake: Option<Mistake>,
        /// How many of these games the server has yet to review.
        pub unreviewed: u32,
    }

    /// What one pupil did in a period.
    pub struct PupilProgress {
        /// The pupil's id.
        pub pupil: String,
        /// The pupil's name.
        pub name: String,
        /// Finished games against people or the machine.
        pub games: u32,
        /// How many of them they won.
        pub wins: u32,
        /// How many were drawn.
        pub draws: u32,
        /// Puzzles solved for the first time. A copied solution does not count.
        pub puzzles: u32,
        /// Lessons finished.
        pub lessons: u32,
        /// The mean of their reviewed games, from 0 to 100.
        pub accuracy: Option<u32>,
        /// The mistake that they make most.
        pub mistake: Option<Mistake>,
        /// Why they may need help.
        pub stuck: Vec<Stuck>,
    }

    /// `GET /api/classes/ID/league`, which the class's pupils may read too.
    pub struct League {
        /// The class's tournaments, oldest first.
        pub tournaments: Vec<TournamentSummary>,
        /// Best first.
        pub rows: Vec<LeagueRow>,
    }

    /// One pupil's line in the league.
    pub struct LeagueRow {
        /// The pupil's id.
        pub pupil: String,
        /// The pupil's name.
        pub name: String,
        /// From 1. Equal totals share a rank.
        pub rank: u32,
        /// The sum of their points.
        pub points: Points,
        /// Their points in each tournament, or null if they did not enter it.
        pub by_tournament: Vec<Option<Points>>,
    }
}
