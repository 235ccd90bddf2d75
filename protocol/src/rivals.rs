//! The bodies of the routes for the inbox, rivals, ratings and notifications.

use crate::{Cause, Clock, Code, GameResult, Seat, room::OfferKind};

open_set! {
    /// What an item of the inbox asks of the player.
    pub enum InboxKind {
        /// To move.
        YourTurn = "your_turn",
        /// To accept a challenge, or decline it.
        Challenge = "challenge",
        /// To answer a request for a rematch.
        Rematch = "rematch",
        /// To play their game in a tournament.
        Tournament = "tournament",
        /// To answer the item's `offer`, while it is the rival's turn.
        Offer = "offer",
    }
}

open_set! {
    /// What has ended.
    pub enum Subject {
        /// A game.
        Game = "game",
        /// A challenge, and its room with it.
        Challenge = "challenge",
        /// Any other room.
        Room = "room",
        /// A guest's stay in an invitation, before its first disc. The seat is free again.
        Seat = "seat",
        /// An offer of a draw.
        Draw = "draw",
        /// A request for a takeback.
        Takeback = "takeback",
        /// A request for a rematch.
        Rematch = "rematch",
    }
}

record! {
    /// `GET /api/me/inbox`, and the `inbox` message of `/ws/me`.
    pub struct Inbox {
        /// The most pressing first.
        pub items: Vec<InboxItem>,
        /// The player's own challenges and requests for a rematch, which wait for an answer.
        #[serde(default)]
        pub sent: Vec<InboxItem>,
        /// The player's unfinished games with a clock.
        #[serde(default)]
        pub timed: Vec<TimedGame>,
        /// What ended while the player was not in its room: the latest 20, for 14 days or until
        /// `DELETE /api/me/inbox/CODE`.
        #[serde(default)]
        pub endings: Vec<InboxEnding>,
    }

    /// A game with a clock, in which both seats are taken.
    pub struct TimedGame {
        /// The room's code.
        pub code: Code,
        /// The rival's name.
        pub name: String,
    }

    /// Something that ended while the player was not there.
    pub struct InboxEnding {
        /// The room's code.
        pub code: Code,
        /// What ended.
        pub subject: Subject,
        /// Whether it was the player who made the challenge, the offer or the room.
        pub yours: bool,
        /// Why it ended. For a game, this is its result's `cause`.
        pub cause: Option<Cause>,
        /// The rival's name. Empty if there was none, or they have deleted their data.
        pub name: String,
        /// The player's seat.
        pub seat: Seat,
        /// For a game: its id.
        pub game: Option<String>,
        /// For a game: how it ended.
        pub result: Option<GameResult>,
        /// When it ended.
        pub ended_ms: u64,
    }

    /// A room that is waiting for the player.
    pub struct InboxItem {
        /// What it is waiting for.
        pub kind: InboxKind,
        /// The room's code.
        pub code: Code,
        /// The rival's name.
        pub name: String,
        /// The rival's id, unless they have deleted their data.
        pub rival: Option<String>,
        /// The room's clock.
        pub clock: Option<Clock>,
        /// Its days a move.
        pub days_per_move: Option<u32>,
        /// Whether its games are rated.
        pub rated: bool,
        /// When the challenge expires, or the days for this move run out.
        pub deadline_ms: Option<u64>,
        /// The rival's offer of a draw or request for a takeback, if one waits.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub offer: Option<OfferKind>,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// `GET /api/me/rivals`: the people whom the caller has played, the latest first.
    pub struct Rivals {
        /// This page's rivals.
        pub rivals: Vec<Rival>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// Someone whom the caller has played.
    pub struct Rival {
        /// Their id, for a challenge.
        pub id: String,
        /// Their name.
        pub name: String,
        /// The caller's wins against them.
        pub wins: u32,
        /// Their drawn games.
        pub draws: u32,
        /// The caller's losses against them.
        pub losses: u32,
        /// When their latest game ended.
        pub played_ms: u64,
        /// Whether they have the page, or another client, open. False if either blocks the other.
        pub online: bool,
        /// Whether the caller blocks them.
        pub blocked: bool,
    }

    /// `GET /api/me/blocks`.
    pub struct Blocks {
        /// The latest first.
        pub players: Vec<BlockedPlayer>,
    }

    /// Someone whom the caller blocks.
    pub struct BlockedPlayer {
        /// Their id.
        pub id: String,
        /// Their name.
        pub name: String,
    }

    /// A player's Glicko-2 rating.
    #[derive(Copy)]
    pub struct Rating {
        /// 1500 at the start.
        pub value: i32,
        /// How far off `value` may be: 350 at the start, and less with each game.
        pub deviation: u32,
        /// Rated games finished.
        pub games: u32,
        /// Whether it is still too uncertain for the leaderboard.
        pub provisional: bool,
    }

    /// What one game did to a rating.
    pub struct RatingChange {
        /// The game's id.
        pub game: String,
        /// When it was rated.
        pub at_ms: u64,
        /// The value before.
        pub before: i32,
        /// The value after.
        pub after: i32,
        /// Whether the rating was provisional after it.
        pub provisional: bool,
    }

    /// `GET /api/games/ID/ratings`, with status 200.
    pub struct GameRatings {
        /// For seats 1 and 2. Null for someone who has deleted their data.
        pub changes: [Option<RatingChange>; 2],
    }

    /// `GET /api/me/ratings`.
    pub struct RatingHistory {
        /// Null until a rated game.
        pub rating: Option<Rating>,
        /// The latest 500 at most, oldest first.
        pub changes: Vec<RatingChange>,
    }

    /// `GET /api/ratings`: the established ratings of those who chose to be on the leaderboards.
    pub struct RatingBoard {
        /// The best 100.
        pub entries: Vec<RatedPlayer>,
        /// The caller's own line, wherever it stands, if they have one.
        pub you: Option<RatedPlayer>,
    }

    /// A line of the ratings' leaderboard.
    pub struct RatedPlayer {
        /// The place, from 1.
        pub place: u32,
        /// The player's name.
        pub name: String,
        /// Their rating.
        pub rating: Rating,
        /// Whether this is the caller.
        pub you: bool,
    }

    /// `GET /api/push`.
    pub struct PushKey {
        /// The server's public key, in unpadded base64url: a browser's `applicationServerKey`.
        pub key: String,
    }

    /// The body of `PUT /api/me/push`: a browser's subscription, as its `toJSON()` gives it.
    pub struct PushSubscription {
        /// Where to post.
        pub endpoint: String,
        /// What to encrypt for.
        pub keys: PushKeys,
        /// The language of the notifications: `es`, or `en` unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub language: Option<String>,
    }

    /// A subscription's keys, in base64url.
    pub struct PushKeys {
        /// The browser's public key.
        pub p256dh: String,
        /// The shared secret.
        pub auth: String,
    }
}
