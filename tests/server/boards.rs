//! Small and Big: rooms, seeks, bots, tournaments and the coach.

use cuatro_protocol::api::{Analysis, Review};

use crate::{prelude::*, reviews::review};

/// It fills 8 × 7 and makes no line.
const BIG_DRAW: &str = "31687171186778844655564416655827265511783872233232234443";

fn size(columns: u8, rows: u8) -> Value {
    json!({"columns": columns, "rows": rows})
}

fn online(board: &str) -> Value {
    json!({"mode": "online", "board": board})
}

#[tokio::test]
async fn a_big_game_survives_a_kill_and_is_judged_only_where_it_is_solved() {
    let mut server = Server::start();
    let mut table = Table::with(server.address, online("8x7")).await;
    assert_eq!(table.luis.state["board"], size(8, 7));
    table.play(&BIG_DRAW[..50]).await;
    server.kill();
    server.restart();
    table.ana = table.guests[0].join(&table.code).await;
    table.luis = table.guests[1].join(&table.code).await;
    assert_eq!(table.play(&BIG_DRAW[50..]).await["result"]["reason"], "full_board");

    let (ana, id) = (&table.guests[0], table.game_id());
    let game = ana.get(&format!("/api/games/{id}")).await.ok();
    assert_eq!((&game["board"], text(&game["moves"])), (&size(8, 7), BIG_DRAW));
    assert_eq!(ana.get("/api/me/export").await.ok()["games"][0]["board"], size(8, 7));

    let answer = review(ana, &id).await;
    let from = answer["judged_from"].as_u64().unwrap() as usize;
    assert!((1..40).contains(&from), "{from}");
    let (early, late) = answer["moves"].as_array().unwrap().split_at(from);
    for step in early {
        assert_eq!((&step["verdict"], &step["reason"]), (&json!("unjudged"), &Value::Null));
        assert_eq!(step["scores"], json!(vec![Value::Null; 8]));
    }
    let points = late.iter().skip(from % 2).step_by(2).map(|step| match text(&step["verdict"]) {
        "best" => 100.0,
        "slower" => 50.0,
        _ => 0.0,
    });
    let mean = points.clone().sum::<f64>() / points.count() as f64;
    assert_eq!(answer["accuracy"][0], mean.round() as u64);
    assert!(late.iter().all(|step| step["verdict"] != "unjudged"));
}

#[tokio::test]
async fn small_is_a_draw_and_is_reviewed_from_the_first_disc() {
    let server = Server::start();
    let mut table = Table::with(server.address, online("6x5")).await;
    let off_the_board = table.ana.disc(7);
    table.ana.assert_refused(off_the_board, "bad_message").await;
    table.ana.assert_refused(json!({"type": "hover", "column": 7}), "bad_message").await;
    table.play("11111").await;
    let sixth = table.luis.disc(1);
    table.luis.assert_refused(sixth, "column_full").await;
    table.play("3434343").await;

    let answer = review(&table.guests[0], &table.game_id()).await;
    let read: Review = serde_json::from_value(answer).unwrap();
    assert_eq!(read.judged_from, 0);
    assert_eq!(read.moves[0].column_scores.len(), 6);
    assert_eq!(read.moves[0].column_scores.iter().max(), Some(&Some(0)));
    // A win with the 12th disc of 30.
    assert_eq!(read.moves[11].column_scores[2], Some(10));
    assert_eq!(read.moves[11].scores, [None; 7]);

    table.say(1, json!({"type": "rematch", "game": 1})).await;
    table.say(2, json!({"type": "rematch", "game": 1})).await;
    table.play("66666").await;
    let sixth = table.ana.disc(6);
    table.ana.assert_refused(sixth, "column_full").await;
}

#[tokio::test]
async fn analyses_and_hints_on_big_are_exact_or_absent() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let analyse = async |query: &str| -> Analysis {
        serde_json::from_value(ana.get(&format!("/api/analysis?{query}")).await.ok()).unwrap()
    };
    let early = analyse("board=8x7&moves=8&line=true").await;
    assert_eq!((early.unsolved, early.column_scores, early.line), (true, vec![None; 8], None));
    let late = analyse(&format!("board=8x7&moves={}&line=true", &BIG_DRAW[..44])).await;
    assert!(!late.unsolved && late.line.is_some());
    assert_eq!(analyse("moves=").await.scores, [-2, -1, 0, 1, 0, -1, -2].map(Some));
    ana.get("/api/analysis?moves=8").await.assert_refused(400, "bad_moves");
    ana.get("/api/analysis?board=9x9").await.assert_refused(400, "bad_board");

    let picture = format!("{}. . x . . .", ". . . . . .\n".repeat(4));
    let pasted = |board| json!({"text": picture, "board": board});
    assert_eq!(ana.post("/api/positions", pasted("6x5")).await.ok()["moves"], "3");
    ana.post("/api/positions", pasted("8x7")).await.assert_refused(400, "bad_moves");

    let code = ana.room(json!({"mode": "sparring", "board": "8x7"})).await;
    ana.get(&format!("/api/rooms/{code}/hint")).await.assert_refused(409, "unsolved");
    let mut seat = ana.join(&code).await;
    seat.play(8).await;
    assert_eq!(seat.expect("moved").await["seat"], 2);
    assert_ne!(ana.room(json!({"mode": "sparring"})).await, code);
}

