//! `cuatro play` with no server running.

use rustix::process::Signal;

use crate::{common::Server, user::User};

#[test]
fn a_game_against_the_machine_is_resumed_after_quitting() {
    let user = User::new();
    let mut first = user.at_terminal("play --name Ana");
    first.see(&["Four in a Row", "Ana", "Q quit"]).press("\x1b[B\r");
    first.see(&["Machine (Medium)", "Your turn."]).press("4");
    first.turn_after(2);
    first.press("\x1b[D\r");
    let moves = first.turn_after(4);
    assert_eq!((&moves[..1], &moves[2..3]), ("4", "3"));
    first.quit();

    let mut second = user.at_terminal("play");
    second.see(&["Ana", "saved at disc 4"]).press("2");
    assert_eq!(second.turn_after(4), moves);
    second.press("n").see(&["counts as a loss", "Y Yes"]).press("y").see(&["Game 2", "wins: 1"]);
    second.press("\x1b").see(&["Statistics"]).press(&"\x1b[A".repeat(8)).press("\r");
    second.until("one loss to Medium", |screen| {
        let row = screen.lines().find(|line| line.contains("Losses"))?;
        row.split_whitespace().eq(["Losses", "0", "1", "0", "0"]).then_some(())
    });
    second.quit();
}

#[test]
fn a_second_client_joins_the_first_and_takes_over_when_it_goes() {
    for signal in [Signal::TERM, Signal::KILL] {
        let user = User::new();
        let first = user.at_terminal("play --level easy");
        first.see(&["Your turn."]).press("4");
        let moves = first.turn_after(2);
        let mut second = user.at_terminal("play --level easy");
        assert_eq!(second.turn_after(2), moves);
        let holder = || cuatro_server::holder(user.path("data/cuatro")).unwrap();
        let before = holder();
        assert!(before.url.starts_with("http://127.0.0.1:"));
        user.script("serve --listen 127.0.0.1:0", "")
            .failed_with(&[&before.url, &before.pid.to_string()]);

        first.signal(signal);
        second.see(&["Connected again."]).press("1");
        second.see(&[&format!("Moves: {moves}1")]);
        assert_ne!(holder().pid, before.pid);
        second.quit();
    }
}

#[test]
fn a_guest_who_came_by_link_takes_over_too() {
    let user = User::new();
    let mut host = user.at_pipe("play --invite");
    let link = host.hear("Link: ");
    let mut guest = user.at_pipe(&format!("play --profile guest {link}"));
    host.hear("Your turn.");
    host.say("4");
    guest.hear("column 4, row 1.");
    host.say("quit").finish();
    guest.hear("Connected again.");
    guest.say("5").hear("column 5, row 1.");
}

#[test]
fn a_running_server_on_the_data_folder_is_used_and_the_identity_follows_the_folder() {
    let (user, mut server) = (User::new(), Server::start());
    let line = format!("play --same-screen --data {}", server.data().display());
    user.script(&line, "4\n5\nshare\n").said(&format!("Link: {}/r/", server.url()));
    server.terminate();
    user.script(&format!("{line}/../data"), "").said("Moves: 45");
}

#[test]
fn several_first_runs_at_once_are_one_player_at_one_server() {
    let user = User::new();
    let mut clients = [(); 4].map(|()| user.at_pipe("play --same-screen"));
    for client in &mut clients {
        client.hear("Player 1 to move.");
    }
    clients[0].say("7");
    for client in &mut clients {
        client.hear("Player 1: column 7, row 1.");
    }
}
