//! Each limit refuses quickly and clearly, and a bystander's game goes on.

use futures::{SinkExt, future::join_all};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::tungstenite::Message;

use crate::prelude::*;

/// A server with its limits on, which believes who this machine says a request is from.
struct Public {
    server: Server,
    bystanders: Table,
}

impl Public {
    async fn start(flags: &[&str]) -> Self {
        let server = Server::with(&[flags, &["--trusted-proxy", "127.0.0.1"]].concat());
        Self { bystanders: Table::set(server.address).await, server }
    }

    fn from(&self, address: &str) -> Guest {
        Guest::stranger(self.server.address).with("X-Forwarded-For", address)
    }

    async fn assert_the_game_goes_on(mut self) {
        assert_eq!(self.bystanders.play("1212121").await["result"]["winner"], 1);
    }
}

/// Repeats a request until it is refused for its rate, and gives how many went through.
async fn allowed(mut request: impl AsyncFnMut(usize) -> Reply) -> usize {
    for count in 0..50_000 {
        let reply = request(count).await;
        if reply.status == 429 {
            reply.assert_refused(429, "rate_limited");
            return count;
        }
    }
    panic!("never refused");
}

#[tokio::test]
async fn a_class_of_sixty_behind_one_address_plays_together() {
    let server = Server::with(&[]);
    let tables = join_all((0..30).map(async |_| {
        let mut table = Table::set(server.address).await;
        for guest in &table.guests {
            assert_eq!(guest.get(&format!("/r/{}", table.code)).await.status, 200);
            guest.get("/api/me").await.ok();
            for level in ["easy", "medium", "hard", "perfect"] {
                guest.join(&guest.room(json!({"mode": "ai", "level": level})).await).await;
            }
        }
        table.play("1212121").await
    }));
    assert!(tables.await.iter().all(|moved| moved["result"]["winner"] == 1));
}

