//! What real proxies send, and schools behind one address.

use crate::prelude::*;

const PROXIED: &[&str] = &["--trusted-proxy", "127.0.0.1"];

fn from(server: &Server, address: &str) -> Guest {
    Guest::stranger(server.address).with("X-Forwarded-For", address)
}

/// How many new players the guest's address gets, of `most`.
async fn admitted(guest: &Guest, most: usize) -> usize {
    for count in 0..most {
        if guest.post("/api/players", json!({})).await.status == 429 {
            return count;
        }
    }
    most
}

#[tokio::test]
async fn a_socket_that_traefik_calls_wss_gives_https_invitations() {
    let server = Server::with(PROXIED);
    let ana = Guest::named(server.address, "Ana").await.with("X-Forwarded-Host", "example.org");
    let code = ana.room(json!({"mode": "online"})).await;
    let state = ana.with("X-Forwarded-Proto", "wss").join(&code).await.state.to_string();
    assert!(state.contains(&format!("https://example.org/r/{code}")), "{state}");
}

#[tokio::test]
async fn a_forwarded_address_counts_whatever_its_port_and_the_log_names_the_flag() {
    let server = Server::with(&[PROXIED, &["--people-per-address", "2"]].concat());
    for (first, again) in
        [("192.0.2.1:50001", "192.0.2.1:50002"), ("[2001:db8::1]:443", "2001:db8::2")]
    {
        assert_eq!(admitted(&from(&server, first), 9).await, 5);
        assert_eq!(admitted(&from(&server, again), 9).await, 0);
    }
    let log = server.log();
    assert_eq!(log.matches("--people-per-address").count(), 1, "{log}");
    assert!(log.contains("192.0.2.1 has met the limit on new players"), "{log}");
}

#[tokio::test]
async fn a_school_of_600_gets_in_when_the_server_is_told_of_it() {
    let server = Server::with(&["--people-per-address", "600"]);
    let pupil = async |_| {
        let guest = Guest::named(server.address, "Pupil").await;
        let mut lobby = guest.open("/ws/lobby").await;
        lobby.assert_quiet().await;
        lobby
    };
    let mut sockets = Vec::new();
    for _class in 0..10 {
        sockets.extend(futures::future::join_all((0..60).map(pupil)).await);
    }
    assert!(!server.log().contains("--people-per-address"));
}

#[tokio::test]
async fn a_proxy_that_is_set_up_wrong_leaves_one_hint_in_the_log() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    stranger.with("Origin", "https://elsewhere.example").post("/api/players", json!({})).await;
    stranger.get("/ws/lobby").await;
    assert!(!server.log().contains("WARN"), "neither is a proxy's fault");

    for _ in 0..2 {
        let portless =
            stranger.with("Host", "example.org").with("Origin", "http://example.org:8080");
        portless.post("/api/players", json!({})).await.assert_refused(403, "foreign_origin");
        let not_upgraded = stranger.with("Sec-WebSocket-Key", "dGhlIHNhbXBsZSBub25jZQ==");
        not_upgraded.get("/ws/lobby").await.assert_refused(400, "bad_request");
        from(&server, "192.0.2.1").get("/api/server").await.ok();
    }
    for hint in ["pass the Host with its port", "Upgrade and Connection", "--trusted-proxy"] {
        assert_eq!(server.log().matches(hint).count(), 1, "{hint}");
    }
}
