//! HTTP and WebSockets in literal JSON, for tests of the exact shapes on the wire and of what no
//! well-made client would send.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::net::SocketAddr;

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, client::IntoClientRequest, http::HeaderName},
};

use crate::common::{Server, TIMEOUT};

/// Fails the test, instead of hanging it, if the event never comes.
pub async fn soon<T>(event: impl Future<Output = T>) -> T {
    tokio::time::timeout(TIMEOUT, event).await.expect("the event never came")
}

/// For what the server announces to nobody: asks until the answer is there.
pub async fn eventually<T>(mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    soon(async {
        loop {
            match ask().await {
                Some(answer) => break answer,
                None => tokio::time::sleep(std::time::Duration::from_millis(20)).await,
            }
        }
    })
    .await
}

pub async fn until_metric(server: &Server, line: &str) {
    let scraper = Guest::stranger(server.metrics.unwrap());
    eventually(async || {
        scraper.get("/metrics").await.text().lines().any(|each| each == line).then_some(())
    })
    .await;
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub async fn read(stream: &mut TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A refusal may be followed by a reset, which is no loss once it has been read.
        let _ = soon(stream.read_to_end(&mut bytes)).await;
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("an answer");
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(each, _)| each.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn headers(&self, name: &str) -> Vec<&str> {
        let headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers
            .filter(|(each, _)| each.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
            .collect()
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        self.json()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, code: &str) {
        let body = self.json();
        assert_eq!((self.status, text(&body["code"])), (status, code));
        assert!(!text(&body["message"]).is_empty());
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// Someone who sends the same headers with every request.
#[derive(Clone)]
pub struct Guest {
    pub address: SocketAddr,
    pub headers: Vec<(String, String)>,
    pub token: String,
}

impl Guest {
    pub fn stranger(address: SocketAddr) -> Self {
        Self { address, headers: Vec::new(), token: String::new() }
            .with("Host", &address.to_string())
    }

    pub async fn named(address: SocketAddr, name: &str) -> Self {
        Self::stranger(address).sign_in(name).await
    }

    pub async fn sign_in(self, name: &str) -> Self {
        let identity = self.post("/api/players", json!({ "name": name })).await.ok();
        self.holding(text(&identity["token"]))
    }

    pub fn holding(&self, token: &str) -> Self {
        Self { token: token.to_owned(), ..self.with("Authorization", &format!("Bearer {token}")) }
    }

    /// The same player, known by the cookie instead.
    pub fn browser(&self) -> Self {
        Self::stranger(self.address)
            .with("Cookie", &format!("theme=dark; cuatro_token={}", self.token))
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut guest = self.clone();
        guest.headers.retain(|(each, _)| each != name);
        guest.headers.push((name.to_owned(), value.to_owned()));
        guest
    }

    pub async fn call(&self, method: &str, path: &str, body: &str) -> Reply {
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request = format!(
            "{method} {path} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        let _ = stream.write_all(request.as_bytes()).await;
        Reply::read(&mut stream).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.call("GET", path, "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.call("POST", path, &body.to_string()).await
    }

    /// Gives the room's code.
    pub async fn room(&self, body: Value) -> String {
        text(&self.post("/api/rooms", body).await.ok()["code"]).to_owned()
    }

    pub async fn open(&self, path: &str) -> Socket {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for (name, value) in &self.headers {
            request
                .headers_mut()
                .insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        let stream = TcpStream::connect(self.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let (stream, _) = soon(tokio_tungstenite::client_async(request, stream)).await.unwrap();
        Socket { stream, state: Value::Null }
    }

    /// Connects, and reads the first `state`.
    pub async fn join(&self, code: &str) -> Socket {
        let mut socket = self.open(&format!("/ws/{code}")).await;
        socket.expect("state").await;
        socket
    }
}

pub struct Socket {
    pub stream: WebSocketStream<TcpStream>,
    /// The last `state`, with the moves since then applied.
    pub state: Value,
}

impl Socket {
    pub async fn send(&mut self, message: Value) {
        self.stream.send(Message::text(message.to_string())).await.unwrap();
    }

    /// The next message, or the code that the socket closed with.
    pub async fn receive(&mut self) -> Result<Value, u16> {
        let heard = async {
            loop {
                match self.stream.next().await {
                    Some(Ok(Message::Text(text))) => return Ok(text),
                    Some(Ok(Message::Close(frame))) => {
                        return Err(frame.map_or(1005_u16, |frame| frame.code.into()));
                    }
                    Some(Ok(_)) => {}
                    _ => return Err(1006),
                }
            }
        };
        // One limit for the whole wait, or each heartbeat would start it again.
        let message: Value = serde_json::from_str(&soon(heard).await?).unwrap();
        if message["type"] == "state" {
            self.state = message.clone();
        } else if message["type"] == "moved" {
            let game = &mut self.state["game"];
            game["moves"] = format!("{}{}", text(&game["moves"]), message["column"]).into();
            (game["turn"], game["result"]) = (message["turn"].clone(), message["result"].clone());
        }
        Ok(message)
    }

    pub async fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.receive().await.expect("the socket closed");
            if wanted(&message) {
                return message;
            }
        }
    }

    /// The next message but `presence`, which comes when it will.
    pub async fn next(&mut self) -> Value {
        self.until(|message| message["type"] != "presence").await
    }

    pub async fn expect(&mut self, kind: &str) -> Value {
        let message = self.next().await;
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    pub async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.send(message).await;
        self.expect(kind).await
    }

    pub async fn assert_refused(&mut self, message: Value, code: &str) {
        assert_eq!(self.ask(message.clone(), "error").await["code"], code, "{message}");
    }

    /// Answers keep their order, so a `pong` shows that nothing else was sent.
    pub async fn assert_quiet(&mut self) {
        self.ask(json!({"type": "ping"}), "pong").await;
    }

    pub async fn closed(&mut self) -> u16 {
        loop {
            if let Err(code) = self.receive().await {
                return code;
            }
        }
    }

    /// Expects an error and then a close.
    pub async fn assert_turned_away(&mut self, code: &str, close: u16) {
        assert_eq!(self.expect("error").await["code"], code);
        assert_eq!(self.closed().await, close);
    }

    pub fn moves(&self) -> &str {
        text(&self.state["game"]["moves"])
    }

    /// The move that drops a disc on the board as this socket knows it.
    pub fn disc(&self, column: u32) -> Value {
        let game = &self.state["game"];
        json!({"type": "move", "game": game["number"], "ply": self.moves().len(), "column": column, "takebacks": game["takebacks"]})
    }

    pub async fn play(&mut self, column: u32) -> Value {
        self.ask(self.disc(column), "moved").await
    }
}

/// The two play a short game, which the first wins, so that they may challenge each other.
pub async fn acquaint(host: &Guest, guest: &Guest) {
    let code = host.room(json!({"mode": "online"})).await;
    let mut seat = guest.join(&code).await;
    seat.ask(json!({"type": "sit"}), "state").await;
    host.join(&code).await.play(4).await;
    seat.send(json!({"type": "resign", "game": 1})).await;
    seat.until(|it| it["game"]["result"]["winner"] == 1).await;
}

/// Ana and Luis, seated and connected.
pub struct Table {
    pub code: String,
    pub guests: [Guest; 2],
    pub ana: Socket,
    pub luis: Socket,
}

impl Table {
    pub async fn set(address: SocketAddr) -> Self {
        Self::with(address, json!({"mode": "online"})).await
    }

    pub async fn with(address: SocketAddr, room: Value) -> Self {
        let guests = [Guest::named(address, "Ana").await, Guest::named(address, "Luis").await];
        let code = guests[0].room(room).await;
        let (mut ana, mut luis) = (guests[0].join(&code).await, guests[1].join(&code).await);
        luis.ask(json!({"type": "sit"}), "state").await;
        ana.expect("state").await;
        Self { code, guests, ana, luis }
    }

    pub fn seat(&mut self, seat: u64) -> &mut Socket {
        if seat == 1 { &mut self.ana } else { &mut self.luis }
    }

    /// Both are told the same; gives what.
    pub async fn both(&mut self, kind: &str) -> Value {
        self.luis.expect(kind).await;
        self.ana.expect(kind).await
    }

    /// A message that changes the room. Gives the new `state`, as Ana sees it.
    pub async fn say(&mut self, seat: u64, message: Value) -> Value {
        self.seat(seat).send(message).await;
        self.both("state").await
    }

    /// Gives the last `moved`.
    pub async fn play(&mut self, moves: &str) -> Value {
        let mut moved = Value::Null;
        for column in moves.chars() {
            let mover = self.seat(self.ana.state["game"]["turn"].as_u64().unwrap());
            mover.send(mover.disc(column.to_digit(10).unwrap())).await;
            moved = self.both("moved").await;
        }
        moved
    }

    /// The two, as a room shows them.
    pub async fn players(&self) -> Value {
        let mut players = Vec::new();
        for (guest, name) in self.guests.iter().zip(["Ana", "Luis"]) {
            let id = guest.get("/api/me").await.ok()["id"].take();
            players.push(json!({"name": name, "level": null, "id": id, "bot": false}));
        }
        players.into()
    }

    pub fn game_id(&self) -> String {
        text(&self.ana.state["game"]["id"]).to_owned()
    }
}
