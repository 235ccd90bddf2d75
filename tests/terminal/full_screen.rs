//! The full screen, in a pseudo-terminal.

use std::process::Command;

use cuatro_client::{
    protocol::{
        ErrorCode,
        room::{ClientMessage, OfferKind, OfferRef},
    },
    terminal::RawTerminal,
};
use rustix::process::Signal;

use crate::{
    common::Server,
    tty::Tty,
    user::{User, guest, host, in_time, play, until},
};

#[test]
fn two_terminals_play_through_a_restart_to_a_rematch() {
    let (mut server, users) = (Server::start(), [User::new(), User::new()]);
    let mut ana =
        users[0].at_terminal(&format!("play --invite --name Ana --server {}", server.url()));
    let link = ana.see(&["Waiting for a rival", "Q quit"]).until("link", |screen| {
        screen.split_whitespace().find(|word| word.starts_with("http://")).map(String::from)
    });
    let mut luis = users[1].at_terminal(&format!("play {link} --name Luis"));
    ana.see(&["Luis", "Your turn."]).press("1");
    for (ply, column) in "121212".chars().enumerate().skip(1) {
        let mover = [&ana, &luis][ply % 2];
        assert_eq!(mover.turn_after(ply), "121212"[..ply]);
        if ply == 3 {
            server.kill();
            ana.see(&["Reconnecting"]);
            luis.see(&["Reconnecting"]);
        }
        mover.press(&column.to_string());
        if ply == 3 {
            server.restart();
        }
    }
    ana.turn_after(6);
    ana.press(" ").see(&["You win! Four in a row."]);
    ana.until("a run of four", |screen| (screen.matches('★').count() == 4).then_some(()));
    luis.see(&["Ana wins.", "Enter next game"]).press("\r");
    ana.see(&["Luis asks for a rematch."]).press("y").see(&["Game 2", "Luis to move."]);
    luis.see(&["Game 2", "Your turn."]);
    ana.quit();
    luis.see(&["away"]);
    luis.quit();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_spectator_finds_a_live_game_steps_back_and_follows_the_rematch() {
    let (server, user) = (Server::start(), User::new());
    let mut tty = user.at_terminal(&format!("watch --server {}", server.url()));
    tty.see(&["No games are live"]);
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = guest(&server, code).await;
    play(&mut ana, 4).await;
    play(&mut luis, 5).await;
    tty.see(&["Ana vs Luis"]).press("2").see(&["Moves: 45", "Ana to move.", "1 watching"]);
    play(&mut ana, 3).await;
    tty.see(&["Moves: 453"]).press("\x1b[D\x1b[D").see(&["Disc 1 of 3."]);
    tty.press("\r").see(&["Luis to move."]).press("4").see(&["You are only watching."]);

    luis.send(ClientMessage::Resign { game: 1 });
    tty.see(&["Ana wins. Luis resigned."]);
    until(&mut ana, |state| state.game.result.is_some()).await;
    tokio::try_join!(ana.rematch(), luis.rematch()).unwrap();
    tty.see(&["Game 2", "Luis to move."]);
    tty.quit();
    assert!(!user.identities().exists(), "watching makes no player");
}

#[tokio::test(flavor = "multi_thread")]
async fn tv_leaves_the_exhibition_for_a_live_game() {
    let (server, user) = (Server::start(), User::new());
    let mut tty = user.at_terminal(&format!("watch --tv --server {}", server.url()));
    tty.see(&["Exhibition", "Moves: ", "· Plain", "· Striped"]);
    let (mut ana, code) = host(&server.url()).await;
    let _luis = guest(&server, code).await;
    play(&mut ana, 7).await;
    tty.see(&["Luis to move.", "Moves: 7"]);
    tty.quit();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guest_joins_from_the_menu_answers_offers_and_reviews() {
    let (server, user) = (Server::start(), User::new());
    let (mut ana, code) = host(&server.url()).await;
    let mut tty = user.at_terminal(&format!("play --server {}", server.url()));
    tty.see(&["Join with a code"]).press("7").see(&["paste its link"]);
    tty.press("oops\r").see(&["\"oops\" is neither a code"]);
    tty.press(&format!("{}\r", code.as_str().to_lowercase()));
    tty.see(&["Ana is waiting for a rival.", "Take the seat"]).press("\r");
    play(&mut ana, 4).await;
    tty.turn_after(1);
    tty.click(10, 12);
    until(&mut ana, |state| state.game.moves == "42").await;

    tty.see(&["Ana to move."]).press("u").see(&["You have asked for a takeback."]);
    until(&mut ana, |state| !state.game.offers.is_empty()).await;
    ana.send(ClientMessage::Accept(OfferRef::on(&ana.state().game, OfferKind::Takeback)));
    until(&mut ana, |state| state.game.moves == "4").await;
    ana.send(ClientMessage::Offer(OfferRef::on(&ana.state().game, OfferKind::Draw)));
    tty.see(&["Ana offers a draw."]).press("y").see(&["Draw by agreement."]);
    // The centre wins with the starter's last disc, and the edges lose to the rival's twentieth.
    tty.press("r").see(&["1. Ana: column 4.", "The best move.", "+21", "-20"]);
    assert!(!tty.until("screen", |screen| Some(screen.contains('%'))), "too short for an accuracy");
    tty.quit();
}

#[test]
fn it_follows_a_resize_and_says_when_the_window_is_too_small() {
    let user = User::new();
    let mut tty = user.at_terminal("play --same-screen");
    tty.see(&["Player 1 to move."]).resize(60, 20).see(&["too small"]);
    let centred = format!("\n{} ←→ aim", " ".repeat(20));
    tty.resize(120, 40).see(&[&centred]).click(20 + 41, 8 + 12).see(&["Moves: 7"]);
    tty.quit();
}

#[test]
fn a_double_click_on_a_menu_drops_no_disc_on_the_board_behind_it() {
    let user = User::new();
    let mut tty = user.at_terminal("play");
    tty.see(&["Q quit"]).press(&"\x1b[<0;10;11M".repeat(2));
    tty.see(&["Player 1 to move."]).press("7").see(&["Moves: 7"]);
    tty.quit();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_frees_the_seat_and_closes_the_room() {
    let (server, user) = (Server::start(), User::new());
    let mut tty = user.at_terminal(&format!("play --server {}", server.url()));
    tty.see(&["Q quit"]).press("6").see(&["Another clock"]).press("6").see(&["3+2"]);
    tty.press("7+9\r").see(&["Who may watch"]).press("\r").see(&["7 min + 9 s", "Q quit"]);
    let code = tty.until("link", |screen| screen.split_once("/r/")?.1.get(..8)?.parse().ok());
    let mut luis = guest(&server, code).await;
    tty.see(&["Luis has joined."])
        .press("f")
        .see(&["Take the seat from"])
        .press("y")
        .see(&["Luis no longer has the seat."]);
    until(&mut luis, |state| state.you.is_empty()).await;
    tty.press("k").see(&["for good?"]).press("y").see(&["Invite someone"]);
    assert_eq!(in_time(luis.turn()).await.unwrap_err().code(), Some(ErrorCode::NotSeated));
    tty.quit();
}

#[test]
fn the_locale_picks_spanish_and_no_color_leaves_only_shapes() {
    let user = User::new();
    user.script("play --same-screen", "4\n3\n").said("Player 2: column 3");
    let mut command = user.command("play --same-screen");
    let mut tty = Tty::spawn(command.env("LANG", "es_MX.UTF-8").env("NO_COLOR", "1"));
    tty.see(&["Turno de Jugador 1.", "█████", "█╱•╱█"]);
    tty.quit();
    assert!(!tty.output().contains("8;5;"));
}

#[test]
fn every_way_out_gives_the_terminal_back() {
    let (server, user) = (Server::start(), User::new());
    for signal in [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP)] {
        let mut tty = user.at_terminal(&format!("play --server {}", server.url()));
        tty.see(&["Q quit"]);
        match signal {
            Some(signal) => tty.signal(signal),
            None => _ = tty.press("\x03"),
        }
        assert_eq!(tty.exit(), Some(0));
    }
}

/// The product has no way to make it panic, so this test runs itself in the terminal.
#[test]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    if std::env::var_os("PANIC_INSIDE").is_some() {
        let _taken = RawTerminal::open().unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        return;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["a_panic_gives_the_terminal_back", "--nocapture"]).env("PANIC_INSIDE", "1");
    let mut tty = Tty::spawn(command.env("RUST_BACKTRACE", "0"));
    assert_eq!(tty.exit(), Some(101));
    assert!(tty.output().contains("\x1b[?1049h"));
    tty.see(&["on purpose"]);
}
