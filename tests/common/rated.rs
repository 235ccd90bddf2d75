//! One player's rated games, finished several at once, for the tests that then kill a server.

use std::net::SocketAddr;

use futures::future::join_all;
use serde_json::{Value, json};

use crate::wire::{Guest, eventually, text};

pub struct RatedGames {
    token: String,
    /// Each game's id, and its loser's token.
    games: Vec<(String, String)>,
}

impl RatedGames {
    pub fn new(winner: &Guest) -> Self {
        Self { token: winner.token.clone(), games: Vec::new() }
    }

    /// The rooms take turns at the two addresses.
    pub async fn finish_together(&mut self, count: usize, addresses: [SocketAddr; 2]) {
        let mut tables = join_all(addresses.iter().cycle().take(count).map(async |&address| {
            let (ana, luis) = (
                Guest::stranger(address).holding(&self.token),
                Guest::named(address, "Luis").await,
            );
            let code = ana.room(json!({"mode": "online", "rated": true, "days_per_move": 1})).await;
            let mut guest = luis.join(&code).await;
            guest.ask(json!({"type": "sit"}), "state").await;
            let mut host = ana.join(&code).await;
            let column = if host.moves().matches('1').count() < 6 { 1 } else { 2 };
            host.play(column).await;
            (guest, luis.token)
        }))
        .await;
        let resigned = tables.iter_mut().map(async |(guest, token)| {
            guest.send(json!({"type": "resign", "game": 1})).await;
            let state = guest.until(|it| it["game"]["result"].is_object()).await;
            (text(&state["game"]["id"]).to_owned(), token.clone())
        });
        self.games.extend(join_all(resigned).await);
    }

    pub async fn assert_rated_once(&self, address: SocketAddr) {
        let guest = |token| Guest::stranger(address).holding(token);
        for (id, loser) in &self.games {
            let path = format!("/api/games/{id}/ratings");
            eventually(async || (guest(loser).get(&path).await.status == 200).then_some(())).await;
            assert_eq!(guest(loser).get("/api/me").await.ok()["rating"]["games"], 1);
        }
        let history = guest(&self.token).get("/api/me/ratings").await.ok();
        assert_eq!(history["rating"]["games"], self.games.len());
        // No update was lost: each game starts from where the one before left off.
        let mut value = json!(1500);
        for change in history["changes"].as_array().unwrap() {
            assert_eq!(change["before"], value);
            value = change["after"].clone();
        }
        assert_eq!(history["rating"]["value"], value);

        let rivals = eventually(async || {
            let mut page = guest(&self.token).get("/api/me/rivals?limit=100").await.ok();
            let Value::Array(rivals) = page["rivals"].take() else { return None };
            (rivals.len() == self.games.len()).then_some(rivals)
        });
        assert!(rivals.await.iter().all(|rival| rival["wins"] == 1));
    }
}
