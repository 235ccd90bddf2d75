//! The connection library, on a network that fails.

use cuatro_client::{
    Client, Event,
    protocol::{
        Clock, Column, ErrorCode, Level, Seat,
        api::{NewRoom, RoomLink},
        lobby::{LobbyMessage, LobbyRequest},
        room::ClientMessage,
    },
};
use rustix::process::{Pid, Signal, kill_process};
use tokio_rustls::rustls::ServerConfig;

use crate::{
    common::Server,
    proxy::{Loss, Proxy},
    user::{User, guest, host, in_time, play, player, script, until},
};

#[tokio::test]
async fn a_move_is_played_once_whether_it_or_its_answer_is_lost() {
    let server = Server::start();
    let proxy = Proxy::start(server.address, None).await;
    let (mut ana, code) = host(&format!("ws://127.0.0.1:{}", proxy.port)).await;
    let mut luis = guest(&server, code).await;
    for (loss, moves) in [(Loss::ToServer, "43"), (Loss::ToClient, "4343")] {
        in_time(ana.turn()).await.unwrap();
        proxy.lose(loss);
        ana.play(Column::CENTRE);
        let (turn, ()) = tokio::join!(in_time(ana.turn()), play(&mut luis, 3));
        assert_eq!(turn.unwrap().unwrap().moves, moves);
        assert!(proxy.has_lost());
    }
}

#[tokio::test]
async fn a_move_made_while_the_server_is_down_arrives_after_it_is_back() {
    let mut server = Server::start();
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = guest(&server, code).await;
    play(&mut ana, 1).await;
    in_time(luis.turn()).await.unwrap();
    server.kill();
    while in_time(luis.next()).await.unwrap() != Event::Disconnected {}
    luis.play(Column::CENTRE);
    server.restart();
    until(&mut luis, |state| state.game.moves == "14").await;
    assert_eq!(in_time(ana.turn()).await.unwrap().unwrap().moves, "14");
}

#[tokio::test]
async fn a_server_that_freezes_is_noticed_and_its_move_is_played_once() {
    let server = Server::start();
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = guest(&server, code).await;
    in_time(ana.turn()).await.unwrap();
    let pid = Pid::from_raw(server.pid().try_into().unwrap()).unwrap();
    kill_process(pid, Signal::STOP).unwrap();
    ana.play(Column::CENTRE);
    while in_time(ana.next()).await.unwrap() != Event::Disconnected {}
    kill_process(pid, Signal::CONT).unwrap();
    let (turn, ()) = tokio::join!(in_time(ana.turn()), play(&mut luis, 3));
    assert_eq!(turn.unwrap().unwrap().moves, "43");
}

#[tokio::test]
async fn a_refused_move_is_an_error_and_the_room_goes_on() {
    let server = Server::start();
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = guest(&server, code).await;
    for _ in 0..3 {
        play(&mut ana, 4).await;
        play(&mut luis, 4).await;
    }
    in_time(ana.turn()).await.unwrap();
    ana.play(Column::CENTRE);
    assert_eq!(in_time(ana.turn()).await.unwrap_err().code(), Some(ErrorCode::ColumnFull));
    play(&mut ana, 1).await;

    ana.send(ClientMessage::Resign { game: 1 });
    until(&mut luis, |state| state.game.result.is_some()).await;
    assert_eq!(in_time(ana.turn()).await, Ok(None));
    in_time(async { tokio::try_join!(ana.rematch(), luis.rematch()) }).await.unwrap();
    assert_eq!((luis.state().game.number, luis.state().your_turn()), (2, true));
}

#[tokio::test]
async fn a_closed_room_ends_the_connection_for_good() {
    let server = Server::start();
    let (mut ana, code) = host(&server.url()).await;
    let mut luis = guest(&server, code).await;
    ana.send(ClientMessage::CloseRoom);
    for _ in 0..3 {
        assert_eq!(in_time(luis.turn()).await.unwrap_err().code(), Some(ErrorCode::RoomClosed));
    }
}

#[tokio::test]
async fn a_token_is_the_same_player_and_follows_a_replaced_code_through_a_restart() {
    let mut server = Server::start();
    let first = player(&server.url(), "Ana").await;
    let mut again = Client::new(&server.url()).unwrap().with_token(first.token().unwrap());
    assert_eq!(again.sign_in(None).await.unwrap().name, "Ana");
    assert!(!format!("{again:?}").contains(again.token().unwrap()));

    let old = first.create_room(&NewRoom::against(Level::Easy)).await.unwrap().code;
    let mut room = again.join(old).await.unwrap();
    let path = format!("/api/rooms/{old}/code");
    let new: RoomLink = first.post(&path, &serde_json::json!({})).await.unwrap();
    until(&mut room, |state| state.code == new.code).await;
    server.restart();
    play(&mut room, 4).await;
    assert_eq!(again.join(old).await.unwrap_err().code(), Some(ErrorCode::NoSuchRoom));
}

