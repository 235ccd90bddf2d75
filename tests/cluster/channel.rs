//! Events and the player's channel, across nodes.

use crate::{deletion, prelude::*};

#[tokio::test]
async fn a_change_at_one_node_reaches_the_players_sockets_at_another() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(json!({"mode": "online"})).await;
    let ana = through(&pair.b, &table.guests[0]);
    let mut channel = table.guests[0].open("/ws/me").await;
    channel.until(|message| message["type"] == "me").await;

    ana.call("PATCH", "/api/me", r#"{"name": "Anita"}"#).await.ok();
    assert_eq!(channel.expect("me").await["name"], "Anita");
    table.luis.until(|message| message["players"][0]["name"] == "Anita").await;

    let device = ana.get("/api/me/devices").await.ok()["devices"][0]["id"].clone();
    assert_eq!(
        ana.call("DELETE", &format!("/api/me/devices/{}", text(&device)), "").await.status,
        204
    );
    assert_eq!([channel.closed().await, table.ana.closed().await], [4401, 1012]);
    eventually(async || {
        (pair.database.sql("SELECT count(*) FROM events").unwrap() == "0").then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_relayed_message_keeps_its_ref() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(json!({"mode": "online"})).await;
    let mut early = table.luis.disc(4);
    early["ref"] = json!(7);
    for message in [early, json!({"type": "move", "ref": 7}), json!({"type": "levitate", "ref": 7})]
    {
        assert_eq!(table.luis.ask(message, "error").await["ref"], 7);
    }
}

#[tokio::test]
async fn a_deletion_is_finished_once_though_its_node_dies() {
    let mut pair = Pair::start(&["--lease-ms", "3000"]);
    deletion::survives_kills(&mut pair.a, Some(&pair.b)).await;
}

#[tokio::test]
async fn a_key_from_one_node_signs_in_at_another() {
    let pair = Pair::start(LONG_LEASE);
    let ana = Guest::named(pair.a.address, "Ana").await;
    let mut channel = ana.open("/ws/me").await;
    ana.post("/api/me/lessons", json!({"finished": ["one", "two", "three"]})).await.ok();
    assert_eq!(ana.get("/api/me").await.ok()["key"]["needed"], true);
    let key = ana.post("/api/me/key", json!({"unsaved": true})).await.ok()["key"].take();

    let sign_in = json!({"key": key, "stay": false});
    let identity = Guest::stranger(pair.b.address).post("/api/keys", sign_in).await.ok();
    channel.until(|message| message["key"]["saved"] == true).await;
    let phone = ana.holding(text(&identity["token"]));
    assert_eq!(phone.get("/api/me").await.ok()["name"], "Ana");
}
