//! Puzzles, the puzzle rating and the daily streak.

use cuatro_engine::internal::coach::puzzle;

use crate::{coach::MISSED_BLOCK, prelude::*, reviews::review};

/// The puzzle's solution, and a legal first move that is wrong.
fn answers(shown: &Value) -> (String, String) {
    let puzzle = puzzle::find(u64::from_str_radix(text(&shown["id"]), 16).unwrap()).unwrap();
    let wrong = cuatro_engine::Column::ALL
        .into_iter()
        .find(|&column| puzzle.judge(&[column]) == Ok(puzzle::Progress::Failed));
    (puzzle.solution.iter().map(ToString::to_string).collect(), wrong.unwrap().to_string())
}

async fn post(guest: &Guest, shown: &Value, what: &str, line: &str) -> Reply {
    guest.post(&format!("/api/puzzles/{}/{what}", text(&shown["id"])), json!({"line": line})).await
}

async fn record(guest: &Guest) -> Value {
    guest.get("/api/me/puzzles").await.ok()
}

#[tokio::test]
async fn the_daily_puzzle_is_played_against_the_defence_and_starts_a_streak() {
    let mut server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let daily = Guest::stranger(server.address).get("/api/puzzles/daily").await.ok();
    assert_eq!(ana.get(&format!("/api/puzzles/{}", text(&daily["id"]))).await.ok(), daily);
    let (solution, _) = answers(&daily);
    assert_eq!(daily["discs"], solution.len().div_ceil(2));
    for played in (1..solution.len()).step_by(2) {
        let step = post(&ana, &daily, "attempt", &solution[..played]).await.ok();
        assert_eq!(step["status"], "continue");
        assert_eq!(step["reply"].to_string(), solution[played..=played]);
    }
    let end = post(&ana, &daily, "attempt", &solution).await.ok();
    assert_eq!((text(&end["status"]), &end["reply"]), ("solved", &Value::Null));
    assert!(end["change"].as_i64() > Some(0) && end["lines"][0].is_array());
    assert_eq!(end["record"]["streak"], 1);
    server.restart();
    assert_eq!(record(&ana).await, end["record"]);
}

#[tokio::test]
async fn a_puzzle_counts_once_however_it_is_repeated_or_raced() {
    let server = Server::start();
    // A few first puzzles are easy enough to be among those that follow a failure too.
    let (ana, first) = loop {
        let ana = Guest::named(server.address, "Ana").await;
        let first = ana.get("/api/puzzles/next").await.ok();
        if first["rating"].as_i64() > Some(750) {
            break (ana, first);
        }
    };
    let start = record(&ana).await["rating"].as_i64().unwrap();
    assert_eq!(ana.get("/api/puzzles/next").await.ok(), first);
    let (solution, wrong) = answers(&first);
    let failed = post(&ana, &first, "attempt", &wrong).await.ok();
    let loss = failed["change"].as_i64().unwrap();
    assert!(failed["status"] == "failed" && loss < 0);
    let solved = post(&ana, &first, "attempt", &solution).await.ok();
    assert_eq!((text(&solved["status"]), &solved["change"]), ("solved", &Value::Null));
    assert_eq!(solved["record"]["rating"], start + loss);

    let second = ana.get("/api/puzzles/next").await.ok();
    assert!(second["rating"].as_i64() < first["rating"].as_i64());
    let (solution, _) = answers(&second);
    let racing = (0..8).map(|_| post(&ana, &second, "attempt", &solution));
    let results = futures::future::join_all(racing).await;
    let gain = results.iter().find_map(|reply| reply.ok()["change"].as_i64()).unwrap();
    let now = record(&ana).await;
    assert_eq!((&now["rated"], &now["rating"]), (&json!(2), &json!(start + loss + gain)));
}

#[tokio::test]
async fn a_hint_costs_the_gain_and_the_solution_costs_the_puzzle_and_the_streak() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let shown = ana.get("/api/puzzles/next?theme=missed_double_threat").await.ok();
    assert_eq!(shown["theme"], "missed_double_threat");
    let (solution, _) = answers(&shown);
    assert_eq!(post(&ana, &shown, "hint", "").await.ok()["column"].to_string(), solution[..1]);
    assert_eq!(post(&ana, &shown, "attempt", &solution).await.ok()["change"], 0);

    let daily = ana.get("/api/puzzles/daily").await.ok();
    let told = post(&ana, &daily, "solution", "").await.ok();
    assert!(told["change"].as_i64() <= Some(0) && told["record"]["rated"] == 2);
    let copied = post(&ana, &daily, "attempt", text(&told["line"])).await.ok();
    assert_eq!((text(&copied["status"]), &copied["record"]["streak"]), ("solved", &json!(0)));
    assert_eq!((&copied["copied"], &copied["record"]["solved"]), (&json!(true), &json!(1)));
}

