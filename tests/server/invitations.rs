//! Before the first disc: who sits, who may only watch, and taking a code back.

use futures::future::join_all;

use crate::prelude::*;

#[tokio::test]
async fn of_those_who_join_at_once_one_sits_and_the_rest_are_told_why_not() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let guests = join_all((0..6).map(|_| Guest::named(server.address, "Luis"))).await;
    for _ in 0..10 {
        let code = ana.room(json!({"mode": "online"})).await;
        let mut sockets = join_all(guests.iter().map(|guest| guest.join(&code))).await;
        let answers = join_all(sockets.iter_mut().map(async |socket| {
            socket.send(json!({"type": "sit"})).await;
            socket
                .until(|message| message["you"] == json!([2]) || message["code"] == "seat_taken")
                .await
        }));
        assert_eq!(answers.await.iter().filter(|answer| answer["type"] == "state").count(), 1);
    }
}

#[tokio::test]
async fn seats_can_be_rearranged_until_the_first_disc() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.ana.assert_refused(json!({"type": "stand"}), "not_guest").await;
    for kind in ["free_seat", "close_room"] {
        table.luis.assert_refused(json!({ "type": kind }), "not_host").await;
    }
    for (seat, kind) in [(2, "stand"), (1, "free_seat")] {
        assert_eq!(table.say(seat, json!({ "type": kind })).await["players"][1], Value::Null);
        assert_eq!(table.luis.state["you"], json!([]));
        assert_eq!(table.say(2, json!({"type": "sit"})).await["players"][1]["name"], "Luis");
    }
    table.play("4").await;
    for (seat, kind) in [(2, "stand"), (1, "free_seat"), (1, "close_room")] {
        table.seat(seat).assert_refused(json!({ "type": kind }), "already_started").await;
    }
}

#[tokio::test]
async fn a_closed_room_is_gone_for_good() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.ana.send(json!({"type": "close_room"})).await;
    table.luis.assert_turned_away("room_closed", 4410).await;
    table.guests[0]
        .open(&format!("/ws/{}", table.code))
        .await
        .assert_turned_away("no_such_room", 4404)
        .await;
}

#[tokio::test]
async fn the_watch_only_link_neither_seats_nor_reveals_the_invitation() {
    let server = Server::start();
    let (ana, eva) =
        (Guest::named(server.address, "Ana").await, Guest::named(server.address, "Eva").await);
    let code = ana.room(json!({"mode": "online"})).await;
    let watch_code = text(&ana.join(&code).await.state["watch_code"]).to_owned();
    let mut watcher = eva.join(&watch_code).await;
    watcher.assert_refused(json!({"type": "sit"}), "watch_only").await;
    assert!(!watcher.state.to_string().contains(&code));
    let page = eva.get(&format!("/r/{watch_code}")).await;
    assert!(page.text().contains("Ana") && !page.text().contains(&code));
}

#[tokio::test]
async fn an_owner_takes_back_a_code_that_they_have_shared() {
    let server = Server::start();
    let (ana, eva) =
        (Guest::named(server.address, "Ana").await, Guest::named(server.address, "Eva").await);
    let old = ana.room(json!({"mode": "local"})).await;
    let (mut own, mut watcher) = (ana.join(&old).await, eva.join(&old).await);
    own.play(4).await;
    watcher.expect("moved").await;

    let path = format!("/api/rooms/{old}/code");
    eva.post(&path, json!({})).await.assert_refused(403, "not_host");
    let new = ana.post(&path, json!({})).await.ok();
    watcher.assert_turned_away("no_such_room", 4404).await;
    for code in [&*old, text(&watcher.state["watch_code"])] {
        eva.open(&format!("/ws/{code}")).await.assert_turned_away("no_such_room", 4404).await;
    }
    assert_eq!(own.expect("state").await["code"], new["code"]);
    assert_eq!(ana.room(json!({"mode": "local"})).await, new["code"]);
    assert_eq!(own.play(4).await["ply"], 1);
}
