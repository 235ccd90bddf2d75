//! The bodies of the HTTP routes. A failed request has a [`Failure`](crate::Failure).
//!
//! Times are milliseconds since 1970, UTC. A paged route takes `?limit=`, and `?after=` with the
//! `next` of the page before.

use std::collections::BTreeMap;

use crate::{Clock, Code, Column, First, GameResult, Level, Mode, Player, Rank, Seat, Start};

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
}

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

// Players and their devices.
record! {
    /// The body of `POST /api/players`.
    pub struct NewPlayer {
        /// Left out, the server picks one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// A random secret of 22 to 128 characters. Requests with the same one within a minute
        /// make one player, so that two tabs opened together do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub once: Option<String>,
        /// Makes a bot, for good. It cannot use quick match, play rated or be on a leaderboard.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub bot: bool,
    }

    /// A player, with the token that one device knows them by.
    pub struct Identity {
        /// The player's id.
        pub id: String,
        /// The player's name.
        pub name: String,
        /// The secret to send as `Authorization: Bearer`.
        pub token: String,
    }

    /// `GET /api/me`.
    pub struct Me {
        /// The player's id.
        pub id: String,
        /// The player's name.
        pub name: String,
        /// The statistics of every level, by its word.
        pub levels: BTreeMap<String, LevelStats>,
        /// Whether the player appears on the leaderboards.
        pub leaderboard: bool,
        /// Whether the player was made as a bot.
        #[serde(default)]
        pub bot: bool,
        /// Whether the server's owner has banned the player.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub banned: bool,
        /// Null until their first rated game.
        #[serde(default)]
        pub rating: Option<crate::rivals::Rating>,
        /// Whether the player has a key.
        #[serde(default)]
        pub has_key: bool,
        /// Whether they have saved it, and whether they should.
        #[serde(default)]
        pub key: crate::keys::KeyStatus,
        /// The class in which they are a pupil.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub class: Option<crate::classes::ClassSummary>,
        /// Whether they teach a class.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub teaches: bool,
    }

    /// A player's record against one level.
    #[derive(Copy)]
    pub struct LevelStats {
        /// Finished games.
        pub played: u32,
        /// Games won.
        pub wins: u32,
        /// Games drawn.
        pub draws: u32,
        /// Games lost or resigned.
        pub losses: u32,
        /// Wins in a row, up to the last game.
        pub streak: u32,
        /// The longest streak.
        pub best_streak: u32,
        /// The best single score.
        pub best_score: u32,
        /// All scores together.
        pub total_score: u64,
        /// What the best score has earned.
        pub rank: Option<Rank>,
    }

    /// The body of `PATCH /api/me`. What is left out stays.
    pub struct ProfileChange {
        /// A new name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Whether to appear on the leaderboards.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub leaderboard: Option<bool>,
    }

    /// The body of `POST /api/reports`, which asks the server's owner to look at a name.
    pub struct Report {
        /// The id that was shown beside it.
        pub player: String,
    }

    /// `GET /api/me/devices`.
    pub struct Devices {
        /// One for each token, oldest first.
        pub devices: Vec<Device>,
    }

    /// One of a player's tokens. `DELETE /api/me/devices/ID` revokes it.
    pub struct Device {
        /// Names the token, and does not reveal it.
        pub id: String,
        /// When it was made.
        pub created_ms: u64,
        /// Whether it made this request.
        pub current: bool,
        /// Its browser and system, such as "Firefox · Android", once it has used a key or a pairing code, or made one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
    }

    /// `POST /api/me/pairing`: a single-use code that gives another device this identity.
    pub struct Pairing {
        /// To type on the other device.
        pub code: Code,
        /// Or to open there. The code is in the fragment, which browsers do not send.
        pub url: String,
        /// That link's QR code, as an SVG document.
        pub qr_svg: String,
        /// How long the code lasts.
        pub expires_in_s: u32,
    }

    /// The body of `POST /api/pairing`, which uses the code, and of `POST /api/pairing/preview`.
    pub struct PairingCode {
        /// As it was typed.
        pub code: String,
        /// A random secret of 22 to 128 characters. A retry with the same one gets the same token.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub once: Option<String>,
    }

    /// `POST /api/pairing/preview`: who this device would become.
    pub struct PairingPreview {
        /// That player's name.
        pub name: String,
        /// Whether the caller is that player already.
        pub same_player: bool,
    }

