//! A class with its teacher and signed-in pupils, and a term that both kinds of server must get right.

#![allow(dead_code, reason = "each test binary uses a part of this")]

use std::net::SocketAddr;

use futures::future::join_all;
use serde_json::{Value, json};

use crate::wire::*;

pub struct Pupil {
    pub guest: Guest,
    pub id: String,
    pub key: String,
}

pub struct Class {
    pub id: String,
    pub teacher: Guest,
    pub pupils: Vec<Pupil>,
}

pub async fn sign_in(address: SocketAddr, key: &str) -> Guest {
    let device = Guest::stranger(address);
    device.holding(text(&device.post("/api/keys", json!({ "key": key })).await.ok()["token"]))
}

impl Class {
    pub async fn of(address: SocketAddr, names: &[&str]) -> Self {
        Self::named([address; 2], "4B", names).await
    }

    /// The teacher uses the first address, and the pupils the second.
    pub async fn named([teachers, pupils]: [SocketAddr; 2], name: &str, names: &[&str]) -> Self {
        let teacher = Guest::named(teachers, "Profe").await;
        let id = teacher.post("/api/classes", json!({ "name": name })).await.ok()["id"].take();
        let mut class = Self { id: text(&id).to_owned(), teacher, pupils: Vec::new() };
        let added = class.post("/pupils", json!({"text": names.join("\n")})).await.ok();
        let arrivals = added["pupils"].as_array().unwrap().iter().map(async |pupil| {
            let (id, key) = (text(&pupil["id"]).to_owned(), text(&pupil["key"]).to_owned());
            Pupil { guest: sign_in(pupils, &key).await, id, key }
        });
        class.pupils = join_all(arrivals).await;
        class
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/api/classes/{}{rest}", self.id)
    }

    pub async fn call(&self, method: &str, rest: &str, body: Value) -> Reply {
        self.teacher.call(method, &self.path(rest), &body.to_string()).await
    }

    pub async fn get(&self, rest: &str) -> Reply {
        self.teacher.get(&self.path(rest)).await
    }

    pub async fn post(&self, rest: &str, body: Value) -> Reply {
        self.call("POST", rest, body).await
    }

    pub async fn open_tournament(&self) -> String {
        let settings = json!({"name": "Friday", "format": "swiss", "rounds": 1, "clock": null, "class": self.id});
        text(&self.teacher.post("/api/tournaments", settings).await.ok()["code"]).to_owned()
    }

    /// Plays a tournament of one game between two pupils. Gives its code.
    pub async fn tournament(&self, winner: usize, loser: usize) -> String {
        let (code, mut feeds) = (self.open_tournament().await, Vec::new());
        for guest in [winner, loser].map(|nth| &self.pupils[nth].guest) {
            guest
                .post(&format!("/api/tournaments/{code}/join"), json!({"name": "Typed"}))
                .await
                .ok();
            feeds.push(guest.open(&format!("/ws/t/{code}")).await);
            feeds.last_mut().unwrap().expect("tournament").await;
        }
        self.teacher.post(&format!("/api/tournaments/{code}/start"), json!({})).await.ok();
        let room = feeds[1].until(|it| it["you"]["room"].is_string()).await["you"]["room"].take();
        let mut seat = self.pupils[loser].guest.join(text(&room)).await;
        seat.send(json!({"type": "resign", "game": 1})).await;
        feeds[1].until(|it| it["status"] == "finished").await;
        code
    }

    /// A puzzle that is won with one disc: its id, its answer and a wrong column.
    pub async fn puzzle(&self) -> (String, String, String) {
        let puzzle = self.get("/puzzles?theme=missed_four&count=1").await.ok()["puzzles"][0].take();
        let scores =
            self.teacher.get(&format!("/api/analysis?moves={}", text(&puzzle["moves"]))).await;
        let scores = scores.ok()["scores"].take();
        let legal = (1..=7).filter_map(|column| Some((scores[column - 1].as_i64()?, column)));
        let [right, wrong] = [legal.clone().max(), legal.min()].map(|it| it.unwrap().1.to_string());
        (text(&puzzle["id"]).to_owned(), right, wrong)
    }
}

