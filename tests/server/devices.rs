//! One browser at two servers, the names of devices, and the route that tells what a code is for.

use crate::{jar::Jar, prelude::*};

async fn call(jar: &mut Jar, server: &Server, request: &str) -> Value {
    let reply = jar.call(server.address, None, request, json!({})).await;
    serde_json::from_slice(&reply.body).unwrap_or_default()
}

#[tokio::test]
async fn two_servers_on_one_host_each_keep_their_player() {
    let (first, second) = (Server::start(), Server::start());
    // As the first release left it, and not yet seen by this one.
    let ana = Guest::named(first.address, "Ana").await;
    let mut jar = Jar::default();
    jar.cookies.insert("cuatro_token".to_owned(), ana.token.clone());

    call(&mut jar, &second, "GET /").await;
    let other = call(&mut jar, &second, "POST /api/players").await;
    assert_eq!(call(&mut jar, &first, "GET /api/me").await["name"], "Ana");
    assert_eq!(call(&mut jar, &second, "GET /api/me").await["id"], other["id"]);
    call(&mut jar, &second, "DELETE /api/me").await;
    assert_eq!(jar.cookies.values().collect::<Vec<_>>(), [&ana.token]);
    assert!(!jar.cookies.contains_key("cuatro_token"));

    // Another server's plain cookie does not take its place.
    jar.cookies.insert("cuatro_token".to_owned(), text(&other["token"]).to_owned());
    assert_eq!(call(&mut jar, &first, "GET /api/me").await["name"], "Ana");
}

#[tokio::test]
async fn devices_are_named_and_a_code_says_what_it_is_for() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await.with("User-Agent", "(Windows) Firefox/140");
    let phone = Guest::stranger(server.address).with("User-Agent", "(iPhone) Safari/604");
    let link = ana.post("/api/me/pairing", json!({})).await.ok();
    let room = ana.room(json!({"mode": "online"})).await;
    for (code, kind) in [(text(&link["code"]), "device"), (&room, "room")] {
        let found = phone.post("/api/codes", json!({"code": code.to_lowercase()})).await.ok();
        assert_eq!(found, json!({"code": code, "kind": kind}));
    }
    for wrong in ["2222 2222", "\0"] {
        phone.post("/api/codes", json!({"code": wrong})).await.assert_refused(404, "unknown_code");
    }

    phone.post("/api/pairing", json!({"code": link["code"]})).await.ok();
    let list = ana.get("/api/me/devices").await.ok();
    let mut names = [0, 1].map(|nth| text(&list["devices"][nth]["name"]));
    names.sort_unstable();
    assert_eq!(names, ["Firefox · Windows", "Safari · iPhone"]);
}
