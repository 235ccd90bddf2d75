//! Tournaments, from the host's form to the spreadsheet.

mod course;

use std::time::{Duration, SystemTime};

use cuatro_bench::{Class, Target};
use cuatro_protocol::{
    Clock,
    tournament::{NewTournament, TournamentFormat},
};

use crate::prelude::*;

/// The starter wins, after the other has twice failed to block.
const QUICK_WIN: &str = "1212121";

/// Long enough that no load on the machine makes a no-show.
fn patient_server() -> Server {
    Server::with(&["--no-rate-limits", "--first-move-s", "600"])
}

struct Event {
    host: Guest,
    code: String,
}

struct Pupil {
    guest: Guest,
    feed: Socket,
}

fn settings(more: Value) -> Value {
    let mut all =
        json!({"name": "4.º B", "format": "swiss", "clock": {"initial_s": 600}, "break_s": 0});
    all.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    all
}

impl Event {
    async fn new(server: &Server, more: Value) -> Self {
        let host = Guest::named(server.address, "Teacher").await;
        let link = host.post("/api/tournaments", settings(more)).await.ok();
        let code = text(&link["code"]).to_owned();
        assert!(text(&link["url"]).ends_with(&format!("/t/{code}")));
        Self { host, code }
    }

    fn path(&self, rest: &str) -> String {
        format!("/api/tournaments/{}{rest}", self.code)
    }

    async fn ask(&self, who: &Guest, action: &str) -> Reply {
        who.post(&self.path(&format!("/{action}")), json!({})).await
    }

    async fn view(&self) -> Value {
        self.host.get(&self.path("")).await.ok()
    }

    async fn follow(&self, guest: Guest) -> Pupil {
        let mut feed = guest.open(&format!("/ws/t/{}", self.code)).await;
        feed.expect("tournament").await;
        Pupil { guest, feed }
    }

    async fn enter(&self, name: &str) -> Pupil {
        let guest = Guest::named(self.host.address, "Own name").await;
        guest.post(&self.path("/join"), json!({ "name": name })).await.ok();
        self.follow(guest).await
    }

    /// Two entrants in their first game, by seat.
    async fn start_with(&self, names: [&str; 2]) -> ([Pupil; 2], Table) {
        let mut pupils = [self.enter(names[0]).await, self.enter(names[1]).await];
        self.ask(&self.host, "start").await.ok();
        let table = next_game(&mut pupils, "").await;
        (pupils, table)
    }

    async fn finished(&self) -> Value {
        eventually(async || Some(self.view().await).filter(|it| it["status"] == "finished")).await
    }
}

/// Takes the two to the room that follows `last`, and puts them in the order of their seats.
async fn next_game(pupils: &mut [Pupil; 2], last: &str) -> Table {
    let told = pupils[0]
        .feed
        .until(|it| it["you"]["room"].as_str().is_some_and(|room| room != last))
        .await;
    let code = text(&told["you"]["room"]).to_owned();
    if pupils[0].guest.join(&code).await.state["you"] != json!([1]) {
        pupils.swap(0, 1);
    }
    let guests = [pupils[0].guest.clone(), pupils[1].guest.clone()];
    Table { ana: guests[0].join(&code).await, luis: guests[1].join(&code).await, guests, code }
}

fn column(view: &Value, field: &str) -> Value {
    view["standings"].as_array().unwrap().iter().map(|line| line[field].clone()).collect()
}

