//! Rivals who are at different nodes.

use crate::{prelude::*, rated::RatedGames};

#[tokio::test]
async fn each_game_is_rated_once_although_a_node_dies() {
    let mut pair = Pair::start(&[]);
    let mut games = RatedGames::new(&Guest::named(pair.a.address, "Ana").await);
    games.finish_together(8, [pair.a.address, pair.b.address]).await;
    pair.a.kill();
    games.finish_together(4, [pair.b.address; 2]).await;
    games.assert_rated_once(pair.b.address).await;
}

#[tokio::test]
async fn a_seek_and_an_inbox_reach_across_nodes() {
    let pair = Pair::start(LONG_LEASE);
    let (ana, luis) =
        (Guest::named(pair.a.address, "Ana").await, Guest::named(pair.b.address, "Luis").await);
    acquaint(&ana, &luis).await;
    let mut channel = luis.open("/ws/me").await;
    let id = channel.until(|it| it["type"] == "me").await["id"].take();
    ana.room(json!({"mode": "online", "rival": id})).await;
    channel.until(|it| it["items"][0]["kind"] == "challenge").await;

    let (mut owner, mut taker) = (ana.open("/ws/lobby").await, luis.open("/ws/lobby").await);
    owner.ask(json!({"type": "find", "rated": true}), "seeking").await;
    let seeks = taker.ask(json!({"type": "follow_seeks"}), "seeks").await;
    taker.send(json!({"type": "take_seek", "id": seeks["seeks"][0]["id"]})).await;
    let matched = taker.until(|it| it["type"] == "matched").await;
    assert_eq!(owner.expect("matched").await["code"], matched["code"]);
    assert_eq!(ana.join(text(&matched["code"])).await.state["rated"], true);
}