#[tokio::test]
async fn a_message_over_the_limit_closes_the_socket_with_1009() {
    let public = Public::start(&[]).await;
    let padded = |bytes: usize| json!({"type": "ping", "x": "x".repeat(bytes - 22)});
    for too_long in [4097, 70_000] {
        let mut socket = public.from("192.0.2.1").join(&public.bystanders.code).await;
        socket.ask(padded(4096), "pong").await;
        socket.send(padded(too_long)).await;
        let end = loop {
            match socket.receive().await {
                Ok(message) => assert_eq!(message["type"], "presence"),
                Err(code) => break code,
            }
        };
        assert_eq!(end, 1009);
    }
    let body = json!({"name": "x".repeat(9000)});
    public.from("192.0.2.1").post("/api/players", body).await.assert_refused(413, "too_large");
    assert_eq!(
        public.from("192.0.2.1").with("Cookie", &"x".repeat(100_000)).get("/").await.status,
        431
    );
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn a_flood_of_messages_is_refused_and_then_cut_off() {
    let public = Public::start(&[]).await;
    let mut socket = public.from("192.0.2.1").join(&public.bystanders.code).await;
    for _ in 0..5000 {
        let _ = socket.stream.feed(Message::text(r#"{"type":"ping"}"#)).await;
    }
    let _ = socket.stream.flush().await;
    socket.until(|message| message["code"] == "rate_limited").await;
    assert_eq!(socket.closed().await, 4429);
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn new_players_and_rooms_are_limited_by_address_and_by_ipv6_prefix() {
    let public = Public::start(&[]).await;
    let ana = public.from("2001:db8::1").sign_in("Ana").await;
    let saved = ana.room(json!({"mode": "local"})).await;
    let players = allowed(async |n| {
        public.from(&format!("2001:db8::{n:x}")).post("/api/players", json!({})).await
    })
    .await;
    let rooms = allowed(async |_| ana.post("/api/rooms", json!({"mode": "online"})).await).await;
    assert!(players >= 149 && rooms >= 499, "{players} players, {rooms} rooms");
    assert_eq!(ana.room(json!({"mode": "local"})).await, saved);
    public.from("2001:db8:1::1").sign_in("Eva").await.room(json!({"mode": "online"})).await;
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn requests_are_limited_by_address() {
    let public = Public::start(&[]).await;
    // Many to a connection, to outrun the allowance's refill on a slow machine too.
    let request = "GET /api/rooms HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n";
    let requests = request.repeat(10_000) + &request.replace("Host", "Connection: close\r\nHost");
    let (mut answers, mut asking) =
        TcpStream::connect(public.server.address).await.unwrap().into_split();
    let mut heard = String::new();
    let (sent, read) = tokio::join!(
        asking.write_all(requests.as_bytes()),
        soon(answers.read_to_string(&mut heard))
    );
    sent.and(read).unwrap();
    assert!(heard.matches("200 OK").count() >= 2000 && heard.contains("rate_limited"));
    public.from("192.0.2.2").get("/api/rooms").await.ok();
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let claiming = |guest: &Guest, hops: String| guest.with("X-Forwarded-For", &hops);
    let direct = Server::with(&[]);
    let guest = Guest::stranger(direct.address);
    let count = allowed(async |n| {
        claiming(&guest, format!("10.0.{}.{}", n / 256, n % 256))
            .post("/api/players", json!({}))
            .await
    });
    assert!(count.await < 1000);

    // What stands before the proxy's own entry, the client wrote.
    let public = Public::start(&[]).await;
    let guest = public.from("");
    let count = allowed(async |n| {
        claiming(&guest, format!("10.0.{}.{}, 192.0.2.1", n / 256, n % 256))
            .post("/api/players", json!({}))
            .await
    });
    assert!(count.await < 1000);
}

#[tokio::test]
async fn guessing_codes_is_cut_short_without_locking_out_those_who_sit_there() {
    let public = Public::start(&[]).await;
    let guesser = public.from("192.0.2.1");
    let guess = async |_| guesser.post("/api/pairing", json!({"code": "K7QM2XPD"})).await;
    assert!(allowed(guess).await >= 120);

    // The bar lapses by itself, so keep guessing until a right code meets it.
    let path = format!("/ws/{}", public.bystanders.code);
    eventually(async || {
        guesser.open("/ws/K7QM2XPD").await.closed().await;
        (guesser.open(&path).await.next().await["code"] == "rate_limited").then_some(())
    })
    .await;
    let neighbour = guesser.holding(&public.bystanders.guests[0].token);
    assert_eq!(neighbour.join(&public.bystanders.code).await.state["you"], json!([1]));
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn sockets_are_limited_by_address_and_in_all() {
    let public = Public::start(&["--max-connections", "515"]).await;
    let (greedy, other) = (public.from("192.0.2.1"), public.from("192.0.2.2"));
    let lobby = async |guest: &Guest| {
        let mut socket = guest.open("/ws/lobby").await;
        socket.assert_quiet().await;
        socket
    };
    let mut held = Vec::new();
    for _ in 0..512 {
        held.push(lobby(&greedy).await);
    }
    greedy.open("/ws/lobby").await.assert_turned_away("rate_limited", 4429).await;
    held.push(lobby(&other).await);
    other.open("/ws/lobby").await.assert_turned_away("server_full", 1013).await;
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn http_connections_are_limited_by_address() {
    let server = Server::with(&["--stall-ms", "600000", "--metrics-listen", "127.0.0.1:0"]);
    let mut bystanders = Table::set(server.address).await;
    let mut held = Vec::new();
    for _ in 0..=512 {
        held.push(TcpStream::connect(server.address).await.unwrap());
    }
    Reply::read(held.last_mut().unwrap()).await.assert_refused(429, "rate_limited");
    bystanders.play("44").await;
    let scraped = Guest::stranger(server.metrics.unwrap()).get("/metrics").await;
    for series in ["cuatro_refusals_total{code=\"rate_limited\"} ", "cuatro_store_errors_total 0"] {
        assert!(scraped.text().contains(series), "{}", scraped.text());
    }
}

#[tokio::test]
async fn a_request_that_never_finishes_is_cut_off() {
    let public = Public::start(&["--stall-ms", "3000"]).await;
    let starts = [
        "",
        "GET / HTTP/1.1\r\nHo",
        "POST /api/players HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    ];
    join_all(starts.map(async |start| {
        let mut stream = TcpStream::connect(public.server.address).await.unwrap();
        stream.write_all(start.as_bytes()).await.unwrap();
        let mut answer = String::new();
        let _ = soon(stream.read_to_string(&mut answer)).await;
        assert!(!answer.contains("200 OK"));
    }))
    .await;
    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn reactions_and_analyses_have_rates_of_their_own() {
    let public = Public::start(&[]).await;
    let mut table = Table::set(public.server.address).await;
    // Fewer than the socket's own allowance.
    for _ in 0..30 {
        table.ana.send(json!({"type": "react", "reaction": "wow"})).await;
    }
    table.ana.until(|message| message["code"] == "rate_limited").await;

    let student = public.from("192.0.2.1");
    let path = "/api/analysis?moves=2577713147446472141546176336233136565552";
    let hundreds = allowed(async |_| {
        let replies = join_all((0..100).map(|_| student.get(path))).await;
        replies.into_iter().max_by_key(|reply| reply.status == 429).unwrap()
    });
    assert!(hundreds.await >= 3);
    student.get("/api/rooms").await.ok();

    public.assert_the_game_goes_on().await;
}

#[tokio::test]
async fn connections_stop_short_of_the_limit_on_open_files() {
    let flags = ["--no-rate-limits", "--stall-ms", "600000"];
    let server =
        Server::prepared(&flags, &["sh", "-c", r#"ulimit -n 164; exec "$0" "$@""#], |_| {});
    let mut bystanders = Table::set(server.address).await;
    let mut held = Vec::new();
    for _ in 0..300 {
        held.push(TcpStream::connect(server.address).await.unwrap());
    }
    Reply::read(held.last_mut().unwrap()).await.assert_refused(503, "server_full");
    bystanders.play("44").await;
}

#[tokio::test]
async fn a_name_cannot_change_often_enough_to_be_a_chat() {
    let public = Public::start(&[]).await;
    let neighbours = public.from("192.0.2.1");
    let (ana, eva) = (neighbours.clone().sign_in("Ana").await, neighbours.sign_in("Eva").await);
    let rename = async |guest: &Guest, n| {
        guest.call("PATCH", "/api/me", &json!({"name": format!("Line {n}")}).to_string()).await
    };
    assert!((10..20).contains(&allowed(async |n| rename(&ana, n).await).await));
    ana.post("/api/players", json!({"name": "Ann"})).await.assert_refused(429, "rate_limited");
    rename(&eva, 0).await.ok();
    public.assert_the_game_goes_on().await;
}
