//! Classes, on one server. `common/class.rs` has the course of a term.

use futures::future::join_all;

use crate::{
    class::{self, Class, each, sign_in},
    owner::{Owner, id_of},
    prelude::*,
};

#[tokio::test]
async fn a_term_adds_up_and_ends_without_a_trace() {
    let server = Server::start();
    class::a_term_adds_up_and_ends_without_a_trace([server.address; 2]).await;
}

async fn a_whole_class_works_at_once(flags: &[&str], size: usize) {
    let server = Server::with(flags);
    let names: Vec<_> = (1..=size).map(|nth| format!("Pupil {nth}")).collect();
    let class = Class::of(server.address, &Vec::from_iter(names.iter().map(String::as_str))).await;
    let (puzzle, right, wrong) = class.puzzle().await;
    let homework =
        class.post("/assignments", json!({"title": "Fours", "puzzles": [puzzle]})).await.ok();
    class.post("/question", json!({"moves": "12121"})).await.ok();
    let work = class.pupils.iter().map(async |pupil| {
        let mut channel = pupil.guest.open("/ws/me").await;
        channel.until(|it| it["type"] == "me").await;
        for path in ["/api/me/class", "/api/me/classmates", "/api/me/assignments"] {
            pupil.guest.get(path).await.ok();
        }
        pupil.guest.post(&class.path("/question/answer"), json!({"column": 1})).await.ok();
        for line in [&wrong, &right] {
            pupil
                .guest
                .post(&format!("/api/puzzles/{puzzle}/attempt"), json!({ "line": line }))
                .await
                .ok();
        }
        channel
    });
    let _channels = join_all(work).await;
    assert_eq!(class.get("/question").await.ok()["counts"][0], size);
    let grid = class.get(&format!("/assignments/{}", text(&homework["id"]))).await.ok();
    let rows = grid["rows"].as_array().unwrap();
    assert_eq!(rows.iter().filter(|row| row["cells"][0]["status"] == "solved").count(), size);
    assert_eq!(class.call("DELETE", "", json!({})).await.status, 204);
}

#[tokio::test]
async fn sixty_pupils_at_one_address_need_no_flag() {
    a_whole_class_works_at_once(&[], 60).await;
}

#[tokio::test]
async fn a_hundred_pupils_at_one_address_need_only_to_be_announced() {
    a_whole_class_works_at_once(&["--people-per-address", "100"], 100).await;
}

#[tokio::test]
async fn the_fence_works_in_both_directions_until_it_is_opened() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let (pupil, stranger) = (&class.pupils[0], Guest::named(server.address, "Stranger").await);
    let (ana, sit) = (&pupil.guest, json!({"type": "sit"}));
    let settings = json!({"name": "Open", "format": "arena", "clock": null});
    let open = stranger.post("/api/tournaments", settings.clone()).await.ok()["code"].take();
    let join = |code: &str| format!("/api/tournaments/{code}/join");
    let challenge = |id: &str| json!({"mode": "online", "rival": id});

    for list in ["rooms", "leaderboards/easy", "ratings", "bots", "tournaments"] {
        ana.get(&format!("/api/{list}")).await.assert_refused(403, "class_only");
    }
    for (guest, method, path, body) in [
        (ana, "POST", "/api/rooms", json!({"mode": "online", "listed": true})),
        (ana, "POST", "/api/rooms", challenge(&id_of(&stranger).await)),
        (&stranger, "POST", "/api/rooms", challenge(&pupil.id)),
        (ana, "PATCH", "/api/me", json!({"leaderboard": true})),
        (ana, "PATCH", "/api/me", json!({"name": "Boss"})),
        (ana, "POST", "/api/players", json!({"name": "Boss"})),
        (ana, "DELETE", "/api/me", json!({})),
        (ana, "POST", "/api/classes", json!({"name": "Mine"})),
        (ana, "POST", "/api/tournaments", settings),
        (ana, "POST", &join(text(&open)), json!({})),
        (&stranger, "POST", &join(&class.open_tournament().await), json!({})),
        (ana, "GET", &class.path(""), json!({})),
    ] {
        guest.call(method, path, &body.to_string()).await.assert_refused(403, "class_only");
    }
    let mut lobby = ana.open("/ws/lobby").await;
    for request in ["follow", "follow_seeks", "find"] {
        lobby.send(json!({ "type": request })).await;
        assert_eq!(lobby.until(|it| it["type"] == "error").await["code"], "class_only");
    }
    for (host, guest) in [(ana, &stranger), (&stranger, ana)] {
        let code = host.room(json!({"mode": "online"})).await;
        guest.join(&code).await.assert_refused(sit.clone(), "class_only").await;
    }
    for rival in [&class.pupils[1].id, &id_of(&class.teacher).await] {
        ana.post("/api/rooms", challenge(rival)).await.ok();
    }

    class.call("PATCH", "", json!({"fenced": false})).await.ok();
    ana.get("/api/bots").await.ok();
    let game = class::play(&stranger, ana, "1212121").await;
    assert_ne!(game["players"][1]["name"], "Amaranta");
}

