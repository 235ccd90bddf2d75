//! Guests, their cookies, their other devices and their data.

use crate::prelude::*;

#[tokio::test]
async fn a_guest_is_made_with_no_sign_up_and_stays_the_same() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let made = stranger.call("POST", "/api/players", "").await;
    let ana = stranger.holding(text(&made.ok()["token"]));
    let cookie = made.header("set-cookie").unwrap();
    let (name, rest) = cookie.split_once('=').unwrap();
    assert!(name.starts_with("cuatro_token_") && made.headers("set-cookie").len() == 1);
    assert_eq!(rest, format!("{}; HttpOnly; SameSite=Lax; Path=/; Max-Age=34560000", ana.token));
    let browser = stranger.clone().with("Cookie", &format!("{name}={}", ana.token));
    for visit in ["/", "/api/me"] {
        assert_eq!(browser.get(visit).await.header("set-cookie"), Some(cookie));
    }
    assert_eq!(ana.browser().post("/api/players", json!({})).await.ok(), made.ok());

    let blank = json!({"played": 0, "wins": 0, "draws": 0, "losses": 0, "streak": 0, "best_streak": 0, "best_score": 0, "total_score": 0, "rank": null});
    assert_eq!(
        ana.get("/api/me").await.ok()["levels"],
        json!({"easy": blank, "medium": blank, "hard": blank, "perfect": blank})
    );
}

#[tokio::test]
async fn two_tabs_opened_together_make_one_player() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let first_visit =
        || stranger.post("/api/players", json!({"once": "a secret that both tabs hold"}));
    let (one, other) = tokio::join!(first_visit(), first_visit());
    assert_eq!(one.ok(), other.ok());
    assert_eq!(
        stranger.holding(text(&one.ok()["token"])).get("/api/me").await.ok()["id"],
        one.ok()["id"]
    );
}

#[tokio::test]
async fn no_token_is_stored_or_logged() {
    let mut server = Server::with(&["--log-level", "trace", "--no-backups"]);
    let mut table = Table::set(server.address).await;
    table.guests[1]
        .browser()
        .join(&table.code)
        .await
        .assert_refused(json!({"type": "claim", "game": 1}), "claim_not_allowed")
        .await;
    table.play("4").await;
    server.kill();
    let files = [server.data(), server.data().join("backups")]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).into_iter().flatten())
        .filter(|entry| entry.as_ref().unwrap().path().is_file())
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let written =
        String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>()).into_owned() + &server.log();
    assert!(written.contains("Luis") && server.log().contains(&table.code));
    assert!(table.guests.iter().all(|guest| !written.contains(&guest.token)));
}

#[tokio::test]
async fn a_cookie_counts_only_from_our_own_origin() {
    let server = Server::start();
    let table = Table::set(server.address).await;
    let ana = &table.guests[0];
    for origin in ["http://example.org", "null", "http://127.0.0.1:1"] {
        let page = ana.browser().with("Origin", origin);
        assert_eq!(page.join(&table.code).await.state["you"], json!([]));
        page.call("DELETE", "/api/me", "").await.assert_refused(403, "foreign_origin");
        page.post("/api/players", json!({})).await.assert_refused(403, "foreign_origin");
        assert_eq!(ana.with("Origin", origin).join(&table.code).await.state["you"], json!([1]));
    }
    assert_eq!(
        ana.browser().with("Origin", &server.url()).join(&table.code).await.state["you"],
        json!([1])
    );
}

#[tokio::test]
async fn a_new_name_reaches_the_room_and_the_history() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let rename = async |name: &str| {
        table.guests[0].call("PATCH", "/api/me", &json!({ "name": name }).to_string()).await
    };
    for bad in ["", "\u{1b}[2J", "a\u{202e}b", &"x".repeat(21)] {
        rename(bad).await.assert_refused(400, "bad_name");
    }
    assert_eq!(rename(" <b>O'Neil ").await.ok()["name"], "<b>O'Neil");
    assert_eq!(table.both("state").await["players"][0]["name"], "<b>O'Neil");
    let game = table.guests[1].get(&format!("/api/games/{}", table.game_id())).await.ok();
    assert_eq!(game["players"][0]["name"], "<b>O'Neil");
}

