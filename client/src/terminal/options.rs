//! What the command line asks of the terminal client.

use std::path::PathBuf;

use cuatro_protocol::{Board, Clock, Code, Level};
use tokio::sync::watch;

use super::words::Lang;
use crate::Client;

/// The server to use.
pub enum Server {
    /// The one at an address.
    At {
        /// Its client.
        client: Client,
        /// The data folder and the address of the server that holds it, if one does. It may be this
        /// same server.
        local: Option<(PathBuf, String)>,
    },
    /// Whichever holds a data folder on this machine.
    Local {
        /// That folder, as a canonical path.
        folder: PathBuf,
        /// The address of the server that holds the folder. It changes when another takes over.
        url: watch::Receiver<String>,
    },
}

impl Server {
    /// Whether it is the one that holds the data folder on this machine.
    pub fn holds_the_folder(&self) -> bool {
        let Self::At { client, local } = self else { return true };
        let holder = local.as_ref().and_then(|(_, url)| Client::new(url).ok());
        holder.is_some_and(|holder| client.address().leads_to(&holder.address()))
    }
}

/// What to open first.
#[derive(Clone)]
pub enum Start {
    /// The main menu.
    Menu,
    /// A room, in its free seat, or else the tournament with that code.
    Sit(Code),
    /// The saved game against a level.
    Against(Level),
    /// The sparring room, at this strength or adapting.
    Sparring(Option<u32>),
    /// Puzzles at the user's level.
    Puzzles {
        /// Whether today's comes first.
        daily: bool,
    },
    /// The saved game for two on this screen.
    SameScreen,
    /// A new invitation.
    Invite {
        /// The room's clock.
        clock: Option<Clock>,
        /// Whether the live list shows it.
        listed: bool,
    },
    /// The quick-match queue, for one clock or for any.
    Quick(Option<Clock>),
    /// A room, as a spectator.
    Watch(Code),
    /// The live list.
    Live,
    /// TV.
    Tv,
    /// The main menu, as the player whose key this is.
    UseKey(String),
    /// A code that gives another device this identity.
    ShowPairing,
    /// Another device's code, to take its identity.
    UsePairing {
        /// That code.
        code: Code,
        /// Whether the user has agreed already.
        agreed: bool,
    },
}

/// What the command line asks for.
pub struct Options {
    /// What to open first.
    pub start: Start,
    /// The board of the games that the user starts, where there is a choice.
    pub board: Board,
    /// A new name for the player.
    pub name: Option<String>,
    /// Names one of several identities at the same server.
    pub profile: Option<String>,
    /// Plain lines even on a terminal.
    pub plain: bool,
    /// The language to speak.
    pub lang: Lang,
    /// Where the identities are kept.
    pub config_dir: PathBuf,
}