#[tokio::test]
async fn a_seeker_is_back_in_the_queue_after_a_restart() {
    let mut server = Server::start();
    let clock = Clock::new(600, 0);
    let (ana, luis) = (player(&server.url(), "Ana").await, player(&server.url(), "Luis").await);
    let mut lobby = ana.lobby().await.unwrap();
    lobby.send(LobbyRequest::Seek { clock });
    assert!(matches!(in_time(lobby.next()).await, Ok(Event::Message(LobbyMessage::Seeking(_)))));
    server.restart();
    let matched = async {
        loop {
            if let Event::Message(LobbyMessage::Matched(link)) = lobby.next().await.unwrap() {
                return link.code;
            }
        }
    };
    let (code, room) = in_time(async { tokio::join!(matched, luis.quick_match(clock)) }).await;
    let state = room.unwrap().state().clone();
    assert_eq!((state.code, state.you.len()), (code, 1));
    assert!(Seat::BOTH.iter().all(|seat| state.players[seat.index()].is_some()));
}

#[tokio::test(flavor = "multi_thread")]
async fn tls_under_a_sub_path_works_with_a_trusted_certificate_alone() {
    let server = Server::with(&["--public-url", "https://localhost/games/cuatro"]);
    let issued = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    #[allow(deprecated, reason = "ring is the one provider here")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![issued.cert.der().clone()], issued.signing_key.into());
    let proxy = Proxy::start(server.address, Some(config.unwrap())).await;
    let user = User::new();
    let line = format!("play --level easy --server wss://127.0.0.1:{}/games/cuatro/", proxy.port);

    user.script(&line, "4\n").failed_with(&["Cannot reach https://", "certificate"]);
    std::fs::write(user.path("trusted.pem"), issued.cert.pem()).unwrap();
    let mut trusting = user.command(&line);
    trusting.env("SSL_CERT_FILE", user.path("trusted.pem"));
    script(trusting, b"4\n").said("Machine (Easy): column");
}

#[tokio::test]
async fn a_dial_that_meets_a_frozen_node_is_overtaken_by_another() {
    let server = Server::start();
    let (_host, code) = host(&server.url()).await;
    let balancer = format!("http://127.0.0.1:{}", Proxy::half_frozen(server.address).await);
    let room = Client::new(&balancer).unwrap().join(code).await.unwrap();
    assert_eq!(room.state().code, code);
}

#[tokio::test]
async fn the_library_names_itself_to_a_proxy() {
    use tokio::io::{AsyncBufReadExt, BufReader};

    let proxy = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut client = Client::new(&format!("http://{}", proxy.local_addr().unwrap())).unwrap();
    tokio::spawn(async move { client.sign_in(None).await.map(drop) });
    let mut head = BufReader::new(proxy.accept().await.unwrap().0).lines();
    loop {
        let line = head.next_line().await.unwrap().unwrap().to_lowercase();
        assert!(!line.is_empty(), "the request has no User-Agent");
        if line.starts_with("user-agent: cuatro") {
            break;
        }
    }
}

#[tokio::test]
async fn the_list_of_seeks_is_given_whole_after_each_change_and_after_a_restart() {
    let mut server = Server::start();
    let mut follower = player(&server.url(), "Ana").await.lobby().await.unwrap();
    follower.send(LobbyRequest::FollowSeeks);
    let mut until_listed = async |initial_s: &[u32]| loop {
        if let Event::Message(LobbyMessage::Seeks(list)) = in_time(follower.next()).await.unwrap()
            && list
                .seeks
                .iter()
                .map(|seek| seek.clock)
                .eq(initial_s.iter().map(|&it| Some(Clock::new(it, 0))))
        {
            break;
        }
    };
    let url = server.url();
    let seeker = async |initial_s| {
        let mut lobby = player(&url, "Luis").await.lobby().await.unwrap();
        lobby.send(LobbyRequest::Seek { clock: Clock::new(initial_s, 0) });
        while !matches!(in_time(lobby.next()).await, Ok(Event::Message(LobbyMessage::Seeking(_)))) {
        }
        lobby
    };
    until_listed(&[]).await;
    let first = seeker(60).await;
    until_listed(&[60]).await;
    let second = seeker(120).await;
    until_listed(&[60, 120]).await;
    drop(first);
    until_listed(&[120]).await;
    server.restart();
    drop(second);
    let _third = seeker(180).await;
    until_listed(&[180]).await;
}
