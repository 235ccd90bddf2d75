//! Games against the machine, played with the connection library as a bot would.

use cuatro_client::{Client, Room};
use cuatro_engine::{Level as Strength, Position, think};
use cuatro_protocol::{Column, Level, Seat, api::NewRoom, room::Game};

use crate::prelude::*;

pub async fn against(server: &Server, guest: &Guest, level: Level) -> Room {
    let client = Client::new(&server.url()).unwrap().with_token(&guest.token);
    client.join(client.create_room(&NewRoom::against(level)).await.unwrap().code).await.unwrap()
}

/// Plays as Hard would, to the game's end.
pub async fn play_out(room: &mut Room) -> Game {
    while let Some(game) = soon(room.turn()).await.unwrap() {
        let thought =
            think(Position::from_moves(&game.moves).unwrap(), Strength::Hard, &mut rand::rng());
        room.play(Column::new(thought.unwrap().column.get()).unwrap());
    }
    room.state().game.clone()
}

#[tokio::test]
async fn wins_are_scored_counted_and_ranked_for_those_who_opt_in() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut room = against(&server, &ana, Level::Easy).await;
    let (mut played, mut scores) = (0, Vec::new());
    while scores.len() < 2 {
        let game = play_out(&mut room).await;
        let result = game.result.unwrap();
        let score = (result.winner == Some(Seat::One))
            .then(|| 100 + 100 * (21 - game.moves.len().div_ceil(2) as u32));
        assert_eq!((game.starter, result.score), (Seat::One, Some(score.unwrap_or(0))));
        scores.extend(score);
        played += 1;
        room.rematch().await.unwrap();
    }
    let levels = ana.get("/api/me").await.ok()["levels"].take();
    let best = scores[0].max(scores[1]);
    let rank = json!(
        [None, Some("expert"), Some("pro")][usize::from(best >= 900) + usize::from(best >= 1500)]
    );
    for (figure, expected) in [
        ("played", played),
        ("wins", 2),
        ("best_score", best),
        ("total_score", scores[0] + scores[1]),
    ] {
        assert_eq!(levels["easy"][figure], expected, "{figure}");
    }
    assert_eq!((&levels["easy"]["rank"], &levels["hard"]["played"]), (&rank, &json!(0)));

    assert_eq!(ana.get("/api/leaderboards/easy").await.ok()["entries"], json!([]));
    ana.call("PATCH", "/api/me", r#"{"leaderboard": true}"#).await.ok();
    let leader = json!({"place": 1, "id": ana.get("/api/me").await.ok()["id"], "name": "Ana", "best_score": best, "best_streak": levels["easy"]["best_streak"], "rank": rank, "you": true});
    assert_eq!(
        ana.get("/api/leaderboards/easy").await.ok(),
        json!({"entries": [leader], "next": null, "you": leader})
    );
}

#[tokio::test]
async fn each_level_keeps_its_own_saved_game_and_a_resignation_is_a_loss() {
    let server = Server::with(&["--idle-room-ms", "1", "--metrics-listen", "127.0.0.1:0"]);
    let ana = Guest::named(server.address, "Ana").await;
    let enter =
        async |level| ana.join(&ana.room(json!({"mode": "ai", "level": level})).await).await;
    let mut saved = Vec::new();
    for (level, column) in ["easy", "medium", "hard", "perfect"].into_iter().zip(1..) {
        let mut socket = enter(level).await;
        assert_eq!(socket.state["players"][1]["level"], level);
        socket.play(column).await;
        assert_eq!(socket.expect("moved").await["seat"], 2);
        saved.push((level, socket.moves().to_owned()));
    }
    until_metric(&server, "cuatro_rooms 0").await;

    for (level, moves) in saved {
        let mut socket = enter(level).await;
        assert_eq!(socket.moves(), moves);
        let resigned = socket.ask(json!({"type": "resign", "game": 1}), "state").await;
        assert_eq!(
            resigned["game"]["result"],
            json!({"winner": 2, "reason": "resignation", "lines": [], "score": 0})
        );
        assert_eq!(ana.get("/api/me").await.ok()["levels"][level]["losses"], 1);
    }
}

#[tokio::test]
async fn a_double_click_is_one_disc() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut socket = ana.join(&ana.room(json!({"mode": "ai", "level": "easy"})).await).await;
    let click = socket.disc(4);
    socket.ask(click.clone(), "moved").await;
    socket.expect("moved").await;
    socket.ask(click, "state").await;
    assert_eq!(socket.moves().len(), 2);
}

#[tokio::test]
async fn practice_starts_from_a_position_and_counts_nowhere() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let practice = |moves| json!({"mode": "practice", "level": "hard", "moves": moves});
    let refused = ana.post("/api/rooms", practice("448")).await;
    refused.assert_refused(400, "bad_moves");
    assert_eq!(refused.json()["move_number"], 3);
    ana.post("/api/rooms", practice("1212121")).await.assert_refused(400, "game_over");

    let mut socket = ana.join(&ana.room(practice("7121212")).await).await;
    assert_eq!(
        (&socket.state["game"]["turn"], &socket.state["game"]["starter"]),
        (&json!(1), &json!(2))
    );
    let result = socket.play(1).await["result"].take();
    assert_eq!((&result["winner"], &result["score"]), (&json!(1), &Value::Null));
    socket.ask(json!({"type": "rematch", "game": 1}), "state").await;
    assert_eq!(socket.moves(), "7121212");
    assert_eq!(ana.get("/api/me").await.ok()["levels"]["hard"]["played"], 0);
    assert_eq!(ana.join(&ana.room(json!({"mode": "ai", "level": "hard"})).await).await.moves(), "");
}
