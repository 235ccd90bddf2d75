//! A deletion that a SIGKILL cuts short, which the stored event must finish exactly once.

use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::prelude::*;

const ROUNDS: u64 = 5;
const GAMES_UNDER_WAY: usize = 6;

/// `survivor` is the node that is asked afterwards. With None, `victim` is asked once it is back.
pub async fn survives_kills(victim: &mut Server, survivor: Option<&Server>) {
    let asked = survivor.map_or(victim.address, |node| node.address);
    for seed in 0..ROUNDS {
        let (ana, luis) =
            (Guest::named(victim.address, "Ana").await, Guest::named(asked, "Luis").await);
        let mut sockets = Vec::new();
        for _ in 0..GAMES_UNDER_WAY {
            let code = ana.room(json!({"mode": "online"})).await;
            let (mut host, mut guest) = (ana.join(&code).await, luis.join(&code).await);
            guest.ask(json!({"type": "sit"}), "state").await;
            host.expect("state").await;
            host.play(4).await;
            guest.expect("moved").await;
            guest.play(4).await;
            sockets.push((host, guest));
        }
        let own_room = ana.room(json!({"mode": "local"})).await;
        let mut channel = Guest::stranger(asked).holding(&ana.token).open("/ws/me").await;
        channel.until(|message| message["type"] == "me").await;

        // The channel closes as soon as the event is stored, before the rooms have heard of it.
        let request =
            format!("DELETE /api/me HTTP/1.0\r\nAuthorization: Bearer {}\r\n\r\n", ana.token);
        let mut stream = std::net::TcpStream::connect(victim.address).unwrap();
        std::io::Write::write_all(&mut stream, request.as_bytes()).unwrap();
        assert_eq!(channel.closed().await, 4401);
        let moment = StdRng::seed_from_u64(seed).random_range(0..=10_000 * seed);
        tokio::time::sleep(Duration::from_micros(moment)).await;
        victim.restart();

        let games = eventually(async || {
            let games = luis.get("/api/me/games").await.ok()["games"].as_array().unwrap().clone();
            (games.len() >= GAMES_UNDER_WAY).then_some(games)
        })
        .await;
        assert_eq!(games.len(), GAMES_UNDER_WAY, "seed {seed}");
        assert!(games.iter().all(|game| game.to_string().contains("abandonment")), "seed {seed}");
        eventually(async || {
            let first = luis.open(&format!("/ws/{own_room}")).await.next().await;
            (first["code"] == "no_such_room").then_some(())
        })
        .await;
    }
}
