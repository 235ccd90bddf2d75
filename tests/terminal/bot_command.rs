//! `cuatro bot`, against the real server with its default limits.

use std::time::Duration;

use cuatro_client::{
    Client, Room,
    protocol::{
        BoardName, Clock, ErrorCode, Mode, Reason, Seat,
        api::{Identity, Me, NewRoom},
        bots::{Bot, Bots},
        room::{ClientMessage, OfferKind, OfferRef},
        tournament::{NewTournament, Tournament, TournamentFormat, TournamentLink},
    },
};
use serde_json::json;

use crate::{
    common::Server,
    user::{Pipe, User, in_time, play, player, until},
};

/// A program for `sh` that always plays column 1.
const LEFTIE: &str = "while read moves; do echo 1; done";

pub fn bot(user: &User, server: &Server, flags: &str, program: &str) -> Pipe {
    let line = format!("bot --server {} --move-time 120 {flags} -- sh -c", server.url());
    let mut command = user.command(&line);
    command.arg(program);
    Pipe::spawn(command)
}

/// The list of bots, once it has `count`. It has no socket to wait on.
async fn listed(client: &Client, count: usize) -> Vec<Bot> {
    in_time(async {
        loop {
            let Bots { bots, .. } = client.get("/api/bots").await.unwrap();
            if bots.len() == count {
                return bots;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    })
    .await
}

async fn challenge(person: &Client) -> Room {
    let mut new = NewRoom::new(Mode::Online);
    new.rival = Some(listed(person, 1).await.remove(0).id);
    person.join(person.create_room(&new).await.unwrap().code).await.unwrap()
}

/// Four in column 4, which the bots here never block.
async fn win(room: &mut Room) {
    for _ in 0..4 {
        play(room, 4).await;
    }
    assert_eq!(room.state().game.result.as_ref().unwrap().winner, Some(Seat::One));
}

#[tokio::test(flavor = "multi_thread")]
async fn it_is_listed_and_marked_and_is_the_same_bot_after_a_restart_in_mid_game() {
    let (server, user) = (Server::with(&[]), User::new());
    let ana = player(&server.url(), "Ana").await;
    let mut first = bot(&user, &server, "--name Leftie", &format!("sleep 1000 & {LEFTIE}"));
    let mut room = challenge(&ana).await;
    play(&mut room, 4).await;
    until(&mut room, |state| state.game.moves == "41").await;
    let [person, program] = room.state().players.clone().map(Option::unwrap);
    assert_eq!((person.bot, program.bot, program.name.as_str()), (false, true, "Leftie"));

    room.send(ClientMessage::Offer(OfferRef::on(&room.state().game, OfferKind::Draw)));
    until(&mut room, |state| !state.game.offers.is_empty()).await;
    until(&mut room, |state| state.game.offers.is_empty()).await;

    // Its standard error ends only once the program's own child has been ended too.
    first.interrupt().said("game 1 against Ana: playing");
    listed(&ana, 0).await;
    play(&mut room, 4).await;
    let mut second = bot(&user, &server, "--name Leftie", LEFTIE);
    play(&mut room, 4).await;
    play(&mut room, 4).await;
    second.hear("game 1 against Ana: lost (line), moves 4141414");
    assert_eq!(listed(&ana, 1).await[0].id, program.id.unwrap());

    in_time(room.rematch()).await.unwrap();
    until(&mut room, |state| state.game.moves == "1").await;
    let authors_own = user.script(&format!("play --server {}", server.url()), "");
    assert!(!authors_own.said("Four in a Row").out.contains("Leftie"));
}

#[tokio::test(flavor = "multi_thread")]
async fn it_plays_up_to_its_number_of_games_and_then_the_challenge_that_waited() {
    let (server, user) = (Server::with(&[]), User::new());
    let _bot = bot(&user, &server, "--name Leftie --games 2", LEFTIE);
    let mut rooms = Vec::new();
    for name in ["Ana", "Luis"] {
        let mut room = challenge(&player(&server.url(), name).await).await;
        until(&mut room, |state| state.your_turn()).await;
        rooms.push(room);
    }
    let eva = player(&server.url(), "Eva").await;
    let mut waiting = challenge(&eva).await;
    for room in &mut rooms {
        play(room, 4).await;
        until(room, |state| state.game.moves == "41").await;
    }
    let seats = eva.join(waiting.state().code).await.unwrap().state().players.clone();
    assert_eq!(seats[1], None);
    rooms.clear();
    win(&mut waiting).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_that_dies_is_started_again_and_one_that_keeps_failing_resigns() {
    let (server, user) = (Server::with(&[]), User::new());
    let dies = "read moves; case $moves in 41414) echo pass;; *) echo 1;; esac";
    let mut bot = bot(&user, &server, "--name Mayfly", dies);
    let mut room = challenge(&player(&server.url(), "Ana").await).await;
    for _ in 0..3 {
        play(&mut room, 4).await;
    }
    assert_eq!(in_time(room.turn()).await, Ok(None));
    let game = &room.state().game;
    assert_eq!(
        (&*game.moves, game.result.as_ref().unwrap().reason),
        ("41414", Reason::Resignation)
    );
    let err = bot.interrupt().err;
    assert!(err.contains("in position 414 it printed nothing and exited"), "{err}");
    assert!(err.contains("in position 41414 it printed \"pass\", which is not a column"), "{err}");
}

#[tokio::test(flavor = "multi_thread")]
async fn it_takes_an_invitation_and_rematches_an_instant_rival_through_a_restart() {
    let (mut server, user) = (Server::with(&[]), User::new());
    let (mut room, code) = crate::user::host(&server.url()).await;
    let mut bot = bot(&user, &server, &format!("--name Leftie --join {code}"), LEFTIE);
    for game in 1..=10 {
        while in_time(room.turn()).await.unwrap().is_some() {
            play(&mut room, 4).await;
        }
        if game == 5 {
            server.restart();
        }
        in_time(room.rematch()).await.unwrap();
    }
    assert_eq!(room.state().tally.wins, [5, 5]);
    assert_eq!(bot.interrupt().err, "lost the server; reconnecting\n");
}

#[test]
fn a_program_that_cannot_move_never_goes_online() {
    let (server, user) = (Server::start(), User::new());
    let line = format!("bot --server {} --name Ghost -- ./no-such-program", server.url());
    let outcome = user.script(&line, "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.err.contains("(the empty board) it printed nothing: it cannot be started"));
    assert!(!user.identities().exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_stays_out_of_quick_match_rated_games_and_leaderboards() {
    let server = Server::start();
    let anyone = Client::new(&server.url()).unwrap();
    let made: Identity = anyone.post("/api/players", &json!({"bot": true})).await.unwrap();
    let bot = anyone.with_token(made.token);
    let ana = player(&server.url(), "Ana").await;
    let clock = Clock::new(60, 0);
    let mut rated = NewRoom::new(Mode::Online);
    (rated.rated, rated.clock) = (true, Some(clock));
    let mut anas_room = bot.join(ana.create_room(&rated).await.unwrap().code).await.unwrap();
    let mut rated_challenge = rated.clone();
    rated_challenge.rival = Some(made.id);
    let refusals = [
        in_time(bot.quick_match(clock)).await.unwrap_err(),
        bot.patch::<Me>("/api/me", &json!({"leaderboard": true})).await.unwrap_err(),
        bot.create_room(&rated).await.unwrap_err(),
        in_time(anas_room.sit()).await.unwrap_err(),
        ana.create_room(&rated_challenge).await.unwrap_err(),
    ];
    assert_eq!(refusals.map(|error| error.code()), [Some(ErrorCode::NoBots); 5]);

    assert!(ana.post::<Identity>("/api/players", &json!({"bot": true})).await.is_err());
    let (person, program): (Me, Me) =
        tokio::try_join!(ana.get("/api/me"), bot.get("/api/me")).unwrap();
    assert_eq!((person.bot, program.bot), (false, true));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_and_a_terminal_play_a_tournament_that_allows_bots() {
    let (server, users) = (Server::with(&[]), [User::new(), User::new()]);
    let host = player(&server.url(), "Host").await;
    let open = async |bots| {
        let mut new = NewTournament::new("Friday", TournamentFormat::Swiss, Clock::new(600, 0));
        (new.rounds, new.games, new.break_s, new.bots) = (Some(1), Some(2), Some(0), bots);
        host.post::<TournamentLink>("/api/tournaments", &new).await.unwrap().code
    };
    let (closed, code) = (open(false).await, open(true).await);
    let flags = |code| format!("--name Leftie --tournament {code}");
    bot(&users[0], &server, &flags(closed), LEFTIE).finish().failed_with(&["Bots are not allowed"]);

    let mut leftie = bot(&users[0], &server, &flags(code), LEFTIE);
    leftie.hear("entered the tournament Friday");
    let mut ana = users[1].at_pipe(&format!("play {}/t/{code} --name Ana", server.url()));
    ana.hear("your first game opens by itself");
    let _: Tournament =
        host.post(&format!("/api/tournaments/{code}/start"), &json!({})).await.unwrap();
    // Each side stacks its own column, so whoever starts a game wins it.
    for _ in 0..2 {
        ana.hear("Tournament · 10 min");
        loop {
            match ana.hear("") {
                line if line.starts_with("Your turn.") => _ = ana.say("4"),
                line if line.contains("Four in a row.") => break,
                _ => {}
            }
        }
    }
    ana.hear("The tournament is over. Your place: ");
    ana.hear("BOT Leftie");
    assert!(leftie.hear("the tournament is over").ends_with("of 2, points 1"));
}

#[tokio::test(flavor = "multi_thread")]
async fn its_program_is_told_each_board_that_it_has_agreed_to() {
    let (server, user) = (Server::with(&[]), User::new());
    let ana = player(&server.url(), "Ana").await;
    let rightmost = "while read moves; do echo ${CUATRO_BOARD%x*}; done";
    let _bot = bot(&user, &server, "--name Rightie --boards 8x7", rightmost);
    let mut new = NewRoom::new(Mode::Online);
    new.rival = Some(listed(&ana, 1).await.remove(0).id);
    new.board = Some(BoardName::Small);
    assert_eq!(ana.create_room(&new).await.unwrap_err().code(), Some(ErrorCode::BoardNotTaken));
    new.board = Some(BoardName::Big);
    let mut room = ana.join(ana.create_room(&new).await.unwrap().code).await.unwrap();
    play(&mut room, 4).await;
    until(&mut room, |state| state.game.moves == "48").await;
}
