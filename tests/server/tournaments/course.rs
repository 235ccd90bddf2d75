//! What can befall a tournament under way: the host's and the owner's acts, and the clocks.

use super::*;
use crate::owner::{Owner, each, id_of};

impl Event {
    async fn correct(&self, outcome: &str) -> Value {
        let body = json!({ "outcome": outcome }).to_string();
        self.host.call("PUT", &self.path("/games/0"), &body).await.ok()
    }

    async fn view_when(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(async || Some(self.view().await).filter(&wanted)).await
    }
}

#[tokio::test]
async fn a_correction_and_its_undoing_reach_the_room_and_the_replay() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let (_pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    table.play(QUICK_WIN).await;
    event.finished().await;
    let replay = format!("/api/games/{}", table.game_id());
    for (outcome, winner, reason) in [
        ("second_won", json!(2), "ruling"),
        ("draw", Value::Null, "ruling"),
        ("first_won", json!(1), "line"),
    ] {
        event.correct(outcome).await;
        let is_shown = |result: &Value| result["winner"] == winner && result["reason"] == reason;
        table.luis.until(|it| is_shown(&it["game"]["result"])).await;
        assert!(is_shown(&event.host.get(&replay).await.ok()["result"]), "{outcome}");
    }
    assert_eq!(event.host.get(&event.path("/games")).await.ok()["games"][0]["corrected"], false);
}

#[tokio::test]
async fn with_no_clock_a_dead_phone_loses_nothing_and_the_host_sees_it_and_ends_the_game() {
    let server = Server::with(&["--no-rate-limits", "--first-move-s", "1"]);
    let event = Event::new(&server, json!({"clock": null})).await;
    let ([mut ana, luis], mut table) = event.start_with(["Ana", "Luis"]).await;
    assert_eq!(table.ana.state["clock"], Value::Null);
    drop((luis.feed, table.luis));
    let is_offline = |line: &Value| line["offline"] == true;
    let seen =
        ana.feed.until(|it| it["standings"].as_array().unwrap().iter().any(is_offline)).await;
    assert_eq!((text(&seen["you"]["state"]), is_offline(&seen["you"])), ("playing", false));
    let _back = luis.guest.join(&table.code).await;
    event.view_when(|it| column(it, "offline") == json!([null, null])).await;

    assert_eq!(column(&event.correct("draw").await, "points"), json!([0.5, 0.5]));
    let ended = table.ana.until(|it| it["game"]["result"].is_object()).await;
    assert_eq!(ended["game"]["result"]["reason"], "ruling");
}

#[tokio::test]
async fn a_pause_reaches_the_time_for_a_first_move() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let (_pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    for (action, counts) in [("pause", false), ("resume", true)] {
        event.ask(&event.host, action).await.ok();
        let counts_down = |it: &Value| it["game"]["time"]["first_move_ms"].is_u64();
        table.ana.until(|it| it["type"] == "state" && counts_down(it) == counts).await;
    }
}

