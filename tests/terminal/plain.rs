//! Plain lines, for screen readers and pipes.

use cuatro_client::{
    Client,
    protocol::{
        api::{Identity, Pairing, RoomLink},
        room::{ClientMessage, OfferKind, OfferRef},
    },
};
use serde_json::json;

use crate::{
    common::Server,
    proxy::{Loss, Proxy},
    user::{User, guest, host, in_time, play, player, script},
    wire::until_metric,
};

#[test]
fn every_move_turn_and_result_is_said() {
    let outcome =
        User::new().script("play --same-screen", "1\n1\n2\n2\n4\n4\n5\n5\ncolumns\n3\n3\n");
    let ending = "\
Column 5, from the bottom: Player 1, Player 2.
Column 6: empty.
Column 7: empty.
Player 1: column 3, row 1.
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
o o . o o . .
X X X X X . .
1 2 3 4 5 6 7
Moves: 112244553
Player 1 wins. Four in a row.
Winning run (column, row): (1, 1) (2, 1) (3, 1) (4, 1) (5, 1).
Type new or review.
The game is over.
";
    outcome.said("Player 1 to move.\nPlayer 1: column 1, row 1.\nPlayer 2 to move.\n").said(ending);
}

#[test]
fn a_script_goes_through_the_menu_and_waits_for_the_machine() {
    let user = User::new();
    let outcome = user.script("play --lang es --name Ana", "99\n3\n4\n4\nnueva\nsí\nvolver\n11\n");
    outcome.said("  3. Difícil\n").said("Gana Máquina (Difícil). Te has rendido.");
    outcome.said("Empieza la partida 2.").said("Derrotas");
    assert_eq!(outcome.out.matches("Máquina (Difícil): columna").count(), 2);
}

#[test]
fn nonsense_is_answered_and_the_game_goes_on() {
    let mut input = b"\xef\xbb\xbf4\r\n8\r\n\xff\xfe\x1b[2J\n".to_vec();
    input.extend(b"4\n".repeat(6).into_iter().chain(*b"new\nperhaps\ndraw\n 5 "));
    let outcome = script(User::new().command("play --same-screen"), &input);
    outcome.said("I do not know \"8\". Type a column").said("That column is full.");
    outcome.said("Nothing has changed.\nThat is not possible now.\nPlayer 1: column 5, row 1.");
    assert!(!outcome.out.contains('\x1b'));
}

#[test]
fn on_a_terminal_it_writes_no_escape() {
    let user = User::new();
    let mut tty = user.at_terminal("play --plain --level easy");
    tty.see(&["Your turn."]).press("4\r").see(&["Machine (Easy): column"]);
    tty.press("help\r").see(&["new: New game"]).press("\x04");
    assert_eq!(tty.exit(), Some(0));
    assert!(!tty.output().contains('\x1b'));
}

#[test]
fn two_scripts_meet_in_a_quick_match_and_one_claims_the_abandoned_game() {
    let server = Server::with(&["--absence-s", "1", "--first-move-s", "600"]);
    let users = [User::new(), User::new()];
    let line = format!("play --quick --clock 60+0 --server {}", server.url());
    let [mut stays, mut leaves] = users.each_ref().map(|user| user.at_pipe(&line));
    // Either may start, and the first move's countdown runs only while both are there.
    leaves.say("2");
    stays.hear("s for the first move.");
    stays.say("1");
    leaves.finish().said("Quick match · 60 min + 0 s").said("column 2, row 1.");
    stays.hear("type claim");
    stays
        .say("claim")
        .finish()
        .said("Quick match · 60 min + 0 s")
        .said("column 1, row 1.")
        .said("You win!")
        .said("left the game.");
}

