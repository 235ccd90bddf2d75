//! What blocks and the owner's acts do. Each check takes two addresses, which may be of two nodes.

use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::{
    owner::{Owner, each, id_of},
    who_sees_whom::tournament_game,
    wire::*,
};

async fn set_block(method: &str, by: &Guest, id: &str) {
    assert_eq!(by.call(method, &format!("/api/me/blocks/{id}"), "").await.status, 204);
}

async fn challenge(host: &Guest, id: &str) -> Reply {
    host.post("/api/rooms", json!({"mode": "online", "rival": id})).await
}

async fn until_presence(socket: &mut Socket, online: [bool; 2], spectators: u32) {
    socket.until(|it| it["online"] == json!(online) && it["spectators"] == spectators).await;
}

pub async fn a_blocked_player_does_not_reach_their_old_room([a, b]: [SocketAddr; 2]) {
    let mut table = Table::set(a).await;
    table.play("1212121").await;
    let Table { code, guests: [ana, luis], ana: mut hers, luis: his } = table;
    let (luis, id) = (Guest::stranger(b).holding(&luis.token), id_of(&luis).await);
    let mut watcher = Guest::stranger(a).join(&code).await;
    until_presence(&mut hers, [true, true], 1).await;
    set_block("PUT", &Guest::stranger(b).holding(&ana.token), &id).await;
    until_presence(&mut hers, [true, false], 1).await;

    drop(his);
    until_presence(&mut watcher, [true, false], 1).await;
    let mut his = luis.join(&code).await;
    until_presence(&mut his, [false, true], 1).await;
    until_presence(&mut watcher, [true, true], 1).await;
    assert_eq!(his.state["offerable"], json!([]));
    his.assert_refused(json!({"type": "rematch", "game": 1}), "blocked").await;
    his.ask(json!({"type": "react", "reaction": "good_game"}), "reaction").await;
    his.send(json!({"type": "hover", "column": 3})).await;
    watcher.until(|it| it["type"] == "hover").await;
    hers.send(json!({"type": "ping"})).await;
    assert_eq!(hers.receive().await.unwrap()["type"], "pong");

    set_block("DELETE", &ana, &id).await;
    until_presence(&mut hers, [true, true], 1).await;
    his.send(json!({"type": "rematch", "game": 1})).await;
    hers.until(|it| it["game"]["offers"][0]["kind"] == "rematch").await;
}

pub async fn an_open_seek_follows_a_block_and_an_unblock([a, b]: [SocketAddr; 2]) {
    let (ana, luis) = (Guest::named(a, "Ana").await, Guest::named(b, "Luis").await);
    let (mut hers, mut his, mut list) =
        (ana.open("/ws/lobby").await, luis.open("/ws/lobby").await, luis.open("/ws/lobby").await);
    hers.ask(json!({"type": "find"}), "seeking").await;
    list.send(json!({"type": "follow_seeks"})).await;
    let seek = list.until(|it| it["seeks"][0]["name"] == "Ana").await["seeks"][0]["id"].take();

    let id = id_of(&luis).await;
    set_block("PUT", &ana, &id).await;
    list.until(|it| it["seeks"] == json!([])).await;
    his.assert_refused(json!({"type": "take_seek", "id": seek}), "no_such_seek").await;
    his.ask(json!({"type": "find"}), "seeking").await;
    list.until(|it| it["seeks"][0]["you"] == true).await;
    hers.assert_quiet().await;

    set_block("DELETE", &ana, &id).await;
    assert_eq!(hers.expect("matched").await["code"], his.expect("matched").await["code"]);
}

