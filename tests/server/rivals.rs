//! Challenges, the inbox, rivals, blocks and ratings.

use futures::future::join_all;

use crate::{prelude::*, rated::RatedGames};

async fn id_of(guest: &Guest) -> String {
    text(&guest.get("/api/me").await.ok()["id"]).to_owned()
}

async fn people<const N: usize>(server: &Server, names: [&str; N]) -> [Guest; N] {
    join_all(names.map(|name| Guest::named(server.address, name))).await.try_into().ok().unwrap()
}

/// The first has played each of the others.
async fn acquaintances<const N: usize>(server: &Server, names: [&str; N]) -> [Guest; N] {
    let guests = people(server, names).await;
    join_all(guests[1..].iter().map(|other| acquaint(&guests[0], other))).await;
    guests
}

async fn challenge(host: &Guest, rival: &Guest) -> Reply {
    host.post("/api/rooms", json!({"mode": "online", "rival": id_of(rival).await})).await
}

fn kinds(inbox: &Value) -> Vec<&str> {
    inbox["items"].as_array().unwrap().iter().map(|item| text(&item["kind"])).collect()
}

async fn until_inbox(channel: &mut Socket, wanted: &[&str]) -> Value {
    channel.until(|message| message["type"] == "inbox" && kinds(message) == wanted).await
}

async fn until_get(guest: &Guest, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
    eventually(async || Some(guest.get(path).await.json()).filter(&holds)).await
}