#[tokio::test]
async fn what_a_board_does_not_have_is_refused() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    for room in [
        online("9x7"),
        online("5x4"),
        json!({"mode": "local", "board": 8}),
        json!({"mode": "online", "board": "8x7", "start": "fair"}),
        json!({"mode": "ai", "level": "easy", "board": "6x5"}),
        json!({"mode": "practice", "level": "perfect", "board": "8x7"}),
    ] {
        ana.post("/api/rooms", room).await.assert_refused(400, "bad_board");
    }
    for (board, start) in [("9x7", "empty"), ("8x7", "fair")] {
        let asked =
            json!({"name": "B", "format": "swiss", "clock": null, "board": board, "start": start});
        ana.post("/api/tournaments", asked).await.assert_refused(400, "bad_board");
    }
}

#[tokio::test]
async fn a_client_meets_another_board_in_the_lobby_only_if_it_asks() {
    let server = Server::start();
    let (ana, luis) =
        (Guest::named(server.address, "Ana").await, Guest::named(server.address, "Luis").await);
    let (mut seeker, mut old) = (ana.open("/ws/lobby").await, luis.open("/ws/lobby").await);
    let clock = json!({"initial_s": 600});
    let find = json!({"type": "find", "clock": clock, "rated": true, "board": "8x7"});
    assert_eq!(seeker.ask(find, "seeking").await["board"], size(8, 7));

    let mut new = luis.open("/ws/lobby").await;
    new.send(json!({"type": "all_boards"})).await;
    let seek = new.ask(json!({"type": "follow_seeks"}), "seeks").await["seeks"][0].take();
    assert_eq!(seek["board"], size(8, 7));
    let take = json!({"type": "take_seek", "id": seek["id"]});
    old.assert_refused(take.clone(), "no_such_seek").await;
    assert_eq!(old.ask(json!({"type": "follow_seeks"}), "seeks").await["seeks"], json!([]));
    old.send(json!({"type": "find", "rated": true})).await;
    old.until(|it| it["seeks"][0]["you"] == true).await;

    new.send(take).await;
    let code = text(&seeker.expect("matched").await["code"]).to_owned();
    let mut seats = [ana.join(&code).await, luis.join(&code).await];
    let state = &seats[0].state;
    assert_eq!(
        json!([state["board"], state["rated"], state["game"]["moves"]]),
        json!([size(8, 7), true, ""])
    );
    let starter = usize::from(state["you"][0] != state["game"]["turn"]);
    let disc = seats[starter].disc(8);
    seats[starter].send(disc).await;
    let live = async |query| ana.get(&format!("/api/rooms{query}")).await.ok()["rooms"].take();
    eventually(async || (live("?all_boards=true").await[0]["moves"] == "8").then_some(())).await;
    assert_eq!(live("").await, json!([]));
}

#[tokio::test]
async fn a_bot_is_seated_only_at_a_board_that_it_takes() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let made = Guest::stranger(server.address)
        .post("/api/players", json!({"name": "Bot", "bot": true}))
        .await
        .ok();
    let bot = ana.holding(text(&made["token"]));
    let challenge = |board| json!({"mode": "online", "board": board, "rival": made["id"]});
    let asked =
        json!({"name": "B", "format": "swiss", "clock": null, "board": "6x5", "bots": true});
    let link = ana.post("/api/tournaments", asked).await.ok();
    let path = |rest| format!("/api/tournaments/{}/{rest}", text(&link["code"]));

    ana.post("/api/rooms", challenge("6x5")).await.assert_refused(409, "board_not_taken");
    bot.post(&path("join"), json!({})).await.assert_refused(409, "board_not_taken");
    let mut seat = bot.join(&ana.room(online("6x5")).await).await;
    seat.assert_refused(json!({"type": "sit"}), "board_not_taken").await;

    assert_eq!(bot.call("PUT", "/api/me/boards", r#"{"boards": ["6x5"]}"#).await.status, 204);
    assert_eq!(bot.get("/api/me/export").await.ok()["boards"], json!(["6x5"]));
    ana.post("/api/rooms", challenge("8x7")).await.assert_refused(409, "board_not_taken");
    ana.room(challenge("6x5")).await;
    bot.post(&path("join"), json!({})).await.ok();
    ana.post(&path("join"), json!({})).await.ok();
    let mut feed = ana.open(&format!("/ws/t/{}", text(&link["code"]))).await;
    let mut bots_feed = bot.open(&format!("/ws/t/{}", text(&link["code"]))).await;
    feed.expect("tournament").await;
    bots_feed.expect("tournament").await;
    ana.post(&path("start"), json!({})).await.ok();
    let told = feed.until(|it| it["you"]["room"].is_string()).await;
    assert_eq!(ana.join(text(&told["you"]["room"])).await.state["board"], size(6, 5));
}