pub async fn an_entrant_is_blocked_reported_and_moderated_under_that_name(
    [a, b]: [SocketAddr; 2],
    owner: &Owner,
) {
    let teacher = Guest::named(a, "Teacher").await;
    let (marta, ana) = (Guest::named(a, "Marta").await, Guest::named(b, "Ana").await);
    let (code, game) = tournament_game(&teacher, [(&marta, "Ana copies"), (&ana, "Okapi")]).await;
    let seat = usize::from(game["you"] == json!([1]));
    let (alias, id) = (text(&game["players"][seat]["id"]), id_of(&marta).await);
    let replay = format!("/api/games/{}", text(&game["game"]["id"]));
    let mut feed = ana.open(&format!("/ws/t/{code}")).await;
    let view = feed.expect("tournament").await;
    assert_eq!(each(&view["standings"], "id"), [alias, &id_of(&ana).await]);
    for id in [alias, &id] {
        challenge(&ana, id).await.assert_refused(404, "no_such_player");
    }

    set_block("PUT", &ana, alias).await;
    let blocks = ana.get("/api/me/blocks").await.ok();
    assert_eq!(blocks["players"], json!([{"id": alias, "name": "Ana copies"}]));
    acquaint(&marta, &ana).await;
    challenge(&marta, &id_of(&ana).await).await.assert_refused(403, "blocked");
    let rival = eventually(async || ana.get("/api/me/rivals").await.ok()["rivals"].get(0).cloned());
    assert_eq!(rival.await["blocked"], false, "that would tell her who the entrant was");

    assert_eq!(ana.post("/api/reports", json!({ "player": alias })).await.status, 204);
    let reported = &owner.status()["reported"][0];
    assert_eq!(reported["name"], "Ana copies");
    assert_eq!(
        reported["alias"],
        json!({"own_name": "Marta", "tournament": code, "is_title": false})
    );
    assert!(owner.run(&["find", "COPIES"]).starts_with(alias));

    let name_in = |view: &Value| view["standings"][0]["name"].clone();
    owner.run(&["hide", "Ana copies"]);
    let hidden = name_in(&feed.until(|it| name_in(it) != "Ana copies").await);
    assert_eq!(ana.get(&replay).await.ok()["players"][seat]["name"], hidden);
    for path in [format!("/api/tournaments/{code}/games"), "/api/me/export".into()] {
        let seen = ana.get(&path).await;
        assert!(
            !seen.text().contains("Ana copies") && !seen.text().contains("Marta"),
            "{}",
            seen.text()
        );
    }
    owner.run(&["show", &id]);
    feed.until(|it| name_in(it) == "Ana copies").await;

    owner.run(&["rename", alias, "Okapi"]);
    feed.until(|it| name_in(it) == "Okapi 2").await;
    eventually(async || {
        (ana.get(&replay).await.ok()["players"][seat]["name"] == "Okapi 2").then_some(())
    })
    .await;
    assert_eq!(marta.get("/api/me").await.ok()["name"], "Marta");
    owner.run(&["rename", "4.º B", "The cup"]);
    feed.until(|it| it["name"] == "The cup").await;
    let log = &owner.status()["log"];
    let renamings: Value =
        log.as_array().unwrap().iter().filter(|line| line["act"] == "rename").cloned().collect();
    assert_eq!(each(&renamings, "name"), ["4.º B", "Ana copies"]);
    assert_eq!(each(&renamings, "new_name"), ["The cup", "Okapi"]);
}

pub async fn a_banned_host_is_unlisted_and_told_why([a, b]: [SocketAddr; 2], owner: &Owner) {
    let (host, visitor) = (Guest::named(a, "Host").await, Guest::stranger(b));
    let settings =
        json!({"name": "Open", "format": "swiss", "clock": {"initial_s": 60}, "listed": true});
    let code = host.post("/api/tournaments", settings).await.ok()["code"].take();
    let listed =
        async || each(&visitor.get("/api/tournaments").await.ok()["tournaments"], "name").len();
    assert_eq!(listed().await, 1);
    owner.run(&["ban", "Host"]);
    assert_eq!(listed().await, 0);
    for action in ["start", "join"] {
        let path = format!("/api/tournaments/{}/{action}", text(&code));
        visitor.holding(&host.token).post(&path, json!({})).await.assert_refused(403, "banned");
    }
    owner.run(&["unban", "Host"]);
    assert_eq!(listed().await, 1);
}
