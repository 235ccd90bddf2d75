//! Reasons, pasted positions, hints and progress.

use crate::{prelude::*, reviews::review};

/// Seat 1 is lost in theory long before it fails to block column 5.
pub const MISSED_BLOCK: &str = "454415741575";

#[tokio::test]
async fn a_review_gives_reasons_and_each_seat_its_lesson() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(MISSED_BLOCK).await;
    let answer = soon(review(&table.guests[0], &table.game_id())).await;
    assert_eq!((&answer["lesson_ply"][0], &answer["you"]), (&json!(10), &json!([1])));
    let reason = &answer["moves"][10]["reason"];
    assert_eq!((text(&reason["kind"]), text(&reason["line"])), ("missed_block", "5"));
    assert_eq!(reason["cells"], json!([[5, 4], [5, 1], [5, 2], [5, 3]]));
    assert_eq!(answer["moves"][11].get("reason"), Some(&Value::Null));

    // In the rematch seat 2 starts, so the same moves are its lesson.
    table.say(1, json!({"type": "rematch", "game": 1})).await;
    table.say(2, json!({"type": "rematch", "game": 1})).await;
    table.play(MISSED_BLOCK).await;
    let again = soon(review(&Guest::stranger(server.address), &table.game_id())).await;
    assert_eq!((&again["lesson_ply"][1], again.get("you")), (&json!(10), None));
}

#[tokio::test]
async fn a_review_stored_without_reasons_gains_them() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(MISSED_BLOCK).await;
    let stranger = Guest::stranger(server.address);
    let fresh = soon(review(&stranger, &table.game_id())).await;
    let mut old = json!({"accuracy": fresh["accuracy"], "deciding_ply": fresh["deciding_ply"]});
    let bare = |step: &Value| json!({"column": step["column"], "scores": step["scores"], "verdict": step["verdict"]});
    old["moves"] = fresh["moves"].as_array().unwrap().iter().map(bare).collect();
    server.kill();
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    assert_eq!(db.execute("UPDATE games SET review = ?1", [old.to_string()]), Ok(1));
    drop(db);
    server.restart();
    assert_eq!(soon(review(&stranger, &table.game_id())).await, fresh);
}

#[tokio::test]
async fn discs_that_were_given_are_nobodys_mistake() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let practice = json!({"mode": "practice", "level": "easy", "moves": "121212"});
    let mut socket = ana.join(&ana.room(practice).await).await;
    socket.play(1).await;
    let answer = soon(review(&ana, text(&socket.state["game"]["id"]))).await;
    assert!(answer["moves"].as_array().unwrap().iter().all(|step| step["reason"].is_null()));
    assert_eq!(answer["lesson_ply"], json!([null, null]));
    assert_eq!(answer["accuracy"], json!([100, null]));
}

#[tokio::test]
async fn positions_are_read_in_any_notation_or_refused_with_the_cause() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let read = async |text: &str| stranger.post("/api/positions", json!({"text": text})).await;
    for text in ["1. 4 4 2. 5 3", "4,4,5,3", "d1 d2 e1 c1", "https://example.org/?pos=4453"] {
        assert_eq!(read(text).await.ok()["moves"], "4453", "{text}");
    }
    let analysed = stranger.get("/api/analysis?moves=1.%204%204%202.%205%203").await.ok();
    assert_eq!(analysed["moves"], "4453");
    for route in ["analysis", "analysis/review", "threats"] {
        for query in ["pos=9", "game=4453", "4453"] {
            stranger.get(&format!("/api/{route}?{query}")).await.assert_refused(400, "bad_moves");
        }
    }
    assert_eq!(stranger.get("/api/analysis?pos=4453&line=false").await.ok(), analysed);
    let from_zero = read("3 3 0 2").await;
    from_zero.assert_refused(400, "bad_moves");
    assert_eq!(from_zero.json()["unreadable"]["cause"], "counted_from_zero");
    assert_eq!(from_zero.json()["unreadable"]["readings"], json!(["4413"]));

    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let link = format!("{}/g/{}", server.url(), table.game_id());
    assert_eq!(read(&link).await.ok()["result"]["winner"], 1);
}

