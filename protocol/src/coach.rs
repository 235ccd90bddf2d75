//! The coach's HTTP bodies: reasons, hints, puzzles and progress.
//!
//! A cell is `[column, row]`, and a line is a move string.

use std::collections::BTreeMap;

use crate::{Column, GameResult, Seat};

open_set! {
    /// A kind of mistake. It is also a puzzle's theme: the mistake that a wrong move would be.
    pub enum Mistake {
        /// The mover could have won with this disc.
        MissedFour = "missed_four",
        /// The rival's immediate win was left open.
        MissedBlock = "missed_block",
        /// The disc went right under a cell where the rival wins.
        OpenedDoor = "opened_door",
        /// The rival can now force two threats at once.
        AllowedDoubleThreat = "allowed_double_threat",
        /// The rival can now force two threats, one right above the other.
        AllowedStackedThreats = "allowed_stacked_threats",
        /// The mover will now run out of safe columns.
        AllowedZugzwang = "allowed_zugzwang",
        /// The mover could have forced two threats at once.
        MissedDoubleThreat = "missed_double_threat",
        /// The mover could have forced two threats, one right above the other.
        MissedStackedThreats = "missed_stacked_threats",
        /// The mover could have left the rival with no safe column.
        MissedZugzwang = "missed_zugzwang",
        /// The outcome changed, for no reason that is near. Its `plan` says how.
        Deep = "deep",
    }
}

open_set! {
    /// What speaks for a hinted move.
    pub enum HintKind {
        /// It makes four.
        Four = "four",
        /// It stops the rival's four.
        Block = "block",
        /// It forces two threats at once.
        DoubleThreat = "double_threat",
        /// It forces two threats, one right above the other.
        StackedThreats = "stacked_threats",
        /// The rival will run out of safe columns.
        Zugzwang = "zugzwang",
        /// Another column would be a mistake: see `avoids`.
        Avoids = "avoids",
        /// It is best for no reason that is near.
        Deep = "deep",
        /// Every move loses at once.
        Hopeless = "hopeless",
    }
}

open_set! {
    /// How a forced win ends.
    pub enum PlanEnding {
        /// Two threats can be played at once.
        DoubleThreat = "double_threat",
        /// Blocking one threat opens another right above it.
        StackedThreats = "stacked_threats",
        /// The loser has to play under a threat.
        Zugzwang = "zugzwang",
    }
}

open_set! {
    /// What a puzzle asks.
    pub enum Goal {
        /// Win with `discs` discs.
        Win = "win",
        /// Find the one move that does not lose.
        Save = "save",
        /// Find a better move than the one played in a game of one's own.
        Better = "better",
    }
}

open_set! {
    /// What an attempt at a puzzle has come to.
    pub enum AttemptStatus {
        /// Right so far; `reply` is the defence.
        Continue = "continue",
        /// Solved.
        Solved = "solved",
        /// The last move was wrong.
        Failed = "failed",
    }
}

record! {
    /// Why a reviewed move was a mistake.
    pub struct MoveReason {
        /// What the mover did.
        pub kind: Mistake,
        /// `threats`, and then the discs that they join. Empty for `deep`.
        pub cells: Vec<[u8; 2]>,
        /// The empty cells that complete the fours in question.
        pub threats: Vec<[u8; 2]>,
        /// Best play from the position after the move, to the end.
        pub line: String,
        /// Best play instead of the move: the whole win if one was missed, else its first move.
        pub better: String,
        /// How many discs the win in question takes its winner.
        pub discs: u8,
        /// The columns that count as finding the better move.
        pub answers: Vec<Column>,
        /// With `deep`: how the win goes that the move allowed, or else the one that it gave away.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub plan: Option<Plan>,
    }

