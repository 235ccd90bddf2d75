//! The two example bots, against each other.

use std::process::Command;

use cuatro_client::{Client, protocol::api::FinishedGame};

use crate::{
    common::Server,
    user::{Pipe, in_time, until},
};

#[allow(dead_code, reason = "its `main`")]
#[path = "../../client/examples/bot.rs"]
mod rust_bot;

/// `CUATRO_PYTHON` names an interpreter that has `client/examples/requirements.txt` installed.
fn python_bot(target: &str) -> Pipe {
    let mut command = Command::new(std::env::var_os("CUATRO_PYTHON").unwrap_or("python3".into()));
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/client/examples/bot.py")).arg(target);
    command.env("no_proxy", "*");
    Pipe::spawn(command)
}

/// Both bots must report the game that the server stored.
async fn finish(server: &Server, room: cuatro_client::Room, mut python: Pipe) {
    let path = format!("/api/games/{}", room.state().game.id);
    let report = in_time(rust_bot::play(room)).await.unwrap();
    python.finish().said(&format!("{report}\n"));
    let game: FinishedGame = Client::new(&server.url()).unwrap().get(&path).await.unwrap();
    assert!(game.moves.len() >= 7 && report.starts_with(&format!("{} winner", game.moves)));
}

#[tokio::test(flavor = "multi_thread")]
async fn python_invites_rust() {
    let server = Server::start();
    let mut python = python_bot(&server.url());
    let link = python.hear("http://");
    finish(&server, rust_bot::enter(&link).await.unwrap(), python).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn rust_invites_python_and_the_server_restarts() {
    let mut server = Server::start();
    let mut room = rust_bot::enter(&server.url()).await.unwrap();
    let mut python = python_bot(&room.state().url);
    python.hear(&room.state().url);
    until(&mut room, |state| state.your_turn()).await;
    server.restart();
    finish(&server, room, python).await;
}