#[tokio::test]
async fn a_link_or_a_picture_says_who_started() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut socket = ana.join(&ana.room(json!({"mode": "local"})).await).await;
    socket.play(4).await;
    socket.send(json!({"type": "restart", "game": 1})).await;
    let game = socket.until(|message| message["game"]["number"] == 2).await["game"].clone();
    assert_eq!(game["starter"], 2);
    for column in [1, 2, 1, 2, 1, 2, 1] {
        socket.play(column).await;
    }

    let picture = ".......\n.......\no......\nox.....\nox.....\nox.....";
    for (pasted, starter) in [
        (format!("{}/g/{}", server.url(), text(&game["id"])), 2),
        ("https://example.org/analysis?moves=1212121&starter=2".to_owned(), 2),
        ("https://example.org/analysis?moves=1212121".to_owned(), 1),
        (picture.to_owned(), 2),
        (format!("{picture}\nMoves: 1212121"), 2),
        (picture.replace('x', "🟡").replace('o', "🔴"), 1),
    ] {
        let reading = ana.post("/api/positions", json!({"text": pasted})).await.ok();
        assert_eq!(reading["starter"], starter, "{pasted}");
        assert_eq!(reading["result"]["winner"], starter, "{pasted}");
    }
}

#[tokio::test]
async fn the_board_gives_threats_the_best_line_and_a_review_of_any_game() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let analysed = stranger.get("/api/analysis?moves=44553&line=true").await.ok();
    let threats = json!([{"seat": 1, "cell": [2, 1]}, {"seat": 1, "cell": [6, 1]}]);
    assert_eq!((&analysed["threats"], &analysed["line"]), (&threats, &json!("26")));
    assert_eq!(stranger.get("/api/threats?moves=44553").await.ok()["threats"], threats);

    let path = format!("/api/analysis/review?moves={MISSED_BLOCK}");
    let done = async || Some(stranger.get(&path).await).filter(|reply| reply.status != 202);
    assert_eq!(eventually(done).await.ok()["lesson_ply"][0], 10);

    // A review would solve every position on the way, the one in play among them.
    let mut table = Table::set(server.address).await;
    table.play(&MISSED_BLOCK[..6]).await;
    table.guests[0].get(&path).await.assert_refused(403, "position_in_play");
}

#[tokio::test]
async fn only_the_player_of_an_unscored_game_gets_a_hint() {
    let server = Server::start();
    let (ana, eva) =
        (Guest::named(server.address, "Ana").await, Guest::named(server.address, "Eva").await);
    let hint = async |who: &Guest, code: &str| who.get(&format!("/api/rooms/{code}/hint")).await;
    let practice = |moves| json!({"mode": "practice", "level": "easy", "moves": moves});

    let code = ana.room(practice("22337")).await;
    let given = hint(&ana, &code).await.ok();
    assert_eq!((text(&given["moves"]), text(&given["kind"])), ("22337", "avoids"));
    hint(&eva, &code).await.assert_refused(403, "not_seated");
    hint(&Guest::stranger(server.address), &code).await.assert_refused(401, "no_identity");
    let sparring = ana.room(json!({"mode": "sparring", "strength": 1})).await;
    assert_eq!(hint(&ana, &sparring).await.ok()["column"], 4);

    let mut table = Table::set(server.address).await;
    let scored = ana.room(json!({"mode": "ai", "level": "easy"})).await;
    hint(&ana, &scored).await.assert_refused(403, "no_hints");
    hint(&table.guests[0], &table.code).await.assert_refused(403, "no_hints");

    // Nor can a practice room be set up to ask about a real game.
    let code = table.guests[0].room(practice("12345")).await;
    table.play("12345").await;
    hint(&table.guests[0], &code).await.assert_refused(403, "position_in_play");
}

#[tokio::test]
async fn without_analysis_nothing_solves_a_position_of_the_players_choosing() {
    let server = Server::with(&["--no-analysis"]);
    let ana = Guest::named(server.address, "Ana").await;
    let sparring = ana.room(json!({"mode": "sparring"})).await;
    for path in [&format!("/api/rooms/{sparring}/hint"), "/api/analysis/review?moves=44"] {
        ana.get(path).await.assert_refused(403, "analysis_off");
    }
    ana.get("/api/threats?moves=44553").await.ok();
    ana.get("/api/puzzles/next").await.ok();
}

#[tokio::test]
async fn progress_counts_the_reviewed_games_and_says_what_to_practise() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(MISSED_BLOCK).await;
    let (ana, id) = (&table.guests[0], table.game_id());
    let before = ana.get("/api/me/progress").await.ok();
    assert_eq!((&before["games"], &before["unreviewed"]), (&json!([]), &json!([id])));

    let reviewed = soon(review(ana, &id)).await;
    let after = ana.get("/api/me/progress").await.ok();
    assert_eq!(after["games"][0]["accuracy"], reviewed["accuracy"][0]);
    assert_eq!(after["games"][0]["mistakes"]["missed_block"], 1);
    assert_eq!((text(&after["practise"]), &after["unreviewed"]), ("missed_block", &json!([])));
    let winner = table.guests[1].get("/api/me/progress").await.ok();
    assert_eq!(winner["games"][0]["mistakes"].get("missed_block"), None);
}
