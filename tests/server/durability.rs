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

#[tokio::test]
async fn the_log_of_an_empty_or_missing_database_is_left_alone() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    server.kill();
    let [database, log] = ["cuatro.db", "cuatro.db-wal"].map(|name| server.data().join(name));
    let [whole, logged] = [&database, &log].map(|file| std::fs::read(file).unwrap());
    let backup = server.data().join("copy.db");

    for left in [Some(&whole[..0]), Some(&whole[..1]), None] {
        match left {
            Some(bytes) => std::fs::write(&database, bytes).unwrap(),
            None => std::fs::remove_file(&database).unwrap(),
        }
        for words in [
            &["check"][..],
            &["serve", "--listen", "127.0.0.1:0"],
            &["backup", backup.to_str().unwrap()],
            &["admin", "link"],
        ] {
            let output =
                crate::common::cuatro().args(words).arg("--data").arg(server.data()).output();
            let output = output.unwrap();
            assert_eq!(output.status.code(), Some(1), "{output:?}");
            if left.is_some() || words[0] == "serve" {
                assert!(String::from_utf8_lossy(&output.stderr).contains("-wal"), "{output:?}");
            }
            assert_eq!(std::fs::read(&database).ok().as_deref(), left, "{words:?}");
            assert!(std::fs::read(&log).unwrap() == logged, "{words:?}");
        }
    }

    std::fs::write(&database, whole).unwrap();
    server.restart();
    assert_eq!(table.guests[0].join(&table.code).await.moves(), "44");
}

#[tokio::test]
async fn the_owner_deletes_a_long_record_in_small_writes_too() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    // The trigger fails a deletion that would take these rows along in its one write.
    let long_record = "
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 250)
        INSERT INTO puzzle_tries (player, puzzle, hinted, shown, solved, tried_ms)
        SELECT id, n, false, false, false, 0 FROM players, numbers;
        CREATE TRIGGER one_big_write BEFORE DELETE ON players WHEN EXISTS (SELECT 1 FROM puzzle_tries)
        BEGIN SELECT RAISE(ABORT, 'one big write'); END";
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    db.execute_batch(long_record).unwrap();
    let id = crate::owner::id_of(&ana).await;
    let owner = crate::owner::Owner::of(&server).browser(server.address).await;
    let deleted = owner.post("/api/admin/acts", json!({"type": "delete", "player": id})).await;
    assert_eq!(deleted.ok()["changed"], true);
    ana.get("/api/me").await.assert_refused(401, "no_identity");
}