#[tokio::test]
async fn the_host_lets_the_games_under_way_finish() {
    let server = patient_server();
    let event = Event::new(&server, json!({"format": "arena"})).await;
    let (_pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    assert_eq!(event.ask(&event.host, "finish").await.ok()["finishing"], true);
    assert_eq!(
        event.host.call("DELETE", &event.path("/finish"), "").await.ok()["finishing"],
        false
    );
    event.ask(&event.host, "finish").await.ok();
    table.play(QUICK_WIN).await;
    let last = event.finished().await;
    assert_eq!(
        (text(&last["ending"]), &last["winner"]),
        ("ended_by_host", &last["standings"][0]["entrant"])
    );
}

#[tokio::test]
async fn a_room_that_the_owner_closes_costs_nobody_a_game_and_a_ban_costs_one() {
    let server = patient_server();
    let event = Event::new(&server, json!({"format": "arena"})).await;
    let (mut pupils, table) = event.start_with(["Ana", "Luis"]).await;
    Owner::of(&server).run(&["close-room", &table.code]);
    let mut table = next_game(&mut pupils, &table.code).await;
    assert_eq!(column(&event.view().await, "results"), json!([[], []]));

    table.play("12").await;
    Owner::of(&server).run(&["ban", &id_of(&pupils[0].guest).await]);
    let view = event.view_when(|it| it["standings"][1]["state"] == "left").await;
    assert_eq!(column(&view, "results"), json!([["forfeit_win"], ["forfeit_loss"]]));
}

#[tokio::test]
async fn the_host_or_the_owner_deletes_a_tournament_with_every_copy_of_its_names() {
    let server = patient_server();
    for by_owner in [false, true] {
        let event = Event::new(&server, json!({"format": "arena"})).await;
        let (mut pupils, mut table) = event.start_with(["Wenceslao", "Ermengarda"]).await;
        table.play(QUICK_WIN).await;
        let mut next = next_game(&mut pupils, &table.code).await;
        pupils[0].guest.call("DELETE", &event.path(""), "").await.assert_refused(403, "not_host");
        if by_owner {
            Owner::of(&server).run(&["close-tournament", &event.code]);
            let closed = event.finished().await;
            assert_eq!(
                (text(&closed["ending"]), &closed["winner"]),
                ("closed_by_owner", &Value::Null)
            );
            let listed = Owner::of(&server).status();
            assert_eq!(listed["tournaments"], json!([]));
            assert_eq!(listed["finished_tournaments"][0]["code"], event.code);
            Owner::of(&server).run(&["delete-tournament", &event.code]);
        } else {
            assert_eq!(event.host.call("DELETE", &event.path(""), "").await.status, 204);
        }
        event.host.get(&event.path("")).await.assert_refused(404, "no_such_tournament");
        next.ana.until(|it| it["game"]["result"]["reason"] == "aborted").await;
        let replay = event.host.get(&format!("/api/games/{}", table.game_id())).await.ok();
        assert_eq!([&replay["players"][0]["name"], &replay["players"][1]["name"]], ["", ""]);
        let left = "SELECT (SELECT count(*) FROM rooms WHERE instr(snapshot, 'Wenceslao'))
                         + (SELECT count(*) FROM actors) + (SELECT count(*) FROM tournament_pairings)";
        let database = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
        assert_eq!(database.query_row(left, [], |row| row.get::<_, i64>(0)), Ok(0));
    }
}

#[tokio::test]
async fn a_places_code_leads_to_its_tournament_and_a_classmate_must_agree_to_take_it() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let ([lender, _], _table) = event.start_with(["Ana", "Luis"]).await;
    let late = event.enter("Eva").await;
    let code = event.ask(&event.host, "entrants/2/transfer").await.ok()["code"].clone();
    let found = lender.guest.post("/api/codes", json!({ "code": code })).await.ok();
    assert_eq!((text(&found["kind"]), text(&found["tournament"])), ("place", &*event.code));
    let claim = async |body| lender.guest.post(&event.path("/claim"), body).await;
    claim(json!({ "code": code })).await.assert_refused(409, "already_entered");
    assert_eq!(claim(json!({"code": code, "set_aside": true})).await.ok()["you"]["name"], "Eva");
    assert_eq!(late.guest.get(&event.path("")).await.ok()["passed_on"], true);
    lender
        .guest
        .post("/api/codes", json!({ "code": code }))
        .await
        .assert_refused(404, "unknown_code");
}

#[tokio::test]
async fn a_hidden_name_stays_hidden_while_its_place_is_set_aside() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let (pupils, _table) = event.start_with(["Wenceslao", "Ermengarda"]).await;
    let lender = &pupils[0].guest;
    let own = lender.get(&event.path("")).await.ok()["you"].take();
    let name = text(&own["name"]);
    Owner::of(&server).run(&["hide", &id_of(lender).await]);
    event.view_when(|it| !it.to_string().contains(name)).await;

    let _late = event.enter("Eva").await;
    let code = event.ask(&event.host, "entrants/2/transfer").await.ok()["code"].take();
    lender.post(&event.path("/claim"), json!({"code": code, "set_aside": true})).await.ok();
    for path in ["", "/games", "/results.csv"] {
        let answer = event.host.get(&event.path(path)).await;
        assert!(answer.status == 200 && !answer.text().contains(name), "{}", answer.text());
    }
}

#[tokio::test]
async fn a_title_and_a_place_that_is_set_aside_are_reported_and_renamed() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let (pupils, _table) = event.start_with(["Wenceslao", "Ermengarda"]).await;
    let lender = &pupils[0].guest;
    let own = lender.get(&event.path("")).await.ok()["you"].take();
    let late = event.enter("Eva").await;
    let code = event.ask(&event.host, "entrants/2/transfer").await.ok()["code"].take();
    lender.post(&event.path("/claim"), json!({"code": code, "set_aside": true})).await.ok();

    let view = late.guest.get(&event.path("")).await.ok();
    let line = view["standings"].as_array().unwrap().iter().find(|it| it["name"] == own["name"]);
    let owner = Owner::of(&server);
    for (id, name, new) in
        [(&line.unwrap()["id"], &own["name"], "Koala"), (&view["title_id"], &view["name"], "Cup")]
    {
        assert_eq!(late.guest.post("/api/reports", json!({ "player": id })).await.status, 204);
        assert_eq!(each(&owner.status()["reported"], "name"), [text(name)]);
        owner.run(&["rename", text(id), new]);
    }
    let view = lender.get(&event.path("")).await.ok();
    assert_eq!((text(&view["name"]), text(&view["you"]["name"])), ("Cup", "Eva"));
    assert!(each(&view["standings"], "name").contains(&"Koala"));
}

