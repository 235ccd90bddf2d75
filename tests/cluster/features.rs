//! Whichever node a request comes to, it meets the same server.

use std::collections::HashMap;

use cuatro_bench::cluster::Bouncer;
use futures::future::join_all;

use crate::prelude::*;

fn online() -> Value {
    json!({"mode": "online"})
}

fn seek() -> Value {
    json!({"type": "seek", "clock": {"initial_s": 60, "increment_s": 2}})
}

#[tokio::test]
async fn a_socket_through_another_node_is_like_any_other() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(online()).await;
    let mut eva = Guest::stranger(pair.b.address).join(&table.code).await;
    table.ana.until(|message| message["spectators"] == 1 && message["online"][1] == true).await;

    table.luis.assert_refused(table.luis.disc(4), "not_your_turn").await;
    table.luis.assert_refused(json!({"type": "move"}), "bad_message").await;
    table.luis.assert_refused(json!({"type": "dance"}), "bad_message").await;
    eva.assert_refused(eva.disc(4), "not_seated").await;
    assert_eq!(table.play("71212121").await["result"]["winner"], 2);
    eva.until(|message| message["result"]["winner"] == 2).await;
    assert_eq!(eva.moves(), "71212121");

    drop(eva);
    table.ana.until(|message| message["spectators"] == 0).await;
    table.luis.send(json!({"type": "ping", "padding": "x".repeat(70_000)})).await;
    assert_eq!(table.luis.closed().await, 1009);
    table.ana.until(|message| message["online"] == json!([true, false])).await;
}

#[tokio::test]
async fn the_owner_knows_a_visitor_by_the_host_and_origin_that_they_came_with() {
    let pair = Pair::start(&[LONG_LEASE, &["--trusted-proxy", "127.0.0.1"]].concat());
    let table = pair.table(online()).await;
    let luis = (table.guests[1].browser())
        .with("X-Forwarded-Host", "cuatro.test")
        .with("X-Forwarded-Proto", "https");
    let state = luis.with("Origin", "https://cuatro.test").join(&table.code).await.state;
    assert_eq!(text(&state["url"]), format!("https://cuatro.test/r/{}", table.code));
    assert_eq!(state["you"], json!([2]));
    let foreign = luis.with("Origin", "https://other.test").join(&table.code).await.state;
    assert_eq!(foreign["you"], json!([]));
    let watcher = Guest::stranger(pair.b.address).join(text(&state["watch_code"])).await;
    assert_eq!(watcher.state["watch_only"], true);
}

#[tokio::test]
async fn limits_count_the_client_at_the_node_that_it_came_to() {
    let database = database();
    let url = database.url();
    // The class answers no pings, and must not be sent away for it.
    let own = ["--database", &url, "--trusted-proxy", "127.0.0.1", "--heartbeat-ms", "3600000"];
    let flags = [LONG_LEASE, &own].concat();
    let pair = Pair { a: Server::with(&flags), b: Server::with(&flags), database };
    let table = pair.table(online()).await;
    let from = |address| Guest::stranger(pair.b.address).with("X-Forwarded-For", address);
    let school = from("192.0.2.1");
    let _class = join_all((0..512).map(|_| school.join(&table.code))).await;
    let path = format!("/ws/{}", table.code);
    from("192.0.2.1").open(&path).await.assert_turned_away("rate_limited", 4429).await;
    from("192.0.2.2").join(&table.code).await;
}

#[tokio::test]
async fn what_a_player_does_at_one_node_reaches_their_room_at_another() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(online()).await;
    table.play("44").await;
    let ana = through(&pair.b, &table.guests[0]);
    ana.call("PATCH", "/api/me", r#"{"name": "Anabel"}"#).await.ok();
    assert_eq!(table.both("state").await["players"][0]["name"], "Anabel");

    let code = ana.post("/api/me/pairing", json!({})).await.ok()["code"].clone();
    let phone = Guest::stranger(pair.a.address);
    let identity = phone.post("/api/pairing", json!({"code": code})).await.ok();
    let phone = phone.holding(text(&identity["token"]));
    assert_eq!(phone.join(&table.code).await.state["you"], json!([1]));

    let devices = ana.get("/api/me/devices").await.ok();
    let first = format!("/api/me/devices/{}", text(&devices["devices"][0]["id"]));
    assert_eq!(through(&pair.b, &phone).call("DELETE", &first, "").await.status, 204);
    assert_eq!(table.ana.closed().await, 1012);
    table.guests[0].get("/api/me").await.assert_refused(401, "no_identity");

    assert_eq!(through(&pair.b, &phone).call("DELETE", "/api/me", "").await.status, 204);
    table.luis.until(|message| message["players"][0]["name"] == "").await;
    assert_eq!(table.luis.state["game"]["result"]["winner"], 2);
}

