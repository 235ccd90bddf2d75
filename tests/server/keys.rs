//! A player's key, several players in one browser, and finished lessons.

use crate::{
    jar::Jar,
    owner::{Owner, each, id_of},
    prelude::*,
};

async fn key_of(guest: &Guest) -> String {
    text(&guest.post("/api/me/key", json!({})).await.ok()["key"]).to_owned()
}

async fn try_key(server: &Server, key: &str) -> Reply {
    Guest::stranger(server.address).post("/api/keys", json!({ "key": key })).await
}

async fn key_status(guest: &Guest) -> Value {
    guest.get("/api/me").await.ok()["key"].take()
}

async fn names_in(jar: &Jar, server: &Server) -> Vec<String> {
    let browser = jar.guest(server.address, None).get("/api/browser").await.ok();
    each(&browser["players"], "name").into_iter().map(String::from).collect()
}

fn database(server: &Server) -> rusqlite::Connection {
    rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap()
}

#[tokio::test]
async fn a_key_works_any_number_of_times_until_it_is_replaced_and_is_never_stored() {
    let mut server = Server::with(&["--no-rate-limits", "--log-level", "trace"]);
    let ana = Guest::named(server.address, "Ana").await;
    assert_eq!(ana.get("/api/me").await.ok()["has_key"], false);
    let issued = ana.post("/api/me/key", json!({})).await.ok();
    let key = text(&issued["key"]);
    assert!(text(&issued["url"]).ends_with(&format!("/key#{key}")));
    assert!(text(&issued["qr_svg"]).contains("<svg"));
    let mut written = server.log();
    server.restart();

    for typed in [key, &key.to_lowercase().replace('-', " "), text(&issued["url"])] {
        let phone = ana.holding(text(&try_key(&server, typed).await.ok()["token"]));
        let me = phone.get("/api/me").await.ok();
        assert_eq!((&me["name"], &me["has_key"]), (&json!("Ana"), &json!(true)));
    }
    assert_eq!(ana.get("/api/me/devices").await.ok()["devices"].as_array().unwrap().len(), 4);
    written += ana.get("/api/me/export").await.text();
    written += &server.log();
    for file in std::fs::read_dir(server.data()).unwrap() {
        written +=
            &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap_or_default());
    }
    assert!(written.contains("Ana"));
    assert!(!written.contains(key) && !written.contains(&key.replace('-', "")));

    let next = key_of(&ana).await;
    for wrong in [key, &next[..9], "", "\0", "ÑÑÑÑÑÑÑÑÑÑÑÑ"] {
        try_key(&server, wrong).await.assert_refused(404, "unknown_key");
    }
    assert_eq!(try_key(&server, &next).await.ok()["name"], "Ana");
}

#[tokio::test]
async fn wrong_keys_count_as_wrong_codes() {
    let server = Server::with(&[]);
    let ana = Guest::named(server.address, "Ana").await;
    let mut misses = 0;
    while try_key(&server, "K7QM-2X").await.status == 404 {
        misses += 1;
        assert!(misses < 1000);
    }
    assert!(misses >= 120);
    // A loaded machine may take long enough to earn a try or two.
    let mut statuses = Vec::new();
    for _ in 0..30 {
        statuses.push(ana.post("/api/codes", json!({"code": "22222222"})).await.status);
    }
    assert!(statuses.contains(&429));
}

#[tokio::test]
async fn a_key_is_needed_from_the_third_game_until_it_is_saved() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let [ana, luis] = table.guests.clone();
    for game in 1..=3 {
        assert_eq!(key_status(&ana).await["needed"], false);
        table.play("1212121").await;
        for seat in [1, 2] {
            table.say(seat, json!({"type": "rematch", "game": game})).await;
        }
    }
    assert_eq!(key_status(&luis).await["needed"], true);

    let make = async || ana.post("/api/me/key", json!({"unsaved": true})).await.ok();
    let (replaced, current) = (make().await, make().await);
    let saved = async |who: &Guest, issued: &Value| {
        who.call("PUT", "/api/me/key/saved", &json!({"key": issued["key"]}).to_string()).await
    };
    saved(&ana, &replaced).await.assert_refused(404, "unknown_key");
    saved(&luis, &current).await.assert_refused(404, "unknown_key");
    assert_eq!(key_status(&ana).await["needed"], true);
    assert_eq!(saved(&ana, &current).await.status, 204);
    assert_eq!(
        key_status(&ana).await,
        json!({"saved": true, "needed": false, "card": false, "from_owner_ms": null})
    );

    let host = Guest::named(server.address, "Eva").await;
    let cup = json!({"name": "Cup", "format": "swiss", "clock": {"initial_s": 60}});
    host.post("/api/tournaments", cup).await.ok();
    assert_eq!(key_status(&host).await["needed"], true);
}