#[tokio::test]
async fn bad_input_is_refused_and_changes_nothing() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let other = Class::of(server.address, &["Casilda"]).await;
    let before = class.get("").await.ok();
    let crowd: Vec<_> = (1..100).map(|nth| format!("Pupil {nth}")).collect();
    let homework =
        |field: &str, value: Value| json!({"title": "T", "lessons": ["four"], field: value});
    let [own, others] = [&class, &other].map(|it| format!("/pupils/{}", it.pupils[0].id));
    let teacher = format!("/teachers/{}", id_of(&class.teacher).await);
    for (method, path, body, status, code) in [
        ("POST", "/pupils", json!({"text": crowd.join("\n")}), 400, "class_full"),
        ("POST", "/pupils", json!({"text": "García\tAna\nPeña\tLuis"}), 400, "ambiguous_list"),
        ("POST", "/pupils", json!({"text": "Amaranta\nBartolo\nEva"}), 400, "ambiguous_list"),
        ("POST", "/pupils", json!({"text": " \n"}), 400, "bad_list"),
        ("POST", "/pupils", json!({"text": "x".repeat(70_000)}), 413, "too_large"),
        ("POST", "/pupils", json!({"names": ["Eva", ""]}), 400, "bad_name"),
        ("PATCH", &own, json!({"name": "BARTOLO"}), 409, "name_taken"),
        ("DELETE", &others, json!({}), 404, "no_such_player"),
        ("DELETE", &teacher, json!({}), 409, "last_teacher"),
        ("POST", "/assignments", json!({"title": "T"}), 400, "bad_request"),
        ("POST", "/assignments", homework("puzzles", json!(["abc"])), 404, "no_such_puzzle"),
        ("POST", "/assignments", homework("positions", json!(["4"])), 400, "no_answer"),
        ("POST", "/assignments", homework("positions", json!(["4444444"])), 400, "bad_moves"),
        ("POST", "/assignments", homework("strength", json!(11)), 400, "bad_strength"),
        ("POST", "/assignments", homework("due_ms", json!(1_900_000_000)), 400, "bad_settings"),
        ("POST", "/question", json!({"moves": "1212121"}), 400, "no_answer"),
        ("GET", "/progress?from_ms=5&to_ms=4", json!({}), 400, "bad_request"),
    ] {
        class.call(method, path, body).await.assert_refused(status, code);
    }
    other.teacher.get(&class.path("")).await.assert_refused(404, "no_such_class");
    let stolen = json!({"name": "T", "format": "arena", "clock": null, "class": class.id});
    other.teacher.post("/api/tournaments", stolen).await.assert_refused(404, "no_such_class");
    assert_eq!(class.get("").await.ok(), before);
}