#[tokio::test]
async fn the_daily_puzzle_and_its_streak_follow_the_players_own_date() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    // These two are never on the same date, so at least one is not on Greenwich's.
    let mut ids = Vec::new();
    for zone in ["utc_offset=-720", "utc_offset=720"] {
        let daily = ana.get(&format!("/api/puzzles/daily?{zone}")).await.ok();
        assert_eq!(ana.get(&format!("/api/me/puzzles?{zone}")).await.ok()["daily_solved"], false);
        let end = post(&ana, &daily, &format!("attempt?{zone}"), &answers(&daily).0).await.ok();
        ids.push(daily["id"].clone());
        assert_eq!(end["record"]["daily_solved"], true);
        assert_eq!(end["record"]["streak"], ids.len());
    }
    assert_ne!(ids[0], ids[1]);
    ana.get("/api/puzzles/daily?utc_offset=9999").await.assert_refused(400, "bad_request");
}

#[tokio::test]
async fn a_new_players_puzzles_have_few_discs_and_grow() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut discs = Vec::new();
    for _ in 0..25 {
        let shown = ana.get("/api/puzzles/next").await.ok();
        discs.push(text(&shown["moves"]).len());
        post(&ana, &shown, "attempt", &answers(&shown).0).await.ok();
    }
    assert!(discs[..6].iter().all(|&it| it <= 14) && discs.iter().any(|&it| it > 14), "{discs:?}");
}

#[tokio::test]
async fn a_failed_save_shows_how_the_rival_wins() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let shown = ana.get("/api/puzzles/next?theme=missed_block").await.ok();
    let (block, wrong) = answers(&shown);
    assert_eq!(shown["goal"], "save");
    let refuted = async || {
        post(&ana, &shown, "attempt", &wrong).await.ok()["refutation"].as_str().map(str::to_owned)
    };
    let line = format!("{}{wrong}{}", text(&shown["moves"]), eventually(refuted).await);
    assert!(cuatro_engine::Position::from_moves(&line).unwrap().outcome().is_some());
    assert_eq!(post(&ana, &shown, "attempt", &block).await.ok()["status"], "solved");
}

#[tokio::test]
async fn bad_input_is_refused_and_changes_no_rating() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let (before, daily) = (record(&ana).await, ana.get("/api/puzzles/daily").await.ok());
    let (solution, wrong) = answers(&daily);
    let other_reply = if &solution[1..2] == "4" { "3" } else { "4" };
    let altered = format!("{}{other_reply}{}", &solution[..1], &solution[2..]);
    let (past_the_end, after_failing) = (format!("{solution}1"), format!("{wrong}44"));
    for line in ["", "8", "x", "4é", &solution[..2], &altered, &past_the_end, &after_failing] {
        post(&ana, &daily, "attempt", line).await.assert_refused(400, "bad_line");
    }
    post(&ana, &daily, "hint", &wrong).await.assert_refused(400, "bad_line");
    for id in ["0", "zz", "ffffffffffffffffffff", "nogame-3", "%00-1", "-"] {
        post(&ana, &json!({"id": id}), "attempt", "4").await.assert_refused(404, "no_such_puzzle");
    }
    ana.get("/api/puzzles/next?theme=forks").await.assert_refused(400, "bad_request");
    let stranger = Guest::stranger(server.address);
    post(&stranger, &daily, "attempt", &solution).await.assert_refused(401, "no_identity");
    assert_eq!(record(&ana).await, before);
}

#[tokio::test]
async fn a_mistake_of_ones_own_comes_back_until_it_is_solved() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(MISSED_BLOCK).await;
    let (ana, id) = (&table.guests[0], table.game_id());
    let reviewed = soon(review(ana, &id)).await;
    let mut seen = Vec::new();
    while let Some(reply) = Some(ana.get("/api/puzzles/mine").await).filter(|it| it.status == 200) {
        let shown = reply.json();
        let step = &reviewed["moves"][text(&shown["moves"]).len()];
        let again = seen.contains(&shown["moves"]);
        let column = if again { &step["reason"]["answers"][0] } else { &step["column"] };
        let result = post(ana, &shown, "attempt", &column.to_string()).await.ok();
        assert_eq!(result["status"], if again { "solved" } else { "failed" });
        assert_eq!(result["record"]["rated"], 0);
        seen.push(shown["moves"].clone());
    }
    assert_eq!(seen.iter().filter(|&moves| moves == &MISSED_BLOCK[..10]).count(), 2);
    ana.get("/api/puzzles/mine").await.assert_refused(404, "no_puzzle_left");
}

#[tokio::test]
async fn tries_are_exported_and_deleted_with_their_player() {
    let mut server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let daily = ana.get("/api/puzzles/daily").await.ok();
    post(&ana, &daily, "hint", "").await.ok();
    let exported = &ana.get("/api/me/export").await.ok()["puzzles"][0];
    assert_eq!((&exported["id"], &exported["hinted"]), (&daily["id"], &json!(true)));
    assert_eq!(ana.call("DELETE", "/api/me", "").await.status, 204);
    server.kill();
    let db = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM puzzle_tries", [], |row| row.get(0)), Ok(0));
}
