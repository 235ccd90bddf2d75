//! `/ws/me`, and `ref` on every socket's errors.

use crate::prelude::*;

async fn channel(guest: &Guest) -> (Socket, Value) {
    let mut socket = guest.open("/ws/me").await;
    let me = socket.until(|message| message["type"] == "me").await;
    (socket, me)
}

#[tokio::test]
async fn the_channel_follows_a_player_until_their_device_is_removed() {
    let server = Server::start();
    let phone = Guest::named(server.address, "Ana").await;
    let link = phone.post("/api/me/pairing", json!({})).await.ok();
    let stranger = Guest::stranger(server.address);
    let laptop = stranger.post("/api/pairing", json!({"code": link["code"]})).await.ok();
    let laptop = stranger.holding(text(&laptop["token"]));
    let ((mut on_phone, me), (mut on_laptop, _)) = (channel(&phone).await, channel(&laptop).await);
    assert_eq!((&me["name"], &me["id"]), (&json!("Ana"), &phone.get("/api/me").await.ok()["id"]));

    for (field, value) in [("name", json!("Anita")), ("leaderboard", json!(true))] {
        phone.call("PATCH", "/api/me", &json!({field: value}).to_string()).await.ok();
        for socket in [&mut on_phone, &mut on_laptop] {
            assert_eq!(socket.expect("me").await[field], value);
        }
    }

    let devices = laptop.get("/api/me/devices").await.ok();
    let own =
        devices["devices"].as_array().unwrap().iter().find(|device| device["current"] == true);
    let path = format!("/api/me/devices/{}", text(&own.unwrap()["id"]));
    assert_eq!(phone.call("DELETE", &path, "").await.status, 204);
    on_laptop.assert_turned_away("no_identity", 4401).await;
    on_phone.assert_quiet().await;

    assert_eq!(phone.call("DELETE", "/api/me", "").await.status, 204);
    assert_eq!(on_phone.closed().await, 4401);
    for guest in [&phone, &stranger] {
        guest.open("/ws/me").await.assert_turned_away("no_identity", 4401).await;
    }
}

#[tokio::test]
async fn a_shutdown_tells_the_channel_to_come_back() {
    let mut server = Server::start();
    let (mut socket, _) = channel(&Guest::named(server.address, "Ana").await).await;
    assert!(server.terminate().success());
    assert_eq!(socket.closed().await, 1012);
}

#[tokio::test]
async fn every_socket_repeats_a_messages_ref_in_its_error() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let mut early = table.luis.disc(4);
    early["ref"] = json!(7);
    let error = table.luis.ask(early, "error").await;
    assert_eq!((&error["code"], &error["ref"]), (&json!("not_your_turn"), &json!(7)));

    let ana = &table.guests[0];
    for socket in [&mut table.ana, &mut ana.open("/ws/lobby").await, &mut channel(ana).await.0] {
        for unreadable in [json!({"type": "levitate", "ref": 8}), json!({"ref": 8})] {
            assert_eq!(socket.ask(unreadable, "error").await["ref"], 8);
        }
        for unnumbered in [json!({"type": "levitate"}), json!({"type": "levitate", "ref": "8"})] {
            assert_eq!(socket.ask(unnumbered, "error").await.get("ref"), None);
        }
    }
}
