//! Finished games, their reviews, the analysis board and the leaderboards.

use crate::{Clock, Code, Column, GameResult, Mode, Player, Rank, Seat};

open_set! {
    /// What a move did to the game's exact outcome.
    pub enum Verdict {
        /// No column was better.
        Best = "best",
        /// The same outcome, but a slower win or a faster loss.
        Slower = "slower",
        /// A win let slip to a draw.
        MissedWin = "missed_win",
        /// It turned a win or a draw into a loss.
        Blunder = "blunder",
        /// It came before a review's `judged_from`, so nothing is known of it.
        Unjudged = "unjudged",
    }
}

record! {
    /// `GET /api/games/ID`.
    pub struct FinishedGame {
        /// The game's id. Its replay is the page `/g/ID`.
        pub id: String,
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played.
        pub moves: String,
        /// How it ended.
        pub result: GameResult,
        /// Who played.
        pub players: [Player; 2],
        /// The kind of room.
        pub mode: Mode,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// When it ended.
        pub ended_ms: u64,
        /// How many of `moves` stood on the board at the start.
        #[serde(default)]
        pub given: u8,
        /// Whether it counts for ratings.
        #[serde(default)]
        pub rated: bool,
        /// The days a move, in place of a clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub days_per_move: Option<u32>,
        /// The code of the tournament that it was part of. Only its two players are given it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tournament: Option<Code>,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// `GET /api/me/games`: the caller's finished games, newest first.
    pub struct MyGames {
        /// This page's games.
        pub games: Vec<MyGame>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// One of the caller's finished games.
    pub struct MyGame {
        /// The game.
        #[serde(flatten)]
        pub game: FinishedGame,
        /// The caller's seats in it.
        pub you: Vec<Seat>,
    }

    /// `GET /api/games/ID/review`, with status 200.
    pub struct Review {
        /// Every move of the game.
        pub moves: Vec<ReviewedMove>,
        /// For each seat, 0 to 100: a best move counts whole, a slower one half, the others
        /// nothing. Null for a seat that made no move.
        pub accuracy: [Option<u8>; 2],
        /// The index in `moves` of the last one that changed the outcome, if any did.
        pub deciding_ply: Option<u8>,
        /// For each seat, the index of the mistake that teaches it most.
        #[serde(default)]
        pub lesson_ply: [Option<u8>; 2],
        /// The caller's seats in the game. Left out if they have none.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub you: Vec<Seat>,
        /// The index of the first move that is judged. It is 0 except on 8 × 7, where the earlier
        /// moves are too far from the end to be solved, and count in nothing.
        #[serde(default)]
        pub judged_from: u8,
    }

    /// One move of a review.
    #[serde(remote = "ReviewedMove")]
    pub struct ReviewedMove {
        /// The column played.
        pub column: Column,
        /// Each column's exact score for the mover, null if full or not judged. 0 is a draw. On a
        /// board of C cells a win with the game's nth disc is (C + 2 − n) / 2, rounded down, and
        /// a loss is the negative of that.
        #[serde(rename = "scores")]
        pub column_scores: Vec<Option<i8>>,
        /// The same on 7 × 6, as read from JSON. All `None` on another board.
        #[serde(skip)]
        pub scores: [Option<i8>; 7],
        /// What the move did to the outcome.
        pub verdict: Verdict,
        /// Why it was a mistake. Null for a good move, a small slip or a given disc.
        #[serde(default)]
        pub reason: Option<crate::coach::MoveReason>,
    }

    /// `GET /api/games/ID/review`, with status 202. Ask again at once: the server holds each
    /// request for a moment, and drops a review that nobody asks for.
    pub struct ReviewProgress {
        /// Moves solved so far.
        pub done: u8,
        /// Moves in the game.
        pub total: u8,
    }

    /// `GET /api/analysis?moves=4453`. Seat 1 plays the first disc.
    #[serde(remote = "Analysis")]
    pub struct Analysis {
        /// The position.
        pub moves: String,
        /// Each column's exact score for the side to move, as in a review; all null after the end.
        #[serde(rename = "scores")]
        pub column_scores: Vec<Option<i8>>,
        /// The same on 7 × 6, as read from JSON. All `None` on another board.
        #[serde(skip)]
        pub scores: [Option<i8>; 7],
        /// The ending, if the position is one.
        pub result: Option<GameResult>,
        /// The empty cells that would complete a line.
        #[serde(default)]
        pub threats: Vec<crate::coach::Threat>,
        /// With `&line=true`: best play from here to the end.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub line: Option<String>,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
        /// Whether the position is too far from the end of a game on 8 × 7 to be solved. Every
        /// score is then null.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub unsolved: bool,
    }

    /// `GET /api/leaderboards/LEVEL`: by best score, then best streak, then who got there first.
    pub struct Leaderboard {
        /// This page's players.
        pub entries: Vec<Leader>,
        /// The caller's own line, on whichever page it stands.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub you: Option<Leader>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A line of a leaderboard.
    pub struct Leader {
        /// The player's id.
        #[serde(default)]
        pub id: String,
        /// The place, from 1.
        pub place: u32,
        /// The player's name.
        pub name: String,
        /// Their best single score.
        pub best_score: u32,
        /// Their longest streak.
        pub best_streak: u32,
        /// What the score has earned.
        pub rank: Option<Rank>,
        /// Whether this is the caller.
        pub you: bool,
    }
}

with_classic_scores!(ReviewedMove, Analysis);
