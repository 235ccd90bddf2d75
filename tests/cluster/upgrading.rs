//! A rolling upgrade from release 1, whose binary `tests/release-1` builds.

use crate::prelude::*;

/// It runs release 1 until it is restarted.
fn old_node(url: &str) -> Server {
    let binary = std::env::var("CUATRO_RELEASE_1")
        .expect("CUATRO_RELEASE_1 names release 1's binary: use tests/run, or tests/release-1");
    let flags = [&["--no-rate-limits", "--database", url], LONG_LEASE].concat();
    Server::prepared(&flags, &["sh", "-c", r#"shift; exec "$0" "$@""#, &binary], |_| {})
}

/// A room that `owner` has, with Ana connected there and Luis to `other`.
async fn across(owner: &Server, other: &Server, room: Value) -> Table {
    let mut table = Table::with(owner.address, room).await;
    table.guests[1] = through(other, &table.guests[1]);
    table.luis = table.guests[1].join(&table.code).await;
    table
}

/// Whether `new` has all that `old` has.
fn keeps(old: &Value, new: &Value) -> bool {
    match old.as_object() {
        Some(fields) => fields.iter().all(|(name, value)| keeps(value, &new[name])),
        None => old == new,
    }
}

#[tokio::test]
async fn a_database_of_release_1_is_migrated_whole() {
    let database = database();
    let mut node = old_node(&database.url());
    let mut table = Table::with(node.address, json!({"mode": "online", "listed": true})).await;
    table.play("1212121").await;
    let (ana, finished) = (table.guests[0].clone(), table.game_id());
    ana.call("PATCH", "/api/me", r#"{"leaderboard": true}"#).await.ok();
    let code = ana.room(json!({"mode": "ai", "level": "easy"})).await;
    let mut machine = ana.join(&code).await;
    machine.play(4).await;
    machine.expect("moved").await;
    machine.ask(json!({"type": "resign", "game": 1}), "state").await;
    let saved = ana.room(json!({"mode": "local"})).await;
    ana.join(&saved).await.play(3).await;
    let link = ana.post("/api/me/pairing", json!({})).await.ok();

    let paths =
        ["/api/me".to_owned(), "/api/me/devices".to_owned(), format!("/api/games/{finished}")];
    let read = async || {
        let replies = futures::future::join_all(paths.iter().map(|path| ana.get(path))).await;
        let [me, devices, game] = [0, 1, 2].map(|nth| replies[nth].ok());
        let counts = ana.get("/api/me/export").await.ok();
        let counts = ["rooms", "games"].map(|list| counts[list].as_array().unwrap().len());
        json!({"me": me, "device": devices["devices"][0], "moves": game["moves"], "result": game["result"], "counts": counts})
    };
    let before = read().await;
    assert_eq!(
        (&before["counts"], &before["me"]["levels"]["easy"]["losses"]),
        (&json!([1, 2]), &json!(1))
    );
    assert!(node.terminate().success());
    node.restart();

    assert_eq!(database.sql("SELECT max(version) FROM cuatro_migrations").unwrap(), "2");
    let after = read().await;
    assert!(keeps(&before, &after), "{before}\n{after}");
    let mut board = ana.join(&saved).await;
    board.play(4).await;
    assert_eq!(board.moves(), "34");
    let linked =
        Guest::stranger(node.address).post("/api/pairing", json!({"code": link["code"]})).await;
    assert_eq!(linked.ok()["name"], "Ana");
}

#[tokio::test]
async fn games_go_on_through_a_rolling_upgrade() {
    let database = database();
    let (mut first, mut second) = (old_node(&database.url()), old_node(&database.url()));
    let clocked =
        json!({"mode": "online", "listed": true, "clock": {"initial_s": 3600, "increment_s": 2}});
    let mut at_old = Table::with(second.address, clocked.clone()).await;
    at_old.play("44").await;

    assert!(first.terminate().success());
    first.restart();
    let (new, old) = (&first, &second);
    at_old.guests[1] = through(new, &at_old.guests[1]);
    at_old.luis = at_old.guests[1].join(&at_old.code).await;
    let mut at_new = across(new, old, clocked).await;
    at_new.play("44").await;

    // Each release owns a room, and relays for the other.
    for table in [&mut at_old, &mut at_new] {
        table.play("35").await;
        table.luis.assert_refused(json!({"type": "move"}), "bad_message").await;
        table.say(2, json!({"type": "offer", "kind": "draw", "game": 1})).await;
        table.guests[1].call("PATCH", "/api/me", r#"{"name": "Luisito"}"#).await.ok();
        for socket in [&mut table.ana, &mut table.luis] {
            socket.until(|message| message["players"][1]["name"] == "Luisito").await;
        }
    }

    // What the old node would erase waits for it to go.
    let fair = json!({"mode": "online", "start": "fair"});
    let host = at_new.guests[0].clone();
    host.post("/api/rooms", fair.clone()).await.assert_refused(503, "upgrade_pending");

    let mut forfeited = across(old, new, json!({"mode": "online"})).await;
    forfeited.play("44").await;
    assert_eq!(forfeited.guests[1].call("DELETE", "/api/me", "").await.status, 204);
    forfeited.ana.until(|message| message["game"]["result"]["reason"] == "abandonment").await;

    assert!(second.terminate().success());
    second.restart();
    for table in [&mut at_old, &mut at_new] {
        let lasting = |state: &Value| {
            let game = &state["game"];
            json!([
                state["seq"],
                state["clock"],
                state["listed"],
                game["id"],
                game["moves"],
                game["offers"]
            ])
        };
        let before = lasting(&table.ana.state);
        table.ana = table.guests[0].join(&table.code).await;
        table.luis = table.guests[1].join(&table.code).await;
        assert_eq!(lasting(&table.luis.state), before);
        for column in [1, 2, 1, 2, 1, 2, 1] {
            let mover = table.seat(2 - column as u64 % 2);
            mover.send(mover.disc(column)).await;
            for socket in [&mut table.ana, &mut table.luis] {
                socket.until(|message| message["type"] == "moved").await;
            }
        }
        assert_eq!(
            (table.ana.moves(), &table.ana.state["game"]["result"]["winner"]),
            ("44351212121", &json!(1))
        );
    }
    host.post("/api/rooms", fair).await.ok();
}