#[tokio::test]
async fn the_owner_gives_a_key_and_a_ban_or_a_deletion_holds() {
    let server = Server::start();
    let (owner, ana) = (Owner::of(&server), Guest::named(server.address, "Ana").await);
    let lost = key_of(&ana).await;
    let mut channel = ana.open("/ws/me").await;
    let printed = owner.run(&["key", "Ana"]);
    let key = printed.lines().last().unwrap();
    channel.until(|message| message["key"]["from_owner_ms"].is_number()).await;
    assert_eq!(each(&owner.status()["log"], "act"), ["key"]);
    try_key(&server, &lost).await.assert_refused(404, "unknown_key");

    owner.run(&["ban", "Ana"]);
    let phone = ana.holding(text(&try_key(&server, key).await.ok()["token"]));
    assert_eq!(key_status(&phone).await["from_owner_ms"], Value::Null);
    phone.post("/api/rooms", json!({"mode": "local"})).await.assert_refused(403, "banned");
    owner.run(&["delete", "Ana"]);
    try_key(&server, key).await.assert_refused(404, "unknown_key");
}

#[tokio::test]
async fn a_card_is_replaced_by_a_card_and_signs_in_for_the_session() {
    let server = Server::start();
    let (at, pupil) = (server.address, Guest::named(server.address, "Ana").await);
    key_of(&pupil).await;
    database(&server).execute("UPDATE player_keys SET card = 'CDFH-JKMN-PRTW'", ()).unwrap();
    pupil.post("/api/me/key", json!({})).await.assert_refused(403, "class_only");
    let card = Owner::of(&server).run(&["key", "Ana"]);
    assert_eq!(card.trim().len(), "CDFH-JKMN-PRTW".len());

    for (body, kept) in [(json!({"key": card}), 0), (json!({"key": card, "stay": true}), 1)] {
        let mut jar = Jar::default();
        jar.call(at, None, "POST /api/keys", body).await.ok();
        jar.call(at, None, "GET /", json!({})).await;
        assert_eq!(jar.call(at, None, "GET /api/me", json!({})).await.ok()["key"]["card"], true);
        jar.close_browser();
        assert_eq!(names_in(&jar, &server).await.len(), kept);
    }
}

#[tokio::test]
async fn a_browser_holds_eight_players_and_a_request_acts_only_as_the_one_that_it_names() {
    let server = Server::start();
    let (at, mut jar) = (server.address, Jar::default());
    let ana = jar.call(at, None, "POST /api/players", json!({"name": "Ana"})).await.ok();
    let luis = Guest::named(at, "Luis").await;
    let (ana, luis_id, key) = (text(&ana["id"]), id_of(&luis).await, key_of(&luis).await);
    let whose = async |jar: &Jar, player: Option<&str>| {
        jar.guest(at, player).get("/api/me").await.json()["name"].take()
    };
    assert_eq!(whose(&jar, Some(&luis_id)).await, Value::Null);

    for _ in 0..2 {
        jar.call(at, Some(ana), "POST /api/keys", json!({ "key": key })).await.ok();
    }
    assert_eq!(luis.get("/api/me/devices").await.ok()["devices"].as_array().unwrap().len(), 2);
    assert_eq!(names_in(&jar, &server).await, ["Ana", "Luis"]);
    assert_eq!([whose(&jar, None).await, whose(&jar, Some(ana)).await], ["Luis", "Ana"]);
    let mut sockets = Vec::new();
    for (id, name) in [(ana, "Ana"), (luis_id.as_str(), "Luis")] {
        let mut socket = jar.guest(at, None).open(&format!("/ws/me?as={id}")).await;
        assert_eq!(socket.until(|message| message["type"] == "me").await["name"], name);
        sockets.push(socket);
    }

    for _ in 2..8 {
        jar.call(at, Some("new"), "POST /api/players", json!({})).await.ok();
    }
    let ninth = jar.call(at, Some("new"), "POST /api/players", json!({})).await;
    ninth.assert_refused(409, "device_full");

    for _ in 0..2 {
        let signed_out = jar.call(at, Some(&luis_id), "DELETE /api/me/session", json!({})).await;
        assert_eq!(signed_out.status, 204);
        assert_eq!(names_in(&jar, &server).await.len(), 7);
    }
    assert_eq!(sockets[1].closed().await, 4401);
    assert!(!jar.cookies.keys().any(|name| name.contains(&luis_id)));
    assert_eq!(whose(&jar, Some(&luis_id)).await, Value::Null);
    assert_eq!(whose(&jar, Some(ana)).await, "Ana");
}