#[tokio::test]
async fn a_swiss_goes_from_the_code_to_the_spreadsheet() {
    let server = patient_server();
    let event = Event::new(&server, json!({"games": 2})).await;
    let (mut pupils, mut table) = event.start_with(["Íñigo", "=1+1"]).await;
    let names = table.ana.state["players"].as_array().unwrap().iter().map(|it| text(&it["name"]));
    assert!(names.into_iter().all(|name| name == "Íñigo" || name == "=1+1"));
    let first = text(&table.ana.state["players"][0]["name"]).to_owned();
    table.play(&QUICK_WIN[..6]).await;
    let takeback = json!({"type": "offer", "kind": "takeback", "game": 1, "ply": 6});
    table.luis.ask(takeback, "error").await;
    table.play("1").await;

    let mut table = next_game(&mut pupils, &table.code).await;
    assert_eq!(table.ana.state["players"][1]["name"], first, "the other starts");
    table.play("12").await;
    assert_eq!(event.view().await["status"], "running");
    table.say(1, json!({"type": "offer", "kind": "draw", "game": 1, "ply": 2})).await;
    table.say(2, json!({"type": "accept", "kind": "draw", "game": 1, "ply": 2})).await;

    let last = pupils[0].feed.until(|it| it["status"] == "finished").await;
    assert_eq!(
        (column(&last, "points"), column(&last, "rank")),
        (json!([1.5, 0.5]), json!([1, 2]))
    );
    let as_winner = pupils[1].guest.get(&event.path("")).await.ok();
    assert_eq!(as_winner["standings"][0]["id"], pupils[1].guest.get("/api/me").await.ok()["id"]);
    assert_eq!(last["you"]["room"], Value::Null);

    let path = event.path("/results.csv");
    pupils[0].guest.get(&path).await.assert_refused(403, "not_host");
    let spanish = event.host.with("Accept-Language", "es-ES");
    let sheet = eventually(async || {
        Some(spanish.get(&path).await).filter(|sheet| sheet.header("games-to-review") == Some("0"))
    })
    .await;
    let rows: Vec<_> = sheet.text().lines().collect();
    assert_eq!(rows.len(), 3);
    assert!(
        rows[0].starts_with("\u{feff}\"Puesto\";") && rows[1].contains(";\"1,5\";"),
        "{rows:?}"
    );
    assert!(rows[2].contains("No bloqueó un cuatro"), "{rows:?}");
    assert!(sheet.text().contains("\"Íñigo\"") && sheet.text().contains("\"'=1+1\""));
}

#[tokio::test]
async fn each_bad_request_has_its_code_and_changes_nothing() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    for (wrong, code) in [
        (json!({"rounds": 0}), "bad_settings"),
        (json!({"rounds": -1}), "bad_settings"),
        (json!({"format": "arena", "minutes": 181}), "bad_settings"),
        (json!({"games": 3}), "bad_settings"),
        (json!({"format": "league"}), "bad_settings"),
        (json!({"starts_ms": 1}), "bad_settings"),
        (json!({"clock": {"initial_s": 0}}), "bad_clock"),
        (json!({"clock": "none"}), "bad_clock"),
        (json!({"name": " "}), "bad_name"),
    ] {
        event.host.post("/api/tournaments", settings(wrong)).await.assert_refused(400, code);
    }
    let mut ana = event.enter("Ana").await;
    assert_eq!(
        ana.guest.post("/api/codes", json!({"code": event.code})).await.ok()["kind"],
        "tournament"
    );
    let (before, other) =
        (event.view().await["seq"].clone(), Guest::named(server.address, "Luis").await);
    let join = async |name| other.post(&event.path("/join"), json!({ "name": name })).await;
    join("ANA").await.assert_refused(409, "name_taken");
    join("p u t a").await.assert_refused(400, "rude_name");
    join("").await.assert_refused(400, "bad_name");
    event.ask(&Guest::stranger(server.address), "join").await.assert_refused(401, "no_identity");
    event.ask(&event.host, "start").await.assert_refused(409, "too_few_entrants");
    for action in ["start", "pause", "resume", "finish", "end", "entrants/0/transfer"] {
        event.ask(&ana.guest, action).await.assert_refused(403, "not_host");
    }
    event.ask(&event.host, "entrants/7/transfer").await.assert_refused(404, "not_found");
    event.ask(&other, "leave").await.assert_refused(403, "not_entered");
    assert_eq!(event.ask(&ana.guest, "join").await.ok()["seq"], before);
    other.get("/api/tournaments/22222222").await.assert_refused(404, "no_such_tournament");
    other.open("/ws/t/22222222").await.assert_turned_away("no_such_tournament", 4404).await;
    ana.feed.send(json!({"type": "start"})).await;
    assert_eq!(ana.feed.until(|it| it["type"] == "error").await["code"], "bad_message");

    event.ask(&event.host, "end").await.ok();
    join("Luis").await.assert_refused(409, "tournament_finished");
}

#[tokio::test]
async fn making_tournaments_is_rate_limited() {
    let server = Server::with(&[]);
    let host = Guest::named(server.address, "Teacher").await;
    for _ in 0..100 {
        let reply = host.post("/api/tournaments", settings(json!({}))).await;
        if reply.status != 200 {
            return reply.assert_refused(429, "rate_limited");
        }
    }
    panic!("no limit");
}

