//! Each mistake gets one line that says what to do.

use std::fs;

use tokio::net::TcpSocket;

use crate::{
    common::Server,
    user::{User, guest, host},
};

#[test]
fn an_unreachable_server() {
    // Bound and not listening, so that the port is ours and refuses.
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let (user, address) = (User::new(), socket.local_addr().unwrap().to_string());
    for command in ["play", "watch", "pair"] {
        let line = format!("{command} --server {address}");
        user.script(&line, "").failed_with(&["Cannot reach", &address, "cuatro serve"]);
        let mut tty = user.at_terminal(&line);
        assert_eq!(tty.exit(), Some(1));
        tty.see(&["cuatro: Cannot reach"]);
    }
}

#[test]
fn a_wrong_address_code_or_name() {
    let (user, server) = (User::new(), Server::start());
    let at = |line: &str| user.script(&format!("{line} --server {}", server.url()), "");
    at("play K7QM 2XPD").failed_with(&["No room has that code", "Check the code"]);
    at("watch k7qm-2xpd --lang es").failed_with(&["Ninguna sala tiene ese código"]);
    at("play K7QM\x1b[2J").failed_with(&["\"K7QM[2J\" is neither a code", "like K7QM-2XPD"]);
    at("pair K7QM2XPD").failed_with(&["No pairing has that code"]);
    at(&format!("play --name {}", "x".repeat(60))).failed_with(&["1 to 20 characters"]);
    user.script("play --server ftp://x", "")
        .failed_with(&["not a server's address", "http://HOST:4444"]);
    user.script(&format!("play --server {}/elsewhere", server.url()), "").failed_with(&["path"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_full_room_or_a_link_that_only_watches() {
    let (user, server) = (User::new(), Server::start());
    let (ana, code) = host(&server.url()).await;
    let watch_only = &ana.state().watch_url;
    user.script(&format!("play {watch_only}"), "").failed_with(&["can only watch", "cuatro watch"]);
    let _luis = guest(&server, code).await;
    let link = format!("{}/r/{code}", server.url());
    let advice = format!("To watch: cuatro watch {link}");
    user.script(&format!("play {link}"), "").failed_with(&["Both seats are taken", &advice]);
}

#[test]
fn a_damaged_identities_file_is_named_and_left_alone() {
    let (user, server) = (User::new(), Server::start());
    let line = format!("play --server {}", server.url());
    user.script(&line, "").said("Four in a Row");
    let whole = fs::read(user.identities()).unwrap();
    for damaged in [&whole[..whole.len() / 2], b"", b"[1]", b"\xff\x00"] {
        fs::write(user.identities(), damaged).unwrap();
        let path = user.identities().display().to_string();
        user.script(&line, "").failed_with(&[&path, "is damaged", "move it away"]);
        assert_eq!(fs::read(user.identities()).unwrap(), damaged);
    }
}

#[test]
fn a_file_where_a_folder_should_be() {
    let user = User::new();
    fs::write(user.path("config"), "").unwrap();
    user.script("play", "").failed_with(&["Cannot keep your identity", "XDG_CONFIG_HOME"]);
    let line = format!("play --data {}", user.path("config").display());
    user.script(&line, "").failed_with(&["Cannot start a server here", "--data"]);
}
