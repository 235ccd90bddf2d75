//! Never a lost move.

use cuatro_protocol::Level;

use crate::{machine, prelude::*};

#[tokio::test]
async fn sigkill_in_every_mode_loses_no_move_and_counts_no_game_twice() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    let [ana, luis] = table.guests.clone();
    table.play("121212").await;
    let local = ana.room(json!({"mode": "local"})).await;
    ana.join(&local).await.play(7).await;

    // Hard thinks for far longer than a kill takes. If it does get its move in, try again.
    let ai = ana.room(json!({"mode": "ai", "level": "hard"})).await;
    let mut games = 0;
    let mut socket = loop {
        games += 1;
        let mut socket = ana.join(&ai).await;
        socket.play(4).await;
        server.restart();
        // The list reads the store without waking the room.
        let rooms = ana.get("/api/me/rooms").await.ok();
        let stored =
            rooms["rooms"].as_array().unwrap().iter().find(|room| room["mode"] == "ai").unwrap();
        assert!(text(&stored["moves"]).starts_with('4'));
        let mut socket = ana.join(&ai).await;
        if stored["moves"] == "4" {
            break socket;
        }
        for kind in ["resign", "rematch"] {
            socket.ask(json!({"type": kind, "game": games}), "state").await;
        }
    };
    if socket.moves() == "4" {
        assert_eq!(socket.expect("moved").await["seat"], 2);
    }
    assert_eq!(ana.join(&local).await.moves(), "7");

    let mut online = ana.join(&table.code).await;
    let winning = online.disc(1);
    online.ask(winning.clone(), "moved").await;
    let finished = machine::play_out(&mut machine::against(&server, &ana, Level::Hard).await).await;
    server.restart();

    // A client that never saw its acknowledgement sends the move again.
    assert_eq!(
        ana.join(&table.code).await.ask(winning, "state").await["tally"]["wins"],
        json!([1, 0])
    );
    assert_eq!(ana.join(&ai).await.moves(), finished.moves);
    assert_eq!(ana.get("/api/me").await.ok()["levels"]["hard"]["played"], games);
    assert_eq!(luis.get("/api/me/games").await.ok()["games"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn rooms_that_keep_leaving_memory_lose_no_visitor_and_no_move() {
    let server = Server::with(&["--no-rate-limits", "--idle-room-ms", "0"]);
    futures::future::join_all((0..8).map(async |_| {
        let ana = Guest::named(server.address, "Ana").await;
        let (code, moves) =
            (ana.room(json!({"mode": "local"})).await, "257771314744647214154617633623");
        for (ply, column) in moves.char_indices() {
            let mut socket = ana.join(&code).await;
            assert_eq!(socket.moves(), &moves[..ply]);
            socket.play(column.to_digit(10).unwrap()).await;
        }
    }))
    .await;
}

#[tokio::test]
async fn a_deletion_is_finished_once_though_the_server_dies() {
    crate::deletion::survives_kills(&mut Server::start(), None).await;
}
