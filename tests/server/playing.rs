//! Games between people, in the contract's exact words.

use crate::prelude::*;

#[tokio::test]
async fn two_people_and_a_spectator_play_a_game_and_its_rematch() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let mut spectator = Guest::stranger(server.address).join(&table.code).await;
    let state = &spectator.state;
    assert_eq!(
        (&state["protocol"], &state["mode"], &state["you"]),
        (&json!(1), &json!("online"), &json!([]))
    );
    assert_eq!(state["players"], table.players().await);
    assert_eq!(
        spectator.receive().await,
        Ok(json!({"type": "presence", "online": [true, true], "spectators": 1}))
    );

    let seq = table.ana.state["seq"].as_u64().unwrap();
    let result = json!({"winner": 1, "reason": "line", "lines": [[[4, 1], [4, 2], [4, 3], [4, 4]]], "score": null});
    let last = json!({"type": "moved", "seq": seq + 7, "game": 1, "ply": 6, "seat": 1, "column": 4, "row": 4, "turn": null, "result": result});
    let mut moved = table.play("4545454").await;
    spectator.until(|message| *message == moved).await;
    moved.as_object_mut().unwrap().remove("allowed");
    assert_eq!(moved, last);

    let first = table.game_id();
    let stored = table.guests[0].get(&format!("/api/games/{first}")).await.ok();
    assert_eq!(
        (&stored["moves"], &stored["starter"], &stored["result"]),
        (&json!("4545454"), &json!(1), &result)
    );

    let rematch = json!({"type": "rematch", "game": 1});
    assert_eq!(table.say(1, rematch.clone()).await["game"]["number"], 1);
    table.ana.ask(rematch.clone(), "state").await;
    let next = table.say(2, rematch.clone()).await;
    assert_eq!(
        (&next["game"]["number"], &next["game"]["turn"], &next["tally"]["wins"]),
        (&json!(2), &json!(2), &json!([1, 0]))
    );
    assert_ne!(table.game_id(), first);
    assert_eq!(table.luis.ask(rematch, "state").await["seq"], next["seq"]);
    spectator.until(|message| message["game"]["number"] == 2).await;
}

#[tokio::test]
async fn endings_from_the_field() {
    let server = Server::start();
    let five = Table::set(server.address).await.play("112244553").await;
    assert_eq!(five["result"]["lines"], json!([[[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]]));
    let last_disc =
        Table::set(server.address).await.play("211131416572345677654327654322345677654321").await;
    assert_eq!(
        (&last_disc["result"]["winner"], &last_disc["result"]["reason"]),
        (&json!(2), &json!("line"))
    );
    let full =
        Table::set(server.address).await.play("257771314744647214154617633623313656555222").await;
    assert_eq!(
        full["result"],
        json!({"winner": null, "reason": "full_board", "lines": [], "score": null})
    );
}

#[tokio::test]
async fn an_exact_repeat_is_answered_with_the_state_even_after_the_end() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("4545454").await;
    for ply in [0, 6] {
        let state = table
            .ana
            .ask(json!({"type": "move", "game": 1, "ply": ply, "column": 4}), "state")
            .await;
        assert_eq!(state["game"]["moves"], "4545454");
    }
    table
        .luis
        .assert_refused(json!({"type": "move", "game": 1, "ply": 6, "column": 4}), "stale_move")
        .await;
    table.luis.assert_quiet().await;
}

#[tokio::test]
async fn a_seat_waits_for_its_owner_in_any_number_of_tabs() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("4").await;
    drop(table.luis);
    table.ana.until(|message| message["online"] == json!([true, false])).await;

    let mut stranger = Guest::named(server.address, "Eva").await.join(&table.code).await;
    stranger.assert_refused(json!({"type": "sit"}), "seat_taken").await;
    let typed = format!("{}-%20{}", &table.code[..4], &table.code[4..]).to_lowercase();
    let (mut one, mut other) =
        (table.guests[1].join(&typed).await, table.guests[1].browser().join(&table.code).await);
    assert_eq!((&one.state["you"], &other.state["you"]), (&json!([2]), &json!([2])));
    assert_eq!(one.play(3).await, other.expect("moved").await);
    table
        .ana
        .until(|message| message["online"] == json!([true, true]) && message["spectators"] == 1)
        .await;
}