/// The two play these moves to a game's end, the first starting. Gives its `state`.
pub async fn play(first: &Guest, second: &Guest, moves: &str) -> Value {
    let code = first.room(json!({"mode": "online", "first": "me"})).await;
    let (mut ana, mut luis) = (first.join(&code).await, second.join(&code).await);
    luis.ask(json!({"type": "sit"}), "state").await;
    ana.expect("state").await;
    let mut table = Table { code, guests: [first.clone(), second.clone()], ana, luis };
    table.play(moves).await;
    table.ana.state
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

pub async fn a_term_adds_up_and_ends_without_a_trace(addresses: [SocketAddr; 2]) {
    let class = Class::named(addresses, "4B", &["Amaranta", "Bartolo", "Casilda"]).await;
    let [ana, bart, cas] = [0, 1, 2].map(|nth| &class.pupils[nth].guest);
    let mut channel = ana.open("/ws/me").await;
    assert_eq!(channel.until(|it| it["type"] == "me").await["class"]["name"], "4B");
    let classmates = bart.get("/api/me/classmates").await.ok()["classmates"].take();
    assert_eq!(each(&classmates, "availability"), json!(["free", "away", "away"]));

    // Homework of every kind.
    let (puzzle, right, wrong) = class.puzzle().await;
    let asked = json!({"title": "Week 1", "puzzles": [puzzle], "positions": ["1 2 1 2 1"], "lessons": ["block"], "strength": 1});
    let homework = text(&class.post("/assignments", asked).await.ok()["id"]).to_owned();
    channel.until(|it| it["type"] == "class").await;
    let try_puzzle = async |pupil: &Guest, what: &str, line: &str| {
        pupil.post(&format!("/api/puzzles/{puzzle}/{what}"), json!({ "line": line })).await.ok()
    };
    for (what, line) in [("attempt", &*wrong), ("hint", ""), ("attempt", &right)] {
        try_puzzle(ana, what, line).await;
    }
    for (what, line) in [("attempt", &*right), ("attempt", &wrong), ("hint", "")] {
        try_puzzle(bart, what, line).await;
    }
    let position = format!("/api/me/assignments/{homework}/tasks/1/attempt");
    for column in [3, 4, 4, 5] {
        assert_eq!(
            cas.post(&position, json!({ "column": column })).await.ok()["solution"],
            json!(null)
        );
    }
    let verdict = ana.post(&position, json!({"column": 1})).await.ok();
    assert_eq!(verdict["solution"]["reason"]["kind"], "block");
    ana.post("/api/me/lessons", json!({"finished": ["block"]})).await.ok();
    let rows = class.get(&format!("/assignments/{homework}")).await.ok()["rows"].take();
    assert_eq!(each(&rows[0]["cells"], "status"), json!(["solved", "solved", "solved", "untried"]));
    let [first, second] = [0, 1].map(|nth| &rows[nth]["cells"][0]);
    assert_eq!(json!([first["wrong"], first["hinted"]]), json!([[wrong], true]));
    assert_eq!(
        json!([second["status"], second["wrong"], second["hinted"]]),
        json!(["solved", [], false])
    );
    assert_eq!(
        each(&rows[2]["cells"], "status"),
        json!(["untried", "failed", "untried", "untried"])
    );
    assert_eq!(rows[2]["cells"][1]["wrong"].as_array().unwrap().len(), 3);
    let own = ana.get("/api/me/assignments").await.ok()["assignments"][0].take();
    assert_eq!(json!([own["puzzles"], own["cells"]]), json!([[puzzle], rows[0]["cells"]]));

    // A question.
    class.post("/question", json!({"moves": "12121"})).await.ok();
    let answer = class.path("/question/answer");
    for (pupil, column) in [(ana, 4), (ana, 1), (bart, 1), (cas, 7)] {
        assert_eq!(
            pupil.post(&answer, json!({ "column": column })).await.ok()["solution"],
            json!(null)
        );
    }
    assert_eq!(class.get("/question").await.ok()["counts"], json!([2, 0, 0, 0, 0, 0, 1]));
    class.call("PATCH", "/question", json!({"stage": "solution"})).await.ok();
    cas.post(&answer, json!({"column": 1})).await.assert_refused(409, "question_closed");
    let shown = cas.get("/api/me/class").await.ok()["question"].take();
    assert_eq!(json!([shown["column"], shown["solution"]["columns"]]), json!([7, [1]]));

    // A game in which the second does not block, and two tournaments, one of them corrected.
    let replay = format!("/api/games/{}", text(&play(ana, bart, "4141414").await["game"]["id"]));
    class.tournament(0, 1).await;
    let code = class.tournament(2, 0).await;
    let tournament = format!("/api/tournaments/{code}");
    let standings = class.teacher.get(&tournament).await.ok()["standings"].take();
    assert_eq!(each(&standings, "name"), json!(["Casilda", "Amaranta"]));
    assert_eq!(each(&class.get("/league").await.ok()["rows"], "rank"), json!([1, 1, 3]));
    class
        .teacher
        .call("PUT", &format!("{tournament}/games/0"), r#"{"outcome": "draw"}"#)
        .await
        .ok();
    let league = cas.get(&class.path("/league")).await.ok()["rows"].take();
    assert_eq!(each(&league, "by_tournament"), json!([[1.0, 0.5], [null, 0.5], [0.0, null]]));

    let progress = eventually(async || {
        let table = class.get("/progress").await.ok();
        (table["rows"][1]["games"] == 1 && table["unreviewed"] == 0).then_some(table)
    })
    .await;
    let review = ana.get(&format!("{replay}/review")).await.ok();
    let rows = &progress["rows"];
    assert_eq!(each(rows, "accuracy"), json!([review["accuracy"][0], review["accuracy"][1], null]));
    let counts = ["games", "wins", "puzzles", "lessons"].map(|field| each(rows, field));
    assert_eq!(json!(counts), json!([[1, 1, 0], [1, 0, 0], [1, 1, 0], [1, 0, 0]]));
    assert_eq!(each(rows, "stuck"), json!([[], [], ["task"]]));
    assert_eq!(
        json!([progress["mistake"], rows[1]["mistake"]]),
        json!(["missed_block", "missed_block"])
    );
    let earlier = class.get("/progress?to_ms=1000").await.ok();
    assert_eq!(each(&earlier["rows"], "puzzles"), json!([0, 0, 0]));
    assert!(class.get("/report.xlsx").await.body.starts_with(b"PK"));
    assert!(ana.get("/api/me/export").await.text().contains("Week 1"));

    // The end of term.
    let with_teacher =
        format!("/api/games/{}", text(&play(&class.teacher, ana, "1212121").await["game"]["id"]));
    assert_eq!(class.call("DELETE", "", json!({})).await.status, 204);
    class.get("").await.assert_refused(404, "no_such_class");
    for pupil in &class.pupils {
        pupil.guest.get("/api/me").await.assert_refused(401, "no_identity");
        class
            .teacher
            .post("/api/keys", json!({"key": pupil.key}))
            .await
            .assert_refused(404, "unknown_key");
    }
    class.teacher.get(&tournament).await.assert_refused(404, "no_such_tournament");
    class.teacher.get(&replay).await.assert_refused(404, "no_such_game");
    for path in [&*with_teacher, "/api/me/export"] {
        let answer = class.teacher.get(path).await;
        assert!(answer.status == 200 && !answer.text().contains("Amaranta"), "{}", answer.text());
    }
}