#[tokio::test]
async fn a_search_says_when_it_has_lost_the_server_and_then_goes_on() {
    let mut server = Server::with(&["--metrics-listen", "127.0.0.1:0"]);
    let users = [User::new(), User::new()];
    let line = format!("play --quick --clock 60+0 --server {}", server.url());
    let mut early = users[0].at_pipe(&line);
    until_metric(&server, "cuatro_sockets 1").await;
    server.kill();
    early.hear("Reconnecting");
    server.restart();
    early.hear("Looking for a rival");
    let _late = users[1].at_pipe(&line);
    early.hear("Quick match · 60 min + 0 s");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_spectator_without_input_hears_the_game() {
    let (server, user) = (Server::start(), User::new());
    let (mut ana, code) = host(&server.url()).await;
    let mut watcher = user.at_pipe(&format!("watch {}/r/{code}", server.url()));
    watcher.close_input();
    watcher.hear("Waiting for a rival");
    let mut luis = guest(&server, code).await;
    play(&mut ana, 4).await;
    play(&mut luis, 4).await;
    for line in
        ["Luis has joined.", "Ana: column 4, row 1.", "Luis to move.", "Luis: column 4, row 2."]
    {
        watcher.hear(line);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_wait_for_a_challenged_bot_has_its_reason() {
    let (server, user) = (Server::start(), User::new());
    let (ana, stranger) = (player(&server.url(), "Ana").await, Client::new(&server.url()).unwrap());
    let new = json!({"name": "Robo", "bot": true});
    let Identity { id, token, .. } = stranger.post("/api/players", &new).await.unwrap();
    let challenge = json!({"mode": "online", "rival": id});
    let RoomLink { code, url, .. } = ana.post("/api/rooms", &challenge).await.unwrap();
    let pairing: Pairing = ana.post("/api/me/pairing", &json!({})).await.unwrap();
    user.script(&format!("pair {} --yes", pairing.url), "").said("You are Ana here.");

    let mut terminal = user.at_pipe(&format!("play {url}"));
    terminal.hear("BOT Robo is offline.");
    let mut room = stranger.with_token(token).join(code).await.unwrap();
    in_time(room.sit()).await.unwrap();
    terminal.hear("Your turn.");
    assert!(!terminal.finish().out.contains("Link"), "a challenge has no invitation to pass on");
}

#[test]
fn a_win_is_scored_and_reaches_the_leaderboard() {
    let user = User::new();
    let mut adviser = user.at_pipe("think --level medium");
    let mut ana = user.at_pipe("play --level easy --name Ana");
    let mut moves = String::new();
    let score = loop {
        let line = ana.hear("");
        if let Some((_, played)) = line.split_once(": column ") {
            moves += &played[..1];
        } else if line == "Your turn." {
            ana.say(&adviser.say(if moves.is_empty() { "- empty" } else { &moves }).hear(" ")[..1]);
        } else if let Some(score) = line.strip_prefix("You win! Four in a row. Score: ") {
            break score.trim_end_matches('.').to_owned();
        } else if line == "Type new or review." {
            moves.clear();
            ana.say("new");
        }
    };
    assert_eq!(score, (100 + 100 * (21 - moves.len().div_ceil(2))).to_string());
    let outcome = ana.say("back\n13\n2\nback\n12").finish();
    outcome.said(&format!("1. Easy (best {score}")).said("On the leaderboards (Yes)");
    let row = outcome.out.lines().find(|line| line.contains("Ana (you)  ")).unwrap();
    assert_eq!(row.split_whitespace().take(4).collect::<Vec<_>>(), ["1", "Ana", "(you)", &score]);
}

#[test]
fn finished_games_are_paged() {
    let (user, server) = (User::new(), Server::start());
    let games = "4\nnew\nyes\n".repeat(23) + "back\n9\n21\n";
    let outcome = user.script(&format!("play --level easy --server {}", server.url()), &games);
    let pages = outcome.said("21. Older games").out.split("Finished").skip(1);
    assert_eq!(pages.map(|page| page.matches("(lost)").count()).collect::<Vec<_>>(), [20, 3]);
}

#[test]
fn a_review_is_read_out_and_the_last_result_is_told_on_return() {
    let user = User::new();
    let outcome = user.script("play --same-screen", "3\n4\n3\n4\n3\n4\n1\n4\nreview\n");
    outcome.said(
        "7. Player 1: column 1. A missed four: column 3 would have won at once. Best: 3. \
         The line: 3.\n8. Player 2: column 4. The best move.",
    );
    outcome.said("Move 7 decided the game.\nAccuracy, Player 1: ");
    user.script("play --same-screen", "").said("Your last game here: Player 2 wins.");
}

#[tokio::test(flavor = "multi_thread")]
async fn n_declines_an_offer_and_a_freed_seat_is_told() {
    let (server, user) = (Server::start(), User::new());
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = user.at_pipe(&format!("play {}/r/{code}", server.url()));
    luis.hear("Ana to move.");
    ana.send(ClientMessage::FreeSeat);
    luis.hear("Your seat is free again");
    luis.say("sit").hear("Ana to move.");
    play(&mut ana, 4).await;
    ana.send(ClientMessage::Offer(OfferRef::on(&ana.state().game, OfferKind::Draw)));
    luis.hear("Ana offers a draw.");
    luis.say("n").hear("You declined.");
}

#[test]
fn two_who_take_any_clock_meet_at_the_usual_one() {
    let (server, users) = (Server::start(), [User::new(), User::new()]);
    let line = format!("play --quick --server {}", server.url());
    for pipe in &mut users.each_ref().map(|user| user.at_pipe(&line)) {
        pipe.hear("Looking for a rival, at any clock");
        pipe.hear("Quick match · 3 min + 2 s");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_resignation_that_is_lost_with_its_socket_is_sent_again() {
    let (server, user) = (Server::start(), User::new());
    let proxy = Proxy::start(server.address, None).await;
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = user.at_pipe(&format!("play {code} --server 127.0.0.1:{}", proxy.port));
    play(&mut ana, 4).await;
    luis.hear("column 4, row 1");
    luis.say("resign").hear("Resign this game?");
    proxy.lose(Loss::ToServer);
    luis.say("yes").hear("You resigned.");
    assert!(proxy.has_lost());
}

#[test]
fn quitting_with_a_disc_that_the_server_never_got_says_so() {
    let (mut server, user) = (Server::start(), User::new());
    let mut tty = user.at_terminal(&format!("play --same-screen --server {}", server.url()));
    tty.see(&["Player 1 to move"]);
    server.kill();
    tty.see(&["Reconnecting"]).press("4").see(&["Your disc will"]).press("q");
    assert_eq!(tty.exit(), Some(1));
    tty.see(&["did not confirm your last disc"]);
}

#[test]
fn each_board_has_its_own_columns_and_its_own_saved_game() {
    let user = User::new();
    let big = user.script("play --same-screen --board 8x7", "8\n9\nboard\n");
    big.said("Type a column from 1 to 8").said(". . . . . . . x\n1 2 3 4 5 6 7 8\nMoves: 8\n");
    let small = user.script("play --same-screen --board 6x5", "7\n1\n2\n1\n2\n1\n2\n1\nreview\n");
    small.said("Type a column from 1 to 6").said("1 2 3 4 5 6\nMoves: 1212121\n").said("Accuracy");
    user.script("play --same-screen --board 8x7", "").said("Moves: 8\n");
}

#[test]
fn a_guest_sees_an_unusual_board_before_sitting_at_it() {
    let user = User::new();
    let mut host = user.at_pipe("play --invite --board 8x7");
    let link = host.hear("Link: ");
    let mut guest = user.at_pipe(&format!("play --profile guest {link}"));
    guest.hear("Big 8 × 7");
    guest.hear("is waiting for a rival.");
    guest.say("sit");
    host.hear("Your turn.");
    host.say("8");
    guest.hear("column 8, row 1.");
}