#[tokio::test]
async fn a_teacher_in_a_browser_saves_a_key_before_the_first_pupil() {
    let server = Server::start();
    let browser = Guest::named(server.address, "Profe").await.browser();
    let class = browser.post("/api/classes", json!({"name": "4B"})).await.ok();
    let (path, list) =
        (format!("/api/classes/{}/pupils", text(&class["id"])), json!({"text": "Ana"}));
    browser.post(&path, list.clone()).await.assert_refused(409, "key_needed");
    browser.post("/api/me/key", json!({})).await.ok();
    browser.post(&path, list).await.ok();
}

#[tokio::test]
async fn a_card_is_replaced_and_a_pupil_is_renamed_removed_or_let_go() {
    let mut server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo", "Casilda"]).await;
    let [ana, bart, cas] = [0, 1, 2].map(|nth| &class.pupils[nth]);
    class::play(&bart.guest, &ana.guest, "1212121").await;
    let card = class.post(&format!("/pupils/{}/card", ana.id), json!({})).await.ok()["key"].take();
    class.call("PATCH", &format!("/pupils/{}", ana.id), json!({"name": "Ama"})).await;
    let key =
        class.post(&format!("/pupils/{}/release", bart.id), json!({})).await.ok()["key"].take();
    class.call("DELETE", &format!("/pupils/{}", cas.id), json!({})).await;
    server.restart();

    assert_eq!(
        class.get("").await.ok()["pupils"],
        json!([{"id": ana.id, "name": "Ama", "key": card}])
    );
    for old in [ana, bart, cas] {
        class
            .teacher
            .post("/api/keys", json!({"key": old.key}))
            .await
            .assert_refused(404, "unknown_key");
    }
    ana.guest.get("/api/me").await.assert_refused(401, "no_identity");
    assert_eq!(sign_in(server.address, text(&card)).await.get("/api/me").await.ok()["name"], "Ama");
    class.call("DELETE", "", json!({})).await;
    let free = sign_in(server.address, text(&key)).await;
    assert_eq!(
        free.call("PATCH", "/api/me", r#"{"name": "Bart"}"#).await.ok()["class"],
        json!(null)
    );
    assert_eq!(free.get("/api/me/games").await.ok()["games"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_new_name_reaches_tournaments_and_letting_go_shows_no_name_outside() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let [ana, bart] = [0, 1].map(|nth| &class.pupils[nth]);
    let state = class::play(&bart.guest, &ana.guest, "1212121").await;
    let replay = format!("/api/games/{}", text(&state["game"]["id"]));
    let tournament = format!("/api/tournaments/{}", class.tournament(0, 1).await);

    class.call("PATCH", &format!("/pupils/{}", ana.id), json!({"name": "Ama"})).await;
    let standings = class.teacher.get(&tournament).await.ok()["standings"].take();
    assert_eq!(each(&standings, "name"), json!(["Ama", "Bartolo"]));

    class.post(&format!("/pupils/{}/release", bart.id), json!({})).await.ok();
    for path in [&replay, &tournament] {
        let shown = Guest::stranger(server.address).get(path).await.ok().to_string();
        assert!(!shown.contains("Bartolo"), "{shown}");
    }
}

#[tokio::test]
async fn a_class_outlives_one_teacher_and_goes_with_the_last() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta"]).await;
    let link = class.post("/invitation", json!({})).await.ok()["url"].take();
    let secret = json!({"secret": text(&link).split_once('#').unwrap().1});
    class.pupils[0]
        .guest
        .post("/api/me/classes", secret.clone())
        .await
        .assert_refused(403, "class_only");
    let [second, third] =
        [Guest::named(server.address, "Second").await, Guest::named(server.address, "Third").await];
    assert_eq!(second.post("/api/me/classes", secret.clone()).await.ok()["teachers"], 2);
    third.post("/api/me/classes", secret).await.assert_refused(404, "no_such_class");

    class.teacher.call("DELETE", "/api/me", "").await;
    assert_eq!(
        each(&second.get(&class.path("")).await.ok()["pupils"], "name"),
        json!(["Amaranta"])
    );
    second.call("DELETE", "/api/me", "").await;
    class.pupils[0].guest.get("/api/me").await.assert_refused(401, "no_identity");
}

#[tokio::test]
async fn a_win_counts_as_homework_only_at_its_strength_or_above() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta"]).await;
    let ana = &class.pupils[0].guest;
    for strength in [1, 2] {
        class
            .post("/assignments", json!({"title": strength.to_string(), "strength": strength}))
            .await
            .ok();
    }
    let code = ana.room(json!({"mode": "sparring", "strength": 1, "first": "me"})).await;
    let mut seat = ana.join(&code).await;
    while seat.state["game"]["result"].is_null() {
        if seat.state["game"]["turn"] == 1 {
            let hint = ana.get(&format!("/api/rooms/{code}/hint")).await.ok();
            seat.send(seat.disc(hint["column"].as_u64().unwrap() as u32)).await;
        }
        seat.until(|it| it["type"] == "moved").await;
    }
    let own = eventually(async || {
        let own = ana.get("/api/me/assignments").await.ok()["assignments"].take();
        own.to_string().contains("solved").then_some(own)
    });
    for assignment in own.await.as_array().unwrap() {
        let status = if assignment["title"] == "1" { "solved" } else { "untried" };
        let cell = &assignment["cells"][0];
        assert_eq!(json!([cell["status"], cell["hinted"]]), json!([status, status == "solved"]));
    }
}

#[tokio::test]
async fn a_pupils_place_in_a_tournament_goes_with_their_card_and_is_not_passed_on() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let [ana, bart] = [0, 1].map(|nth| &class.pupils[nth]);
    let path = format!("/api/tournaments/{}", class.open_tournament().await);
    ana.guest.post(&format!("{path}/join"), json!({})).await.ok();
    let transfer = format!("{path}/entrants/0/transfer");
    class.teacher.post(&transfer, json!({})).await.assert_refused(403, "class_only");
    bart.guest.post(&transfer, json!({})).await.assert_refused(403, "not_host");
    let other_phone = sign_in(server.address, &ana.key).await;
    assert_eq!(other_phone.get(&path).await.ok()["you"]["name"], "Amaranta");
}

