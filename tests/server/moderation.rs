//! What the owner does, and what players then see.

use crate::{
    operations::assert_fails_in_one_line,
    owner::{Owner, each, id_of, live_games},
    prelude::*,
};

const LISTED: fn() -> Value = || json!({"mode": "online", "listed": true});

/// Puts a player on Easy's leaderboard without the playing.
async fn leader(server: &Server, name: &str, score: u32) -> Guest {
    let guest = Guest::named(server.address, name).await;
    let id = i64::from_str_radix(&id_of(&guest).await, 16).unwrap();
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    db.execute("INSERT INTO stats VALUES (?1, 'easy', 1, 1, 0, 1, 1, ?2, ?2, 0, 1)", (id, score))
        .unwrap();
    guest
}

async fn leaders(guest: &Guest) -> Vec<String> {
    let board = guest.get("/api/leaderboards/easy").await.ok();
    each(&board["entries"], "name").into_iter().map(String::from).collect()
}

async fn report(by: &Guest, player: &str) -> Reply {
    by.post("/api/reports", json!({ "player": player })).await
}

#[tokio::test]
async fn a_rude_name_is_off_the_lists_until_the_owner_lets_it_on() {
    let server = Server::start();
    let (owner, rude) = (Owner::of(&server), leader(&server, "Gilipollas", 1800).await);
    leader(&server, "Fuck you", 1700).await;
    leader(&server, "Ana", 900).await;
    leader(&server, "Luis", 800).await;
    let first = rude.get("/api/leaderboards/easy?limit=1").await.ok();
    assert_eq!(
        (text(&first["entries"][0]["name"]), &first["entries"][0]["place"]),
        ("Ana", &json!(1))
    );
    let rest =
        rude.get(&format!("/api/leaderboards/easy?after={}", text(&first["next"]))).await.ok();
    assert_eq!(each(&rest["entries"], "name"), ["Luis"]);

    owner.run(&["show", "Gilipollas"]);
    assert_eq!(leaders(&rude).await, ["Gilipollas", "Ana", "Luis"]);
    rude.call("PATCH", "/api/me", r#"{"name": "Hijo de puta"}"#).await.ok();
    assert_eq!(leaders(&rude).await, ["Ana", "Luis"]);

    let mut table = Table::with(server.address, LISTED()).await;
    table.play("44").await;
    assert_eq!(live_games(&rude).await, 1);
    table.guests[0].call("PATCH", "/api/me", r#"{"name": "Gilipollas"}"#).await.ok();
    eventually(async || (live_games(&rude).await == 0).then_some(())).await;
}

#[tokio::test]
async fn a_hidden_player_plays_on_unlisted_under_any_name_and_after_a_restart() {
    let mut server = Server::start();
    let (owner, eva) = (Owner::of(&server), leader(&server, "Eva", 900).await);
    let mut table = Table::with(server.address, LISTED()).await;
    table.play("44").await;
    let mut lobby = eva.open("/ws/lobby").await;
    assert_eq!(lobby.ask(json!({"type": "follow"}), "live").await["rooms"][0]["moves"], "44");

    owner.run(&["hide", "Luis"]);
    owner.run(&["hide", &id_of(&eva).await]);
    assert_eq!(live_games(&eva).await, 0);
    lobby.until(|message| message["rooms"] == json!([])).await;
    assert_ne!(table.ana.expect("state").await["players"][1]["name"], "Luis");
    assert_eq!(table.luis.expect("state").await["players"][1]["name"], "Luis");
    table.play("33").await;
    eva.call("PATCH", "/api/me", r#"{"name": "Evita"}"#).await.ok();
    server.restart();
    assert!(leaders(&eva).await.is_empty());
    assert_eq!(eva.get("/api/me/export").await.ok()["moderation"]["hidden"], true);
    owner.run(&["show", "Evita"]);
    assert_eq!(leaders(&eva).await, ["Evita"]);
    assert_eq!(each(&owner.status()["restricted"], "name"), ["Luis"]);
}

#[tokio::test]
async fn a_report_counts_once_a_person_and_lasts_as_long_as_the_name() {
    let server = Server::start();
    let owner = Owner::of(&server);
    let mut table = Table::set(server.address).await;
    let ([ana, luis], eva) = (table.guests.clone(), Guest::named(server.address, "Eva").await);
    let id = id_of(&luis).await;
    for reporter in [&ana, &ana, &eva] {
        assert_eq!(report(reporter, &id).await.status, 204);
    }
    report(&Guest::stranger(server.address), &id).await.assert_refused(401, "no_identity");
    report(&luis, &id).await.assert_refused(400, "bad_request");
    for nobody in ["", "1", "\u{0}", "ffffffffffffffffff"] {
        report(&ana, nobody).await.assert_refused(404, "no_such_player");
    }
    assert_eq!(owner.status()["reported"][0]["reports"], 2);
    assert_eq!(
        each(&eva.get("/api/me/export").await.ok()["moderation"]["reports_made"], "player"),
        [&id]
    );
    eva.call("DELETE", "/api/me", "").await;
    assert!(owner.run(&["status"]).contains("Luis  [reports: 1]"));

    owner.run(&["rename", "Luis", "Lucas"]);
    assert_eq!(table.ana.expect("state").await["players"][1]["name"], "Lucas");
    assert_eq!(owner.status()["reported"], json!([]));
    report(&ana, &id).await;
    owner.run(&["dismiss", &id]);
    let status = owner.status();
    assert_eq!(
        (each(&status["log"], "act"), &status["reported"]),
        (vec!["dismiss", "rename"], &json!([]))
    );
    assert_eq!(server.log().matches("the owner acted").count(), 2);
}

#[tokio::test]
async fn a_ban_ends_their_game_and_leaves_them_only_their_data() {
    let server = Server::start();
    let owner = Owner::of(&server);
    let mut table = Table::set(server.address).await;
    table.play("4455").await;
    let luis = table.guests[1].clone();
    let (id, saved) = (id_of(&luis).await, luis.room(json!({"mode": "local"})).await);
    let (mut alone, mut channel, mut lobby) =
        (luis.join(&saved).await, luis.open("/ws/me").await, luis.open("/ws/lobby").await);
    alone.play(4).await;
    channel.until(|message| message["type"] == "me").await;

    let mut onlooker = luis.join(&table.guests[0].room(LISTED()).await).await;

    owner.run(&["ban", "Luis"]);
    onlooker.assert_refused(json!({"type": "sit"}), "banned").await;
    table.ana.until(|message| message["game"]["result"]["winner"] == 1).await;
    table.luis.closed().await;
    alone.closed().await;
    channel.until(|message| message["banned"] == true).await;
    lobby.assert_refused(json!({"type": "seek", "clock": {"initial_s": 60}}), "banned").await;
    assert_eq!(luis.join(&table.code).await.state["you"], json!([]));
    for (path, body) in
        [("/api/players", json!({})), ("/api/rooms", LISTED()), ("/api/me/pairing", json!({}))]
    {
        luis.post(path, body).await.assert_refused(403, "banned");
    }
    assert_eq!(luis.get("/api/me/export").await.ok()["moderation"]["banned"], true);

    owner.run(&["unban", &id]);
    luis.join(&saved).await.play(4).await;
    owner.run(&["ban", &id]);
    assert_eq!(luis.call("DELETE", "/api/me", "").await.status, 204);
    assert_eq!(owner.status()["restricted"], json!([]));
}

#[tokio::test]
async fn the_owner_sees_who_is_on_closes_a_room_and_deletes_a_player() {
    let server = Server::start();
    let owner = Owner::of(&server);
    let mut table = Table::set(server.address).await;
    table.play("445").await;
    let away = Guest::named(server.address, "Ángel_1").await;
    let status = owner.status();
    assert_eq!(
        (each(&status["online"], "name"), &status["problem"]),
        (vec!["Ana", "Luis"], &Value::Null)
    );
    assert_eq!(
        (&status["games"][0]["discs"], &status["nodes"][0]["sockets"]),
        (&json!(3), &json!(2))
    );

    owner.run(&["close-room", text(&status["games"][0]["code"])]);
    assert_eq!((table.ana.closed().await, table.luis.closed().await), (4410, 4410));
    assert_eq!(table.guests[0].get("/api/me/games").await.ok()["games"], json!([]));
    assert_fails_in_one_line(owner.try_to(&["close-room", &table.code]), "No room");
    let exhibition = away.room(json!({"mode": "exhibition"})).await;
    assert_fails_in_one_line(owner.try_to(&["close-room", &exhibition]), "kind of room");

    for (typed, count) in [("ángel", 1), (" A\u{301}NGEL_ ", 1), ("_", 1), ("%", 0), ("'", 0)] {
        assert_eq!(owner.run(&["find", typed]).lines().count(), count, "{typed}");
    }
    Guest::named(server.address, "Ana").await;
    assert_fails_in_one_line(owner.try_to(&["delete", "Ana"]), "2 players");
    assert_fails_in_one_line(owner.try_to(&["delete", "Ángel"]), "no player");
    assert_fails_in_one_line(owner.try_to(&["rename", "Luis", &"x".repeat(21)]), "20");
    owner.run(&["delete", "Ángel_1"]);
    away.get("/api/me").await.assert_refused(401, "no_identity");
    let log = &owner.status()["log"];
    assert_eq!(
        (each(log, "act"), each(log, "name")),
        (vec!["delete", "close_room"], vec!["Ángel_1", "Ana – Luis"])
    );
    table.guests[1].call("DELETE", "/api/me", "").await;
    assert!(!owner.run(&["status"]).contains("Luis"));
}

#[tokio::test]
async fn a_notice_reaches_those_who_are_on_and_those_who_come_until_it_ends() {
    let mut server = Server::start();
    let (owner, ana) = (Owner::of(&server), Guest::named(server.address, "Ana").await);
    let notice = async |socket: &mut Socket| {
        socket.until(|message| message["type"] == "notice").await["text"].clone()
    };
    let mut channel = ana.open("/ws/me").await;
    assert_eq!(notice(&mut channel).await, "");
    owner.run(&["notice", " Restart\nat <b>18:00</b> ", "--minutes", "1"]);
    assert_eq!(notice(&mut channel).await, "Restart at <b>18:00</b>");
    let for_visitors = Guest::stranger(server.address).get("/api/notice").await.ok();
    assert!(for_visitors["text"] == "Restart at <b>18:00</b>" && for_visitors["until_ms"].is_u64());
    for bad in [
        &["notice", &"x".repeat(201)][..],
        &["notice", "\u{1b}[2J"],
        &["notice", "x", "--minutes", "0"],
    ] {
        assert_fails_in_one_line(owner.try_to(bad), "A notice");
    }

    server.restart();
    let mut channel = ana.open("/ws/me").await;
    assert_eq!(notice(&mut channel).await, "Restart at <b>18:00</b>");
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    db.execute("UPDATE notice SET until_ms = until_ms - 60000", ()).unwrap();
    assert_eq!(notice(&mut channel).await, "");
}

#[tokio::test]
async fn a_banned_entrant_leaves_and_the_owner_closes_a_tournament() {
    let server = Server::start();
    let (owner, ana) = (Owner::of(&server), Guest::named(server.address, "Ana").await);
    let settings = json!({"name": "Cup", "format": "swiss", "clock": {"initial_s": 60}});
    let code = text(&ana.post("/api/tournaments", settings).await.ok()["code"]).to_owned();
    let (path, luis) =
        (format!("/api/tournaments/{code}"), Guest::named(server.address, "Luis").await);
    luis.post(&format!("{path}/join"), json!({})).await.ok();
    let entered = ana.get(&path).await.ok()["standings"].clone();
    owner.run(&["ban", "Luis"]);
    assert_ne!(ana.get(&path).await.ok()["standings"], entered);

    assert_eq!(each(&owner.status()["tournaments"], "name"), ["Cup"]);
    owner.run(&["close-tournament", &code]);
    assert_eq!(ana.get(&path).await.ok()["status"], "finished");
    assert_eq!(owner.status()["tournaments"], json!([]));
}

#[tokio::test]
async fn hard_moves_of_rated_games_are_counted_and_an_implausible_record_is_shown() {
    let server = Server::start();
    let (owner, mut table) = (Owner::of(&server), Table::set(server.address).await);
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    // A rated game starts from a drawn opening, so this one is announced again as if it had been rated.
    table.play("566566333532332227575777526267111144").await;
    let announce = "INSERT INTO events (id, kind, payload, due_ms)
                    SELECT 1, 'game_finished',
                        json_object('room', 1, 'game', json_set(record, '$.rated', json('true'))), 0
                    FROM games";
    db.execute(announce, ()).unwrap();
    let tally = async |guest: &Guest| {
        let held = guest.get("/api/me/export").await.ok()["moderation"].clone();
        json!([held["hard_positions"], held["hard_moves_found"]])
    };
    eventually(async || (tally(&table.guests[0]).await == json!([3, 2])).then_some(())).await;
    assert_eq!(tally(&table.guests[1]).await, json!([4, 3]));
    assert_eq!(owner.status()["suspects"], json!([]));

    db.execute("UPDATE accuracy SET hard = 30, solved = solved + 24", ()).unwrap();
    let suspects = &owner.status()["suspects"];
    assert_eq!(
        (suspects.as_array().unwrap().len(), text(&suspects[0]["player"]["name"])),
        (1, "Luis")
    );
    table.guests[1].room(LISTED()).await;
}
