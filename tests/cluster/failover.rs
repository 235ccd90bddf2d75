//! One thing goes wrong at a time. How soon play resumes is for the benchmark to say.

use std::{
    fs,
    time::{Duration, Instant},
};

use tokio::time::sleep;

use crate::prelude::*;

const TEN_MINUTES_MS: u64 = 600_000;
const GAP: Duration = Duration::from_millis(900);

async fn clocked(pair: &Pair, moves: &str) -> Table {
    let clock = json!({"initial_s": TEN_MINUTES_MS / 1000});
    let mut table = pair.table(json!({"mode": "online", "clock": clock})).await;
    table.play(moves).await;
    table
}

/// Comes back as a client does, for as long as it is told to try later.
pub async fn rejoin(guest: &Guest, code: &str) -> Socket {
    eventually(async || {
        let mut socket = guest.open(&format!("/ws/{code}")).await;
        socket.receive().await.is_ok_and(|first| first["type"] == "state").then_some(socket)
    })
    .await
}

/// Every gap here falls in a turn that began with a full clock.
#[track_caller]
fn assert_charged_at_most(state: &Value, most: Duration) {
    let time = &state["game"]["time"];
    let left = &time["remaining_ms"][time["running"].as_u64().unwrap() as usize - 1];
    let charged = TEN_MINUTES_MS - left.as_u64().unwrap();
    assert!(u128::from(charged) <= most.as_millis() + 1, "over {most:?}: {state}");
}

/// After a failover, which takes seconds.
#[track_caller]
fn assert_not_charged(state: &Value) {
    assert_charged_at_most(state, Duration::from_secs(3));
}

/// Returns once every thread has stopped.
pub fn freeze(node: &Server) {
    signal(node.pid(), "STOP").unwrap();
    let runs = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("stat")).is_ok_and(|stat| !stat.contains(") T "))
    };
    let threads = || fs::read_dir(format!("/proc/{}/task", node.pid())).into_iter().flatten();
    while threads().flatten().any(runs) {
        std::thread::yield_now();
    }
}

#[tokio::test]
async fn a_dead_nodes_room_is_taken_with_every_move_and_nobody_is_charged() {
    let mut pair = Pair::start(&[]);
    let mut table = clocked(&pair, "44").await;
    pair.a.kill();
    assert_eq!(table.luis.closed().await, 1012);
    table.luis = rejoin(&table.guests[1], &table.code).await;
    assert_eq!(table.luis.moves(), "44");
    assert_not_charged(&table.luis.state);
    // The gap under test: Ana is to move, and takes this much longer to give her dead node up.
    sleep(GAP).await;
    let back = Instant::now();
    table.ana = through(&pair.b, &table.guests[0]).join(&table.code).await;
    assert_charged_at_most(&table.ana.state, back.elapsed());
    table.luis.expect("state").await;
    table.play("53").await;
}

#[tokio::test]
async fn a_clock_runs_out_although_nobody_comes_back_to_the_dead_nodes_room() {
    let mut pair = Pair::start(&["--hold-ms", "500"]);
    let mut table = pair.table(json!({"mode": "online", "clock": {"initial_s": 5}})).await;
    table.play("44").await;
    pair.a.kill();
    let path = format!("/api/games/{}", table.game_id());
    let luis = &table.guests[1];
    luis.get(&path).await.assert_refused(404, "no_such_game");
    let game = eventually(async || Some(luis.get(&path).await).filter(|it| it.status == 200)).await;
    assert_eq!(game.json()["result"]["reason"], "timeout");
}

#[tokio::test]
async fn the_exhibition_is_one_room_and_its_machines_play_on_at_the_next_owner() {
    let mut pair = Pair::start(&[LONG_LEASE, &["--exhibition-pace-ms", "50"]].concat());
    let [ana, luis] = [&pair.a, &pair.b].map(|node| Guest::stranger(node.address));
    let code = ana.room(json!({"mode": "exhibition"})).await;
    assert_eq!(luis.room(json!({"mode": "exhibition"})).await, code);
    let (mut here, mut there) = (ana.join(&code).await, luis.join(&code).await);
    let moved = there.until(|message| message["type"] == "moved").await;
    assert_eq!(here.until(|message| message["seq"] == moved["seq"]).await, moved);

    pair.a.terminate();
    there.closed().await;
    let later = luis.join(&code).await.until(|message| message["type"] == "moved").await;
    assert!(later["seq"].as_u64() > moved["seq"].as_u64());
}

#[tokio::test]
async fn a_node_that_is_shut_down_hands_its_rooms_over_without_its_lease_running_out() {
    let mut pair = Pair::start(LONG_LEASE);
    let mut table = clocked(&pair, "445").await;
    assert!(pair.a.terminate().success());
    assert_eq!((table.ana.closed().await, table.luis.closed().await), (1012, 1012));
    assert_eq!(table.guests[1].join(&table.code).await.moves(), "445");

    // And one that only passes sockets on sends them away too.
    pair.a.restart();
    let mut ana = table.guests[0].join(&table.code).await;
    assert_eq!(pair.owner(&table.code), pair.b.address.to_string());
    assert!(pair.a.terminate().success());
    assert_eq!(ana.closed().await, 1012);
}

#[tokio::test]
async fn a_node_that_wakes_stores_and_tells_nothing_of_the_rooms_that_it_lost() {
    let pair = Pair::start(&[]);
    let mut table = clocked(&pair, "44").await;
    freeze(&pair.a);
    table.ana.send(table.ana.disc(1)).await;
    assert_eq!(table.luis.closed().await, 1012);
    let mut phone = rejoin(&through(&pair.b, &table.guests[0]), &table.code).await;
    assert_not_charged(&phone.state);

    signal(pair.a.pid(), "CONT").unwrap();
    let close = loop {
        match table.ana.receive().await {
            Ok(message) => assert_ne!(message["type"], "moved"),
            Err(code) => break code,
        }
    };
    assert_eq!(close, 1012);
    phone.play(7).await;
    assert_eq!(rejoin(&table.guests[0], &table.code).await.moves(), "447");
}