    /// How a distant win goes. A ply is an index into `line`, from 0.
    pub struct Plan {
        /// From the empty board to the winning disc: the game so far, and then best play.
        pub line: String,
        /// The winner's first move of best play.
        pub start_ply: u8,
        /// How the line ends.
        pub ending: PlanEnding,
        /// The cells that decide it. The winning disc falls in one of them.
        pub threats: Vec<[u8; 2]>,
        /// `threats`, and then the discs that they join.
        pub cells: Vec<[u8; 2]>,
        /// Whether the winning disc's row is one that falls to the winner when columns fill in pairs.
        pub own_row: bool,
        /// The winner's moves that alone keep the win.
        pub key_plies: Vec<u8>,
        /// Those of them that come before `follow_up_ply`, and neither make four nor block one.
        pub quiet_plies: Vec<u8>,
        /// From this move of the winner's, a rule beats every defence. It plays `follow_up_column`.
        /// Then it makes four, or else blocks, or else answers each disc in its own column, or if
        /// that is full, in any with an odd number of free cells.
        pub follow_up_ply: Option<u8>,
        /// The rule's first move. It need not be that of `line`, since the rule may win more slowly.
        pub follow_up_column: Option<Column>,
    }

    /// An empty cell that would complete a line.
    #[derive(Copy)]
    pub struct Threat {
        /// Whose line it is.
        pub seat: Seat,
        /// Where.
        pub cell: [u8; 2],
    }

    /// `GET /api/threats?moves=4453`.
    pub struct Threats {
        /// Playable or not. A finished game has none.
        pub threats: Vec<Threat>,
    }

    /// The body of `POST /api/positions`.
    pub struct PastedText {
        /// A position in any notation.
        pub text: String,
        /// The board that it is of. Left out, the one that the text names, or else `7x6`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// `POST /api/positions`.
    pub struct Reading {
        /// The position.
        pub moves: String,
        /// False for a picture: `moves` is then one order that gives its discs.
        pub order_known: bool,
        /// Who played the first disc: seat 1, unless a link or a picture shows otherwise.
        #[serde(default)]
        pub starter: Seat,
        /// The ending, if the position is one.
        pub result: Option<GameResult>,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// Why a text is not one position.
    pub struct Unreadable {
        /// A word from an open set, such as `wrong_row`.
        pub cause: String,
        /// The part of the text at fault, where there is one.
        pub found: String,
        /// The move strings that the text may have meant.
        pub readings: Vec<String>,
    }

    /// `GET /api/rooms/CODE/hint`.
    pub struct Hint {
        /// The position that it is for.
        pub moves: String,
        /// A best move.
        pub column: Column,
        /// Its exact score.
        pub score: i8,
        /// What speaks for it.
        pub kind: HintKind,
        /// With `avoids`: the mistake that `instead_of` would be.
        pub avoids: Option<Mistake>,
        /// With `avoids`: the column to stay out of.
        pub instead_of: Option<Column>,
        /// As in a reason.
        pub cells: Vec<[u8; 2]>,
        /// As in a reason.
        pub threats: Vec<[u8; 2]>,
    }

    /// A puzzle, without its answer.
    pub struct Puzzle {
        /// Its id. Its page is `/puzzles/ID`.
        pub id: String,
        /// The position. The solver has the side to move.
        pub moves: String,
        /// Who played the first disc.
        pub starter: Seat,
        /// What to do.
        pub goal: Goal,
        /// How many discs the solution takes.
        pub discs: u8,
        /// The mistake that a wrong move would be.
        pub theme: Mistake,
        /// How hard it is. Null for one from a player's own game.
        pub rating: Option<u32>,
        /// Whether it is today's.
        pub daily: bool,
        /// For one from a player's own game: that game's id.
        pub game: Option<String>,
    }

    /// The body of `POST /api/puzzles/ID/attempt`, and of `POST /api/puzzles/ID/hint`.
    pub struct Attempt {
        /// All that was played since the puzzle's position, replies included.
        pub line: String,
    }

