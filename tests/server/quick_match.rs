//! The queue.

use std::collections::HashMap;

use futures::future::join_all;

use crate::prelude::*;

fn seek(initial_s: u32) -> Value {
    json!({"type": "seek", "clock": {"initial_s": initial_s, "increment_s": 2}})
}

async fn seeking(guest: &Guest, initial_s: u32) -> Socket {
    let mut lobby = guest.open("/ws/lobby").await;
    lobby.ask(seek(initial_s), "seeking").await;
    lobby
}

#[tokio::test]
async fn two_hundred_people_together_make_exactly_one_hundred_games() {
    let server = Server::start();
    let guests = join_all((0..200).map(|_| Guest::named(server.address, "Ana"))).await;
    let seats = join_all(guests.iter().map(async |guest| {
        let code = text(&seeking(guest, 60).await.expect("matched").await["code"]).to_owned();
        let state = guest.join(&code).await.state;
        assert_eq!((&state["listed"], &state["clock"]["initial_s"]), (&json!(true), &json!(60)));
        assert_eq!(guest.get("/api/me/rooms").await.ok()["rooms"].as_array().unwrap().len(), 1);
        (code, state["you"][0].as_u64().unwrap())
    }));
    let mut games = HashMap::<_, Vec<_>>::new();
    for (code, seat) in seats.await {
        games.entry(code).or_default().push(seat);
    }
    assert_eq!(games.len(), 100);
    assert!(games.values().all(|seats| *seats == [1, 2] || *seats == [2, 1]));
}

#[tokio::test]
async fn nobody_meets_themselves_another_clock_or_someone_who_has_left() {
    let server = Server::start();
    let [ana, luis, eva] =
        join_all(["Ana", "Luis", "Eva"].map(|name| Guest::named(server.address, name)))
            .await
            .try_into()
            .ok()
            .unwrap();
    let mut cancelled = seeking(&eva, 60).await;
    cancelled.ask(json!({"type": "cancel_seek"}), "seek_ended").await;
    let mut left = seeking(&eva, 60).await;
    left.stream.close(None).await.unwrap();
    left.closed().await;

    let mut first_tab = seeking(&ana, 60).await;
    let mut second_tab = seeking(&ana, 60).await;
    first_tab.expect("seek_ended").await;
    let mut slower = seeking(&eva, 300).await;
    assert_eq!(
        seeking(&luis, 60).await.expect("matched").await,
        second_tab.expect("matched").await
    );
    slower.assert_quiet().await;
    cancelled.assert_quiet().await;
}

#[tokio::test]
async fn a_seek_needs_a_player_and_a_clock_in_range() {
    let server = Server::start();
    Guest::stranger(server.address)
        .open("/ws/lobby")
        .await
        .assert_refused(seek(60), "no_identity")
        .await;
    let mut lobby = Guest::named(server.address, "Ana").await.open("/ws/lobby").await;
    lobby.assert_refused(seek(0), "bad_clock").await;
    lobby.assert_refused(json!({"type": "seek"}), "bad_message").await;
}

#[tokio::test]
async fn seeking_again_at_once_leaves_no_rival_waiting_alone() {
    let server = Server::start();
    for again in [vec![seek(60)], vec![json!({"type": "cancel_seek"}), seek(60)]] {
        let mut rival = seeking(&Guest::named(server.address, "Luis").await, 60).await;
        let mut hasty = Guest::named(server.address, "Ana").await.open("/ws/lobby").await;
        hasty.send(seek(60)).await;
        for message in again {
            hasty.send(message).await;
        }
        let matched = hasty.until(|message| message["type"] == "matched").await;
        assert_eq!(rival.expect("matched").await, matched);
        // If the match came before the second seek, that one waits in the queue.
        hasty.stream.close(None).await.unwrap();
        hasty.closed().await;
    }
}
