//! Internal: the terminal client behind `cuatro play`, `cuatro watch` and `cuatro pair`.
//!
//! The flows (menus, joining, linking devices) are written once against [`Ui`], which is either
//! the full screen or plain lines. In a room, imports run one way:
//!
//! ```text
//! flows → ui → room_session → session      the user at one server
//!                           → room_model   the room's state, and the sentences about it
//! ```

mod bot_wait;
mod commands;
mod content;
mod flow;
mod flows;
mod grid;
mod identities;
mod options;
mod plain;
mod puzzle;
mod qr;
mod review;
mod room_model;
mod room_session;
mod screen;
mod session;
mod text;
mod ui;
mod words;

#[cfg(test)]
mod fixtures;

use std::{
    io::{IsTerminal, stdin, stdout},
    path::Path,
};

use self::{flow::Stop, flows::App, session::Session, ui::Ui};
pub use self::{
    options::{Options, Server, Start},
    screen::RawTerminal,
    session::{Entry, read_entry, read_pairing, read_room, read_tournament},
    text::{parse_clock, printable},
    words::Lang,
};
use crate::Client;

/// Runs the client until the user leaves. An error is one line for them to read.
pub async fn run(server: Server, options: Options) -> Result<(), String> {
    let session = Session::new(server, options.lang, &options.config_dir, options.profile.clone())?;
    let capable = stdin().is_terminal()
        && stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    if capable && !options.plain {
        drive(screen::Screen::new(options.lang), session, options).await
    } else {
        drive(plain::Plain::new(options.lang), session, options).await
    }
}

/// Signs in as the bot that is kept under `profile`, or as a new one. Also returns a line to show
/// if the server had forgotten the old one.
pub async fn sign_in_as_bot(
    server: Server,
    config_dir: &Path,
    profile: String,
    name: &str,
) -> Result<(Client, Option<String>), String> {
    let mut session = Session::new(server, Lang::English, config_dir, Some(profile))?;
    session.bot = true;
    match session.sign_in(Some(name)).await {
        Ok(notice) => Ok((session.client, notice)),
        Err(Stop::Failed(line)) => Err(line),
        Err(_) => unreachable!("signing in asks the user nothing"),
    }
}

async fn drive(ui: impl Ui, session: Session, options: Options) -> Result<(), String> {
    let signalled = stop_signals().map_err(|error| error.to_string())?;
    let mut app = App { ui, session, lang: options.lang, board: options.board };
    // Either way the user interface is dropped, which gives the terminal back before anything is printed.
    tokio::select! {
        end = app.run(options.start, options.name.as_deref()) => match end {
            Err(Stop::Failed(line) | Stop::Quitting(line)) => Err(line),
            Ok(()) | Err(Stop::Back | Stop::Quit) => Ok(()),
        },
        () = signalled => Ok(()),
    }
}

/// Listens from now on for the signals that ask a program to end.
#[cfg(unix)]
pub fn stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind as Kind, signal};

    let kinds = [Kind::interrupt(), Kind::terminate(), Kind::hangup(), Kind::quit()];
    let mut signals = kinds.into_iter().map(signal).collect::<Result<Vec<_>, _>>()?;
    Ok(async move {
        futures::future::select_all(signals.iter_mut().map(|one| Box::pin(one.recv()))).await;
    })
}

/// Listens from now on for Ctrl-C.
#[cfg(not(unix))]
pub fn stop_signals() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn imports_run_one_way() {
        let lowest_first =
            ["flow", "content", "room_model", "commands", "session", "room_session", "ui"];
        for (at, module) in lowest_first.iter().enumerate() {
            let path = format!("{}/src/terminal/{module}.rs", env!("CARGO_MANIFEST_DIR"));
            let source = std::fs::read_to_string(path).unwrap();
            let words = source.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
            let imported: Vec<_> = words.flat_map(|path| path.rsplit("::").skip(1)).collect();
            for higher in lowest_first[at + 1..].iter().chain(&["flows", "screen", "plain"]) {
                assert!(!imported.contains(higher), "{module} imports {higher}");
            }
        }
    }
}
