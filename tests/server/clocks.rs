//! The server's clocks, in real time. The room's own tests check them to the millisecond.

use std::time::{Duration, Instant};

use futures::future::join_all;

use crate::prelude::*;

async fn clocked(server: &Server, initial_s: u32) -> Table {
    Table::with(
        server.address,
        json!({"mode": "online", "clock": {"initial_s": initial_s, "increment_s": 0}}),
    )
    .await
}

#[tokio::test]
async fn the_server_ends_the_game_with_nobody_there_even_after_a_restart() {
    let mut server = Server::with(&["--hold-ms", "500"]);
    let mut table = clocked(&server, 2).await;
    assert_eq!(table.play("44").await["time"]["running"], 1);
    server.restart();
    let path = format!("/api/games/{}", table.game_id());
    let game = eventually(async || {
        Some(table.guests[1].get(&path).await).filter(|reply| reply.status == 200)
    })
    .await
    .ok();
    assert_eq!(
        game["result"],
        json!({"winner": 2, "reason": "timeout", "lines": [], "score": null})
    );
}

#[tokio::test]
async fn no_clock_is_charged_for_a_restart_and_none_is_refilled_by_leaving() {
    let mut server = Server::with(&["--idle-room-ms", "1"]);
    let mut table = clocked(&server, 600).await;
    table.play("44").await;
    let Table { code, guests: [ana, _], .. } = { table };
    let remaining =
        async || ana.join(&code).await.state["game"]["time"]["remaining_ms"][0].as_u64().unwrap();
    eventually(async || (remaining().await < 599_400).then_some(())).await;

    server.kill();
    let restarted = Instant::now();
    server.restart();
    let charged = 600_000 - remaining().await;
    assert!(u128::from(charged) <= restarted.elapsed().as_millis());
}

/// Moves `after_ms` into a turn of one second. Gives whether the move was in time.
async fn race_the_flag(server: &Server, after_ms: u64) -> bool {
    let mut table = clocked(server, 1).await;
    table.play("44").await;
    tokio::time::sleep(Duration::from_millis(after_ms)).await;
    table.ana.send(table.ana.disc(1)).await;
    let first = table.ana.next().await;
    assert_eq!(table.luis.next().await["seq"], first["seq"]);
    let in_time = first["type"] == "moved";
    let (moves, winner) = if in_time {
        table.both("state").await;
        ("441", 1)
    } else {
        assert_eq!(table.ana.expect("error").await["code"], "game_over");
        ("44", 2)
    };
    let game = table.guests[0].get(&format!("/api/games/{}", table.game_id())).await.ok();
    assert_eq!((text(&game["moves"]), &game["result"]["winner"]), (moves, &json!(winner)));
    assert_eq!(table.luis.state["game"]["result"], game["result"]);
    in_time
}

#[tokio::test]
async fn a_move_races_the_flag_and_everyone_is_told_one_story() {
    let server = Server::start();
    // A slow machine shifts the instant at which the flag falls, so the aim widens until it is inside.
    for gap_ms in [4, 20, 100, 100, 100] {
        let races = (0..20).map(|step| race_the_flag(&server, 1000 - 10 * gap_ms + step * gap_ms));
        let in_time = join_all(races).await;
        if in_time.contains(&true) && in_time.contains(&false) {
            return;
        }
    }
    panic!("every race ended the same way");
}

#[tokio::test]
async fn a_missing_first_move_aborts_the_game() {
    let server = Server::with(&["--first-move-s", "1"]);
    let mut table = clocked(&server, 60).await;
    let aborted = table.both("state").await;
    assert_eq!(
        (&aborted["game"]["result"]["reason"], &aborted["tally"]["draws"]),
        (&json!("aborted"), &json!(0))
    );
    assert_eq!(table.guests[0].get("/api/me/games").await.ok()["games"], json!([]));
}

#[tokio::test]
async fn whoever_stays_may_claim_a_clocked_game_but_no_other() {
    let server = Server::with(&["--absence-s", "1"]);
    let claim = json!({"type": "claim", "game": 1});
    Table::set(server.address).await.ana.assert_refused(claim.clone(), "claim_not_allowed").await;

    for (moves, winner, reason) in [("4", Value::Null, "aborted"), ("44", json!(1), "abandonment")]
    {
        let mut table = clocked(&server, 600).await;
        table.play(moves).await;
        table.ana.assert_refused(claim.clone(), "claim_too_early").await;
        drop(table.luis);
        let away = table.ana.until(|message| message["claim_in_ms"].is_u64()).await;
        assert!(away["claim_in_ms"].as_u64() <= Some(1000));
        while !table.ana.state["actions"].as_array().unwrap().contains(&json!("claim")) {
            table.ana.expect("state").await;
        }
        let result = table.ana.ask(claim.clone(), "state").await["game"]["result"].take();
        assert_eq!((&result["winner"], text(&result["reason"])), (&winner, reason));
    }
}