    /// `POST /api/puzzles/ID/attempt`.
    pub struct AttemptResult {
        /// What the attempt has come to.
        pub status: AttemptStatus,
        /// With `solved`: the solution was shown within the hour, so it is not recorded as solved.
        #[serde(default)]
        pub copied: bool,
        /// With `continue`: the defence.
        pub reply: Option<Column>,
        /// With `solved`: the runs that the last disc made, if any.
        pub lines: Vec<Vec<[u8; 2]>>,
        /// With `failed`, where the goal is to save: how the rival wins after that move.
        pub refutation: Option<String>,
        /// What this attempt did to the puzzle rating. Null unless it was the one that counts.
        pub change: Option<i32>,
        /// The caller's record afterwards.
        pub record: PuzzleRecord,
    }

    /// `POST /api/puzzles/ID/hint`.
    pub struct PuzzleHint {
        /// The right move after the given line.
        pub column: Column,
    }

    /// `POST /api/puzzles/ID/solution`, which gives the puzzle up.
    pub struct PuzzleSolution {
        /// The whole solution, replies included.
        pub line: String,
        /// The runs that its last disc makes, if any.
        pub lines: Vec<Vec<[u8; 2]>>,
        /// As in an attempt.
        pub change: Option<i32>,
        /// The caller's record afterwards.
        pub record: PuzzleRecord,
    }

    /// `GET /api/me/puzzles`.
    #[derive(Copy)]
    pub struct PuzzleRecord {
        /// The puzzle rating.
        pub rating: u32,
        /// How many puzzles have counted for it.
        pub rated: u32,
        /// How many puzzles are solved, at whichever attempt.
        pub solved: u32,
        /// Days in a row, up to today or yesterday, whose daily puzzle was solved on its day.
        pub streak: u32,
        /// The longest such run.
        pub best_streak: u32,
        /// Whether today is one of them.
        pub daily_solved: bool,
    }

    /// What the server holds of one player and one puzzle, in an export.
    pub struct PuzzleTry {
        /// The puzzle.
        pub id: String,
        /// What it did to the puzzle rating, once it has counted.
        pub change: Option<i32>,
        /// Whether a hint was taken.
        pub hinted: bool,
        /// Whether the solution was shown.
        pub shown: bool,
        /// Whether it was solved.
        pub solved: bool,
        /// If it was solved as the daily puzzle: that day, counted from 1970.
        pub day: Option<u32>,
        /// When it was last tried.
        pub tried_ms: u64,
    }

    /// `GET /api/me/progress`.
    pub struct Progress {
        /// Of the caller's latest games, those that have a review, oldest first.
        pub games: Vec<GameProgress>,
        /// The ids of the others, newest first. Asking for a review adds its game.
        pub unreviewed: Vec<String>,
        /// The kind of mistake that has been most frequent lately.
        pub practise: Option<Mistake>,
        /// How many named mistakes of these games are still to be solved as puzzles.
        pub mistakes_waiting: u32,
        /// How many deep ones are.
        #[serde(default)]
        pub deep_waiting: u32,
        /// The caller's puzzles.
        pub puzzles: PuzzleRecord,
    }

    /// How a player did in one game.
    pub struct GameProgress {
        /// The game's id.
        pub id: String,
        /// When it ended.
        pub ended_ms: u64,
        /// As in its review.
        pub accuracy: u8,
        /// How often they made each kind of mistake, by its word.
        pub mistakes: BTreeMap<String, u32>,
    }
}

impl Mistake {
    /// Whether it is about a win of the mover's own, which `better` shows, and not the rival's.
    pub fn is_missed_win(self) -> bool {
        matches!(
            self,
            Self::MissedFour
                | Self::MissedDoubleThreat
                | Self::MissedStackedThreats
                | Self::MissedZugzwang
        )
    }
}

impl Attempt {
    /// An attempt with this line.
    pub fn new(line: impl Into<String>) -> Self {
        Self { line: line.into() }
    }
}
