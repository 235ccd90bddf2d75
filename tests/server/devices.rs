//! One browser at two servers, the names of devices, and the route that tells what a code is for.

use std::collections::BTreeMap;

use crate::prelude::*;

/// A browser's cookies for one host, which it sends to every port.
#[derive(Default)]
struct Jar(BTreeMap<String, String>);

impl Jar {
    async fn call(&mut self, server: &Server, method: &str, path: &str) -> Value {
        let cookies: Vec<_> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let browser = Guest::stranger(server.address).with("Cookie", &cookies.join("; "));
        let answer = browser.call(method, path, "").await;
        for cookie in answer.headers("set-cookie") {
            let (name, value) = cookie.split(';').next().unwrap().split_once('=').unwrap();
            self.0.insert(name.to_owned(), value.to_owned());
        }
        self.0.retain(|_, value| !value.is_empty());
        serde_json::from_slice(&answer.body).unwrap_or_default()
    }
}

#[tokio::test]
async fn two_servers_on_one_host_each_keep_their_player() {
    let (first, second) = (Server::start(), Server::start());
    // As the first release left it, and not yet seen by this one.
    let ana = Guest::named(first.address, "Ana").await;
    let mut jar = Jar([("cuatro_token".to_owned(), ana.token.clone())].into());

    jar.call(&second, "GET", "/").await;
    let other = jar.call(&second, "POST", "/api/players").await;
    assert_eq!(jar.call(&first, "GET", "/api/me").await["name"], "Ana");
    assert_eq!(jar.call(&second, "GET", "/api/me").await["id"], other["id"]);
    jar.call(&second, "DELETE", "/api/me").await;
    assert_eq!(jar.0.values().collect::<Vec<_>>(), [&ana.token]);
    assert!(!jar.0.contains_key("cuatro_token"));

    // Another server's plain cookie does not take its place.
    jar.0.insert("cuatro_token".to_owned(), text(&other["token"]).to_owned());
    assert_eq!(jar.call(&first, "GET", "/api/me").await["name"], "Ana");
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