#[tokio::test]
async fn a_saved_game_is_one_room_whose_code_any_node_can_replace() {
    let pair = Pair::start(LONG_LEASE);
    let ana = Guest::named(pair.a.address, "Ana").await;
    let (elsewhere, easy) = (through(&pair.b, &ana), json!({"mode": "ai", "level": "easy"}));
    let code = ana.room(easy.clone()).await;
    assert_eq!(elsewhere.room(easy).await, code);
    let mut socket = ana.join(&code).await;
    socket.play(4).await;
    socket.expect("moved").await;
    assert_eq!(elsewhere.get("/api/me/rooms").await.ok()["rooms"][0]["code"], code);

    let mut watcher = Guest::stranger(pair.b.address).join(&code).await;
    let path = format!("/api/rooms/{code}/code");
    let luis = Guest::named(pair.b.address, "Luis").await;
    luis.post(&path, json!({})).await.assert_refused(403, "not_host");
    let new = elsewhere.post(&path, json!({})).await.ok();
    watcher.assert_turned_away("no_such_room", 4404).await;
    assert_eq!(socket.expect("state").await["code"], new["code"]);

    socket.ask(json!({"type": "resign", "game": 1}), "state").await;
    assert_eq!(elsewhere.call("DELETE", "/api/me", "").await.status, 204);
    socket.assert_turned_away("room_closed", 4410).await;
}

#[tokio::test]
async fn a_link_preview_takes_no_room_and_an_idle_room_is_let_go() {
    let pair = Pair::start(&[LONG_LEASE, &["--idle-room-ms", "50"]].concat());
    let ana = Guest::named(pair.a.address, "Ana").await;
    let code = ana.room(online()).await;
    assert!(through(&pair.b, &ana).get(&format!("/r/{code}")).await.text().contains("Ana"));
    assert_eq!(pair.database.sql("SELECT max(epoch) FROM rooms").unwrap(), "0");

    drop(ana.join(&code).await);
    eventually(async || pair.owner(&code).is_empty().then_some(())).await;
    let _socket = through(&pair.b, &ana).join(&code).await;
    assert_eq!(pair.owner(&code), pair.b.address.to_string());
}

#[tokio::test]
async fn those_who_come_to_a_room_by_both_nodes_at_once_meet() {
    let pair = Pair::start(LONG_LEASE);
    join_all((0..20).map(async |_| {
        let ana = Guest::named(pair.a.address, "Ana").await;
        let (code, elsewhere) = (ana.room(json!({"mode": "local"})).await, through(&pair.b, &ana));
        let (mut here, mut there) = tokio::join!(ana.join(&code), elsewhere.join(&code));
        assert_eq!(here.play(4).await, there.expect("moved").await);
    }))
    .await;
}

#[tokio::test]
async fn quick_match_pairs_across_nodes_behind_pgbouncer() {
    let database = database();
    let bouncer = Bouncer::start(&database).unwrap();
    let nodes = [(); 3].map(|()| node(&bouncer.url(), LONG_LEASE));
    let seats = join_all((0..60).map(async |number| {
        let guest = Guest::named(nodes[number % 3].address, "Ana").await;
        let mut lobby = guest.open("/ws/lobby").await;
        lobby.ask(seek(), "seeking").await;
        let code = text(&lobby.expect("matched").await["code"]).to_owned();
        let seat = through(&nodes[number % 2], &guest).join(&code).await.state["you"][0].as_u64();
        (code, seat.unwrap())
    }));
    let mut games = HashMap::<_, u64>::new();
    for (code, seat) in seats.await {
        *games.entry(code).or_default() += 1 << (8 * seat);
    }
    assert_eq!(games.into_values().collect::<Vec<_>>(), [0x010100; 30]);
}

#[tokio::test]
async fn a_second_seek_at_another_node_ends_the_first() {
    let pair = Pair::start(LONG_LEASE);
    let ana = Guest::named(pair.a.address, "Ana").await;
    let mut first = ana.open("/ws/lobby").await;
    first.ask(seek(), "seeking").await;
    let mut second = through(&pair.b, &ana).open("/ws/lobby").await;
    second.ask(seek(), "seeking").await;
    first.expect("seek_ended").await;
    let mut luis = Guest::named(pair.a.address, "Luis").await.open("/ws/lobby").await;
    luis.ask(seek(), "seeking").await;
    assert_eq!(luis.expect("matched").await["code"], second.expect("matched").await["code"]);
}

