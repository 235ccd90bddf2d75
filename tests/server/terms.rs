//! A room's options, and what `state` says may be sent. The room's own tests cover their rules.

use crate::prelude::*;

fn actions(socket: &Socket) -> Vec<&str> {
    socket.state["actions"].as_array().unwrap().iter().map(text).collect()
}

#[tokio::test]
async fn each_connection_is_told_what_it_may_send() {
    let server = Server::start();
    let [ana, luis] =
        [Guest::named(server.address, "Ana").await, Guest::named(server.address, "Luis").await];
    let code = ana.room(json!({"mode": "online"})).await;
    let host = ana.join(&code).await;
    assert_eq!(actions(&host), ["close_room", "hover", "react", "ping"]);
    assert_eq!(host.state["players"][0]["id"], ana.get("/api/me").await.ok()["id"]);
    assert_eq!(actions(&luis.join(&code).await), ["sit", "ping"]);
    assert_eq!(actions(&Guest::stranger(server.address).join(&code).await), ["ping"]);
    assert_eq!(actions(&luis.join(text(&host.state["watch_code"])).await), ["ping"]);
}

#[tokio::test]
async fn a_move_says_what_is_allowed_only_when_more_than_the_turn_changes() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let first = table.play("1").await;
    assert_eq!(first["allowed"][0]["offerable"], json!(["draw", "takeback"]));
    assert_eq!(
        first["allowed"][1]["actions"],
        json!(["move", "resign", "offer", "hover", "react", "ping"])
    );
    assert_eq!(table.play("21212").await.get("allowed"), None);
    assert_eq!(table.play("1").await["allowed"][1]["offerable"], json!(["rematch"]));
}

#[tokio::test]
async fn a_rated_room_starts_fair_and_its_game_says_so() {
    let server = Server::start();
    let mut table =
        Table::with(server.address, json!({"mode": "online", "rated": true, "days_per_move": 2}))
            .await;
    let state = table.ana.state.clone();
    let shown =
        [&state["start"], &state["rated"], &state["days_per_move"], &state["game"]["given"]];
    assert_eq!(json!(shown), json!(["fair", true, 2, 6]));
    assert_eq!(state["rules"]["takebacks"], "never");
    table.play("1").await;
    table.say(2, json!({"type": "resign", "game": 1})).await;
    let game = table.guests[0].get(&format!("/api/games/{}", table.game_id())).await.ok();
    assert_eq!(json!([game["given"], game["rated"], game["days_per_move"]]), json!([6, true, 2]));
}

#[tokio::test]
async fn options_out_of_range_make_no_room() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let clock = json!({"initial_s": 60});
    for (body, code) in [
        (json!({"mode": "online", "rated": true}), "rated_needs_clock"),
        (json!({"mode": "online", "days_per_move": 0}), "bad_clock"),
        (json!({"mode": "online", "days_per_move": 15}), "bad_clock"),
        (json!({"mode": "online", "days_per_move": -1}), "bad_clock"),
        (json!({"mode": "online", "days_per_move": 1, "clock": clock}), "bad_clock"),
        (json!({"mode": "online", "start": "unfair"}), "bad_request"),
        (json!({"mode": "online", "first": "you"}), "bad_request"),
        (json!({"mode": "ai", "level": "easy", "rated": true}), "bad_request"),
        (json!({"mode": "sparring", "strength": 0}), "bad_strength"),
        (json!({"mode": "sparring", "strength": 11}), "bad_strength"),
    ] {
        ana.post("/api/rooms", body).await.assert_refused(400, code);
    }
    assert_eq!(ana.get("/api/me/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn there_is_one_sparring_room_whose_settings_change_and_whose_moves_are_undone() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let code = ana.room(json!({"mode": "sparring", "strength": 2, "first": "rival"})).await;
    let mut room = ana.join(&code).await;
    assert_eq!(room.state["sparring"], json!({"strength": 2, "adapts": false, "first": "rival"}));
    if room.moves().is_empty() {
        room.expect("moved").await;
    }
    room.play(4).await;
    room.expect("moved").await;
    room.ask(json!({"type": "offer", "game": 1, "kind": "takeback"}), "state").await;
    assert_eq!(room.moves().len(), 1);

    assert_eq!(ana.room(json!({"mode": "sparring"})).await, code);
    assert_eq!(ana.join(&code).await.state["sparring"]["adapts"], false);
    ana.room(json!({"mode": "sparring", "adapts": true})).await;
    assert_eq!(ana.join(&code).await.state["sparring"]["adapts"], true);
}

#[tokio::test]
async fn practice_seats_the_player_where_they_ask() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let code =
        ana.room(json!({"mode": "practice", "level": "easy", "moves": "334", "seat": 2})).await;
    let mut room = ana.join(&code).await;
    assert_eq!(json!([room.state["you"], room.state["game"]["starter"]]), json!([[2], 1]));
    room.play(3).await;
    assert_eq!(room.expect("moved").await["seat"], 1);
}

/// Moves a room's stored times into the past, while the server is down.
fn age(server: &mut Server, ms: i64, outage_ms: i64) {
    server.kill();
    let store = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    let rooms = "UPDATE rooms SET wake_ms = wake_ms - ?1,
                     snapshot = json_set(snapshot, '$.state.game.due_ms', (snapshot ->> '$.state.game.due_ms') - ?1)
                 WHERE wake_ms IS NOT NULL";
    assert_eq!(store.execute(rooms, [ms]), Ok(1));
    assert_eq!(store.execute("UPDATE uptime SET seen_ms = seen_ms - ?1", [outage_ms]), Ok(1));
    drop(store);
    server.restart();
}

#[tokio::test]
async fn days_a_move_run_out_with_nobody_there_but_not_during_a_long_outage() {
    const HOUR_MS: i64 = 3_600_000;
    let mut server = Server::start();
    let mut table =
        Table::with(server.address, json!({"mode": "online", "days_per_move": 1})).await;
    table.play("44").await;
    let (ana, code) = (&table.guests[0], &table.code);
    let hours_left = async || {
        let left = ana.join(code).await.state["game"]["time"]["remaining_ms"][0].as_f64().unwrap();
        (left / HOUR_MS as f64).round() as i64
    };

    age(&mut server, 10 * HOUR_MS, 0);
    assert_eq!(hours_left().await, 14);
    age(&mut server, 20 * HOUR_MS, 20 * HOUR_MS);
    assert_eq!(hours_left().await, 20);

    server.kill();
    let store = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    store.execute("UPDATE uptime SET grace_ms = 0", []).unwrap();
    age(&mut server, 21 * HOUR_MS, 0);
    let path = format!("/api/games/{}", table.game_id());
    let game = eventually(async || Some(ana.get(&path).await).filter(|it| it.status == 200)).await;
    assert_eq!(
        json!([game.json()["result"]["winner"], game.json()["result"]["reason"]]),
        json!([2, "timeout"])
    );
}