#[tokio::test]
async fn pairing_gives_another_device_the_seat_until_it_is_revoked() {
    let mut server = Server::start();
    let table = Table::set(server.address).await;
    let (ana, phone) = (&table.guests[0], Guest::named(server.address, "Phone").await);
    let pairing = ana.post("/api/me/pairing", json!({})).await.ok();
    assert!(text(&pairing["url"]).ends_with(&format!("/pair#{}", text(&pairing["code"]))));
    server.restart();

    let code = json!({"code": text(&pairing["code"]).to_lowercase()});
    for wrong in ["K7QM2XPD", "no"] {
        phone
            .post("/api/pairing", json!({ "code": wrong }))
            .await
            .assert_refused(404, "wrong_pairing_code");
    }
    assert_eq!(
        phone.post("/api/pairing/preview", code.clone()).await.ok(),
        json!({"name": "Ana", "same_player": false})
    );
    let phone = phone.holding(text(&phone.post("/api/pairing", code.clone()).await.ok()["token"]));
    phone.post("/api/pairing", code).await.assert_refused(410, "used_pairing_code");
    let (mut on_phone, mut at_home) = (phone.join(&table.code).await, ana.join(&table.code).await);
    assert_eq!(on_phone.play(4).await, at_home.expect("moved").await);

    let devices = ana.get("/api/me/devices").await.ok();
    assert_eq!(
        (&devices["devices"][0]["current"], &devices["devices"][1]["current"]),
        (&json!(true), &json!(false))
    );
    let path = format!("/api/me/devices/{}", text(&devices["devices"][1]["id"]));
    table.guests[1].call("DELETE", &path, "").await.assert_refused(404, "not_found");
    assert_eq!(ana.call("DELETE", &path, "").await.status, 204);
    assert_eq!(on_phone.closed().await, 1012);
    phone.get("/api/me").await.assert_refused(401, "no_identity");
    at_home.assert_quiet().await;
}

#[tokio::test]
async fn deleting_my_data_leaves_my_rivals_history_without_my_name() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    for seat in [1, 2] {
        table.say(seat, json!({"type": "rematch", "game": 1})).await;
    }
    table.play("44").await;
    let [ana, luis] = table.guests.clone();
    let own_code = ana.room(json!({"mode": "local"})).await;
    let mut own = luis.join(&own_code).await;

    let export = ana.get("/api/me/export").await.ok();
    assert_eq!(
        (&export["player"]["name"], &export["games"][0]["moves"], &export["rooms"][0]["moves"]),
        (&json!("Ana"), &json!("1212121"), &json!("44"))
    );

    let deleted = ana.browser().call("DELETE", "/api/me", "").await;
    assert!(deleted.status == 204 && deleted.header("set-cookie").unwrap().contains("Max-Age=0"));
    ana.get("/api/me").await.assert_refused(401, "no_identity");
    let left = table.luis.until(|message| message["players"][0]["name"] == "").await;
    assert_eq!(
        (&left["game"]["result"]["winner"], &left["game"]["result"]["reason"]),
        (&json!(2), &json!("abandonment"))
    );
    table.luis.assert_refused(json!({"type": "rematch", "game": 2}), "offer_out_of_place").await;
    own.assert_turned_away("room_closed", 4410).await;
    let history = luis.get("/api/me/games").await;
    assert_eq!(history.ok()["games"][1]["moves"], "1212121");
    assert!(!history.text().contains("Ana"));
}

#[tokio::test]
async fn a_socket_opened_before_its_token_ended_gets_no_seat() {
    let server = Server::start();
    let (ana, eva) =
        (Guest::named(server.address, "Ana").await, Guest::named(server.address, "Eva").await);
    let seek = json!({"type": "seek", "clock": {"initial_s": 60}});
    let (mut watching, mut lobby) =
        (eva.join(&ana.room(json!({"mode": "online"})).await).await, eva.open("/ws/lobby").await);
    lobby.ask(seek.clone(), "seeking").await;
    assert_eq!(eva.call("DELETE", "/api/me", "").await.status, 204);

    watching.assert_refused(json!({"type": "sit"}), "no_identity").await;
    assert_eq!(lobby.expect("seek_ended").await["cause"], "player_gone");
    lobby.assert_refused(seek.clone(), "no_identity").await;
    // The next two seekers find each other, and not her.
    let luis = Guest::named(server.address, "Luis").await;
    let (mut first, mut second) = (ana.open("/ws/lobby").await, luis.open("/ws/lobby").await);
    first.ask(seek.clone(), "seeking").await;
    second.send(seek).await;
    let matched = second.until(|message| message["type"] == "matched").await;
    assert_eq!(first.expect("matched").await["code"], matched["code"]);
}
