//! The page, its files and its link previews.

use crate::prelude::*;

#[tokio::test]
async fn a_link_preview_names_the_host_as_text_and_takes_no_seat() {
    let server = Server::start();
    let (host, fetcher) = (
        Guest::named(server.address, "<img src=x>").await,
        Guest::named(server.address, "Eva").await,
    );
    let code =
        host.room(json!({"mode": "online", "clock": {"initial_s": 90, "increment_s": 2}})).await;
    for (language, words) in
        [("es-MX,en;q=0.8", "te invita"), ("fr,es;q=0.2,en;q=0.5", "invites you")]
    {
        let page =
            fetcher.browser().with("Accept-Language", language).get(&format!("/r/{code}")).await;
        assert!(
            page.text().contains(&format!("&lt;img src=x&gt; {words}"))
                && page.text().contains("1:30 + 2")
        );
        assert!(!page.text().contains("<img src=x>") && !page.text().contains("{{"));
        assert!(page.header("content-security-policy").unwrap().contains("script-src 'self';"));
    }
    assert_eq!(host.join(&code).await.state["players"][1], Value::Null);
    assert_eq!(Guest::stranger(server.address).get("/").await.header("set-cookie"), None);

    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let replay = fetcher.get(&format!("/g/{}", table.game_id())).await;
    assert!(replay.text().contains("Ana vs Luis") && replay.text().contains("Ana won."));
}

#[tokio::test]
async fn files_are_compressed_and_cached_under_their_build() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let page = stranger.get("/").await;
    let script = page
        .text()
        .split('"')
        .find(|word| word.starts_with("assets/") && word.ends_with(".js"))
        .unwrap();
    let (plain, packed) = (
        stranger.get(&format!("/{script}")).await,
        stranger.with("Accept-Encoding", "br, gzip").get(&format!("/{script}")).await,
    );
    assert_eq!(
        (plain.header("content-encoding"), packed.header("content-encoding")),
        (None, Some("gzip"))
    );
    assert!(
        packed.body.len() < plain.body.len()
            && packed.header("cache-control").unwrap().contains("immutable")
    );

    let tag = stranger.get("/manifest.webmanifest").await.header("etag").unwrap().to_owned();
    assert_eq!(stranger.with("If-None-Match", &tag).get("/manifest.webmanifest").await.status, 304);
    let lost = stranger.with("Accept", "text/html").get("/no/such/page").await;
    assert!(lost.status == 404 && lost.text().contains(r#"href="../../""#));
}

#[tokio::test]
async fn a_public_url_names_invitations_and_scopes_the_cookie() {
    let server = Server::with(&["--public-url", "https://example.org/games/cuatro/"]);
    let ana = Guest::named(server.address, "Ana").await;
    let page = ana.browser().with("Origin", "https://example.org");
    // Whether or not the proxy takes the sub-path off.
    for root in ["", "/games/cuatro"] {
        let room = page.post(&format!("{root}/api/rooms"), json!({"mode": "online"})).await.ok();
        assert_eq!(
            room["url"],
            format!("https://example.org/games/cuatro/r/{}", text(&room["code"]))
        );
        let state =
            page.open(&format!("{root}/ws/{}", text(&room["code"]))).await.expect("state").await;
        assert_eq!(
            (&state["url"], &state["you"], &state["reachable"]),
            (&room["url"], &json!([1]), &json!(true))
        );
        let visit = page.get(&format!("{root}/api/me")).await;
        assert!(visit.header("set-cookie").is_some_and(|cookie| {
            cookie.contains("Path=/games/cuatro;") && cookie.contains("; Secure;")
        }));
    }
    assert_eq!(page.get("/games/cuatro").await.header("location"), Some("/games/cuatro/"));
}

#[tokio::test]
async fn on_loopback_alone_clients_are_told_that_nobody_can_join() {
    let server = Server::start();
    assert_eq!(Table::set(server.address).await.ana.state["reachable"], false);
    assert!(server.log().contains("Other devices cannot join"));
}

#[tokio::test]
async fn a_public_path_that_looks_like_a_route_is_not_taken_off_twice() {
    let server = Server::with(&["--public-url", "https://example.org/play"]);
    assert_eq!(Guest::stranger(server.address).get("/play/easy").await.status, 200);
}

#[tokio::test]
async fn a_practice_game_is_previewed_as_one() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let code = ana.room(json!({"mode": "practice", "level": "easy", "moves": "121212"})).await;
    let mut board = ana.join(&code).await;
    board.send(json!({"type": "move", "game": 1, "ply": 6, "column": 1})).await;
    board.until(|message| message["result"]["winner"].is_number()).await;
    let page = ana.get(&format!("/g/{}", text(&board.state["game"]["id"]))).await;
    assert!(page.text().contains("Practice from a chosen") && !page.text().contains("Ana won"));
}