#[tokio::test]
async fn the_workbook_holds_a_name_as_text() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let pupil = event.enter("=1+1").await;
    pupil.guest.get(&event.path("/results.xlsx")).await.assert_refused(403, "not_host");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, event.host.get(&event.path("/results.xlsx")).await.body).unwrap();
    let read = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); \
                print(z.read('xl/sharedStrings.xml'), z.read('xl/worksheets/sheet1.xml'))";
    let xml = std::process::Command::new("python3").args(["-c", read]).arg(file.path()).output();
    let xml = String::from_utf8(xml.unwrap().stdout).unwrap();
    assert!(
        xml.contains("<t>=1+1</t>") && xml.contains("<v>1</v>") && !xml.contains("<f>"),
        "{xml}"
    );
}

/// The server alone is given another wall clock, by libfaketime.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn an_arenas_breaks_and_minutes_do_not_follow_the_wall_clock() {
    let offset = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&offset, "+0").unwrap();
    let file = format!("FAKETIME_TIMESTAMP_FILE={}", offset.path().display());
    let library = "LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1";
    let launcher = ["env", library, &file, "FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1"];
    let server =
        Server::prepared(&["--no-rate-limits", "--first-move-s", "600"], &launcher, |_| {});
    let event = Event::new(&server, json!({"format": "arena", "minutes": 9, "break_s": 1})).await;
    let (mut pupils, mut table) = event.start_with(["Ana", "Luis"]).await;
    for (step, is_behind) in [("-600", true), ("+600", false)] {
        table.play(QUICK_WIN).await;
        std::fs::write(&offset, step).unwrap();
        table = next_game(&mut pupils, &table.code).await;
        assert!(
            event.view().await["ends_in_ms"].as_u64().is_some_and(|ms| (1..540_000).contains(&ms))
        );
        let made = Event::new(&server, json!({})).await.host.get("/api/me/tournaments").await.ok();
        let made_s = made["tournaments"][0]["created_ms"].as_u64().unwrap() / 1000;
        let now_s = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        assert!(made_s.abs_diff(now_s) > 300 && (made_s < now_s) == is_behind, "no step was made");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn an_arenas_time_stands_still_while_the_server_sleeps_or_is_off() {
    use cuatro_bench::cluster::signal;
    const OUTAGE: Duration = Duration::from_secs(2);

    let mut server = patient_server();
    let event = Event::new(&server, json!({"format": "arena"})).await;
    let _pupils = [event.enter("Ana").await, event.enter("Luis").await];
    let began = std::time::Instant::now();
    event.ask(&event.host, "start").await.ok();
    signal(server.pid(), "STOP").unwrap();
    tokio::time::sleep(OUTAGE).await;
    signal(server.pid(), "CONT").unwrap();
    event.enter("Eva").await;
    server.kill();
    tokio::time::sleep(OUTAGE).await;
    server.restart();
    let used = 15 * 60_000 - event.view().await["ends_in_ms"].as_u64().unwrap();
    // The moment at which a process stops is known only to within a fifth of a second.
    let most = began.elapsed() - 2 * OUTAGE + Duration::from_millis(200);
    assert!(Duration::from_millis(used) <= most, "{used} ms of {most:?}");
}

/// `CUATRO_ARENA_GAMES=500,5000` measures what the manual reports.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn an_arenas_result_costs_few_bytes_however_many_came_before() {
    let games = std::env::var("CUATRO_ARENA_GAMES").unwrap_or("30,300".to_owned());
    let games: Vec<_> = games.split(',').map(|count| count.parse().unwrap()).collect();
    let server = patient_server();
    let target = Target::cuatro(vec![server.address]);
    let costs = cuatro_bench::arena::result_costs(&target, server.pid(), &games).await.unwrap();
    println!("{costs:?}");
    assert!(costs[1].written < 1.5 * costs[0].written, "{costs:?}");
    assert!(
        costs.iter().all(|cost| cost.to_page < 2500. && cost.to_page < cost.to_program / 4.),
        "{costs:?}"
    );
}

#[tokio::test]
async fn a_hidden_name_stays_hidden_when_its_place_is_passed_on() {
    let server = patient_server();
    let event = Event::new(&server, json!({})).await;
    let hidden = event.enter("Wenceslao").await;
    Owner::of(&server).run(&["hide", &id_of(&hidden.guest).await]);
    event.view_when(|it| !it.to_string().contains("Wenceslao")).await;
    let code = event.ask(&event.host, "entrants/0/transfer").await.ok()["code"].take();
    let heir = Guest::named(server.address, "Eva").await;
    let view = heir.post(&event.path("/claim"), json!({ "code": code })).await.ok();
    assert!(view["you"].is_object() && !view.to_string().contains("Wenceslao"), "{view}");
}

#[tokio::test]
async fn a_hidden_title_is_gone_for_entrants_too() {
    let server = patient_server();
    let event = Event::new(&server, json!({"name": "Zarzaparrilla"})).await;
    let pupil = event.enter("Eva").await;
    assert!(pupil.guest.get(&event.path("")).await.text().contains("Zarzaparrilla"));
    Owner::of(&server).run(&["hide", "Zarzaparrilla"]);
    for path in [&*event.path(""), "/api/me/tournaments"] {
        let answer = pupil.guest.get(path).await.ok().to_string();
        assert!(!answer.contains("Zarzaparrilla"), "{answer}");
    }
}
