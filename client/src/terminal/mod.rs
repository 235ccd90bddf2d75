//! Internal: the terminal client behind `cuatro play`, `cuatro watch` and `cuatro pair`.
//!
//! The flows (menus, joining, pairing) are written once against a [`Face`], which is either the
//! full screen or plain lines.

mod face;
mod flows;
mod grid;
mod identities;
mod orders;
mod plain;
mod qr;
mod review;
mod scene;
mod screen;
mod session;
mod text;
mod visit;
mod words;

#[cfg(test)]
mod fixtures;

use std::{
    io::{IsTerminal, stdin, stdout},
    path::PathBuf,
};

use cuatro_protocol::{Clock, Code, Level};
use tokio::sync::watch;

use self::{
    face::{Face, Stop},
    flows::App,
    session::Session,
};
pub use self::{
    screen::RawTerminal,
    session::{read_pairing, read_room},
    text::{parse_clock, printable},
    words::Lang,
};
use crate::Client;

/// The server to use.
pub enum Server {
    /// The one at an address.
    At {
        /// Its client.
        client: Client,
        /// The data folder and its holder's address, if it has a holder: it may be this server.
        local: Option<(PathBuf, String)>,
    },
    /// Whichever holds a data folder on this machine.
    Local {
        /// That folder, as a canonical path.
        folder: PathBuf,
        /// The holder's address, which changes with the holder.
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
#[derive(Clone, Copy)]
pub enum Start {
    /// The main menu.
    Menu,
    /// A room, in its free seat.
    Sit(Code),
    /// The saved game against a level.
    Against(Level),
    /// The saved game for two on this screen.
    SameScreen,
    /// A new invitation.
    Invite {
        /// The room's clock.
        clock: Option<Clock>,
        /// Whether the live list shows it.
        listed: bool,
    },
    /// The quick-match queue.
    Quick(Clock),
    /// A room, as a spectator.
    Watch(Code),
    /// The live list.
    Live,
    /// TV.
    Tv,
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

/// Runs the client until the user leaves. An error is one line for them to read.
pub async fn run(server: Server, options: Options) -> Result<(), String> {
    let session = Session::new(server, &options)?;
    let capable = stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    if capable && !options.plain {
        drive(screen::Screen::new(options.lang), session, options).await
    } else {
        drive(plain::Plain::new(options.lang), session, options).await
    }
}

async fn drive(face: impl Face, session: Session, options: Options) -> Result<(), String> {
    let told_to_stop = stop_signals().map_err(|error| error.to_string())?;
    let mut app = App { face, session, lang: options.lang };
    // Either way the face is dropped, which gives the terminal back before anything is printed.
    tokio::select! {
        end = app.run(options.start, options.name.as_deref()) => match end {
            Err(Stop::Failed(line)) => Err(line),
            Ok(()) | Err(Stop::Back | Stop::Quit) => Ok(()),
        },
        () = told_to_stop => Ok(()),
    }
}

#[cfg(unix)]
fn stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind as Kind, signal};

    let kinds = [Kind::interrupt(), Kind::terminate(), Kind::hangup(), Kind::quit()];
    let mut signals = kinds.into_iter().map(signal).collect::<Result<Vec<_>, _>>()?;
    Ok(async move {
        futures::future::select_all(signals.iter_mut().map(|one| Box::pin(one.recv()))).await;
    })
}

#[cfg(not(unix))]
fn stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
