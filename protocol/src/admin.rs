//! The bodies of the owner's routes, under `/api/admin`.
//!
//! Internal: only the owner's page and `cuatro admin` use them, and they may change.

use crate::{Code, Mode};

messages! {
    /// `POST /api/admin/acts`: something that the owner does.
    pub enum OwnerAct {
        /// Gives a player, an entrant or a tournament another name.
        Rename {
            /// The `id` of a [`ModeratedPlayer`].
            player: String,
            /// Left out, the server picks one.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            name: Option<String>,
        },
        /// Keeps a player off the public lists, and shows others a made-up name.
        Hide {
            /// The player's id.
            player: String,
        },
        /// Undoes `hide`, and lets their present name past the filter of rude names.
        Show {
            /// The player's id.
            player: String,
        },
        /// Hides a player, ends their games, and refuses them all but their export and deletion.
        Ban {
            /// The player's id.
            player: String,
        },
        /// Undoes `ban`.
        Unban {
            /// The player's id.
            player: String,
        },
        /// Deletes a player, as they could themselves.
        Delete {
            /// The player's id.
            player: String,
        },
        /// Drops the reports of a player's name.
        Dismiss {
            /// The player's id.
            player: String,
        },
        /// Calls a room's game off, and closes the room.
        CloseRoom {
            /// Either of its codes.
            code: Code,
        },
        /// Ends a tournament.
        CloseTournament {
            /// Its code.
            code: Code,
        },
        /// Deletes a tournament, and takes its names out of its replays.
        DeleteTournament {
            /// Its code.
            code: Code,
        },
        /// Deletes a study.
        DeleteStudy {
            /// Its id, or its link.
            id: String,
        },
        /// Shows everyone a line of text, in place of the last one.
        Notice {
            /// Empty takes the notice down.
            text: String,
            /// How long it stays up. Left out, an hour.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            minutes: Option<u32>,
        },
    }
}

record! {
    /// The body of `POST /api/admin/link`.
    pub struct OwnerLink {
        /// What follows `#` in the link.
        pub secret: String,
    }

    /// The body of `POST /api/admin/keys`, which gives a player a new key.
    pub struct KeyRequest {
        /// The player's id.
        pub player: String,
    }

    /// The answer to `POST /api/admin/acts`.
    pub struct ActResult {
        /// False if things were already so. Nothing is then logged.
        pub changed: bool,
    }

    /// `GET /api/admin/overview`. Its lists are cut at 200.
    pub struct Overview {
        /// Why moves cannot be stored, or null.
        pub problem: Option<String>,
        /// Its backups, its certificate, and where others join.
        pub hosting: HostingStatus,
        /// The server, or each node of the cluster.
        pub nodes: Vec<NodeStatus>,
        /// How many players are connected.
        pub online_count: u32,
        /// Who they are.
        pub online: Vec<ModeratedPlayer>,
        /// Rooms with a player connected.
        pub games: Vec<OverviewGame>,
        /// Tournaments that have not finished.
        pub tournaments: Vec<OverviewTournament>,
        /// Tournaments that have finished, newest first.
        pub finished_tournaments: Vec<OverviewTournament>,
        /// Players whose name has been reported, the most reported first.
        pub reported: Vec<ModeratedPlayer>,
        /// Rated players who find implausibly many hard moves.
        pub suspects: Vec<Suspect>,
        /// Hidden and banned players.
        pub restricted: Vec<ModeratedPlayer>,
        /// What everyone is being shown, or null.
        pub notice: Option<String>,
        /// The latest acts, newest first.
        pub log: Vec<LoggedAct>,
    }

    /// How the server is being run. A part that does not apply is null.
    pub struct HostingStatus {
        /// The backups that it takes by itself.
        pub backups: Option<BackupStatus>,
        /// The certificate that it serves.
        pub certificate: Option<CertificateStatus>,
        /// Present if it was started by a double click.
        pub desktop: Option<DesktopStatus>,
    }

    /// A server's own backups.
    pub struct BackupStatus {
        /// Where they are.
        pub folder: String,
        /// When the newest was taken, or null.
        pub newest_ms: Option<u64>,
        /// Why the last attempt failed, or null.
        pub problem: Option<String>,
    }

    /// A server's certificate.
    pub struct CertificateStatus {
        /// When it expires. Null until there is one.
        pub expires_ms: Option<u64>,
        /// Why it could not be obtained, renewed or reloaded, or null.
        pub problem: Option<String>,
    }

    /// What someone needs to know after a double click.
    pub struct DesktopStatus {
        /// Where other devices join. Null if the machine is on no network.
        pub join_url: Option<String>,
        /// That address as a QR code.
        pub qr_svg: Option<String>,
        /// The data folder.
        pub data: String,
    }

    /// One process's figures.
    pub struct NodeStatus {
        /// Where it listens.
        pub address: String,
        /// Its release.
        pub version: String,
        /// When it started.
        pub started_ms: u64,
        /// Its open WebSockets.
        pub sockets: u32,
        /// The rooms in its memory.
        pub rooms: u32,
    }

    /// A player under one of their names, as the owner sees them.
    pub struct ModeratedPlayer {
        /// The player's id, or that of their name in a tournament. Every act takes either.
        pub id: String,
        /// Empty if they have been deleted.
        pub name: String,
        /// The owner keeps them off public lists.
        pub hidden: bool,
        /// The filter of rude names does.
        pub filtered: bool,
        /// Whether they are banned.
        pub banned: bool,
        /// How many people have reported this name.
        pub reports: u32,
        /// Where the name is used, if it is not the player's own.
        pub alias: Option<AliasUse>,
    }

    /// Where a name is used that is not its player's own.
    pub struct AliasUse {
        /// The player's own name.
        pub own_name: String,
        /// Null for a pupil's made-up name.
        pub tournament: Option<Code>,
        /// The name is the tournament's, and the player its host.
        pub is_title: bool,
    }

    /// `GET /api/admin/players?name=`.
    pub struct FoundPlayers {
        /// Those with that id, or with that text in their name.
        pub players: Vec<ModeratedPlayer>,
    }

    /// A room in use.
    pub struct OverviewGame {
        /// Opens it for watching.
        pub code: Code,
        /// Its kind.
        pub mode: Mode,
        /// The people in its seats.
        pub players: Vec<ModeratedPlayer>,
        /// The discs on its board.
        pub discs: u8,
    }

    /// A tournament, listed or not.
    pub struct OverviewTournament {
        /// Its code.
        pub code: Code,
        /// Its name.
        pub name: String,
    }

    /// A player's record in hard positions of rated games.
    pub struct Suspect {
        /// Who.
        pub player: ModeratedPlayer,
        /// The hard positions that they met.
        pub hard: u32,
        /// Those in which they found a right move.
        pub found: u32,
    }

    /// A line of the owner's log.
    pub struct LoggedAct {
        /// When.
        pub at_ms: u64,
        /// The act's `type`.
        pub act: String,
        /// A player's id, a code, or a notice's text.
        pub subject: String,
        /// What it was called then: a player, a room's players or a tournament. Empty after 30 days,
        /// or once the player has deleted their data.
        pub name: String,
        /// The name that a `rename` gave, or empty.
        pub new_name: String,
    }
}
