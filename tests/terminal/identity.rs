//! Who the user is at each server.

use std::{fs, os::unix::fs::PermissionsExt};

use cuatro_client::{
    Client,
    protocol::api::{Identity, Pairing},
};
use serde_json::json;

use crate::{
    common::Server,
    user::{User, player},
};

#[test]
fn each_server_and_profile_has_its_own_player_in_a_private_file() {
    let (user, [one, two]) =
        (User::new(), [Server::start(), Server::start()].map(|s| (s.url(), s)));
    let places = [one.0.clone(), two.0.clone(), format!("{} --profile guest", one.0)];
    for (place, name) in places.iter().zip(["Ana", "Bea", "Cruz"]) {
        user.script(&format!("play --server {place} --name {name}"), "").said(name);
    }
    for (place, name) in places.iter().zip(["Ana", "Bea", "Cruz"]) {
        user.script(&format!("play --server {place}"), "").said(&format!("Four in a Row ({name})"));
    }
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(user.identities()), mode(user.path("config/cuatro"))), (0o600, 0o700));
}

#[test]
fn a_token_that_the_server_has_forgotten_is_told_and_kept_for_its_return() {
    let (user, mut server) = (User::new(), Server::start());
    let line = format!("play --server {}", server.url());
    user.script(&format!("{line} --name Ana"), "").said("(Ana)");
    let swap_data = |server: &mut Server, away: &str, back: &str| {
        server.kill();
        fs::rename(server.data(), server.data().with_extension(away)).unwrap();
        let _ = fs::rename(server.data().with_extension(back), server.data());
        server.restart();
    };
    swap_data(&mut server, "first", "none");
    user.script(&format!("{line} --name Bea"), "")
        .said("no longer knows who you were, so you are now Bea");
    assert!(!user.script(&line, "").said("(Bea)").out.contains("no longer"));
    swap_data(&mut server, "second", "first");
    user.script(&line, "").said("Four in a Row (Ana)");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_terminal_takes_a_browsers_identity_only_after_a_yes() {
    let (user, server) = (User::new(), Server::start());
    let browser = player(&server.url(), "Ana").await;
    let pairing: Pairing = browser.post("/api/me/pairing", &json!({})).await.unwrap();
    let (pair, play) = (format!("pair {}", pairing.url), format!("play --server {}", server.url()));

    let refused = user.script(&format!("{pair} --name Bea"), "no\n");
    refused.said("will become Ana. Bea stays here");
    user.script(&play, "").said("(Bea)");
    user.script(&pair, "yes\n").said("You are Ana here.");
    user.script(&play, "").said("(Ana)");
    User::new().script(&format!("{pair} --yes"), "").failed_with(&["has been used"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_browser_takes_a_terminals_identity() {
    let (user, server) = (User::new(), Server::start());
    let mut terminal = user.at_pipe(&format!("pair --name Ana --server {}", server.url()));
    let body = json!({"code": terminal.hear("Code: ")});
    let browser = Client::new(&server.url()).unwrap();
    assert_eq!(browser.post::<Identity>("/api/pairing", &body).await.unwrap().name, "Ana");
    terminal.finish().said("The other device is paired.");
}

#[test]
fn a_link_to_the_local_server_is_the_same_player_and_a_foreign_pairing_link_is_not_sent() {
    let (user, server, other) = (User::new(), Server::start(), Server::start());
    let local = format!("play --data {}", server.data().display());
    let code = user.at_pipe(&format!("{local} --invite --name Ana")).hear("/r/");
    let link = format!("http://localhost:{}/r/{code}", server.address.port());
    user.script(&format!("{local} {link}"), "").said("x Ana (you) vs o Free seat");
    let pasted = format!("7\n{link}\nback\n13\n4\n{}/pair#K7QM2XPD\n", other.url());
    let advice = format!("cuatro pair K7QM2XPD --server {}", other.url());
    user.script(&local, &pasted).said("x Ana (you) vs o Free seat").said(&advice);
}

#[test]
fn a_key_brings_a_player_to_another_terminal_beside_whoever_was_there() {
    let (home, school, server) = (User::new(), User::new(), Server::start());
    let play = format!("play --server {}", server.url());
    let made = home.script(&format!("{play} --name Ana"), "13\n5\n");
    let key = made.out.split_once("Key: ").unwrap().1.lines().next().unwrap().to_lowercase();

    school.script(&format!("{play} --name Bea"), "").said("(Bea)");
    school.script(&format!("{play} {}", &key[..13]), "").failed_with(&["No player has that key"]);
    school.script(&format!("{play} {}", key.replace('-', " ")), "").said("Four in a Row (Ana)");
    school.script(&play, "13\n7\n2\n").said("You are Bea here.");
    school.script(&play, "").said("Four in a Row (Bea)");
    let by_link = User::new().script(&format!("play {}/key#{key}", server.url()), "");
    by_link.said("Four in a Row (Ana)");
}