    /// `GET /api/me/export`: all that the server holds of a player.
    pub struct Export {
        /// Name, choices and statistics.
        pub player: Me,
        /// Their devices.
        pub devices: Vec<Device>,
        /// Their games under way.
        pub rooms: Vec<MyRoom>,
        /// Their finished games, newest first.
        pub games: Vec<MyGame>,
        /// The puzzles that they have tried.
        #[serde(default)]
        pub puzzles: Vec<crate::coach::PuzzleTry>,
        /// The ids of the lessons that they have finished.
        #[serde(default)]
        pub lessons: Vec<String>,
        /// The tournaments that they host or have entered.
        #[serde(default)]
        pub tournaments: Vec<crate::tournament::TournamentSummary>,
    }
}

// Rooms.
record! {
    /// The body of `POST /api/rooms`.
    pub struct NewRoom {
        /// `ai`, `local` and `sparring` give the caller's one room of that kind, and `exhibition` the server's.
        pub mode: Mode,
        /// The machine's level, for `ai` and `practice`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub level: Option<Level>,
        /// For `online`: whether the live list and TV may show it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub listed: bool,
        /// For `online`: the clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub clock: Option<Clock>,
        /// For `practice`: the position to play from. The caller has the side to move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub moves: Option<String>,
        /// For `practice`: the caller's seat, 1 unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub seat: Option<Seat>,
        /// For `online`: `empty` unless given, or `fair`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<Start>,
        /// For `online`: needs a clock or `days_per_move`, and implies a fair start.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub rated: bool,
        /// For `online`: 1 to 14, in place of `clock`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub days_per_move: Option<u32>,
        /// For `online`: makes it a challenge, in which only the player with this id can sit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rival: Option<String>,
        /// Who starts: in `online` the first game, in `sparring` each. `me` unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub first: Option<First>,
        /// For `online` with no clock: the host, if they start, may move before the guest sits.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub early_disc: bool,
        /// For `sparring`: 1 to 10. Left out, it stays as it was. A new rival adapts.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub strength: Option<u32>,
        /// For `sparring`: true makes the strength follow the player's results from now on.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub adapts: bool,
        /// For every mode but `ai` and `exhibition`: `7x6` unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// The way into a room.
    pub struct RoomLink {
        /// For `/ws/CODE`, and to read aloud.
        pub code: Code,
        /// The room's page, as another device reaches it.
        pub url: String,
    }

    /// `GET /api/rooms`: listed games under way, the most watched first.
    pub struct LiveRooms {
        /// This page's rooms.
        pub rooms: Vec<LiveRoom>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A game on the live list.
    pub struct LiveRoom {
        /// The room's code.
        pub code: Code,
        /// Who plays.
        pub players: [Player; 2],
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played.
        pub moves: String,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// How many watch.
        pub spectators: u32,
        /// How many of `moves` stood on the board at the start.
        #[serde(default)]
        pub given: u8,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// `GET /api/me/rooms`: the caller's open invitations and games under way.
    pub struct MyRooms {
        /// Those where it is the caller's turn first, then the latest first.
        pub rooms: Vec<MyRoom>,
    }

    /// One of the caller's games under way.
    pub struct MyRoom {
        /// The room's code.
        pub code: Code,
        /// The kind of room.
        pub mode: Mode,
        /// The caller's seats.
        pub you: Vec<Seat>,
        /// Who plays; null for a free seat.
        pub players: [Option<Player>; 2],
        /// Who played the first disc.
        pub starter: Seat,
        /// The columns played.
        pub moves: String,
        /// Whether it waits for the caller's move.
        pub your_turn: bool,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// When it last changed.
        pub updated_ms: u64,
        /// How many of `moves` stood on the board at the start.
        #[serde(default)]
        pub given: u8,
        /// Whether it counts for ratings.
        #[serde(default)]
        pub rated: bool,
        /// The days a move, in place of a clock.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub days_per_move: Option<u32>,
        /// With days a move: when the side to move runs out of time.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub deadline_ms: Option<u64>,
        /// What made the room.
        #[serde(default)]
        pub origin: crate::Origin,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }
}

// Finished games, and the truth about them.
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

    /// `GET /api/server`.
    pub struct ServerInfo {
        /// The program's version.
        pub version: String,
        /// The protocol's version.
        pub protocol: u32,
        /// Names the web client, as in `state`.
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

with_classic_scores!(ReviewedMove, Analysis);

impl NewPlayer {
    /// A player with this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }
}

impl NewRoom {
    /// A room of this mode, with no option set.
    pub fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// The caller's room against a level.
    pub fn against(level: Level) -> Self {
        Self { level: Some(level), ..Self::new(Mode::Ai) }
    }
}