#[tokio::test]
async fn the_live_list_and_tv_show_the_games_of_other_nodes() {
    let mut pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(json!({"mode": "online", "listed": true})).await;
    table.play("445").await;
    let eva = Guest::stranger(pair.b.address);
    let _watcher = eva.join(&table.code).await;
    let mut lobby = eva.open("/ws/lobby").await;
    lobby.send(json!({"type": "follow"})).await;
    lobby.until(|message| message["type"] == "tv" && message["code"] == table.code).await;
    eventually(async || {
        let rooms = eva.get("/api/rooms").await.ok()["rooms"].clone();
        (rooms[0]["moves"] == "445" && rooms[0]["spectators"] == 1).then_some(())
    })
    .await;

    pair.a.terminate();
    lobby.until(|message| message["exhibition"] == true).await;
    assert_eq!(eva.get("/api/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn a_finished_game_and_its_review_are_the_same_everywhere() {
    let pair = Pair::start(LONG_LEASE);
    let mut table = pair.table(online()).await;
    table.play("34343414").await;
    let [ana, luis] = &table.guests;
    let path = format!("/api/games/{}/review", table.game_id());
    let review = eventually(async || Some(luis.get(&path).await).filter(|it| it.status != 202));
    let (mut his, mut hers) = (review.await.ok(), ana.get(&path).await.ok());
    assert_eq!((his["you"].take(), hers["you"].take()), (json!([2]), json!([1])));
    assert_eq!(his, hers);
    assert_eq!(luis.get("/api/me/games").await.ok()["games"][0]["moves"], "34343414");
}

#[tokio::test]
async fn a_win_at_one_node_is_on_the_leaderboard_at_another() {
    let pair = Pair::start(LONG_LEASE);
    let (ana, luis) = (Guest::stranger(pair.a.address), Guest::named(pair.b.address, "Luis").await);
    // Easy is beaten in time by anyone who keeps dropping discs.
    luis.call("PATCH", "/api/me", r#"{"leaderboard": true}"#).await.ok();
    let mut socket = luis.join(&luis.room(json!({"mode": "ai", "level": "easy"})).await).await;
    while socket.state["game"]["result"]["winner"] != 1 {
        let game = socket.state["game"].clone();
        let open = |column: &u32| socket.moves().matches(&column.to_string()).count() < 6;
        let column = [4, 3, 5, 2, 6, 1, 7].into_iter().find(open);
        if !game["result"].is_null() {
            socket.send(json!({"type": "rematch", "game": game["number"]})).await;
        } else if game["turn"] == 1 {
            socket.send(socket.disc(column.unwrap())).await;
        }
        assert_ne!(socket.next().await["type"], "error");
    }
    assert_eq!(ana.get("/api/leaderboards/easy").await.ok()["entries"][0]["name"], "Luis");
}

#[tokio::test]
async fn text_that_postgresql_refuses_is_answered_as_on_sqlite() {
    let database = database();
    let (node, alone) = (node(&database.url(), LONG_LEASE), Server::start());
    let callers =
        [Guest::named(node.address, "Ana").await, Guest::named(alone.address, "Ana").await];
    let routes = cuatro_protocol::routes::ROUTES.iter().filter(|&&route| route != ("DELETE", "me"));
    for (method, route) in routes {
        for (in_url, in_json) in [("%00", "\0"), ("a%00b%5C", "a\0b\\"), ("%ED%A0%80", "\u{ffff}")]
        {
            let filled = route.split('/').map(|it| if it.starts_with('{') { in_url } else { it });
            let path = filled.collect::<Vec<_>>().join("/");
            let fields = ["name", "code", "key", "text", "player", "once", "theme", "after"];
            let query = fields.map(|field| format!("{field}={in_url}")).join("&");
            let body = Value::from_iter(fields.map(|field| (field, in_json))).to_string();
            for path in [format!("/api/{path}"), format!("/api/{path}?{query}")] {
                let replies =
                    join_all(callers.iter().map(|it| it.call(method, &path, &body))).await;
                assert_eq!(replies[0].status, replies[1].status, "{method} {path}");
                assert!(replies[0].status < 500, "{method} {path}");
            }
        }
    }
    let owner = crate::owner::Owner::of_cluster(&database.url()).browser(node.address).await;
    assert_eq!(owner.get("/api/admin/players?name=%00").await.ok()["players"], json!([]));
}
