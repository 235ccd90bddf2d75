//! Reviews and the analysis board.

use crate::prelude::*;

pub async fn review(guest: &Guest, id: &str) -> Value {
    loop {
        let reply = guest.get(&format!("/api/games/{id}/review")).await;
        if reply.status != 202 {
            return reply.ok();
        }
        assert!(reply.json()["done"].as_u64() <= reply.json()["total"].as_u64());
    }
}

#[tokio::test]
async fn a_finished_game_is_reviewed_once_and_a_game_under_way_never() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    let (id, stranger) = (table.game_id(), Guest::stranger(server.address));
    table.play("343434").await;
    stranger.get(&format!("/api/games/{id}/review")).await.assert_refused(404, "no_such_game");
    table.play("14").await;

    let answer = soon(review(&stranger, &id)).await;
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(
        json!([moves[0]["column"], moves[0]["scores"], moves[0]["verdict"]]),
        json!([3, [-2, -1, 0, 1, 0, -1, -2], "missed_win"])
    );
    assert_eq!((&moves[6]["scores"][2], &moves[6]["verdict"]), (&json!(18), &json!("blunder")));
    assert_eq!((&moves[7]["verdict"], &answer["deciding_ply"]), (&json!("best"), &json!(6)));
    server.restart();
    assert_eq!(stranger.get(&format!("/api/games/{id}/review")).await.ok(), answer);
}

#[tokio::test]
async fn an_impossible_move_string_names_the_move_at_fault() {
    let server = Server::start();
    for (moves, number, fault) in
        [("448", 3, "not_a_column"), ("4444444", 7, "column_full"), ("12121212", 8, "game_over")]
    {
        let reply =
            Guest::stranger(server.address).get(&format!("/api/analysis?moves={moves}")).await;
        reply.assert_refused(400, "bad_moves");
        assert_eq!(
            (&reply.json()["move_number"], text(&reply.json()["move_fault"])),
            (&json!(number), fault)
        );
        assert!(text(&reply.json()["message"]).contains(&format!("move {number}")));
    }
}

#[tokio::test]
async fn the_board_refuses_a_position_that_the_caller_is_playing() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let analyse =
        async |guest: &Guest, moves: &str| guest.get(&format!("/api/analysis?moves={moves}")).await;
    let ana = table.guests[0].clone();
    table.play("1234").await;
    analyse(&ana, "1234").await.ok();
    table.play("5").await;
    for same in ["12345", "76543", "52341"] {
        analyse(&ana, same).await.assert_refused(403, "position_in_play");
    }
    analyse(&Guest::stranger(server.address), "12345").await.ok();
    table.say(1, json!({"type": "resign", "game": 1})).await;
    analyse(&ana, "12345").await.ok();

    assert_eq!(analyse(&ana, "444444").await.ok()["scores"][3], Value::Null);
    assert_eq!(analyse(&ana, "1212121").await.ok()["result"]["winner"], 1);
}

#[tokio::test]
async fn an_operator_can_switch_the_board_off() {
    let server = Server::with(&["--no-analysis"]);
    let stranger = Guest::stranger(server.address);
    stranger.get("/api/analysis").await.assert_refused(403, "analysis_off");
    let practice = json!({"mode": "practice", "level": "perfect", "moves": "4453"});
    Guest::named(server.address, "Ana")
        .await
        .post("/api/rooms", practice)
        .await
        .assert_refused(403, "analysis_off");
    assert_eq!(stranger.get("/api/server").await.ok()["analysis"], false);

    // A game that one person can steer to any position would be an analysis board too.
    let ana = Guest::named(server.address, "Ana").await;
    let mut alone = ana.join(&ana.room(json!({"mode": "local"})).await).await;
    for column in [1, 2, 1, 2, 1, 2, 1] {
        alone.play(column).await;
    }
    let review = |id: &str| format!("/api/games/{id}/review");
    ana.get(&review(text(&alone.state["game"]["id"]))).await.assert_refused(403, "analysis_off");
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    assert!([200, 202].contains(&ana.get(&review(&table.game_id())).await.status));
}