#[tokio::test]
async fn the_inbox_follows_a_challenge_to_its_rematch() {
    let server = Server::start();
    let [ana, luis, eva] = acquaintances(&server, ["Ana", "Luis", "Eva"]).await;
    let mut channel = luis.open("/ws/me").await;
    until_inbox(&mut channel, &[]).await;
    let code = text(&challenge(&ana, &luis).await.ok()["code"]).to_owned();
    let item = until_inbox(&mut channel, &["challenge"]).await["items"][0].take();
    assert_eq!((text(&item["code"]), text(&item["name"])), (&*code, "Ana"));
    assert_eq!(luis.get("/api/me/rooms").await.ok()["rooms"], json!([]));
    eva.join(&code).await.assert_refused(json!({"type": "sit"}), "seat_reserved").await;

    let (host, guest) = (ana.join(&code).await, luis.join(&code).await);
    assert_eq!(host.state["rival"], id_of(&luis).await);
    let mut table = Table { code, guests: [ana, luis], ana: host, luis: guest };
    table.say(2, json!({"type": "sit"})).await;
    until_inbox(&mut channel, &[]).await;
    table.play("1").await;
    until_inbox(&mut channel, &["your_turn"]).await;
    table.play("212121").await;
    table.say(1, json!({"type": "rematch", "game": 1})).await;
    until_inbox(&mut channel, &["rematch"]).await;
    assert_eq!(kinds(&table.guests[1].get("/api/me/inbox").await.ok()), ["rematch"]);
    assert_eq!(table.guests[1].get("/api/me/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn a_challenge_is_declined_or_withdrawn_and_cannot_be_used_to_pester() {
    let server = Server::start();
    let [ana, luis, eva] = acquaintances(&server, ["Ana", "Luis", "Eva"]).await;
    for (closer, why) in [
        (&ana, "room_closed"),
        (&luis, "challenge_declined"),
        (&luis, "challenge_declined"),
        (&luis, "challenge_declined"),
    ] {
        let mut both = join_all([challenge(&ana, &luis), challenge(&ana, &luis)]).await;
        both.sort_by_key(|reply| reply.status);
        both[1].assert_refused(429, "too_many_challenges");
        let code = text(&both[0].ok()["code"]).to_owned();
        let (mut room, path) = (ana.join(&code).await, format!("/api/rooms/{code}"));
        eva.call("DELETE", &path, "").await.assert_refused(403, "not_seated");
        assert_eq!(closer.call("DELETE", &path, "").await.status, 204);
        room.assert_turned_away(why, 4410).await;
        assert_eq!(luis.get("/api/me/inbox").await.ok()["items"], json!([]));
    }
    challenge(&ana, &luis).await.assert_refused(429, "too_many_challenges");
    challenge(&luis, &ana).await.ok();

    for rival in people(&server, ["Rival"; 10]).await {
        acquaint(&eva, &rival).await;
        challenge(&eva, &rival).await.ok();
    }
    challenge(&eva, &ana).await.assert_refused(429, "too_many_challenges");
}

#[tokio::test]
async fn a_challenge_needs_someone_else_who_exists() {
    let server = Server::start();
    let [ana, luis] = acquaintances(&server, ["Ana", "Luis"]).await;
    challenge(&ana, &ana).await.assert_refused(400, "not_yourself");
    for rival in ["0000000000000001", "Luis", ""] {
        let body = json!({"mode": "online", "rival": rival});
        ana.post("/api/rooms", body).await.assert_refused(404, "no_such_player");
    }
    let mut room = ana.join(text(&challenge(&ana, &luis).await.ok()["code"])).await;
    luis.call("DELETE", "/api/me", "").await;
    assert_eq!(room.closed().await, 4410);
    assert_eq!(ana.get("/api/me/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn a_block_ends_a_challenge_and_keeps_two_apart_until_it_is_lifted() {
    let server = Server::start();
    let [ana, luis, eva] = acquaintances(&server, ["Ana", "Luis", "Eva"]).await;
    let mut room = ana.join(text(&challenge(&ana, &luis).await.ok()["code"])).await;
    let block = format!("/api/me/blocks/{}", id_of(&ana).await);
    assert_eq!(luis.call("PUT", &block, "").await.status, 204);
    room.assert_turned_away("challenge_declined", 4410).await;
    challenge(&ana, &luis).await.assert_refused(403, "blocked");
    assert_eq!(luis.get("/api/me/export").await.ok()["blocks"][0]["name"], "Ana");

    let mut lobbies = Vec::new();
    for guest in [&ana, &luis, &eva] {
        let mut lobby = guest.open("/ws/lobby").await;
        lobby.ask(json!({"type": "find"}), "seeking").await;
        lobbies.push(lobby);
    }
    assert_eq!(lobbies[0].expect("matched").await, lobbies[2].expect("matched").await);
    let seen = lobbies[0].ask(json!({"type": "follow_seeks"}), "seeks").await;
    assert_eq!(seen["seeks"], json!([]));

    assert_eq!(luis.call("DELETE", &block, "").await.status, 204);
    challenge(&ana, &luis).await.ok();
}

#[tokio::test]
async fn rivals_have_a_score_show_as_online_and_go_when_they_delete_their_data() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let [ana, luis] = &table.guests;
    let rival =
        until_get(ana, "/api/me/rivals", |page| page["rivals"][0].is_object()).await["rivals"][0]
            .take();
    assert_eq!(
        json!([rival["name"], rival["wins"], rival["losses"], rival["online"]]),
        json!(["Luis", 1, 0, false])
    );

    let mut channel = luis.open("/ws/me").await;
    channel.next().await;
    let path = format!("/api/me/rivals/{}", text(&rival["id"]));
    assert_eq!(ana.get(&path).await.ok()["online"], true);
    Guest::named(server.address, "Eva")
        .await
        .get(&path)
        .await
        .assert_refused(404, "no_such_player");
    assert_eq!(luis.get("/api/me/export").await.ok()["rivals"][0]["losses"], 1);

    luis.call("DELETE", "/api/me", "").await;
    assert_eq!(ana.get("/api/me/rivals").await.ok()["rivals"], json!([]));
}

#[tokio::test]
async fn a_rated_game_changes_both_ratings_and_a_casual_one_neither() {
    let server = Server::start();
    let mut casual = Table::set(server.address).await;
    casual.play("1212121").await;
    let path = format!("/api/games/{}/ratings", casual.game_id());
    casual.guests[0].get(&path).await.assert_refused(404, "not_found");
    assert_eq!(casual.guests[0].get("/api/me").await.ok()["rating"], Value::Null);

    let mut table =
        Table::with(server.address, json!({"mode": "online", "rated": true, "days_per_move": 1}))
            .await;
    table.play("1").await;
    table.say(2, json!({"type": "resign", "game": 1})).await;
    let (ana, path) = (&table.guests[0], format!("/api/games/{}/ratings", table.game_id()));
    let changes = until_get(ana, &path, |body| body["changes"].is_array()).await["changes"].take();
    assert_eq!(
        json!([changes[0]["before"], changes[0]["after"], changes[1]["after"]]),
        json!([1500, 1662, 1338])
    );
    let rating = json!({"value": 1662, "deviation": 290, "games": 1, "provisional": true});
    assert_eq!(ana.get("/api/me").await.ok()["rating"], rating);
    assert_eq!(ana.get("/api/me/export").await.ok()["ratings"], json!([changes[0]]));
}

#[tokio::test]
async fn each_game_is_rated_once_though_they_end_together_and_the_server_is_killed() {
    let mut server = Server::start();
    let mut games = RatedGames::new(&Guest::named(server.address, "Ana").await);
    for pause_ms in [0, 3, 10, 20, 30, 45] {
        games.finish_together(4, [server.address; 2]).await;
        // The moment under test: before the games are rated, while they are, or after.
        tokio::time::sleep(std::time::Duration::from_millis(pause_ms)).await;
        server.restart();
    }
    games.assert_rated_once(server.address).await;
}

#[tokio::test]
async fn an_open_seek_is_listed_and_taken_once() {
    let server = Server::start();
    let [ana, luis, eva] = people(&server, ["Ana", "Luis", "Eva"]).await;
    let [mut owner, mut taker, mut late] =
        [ana.open("/ws/lobby").await, luis.open("/ws/lobby").await, eva.open("/ws/lobby").await];
    taker.ask(json!({"type": "follow_seeks"}), "seeks").await;
    owner.ask(json!({"type": "find", "clock": {"initial_s": 300}, "rated": true}), "seeking").await;
    let seek = taker.until(|list| list["seeks"][0].is_object()).await["seeks"][0].take();
    assert_eq!(json!([seek["name"], seek["rated"], seek["you"]]), json!(["Ana", true, false]));

    let take = json!({"type": "take_seek", "id": seek["id"]});
    owner.assert_refused(take.clone(), "not_yourself").await;
    taker.send(take.clone()).await;
    let matched = taker.until(|message| message["type"] == "matched").await;
    assert_eq!(owner.expect("matched").await, matched);
    late.assert_refused(take, "no_such_seek").await;
    let state = luis.join(text(&matched["code"])).await.state;
    assert_eq!(
        json!([state["rated"], state["start"], state["clock"]["initial_s"]]),
        json!([true, "fair", 300])
    );
}

#[tokio::test]
async fn a_seek_outlasts_a_game_against_the_machine_but_not_the_start_of_a_clock() {
    let server = Server::start();
    let [ana, luis] = people(&server, ["Ana", "Luis"]).await;
    let code = ana.room(json!({"mode": "online", "clock": {"initial_s": 60}})).await;
    let mut lobby = ana.open("/ws/lobby").await;
    assert_eq!(lobby.ask(json!({"type": "find"}), "seeking").await["any_clock"], true);
    let mut machine = ana.join(&ana.room(json!({"mode": "ai", "level": "easy"})).await).await;
    machine.play(4).await;
    lobby.assert_quiet().await;
    luis.join(&code).await.ask(json!({"type": "sit"}), "state").await;
    lobby.expect("seek_ended").await;
}

#[tokio::test]
async fn games_that_release_1_stored_count_towards_rivals() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises/release-1/cuatro.db");
    let server = Server::prepared(&[], &[], |data| {
        std::fs::copy(stored, data.join("cuatro.db")).unwrap();
    });
    let luis = Guest::stranger(server.address).holding("ecd4c07ec33b85a639da7b1818d631a3c3112032");
    let rival = luis.get("/api/me/rivals").await.ok()["rivals"][0].take();
    let ended_ms = luis.get("/api/me/games").await.ok()["games"][0]["ended_ms"].take();
    assert_eq!(
        json!([rival["wins"], rival["losses"], rival["played_ms"]]),
        json!([0, 1, ended_ms])
    );
}

#[tokio::test]
async fn two_seekers_who_take_each_other_get_one_room() {
    let server = Server::start();
    let [ana, luis] = people(&server, ["Ana", "Luis"]).await;
    let mut sockets = [ana.open("/ws/lobby").await, luis.open("/ws/lobby").await];
    for (socket, seconds) in sockets.iter_mut().zip([180, 300]) {
        socket.ask(json!({"type": "find", "clock": {"initial_s": seconds}}), "seeking").await;
    }
    let list = ana.open("/ws/lobby").await.ask(json!({"type": "follow_seeks"}), "seeks").await;
    let matched = sockets.iter_mut().zip([1, 0]).map(async |(socket, other)| {
        socket.send(json!({"type": "take_seek", "id": list["seeks"][other]["id"]})).await;
        socket.until(|message| message["type"] == "matched").await
    });
    let matched = join_all(matched).await;
    assert_eq!(matched[0], matched[1]);
    assert_eq!(ana.get("/api/me/rooms").await.ok()["rooms"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn two_who_challenge_each_other_alike_get_one_room_which_a_deletion_closes() {
    let server = Server::with(&["--idle-room-ms", "1"]);
    let [ana, luis] = acquaintances(&server, ["Ana", "Luis"]).await;
    let (hers, his) = tokio::join!(challenge(&ana, &luis), challenge(&luis, &ana));
    assert_eq!(hers.ok(), his.ok());
    let challenged = kinds(&ana.get("/api/me/inbox").await.ok()) == ["challenge"];
    let (host, rival) = if challenged { (luis, ana) } else { (ana, luis) };
    assert_eq!(rival.call("DELETE", "/api/me", "").await.status, 204);
    assert_eq!(host.get("/api/me/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn a_block_ends_a_request_for_a_rematch_and_hides_an_earlier_seek() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    table.say(1, json!({"type": "rematch", "game": 1})).await;
    let [ana, luis] = table.guests.clone();
    let mut seeker = ana.open("/ws/lobby").await;
    seeker.ask(json!({"type": "find"}), "seeking").await;
    ana.call("PUT", &format!("/api/me/blocks/{}", id_of(&luis).await), "").await;
    table.luis.until(|message| message["game"]["offers"] == json!([])).await;
    let list = luis.open("/ws/lobby").await.ask(json!({"type": "follow_seeks"}), "seeks").await;
    assert_eq!(list["seeks"], json!([]));
}

#[tokio::test]
async fn nothing_that_follows_from_ones_rated_game_is_analysed() {
    let server = Server::start();
    let rated = json!({"mode": "online", "rated": true, "days_per_move": 1});
    let table = Table::with(server.address, rated).await;
    let next = format!("/api/analysis?moves={}4", table.ana.moves());
    table.guests[0].get(&next).await.assert_refused(403, "position_in_play");
}