#[tokio::test]
async fn a_player_whose_own_node_freezes_has_their_clock_held_until_they_are_back() {
    let pair = Pair::start(&[]);
    let mut table = clocked(&pair, "44").await;
    freeze(&pair.b);
    table.ana.until(|message| message["online"] == json!([true, false])).await;
    table.ana.send(table.ana.disc(5)).await;
    table.ana.until(|message| message["type"] == "moved").await;
    // The gap under test: a client takes this long to give its silent socket up.
    sleep(GAP).await;
    let back = Instant::now();
    let luis = through(&pair.a, &table.guests[1]).join(&table.code).await;
    assert_charged_at_most(&luis.state, back.elapsed());
}

#[tokio::test]
async fn a_freeze_that_outlasts_a_clock_but_not_the_lease_loses_nobody_the_game() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = loop {
        let mut table = pair.table(json!({"mode": "online", "clock": {"initial_s": 1}})).await;
        let began = Instant::now();
        table.play("44").await;
        freeze(&pair.a);
        if began.elapsed() < GAP {
            break table;
        }
        // A slow machine has used up the clock already.
        signal(pair.a.pid(), "CONT").unwrap();
    };
    // It outlasts the clock, and the second that the server takes for lag.
    sleep(Duration::from_millis(1200)).await;
    signal(pair.a.pid(), "CONT").unwrap();
    assert_eq!(table.luis.expect("state").await["game"]["result"], Value::Null);
}

#[tokio::test]
async fn the_next_player_does_not_pay_for_a_slow_commit() {
    let pair = Pair::on(own_database(), LONG_LEASE);
    let mut table = clocked(&pair, "445").await;
    pair.database.signal("STOP").unwrap();
    table.luis.send(table.luis.disc(5)).await;
    sleep(GAP).await;
    let thawed = Instant::now();
    pair.database.signal("CONT").unwrap();
    let moved = table.ana.until(|message| message["type"] == "moved").await;
    assert_charged_at_most(&json!({"game": moved}), thawed.elapsed());
}

#[tokio::test]
async fn the_player_to_move_does_not_pay_for_a_slow_read() {
    let pair = Pair::on(own_database(), LONG_LEASE);
    let mut table = clocked(&pair, "4").await;
    let began = Instant::now();
    table.play("4").await;
    pair.database.signal("STOP").unwrap();
    table.ana.send(json!({"type": "sit"})).await;
    sleep(GAP).await;
    pair.database.signal("CONT").unwrap();
    let state = table.ana.expect("state").await;
    // On a slow machine, part of the gap passes before the node begins its read.
    assert_charged_at_most(&state, began.elapsed() - GAP / 3);
}

#[tokio::test]
async fn a_seeker_whose_place_an_outage_has_cost_is_told_to_come_again() {
    let pair = Pair::start(LONG_LEASE);
    let mut lobby = Guest::named(pair.a.address, "Ana").await.open("/ws/lobby").await;
    lobby.ask(json!({"type": "seek", "clock": {"initial_s": 60}}), "seeking").await;
    pair.database.sql("DELETE FROM seeks").unwrap();
    assert_eq!(lobby.receive().await, Err(1012));
}

#[tokio::test]
async fn an_owner_that_has_not_noticed_its_loss_is_stopped_by_the_fence() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = clocked(&pair, "44").await;
    let expire = format!("UPDATE nodes SET expires = now() WHERE address = '{}'", pair.a.address);
    pair.database.sql(&expire).unwrap();
    let mut phone = through(&pair.b, &table.guests[0]).join(&table.code).await;

    table.ana.assert_refused(table.ana.disc(1), "unavailable").await;
    assert_eq!((table.ana.closed().await, table.luis.closed().await), (1012, 1012));
    phone.play(7).await;
    assert_eq!(table.guests[0].join(&table.code).await.moves(), "447");
}

#[tokio::test]
async fn while_the_database_is_away_moves_are_refused_and_then_the_same_sockets_play_on() {
    let mut pair = Pair::on(own_database(), LONG_LEASE);
    let mut table = pair.table(json!({"mode": "online"})).await;
    table.play("4").await;
    pair.database.crash().unwrap();
    table.luis.assert_refused(table.luis.disc(5), "unavailable").await;
    table.guests[0].get("/healthz").await.assert_refused(503, "unavailable");
    let path = format!("/ws/{}", table.code);
    table.guests[1].open(&path).await.assert_turned_away("unavailable", 1013).await;

    pair.database.resume().unwrap();
    table.play("53").await;
    assert_eq!(table.guests[1].join(&table.code).await.moves(), "453");
}

#[tokio::test]
async fn nodes_close_their_rooms_while_the_database_hangs_and_recover_by_themselves() {
    let pair = Pair::on(own_database(), &[]);
    let mut table = clocked(&pair, "44").await;
    pair.database.signal("STOP").unwrap();
    assert_eq!((table.ana.closed().await, table.luis.closed().await), (1012, 1012));
    for path in ["/healthz", "/readyz"] {
        table.guests[0].get(path).await.assert_refused(503, "unavailable");
    }

    pair.database.signal("CONT").unwrap();
    for guest in &table.guests {
        eventually(async || (guest.get("/healthz").await.status == 200).then_some(())).await;
    }
    table.ana = rejoin(&table.guests[0], &table.code).await;
    assert_not_charged(&table.ana.state);
    table.luis = rejoin(&table.guests[1], &table.code).await;
    table.play("53").await;
}
