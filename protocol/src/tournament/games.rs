//! A tournament's games, and a knockout's bracket.

use super::Points;
use crate::Code;

open_set! {
    /// How a tournament's game ended. The first player is the one who started.
    pub enum GameOutcome {
        /// The first player won.
        FirstWon = "first_won",
        /// The second player won.
        SecondWon = "second_won",
        /// Half a point each.
        Draw = "draw",
        /// The first player forfeited.
        FirstAbsent = "first_absent",
        /// The second player forfeited.
        SecondAbsent = "second_absent",
        /// Both forfeited.
        BothAbsent = "both_absent",
        /// It was called off, and counts for nobody.
        Void = "void",
    }
}

record! {
    /// Who holds one side of a game or of a bracket's pairing.
    pub struct Contestant {
        /// As in the standings.
        pub entrant: u32,
        /// Empty for someone who was removed or has deleted their data.
        pub name: String,
        /// Whether a program plays for them.
        pub bot: bool,
    }

    /// One of a tournament's games.
    pub struct TournamentGame {
        /// Names it within the tournament.
        pub number: u32,
        /// Its round; 0 in an arena.
        pub round: u32,
        /// The first, who starts and sits in seat 1, and the second.
        pub players: [Contestant; 2],
        /// Its room, while it is under way.
        pub room: Option<Code>,
        /// The finished game's id, for `/api/games/ID` and its review. Null if none was played.
        pub id: Option<String>,
        /// Null while it is under way.
        pub outcome: Option<GameOutcome>,
        /// Whether the host set the outcome.
        pub corrected: bool,
        /// The outcome that the host replaced. Setting it again undoes the correction.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub original: Option<GameOutcome>,
    }

    /// `GET /api/tournaments/CODE/games`, newest first. `?entrant=` gives one entrant's.
    pub struct TournamentGames {
        /// This page's games.
        pub games: Vec<TournamentGame>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A column of a knockout's bracket.
    pub struct BracketRound {
        /// The round, from 1.
        pub round: u32,
        /// From the top. The winners of each two meet in the next round.
        pub pairings: Vec<BracketPairing>,
    }

    /// A pairing of a knockout's bracket.
    pub struct BracketPairing {
        /// Null for a bye, and where it is not known yet.
        pub players: [Option<Contestant>; 2],
        /// What each has scored in it.
        pub points: [Points; 2],
        /// The `entrant` who goes through.
        pub winner: Option<u32>,
    }
}