#[tokio::test]
async fn whoever_never_comes_is_not_paired_and_a_no_show_forfeits() {
    let server = Server::with(&["--no-rate-limits", "--first-move-s", "1"]);
    let event = Event::new(&server, json!({"format": "arena"})).await;
    event.ask(&Guest::named(server.address, "Never").await, "join").await.ok();
    let (mut ana, _luis) = (event.enter("Ana").await, event.enter("Luis").await);
    event.ask(&event.host, "start").await.ok();
    let last = ana.feed.until(|it| it["you"]["state"] == "resting").await;
    assert_eq!(last["you"]["results"], json!(["forfeit_loss", "forfeit_loss"]));
    assert_eq!(
        (&last["standings"][2]["name"], &last["standings"][2]["results"]),
        (&json!("Never"), &json!([]))
    );
}

#[tokio::test]
async fn resigning_before_the_rivals_first_move_is_a_plain_loss() {
    let server = patient_server();
    let event = Event::new(&server, json!({"start": "fair"})).await;
    let (_pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    assert_eq!(table.ana.state["game"]["given"], 6);
    table.say(2, json!({"type": "resign", "game": 1})).await;
    assert_eq!(column(&event.finished().await, "results"), json!([["win"], ["loss"]]));
}

#[tokio::test]
async fn holding_the_games_socket_is_being_present() {
    let server = patient_server();
    let event = Event::new(&server, json!({"format": "arena"})).await;
    let ([one, two], mut table) = event.start_with(["Ana", "Luis"]).await;
    drop((one.feed, two.feed));
    table.play(QUICK_WIN).await;
    eventually(async || {
        let room = one.guest.get(&event.path("")).await.ok()["you"]["room"].clone();
        room.as_str().is_some_and(|room| room != table.code).then_some(())
    })
    .await;
}

#[tokio::test]
async fn the_host_renames_and_passes_a_place_on_in_mid_game() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let (pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    table.play("12").await;
    let entrant = pupils[0].guest.get(&event.path("")).await.ok()["you"]["entrant"].clone();
    let place = format!("/entrants/{entrant}");
    event.host.call("PATCH", &event.path(&place), r#"{"name": "Bea"}"#).await.ok();
    table.luis.until(|it| it["players"][0]["name"] == "Bea").await;

    let code =
        event.ask(&event.host, &format!("{}/transfer", &place[1..])).await.ok()["code"].clone();
    let phone = Guest::named(server.address, "Spare phone").await;
    let typed = json!({"code": text(&code).to_lowercase()});
    let you = phone.post(&event.path("/claim"), typed.clone()).await.ok()["you"].clone();
    assert_eq!((text(&you["name"]), text(&you["room"])), ("Bea", &*table.code));
    table.ana.until(|it| it["you"] == json!([])).await;
    assert_eq!(phone.get("/api/me").await.ok()["name"], "Spare phone");
    assert_eq!(pupils[0].guest.get(&event.path("")).await.ok()["you"], Value::Null);
    pupils[0]
        .guest
        .post(&event.path("/claim"), typed)
        .await
        .assert_refused(404, "wrong_place_code");

    (table.ana, table.luis) =
        (phone.join(&table.code).await, pupils[1].guest.join(&table.code).await);
    table.play(&QUICK_WIN[2..]).await;
    assert_eq!(event.finished().await["standings"][0]["name"], "Bea");
    let game = event.host.get(&event.path("/games")).await.ok()["games"][0].clone();
    let path = event.path(&format!("/games/{}", game["number"]));
    let corrected = event.host.call("PUT", &path, r#"{"outcome": "draw"}"#).await.ok();
    assert_eq!(column(&corrected, "points"), json!([0.5, 0.5]));

    event.host.call("PATCH", &event.path(&place), r#"{"name": "Eva"}"#).await.ok();
    let replay = format!("/api/games/{}", text(&game["id"]));
    let is_renamed = |game: &Value| game["players"][0]["name"] == "Eva";
    eventually(async || Some(phone.get(&replay).await.ok()).filter(is_renamed)).await;
}

#[tokio::test]
async fn removing_an_entrant_or_ending_early_ends_the_game_in_its_room() {
    let server = patient_server();
    for (method, action, reason) in
        [("DELETE", "/entrants/0", "forfeit"), ("POST", "/end", "aborted")]
    {
        let event = Event::new(&server, json!({})).await;
        let (_pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
        table.play("123").await;
        event.host.call(method, &event.path(action), "").await.ok();
        table.ana.until(|it| it["game"]["result"]["reason"] == reason).await;
        let points = if reason == "forfeit" { json!([1.0]) } else { json!([0.0, 0.0]) };
        assert_eq!(column(&event.finished().await, "points"), points);
    }
}

#[tokio::test]
async fn export_has_a_players_tournaments_and_deletion_leaves_the_table_whole() {
    let server = patient_server();
    let event = Event::new(&server, json!({"listed": true})).await;
    let stranger = Guest::stranger(server.address);
    Event::new(&server, json!({})).await;
    let listed = stranger.get("/api/tournaments").await.ok()["tournaments"].clone();
    assert_eq!((listed.as_array().unwrap().len(), text(&listed[0]["code"])), (1, &*event.code));
    let (pupils, mut table) = event.start_with(["Wenceslao", "Ermengarda"]).await;
    table.play(QUICK_WIN).await;
    let name = text(&event.finished().await["standings"][0]["name"]).to_owned();
    assert_eq!(stranger.get("/api/tournaments").await.ok()["tournaments"], json!([]));
    let exported = pupils[0].guest.get("/api/me/export").await.ok()["tournaments"][0].clone();
    assert_eq!((text(&exported["code"]), text(&exported["you"]["name"])), (&*event.code, &*name));
    assert_eq!(event.host.get("/api/me/tournaments").await.ok()["tournaments"][0]["host"], true);

    assert_eq!(pupils[0].guest.call("DELETE", "/api/me", "").await.status, 204);
    let view = event.view().await;
    assert_eq!(
        (&view["standings"][0]["name"], column(&view, "points")),
        (&json!(""), json!([1.0, 0.0]))
    );
    let database = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    let count =
        "SELECT count(*) FROM (SELECT snapshot FROM rooms UNION ALL SELECT snapshot FROM actors)
                 WHERE instr(snapshot, ?1)";
    assert_eq!(database.query_row(count, [name], |row| row.get::<_, i64>(0)), Ok(0));
}

#[tokio::test]
async fn a_start_that_fell_due_while_the_server_was_down_happens() {
    let mut server = patient_server();
    let now_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64;
    let starts_ms = now_ms + 3_600_000;
    let event = Event::new(&server, json!({"starts_ms": starts_ms})).await;
    let pupils = [event.enter("Ana").await, event.enter("Luis").await];
    server.kill();
    // As if the hour had passed.
    let earlier =
        "UPDATE actors SET snapshot = replace(snapshot, ?1, ?2), wake_ms = ?2 WHERE wake_ms = ?1";
    let database = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    assert_eq!(database.execute(earlier, [starts_ms, now_ms]), Ok(1));
    drop(database);
    server.restart();
    let [ana, luis] = pupils.map(|pupil| pupil.guest);
    let _back = [event.follow(ana.clone()).await, event.follow(luis).await];
    eventually(async || ana.get(&event.path("")).await.ok()["you"]["room"].as_str().map(drop))
        .await;
}

#[tokio::test]
async fn sigkills_make_no_pairing_twice_and_count_each_result_once() {
    let mut server = patient_server();
    let mut asked = NewTournament::new("Kills", TournamentFormat::Swiss, Clock::new(600, 0));
    (asked.rounds, asked.break_s) = (Some(4), Some(1));
    let target = Target::cuatro(vec![server.address]);
    let mut class = Class::gather(&target, &asked, 11, Duration::from_millis(20)).await.unwrap();
    class.host("start").await.unwrap();
    let kills = class.survive(10, 1, || server.restart()).await.unwrap();
    assert!(kills >= 6, "{kills} kills");
    assert_eq!(class.audit().await.unwrap(), 4 * 5);
}

#[tokio::test]
async fn a_class_of_sixty_behind_one_address_meets_no_limit() {
    let server = Server::with(&["--first-move-s", "600"]);
    let mut asked = NewTournament::new("Class", TournamentFormat::Swiss, Clock::new(600, 0));
    (asked.rounds, asked.break_s) = (Some(2), Some(0));
    let target = Target::cuatro(vec![server.address]);
    let mut class = Class::gather(&target, &asked, 60, Duration::ZERO).await.unwrap();
    class.host("start").await.unwrap();
    class.until(|_| false).await.unwrap();
    assert_eq!(class.audit().await.unwrap(), 2 * 30);
}
