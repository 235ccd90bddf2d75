//! Players and their devices.

use std::collections::BTreeMap;

use super::{MyGame, MyRoom};
use crate::{Code, Rank};

record! {
    /// The body of `POST /api/players`.
    pub struct NewPlayer {
        /// Left out, the server picks one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// A random secret of 22 to 128 characters. Requests with the same one within a minute make
        /// only one player, so two tabs that are opened together share a player.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub once: Option<String>,
        /// Makes a bot, which cannot be undone. A bot cannot use quick match, play rated or be on a
        /// leaderboard.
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
        /// A link to open on the other device instead. The code is in the fragment, which browsers
        /// do not send.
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

impl NewPlayer {
    /// A player with this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }
}