#[tokio::test]
async fn a_turn_starts_when_its_player_is_told_however_slow_the_store() {
    let server = Server::start();
    let mut table = clocked(&server, 600).await;
    table.play("44").await;
    let store = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    store.busy_timeout(crate::common::TIMEOUT).unwrap();
    let (moved, released) = loop {
        store.execute_batch("BEGIN IMMEDIATE").unwrap();
        table.ana.send(table.ana.disc(5)).await;
        // The stall under test. If a slow machine stretches it, the server gives up and we go again.
        tokio::time::sleep(Duration::from_millis(400)).await;
        let released = Instant::now();
        store.execute_batch("ROLLBACK").unwrap();
        let reply = table.ana.until(|it| it["type"] == "moved" || it["type"] == "error").await;
        if reply["code"] != "unavailable" {
            break (reply, released);
        }
    };
    let charged = 600_000 - moved["time"]["remaining_ms"][1].as_u64().unwrap();
    assert!(u128::from(charged) <= released.elapsed().as_millis() + 1, "{moved}");
}

#[tokio::test]
async fn after_a_restart_the_clock_is_held_until_its_player_is_back() {
    let mut server = Server::with(&["--hold-ms", "3600000"]);
    let mut table = clocked(&server, 600).await;
    table.play("44").await;
    server.restart();
    let mut luis = table.guests[1].join(&table.code).await;
    let held = luis.state["game"]["time"].clone();
    assert!(held["held_ms"].is_u64() && held["remaining_ms"][0] == 600_000, "{held}");

    let _ana = table.guests[0].join(&table.code).await;
    assert_eq!(luis.expect("state").await["game"]["time"].get("held_ms"), None);
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_that_stood_still_takes_the_move_that_was_waiting() {
    use cuatro_bench::cluster::signal;

    let server = Server::start();
    let mut table = loop {
        let mut table = clocked(&server, 1).await;
        let began = Instant::now();
        table.play("44").await;
        signal(server.pid(), "STOP").unwrap();
        if began.elapsed() < Duration::from_millis(400) {
            break table;
        }
        // A slow machine has used up too much of the clock already.
        signal(server.pid(), "CONT").unwrap();
    };
    // The pause under test. It outlasts the clock, and the second that the server takes for lag.
    tokio::time::sleep(Duration::from_millis(1200)).await;
    table.ana.send(table.ana.disc(5)).await;
    signal(server.pid(), "CONT").unwrap();
    let answer = table.ana.until(|it| it["type"] == "moved" || it["type"] == "error").await;
    assert_eq!((text(&answer["type"]), &answer["result"]), ("moved", &Value::Null));
}

#[tokio::test]
async fn a_move_is_credited_the_round_trip_that_the_server_measured() {
    let server = Server::start();
    let mut table = clocked(&server, 600).await;
    // A socket answers pings only while it is read, so this one's first pong is late.
    let mut slow = table.guests[0].open(&format!("/ws/{}", table.code)).await;
    table.play("44").await;
    let began = Instant::now();
    tokio::time::sleep(Duration::from_millis(600)).await;
    slow.until(|it| it["ply"] == 1 || it["game"]["moves"] == "44").await;
    slow.assert_quiet().await;
    let least = began.elapsed().as_millis() as u64;
    let before = table.guests[1].join(&table.code).await.state["game"]["time"]["remaining_ms"][0]
        .as_u64()
        .unwrap();
    let after = slow.play(5).await["time"]["remaining_ms"][0].as_u64().unwrap();
    assert!(before <= 600_000 - least + 1 && after <= before + 400, "{before} {after}");
    // Less whatever passed between the two readings.
    assert!(
        after + (began.elapsed().as_millis() as u64 - least) + 2 >= before + 400,
        "{before} {after}"
    );
}

#[tokio::test]
async fn a_quick_match_that_both_left_is_called_off() {
    let server = Server::with(&["--absence-s", "1"]);
    let guests =
        [Guest::named(server.address, "Ana").await, Guest::named(server.address, "Luis").await];
    let mut lobbies = [guests[0].open("/ws/lobby").await, guests[1].open("/ws/lobby").await];
    for lobby in &mut lobbies {
        lobby.ask(json!({"type": "find"}), "seeking").await;
    }
    drop(guests[0].join(text(&lobbies[0].expect("matched").await["code"])).await);
    eventually(async || {
        (guests[1].get("/api/me/rooms").await.ok()["rooms"] == json!([])).then_some(())
    })
    .await;
}
