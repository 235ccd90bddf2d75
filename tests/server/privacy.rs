//! Who sees whom, on one server. The cluster's tests run the same checks across two nodes.

use crate::{
    blocks,
    owner::{Owner, id_of, open_link},
    prelude::*,
    who_sees_whom,
};

fn patient_server() -> Server {
    Server::with(&["--no-rate-limits", "--first-move-s", "600"])
}

#[tokio::test]
async fn no_route_or_socket_shows_anyone_more_than_they_may_see() {
    let server = patient_server();
    who_sees_whom::assert_nothing_leaks(server.address).await;
}

#[tokio::test]
async fn a_block_reaches_old_rooms_and_open_seeks() {
    let server = Server::start();
    blocks::a_blocked_player_does_not_reach_their_old_room([server.address; 2]).await;
    blocks::an_open_seek_follows_a_block_and_an_unblock([server.address; 2]).await;
}

#[tokio::test]
async fn moderation_knows_the_names_in_tournaments() {
    let server = patient_server();
    let (addresses, owner) = ([server.address; 2], Owner::of(&server));
    blocks::an_entrant_is_blocked_reported_and_moderated_under_that_name(addresses, &owner).await;
    blocks::a_banned_host_is_unlisted_and_told_why(addresses, &owner).await;
}

#[tokio::test]
async fn an_entrant_of_release_2_can_be_reported() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises/release-2/cuatro.db");
    let server = Server::prepared(&["--no-push"], &[], |data| {
        std::fs::copy(stored, data.join("cuatro.db")).unwrap();
    });
    let guest = Guest::named(server.address, "New").await;
    let alias = guest.get("/api/games/e485543e6e5edc0e194a").await.ok()["players"][0]["id"].take();
    assert_eq!(guest.post("/api/reports", json!({ "player": alias })).await.status, 204);
    let status = Owner::of(&server).status();
    let reported = status["reported"].as_array().unwrap().iter().find(|it| it["id"] == alias);
    assert_eq!(reported.unwrap()["alias"]["tournament"], "BFJJYEWW");
}

#[tokio::test]
async fn a_rival_at_the_table_can_be_blocked_by_name_but_challenged_only_after_a_game() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let ([ana, luis], eva) = (table.guests.clone(), Guest::named(server.address, "Eva").await);
    let id = id_of(&luis).await;
    let challenge = json!({"mode": "online", "rival": id});
    ana.post("/api/rooms", challenge.clone()).await.assert_refused(404, "no_such_player");
    table.play("1212121").await;
    ana.post("/api/rooms", challenge).await.ok();

    let code = luis.room(json!({"mode": "online"})).await;
    eva.join(&code).await.ask(json!({"type": "sit"}), "state").await;
    eva.call("PUT", &format!("/api/me/blocks/{id}"), "").await;
    assert_eq!(eva.get("/api/me/blocks").await.ok()["players"][0]["name"], "Luis");
}

#[tokio::test]
async fn a_replay_shows_the_rating_of_whoever_chose_the_leaderboards() {
    let server = Server::start();
    let rated = json!({"mode": "online", "rated": true, "days_per_move": 1});
    let mut table = Table::with(server.address, rated).await;
    table.play("1").await;
    table.say(2, json!({"type": "resign", "game": 1})).await;
    table.guests[1].call("PATCH", "/api/me", r#"{"leaderboard": true}"#).await.ok();
    let (visitor, path) =
        (Guest::stranger(server.address), format!("/api/games/{}/ratings", table.game_id()));
    let changes =
        eventually(async || visitor.get(&path).await.json().get("changes").cloned()).await;
    assert_eq!(json!([changes[0], changes[1]["after"]]), json!([null, 1338]));
}

#[tokio::test]
async fn an_act_that_changes_nothing_says_so_and_is_not_logged() {
    let server = Server::start();
    let owner = Owner::of(&server);
    Guest::named(server.address, "Ana").await;
    let said = |words: &[&str]| {
        let output = owner.try_to(words).unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    for act in [
        &["show", "Ana"][..],
        &["unban", "Ana"],
        &["dismiss", "Ana"],
        &["rename", "Ana", "Ana"],
        &["notice", ""],
    ] {
        assert!(said(act).starts_with("nothing changed: "), "{act:?}");
    }
    for act in ["hide", "ban"] {
        assert_eq!(said(&[act, "Ana"]), "done\n");
        assert!(said(&[act, "Ana"]).starts_with("nothing changed: "), "{act}");
    }
    assert_eq!(owner.status()["log"].as_array().unwrap().len(), 2);

    // Hiding a title replaces it, even if its host is hidden already.
    let host = Guest::named(server.address, "Luis").await;
    host.post("/api/tournaments", json!({"name": "The cup", "format": "swiss", "clock": null}))
        .await
        .ok();
    for name in ["Luis", "The cup"] {
        assert_eq!(said(&["hide", name]), "done\n");
    }
}

#[tokio::test]
async fn behind_an_https_proxy_the_owners_cookie_goes_only_to_the_owners_routes() {
    let url = "https://example.org/games/cuatro";
    let server = Server::with(&["--trusted-proxy", "127.0.0.1", "--public-url", url]);
    let browser = (Guest::stranger(server.address).with("Host", "example.org"))
        .with("X-Forwarded-Proto", "https")
        .with("Origin", "https://example.org");
    let welcome = open_link(&browser, &Owner::of(&server).secret()).await;
    let attributes: Vec<_> = welcome.header("set-cookie").unwrap().split("; ").collect();
    for wanted in ["Path=/games/cuatro/api/admin", "Secure", "HttpOnly", "SameSite=Strict"] {
        assert!(attributes.contains(&wanted), "{attributes:?}");
    }
    let browser = browser.with("Cookie", attributes[0]);
    browser.get("/games/cuatro/api/admin/overview").await.ok();
    let farewell = browser.call("DELETE", "/games/cuatro/api/admin/session", "").await;
    let removal = farewell.header("set-cookie").unwrap();
    assert!(removal.contains("Path=/games/cuatro/api/admin") && removal.contains("Max-Age=0"));
}