#[tokio::test]
async fn a_pupil_whom_the_owner_hides_keeps_their_name_only_for_their_teacher() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    assert!(Owner::of(&server).try_to(&["hide", "Amaranta"]).unwrap().status.success());
    assert_eq!(class.get("").await.ok()["pupils"][0]["name"], "Amaranta");
    let league = class.pupils[1].guest.get(&class.path("/league")).await.ok();
    assert_ne!(league["rows"][0]["name"], "Amaranta");
}

async fn add_colleague(server: &Server, class: &Class) -> Guest {
    let colleague = Guest::named(server.address, "Colega").await;
    let url = class.post("/invitation", json!({})).await.ok()["url"].take();
    let secret = text(&url).split_once('#').unwrap().1;
    colleague.post("/api/me/classes", json!({ "secret": secret })).await.ok();
    colleague
}

#[tokio::test]
async fn every_current_teacher_hosts_the_tournaments_of_a_class() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let path = format!("/api/tournaments/{}", class.tournament(0, 1).await);
    let colleague = add_colleague(&server, &class).await;
    let (game, sheet) = (format!("{path}/games/0"), format!("{path}/results.csv?wait_s=0"));
    let draw = r#"{"outcome": "draw"}"#;
    assert_eq!(colleague.call("PUT", &game, draw).await.ok()["host"], true);
    assert_eq!(colleague.get(&sheet).await.status, 200);
    class.pupils[0].guest.call("PUT", &game, draw).await.assert_refused(403, "not_host");

    let maker = class.path(&format!("/teachers/{}", id_of(&class.teacher).await));
    assert_eq!(colleague.call("DELETE", &maker, "{}").await.status, 204);
    assert_eq!(class.teacher.get(&path).await.ok()["host"], false);
    class.teacher.get(&sheet).await.assert_refused(403, "not_host");
    class.teacher.call("DELETE", &path, "{}").await.assert_refused(403, "not_host");
    assert_eq!(colleague.call("DELETE", &path, "{}").await.status, 204);
}

