//! Every refusal has its code, changes nothing, and leaves the room playing.

use futures::SinkExt;
use tokio_tungstenite::tungstenite::Message;

use crate::prelude::*;

fn disc(game: u32, ply: u32, column: u32) -> Value {
    json!({"type": "move", "game": game, "ply": ply, "column": column})
}

#[tokio::test]
async fn what_cannot_be_read_is_a_bad_message() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let nested = format!(r#"{{"type":"ping","x":{}}}"#, "[".repeat(2000));
    let texts = [
        "",
        "{",
        "4",
        "null",
        r#"["ping"]"#,
        "{}",
        r#"{"type":4}"#,
        r#"{"type":"dance"}"#,
        &nested,
    ];
    for frame in
        texts.map(Message::text).into_iter().chain([Message::binary(&br#"{"type":"ping"}"#[..])])
    {
        table.ana.stream.send(frame.clone()).await.unwrap();
        assert_eq!(table.ana.expect("error").await["code"], "bad_message", "{frame}");
    }
    for column in [json!(0), json!(8), json!(-1), json!(4.5), json!("4"), json!(null), json!(1e99)]
    {
        table
            .ana
            .assert_refused(
                json!({"type": "move", "game": 1, "ply": 0, "column": column}),
                "bad_message",
            )
            .await;
    }
    table.ana.assert_refused(json!({"type": "resign"}), "bad_message").await;
    table
        .ana
        .send(json!({"type": "move", "game": 1, "ply": 0, "column": 4, "from": "the future"}))
        .await;
    table.both("moved").await;
}

#[tokio::test]
async fn a_spectator_gets_an_error_and_nobody_else_hears_of_it() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    let unknown_token = Guest::stranger(server.address).holding(&"0".repeat(40));
    for (guest, on_sitting) in
        [(unknown_token, "no_identity"), (Guest::named(server.address, "Eva").await, "seat_taken")]
    {
        let mut spectator = guest.join(&table.code).await;
        spectator.assert_refused(json!({"type": "sit"}), on_sitting).await;
        spectator.assert_refused(disc(1, 2, 8), "bad_message").await;
        for kind in [
            "move",
            "resign",
            "restart",
            "rematch",
            "offer",
            "accept",
            "decline",
            "withdraw",
            "claim",
            "hover",
            "react",
            "stand",
            "free_seat",
            "close_room",
        ] {
            let message = json!({"type": kind, "game": 9, "ply": 2, "column": 4, "kind": "draw", "reaction": "wow"});
            spectator.assert_refused(message, "not_seated").await;
        }
    }
    table.luis.assert_quiet().await;
    assert_eq!(table.play("4").await["ply"], 2);
}

#[tokio::test]
async fn where_several_codes_apply_the_first_is_given() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut alone = ana.join(&ana.room(json!({"mode": "online"})).await).await;
    assert_eq!(alone.state["game"]["turn"], Value::Null);
    for message in
        [disc(7, 7, 4), json!({"type": "resign", "game": 7}), json!({"type": "rematch", "game": 1})]
    {
        alone.assert_refused(message, "waiting_for_rival").await;
    }

    let mut table = Table::set(server.address).await;
    let seq = table.play("444444").await["seq"].clone();
    for stale in [
        disc(2, 6, 4),
        disc(0, 6, 1),
        disc(1, 7, 1),
        disc(1, 1, 3),
        disc(1, 257, 4),
        json!({"type": "rematch", "game": 2}),
    ] {
        table.luis.assert_refused(stale, "stale_move").await;
    }
    table.luis.assert_refused(json!({"type": "rematch", "game": 1}), "game_not_over").await;
    table.luis.assert_refused(disc(1, 6, 4), "not_your_turn").await;
    table.ana.assert_refused(disc(1, 6, 4), "column_full").await;
    table.ana.assert_refused(json!({"type": "restart", "game": 1}), "wrong_mode").await;
    assert_eq!(table.ana.ask(json!({"type": "sit"}), "state").await["seq"], seq);

    table.say(2, json!({"type": "resign", "game": 1})).await;
    table.luis.assert_refused(disc(1, 9, 4), "stale_move").await;
    table.luis.assert_refused(disc(1, 6, 4), "game_over").await;
    table.ana.assert_refused(json!({"type": "resign", "game": 1}), "game_over").await;
}

#[tokio::test]
async fn an_unknown_code_gets_an_error_that_a_browser_can_read() {
    let server = Server::start();
    for code in ["K7QM2XPD", "nonsense", "%00"] {
        Guest::stranger(server.address)
            .open(&format!("/ws/{code}"))
            .await
            .assert_turned_away("no_such_room", 4404)
            .await;
    }
}

#[tokio::test]
async fn every_failed_request_has_a_code_and_a_message() {
    let server = Server::start();
    let (stranger, ana) =
        (Guest::stranger(server.address), Guest::named(server.address, "Ana").await);
    for guest in [&stranger, &stranger.holding("wrong"), &stranger.holding(&"a".repeat(40))] {
        guest.get("/api/me").await.assert_refused(401, "no_identity");
        guest
            .post("/api/rooms", json!({"mode": "online"}))
            .await
            .assert_refused(401, "no_identity");
    }
    for body in [
        "",
        "{",
        r#"["online"]"#,
        r#"{"mode":"chess"}"#,
        r#"{"mode":"ai"}"#,
        r#"{"mode":"ai","level":"god"}"#,
    ] {
        ana.call("POST", "/api/rooms", body).await.assert_refused(400, "bad_request");
    }
    for (initial_s, increment_s) in [(0, 0), (-1, 0), (10_801, 0), (60, 181)] {
        let room = json!({"mode": "online", "clock": {"initial_s": initial_s, "increment_s": increment_s}});
        ana.post("/api/rooms", room).await.assert_refused(400, "bad_clock");
    }
    for (path, status, code) in [
        ("/api/games/nothing", 404, "no_such_game"),
        ("/api/games/%00/review", 404, "no_such_game"),
        ("/api/games/%ff", 400, "bad_request"),
        ("/api/nothing", 404, "not_found"),
        ("/nothing", 404, "not_found"),
        ("/api/leaderboards/god", 404, "not_found"),
        ("/api/leaderboards/easy?after=1.2", 400, "bad_request"),
        ("/api/rooms?limit=-1", 400, "bad_request"),
        ("/api/rooms?after=x", 400, "bad_request"),
        ("/api/me/games?after=x", 400, "bad_request"),
        ("/api/players", 405, "bad_request"),
        ("/ws/K7QM2XPD", 400, "bad_request"),
        ("/assets/nothing.js", 404, "not_found"),
    ] {
        ana.get(path).await.assert_refused(status, code);
    }
    assert_eq!(ana.get("/api/me/rooms").await.ok(), json!({"rooms": []}));
}