#[tokio::test]
async fn a_shared_computer_keeps_nobody_past_its_session() {
    let mut server = Server::start();
    let (at, mut jar) = (server.address, Jar::default());
    let luis = Guest::named(at, "Luis").await;
    jar.call(at, None, "POST /api/players", json!({"name": "Ana"})).await.ok();
    jar.call(at, None, "PATCH /api/browser", json!({"shared": true})).await;
    let stay = json!({"key": key_of(&luis).await, "stay": true});
    jar.call(at, None, "POST /api/keys", stay).await.ok();
    jar.call(at, Some("new"), "POST /api/players", json!({"name": "Eva"})).await.ok();
    jar.call(at, None, "GET /", json!({})).await;
    assert_eq!(names_in(&jar, &server).await, ["Ana", "Eva", "Luis"]);
    let link = json!({"secret": Owner::of(&server).secret()});
    jar.call(at, None, "POST /api/admin/link", link).await;
    jar.guest(at, None).get("/api/admin/overview").await.ok();

    let restored_session = jar.clone();
    jar.close_browser();
    assert_eq!(jar.guest(at, None).get("/api/admin/overview").await.json()["code"], "not_owner");
    let browser = jar.guest(at, None).get("/api/browser").await.ok();
    assert_eq!(browser, json!({"players": [], "shared": true}));

    let half_a_day_later =
        "UPDATE session_tokens SET expires_ms = expires_ms - 12 * 60 * 60 * 1000";
    database(&server).execute(half_a_day_later, ()).unwrap();
    server.restart();
    eventually(async || names_in(&restored_session, &server).await.is_empty().then_some(())).await;
    luis.get("/api/me").await.ok();
}

#[tokio::test]
async fn a_retry_after_a_lost_answer_adds_no_second_device() {
    let server = Server::start();
    let (ana, phone) = (Guest::named(server.address, "Ana").await, Guest::stranger(server.address));
    let code = ana.post("/api/me/pairing", json!({})).await.ok()["code"].take();
    for (path, body) in [
        ("/api/pairing", json!({"code": code, "once": "the secret of the first phone"})),
        ("/api/keys", json!({"key": key_of(&ana).await, "once": "the secret of the second phone"})),
    ] {
        let (lost, retried) =
            tokio::join!(phone.post(path, body.clone()), phone.post(path, body.clone()));
        assert_eq!(lost.ok(), retried.ok());
        assert_eq!(lost.ok(), phone.post(path, body).await.ok());
        phone.holding(text(&retried.ok()["token"])).get("/api/me").await.ok();
    }
    let another = json!({"code": code, "once": "the secret of a third phone"});
    phone.post("/api/pairing", another).await.assert_refused(410, "used_pairing_code");
    assert_eq!(ana.get("/api/me/devices").await.ok()["devices"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn finished_lessons_add_up_and_are_exported() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let add = async |ids: Value| ana.post("/api/me/lessons", json!({ "finished": ids })).await;
    add(json!(["centre"])).await.ok();
    assert_eq!(
        add(json!(["centre", "odd-even"])).await.ok()["finished"],
        json!(["centre", "odd-even"])
    );
    let too_many: Vec<_> = (0..99).map(|n| n.to_string()).collect();
    for bad in [json!(["fine", "<b>"]), json!([""]), json!(too_many)] {
        add(bad).await.assert_refused(400, "bad_request");
    }
    assert_eq!(ana.get("/api/me/export").await.ok()["lessons"], json!(["centre", "odd-even"]));
}
