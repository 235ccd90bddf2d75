//! Draws, takebacks and rematches.

use crate::prelude::*;

fn about(action: &str, kind: &str) -> Value {
    json!({"type": action, "game": 1, "kind": kind})
}

#[tokio::test]
async fn a_draw_needs_both_and_survives_a_restart() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    let offered = table.say(1, about("offer", "draw")).await;
    assert_eq!(offered["game"]["offers"], json!([{"kind": "draw", "seat": 1}]));
    table.ana.assert_refused(about("accept", "draw"), "no_offer").await;

    server.restart();
    let drawn = table.guests[1].join(&table.code).await.ask(about("accept", "draw"), "state").await;
    assert_eq!(
        drawn["game"]["result"],
        json!({"winner": null, "reason": "agreement", "lines": [], "score": null})
    );
    assert_eq!(drawn["tally"], json!({"wins": [0, 0], "draws": 1}));
}

#[tokio::test]
async fn an_offer_can_be_declined_or_withdrawn_and_lapses_with_the_next_move() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    for (kind, seat, answer) in [("draw", 2, "decline"), ("takeback", 1, "withdraw")] {
        table.say(1, about("offer", kind)).await;
        assert_eq!(table.say(seat, about(answer, kind)).await["game"]["offers"], json!([]));
        table.ana.assert_refused(about("offer", kind), "too_many_offers").await;
    }
    table.say(2, about("offer", "draw")).await;
    table.play("1").await;
    table.ana.assert_refused(about("accept", "draw"), "no_offer").await;

    table.say(1, json!({"type": "resign", "game": 1})).await;
    for _ in 0..3 {
        table.say(1, json!({"type": "rematch", "game": 1})).await;
        table.say(2, about("decline", "rematch")).await;
    }
    table.ana.assert_refused(json!({"type": "rematch", "game": 1}), "too_many_offers").await;
    for action in ["offer", "withdraw"] {
        table.say(2, about(action, "rematch")).await;
    }
    table.say(1, about("offer", "rematch")).await;
}

#[tokio::test]
async fn a_draw_offered_with_a_move_stands_until_the_rivals_move() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    for kind in ["takeback", "draw"] {
        table.say(1, about("offer", kind)).await;
    }
    assert_eq!(table.play("1").await["offers"], json!([{"kind": "draw", "seat": 1}]));
    assert_eq!(table.play("1").await.get("offers"), None);
    table.luis.assert_refused(about("accept", "draw"), "no_offer").await;

    table.say(1, about("offer", "draw")).await;
    table.play("2").await;
    let drawn = table.say(2, about("accept", "draw")).await;
    assert_eq!(drawn["game"]["result"]["reason"], "agreement");
}

#[tokio::test]
async fn an_offer_out_of_place_has_its_own_code() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.ana.assert_refused(about("offer", "draw"), "offer_out_of_place").await;
    table.play("4").await;
    for kind in ["takeback", "marriage"] {
        table.luis.assert_refused(about("offer", kind), "offer_out_of_place").await;
    }
    let ana = &table.guests[0];
    let mut machine = ana.join(&ana.room(json!({"mode": "ai", "level": "easy"})).await).await;
    machine.play(4).await;
    machine.expect("moved").await;
    machine.assert_refused(about("offer", "takeback"), "offer_out_of_place").await;
}

#[tokio::test]
async fn a_takeback_returns_the_turn_to_whoever_asked() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1234").await;
    let outdated = json!({"type": "move", "game": 1, "ply": 2, "column": 3, "takebacks": 0});
    for (asker, moves) in [(1, "12"), (2, "1")] {
        table.say(asker, about("offer", "takeback")).await;
        let game = table.say(3 - asker, about("accept", "takeback")).await["game"].take();
        assert_eq!(
            (text(&game["moves"]), &game["turn"], &game["takebacks"]),
            (moves, &json!(asker), &json!(asker))
        );
        table.ana.assert_refused(outdated.clone(), "stale_move").await;
    }
    table.luis.ask(json!({"type": "move", "game": 1, "ply": 1, "column": 7}), "moved").await;
}

#[tokio::test]
async fn a_move_races_an_accepted_takeback_and_exactly_one_of_them_happens() {
    let server = Server::start();
    for _ in 0..20 {
        let mut table = Table::set(server.address).await;
        table.play("1234").await;
        table.say(1, about("offer", "takeback")).await;
        let disc = table.ana.disc(5);
        tokio::join!(table.ana.send(disc), table.luis.send(about("accept", "takeback")));

        let first = table.ana.next().await;
        assert_eq!(table.luis.next().await["seq"], first["seq"]);
        let (loser, code, moves) = if first["type"] == "moved" {
            (2, "no_offer", "12345")
        } else {
            (1, "stale_move", "12")
        };
        assert_eq!(table.seat(loser).expect("error").await["code"], code);
        assert_eq!(table.guests[0].join(&table.code).await.moves(), moves);
    }
}
