//! Who gets in as the owner.

use std::collections::BTreeSet;

use crate::{
    common::cuatro,
    jar::Jar,
    operations::assert_fails_in_one_line,
    owner::{Owner, each, open_link},
    prelude::*,
};

const OVERVIEW: &str = "/api/admin/overview";
const LINK: &str = "/api/admin/link";

fn age_keys(server: &Server, minutes: u32) {
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    db.execute("UPDATE owner_keys SET expires_ms = expires_ms - ?1 * 60000", [minutes]).unwrap();
}

/// The server prints its router at the finest level, so a new route is tried with no change here.
#[tokio::test]
async fn every_owners_route_refuses_everyone_else() {
    let server = Server::with(&["--no-rate-limits", "--log-level", "trace"]);
    let log = server.log();
    let paths: BTreeSet<_> = log.split('"').filter(|path| path.starts_with("/api/admin")).collect();
    assert!(paths.contains(OVERVIEW) && paths.contains(LINK), "{paths:?}");

    let owner = Owner::of(&server);
    let (stranger, player) =
        (Guest::stranger(server.address), Guest::named(server.address, "Ana").await);
    let revoked = owner.browser(server.address).await;
    let cookie = revoked.headers.last().unwrap().1.split_once('=').unwrap().0.to_owned();
    let as_key = |secret: &str| {
        [stranger.holding(secret), stranger.with("Cookie", &format!("{cookie}={secret}"))]
    };
    owner.run(&["revoke"]);
    let signed_out = owner.browser(server.address).await;
    assert_eq!(signed_out.call("DELETE", "/api/admin/session", "").await.status, 204);
    let browser = owner.browser(server.address).await;
    let unused_link = owner.secret();

    let mut others = vec![stranger.clone(), player.browser(), revoked, signed_out];
    others.extend([&player.token, &unused_link, "nonsense"].into_iter().flat_map(as_key));
    let foreign = [
        browser.with("Origin", "https://elsewhere.example"),
        browser.with("Origin", "null"),
        browser.with("Sec-Fetch-Site", "same-site"),
    ];
    let body = json!({"type": "notice", "text": "Hello", "secret": unused_link}).to_string();
    for path in paths {
        let mut methods = 0;
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
            if stranger.call(method, path, "").await.status == 405 {
                continue;
            }
            methods += 1;
            for caller in &foreign {
                caller.call(method, path, &body).await.assert_refused(403, "foreign_origin");
            }
            for caller in others.iter().filter(|_| path != LINK) {
                caller.call(method, path, &body).await.assert_refused(403, "not_owner");
            }
        }
        assert!(methods > 0, "{path}");
    }
    assert_eq!(browser.get(OVERVIEW).await.ok()["notice"], Value::Null);
    assert!(!server.log().contains(&unused_link));
}

#[tokio::test]
async fn a_link_works_once_for_ten_minutes_and_a_session_outlasts_a_restart() {
    let mut server = Server::start();
    let (owner, stranger) = (Owner::of(&server), Guest::stranger(server.address));
    assert!(owner.run(&["link"]).starts_with(&format!("{}/admin#", server.url())));
    let secret = owner.secret();
    let tries = futures::future::join_all((0..8).map(|_| open_link(&stranger, &secret))).await;
    assert_eq!(tries.iter().filter(|reply| reply.status == 204).count(), 1);

    let (browser, old, cancelled) =
        (owner.browser(server.address).await, owner.secret(), owner.secret());
    server.restart();
    age_keys(&server, 10);
    let (_, session) = browser.headers.last().unwrap().1.split_once('=').unwrap();
    for secret in [&secret, &old, session, "", "\u{0}"] {
        open_link(&stranger, secret).await.assert_refused(403, "bad_owner_link");
    }
    assert!(each(&browser.get(OVERVIEW).await.ok()["log"], "act").contains(&"sign_in"));

    let fresh = owner.secret();
    owner.run(&["revoke"]);
    browser.get(OVERVIEW).await.assert_refused(403, "not_owner");
    for secret in [cancelled, fresh] {
        open_link(&stranger, &secret).await.assert_refused(403, "bad_owner_link");
    }
}

#[tokio::test]
async fn a_shared_computer_keeps_no_owner_from_before_nor_a_new_one_for_long() {
    let server = Server::start();
    let (at, owner, mut jar) = (server.address, Owner::of(&server), Jar::default());
    let is_owner = async |jar: &Jar| jar.guest(at, None).get(OVERVIEW).await.status == 200;
    let at_home = owner.browser(at).await;
    jar.call(at, None, "POST /api/admin/link", json!({"secret": owner.secret()})).await;
    assert!(is_owner(&jar).await);
    jar.call(at, None, "PATCH /api/browser", json!({"shared": true})).await;
    assert!(!is_owner(&jar).await);

    jar.call(at, None, "POST /api/admin/link", json!({"secret": owner.secret()})).await;
    let mut closed = jar.clone();
    closed.close_browser();
    assert!(is_owner(&jar).await && !is_owner(&closed).await);
    age_keys(&server, 12 * 60);
    assert!(!is_owner(&jar).await);
    at_home.get(OVERVIEW).await.ok();
}

#[test]
fn every_command_needs_the_servers_database() {
    let (mut server, empty) = (Server::start(), tempfile::tempdir().unwrap());
    let help =
        String::from_utf8(cuatro().args(["admin", "--help"]).output().unwrap().stdout).unwrap();
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands: Vec<_> =
        listed.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"ban"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let run = |more: &[&str]| {
            cuatro().args(["admin", command]).args(more).arg("--data").arg(empty.path()).output()
        };
        let needs_argument = run(&[]).unwrap().status.code() == Some(2);
        assert_fails_in_one_line(
            run(if needs_argument { &["ABCD2345"] } else { &[] }),
            "there is no database",
        );
    }
    assert_eq!(std::fs::read_dir(&empty).unwrap().count(), 0);

    server.terminate();
    let owner = Owner::of(&server);
    assert_fails_in_one_line(owner.try_to(&["notice", "Hello"]), "no server is running");
    let link = owner.run(&["link", "--public-url", "https://example.org/games/"]);
    assert!(link.starts_with("https://example.org/games/admin#"), "{link}");
}