#[tokio::test]
async fn on_one_screen_an_undo_takes_back_one_disc_until_the_game_ends() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut screen = ana.join(&ana.room(json!({"mode": "local"})).await).await;
    let undo = |ply: u32| json!({"type": "offer", "kind": "takeback", "game": 1, "ply": ply});
    screen.play(4).await;
    screen.play(5).await;
    assert_eq!(screen.ask(undo(2), "state").await["game"]["moves"], "4");
    screen.assert_refused(undo(2), "stale_move").await;
    assert_eq!(screen.ask(undo(1), "state").await["game"]["moves"], "");
    screen.assert_refused(undo(0), "offer_out_of_place").await;
    for column in [1, 2, 1, 2, 1, 2, 1] {
        screen.play(column).await;
    }
    screen.assert_refused(undo(7), "offer_out_of_place").await;
}

#[tokio::test]
async fn on_one_screen_the_starter_alternates_and_the_side_to_move_resigns() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut screen = ana.join(&ana.room(json!({"mode": "local"})).await).await;
    assert_eq!(screen.state["you"], json!([1, 2]));
    let untouched = screen.state.clone();
    for kind in ["restart", "resign"] {
        assert_eq!(screen.ask(json!({"type": kind, "game": 1}), "state").await, untouched);
    }

    screen.play(4).await;
    let next = screen.ask(json!({"type": "restart", "game": 1}), "state").await;
    assert_eq!(
        (&next["game"]["number"], &next["game"]["starter"], &next["game"]["moves"]),
        (&json!(2), &json!(2), &json!(""))
    );
    assert_eq!(screen.play(4).await["seat"], 2);
    let resigned = screen.ask(json!({"type": "resign", "game": 2}), "state").await;
    assert_eq!(
        resigned["game"]["result"],
        json!({"winner": 2, "reason": "resignation", "lines": [], "score": null})
    );
    assert_eq!(
        screen.ask(json!({"type": "rematch", "game": 2}), "state").await["game"]["starter"],
        1
    );
    assert_eq!(ana.get("/api/me/games").await.ok()["games"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn hovering_and_reactions_reach_the_others_and_store_nothing() {
    let server = Server::with(&[]);
    let mut table = Table::set(server.address).await;
    for column in 1..=7 {
        table.ana.send(json!({"type": "hover", "column": column})).await;
    }
    table.luis.until(|message| *message == json!({"type": "hover", "seat": 1, "column": 7})).await;
    table.luis.send(json!({"type": "react", "reaction": "wow"})).await;
    assert_eq!(
        table.both("reaction").await,
        json!({"type": "reaction", "seat": 2, "reaction": "wow"})
    );
    table
        .luis
        .assert_refused(json!({"type": "react", "reaction": "free text"}), "bad_message")
        .await;
    assert_eq!(table.guests[0].join(&table.code).await.state["seq"], table.ana.state["seq"]);
}

#[tokio::test]
async fn my_games_puts_my_turn_first_and_pages_the_finished_ones() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    let mut played = Vec::new();
    for game in 1..=3 {
        table.play("1212121").await;
        played.insert(0, json!(table.game_id()));
        for seat in [1, 2] {
            table.say(seat, json!({"type": "rematch", "game": game})).await;
        }
    }
    let luis = &table.guests[1];
    let invitation = luis.room(json!({"mode": "online"})).await;
    let rooms = luis.get("/api/me/rooms").await.ok();
    let listed: Vec<_> = rooms["rooms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|room| (text(&room["code"]), room["your_turn"] == true))
        .collect();
    assert_eq!(listed, [(&*table.code, true), (&*invitation, false)]);

    let first = luis.get("/api/me/games?limit=2").await.ok();
    let second =
        luis.get(&format!("/api/me/games?limit=2&after={}", text(&first["next"]))).await.ok();
    assert_eq!(
        [&first["games"][0]["id"], &first["games"][1]["id"], &second["games"][0]["id"]]
            .map(Value::clone),
        *played
    );
    assert_eq!((&second["next"], &second["games"][0]["you"]), (&Value::Null, &json!([2])));
}