#[tokio::test]
async fn an_unstarted_tournament_outlives_the_teacher_who_made_it() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta"]).await;
    let colleague = add_colleague(&server, &class).await;
    let code = class.open_tournament().await;
    assert_eq!(class.teacher.call("DELETE", "/api/me", "{}").await.status, 204);
    let own = colleague.get("/api/me/tournaments").await.ok()["tournaments"].take();
    assert_eq!(each(&own, "code"), json!([code]));
    assert_eq!(colleague.get(&format!("/api/tournaments/{code}")).await.ok()["host"], true);
}

#[tokio::test]
async fn the_progress_table_follows_a_correction() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta", "Bartolo"]).await;
    let path = format!("/api/tournaments/{}", class.open_tournament().await);
    let mut feeds = Vec::new();
    for pupil in &class.pupils {
        pupil.guest.post(&format!("{path}/join"), json!({})).await.ok();
        feeds.push(pupil.guest.open(&path.replace("/api/tournaments", "/ws/t")).await);
        feeds.last_mut().unwrap().expect("tournament").await;
    }
    class.teacher.post(&format!("{path}/start"), json!({})).await.ok();
    let room = feeds[0].until(|it| it["you"]["room"].is_string()).await["you"]["room"].take();
    let games = class.teacher.get(&format!("{path}/games")).await.ok();
    let first = usize::from(games["games"][0]["players"][0]["name"] == "Bartolo");
    let guests = [first, 1 - first].map(|nth| class.pupils[nth].guest.clone());
    let mut starter = guests[0].join(text(&room)).await;
    starter.play(4).await;
    let mut loser = guests[1].join(text(&room)).await;
    loser.send(json!({"type": "resign", "game": 1})).await;
    feeds[0].until(|it| it["status"] == "finished").await;
    let wins = async || {
        let rows = class.get("/progress").await.ok()["rows"].take();
        json!([rows[first]["wins"], rows[1 - first]["wins"]])
    };
    eventually(async || (wins().await == json!([1, 0])).then_some(())).await;
    for (outcome, expected) in [("second_won", [0, 1]), ("draw", [0, 0]), ("first_won", [1, 0])] {
        let body = json!({ "outcome": outcome }).to_string();
        class.teacher.call("PUT", &format!("{path}/games/0"), &body).await.ok();
        eventually(async || (wins().await == json!(expected)).then_some(())).await;
    }
}

#[tokio::test]
async fn a_banned_teacher_deletes_only_a_class_that_has_no_other() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta"]).await;
    let colleague = add_colleague(&server, &class).await;
    Owner::of(&server).run(&["ban", &id_of(&class.teacher).await]);
    class.call("DELETE", "", json!({})).await.assert_refused(403, "banned");
    let leave = class.path(&format!("/teachers/{}", id_of(&colleague).await));
    assert_eq!(colleague.call("DELETE", &leave, "{}").await.status, 204);
    assert_eq!(class.teacher.get("/api/me/classes").await.ok()["classes"][0]["id"], class.id);
    assert_eq!(class.call("DELETE", "", json!({})).await.status, 204);
    class.pupils[0].guest.get("/api/me").await.assert_refused(401, "no_identity");
}

#[tokio::test]
async fn homework_takes_the_lessons_of_the_page_and_no_others() {
    let server = Server::start();
    let class = Class::of(server.address, &["Amaranta"]).await;
    let list = include_str!("../../client/web/js/coach/lesson-list.js");
    let ids: Vec<_> =
        list.split("{ id: '").skip(1).filter_map(|it| it.split('\'').next()).collect();
    class.post("/assignments", json!({"title": "All", "lessons": ids})).await.ok();
    let unknown = json!({"title": "T", "lessons": ["four", "five"]});
    class.post("/assignments", unknown).await.assert_refused(400, "bad_request");
}
